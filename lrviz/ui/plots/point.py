"""One point, followed from its inputs to its cost."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.frame import Numbers
from lrviz.core.hypothesis import example_costs, log_odds, sigmoid
from lrviz.core.notation import equation, exponential, number, percent, probability, score_formula
from lrviz.core.words import later, tr
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.table import Row, TableView

_SLIVER = 1e-9  # h is never 0 or 1, even where a float rounds it to that


class PointView(TableView):
    title = later("Follow one point")

    def rows(self) -> tuple[list[Row], float]:
        """The table, and h."""
        scene = self.frame.scene
        setup, (x, row) = scene.setup, self.followed()
        scores = scene.scores(x)
        z = log_odds(scores, setup.chosen_outcome)
        h = float(sigmoid(z)[0])
        formula = score_formula(scene)
        heading = Row([tr("Under the mouse")], self.look.theme.accent, bold=True)
        cost = []
        if row is not None:
            k, y = int(setup.data.y[row]), setup.outcomes(setup.data.y[[row]])
            text = tr("Point {number}, class {name}", number=row + 1, name=setup.data.classes[k])
            heading = Row([text], self.look.colour_of(k), bold=True)
            rule, value = ("−log(1 − h)", "−log h")[bool(y[0])], example_costs(scores, y)[0]
            if setup.softmax:
                rule = f"−log P({setup.data.classes[k][:10]})"
            elif setup.squared:
                rule, value = "½ (h − y)²", (h - y[0]) ** 2 / 2
            cost = [Row([tr("cost = {rule}", rule=rule), number(value, 4)])]
        return [
            heading,
            Row(["x", ", ".join(number(value, 4) for value in np.ravel(x))]),
            Row([tr("z, the log-odds") if setup.softmax else formula, number(z[0], 4)]),
            Row([tr("odds = exp(z)"), exponential(z[0], 4)]),
            Row(["h = g(z)", probability(h)], bold=True),
            *(cost or [Row([""])]),
        ], h

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        setup, px, rect = self.frame.scene.setup, self.look.px, canvas.rect.adjusted(6, 0, -6, 0)
        rows, h = self.rows()
        size = min(max(min(rect.height() / px(260), rect.width() / px(330)), 0.93), 1.7)
        self.draw_table(canvas, rect.adjusted(0, 0, 0, -px(40 * size)), rows, fixed=1)

        positive = setup.model.positive
        other = None if setup.softmax else setup.outcome_classes[0]
        bar = QRectF(rect.left(), rect.bottom() - px(12 * size), rect.width(), px(12 * size))
        canvas.box(bar, self.look.colour_of(other))
        canvas.box(bar.adjusted(0, 0, -(1 - h) * bar.width(), 0), self.look.colour_of(positive))
        for align, k, share in ((0, positive, h), (1, other, 1 - h)):
            name = tr("the rest") if k is None else setup.data.classes[k]
            at = QPointF(bar.left() + align * bar.width(), bar.top() - px(13 * size))
            text = equation(f"P({name[:14]})", percent(np.clip(share, _SLIVER, 1 - _SLIVER)))
            canvas.text(text, at, align, size=size, room=bar.width() / 2 - 4)
