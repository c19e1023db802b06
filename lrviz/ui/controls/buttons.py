"""Buttons, switches and disclosures."""

from collections.abc import Callable
from typing import Self

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from lrviz.core.run.frame import Frame
from lrviz.ui.controls.binding import follow, styled
from lrviz.ui.controls.layout import column, literal
from lrviz.ui.look.icons import icon
from lrviz.ui.state.session import Session


def button(text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tip)
    widget.clicked.connect(lambda: act())
    return widget


class IconButton(QToolButton):
    def __init__(
        self, session: Session, name: str, tip: str, text: str = "", size: int = 20
    ) -> None:
        super().__init__()
        self._session, self._name, self._size = session, name, size
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_tip(tip)
        if text:
            self.setText(text)
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        styled(session, self, lambda look: self.set_icon(self._name))

    @classmethod
    def of(
        cls, session: Session, action: QAction, name: str, text: str = "", size: int = 20
    ) -> "IconButton":
        """A button for a menu's action."""
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        tip = action.text().rstrip("…") + (f" ({keys})" if keys else "")
        widget = cls(session, name, tip, text, size)
        widget._action = action
        widget.setAccessibleName(action.text())
        widget.setCheckable(action.isCheckable())
        widget.clicked.connect(action.trigger)
        widget.clicked.connect(widget._mirror)
        action.changed.connect(widget._mirror)
        widget._mirror()
        return widget

    def dropping(self, menu: QMenu) -> Self:
        self.setMenu(menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return self

    def set_tip(self, tip: str) -> None:
        self.setToolTip(tip)
        self.setAccessibleName(tip)

    def set_icon(self, name: str) -> None:
        look, self._name = self._session.look, name
        primary = self.objectName() == "primary"
        self.setIcon(icon(name, look.theme.on_accent if primary else look.theme.ink))
        self.setIconSize(QSize(look.px(self._size), look.px(self._size)))

    _action: QAction

    def _mirror(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())


class Toggle(QToolButton):
    """One of the display's switches."""

    def __init__(self, session: Session, text: str, field: str) -> None:
        super().__init__()
        self.setText(text)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda on: session.document.show(**{field: on}))
        follow(session, self, lambda frame: self.setChecked(getattr(frame.scene.display, field)))


class Check(QCheckBox):
    def __init__(
        self,
        session: Session,
        text: str,
        get: Callable[[Frame], bool],
        put: Callable[[bool], object],
        tip: str = "",
    ) -> None:
        super().__init__(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip)
        self.clicked.connect(lambda: put(self.isChecked()))
        follow(session, self, lambda frame: self.setChecked(get(frame)))


class Disclosure(QWidget):
    """A heading that opens. What is under it is built only then."""

    def __init__(self, session: Session, title: str, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._session, self._build = session, build
        self._content: QWidget | None = None
        self.heading = IconButton(session, "closed", "", title, size=14)
        self.heading.setAccessibleName(title)
        self.heading.setObjectName("disclosure")
        self.heading.setCheckable(True)
        self.heading.toggled.connect(self._open)
        self._column = column(self.heading, spacing=4)
        self.setLayout(self._column)

    def _open(self, opened: bool) -> None:
        if self._content is None:
            self._content = self._build()
            self._column.addWidget(self._content)
        self._content.setVisible(opened)
        self.heading.set_icon("opened" if opened else "closed")
        self._session.player.refresh()
