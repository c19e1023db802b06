"""Pinning a run, to compare others with."""

from PySide6.QtWidgets import QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import boxed, button, follow, row
from lrviz.ui.state.session import Session


def compare_panel(session: Session) -> QWidget:
    tip = tr("Keep this run's boundary and cost curve as ghosts, and start again (P)")
    clear = button(tr("Clear"), session.editor.unpin)
    follow(session, clear, lambda frame: clear.setEnabled(bool(frame.scene.pinned)))
    return boxed(row(button(tr("Pin this run"), session.editor.pin, tip), clear))
