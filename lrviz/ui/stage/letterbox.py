"""The window's place for its stage."""

from dataclasses import replace

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.ui.stage.panel import Dress
from lrviz.ui.stage.stage import Stage


class Letterbox(QWidget):
    """The stage fills it; or, in the console, is the projector's picture made smaller."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self._dress = stage, stage.dress
        self._original: QSize | None = None
        stage.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 200)

    def show_as(self, dress: Dress, original: QSize | None = None) -> None:
        """`dress` is for a stage of the `original` size, if there is one."""
        self._dress, self._original = dress, original
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        rect, dress = QRect(self.rect()), self._dress
        if self._original:
            rect.setSize(self._original.scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            rect.moveCenter(self.rect().center())
            scale = dress.look.scale * rect.width() / self._original.width()
            dress = dress._replace(look=replace(dress.look, scale=scale))
        self._stage.wear(dress)
        self._stage.setGeometry(rect)
