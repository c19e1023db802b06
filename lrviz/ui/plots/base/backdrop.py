"""What lies under a view's moving marks: its paper, its axes and its still marks."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget


class Backdrop:
    """On screen it is one opaque pixmap. Painting its items would take a fifth of each frame."""

    def __init__(self, viewport: QWidget) -> None:
        self._viewport = viewport
        self._items: list[QGraphicsItem] = []
        self._paper = QColor()
        self._pixmap: QPixmap | None = None

    def hold(self, items: Sequence[QGraphicsItem]) -> None:
        """Paint these from now on, in the scene's stead. Call it again when they change."""
        for item in items:
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self._items, self._pixmap = list(items), None

    def renew(self, paper: str) -> None:
        """After a change of size or of theme."""
        self._paper, self._pixmap = QColor(paper), None

    def draw(self, painter: QPainter, covered: QRect) -> None:
        """Except where it is `covered` by something opaque."""
        if self._pixmap is None:
            ratio = self._viewport.devicePixelRatioF()
            self._pixmap = QPixmap(self._viewport.size() * ratio)
            self._pixmap.setDevicePixelRatio(ratio)
            with QPainter(self._pixmap) as own:
                self.paint(own)
        ratio = self._pixmap.devicePixelRatio()
        # Piece by piece, since a clip with a hole in it is slower than no clip at all.
        pieces = QRegion(self._viewport.rect()).subtracted(covered)
        for piece in map(QRectF, pieces):  # type: ignore[call-overload]
            source = QRectF(piece.topLeft() * ratio, piece.size() * ratio)
            painter.drawPixmap(piece, self._pixmap, source)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self._viewport.rect(), self._paper)
        for item in filter(QGraphicsItem.isVisible, self._items):
            paint_item(painter, item)


def paint_item(painter: QPainter, item: QGraphicsItem, clip: QRectF | None = None) -> None:
    """As its scene would, but with no clip to restore, which QSvgGenerator would misplace."""
    if clip:
        painter.setClipRect(clip)
    painter.save()
    painter.setOpacity(item.opacity())
    painter.setWorldTransform(item.sceneTransform(), combine=True)
    item.paint(painter, QStyleOptionGraphicsItem(), None)
    painter.restore()
    painter.setClipping(False)
