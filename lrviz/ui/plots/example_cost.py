"""The cost of one example, against h: a curve for each label, with every point on its own."""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.frame import Numbers
from lrviz.core.hypothesis import example_costs, sigmoid
from lrviz.core.scene import Scene, Window
from lrviz.core.words import later, tr
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.points import PointsView

_TOP = 5  # costlier points wait at the top
_H = np.geomspace(np.exp(-_TOP), 1, 120)


class ExampleCostView(PointsView):
    title = later("Cost of one example")

    def window_for(self, scene: Scene) -> Window:
        return -0.03, 1.03, -0.25, _TOP + 0.2

    def place(self, x: Floats, y: Labels) -> Floats:
        setup = self.frame.scene.setup
        z = self.frame.scene.scores(x)
        costs = example_costs(z, setup.outcomes(y))
        return np.column_stack(
            [np.exp(-costs) if setup.softmax else sigmoid(z), costs.clip(0, _TOP)]
        )

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        self.draw_sample(canvas, numbers)

    def draw_untrained(self, canvas: Canvas) -> None:
        """The curves alone are worth seeing."""

    def draw_backdrop(self, canvas: Canvas) -> None:
        setup = self.frame.scene.setup
        self.draw_grid(canvas)
        self.name_axes(canvas, tr("P(true class)") if setup.softmax else "h")
        curves = [(_H, self.look.theme.ink, "−log P", 0)]
        if not setup.softmax:
            negative, positive = map(self.look.colour_of, setup.outcome_classes)
            curves = [
                (_H, positive, "y = 1:  −log h", 0),
                (1 - _H, negative, "y = 0:  −log(1 − h)", 1),
            ]
        for h, colour, text, side in curves:
            canvas.line(np.column_stack([h, -np.log(_H)]), colour, 3)
            at = canvas.point((0.07, 0.93)[side], _TOP * (0.9, 0.73)[side])
            canvas.text(text, at, side, colour=colour, bold=True)
