"""J by step, with the cursor."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats, round_up
from lrviz.core.explain.comparison import differences
from lrviz.core.explain.notation import cost_text, short
from lrviz.core.run.cost_curves import CostCurve, CostCurves, cost_curves
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.run.scene import PIN_NAMES, Limits, Scene, spans_of
from lrviz.core.run.step_scale import StepScale
from lrviz.core.words import later, tr
from lrviz.ui.controls import Toggle
from lrviz.ui.look.theme import faded, mix
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.mapping import cut_off
from lrviz.ui.plots.base.view import View

_FLOOR, _STEP_ZERO = 1e-16, 0.5  # where a cost of zero, and step 0, go on the log scales
_MOST_EDITS = 1000  # drawn; closer ones would fall on the same pixel
_GHOSTS_REACH = 3  # A pinned run is cut off at so many times the height that the others need.
_ARROW = 1  # among the shapes
_ARROW_GAP = 16  # pixels


class _Tip(NamedTuple):
    """One of this run's curves, with its value at the cursor."""

    mark: str
    title: str
    curve: CostCurve
    cost: float
    colour: str


@lru_cache(maxsize=4)
def _step_names(scale: StepScale) -> dict[float, str]:
    places = scale.places(scale.landmarks).tolist()
    return {place: f"{step:,}" for place, step in zip(places, scale.landmarks, strict=True)}


