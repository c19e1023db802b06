"""The main plot with the least-squares line beside the sigmoid, and both 0.5 cuts."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels, Mask
from lrviz.core.explain.notation import short
from lrviz.core.model.metrics import straight_fit
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Preparer
from lrviz.core.words import later, tr
from lrviz.ui.plots.boundary.field import Field
from lrviz.ui.plots.boundary.rings import Rings, draw_rings
from lrviz.ui.plots.boundary.view import BoundaryView

_STEPPED_SAMPLES = 400
_UNDER = BoundaryView.mark_names[: BoundaryView.mark_names.index("boundary")]


class LineView(BoundaryView):
    title = later("Line against sigmoid")
    mark_names = (*_UNDER, "bounds", "least-squares", *BoundaryView.mark_names[len(_UNDER) :])
    heights = (-0.45, 1.55)  # room for the line to leave [0, 1]

    @staticmethod
    def preparer() -> Preparer:
        fit = lru_cache(maxsize=1)(straight_fit)
        return lambda frame, trainer: fit(frame.scene.setup)

    def draw_model(self, field: Field) -> None:
        colour, labels = self.look.theme.warning, []
        if isinstance(self.prepared, tuple) and self.prepared[0].data.is_like(
            self.frame.scene.setup.data
        ):
            draw = self._draw_line if self.one_input else self._draw_cut
            labels = draw(*self.prepared)
            self._ring_its_mistakes(*self.prepared)
        if self.one_input and self.shows("bounds"):
            self.draw_bounds()
        super().draw_model(field)
        for text, at in labels:
            self.marks.text("least-squares", text, at, 0.5, colour=colour, bold=True, backed=True)

    def _ring_its_mistakes(self, linear: Setup, fit: Floats) -> None:
        positive = self.frame.scene.setup.model.positive

        def is_wrong(x: Floats, y: Labels) -> Mask:
            wrong: Mask = (linear.scores(fit, x) >= 0.5) != (y == positive)
            return wrong

        draw_rings(self, Rings("least-squares", self.look.theme.warning, 2.3, 3), is_wrong)

    def _draw_line(self, linear: Setup, fit: Floats) -> list[tuple[str, QPointF]]:
        colour, plane = self.look.theme.warning, self.frame.scene.slice
        is_stepped = plane.axes[0] in plane.data.levels
        ends = np.linspace(*self.mapping.limits[:2], _STEPPED_SAMPLES if is_stepped else 2)
        heights = linear.scores(fit, plane.lift(ends))
        self.marks.across("least-squares", 0.5, self.look.theme.muted, 1.2, dashed=True)
        self.marks.line("least-squares", np.column_stack([ends, heights]), colour, 3.5)
        if is_stepped or not min(heights) < 0.5 < max(heights):
            return []
        cut = ends[0] + (0.5 - heights[0]) / (heights[1] - heights[0]) * (ends[1] - ends[0])
        self.marks.upright("least-squares", cut, colour, 3, dashed=True)
        return [(tr("least squares: x = {cut}", cut=short(cut, 5)), self.mapping.point(cut, 1.42))]

    def _draw_cut(self, linear: Setup, fit: Floats) -> list[tuple[str, QPointF]]:
        """With two inputs the fit is a plane, and only its 0.5 cut can be drawn."""
        colour, less_half = self.look.theme.warning, np.append(fit[0] - 0.5, fit[1:])
        lines = Field(linear, less_half, self.frame.scene.slice, self.mapping.limits).boundaries()
        for line in lines:
            self.marks.line("least-squares", line, colour, 3.5, dashed=True)
        return [(tr("least squares"), self.mapping.point(*line[len(line) // 5])) for line in lines]
