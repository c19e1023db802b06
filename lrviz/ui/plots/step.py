"""The update rule, with this step's numbers."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from lrviz.core.frame import Frame, Numbers
from lrviz.core.notation import number, short, weight_name
from lrviz.core.optimisers import OPTIMISERS
from lrviz.core.training import Trainer
from lrviz.core.words import later, tr
from lrviz.core.worked_step import WorkedStep, work_out
from lrviz.ui.player import Preparer
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.table import Row, TableView
from lrviz.ui.typeset import Formula, typeset


def _prepare(frame: Frame, trainer: Trainer) -> tuple[WorkedStep, list[Formula]]:
    worked = work_out(frame.scene, trainer.walk(frame.scene.run))
    return worked, [formula for line in worked.rule if (formula := typeset(line))]


class StepView(TableView):
    title = later("The step, written out")
    prepared: tuple[WorkedStep, list[Formula]]

    @staticmethod
    def preparer() -> Preparer:
        return _prepare

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        formulas, scene, rect = self.prepared[1], self.frame.scene, canvas.rect
        setup, muted = scene.setup, self.look.theme.muted
        em = min(rect.height() / 14, rect.width() / 20, self.look.px(34))
        top = rect.top()
        for formula, size in zip(formulas, (1.1, 0.85), strict=False):
            band = QRectF(rect.left(), top, rect.width(), (formula.box[3] * size + 0.3) * em)
            draw = partial(Canvas.formula, formula=formula, within=band, em=em * size)
            canvas.layer(f"rule {size}", (formula, top), draw)
            top = band.bottom()

        settings = OPTIMISERS[setup.descent.optimizer].settings
        givens = [tr("step {now:,} → {next:,}", now=scene.run.step, next=scene.run.step + 1)]
        givens += [f"k = {self.frame.scene.chosen_name[:16]}"] * setup.softmax
        givens += [f"α = {short(numbers.rate)}"] * ("rate" in settings)
        givens += [f"β = {short(setup.descent.momentum)}"] * ("momentum" in settings)
        givens += [f"λ = {short(setup.model.l2)}"] * bool(setup.model.l2)
        givens += [f"m = {numbers.m}"] + (
            [] if numbers.batch is None else [f"|B| = {len(numbers.batch)}"]
        )
        size = max(0.87, em / self.look.px(21))
        at = QPointF(rect.center().x(), top + self.look.px(11 * size))
        canvas.text("    ".join(givens), at, 0.5, colour=muted, size=size, room=rect.width())

        below = rect.adjusted(4, top - rect.top() + self.look.px(24 * size), -4, 0)
        self.draw_table(canvas, below, self.rows(below), fixed=1)

    def rows(self, room: QRectF) -> list[Row]:
        """A row for each weight; or, for a few weights in a tall view, a column for each."""
        scene, px = self.frame.scene, self.look.px
        names = [weight_name(scene, j) for j in range(len(scene.setup.terms))]
        upright = len(names) <= 5 and room.height() > px(190)
        complete = upright or room.width() > px(560)
        table = [["", *names]] + [
            [heading, *(number(value, 6 if complete else 5) for value in values)]
            for heading, values in self.prepared[0].columns.items()
            if complete or heading not in ("μ", "s")
        ]
        heading, *body = table if upright else zip(*table, strict=True)
        return [Row(heading, self.look.theme.muted), *map(Row, body)]
