"""The log-odds against the first input: the scale on which the model is a straight line."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels, round_up
from lrviz.core.explain.notation import exponential, short, significant
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.points import PointsView

_REACH = 10


class LogOddsView(PointsView):
    title = later("Log-odds")
    mark_names = ("grid", "threshold", "curve", "points", "batch", "focus", "rise")
    clipped = True
    head, side = 30, 16

    def limits_for(self, scene: Scene) -> Limits:
        return *scene.display.limits[:2], -_REACH - 0.8, _REACH + 0.8

    def place(self, x: Floats, y: Labels) -> Floats:
        return np.column_stack([x[:, 0], self.frame.scene.log_odds(x)])

    def draw_still(self) -> None:
        self.draw_grid()
        self.note_sample()

    def draw(self, numbers: Numbers) -> None:
        data, theme = self.frame.scene.setup.data, self.look.theme
        left, right = self.mapping.limits[:2]
        unit = 1.0 if 2.5 <= right - left <= 12 else round_up((right - left) / 10)
        # The second input is held at the followed point's value, or else in mid-range.
        held = data.bounds.mean(axis=1) if self.focus_row is None else data.x[self.focus_row]
        x = np.tile(held, (400, 1))
        x[:, 0] = np.linspace(left, right, len(x))
        line = np.column_stack([x[:, 0], self.frame.scene.log_odds(x)])
        # One step along the input, from where the odds are nearest to even.
        start = min(line[np.abs(line[:, 1]).argmin(), 0], right - 1.2 * unit)
        x[:2, 0] = start, start + unit
        z = self.frame.scene.log_odds(x[:2])
        self.marks.across("threshold", 0, theme.muted, 1.3, dashed=True)
        self.marks.line("curve", line, theme.ink, 3)
        self.draw_sample(numbers)
        self.marks.line(
            "rise", [(start, z[0]), (x[1, 0], z[0]), (x[1, 0], z[1])], theme.accent, 3.5
        )
        name = "x" if len(held) == 1 else "x₁"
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
        across = name if len(held) == 1 else tr("x₁, with x₂ = {value}", value=significant(held[1]))
        self.name_axes(across, "z = log(h / (1 − h))")
