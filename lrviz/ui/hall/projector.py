"""What the class sees on a second screen: the beat, and nothing else."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from lrviz.core.words import tr
from lrviz.ui import devices
from lrviz.ui.controls import column
from lrviz.ui.look.appearance import Appearance
from lrviz.ui.stage.panel import Dress
from lrviz.ui.stage.stage import Stage
from lrviz.ui.state.session import Session


class Blackout(QWidget):
    """Covers its parent. A click lifts it, and reaches nothing beneath."""

    clicked = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()
        parent.installEventFilter(self)

    def cover(self, covered: bool) -> None:
        self.setVisible(covered)
        self.raise_()
        self._fit()

    def eventFilter(self, parent: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        if parent := self.parentWidget():
            self.setGeometry(parent.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class Projector(QWidget):
    resized = Signal()
    dismissed = Signal()

    def __init__(self, session: Session, appearance: Appearance, screen: QScreen) -> None:
        super().__init__()
        self._appearance = appearance
        self.setWindowTitle(tr("lrviz: projector"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.stage = Stage(session, self.dress)
        self.setLayout(column(self.stage))
        self.blackout = Blackout(self)
        appearance.changed.connect(self._restyle)

    @property
    def dress(self) -> Dress:
        return Dress(self._appearance.look(self.size(), for_class=True), True, controls=False)

    def event(self, event: QEvent) -> bool:
        return devices.is_handled(self, event) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.layout():  # Windows sends one as soon as the geometry is set
            self._restyle()
            self.resized.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    def _restyle(self) -> None:
        self.stage.wear(self.dress)
