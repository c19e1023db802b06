"""Held-out points and the threshold."""

from PySide6.QtWidgets import QWidget

from lrviz.core.model.setup import MAX_HOLDOUT
from lrviz.core.words import tr
from lrviz.ui.controls import NumberField, boxed, button, column, label
from lrviz.ui.controls.threshold import ThresholdControl
from lrviz.ui.state.session import Session


def judge_panel(session: Session) -> QWidget:
    held_out = NumberField(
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
