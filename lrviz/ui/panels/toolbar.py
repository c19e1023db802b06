"""The bar along the top: data, tools, classes, Add scene and Present."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, row, styled
from lrviz.ui.panels.classes import ClassChips
from lrviz.ui.state.session import Session
from lrviz.ui.state.tools import TOOLS


def _rule() -> QWidget:
    rule = QWidget()
    rule.setObjectName("rule")
    rule.setFixedSize(1, 22)
    return rule


class Toolbar(QWidget):
    def __init__(
        self, session: Session, actions: dict[str, QAction], datasets: QMenu, lessons: QMenu
    ) -> None:
        super().__init__()
        self._session = session

        def press(name: str, text: str = "") -> IconButton:
            return IconButton.of(session, actions[name], name, text)

        def drop(name: str, menu: QMenu) -> IconButton:
            return IconButton(session, name, menu.title(), menu.title()).dropping(menu)

        self.classes = ClassChips(session)
        self._data = [
            press("open", tr("Open")),
            drop("datasets", datasets),
            drop("lessons", lessons),
        ]
        self._tools = [press(tool.name, tr(tool.title)) for tool in TOOLS if tool.edits]
        self._lecture = [press("add-scene", tr("Add scene")), press("present", tr("Present"))]
        last = [press("undo"), press("redo"), _rule(), *self._lecture]
        layout = row(*self._data, _rule(), *self._tools, _rule(), self.classes, *last, spacing=4)
        layout.setStretchFactor(self.classes, 1)
        self.setLayout(layout)
        self.setMinimumWidth(1)  # it sheds its words rather than widen the window

        session.document.listed.connect(self._fit)
        styled(session, self, lambda look: self._fit())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The buttons give up their words, group by group, before the classes do their names."""
        style, scale = Qt.ToolButtonStyle, self._session.look.scale
        spare = (self.width() - min(self.classes.wanted_width(), self.width() / 3)) / scale
        for buttons, least in ((self._tools, 1070), (self._data, 860), (self._lecture, 670)):
            for each in buttons:
                each.setToolButtonStyle(
                    style.ToolButtonTextBesideIcon if spare >= least else style.ToolButtonIconOnly
                )
