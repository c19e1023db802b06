"""The log-odds against the first input: the scale on which the model is a straight line."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels, round_up
from lrviz.core.explain.notation import exponential, short, significant
from lrviz.core.model.features import input_symbols
from lrviz.core.model.slice import Slice
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.points import PointsView

_REACH = 10


class LogOddsView(PointsView):
    title = later("Log-odds")
    mark_names = ("grid", "threshold", "curve", "points", "batch", "focus", "rise")
    clipped = ignores_class = True
    head, side = 30, 16

    def limits_for(self, scene: Scene) -> Limits:
        return *scene.display.limits[:2], -_REACH - 0.8, _REACH + 0.8

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        return self.level_names(scene.slice.axes[0]), {}

    def place(self, x: Floats, y: Labels) -> Floats:
        return np.column_stack([x[:, self.frame.scene.slice.axes[0]], self.frame.scene.log_odds(x)])

    def draw_still(self) -> None:
        self.draw_grid()
        self.note_sample()

    def draw(self, numbers: Numbers) -> None:
        scene, plane, theme = self.frame.scene, self.frame.scene.slice, self.look.theme
        data, j, (left, right) = plane.data, plane.axes[0], self.mapping.limits[:2]
        unit = (
            1.0 if 2.5 <= right - left <= 12 or j in data.levels else round_up((right - left) / 10)
        )
        # The others are held at the followed point's values; or else as in the slice, in mid-range.
        held = plane.lift(data.bounds[list(plane.axes)].mean(axis=1))[0]
        held = held if self.focus_row is None else data.x[self.focus_row]
        along = Slice(data, (j,), (), held)
        across = np.linspace(left, right, 400)
        line = np.column_stack([across, scene.log_odds(along.lift(across))])

        # One step along the input, from where the odds are nearest to even.
        start = (
            0 if j in data.levels else min(across[np.abs(line[:, 1]).argmin()], right - 1.2 * unit)
        )
        z = scene.log_odds(along.lift([start, start + unit]))

        self.marks.across("threshold", 0, theme.muted, 1.3, dashed=True)
        self.marks.line("curve", line, theme.ink, 3)
        self.draw_sample(numbers)
        self.marks.line(
            "rise", [(start, z[0]), (start + unit, z[0]), (start + unit, z[1])], theme.accent, 3.5
        )
        name = input_symbols(len(held))[j]
        text = tr(
            "{input} + {unit}:  z {change},  odds × {ratio}",
            input=name,
            unit=short(unit),
            change=significant(z[1] - z[0], 4, sign=True),
            ratio=exponential(z[1] - z[0], 4),
        )
        at = QPointF(self.mapping.rect.left(), self.look.px(13))
        self.marks.text(
            "rise", text, at, colour=theme.accent, bold=True, room=self.mapping.rect.width()
        )
        if not plane.is_whole:
            name = tr("{name}, with the others held still", name=f"{name}: {data.inputs[j]}")
        elif len(held) == 2:
            name = tr("x₁, with x₂ = {value}", value=significant(held[1]))
        self.name_axes(name, "z = log(h / (1 − h))")
