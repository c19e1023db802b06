"""Keyboards and touchpads that differ from a US PC's."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QNativeGestureEvent
from PySide6.QtWidgets import QWidget

from lrviz.ui.plots.base.view import View

# For keys that a Mac's keyboard lacks, or has only with fn. Qt's "Ctrl" is Cmd there.
_ON_A_MAC = {
    "Ctrl+M": "Ctrl+D",
    "Insert": "Ctrl+Return",
    "Del": "Backspace",
    "Shift+Del": "Shift+Backspace",
    "Ctrl+Del": "Ctrl+Backspace",
    "F2": "Ctrl+R",
    "Shift+F2": "Ctrl+Shift+R",
    "F5": "Ctrl+Shift+Return",
    "F9": "Ctrl+K",
    "Home": "Ctrl+Shift+Left",
    "End": "Ctrl+Shift+Right",
}
_MINIMISE = "Ctrl+M"
_KEYS = Qt.KeyboardModifier


def shortcuts(keys: str) -> list[QKeySequence]:
    """On a Mac, a stand-in comes first. The usual key works too, since clickers send F5."""
    names = keys.split()
    if sys.platform == "darwin":
        stand_ins = [_ON_A_MAC[name] for name in names if name in _ON_A_MAC]
        names = [name for name in dict.fromkeys(stand_ins + names) if name != _MINIMISE]
    return list(map(QKeySequence, names))


def is_handled(window: QWidget, event: QEvent) -> bool:
    """For a window's events, which include those that its parts have passed on."""
    if isinstance(event, QNativeGestureEvent):
        return _pinched(window, event)
    if not (isinstance(event, QKeyEvent) and _is_with_alt_gr(event)):
        return False
    # Left to Qt, AltGr+9 can count as 9. It is the letter that it types, and nothing else.
    if event.type() == QEvent.Type.KeyPress:
        for action in window.actions():
            if QKeySequence(event.text()) in action.shortcuts():
                action.trigger()
    event.accept()
    return True


def _is_with_alt_gr(event: QKeyEvent) -> bool:
    """Windows reports it as Ctrl+Alt. On a Mac, Option does its work."""
    held, own = event.modifiers(), _KEYS.AltModifier
    if sys.platform != "darwin":
        own |= _KEYS.ControlModifier
    is_held = held in (own, own | _KEYS.ShiftModifier) or _KEYS.GroupSwitchModifier in held
    return is_held and bool(event.text().strip()) and event.text().isprintable()


def _pinched(window: QWidget, event: QNativeGestureEvent) -> bool:
    under = window.childAt(window.mapFromGlobal(event.globalPosition()))
    view = under and under.parentWidget()
    if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture or not isinstance(view, View):
        return False
    view.pinch(view.mapFromGlobal(event.globalPosition()), 1 + event.value())
    event.accept()
    return True
