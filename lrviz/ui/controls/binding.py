"""Keeping a widget in step with the frames and the look."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import (
    QWidget,
)

from lrviz.core.run.frame import Frame
from lrviz.ui.look.theme import Look
from lrviz.ui.state.session import Session


class _Listener(QObject):
    """A child of a widget, so that its connection ends with that widget."""

    def __init__(self, widget: QWidget, call: Callable[[], None]) -> None:
        super().__init__(widget)
        self._call = call

    def hear(self) -> None:
        self._call()


def follow(
    session: Session, widget: QWidget, sync: Callable[[Frame], object], *, at_once: bool = False
) -> None:
    """Call `sync` now and with every frame, for as long as `widget` lives.

    `at_once` is for controls that name the table's columns. They follow each change of the
    document too, or until its frame came they would edit a new table by the old one's columns.
    """

    def call() -> None:
        frame = session.player.frame
        sync(frame if frame and frame.scene is session.scene else Frame(session.scene))

    listener = _Listener(widget, call)
    session.player.framed.connect(listener.hear)
    if at_once:
        session.document.listed.connect(listener.hear)
    call()


def styled(session: Session, widget: QWidget, restyle: Callable[[Look], object]) -> None:
    """Call `restyle` now and whenever the theme or the scale changes."""

    def call() -> None:
        restyle(session.look)

    session.restyled.connect(_Listener(widget, call).hear)
    call()