class CostView(View):
    title = later("Cost J")
    mark_names = (
        *("grid", "edits", "pins", "cursor", "ahead", "optimum"),
        *("test-cost", "train-cost", "cost", "legend"),
    )
    side = 16
    prepared: CostCurves

    @staticmethod
    def preparer() -> Preparer:
        return cost_curves

    def controls(self) -> list[QWidget]:
        return [Toggle(self.session, tr("Log scale"), "log_cost")]

    def limits_for(self, scene: Scene) -> Limits:
        log = scene.display.log_cost and self.frame.numbers is not None
        for axis in self.axes.values():
            axis.logarithmic = log
        if self.frame.numbers is None:
            return 0, 20, 0, 1
        curves = self.prepared
        drawn = (curves.train, curves.test, curves.unpenalised, curves.descent, *curves.pinned)
        every = [curve for curve in drawn if curve and len(curve.steps)]
        high = max(_FLOOR, *(curve.high.max() for curve in every))
        if log:
            low = max(_FLOOR, min(curve.low.min() for curve in every))
            bottom = math.floor(math.log10(low))
            top = max(math.ceil(math.log10(high) + 0.02), bottom + 1)
            return math.log10(_STEP_ZERO), math.log10(curves.scale.span), bottom, top
        needed = max(c.high[0] if c in curves.pinned else c.high.max() for c in every)
        if high > _GHOSTS_REACH * needed:
            high = max(needed, _FLOOR)
        unit = round_up(high / 6)
        return 0, curves.scale.width, 0, unit * math.ceil(1.03 * high / unit)

    @property
    def _squeezed(self) -> StepScale | None:
        """Return the scale of the steps, if it is in use and has a squeezed tail."""
        if self.frame.numbers is None or self.frame.scene.display.log_cost:
            return None
        return self.prepared.scale if self.prepared.scale.tails else None

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        return _step_names(self._squeezed) if self._squeezed else {}, {}

    def to_ink(self, places: Floats) -> Floats:
        return self._moved_across(places, StepScale.steps)

    def from_ink(self, points: Floats) -> Floats:
        return self._moved_across(points, StepScale.places)

    def _moved_across(self, xy: Floats, convert: Callable[[StepScale, Floats], Floats]) -> Floats:
        if not (self.is_drawable and self._squeezed):
            return xy
        return np.stack([convert(self._squeezed, xy[..., 0]), xy[..., 1]], axis=-1)

    def draw_still(self) -> None:
        self.draw_grid()
        across = tr("step")
        if scale := self._squeezed:
            bottom, top = self.mapping.limits[2:]
            tails = [[(a, bottom), (b, bottom), (b, top), (a, top)] for a, b in scale.tails]
            self.marks.areas("grid", tails, faded(self.look.theme.ink, 0.05))
            across = tr("step (squeezed where shaded)")
        self.name_axes(across, tr("cost J"))

    def draw(self, numbers: Numbers) -> None:
        scene, curves, theme = self.frame.scene, self.prepared, self.look.theme
        if edits := [each.first for each in scene.run.segments[1:] if each.cause != "none"]:
            unit = spans_of(self.mapping.limits)[0] / _MOST_EDITS
            apart = {round(x / unit): x for x in self._across(edits).tolist()}
            self.marks.grid("edits", list(apart.values()), [], faded(theme.ink, 0.3))
            tops = [(x, self.mapping.limits[3]) for x in apart.values()]
            self.marks.spots("edits", tops, 4, 8, theme.muted, theme.muted)
        legend = self._draw_solution(numbers) if scene.run.segment.cause == "solve" else []
        pins = zip(PIN_NAMES, theme.pins, scene.pinned, curves.pinned, strict=False)
        for name, colour, ghost, curve in pins:
            self._draw_curve("pins", curve, colour, ghost.step, dashed=True)
            legend.append(("pins", f"{name}: {differences(ghost, scene.run)}", colour))
            if self._draw_overflow(curve, colour):
                text = tr("▲ off the scale, to {cost}", cost=short(curve.high.max(), 2))
                legend.append(("pins", text, colour))
        tips = self._tips(numbers)
        if len(tips) > 1:
            legend = [
                (tip.mark, f"{tip.title} {cost_text(tip.cost)}", tip.colour) for tip in tips
            ] + legend
        self.marks.upright("cursor", self._across([scene.run.step])[0], theme.muted, 1.3)
        for tip in tips:
            self._draw_curve(tip.mark, tip.curve, tip.colour, scene.run.step)
            self.marks.dot(tip.mark, self._points([scene.run.step], [tip.cost]), tip.colour)
        lines = [(text, colour) for mark, text, colour in legend if self.shows(mark)]
        covered = self.draw_legend("legend", lines, right=True)
        if curves.pinned:
            self._tag_ghosts(covered)

    def _draw_overflow(self, curve: CostCurve, colour: str) -> bool:
        """Draw arrowheads where a ghost is above the plot, and return whether it ever is."""
        top = self.mapping.limits[3]
        above = curve.steps[self._scaled(curve.high, _FLOOR) > top]
        if not len(above):
            return False
        across = self._across(above)
        gap = (
            self.look.px(_ARROW_GAP) * spans_of(self.mapping.limits)[0] / self.mapping.rect.width()
        )
        firsts = np.unique(across // gap, return_index=True)[1]
        places = [(x, top) for x in across[firsts].tolist()]
        self.marks.spots("pins", places, _ARROW, 11, colour, self.look.theme.paper)
        return True

    def _tag_ghosts(self, legend: QRectF) -> None:
        """Write each one's letter by its last point on the scale, clear of the legend."""
        side = self.look.px(22)
        labels = Labels()
        labels.reserve(legend.center(), legend.width(), legend.height())
        pins = zip(PIN_NAMES, self.look.theme.pins, self.prepared.pinned, strict=False)
        for name, colour, curve in pins:
            line = self._points(curve.steps, curve.low)
            ends = line[line[:, 1] <= self.mapping.limits[3]][-1:]
            if not len(ends):
                continue
            end = self.mapping.point(*ends[0]) - QPointF(0, self.look.px(13))
            end.setX(min(end.x(), self.mapping.rect.right() - side / 2))
            shifts = (QPointF(-left * side, down * side) for left in range(5) for down in range(5))
            places = filter(self.mapping.rect.contains, (end + shift for shift in shifts))
            if at := labels.place(places, side, side):
                self.marks.text("pins", name, at, 0.5, colour=colour, bold=True, backed=True)

    def _draw_solution(self, numbers: Numbers) -> list[tuple[str, str, str]]:
        """The level that Solve reached, and the way there that it saved. Gives their legend."""
        theme, descent = self.look.theme, self.prepared.descent
        cost = self.frame.scene.run.segment.record.costs[0, 0]
        self.marks.across("optimum", self._scaled([cost], _FLOOR)[0], theme.good, 2.5, dashed=True)
        legend = [("optimum", tr("Solve: J = {cost}", cost=cost_text(cost)), theme.good)]
        if descent:
            steps = int(descent.steps[-1])
            self._draw_curve("optimum", descent, theme.muted, steps, dashed=True)
            text = tr("{steps} steps: J = {cost}", steps=steps, cost=cost_text(descent.low[-1]))
            legend.append(("optimum", text, theme.muted))
        return legend

    def _tips(self, numbers: Numbers) -> list[_Tip]:
        curves, theme = self.prepared, self.look.theme
        title = tr("J, with the penalty") if curves.unpenalised else tr("train")
        tips = [_Tip("cost", title, curves.train, numbers.cost, theme.accent)]
        if bare := curves.unpenalised:
            tips.append(_Tip("train-cost", tr("train"), bare, bare.low[-1], theme.good))
        if numbers.test_cost is not None:
            tips.append(
                _Tip("test-cost", tr("test"), curves.test, numbers.test_cost, theme.warning)
            )
        return tips

    def on_click(self, at: QPointF, right: bool) -> None:
        self.on_drag(at)

    def on_drag(self, at: QPointF) -> None:
        x = np.clip(self.mapping.data(at)[0], *self.mapping.limits[:2])
        if scale := self._squeezed:
            x = scale.steps(x)
        step = round(10**x - 0.01 if self.axes["bottom"].logarithmic else float(x))
        self.session.player.seek(min(step, self.session.scene.run.last))

    def _across(self, steps: ArrayLike) -> Floats:
        scale = self._squeezed
        return scale.places(steps) if scale else self._scaled(steps, _STEP_ZERO)

    def _points(self, steps: ArrayLike, costs: ArrayLike) -> Floats:
        return np.column_stack([self._across(steps), self._scaled(costs, _FLOOR)])

    def _scaled(self, values: ArrayLike, least: float) -> Floats:
        plain = np.asarray(values, dtype=np.float64)
        return np.log10(plain.clip(least)) if self.frame.scene.display.log_cost else plain

    def _draw_curve(
        self, mark: str, curve: CostCurve, colour: str, step: int, dashed: bool = False
    ) -> None:
        """Pale beyond `step`, where the cursor has been scrubbed back."""
        high = self._points(curve.steps, curve.high)
        low = np.column_stack([high[:, 0], self._scaled(curve.low, _FLOOR)])
        cut = int(np.searchsorted(curve.steps, step, side="right"))
        pale = mix(colour, self.look.theme.paper, 0.65)
        a_pixel = spans_of(self.mapping.limits)[1] / self.mapping.rect.height()
        parts = [(mark, slice(cut), colour)]
        if self.shows(mark) and cut < len(high):
            parts.append(("ahead", slice(max(cut - 1, 0), None), pale))
        top = self.mapping.limits[3]
        for name, part, shade in parts:
            upper = cut_off(high[part], -np.inf, top)
            if (high[part, 1] - low[part, 1] > a_pixel).any():
                outline = np.minimum(np.vstack([low[part], high[part][::-1]]), (np.inf, top))
                self.marks.area(name, outline, faded(shade, 0.12 if dashed else 0.45))
                self.marks.line(name, cut_off(low[part], -np.inf, top), shade, 2, dashed)
                self.marks.line(name, upper, shade, 2, dashed)
            else:
                self.marks.line(name, upper, shade, 2.6 if dashed else 3.5, dashed)
