"""g(z), with every point sliding along it."""

import numpy as np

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
    ignores_class = True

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

    def draw(self, numbers: Numbers) -> None:
        self.draw_sample(numbers)
        if self.frame.scene.typed_cases:
            self.draw_cases(self.place(self.frame.scene.cases, None))
        x, row = self.followed()
        if row is None and self.hover is not None:
            self.marks.dot("focus", self.place(x, None), self.look.theme.accent)
