"""The main canvas with the least-squares line beside the sigmoid, and both 0.5 cuts."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.metrics import least_squares
from lrviz.core.notation import number
from lrviz.core.setup import Setup
from lrviz.core.words import later, tr
from lrviz.ui.player import Preparer
from lrviz.ui.plots.boundary import BoundaryView
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.field import Field


def straight_fit(setup: Setup) -> Floats:
    x, y = setup.examples()
    return least_squares(x, (y == setup.chosen_outcome).view(np.int8))


class LineView(BoundaryView):
    title = later("Line against sigmoid")
    heights = (-0.45, 1.55)  # room for the line to leave [0, 1]

    @staticmethod
    def preparer() -> Preparer:
        fit = lru_cache(maxsize=1)(straight_fit)
        return lambda frame, trainer: fit(frame.scene.setup)

    def draw_model(self, canvas: Canvas, field: Field) -> None:
        fit, colour, data = self.prepared, self.look.theme.warning, self.frame.scene.setup.data
        labels = []
        if isinstance(fit, np.ndarray) and len(fit) == 1 + len(data.inputs):
            labels = (self._draw_line if self.one_input else self._draw_cut)(canvas, fit, colour)
        super().draw_model(canvas, field)
        for text, at in labels:
            canvas.text(text, at, 0.5, colour=colour, bold=True, backed=True)

    def _draw_line(self, canvas: Canvas, fit: Floats, colour: str) -> list[tuple[str, QPointF]]:
        ends = np.array(canvas.window[:2])
        canvas.across(0.5, self.look.theme.muted, 1.2, dashed=True)
        canvas.line(np.column_stack([ends, fit[0] + fit[1] * ends]), colour, 3.5)
        if not (fit[1] and ends[0] < (cut := (0.5 - fit[0]) / fit[1]) < ends[1]):
            return []
        canvas.upright(cut, colour, 3, dashed=True)
        return [(tr("least squares: x = {cut}", cut=number(cut, 5)), canvas.point(cut, 1.42))]

    def _draw_cut(self, canvas: Canvas, fit: Floats, colour: str) -> list[tuple[str, QPointF]]:
        """With two inputs the fit is a plane, and only its 0.5 cut can be drawn."""
        plane = Field(Setup(self.frame.scene.setup.data), fit - (0.5, 0, 0), canvas.window)
        lines = plane.boundaries(0.5)
        for line in lines:
            canvas.line(line, colour, 3.5, dashed=True)
        return [(tr("least squares"), canvas.point(*line[len(line) // 5])) for line in lines]
