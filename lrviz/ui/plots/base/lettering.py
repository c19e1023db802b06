"""Text, boxes and formulas, which are laid out in a view's pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from lrviz.ui.containment import contained
from lrviz.ui.look import shapes
from lrviz.ui.look.theme import Look, faded
from lrviz.ui.look.typeset import Formula
from lrviz.ui.plots.base.items import Framed

_ONE_DIGIT = str.maketrans("123456789", "0" * 9)
_MOST_LETTERS = 300
_MOST_SHRINKING = 0.75


class Box(NamedTuple):
    rect: QRectF
    colour: str
    radius: float = 3

    def draw(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colour))
        painter.drawRoundedRect(self.rect.normalized(), self.radius, self.radius)


class Text(NamedTuple):
    text: str
    left: float
    level: float  # of its middle
    width: float
    font: QFont
    colour: str
    upright: bool = False  # turned about its middle, to read upwards

    @property
    def backing(self) -> QRectF:
        height = self.font.pixelSize()
        return QRectF(self.left - 5, self.level - 0.72 * height, self.width + 10, 1.44 * height)

    def draw(self, painter: QPainter) -> None:
        painter.setFont(self.font)
        painter.setPen(QColor(self.colour))
        baseline = 0.36 * self.font.pixelSize()
        if not self.upright:
            painter.drawText(QPointF(self.left, self.level + baseline), self.text)
            return
        before = painter.worldTransform()
        painter.translate(self.left + self.width / 2, self.level)
        painter.rotate(-90)
        painter.drawText(QPointF(-self.width / 2, baseline), self.text)
        painter.setWorldTransform(before)


class PlacedFormula(NamedTuple):
    formula: Formula
    rect: QRectF
    colour: str

    def draw(self, painter: QPainter) -> None:
        self.formula.draw(painter, self.rect, self.colour)


class Swatch(NamedTuple):
    at: QPointF
    shape: int
    size: float
    colour: str

    def draw(self, painter: QPainter) -> None:
        shapes.draw(painter, self.at, self.shape, self.size, self.colour, self.colour, 0)


class Scribble(NamedTuple):
    """A stroke of the pen."""

    points: list[QPointF]
    colour: str
    width: float

    def draw(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.colour), self.width, c=Qt.PenCapStyle.RoundCap))
        if len(self.points) == 1:
            painter.drawPoint(self.points[0])
        else:  # as separate lines, since Qt is slow over one long, wide path
            painter.drawLines([QLineF(*ends) for ends in pairwise(self.points)])


class Pie(NamedTuple):
    at: QPointF
    radius: float
    parts: tuple[tuple[str, float], ...]  # each colour's share
    edge: str

    def draw(self, painter: QPainter) -> None:
        corner, start = QPointF(self.radius, self.radius), 90.0
        rect = QRectF(self.at - corner, self.at + corner)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in self.parts:
            painter.setBrush(QColor(colour))
            painter.drawPie(rect, round(16 * start), round(-16 * 360 * share))
            start -= 360 * share
        painter.setPen(QPen(QColor(self.edge), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(rect)


class Tile(NamedTuple):
    """A small image, with its pixels as sharp squares."""

    image: QImage
    rect: QRectF

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(self.rect, self.image)


Piece = Box | Text | PlacedFormula | Swatch | Scribble | Pie | Tile


def inked(look: Look, strokes: Iterable[list[QPointF]], pointer: list[QPointF]) -> list[Scribble]:
    """The pen's strokes, and the pointer's glowing spot if it has a place."""
    pen = look.theme.pen
    glow = ((faded(pen, 0.22), 40), (faded(pen, 0.35), 26), (pen, 15)) if pointer else ()
    return [
        *(Scribble(points, pen, 3.5 * look.scale) for points in strokes),
        *(Scribble(pointer, colour, width * look.scale) for colour, width in glow),
    ]


class Lettering(Framed, pg.GraphicsObject):  # type: ignore[misc]
    """Many pieces in one item. A pg.TextItem each would be slower, and take names for HTML."""

    pieces: Sequence[Piece] = ()

    def show_pieces(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.update()

    @contained()
    def paint(self, painter: QPainter, *options: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for piece in self.pieces:
            piece.draw(painter)


def laid_out(
    look: Look,
    text: str,
    at: QPointF,
    align: float = 0.0,
    colour: str | None = None,
    size: float = 1.0,
    bold: bool = False,
    room: float | None = None,
) -> Text:
    """Level with the pixel `at`; `align` 0 starts there, and 1 ends there.

    Text wider than `room` is shrunk a little, then cut short.
    """
    text = text[:_MOST_LETTERS] if room is None or room > 0 else ""
    width = width_of(look, text, size, bold)
    if text and room is not None and width > room:
        size *= max(_MOST_SHRINKING, 0.97 * room / width)
        text = _metrics(look.font(size, bold)).elidedText(text, Qt.TextElideMode.ElideRight, room)
        width = width_of(look, text, size, bold)
    font = look.font(size, bold)
    return Text(text, at.x() - align * width, at.y(), width, font, colour or look.theme.ink)


def width_of(look: Look, text: str, size: float = 1.0, bold: bool = False) -> float:
    return _width(text.translate(_ONE_DIGIT), look.font(size, bold))


@lru_cache(maxsize=64)
def _metrics(font: QFont) -> QFontMetricsF:
    return QFontMetricsF(font)


@lru_cache(maxsize=2048)
def _width(text: str, font: QFont) -> float:
    return _metrics(font).horizontalAdvance(text)


class Labels:
    """The places that labels have taken, so that no other is put over them."""

    def __init__(self) -> None:
        self._taken: list[QRectF] = []

    def place(self, middles: Iterable[QPointF], width: float, height: float) -> QPointF | None:
        """Take the first of these that is free."""
        for at in middles:
            if not any(map(_around(at, width, height).intersects, self._taken)):
                self.reserve(at, width, height)
                return at
        return None

    def reserve(self, middle: QPointF, width: float, height: float) -> None:
        self._taken.append(_around(middle, width, height))


def _around(middle: QPointF, width: float, height: float) -> QRectF:
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
