"""J by step, with the cursor."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats, Indices
from lrviz.core.comparison import differences
from lrviz.core.frame import Frame, Numbers
from lrviz.core.notation import cost_text
from lrviz.core.scene import PIN_NAMES, Scene, Window
from lrviz.core.trace import Run
from lrviz.core.training import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.controls import Toggle
from lrviz.ui.player import Preparer
from lrviz.ui.plots.axis import round_up
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.view import View
from lrviz.ui.theme import faded, mix

_BUCKETS = 250
_FLOOR, _STEP_ZERO = 1e-16, 0.5  # where a cost of zero, and step 0, go on the log scales


@dataclass(frozen=True, eq=False)
class Curve:
    """Thinned to the pixels: in each run of steps, the least and the greatest cost."""

    steps: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, costs: Floats, starts: Indices) -> "Curve":
        starts = starts[starts < len(costs)]
        low, high = np.fmin.reduceat(costs, starts), np.fmax.reduceat(costs, starts)
        ends = np.append(starts[1:], len(costs)) - 1
        # Where J just falls, the first cost stands for the run; a band would only blur the line.
        falling = ((costs[starts] == high) & (costs[ends] == low)) | (high - low < 1e-9 * high)
        low = np.append(np.where(falling, high, low), costs[-1])
        high, steps = np.append(high, costs[-1]), np.append(starts, len(costs) - 1.0)
        known = ~np.isnan(low)
        return cls(steps[known], low[known], high[known])

    def with_jumps(self, run: Run, column: int) -> "Curve":
        """With J just before each edit too, so that an edit is a jump and not a steep step."""
        jumps = [
            (segment.first, before[-1, column])
            for (_, before), segment in zip(run.curves(), run.segments[1:], strict=False)
            if segment.mark != "none" and len(before) and column < before.shape[1]
        ]
        if not jumps:
            return self
        steps, costs = np.transpose(jumps)
        places = np.searchsorted(self.steps, steps)
        pairs = ((self.steps, steps), (self.low, costs), (self.high, costs))
        return Curve(*(np.insert(old, places, new) for old, new in pairs))


@dataclass(frozen=True, eq=False)
class Curves:
    span: int
    train: Curve
    test: Curve
    unpenalised: Curve | None  # the training cost to compare with the test's, where J is not it
    pinned: list[Curve]


def _curves(frame: Frame, trainer: Trainer) -> Curves:
    run, pinned = frame.scene.run, frame.scene.pinned
    span = int(round_up(max(20, run.last, *(ghost.step for ghost in pinned))))
    starts = _run_starts(span, frame.scene.display.log_cost)
    train, test = (
        Curve.of(_costs(run, column), starts).with_jumps(run, column) for column in (0, 1)
    )
    ghosts = [Curve.of(_costs(ghost, 0)[: ghost.step + 1], starts) for ghost in pinned]
    compared = run.setup.model.l2 and frame.numbers and frame.numbers.test_cost is not None
    return Curves(span, train, test, _unpenalised(run) if compared else None, ghosts)


def _unpenalised(run: Run) -> Curve:
    """J less its penalty, up to the cursor, at some of the steps whose θ is kept."""
    steps, costs = [], []
    for segment, (first, recorded) in zip(run.segments, run.curves(), strict=True):
        if len(recorded) and first <= run.step:
            kept = segment.record.checkpoints_to(min(run.step - first, len(recorded) - 1))
            kept = [(0, segment.start), *kept[:_BUCKETS], *kept[_BUCKETS :: 1 + len(kept) // 100]]
            if segment is run.segment:
                kept.append((run.step - first, run.state))
            offsets = np.array([offset for offset, _ in kept])
            thetas = np.array([state.theta for _, state in kept])
            steps.append(first + offsets)
            costs.append(recorded[offsets, 0] - segment.setup.penalty(thetas))
    return Curve(np.concatenate(steps).astype(float), np.concatenate(costs), np.concatenate(costs))


@lru_cache(maxsize=4)
def _run_starts(span: int, log: bool) -> Indices:
    if log:
        return np.array(sorted({0, *np.geomspace(1, span, _BUCKETS).astype(int).tolist()}))
    return np.arange(0, span + 1, math.ceil(span / _BUCKETS))


def _costs(run: Run, column: int) -> Floats:
    """By step; NaN where there is none."""
    parts = [(first, table[:, column]) for first, table in run.curves() if column < table.shape[1]]
    if len(run.segments) == len(parts) == 1 and len(parts[0][1]):
        return parts[0][1]
    costs = np.full(run.last + 1 if parts else 1, np.nan)
    for first, part in parts:
        costs[first : first + len(part)] = part
    return costs


class CostView(View):
    title = later("Cost J")
    prepared: Curves

    @staticmethod
    def preparer() -> Preparer:
        return _curves

    def controls(self) -> list[QWidget]:
        return [Toggle(self.session, tr("Log scale"), "log_cost")]

    def window_for(self, scene: Scene) -> Window:
        log = scene.display.log_cost and self.frame.numbers is not None
        for axis in self.axes.values():
            axis.logarithmic = log
        if self.frame.numbers is None:
            return 0, 20, 0, 1
        curves = self.prepared
        drawn = (curves.train, curves.test, curves.unpenalised, *curves.pinned)
        every = [curve for curve in drawn if curve and len(curve.steps)]
        high = max(_FLOOR, *(curve.high.max() for curve in every))
        if log:
            low = max(_FLOOR, min(curve.low.min() for curve in every))
            bottom = math.floor(math.log10(low))
            top = max(math.ceil(math.log10(high) + 0.02), bottom + 1)
            return math.log10(_STEP_ZERO), math.log10(curves.span), bottom, top
        unit = round_up(high / 6)
        return 0, curves.span, 0, unit * math.ceil(1.03 * high / unit)

    def draw_backdrop(self, canvas: Canvas) -> None:
        self.draw_grid(canvas)
        self.name_axes(canvas, tr("step"))

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        scene, curves, theme = self.frame.scene, self.prepared, self.look.theme
        if edits := [each.first for each in scene.run.segments[1:] if each.mark != "none"]:
            unit = (canvas.window[1] - canvas.window[0]) / 1000  # of many edits, draw those apart
            marks = {round(x / unit): x for x in self._across(edits).tolist()}
            canvas.grid(list(marks.values()), [], faded(theme.ink, 0.3))
            tops = [(x, canvas.window[3]) for x in marks.values()]
            canvas.markers(tops, 4, 8, theme.muted, theme.muted)
        if scene.run.segment.mark == "solve":
            at = canvas.point(self._across([scene.run.segment.first])[0], canvas.window[3])
            canvas.text(
                tr("Solve"),
                at + QPointF(self.look.px(12), self.look.px(13)),
                colour=theme.muted,
                size=0.93,
                backed=True,
            )

        legend = []
        for name, ghost, curve in zip(PIN_NAMES, scene.pinned, curves.pinned, strict=False):
            self._draw_curve(canvas, curve, theme.muted, ghost.step, dashed=True)
            end = (
                canvas.point(*self._points(curve.steps, curve.low)[-1]) if len(curve.low) else None
            )
            if end:
                at = end - QPointF(0, self.look.px(13))
                canvas.text(name, at, 0.5, colour=theme.muted, bold=True, backed=True)
            legend.append((f"{name}: {differences(ghost, scene.run)}", theme.muted))
        tips = self.tips(numbers)
        if len(tips) > 1:
            legend[:0] = [(f"{name} {cost_text(cost)}", colour) for name, _, cost, colour in tips]
        canvas.upright(self._across([scene.run.step])[0], theme.muted, 1.3)
        for _, curve, cost, colour in reversed(tips):
            self._draw_curve(canvas, curve, colour, scene.run.step)
            canvas.dot(self._points([scene.run.step], [cost]), colour)
        for i, (text, colour) in enumerate(legend):
            at = canvas.rect.topRight() + QPointF(0, self.look.px(15 + 21 * i))
            room = 0.85 * canvas.rect.width()
            canvas.text(text, at, 1, colour=colour, size=0.93, room=room, backed=True)

    def tips(self, numbers: Numbers) -> list[tuple[str, Curve, float, str]]:
        """Each of this run's curves: its name, itself, its value at the cursor, and its colour."""
        curves, theme = self.prepared, self.look.theme
        tips = [(tr("train"), curves.train, numbers.cost, theme.accent)]
        if bare := curves.unpenalised:
            tips = [
                (tr("J, with the penalty"), curves.train, numbers.cost, theme.accent),
                (tr("train"), bare, bare.low[-1], theme.good),
            ]
        if numbers.test_cost is not None:
            tips.append((tr("test"), curves.test, numbers.test_cost, theme.warning))
        return tips

    def on_click(self, at: QPointF, right: bool) -> None:
        self.on_drag(at)

    def on_drag(self, at: QPointF) -> None:
        x = np.clip(self.mapping.data(at)[0], *self.mapping.window[:2])
        step = round(10**x - 0.01 if self.axes["bottom"].logarithmic else x)
        self.session.player.seek(min(step, self.session.scene.run.last))

    def _across(self, steps: ArrayLike) -> Floats:
        return self._scaled(steps, _STEP_ZERO)

    def _points(self, steps: ArrayLike, costs: ArrayLike) -> Floats:
        return np.column_stack([self._across(steps), self._scaled(costs, _FLOOR)])

    def _scaled(self, values: ArrayLike, least: float) -> Floats:
        plain = np.asarray(values, dtype=np.float64)
        return np.log10(plain.clip(least)) if self.frame.scene.display.log_cost else plain

    def _draw_curve(
        self, canvas: Canvas, curve: Curve, colour: str, step: int, dashed: bool = False
    ) -> None:
        """Pale beyond `step`, where the cursor has been scrubbed back."""
        low, high = (self._points(curve.steps, costs) for costs in (curve.low, curve.high))
        cut = int(np.searchsorted(curve.steps, step, side="right"))
        pale = mix(colour, self.look.theme.paper, 0.65)
        for part, shade in ((slice(max(cut - 1, 0), None), pale), (slice(cut), colour)):
            if (curve.low[part] < curve.high[part]).any():
                canvas.area(np.vstack([low[part], high[part][::-1]]), faded(shade, 0.45))
                canvas.line(low[part], shade, 2)
                canvas.line(high[part], shade, 2)
            else:
                canvas.line(high[part], shade, 2.2 if dashed else 3.5, dashed)
