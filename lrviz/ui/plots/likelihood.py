"""L, log L and J together, above the probabilities whose product L is."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, spread
from lrviz.core.frame import Frame, Numbers
from lrviz.core.hypothesis import example_costs
from lrviz.core.notation import exponential, number, probability
from lrviz.core.training import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.player import Preparer
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.table import Row, TableView
from lrviz.ui.theme import faded

_MOST_BARS = 120


def _costs(frame: Frame, trainer: Trainer) -> Floats:
    scene = frame.scene
    x, y = scene.setup.examples()
    return example_costs(scene.scores(x), y)


class LikelihoodView(TableView):
    title = later("Likelihood")
    prepared: Floats  # each training row's −log P

    @staticmethod
    def preparer() -> Preparer:
        return _costs

    def rows(self, numbers: Numbers) -> list[Row]:
        setup, total = self.frame.scene.setup, float(self.prepared.sum())
        same = not (setup.squared or setup.model.l2)
        likelihood = probability(np.exp(-total)) if total < 1 else exponential(-total, 4)
        rows = [
            Row(["L = Π P(y | x)", likelihood]),
            Row(["log L = Σ log P(y | x)", number(-total, 6)]),
            Row(["J = " * same + "−(1/m) log L", number(total / numbers.m, 6)], bold=same),
        ]
        name = tr("J, squared error") if setup.squared else tr("J, with the penalty")
        return rows if same else [*rows, Row([name, number(numbers.cost, 6)], bold=True)]

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        setup, theme, px = self.frame.scene.setup, self.look.theme, self.look.px
        rect = canvas.rect.adjusted(6, 0, -6, 0)
        self.draw_table(canvas, rect.adjusted(0, 0, 0, -0.55 * rect.height()), self.rows(numbers))
        bars = rect.adjusted(0, 0.5 * rect.height(), 0, -px(22))
        canvas.box(bars, faded(theme.ink, 0.05))
        chosen = spread(numbers.m, _MOST_BARS)
        rows = setup.data_rows(chosen)
        pitch, focus = bars.width() / len(rows), self.focus_row
        heights = np.exp(-self.prepared[chosen]) * bars.height()
        for i, (row, k) in enumerate(zip(rows.tolist(), setup.data.y[rows].tolist(), strict=True)):
            bar = QRectF(bars.left() + (i + 0.1) * pitch, bars.bottom(), 0.8 * pitch, -heights[i])
            if row == focus:
                column = QRectF(bar.left() - 3, bars.top(), bar.width() + 6, bars.height())
                canvas.box(column, faded(theme.accent, 0.35))
            canvas.box(bar, theme.ink if row == focus else self.look.colour_of(k), 0)
        note = tr("P(y | x) for each point, from 0 to 1")
        if len(rows) < numbers.m:
            note = tr("P(y | x) for {shown} of {count:,} points", shown=len(rows), count=numbers.m)
        at = QPointF(rect.center().x(), rect.bottom() - px(8))
        canvas.text(note, at, 0.5, colour=theme.muted, size=0.93, room=rect.width())
