"""The stage's own surface: the words on it, the ink over it, and the gaps that resize its panes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from lrviz.core.run.scene import SHARES
from lrviz.ui.containment import contained
from lrviz.ui.stage.footer import Footer
from lrviz.ui.stage.panel import Dress
from lrviz.ui.stage.placement import UPPER, Divider
from lrviz.ui.stage.slide import Slide
from lrviz.ui.state.session import Session


class Overlay(QWidget):
    """Above the panels. It is hidden when there is nothing on it, and then costs nothing."""

    def __init__(self, parent: QWidget, draw: Callable[[QPainter], None]) -> None:
        super().__init__(parent)
        self._draw = draw
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter)


class Surface(QWidget):
    slide: Slide

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.dress = session, Dress(session.look)
        self.footer, self.shown = Footer(), 0  # `shown` counts the caption's parts
        self._words: QPixmap | None = None  # drawn once, since formulas are slow to paint
        self._outdated = QRect()
        self._held: Divider | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)

    @property
    def ground(self) -> str:
        theme = self.dress.look.theme
        return theme.paper if self.dress.for_class else theme.window

    def outdate(self, rect: QRect) -> None:
        """The words there have changed."""
        self._outdated |= rect
        self.update(rect)

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        slide = self.slide
        with QPainter(self) as painter:
            if slide.title or slide.caption:
                painter.drawPixmap(0, 0, self._drawn_words())
            else:
                painter.fillRect(event.rect(), QColor(self.ground))
            if slide.placement.footer:
                self.footer.draw(
                    painter, slide.pixels(slide.placement.footer).toRectF(), self.dress.look
                )

    def _drawn_words(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if not self._words or self._words.size() != self.size() * ratio:
            self._words, self._outdated = QPixmap(self.size() * ratio), self.rect()
            self._words.setDevicePixelRatio(ratio)
        if not self._outdated.isEmpty():
            with QPainter(self._words) as painter:
                painter.setClipRect(self._outdated)
                painter.fillRect(self.rect(), QColor(self.ground))
                self.slide.draw_words(painter, self.shown)
            self._outdated = QRect()
        return self._words

    def _divider_at(self, at: QPointF) -> Divider | None:
        dividers = self.slide.placement.dividers
        return next((each for each in dividers if each.gap.contains(at / self.slide.unit)), None)

    @contained()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, hand = event.position(), self._session.hand
        if hand.is_up:
            hand.press(self.slide.ink_at(at, self.slide.anchor_at(at, self.shown)))
        else:
            self._held = self._divider_at(at)

    @contained()
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, hand, shapes = event.position(), self._session.hand, Qt.CursorShape
        if hand.is_up:
            anchor = hand.wet.anchor if hand.wet else self.slide.anchor_at(at, self.shown)
            hand.move(self.slide.ink_at(at, anchor))
            self.setCursor(shapes.CrossCursor)
        elif self._held:
            self._resize_panes(self._held, at / self.slide.unit)
        elif divider := self._divider_at(at):
            self.setCursor(shapes.SplitVCursor if divider.share == UPPER else shapes.SplitHCursor)
        else:
            self.unsetCursor()

    @contained()
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None
        self._session.hand.lift()

    @contained()
    def leaveEvent(self, event: QEvent) -> None:
        self._session.hand.leave()

    def _resize_panes(self, divider: Divider, at: QPointF) -> None:
        offset, room = at - divider.room.topLeft(), divider.room
        share = offset.y() / room.height() if divider.share == UPPER else offset.x() / room.width()
        shares = list(self._session.scene.display.shares)
        shares[divider.share] = round(min(max(share, SHARES[0]), SHARES[1]), 3)
        self._session.document.show(shares=tuple(shares))
