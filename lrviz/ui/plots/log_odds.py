"""The model against the first input: as a probability, as odds, or as log-odds."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats, Indices, Labels, round_up
from lrviz.core.explain.notation import exponential, score_formula, short, significant, value_text
from lrviz.core.model.features import input_symbols
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.slice import Slice
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Height, Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.controls import Chooser
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.on_slice import nearness_to_line
from lrviz.ui.plots.base.points import PointsView

_FARTHEST = 9  # the log-odds, beyond which the odds are far off the plot


class _Scale(NamedTuple):
    title: str
    name: str  # for the axis; none stands for the score's formula
    limits: tuple[float, float]
    blend: tuple[int, int, int]  # of h, the odds and z


_SCALES: dict[Height, _Scale] = {
    "score": _Scale(later("Score"), "", (-5.4, 5.4), (0, 0, 1)),
    "probability": _Scale(later("Probability"), "h = g(z)", (-0.12, 1.12), (1, 0, 0)),
    "odds": _Scale(later("Odds"), "h / (1 − h)", (-0.8, 10.8), (0, 1, 0)),
    "log-odds": _Scale(later("Log-odds"), "z = log(h / (1 − h))", (-10.8, 10.8), (0, 0, 1)),
}


@lru_cache(maxsize=4)
def _line_through(plane: Slice, off: tuple[int, ...], row: int | None) -> Slice:
    """Return the slice along the first axis, with the other inputs held at that row's values.

    With no row they are as in the plane, and its second axis is held in mid-range.
    """
    data = plane.data
    middle = data.bounds[list(plane.axes)].mean(axis=1)
    values = plane.lift(middle)[0] if row is None else data.x[row]
    held = sorted(j for j in (*plane.axes[1:], *plane.held) if j not in off)
    return Slice(data, plane.axes[:1], tuple(held), values)


class LogOddsView(PointsView):
    title = later("Odds and log-odds")
    mark_names = (
        *("grid", "bounds", "threshold", "curve", "points"),
        *("cases", "batch", "focus", "rise", "slice"),
    )
    part_names = ("heading",)
    clipped = True
    piling = "together"
    head, side = 30, 16
    _blend = np.array([0.0, 0, 1])

    def controls(self) -> list[QWidget]:
        def choose(height: Height) -> None:
            self.session.document.show(height=height)
            self.session.turned.emit()

        chooser = Chooser(
            self.session,
            tr("Height"),
            lambda frame: {name: tr(scale.title) for name, scale in _SCALES.items()},
            lambda frame: frame.scene.display.height,
            choose,
        )
        chooser.setMinimumContentsLength(9)
        return [chooser]

    def limits_for(self, scene: Scene) -> Limits:
        return *scene.display.limits[:2], *_SCALES[scene.display.height].limits

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        return self.level_names(scene.slice.axes[0]), {}

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        route = super().route_from(old, limits)
        if route and old.display.height != self.frame.scene.display.height:
            return route._replace(swapped=(), is_slow=True, awaited=self.mark_names)
        return route

    def _heights(self, z: Floats) -> Floats:
        heights: Floats = self._blend @ [sigmoid(z), np.exp(np.minimum(z, _FARTHEST)), z]
        return heights

    def place(self, x: Floats, y: Labels | None) -> Floats:
        scene = self.frame.scene
        return np.column_stack([x[:, scene.slice.axes[0]], self._heights(scene.log_odds(x))])

    @property
    def _along(self) -> Slice:
        scene = self.frame.scene
        return _line_through(scene.slice, scene.setup.model.inputs_off, self.focus_row)

    def strengths(self, rows: Indices) -> Floats:
        if self.frame.scene.slice.is_whole:
            return super().strengths(rows)
        return nearness_to_line(self._along, rows.tobytes())

    def draw_still(self) -> None:
        self.draw_grid()
        self.note_sample()

    def draw(self, numbers: Numbers) -> None:
        scene, plane, theme = self.frame.scene, self.frame.scene.slice, self.look.theme
        data, j, scale = plane.data, plane.axes[0], _SCALES[scene.display.height]
        self._blend = self.glide("blend", scale.blend)
        along = self._along
        held = along.values
        across = np.linspace(*self.mapping.limits[:2], 400)
        z = scene.log_odds(along.lift(across))

        if self.shows("bounds"):
            self.draw_bounds()
        self.marks.across("threshold", self._heights(np.zeros(1))[0], theme.muted, 1.3, dashed=True)
        self.marks.line("curve", np.column_stack([across, self._heights(z)]), theme.ink, 3)
        self.draw_sample(numbers)
        if scene.typed_cases:
            self._draw_cases()
        is_straight = np.allclose(np.diff(z, 2), 0, atol=1e-9 * (1 + np.abs(z).max()))
        self._draw_rise(along, across[np.abs(z).argmin()], is_straight)
        name = input_symbols(len(held))[j]
        if not plane.is_whole:
            self.marks.keep(
                "slice", along, partial(self.say_what_is_held, plane=along), cached=True
            )
            name = tr("{name}, with the others held still", name=f"{name}: {data.inputs[j]}")
        elif len(held) == 2:
            name = tr("x₁, with x₂ = {value}", value=significant(held[1]))
        elif data.inputs[j] != name:
            name = f"{name}: {data.inputs[j]}"
        self.name_axes(name, scale.name or score_formula(scene))

    def _draw_cases(self) -> None:
        """Each with its height, on a line to the axis."""
        places, theme = self.place(self.frame.scene.cases, None), self.look.theme
        self.draw_cases(places)
        for x, y in places.tolist():
            self.marks.line("cases", [(self.mapping.limits[0], y), (x, y)], theme.accent, 1.5, True)
            at = self.mapping.point(x, y) + QPointF(-self.look.px(18), -self.look.px(16))
            if self.mapping.rect.contains(at):
                text = significant(y)
                self.marks.text("cases", text, at, 1, colour=theme.accent, bold=True, backed=True)

    def _draw_rise(self, along: Slice, even: float, is_straight: bool) -> None:
        """One step along the input, from where the odds are nearest to `even`."""
        scene, (j,), (left, right) = self.frame.scene, along.axes, self.mapping.limits[:2]
        is_category, accent = j in along.data.levels, self.look.theme.accent
        unit = 1.0 if 2.5 <= right - left <= 12 or is_category else round_up((right - left) / 10)
        start = 0 if is_category else min(even, right - 1.2 * unit)
        if not is_straight:
            start = round(start, 1 - math.floor(math.log10(unit)))
        z = scene.log_odds(along.lift([start, start + unit]))
        low, high = self._heights(z)
        self.marks.line(
            "rise", [(start, low), (start + unit, low), (start + unit, high)], accent, 3.5
        )
        name = input_symbols(len(along.values))[j]
        step = f"{name} + {short(unit)}"
        if is_category or not is_straight:  # The ratio holds for this step only.
            ends = (value_text(along.data, j, end)[:16] for end in (start, start + unit))
            step = " → ".join(ends)
            step = step if is_category else f"{name} = {step}"
        text = tr(
            "{step}:  z {change},  odds × {ratio}",
            step=step,
            change=significant(z[1] - z[0], 4, sign=True),
            ratio=exponential(z[1] - z[0], 4),
        )
        rect = self.mapping.rect
        at = QPointF(rect.left(), self.look.px(13))
        if self.shows("heading"):
            self.marks.text("rise", text, at, colour=accent, bold=True, room=rect.width())
