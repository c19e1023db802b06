"""The lecture's column: its scenes, and the caption of the one on show."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QWidget,
)

from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, Note, boxed, column, row, styled
from lrviz.ui.lecture.caption import Caption
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.look.theme import Look
from lrviz.ui.state.session import Session

_EDITS = {
    "add-scene": "plus",
    "update-scene": "update",
    "edit-scene": "edit",
    "raise-scene": "raise",
    "lower-scene": "lower",
    "delete-scene": "delete",
}


class _TitleEditor(QStyledItemDelegate):
    """Leaves Esc to the window, where it ends typing and keeps the text."""

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return not is_escape and super().eventFilter(editor, event)


class LecturePanel(QWidget):
    def __init__(self, session: Session, navigator: Navigator, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._session, self._navigator = session, navigator
        self._shown: object = None
        self._presenting = self._displaced = False
        self.scenes = QListWidget()
        self.scenes.setAccessibleName(tr("Scenes"))
        self.scenes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scenes.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scenes.setItemDelegate(_TitleEditor(self))
        self.scenes.itemClicked.connect(self._go)
        self.scenes.itemActivated.connect(self._go)
        self.scenes.itemChanged.connect(self._rename)
        self.scenes.model().rowsMoved.connect(self._moved)
        self.scenes.itemDelegate().closeEditor.connect(lambda: self.window().setFocus())
        edits = (IconButton.of(session, actions[n], icon, size=17) for n, icon in _EDITS.items())
        self._editing = boxed(column(self.scenes, row(*edits, None, spacing=0), spacing=2))
        self.caption = Caption(session)
        self._place = Note()
        previous, following = (
            IconButton.of(session, actions[name], icon, size=16)
            for name, icon in (("previous-scene", "back"), ("next-scene", "forward"))
        )
        footer = row(self._place, previous, following, spacing=0)
        footer.setStretch(0, 1)
        layout = column(self._editing, self.caption, footer, spacing=4)
        layout.setStretch(1, 1)
        layout.setContentsMargins(10, 10, 10, 4)
        self.setLayout(layout)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        session.document.listed.connect(self._sync)
        styled(session, self, self._restyle)

    def set_presenting(self, presenting: bool, displaced: bool) -> None:
        """While presenting there is room for the caption or for the controls, not for both."""
        self._presenting, self._displaced = presenting, displaced
        self._restyle(self._session.look)

    def _restyle(self, look: Look) -> None:
        self._shown = None
        self._sync()

    def _sync(self) -> None:
        state, look = self._session.document.state, self._session.look
        titles = [scene.title for scene in state.scenes]
        shown = (titles, state.position, state.title, state.scene.title, state.scene.caption)
        if shown == self._shown:
            return
        self._shown = shown
        captioned = any(scene.caption for scene in state.scenes)
        self.setHidden(self._displaced or not (captioned if self._presenting else titles))
        self.setFixedWidth(look.px(320 if self._presenting else 290 if captioned else 210))
        self._editing.setVisible(not self._presenting)
        self.caption.show_text(state.scene.title, state.scene.caption)
        self._place.show_text(f"{state.position + 1} / {len(titles)}   {state.title}")
        self.scenes.blockSignals(True)
        if titles != [self.scenes.item(i).text() for i in range(self.scenes.count())]:
            self.scenes.clear()
            for title in titles:
                item = QListWidgetItem(title)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                self.scenes.addItem(item)
        self.scenes.setCurrentRow(state.position)
        self.scenes.blockSignals(False)
        rows = min(len(titles), 3 if state.origin.lesson else 8 if captioned else 14)
        self.scenes.ensurePolished()
        self.scenes.setFixedHeight(rows * max(self.scenes.sizeHintForRow(0), 0) + 4)
        self.scenes.scrollToItem(self.scenes.currentItem())

    def _go(self, item: QListWidgetItem) -> None:
        self._navigator.go_to(self.scenes.row(item))

    def _rename(self, item: QListWidgetItem) -> None:
        self._navigator.describe(self.scenes.row(item), title=item.text())

    def _moved(self, parent: QModelIndex, start: int, end: int, to: QModelIndex, row: int) -> None:
        target = row - 1 if row > start else row
        QTimer.singleShot(0, self, lambda: self._navigator.move(start, target))
