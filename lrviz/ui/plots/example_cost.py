"""The cost of one example, against h: a curve for each label, with every point on its own."""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.points import PointsView

_TOP = 5  # costlier points wait at the top
_H = np.geomspace(np.exp(-_TOP), 1, 120)
_LEFT, _RIGHT = (0.07, 4.5, 0), (0.93, 3.65, 1)  # a label's place, and its alignment


class ExampleCostView(PointsView):
    title = later("Cost of one example")
    mark_names = ("grid", "curve", "points", "batch", "focus")
    part_names = ("mirror",)
    side = 12
    piling = "by class"

    def limits_for(self, scene: Scene) -> Limits:
        return -0.03, 1.03, -0.25, _TOP + 0.2

    def place(self, x: Floats, y: Labels) -> Floats:
        setup = self.frame.scene.setup
        z, outcomes = self.frame.scene.scores(x), setup.family.outcomes(y)
        costs = setup.family.losses[0].example_costs(z, outcomes)
        across = sigmoid(z) if setup.family.has_threshold else np.exp(-costs)
        return np.column_stack([across, costs.clip(0, _TOP)])

    def draw(self, numbers: Numbers) -> None:
        self.draw_sample(numbers)

    def draw_untrained(self) -> None:
        """The curves alone are worth seeing."""

    def draw_still(self) -> None:
        setup = self.frame.scene.setup
        self.draw_grid()
        self.note_sample()
        self.name_axes(tr(setup.family.wording.own_probability), tr("Cost"))
        curves = [(_H, self.look.theme.ink, "−log P", _LEFT)]
        if setup.family.has_threshold:
            negative, positive = map(self.look.colour_of, setup.family.outcome_classes)
            curves = [
                (_H, positive, "y = 1:  −log h", _LEFT),
                (1 - _H, negative, "y = 0:  −log(1 − h)", _RIGHT),
            ]
            curves = curves if self.shows("mirror") else curves[:1]
        for h, colour, text, (x, y, align) in curves:
            self.marks.line("curve", np.column_stack([h, -np.log(_H)]), colour, 3)
            self.marks.text(
                "curve", text, self.mapping.point(x, y), align, colour=colour, bold=True
            )
