"""The list of a lecture's scenes, with the buttons that edit it."""

from PySide6.QtCore import QEvent, QLocale, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListWidgetItem,
    QMenu,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, Note, ShortList, column, row, styled
from lrviz.ui.lecture.composer import Composer
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.look.theme import Look
from lrviz.ui.state.session import Session

_SCENE_EDITS = {
    "update-scene": "update",
    "edit-scene": "edit",
    "raise-scene": "raise",
    "lower-scene": "lower",
    "delete-scene": "delete",
}
_MOST_ROWS = 5


class _TitleEditor(QStyledItemDelegate):
    """Leaves Esc to the window, where it ends typing and keeps the text."""

    def displayText(self, value: str, locale: QLocale | QLocale.Language) -> str:
        from lrviz.files.markdown.syntax import plain_text  # slow to import

        return plain_text(value, True)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return not is_escape and super().eventFilter(editor, event)


class LecturePanel(QWidget):
    def __init__(
        self,
        session: Session,
        navigator: Navigator,
        composer: Composer,
        actions: dict[str, QAction],
        layouts: QMenu,
    ) -> None:
        super().__init__()
        self._session, self._navigator, self._composer = session, navigator, composer
        self._shown: object = None
        self.scenes = ShortList(tr("Scenes"), _MOST_ROWS)
        self.scenes.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.scenes.setItemDelegate(_TitleEditor(self))
        self.scenes.itemClicked.connect(self._go)
        self.scenes.itemActivated.connect(self._go)
        self.scenes.itemChanged.connect(self._rename)
        self.scenes.model().rowsMoved.connect(self._moved)
        self.scenes.itemDelegate().closeEditor.connect(lambda: self.window().setFocus())

        def press(name: str, icon: str) -> IconButton:
            return IconButton.of(session, actions[name], icon, size=17)

        layout = IconButton(session, "layout", layouts.title(), size=17).dropping(layouts)
        edits = (press(name, icon) for name, icon in _SCENE_EDITS.items())
        self._place = Note()
        beats = row(
            press("previous-beat", "back"),
            press("next-beat", "forward"),
            self._place,
            press("add-beat", "beat"),
            press("delete-beat", "close"),
            spacing=0,
        )
        beats.setStretch(2, 1)
        self.setLayout(column(self.scenes, row(*edits, None, layout, spacing=0), beats, spacing=1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        session.document.listed.connect(self._sync)
        styled(session, self, self._restyle)

    def showEvent(self, event: QShowEvent) -> None:
        self.scenes.scrollToItem(self.scenes.currentItem())

    def _restyle(self, look: Look) -> None:
        self._shown = None
        self._sync()

    def _sync(self) -> None:
        listing = self._session.document.state.listing
        titles = [scene.title for scene in listing.scenes]
        shown = (titles, listing.position, listing.span)
        if shown == self._shown:
            return
        self._shown = shown
        self.setHidden(not titles)
        self._place.show_text(beat_text(listing))
        self.scenes.blockSignals(True)
        if titles != [self.scenes.item(i).text() for i in range(self.scenes.count())]:
            self.scenes.clear()
            for title in titles:
                item = QListWidgetItem(title)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                self.scenes.addItem(item)
        self.scenes.setCurrentRow(listing.scene_index)
        self.scenes.blockSignals(False)
        self.scenes.updateGeometry()
        self.scenes.scrollToItem(self.scenes.currentItem())

    def _go(self, item: QListWidgetItem) -> None:
        self._navigator.go_to_scene(self.scenes.row(item))

    def _rename(self, item: QListWidgetItem) -> None:
        self._composer.retitle(self.scenes.row(item), item.text())

    def _moved(self, parent: QModelIndex, start: int, end: int, to: QModelIndex, row: int) -> None:
        target = row - 1 if row > start else row
        QTimer.singleShot(0, self, lambda: self._composer.move(start, target))


def beat_text(lecture: Lecture) -> str:
    span = lecture.span
    return tr("Beat {number} of {count}", number=lecture.position - span.start + 1, count=len(span))
