"""g(z), with every point sliding along it."""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.frame import Numbers
from lrviz.core.hypothesis import logit, sigmoid
from lrviz.core.notation import score_formula
from lrviz.core.scene import Scene, Window
from lrviz.core.words import later
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.points import PointsView

REACH = 8  # points with a greater |z| wait at the ends
_Z = np.linspace(-REACH, REACH, 161)
_CURVE = np.column_stack([_Z, sigmoid(_Z)])


class SigmoidView(PointsView):
    title = later("Sigmoid")
    side = 12

    def window_for(self, scene: Scene) -> Window:
        return -REACH - 0.5, REACH + 0.5, -0.08, 1.08

    def place(self, x: Floats, y: Labels | None) -> Floats:
        scene = self.frame.scene
        z = scene.log_odds(x)
        return np.column_stack([z.clip(-REACH, REACH), sigmoid(z)])

    def draw_backdrop(self, canvas: Canvas) -> None:
        theme, setup, display = self.look.theme, self.frame.scene.setup, self.frame.scene.display
        threshold = 0.5 if setup.softmax else display.threshold
        self.draw_grid(canvas)
        canvas.across(threshold, theme.muted, 1.3, dashed=True)
        canvas.upright(logit(threshold), theme.muted, 1.3, dashed=True)
        canvas.line(_CURVE, theme.ink, 3)
        if setup.softmax:
            name = self.frame.scene.chosen_name
            self.name_axes(canvas, "zₖ − log Σ exp zⱼ, j ≠ k", f"P({name})")
        else:
            self.name_axes(canvas, score_formula(self.frame.scene), "h = g(z)")

    def draw_untrained(self, canvas: Canvas) -> None:
        """The curve alone is worth seeing."""

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        self.draw_sample(canvas, numbers)
        x, row = self.followed()
        if row is None:
            canvas.dot(self.place(x, None), self.look.theme.accent)
