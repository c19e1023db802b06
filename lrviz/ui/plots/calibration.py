"""Whether the probabilities are right: those predicted, against the shares observed."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.model.metrics import calibration, wilson_interval
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.inference import Z_95
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.view import View

_MANY = 200  # cases, from which there are ten bands and not five
_FEWEST_JOINED = 10  # The share in a band of fewer cases is too chancy for the line to follow.
_DOTS = (5, 32)  # pixels: the least width, and that of the fullest band


def _bands(frame: Frame, trainer: Trainer) -> Floats:
    """Of the held-out points, if there are any."""
    setup = frame.scene.setup
    x, y = setup.examples(held_out=frame.has_test_rows)
    h = frame.scene.probability(x)
    return calibration(h, y == setup.family.chosen_outcome, 10 if len(y) >= _MANY else 5)


class CalibrationView(View):
    title = later("Calibration")
    mark_names = ("grid", "chance", "band", "curve", "counts", "legend")
    side = 16
    prepared: Floats

    @staticmethod
    def preparer() -> Preparer:
        return _bands

    def limits_for(self, scene: Scene) -> Limits:
        return -0.04, 1.04, -0.05, 1.06

    def draw_still(self) -> None:
        self.draw_grid()
        self.marks.line("chance", [(0, 0), (1, 1)], self.look.theme.muted, 1.6, dashed=True)
        name = self.frame.scene.chosen_name[:16]
        self.name_axes(tr("predicted P({name})", name=name), tr("share observed"))

    def draw(self, numbers: Numbers) -> None:
        """A dot grows with its band's count, by the fourth root.

        One band often holds nearly every case, and true areas would leave all the rest as specks.
        """
        counts, said, seen = self.prepared
        theme = self.look.theme
        is_test = self.frame.has_test_rows
        colour = theme.warning if is_test else theme.accent
        points = np.column_stack([said, seen])
        ends = zip(said, *wilson_interval(seen, counts, Z_95), strict=True)
        intervals = [[(x, low), (x, high)] for x, low, high in ends]
        self.marks.lines("band", intervals, faded(colour, 0.4), 3)
        self.marks.line("curve", points[counts >= _FEWEST_JOINED], colour, 2.5)
        largest = min(_DOTS[1], self.mapping.rect.height() / self.look.scale / 8)
        sizes = np.maximum(largest * (counts / counts.max()) ** 0.25, _DOTS[0]).round().tolist()
        for point, size in zip(points, sizes, strict=True):
            self.marks.spots("curve", point, 0, size, colour, theme.paper, 1)
        self._draw_counts(points, counts, sizes)
        self.draw_legend("legend", [(tr("Test") if is_test else tr("Training"), colour)])

    def _draw_counts(self, points: Floats, counts: Floats, sizes: list[float]) -> None:
        """Write each count beside its dot, where there is room for it."""
        px = self.look.px
        size = 0.93 * self.legend_size
        middles = [self.mapping.point(*point) for point in points]
        labels = Labels()
        for middle, across in zip(middles, sizes, strict=True):
            labels.reserve(middle, px(across), px(across))
        for i in np.argsort(-counts).tolist():
            text = f"{counts[i]:,.0f}"
            width = self.marks.width_of(text, size) + px(10)
            height = px(16 * size)
            right = px(sizes[i] / 2 + 2) + width / 2
            down = px(sizes[i] / 2 + 1) + height / 2
            shifts = [(right, height / 2), (-right, -height / 2), (0, down), (0, -down)]
            around = (middles[i] + QPointF(*shift) for shift in shifts)
            if at := labels.place(filter(self.mapping.rect.contains, around), width, height):
                muted = self.look.theme.muted
                self.marks.text("counts", text, at, 0.5, colour=muted, size=size, backed=True)
