"""The current scene's notes, which the class never sees."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from lrviz.core.words import tr
from lrviz.ui.stage.text_view import TextView
from lrviz.ui.state.session import Session

_LEAST = 14  # pixels: rather than be smaller, they scroll


class Notes(QScrollArea):
    def __init__(self, session: Session, largest: int) -> None:
        super().__init__(widgetResizable=True)
        self._session, self.text = session, TextView(session, tr("Notes"), largest)
        self.setWidget(self.text)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a clicker's keys are for the beats
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.document.listed.connect(self._sync)

    def showEvent(self, event: QShowEvent) -> None:
        self._sync()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._sync()

    def _sync(self) -> None:
        if self.isVisible():
            self.text.show_words(self._session.document.state.listing.notes)
            width = self.width() - self.verticalScrollBar().sizeHint().width()
            self.text.setMinimumHeight(self.text.height_at(_LEAST, width))
