"""g(z), with every point sliding along it."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels
from lrviz.core.explain.notation import score_formula
from lrviz.core.model.hypothesis import logit, sigmoid
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later
from lrviz.ui.plots.base.points import PointsView

REACH = 8  # points with a greater |z| wait at the ends
_Z = np.linspace(-REACH, REACH, 161)
_CURVE = np.column_stack([_Z, sigmoid(_Z)])


class SigmoidView(PointsView):
    title = later("Sigmoid")
    mark_names = ("grid", "threshold", "curve", "points", "cases", "batch", "focus")
    side = 12
    piling = "together"

    def limits_for(self, scene: Scene) -> Limits:
        return -REACH - 0.5, REACH + 0.5, -0.08, 1.08

    def place(self, x: Floats, y: Labels | None) -> Floats:
        scene = self.frame.scene
        z = scene.log_odds(x)
        return np.column_stack([z.clip(-REACH, REACH), sigmoid(z)])

    def draw_still(self) -> None:
        theme, setup, display = self.look.theme, self.frame.scene.setup, self.frame.scene.display
        threshold = display.threshold if setup.family.has_threshold else 0.5
        self.draw_grid()
        self.note_sample()
        self.marks.across("threshold", threshold, theme.muted, 1.3, dashed=True)
        self.marks.upright("threshold", logit(threshold), theme.muted, 1.3, dashed=True)
        self.marks.line("curve", _CURVE, theme.ink, 3)
        wording, scene = setup.family.wording, self.frame.scene
        up = wording.probability.format(name=scene.chosen_name)
        self.name_axes(wording.log_odds or score_formula(scene), up)

    def draw_untrained(self) -> None:
        """The curve alone is worth seeing."""

    def _note_ends(self, z: Floats) -> None:
        """Say so where points wait at an end, or they would seem to have that very z."""
        ends = ((z.min(), -1, f"z ≤ −{REACH}"), (z.max(), 1, f"z ≥ {REACH}"))
        for farthest, side, text in ends:
            if side * farthest >= REACH and self.shows("points"):
                at = self.mapping.point(side * (REACH + 0.4), side > 0)
                at += QPointF(0, side * self.look.px(24))
                muted = self.look.theme.muted
                size = self.legend_size
                self.marks.text("notice", text, at, side > 0, colour=muted, size=size)

    def draw(self, numbers: Numbers) -> None:
        self._note_ends(self.draw_sample(numbers)[:, 0])
        if self.frame.scene.typed_cases:
            self.draw_cases(self.place(self.frame.scene.cases, None))
        x, row = self.followed()
        if row is None and self.hover is not None:
            self.marks.dot("focus", self.place(x, None), self.look.theme.accent)
