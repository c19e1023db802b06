"""The main plot with the least-squares line beside the sigmoid, and both 0.5 cuts."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import significant
from lrviz.core.model.metrics import least_squares
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Preparer
from lrviz.core.words import later, tr
from lrviz.ui.plots.boundary.field import Field
from lrviz.ui.plots.boundary.view import BoundaryView

_UNDER = BoundaryView.mark_names[: BoundaryView.mark_names.index("boundary")]


def straight_fit(setup: Setup) -> Floats:
    x, y = setup.examples()
    return least_squares(x, (y == setup.family.chosen_outcome).view(np.int8))


class LineView(BoundaryView):
    title = later("Line against sigmoid")
    mark_names = (*_UNDER, "least-squares", *BoundaryView.mark_names[len(_UNDER) :])
    heights = (-0.45, 1.55)  # room for the line to leave [0, 1]

    @staticmethod
    def preparer() -> Preparer:
        fit = lru_cache(maxsize=1)(straight_fit)
        return lambda frame, trainer: fit(frame.scene.setup)

    def draw_model(self, field: Field) -> None:
        fit, colour, data = self.prepared, self.look.theme.warning, self.frame.scene.setup.data
        labels = []
        if isinstance(fit, np.ndarray) and len(fit) == 1 + len(data.inputs):
            draw = self._draw_line if self.one_input else self._draw_cut
            labels = draw(fit, colour)
        super().draw_model(field)
        for text, at in labels:
            self.marks.text("least-squares", text, at, 0.5, colour=colour, bold=True, backed=True)

    def _draw_line(self, fit: Floats, colour: str) -> list[tuple[str, QPointF]]:
        ends = np.array(self.mapping.limits[:2])
        self.marks.across("least-squares", 0.5, self.look.theme.muted, 1.2, dashed=True)
        self.marks.line(
            "least-squares", np.column_stack([ends, fit[0] + fit[1] * ends]), colour, 3.5
        )
        if not (fit[1] and ends[0] < (cut := (0.5 - fit[0]) / fit[1]) < ends[1]):
            return []
        self.marks.upright("least-squares", cut, colour, 3, dashed=True)
        return [
            (tr("least squares: x = {cut}", cut=significant(cut, 5)), self.mapping.point(cut, 1.42))
        ]

    def _draw_cut(self, fit: Floats, colour: str) -> list[tuple[str, QPointF]]:
        """With two inputs the fit is a plane, and only its 0.5 cut can be drawn."""
        plane = Field(Setup(self.frame.scene.setup.data), fit - (0.5, 0, 0), self.mapping.limits)
        lines = plane.boundaries()
        for line in lines:
            self.marks.line("least-squares", line, colour, 3.5, dashed=True)
        return [(tr("least squares"), self.mapping.point(*line[len(line) // 5])) for line in lines]
