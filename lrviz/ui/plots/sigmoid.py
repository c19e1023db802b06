"""g(z), with every point sliding along it."""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.frame import Numbers
from lrviz.core.hypothesis import log_odds, logit, sigmoid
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
        z = log_odds(scene.setup.scores(scene.run.theta, x), scene.setup.chosen_outcome)
        return np.column_stack([z.clip(-REACH, REACH), sigmoid(z)])

    def draw_untrained(self, canvas: Canvas) -> None:
        scene = self.frame.scene
        key = (scene.display.threshold, scene.display.notation, scene.setup.softmax)
        canvas.layer("curve", key, self._draw_curve)
        setup = scene.setup
        z = "z = θᵀx" if scene.display.notation == "theta" else "z = wᵀx + b"
        name = setup.data.classes[setup.model.positive]
        if setup.softmax:
            self.name_axes(canvas, "zₖ − log Σ exp zⱼ, j ≠ k", f"P({name})")
        else:
            self.name_axes(canvas, z, "h = g(z)")

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        self.draw_untrained(canvas)
        self.draw_sample(canvas, numbers)
        x, row = self.followed()
        if row is None:
            canvas.dot(self.place(x, None), self.look.theme.accent)

    def _draw_curve(self, canvas: Canvas) -> None:
        theme, scene = self.look.theme, self.frame.scene
        threshold = 0.5 if scene.setup.softmax else scene.display.threshold
        self.draw_grid(canvas)
        canvas.across(threshold, theme.muted, 1.3, dashed=True)
        canvas.upright(logit(threshold), theme.muted, 1.3, dashed=True)
        canvas.line(_CURVE, theme.ink, 3)
