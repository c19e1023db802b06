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
from lrviz.ui.plots.base.view import View

_MANY = 200  # cases, from which there are ten bands and not five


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
        (counts, said, seen), theme, px = self.prepared, self.look.theme, self.look.px
        is_test, rect = self.frame.has_test_rows, self.mapping.rect
        colour, points = theme.warning if is_test else theme.accent, np.column_stack([said, seen])
        ends = zip(said, *wilson_interval(seen, counts, Z_95), strict=True)
        self.marks.lines(
            "band", [[(x, low), (x, high)] for x, low, high in ends], faded(colour, 0.4), 3
        )
        self.marks.line("curve", points, colour, 3)
        self.marks.dot("curve", points, colour, 15)
        for count, point in zip(counts, points, strict=True) if rect.width() > px(420) else ():
            at = self.mapping.point(*point) + QPointF(px(9), px(12))
            self.marks.text("counts", f"{count:,.0f}", at, colour=theme.muted, size=0.8)
        at = rect.topLeft() + QPointF(0, px(14))
        self.marks.text(
            "legend",
            tr("Test") if is_test else tr("Training"),
            at,
            colour=colour,
            bold=True,
            backed=True,
        )
