"""The update rule, with this step's numbers."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from lrviz.core.explain.notation import short, significant, weight_name
from lrviz.core.explain.worked_step import WorkedStep, work_out
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.words import later, tr
from lrviz.files.markdown.latex import Tex
from lrviz.ui.look.typeset import Formula, typeset
from lrviz.ui.plots.base.table import MOST_ROWS, TableRow, TableView


def _prepare(frame: Frame, trainer: Trainer) -> tuple[WorkedStep, list[Formula]]:
    worked = work_out(frame.scene, trainer.stepper(frame.scene.run))
    return worked, [typeset(Tex(line)) for line in worked.rule]


class StepView(TableView):
    title = later("The step, written out")
    mark_names = ("rule", "givens", "table")
    prepared: tuple[WorkedStep, list[Formula]]

    @staticmethod
    def preparer() -> Preparer:
        return _prepare

    def draw(self, numbers: Numbers) -> None:
        formulas, scene, rect = self.prepared[1], self.frame.scene, self.mapping.rect
        setup, muted = scene.setup, self.look.theme.muted
        em = min(rect.height() / 14, rect.width() / 20, self.look.px(34))
        top = rect.top()
        for formula, size in zip(formulas, (1.1, 0.85), strict=False):
            band = QRectF(rect.left(), top, rect.width(), (formula.box[3] * size + 0.3) * em)
            draw = partial(self.marks.formula, "rule", formula, band, em * size)
            self.marks.keep(f"rule {size}", (formula, top), draw, cached=True)
            top = band.bottom()

        settings = optimiser_of(setup.descent).settings
        givens = [tr("step {now:,} → {next:,}", now=scene.run.step, next=scene.run.step + 1)]
        if setup.family.row_classes:
            givens.append(f"k = {scene.chosen_name[:16]}")
        if "rate" in settings:
            givens.append(f"α = {short(numbers.rate)}")
        if "momentum" in settings:
            givens.append(f"β = {short(setup.descent.momentum)}")
        if setup.model.strength:
            givens.append(f"λ = {short(setup.model.strength)}")
        givens.append(f"m = {numbers.m}")
        if numbers.batch is not None:
            givens.append(f"|B| = {len(numbers.batch)}")
        size = max(0.87, em / self.look.px(21))
        at = QPointF(rect.center().x(), top + self.look.px(11 * size))
        self.marks.text(
            "givens", "    ".join(givens), at, 0.5, colour=muted, size=size, room=rect.width()
        )

        below = rect.adjusted(4, top - rect.top() + self.look.px(24 * size), -4, 0)
        self.draw_table(below, self.rows(below), fixed=1)

    def rows(self, room: QRectF) -> list[TableRow]:
        """A row for each weight; or, for a few weights in a tall view, a column for each."""
        scene, px = self.frame.scene, self.look.px
        names = [weight_name(scene, j) for j in range(len(scene.setup.terms))[:MOST_ROWS]]
        upright = len(names) <= 5 and room.height() > px(190)
        complete = upright or room.width() > px(560)
        table = [["", *names]] + [
            [heading, *(significant(value, 6 if complete else 5) for value in values[:MOST_ROWS])]
            for heading, values in self.prepared[0].columns.items()
            if complete or heading not in ("μ", "s")
        ]
        heading, *body = table if upright else zip(*table, strict=True)
        return [
            TableRow(heading, self.look.theme.muted),
            *map(TableRow, body),
            *self.rows_left_out(len(scene.setup.terms)),
        ]
