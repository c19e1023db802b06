"""One point, followed from its inputs to its cost."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.explain.notation import (
    case_text,
    equation,
    exponential,
    percent,
    probability,
    score_formula,
    significant,
)
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.run.frame import Numbers
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.table import TableRow, TableView

_SLIVER = 1e-9  # h is never 0 or 1, even where a float rounds it to that


class PointView(TableView):
    title = later("Follow one point")
    mark_names = ("table", "bar")

    def rows(self) -> tuple[list[TableRow], float]:
        """The table, and h."""
        scene = self.frame.scene
        setup, (x, row) = scene.setup, self.followed()
        scores = scene.scores(x)
        z = setup.family.log_odds(scores, setup.family.chosen_outcome)
        h = float(sigmoid(z)[0])
        formula = score_formula(scene)
        heading = TableRow([tr("Under the mouse")], self.look.theme.accent, bold=True)
        inputs = case_text(setup.data, x[0], 3)[1:-1]
        if scene.slice.is_whole:
            inputs = ", ".join(significant(value, 4) for value in x[0])
        cost = []
        if row is not None:
            k, y = int(setup.data.y[row]), setup.family.outcomes(setup.data.y[[row]])
            text = tr("Point {number}, class {name}", number=row + 1, name=setup.data.classes[k])
            heading = TableRow([text], self.look.colour_of(k), bold=True)
            rule = setup.loss.formula(int(y[0]), setup.data.classes[k][:10])
            value = setup.loss.example_costs(scores, y)[0]
            cost = [TableRow([tr("cost = {rule}", rule=rule), significant(value, 4)])]
        return [
            heading,
            TableRow(["x", inputs]),
            TableRow(
                [
                    tr("z, the log-odds") if setup.family.wording.log_odds else formula,
                    significant(z[0], 4),
                ]
            ),
            TableRow([tr("odds = exp(z)"), exponential(z[0], 4)]),
            TableRow(["h = g(z)", probability(h)], bold=True),
            *(cost or [TableRow([""])]),
        ], h

    def draw(self, numbers: Numbers) -> None:
        setup, px = self.frame.scene.setup, self.look.px
        rect = self.mapping.rect.adjusted(6, 0, -6, 0)
        rows, h = self.rows()
        size = min(max(min(rect.height() / px(260), rect.width() / px(330)), 0.93), 1.7)
        self.draw_table(rect.adjusted(0, 0, 0, -px(40 * size)), rows, fixed=1)

        positive = setup.model.positive
        other = None if setup.family.row_classes else setup.family.outcome_classes[0]
        bar = QRectF(rect.left(), rect.bottom() - px(12 * size), rect.width(), px(12 * size))
        self.marks.box("bar", bar, self.look.colour_of(other))
        self.marks.box(
            "bar", bar.adjusted(0, 0, -(1 - h) * bar.width(), 0), self.look.colour_of(positive)
        )
        for align, k, share in ((0, positive, h), (1, other, 1 - h)):
            name = tr("the rest") if k is None else setup.data.classes[k]
            at = QPointF(bar.left() + align * bar.width(), bar.top() - px(13 * size))
            text = equation(f"P({name[:14]})", percent(np.clip(share, _SLIVER, 1 - _SLIVER)))
            self.marks.text("bar", text, at, align, size=size, room=bar.width() / 2 - 4)
