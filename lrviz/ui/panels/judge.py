"""Held-out points and the threshold."""

from PySide6.QtWidgets import QWidget

from lrviz.core.setup import MAX_HOLDOUT
from lrviz.core.words import tr
from lrviz.ui.controls import Number, boxed, button, column, follow, label
from lrviz.ui.session import Session


class ThresholdControl(Number):
    def __init__(self, session: Session, inline: bool = False) -> None:
        super().__init__(
            session,
            tr("Threshold"),
            [n / 100 for n in range(1, 100)],
            (0.001, 0.999),
            lambda frame: frame.scene.display.threshold,
            lambda value, gesture: session.document.show(threshold=value),
        )
        (self.beside if inline else self.under)(label(tr("Threshold")))
        self.setToolTip(tr("In the binary model, predict the positive class where h reaches this"))
        follow(session, self, lambda frame: self.setEnabled(not frame.scene.setup.softmax))


def judge_panel(session: Session) -> QWidget:
    held_out = Number(
        session,
        tr("Held out, %"),
        range(0, MAX_HOLDOUT + 1, 5),
        (0, MAX_HOLDOUT),
        lambda frame: frame.scene.setup.model.holdout,
        lambda value, gesture: session.editor.set_model(gesture, holdout=round(value)),
    ).under(label(tr("Held out, %")))
    held_out.setToolTip(tr("Held-out points are hollow. They are tested, but not trained on."))
    z_score = button(tr("Z-score the inputs"), session.editor.z_score)
    return boxed(column(held_out, ThresholdControl(session), z_score))
