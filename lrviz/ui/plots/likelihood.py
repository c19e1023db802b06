"""L, log L and J together, above the probabilities whose product L is."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, spread
from lrviz.core.explain.notation import exponential, probability, significant
from lrviz.core.model.metrics import log_likelihoods
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.table import TableRow, TableView

_MOST_BARS = 120


def _costs(frame: Frame, trainer: Trainer) -> Floats:
    return -log_likelihoods(frame.scene.setup, frame.scene.run.theta)


class LikelihoodView(TableView):
    title = later("Likelihood")
    mark_names = ("table", "bars")
    prepared: Floats  # each training row's −log P

    @staticmethod
    def preparer() -> Preparer:
        return _costs

    def rows(self, numbers: Numbers) -> list[TableRow]:
        setup, total = self.frame.scene.setup, float(self.prepared.sum())
        same = setup.loss.is_log_likelihood and not setup.penalty.is_on
        likelihood = probability(np.exp(-total)) if total < 1 else exponential(-total, 4)
        rows = [
            TableRow(["L = Π P(y | x)", likelihood]),
            TableRow(["log L = Σ log P(y | x)", significant(-total, 6)]),
            TableRow(
                ["J = −(1/m) log L" if same else "−(1/m) log L", significant(total / numbers.m, 6)],
                bold=same,
            ),
        ]
        name = tr("J, with the penalty") if setup.loss.is_log_likelihood else tr("J, squared error")
        return rows if same else [*rows, TableRow([name, significant(numbers.cost, 6)], bold=True)]

    def draw(self, numbers: Numbers) -> None:
        setup, theme, px = self.frame.scene.setup, self.look.theme, self.look.px
        rect = self.mapping.rect.adjusted(6, 0, -6, 0)
        self.draw_table(rect.adjusted(0, 0, 0, -0.55 * rect.height()), self.rows(numbers))
        bars = rect.adjusted(0, 0.5 * rect.height(), 0, -px(22))
        self.marks.box("bars", bars, faded(theme.ink, 0.05))
        chosen = spread(numbers.m, _MOST_BARS)
        rows = setup.data_rows(chosen)
        pitch, focus = bars.width() / len(rows), self.focus_row
        heights = np.exp(-self.prepared[chosen]) * bars.height()
        for i, (row, k) in enumerate(zip(rows.tolist(), setup.data.y[rows].tolist(), strict=True)):
            bar = QRectF(bars.left() + (i + 0.1) * pitch, bars.bottom(), 0.8 * pitch, -heights[i])
            if row == focus:
                column = QRectF(bar.left() - 3, bars.top(), bar.width() + 6, bars.height())
                self.marks.box("bars", column, faded(theme.accent, 0.35))
            self.marks.box("bars", bar, theme.ink if row == focus else self.look.colour_of(k), 0)
        note = tr("P(y | x) for each point, from 0 to 1")
        if len(rows) < numbers.m:
            note = tr(
                "P(y | x) from 0 to 1, for {shown} of {count:,} points",
                shown=len(rows),
                count=numbers.m,
            )
        at = QPointF(rect.center().x(), rect.bottom() - px(8))
        self.marks.text("bars", note, at, 0.5, colour=theme.muted, size=0.93, room=rect.width())
