"""Each class's marker, so that no one needs to tell the classes apart by colour alone."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from lrviz.core.arrays import Floats

_PHASES = 4  # places within a pixel at which a stamp can stand
_FAR = 1e6  # pixels


class Symbol(NamedTuple):
    shape: int  # a class's
    size: float
    fill: str
    edge: str
    width: float


def _turned(corners: ArrayLike, degrees: float) -> Floats:
    turned = (np.asarray(corners) @ (1, 1j)) * np.exp(1j * np.radians(degrees))
    return np.column_stack([turned.real, turned.imag])


def _round(repeated: ArrayLike, times: int) -> Floats:
    return np.vstack([_turned(repeated, 360 * i / times) for i in range(times)])


_TRIANGLE = [(-0.5, 0.5), (0, -0.5), (0.5, 0.5)]
_CROSS = _round([(-0.1, -0.5), (0.1, -0.5), (0.1, -0.1)], 4)
# The corners within a unit square, y downwards, and the factor that makes them look equally large.
_SHAPES: tuple[tuple[Floats | None, float], ...] = (
    (None, 1.0),  # a circle
    (_turned(_TRIANGLE, 0), 1.15),
    (_round([(0.5, 0.5)], 4), 0.88),
    (_round([(0, -0.5), (0.4, 0)], 2), 1.3),
    (_turned(_TRIANGLE, 180), 1.15),
    (_round([(0, -0.5)], 5), 1.15),
    (_round([(0, -0.5), *_turned([(0, -0.191)], 36)], 5), 1.45),
    (_CROSS, 1.25),
    (_turned(_TRIANGLE, 90), 1.15),
    (_turned(_CROSS, 45), 1.25),
)


@cache
def outline(k: int) -> QPainterPath:
    """Class k's shape, in a unit square about the origin."""
    corners, path = _SHAPES[k][0], QPainterPath()
    if corners is None:
        path.addEllipse(QPointF(), 0.5, 0.5)
    else:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))
        path.closeSubpath()
    return path


def extent(k: int, size: float) -> float:
    """The side of that square, for a marker that looks `size` across."""
    return size * _SHAPES[k][1]


def draw(
    painter: QPainter, at: QPointF, k: int, size: float, fill: str, edge: str, width: float
) -> None:
    painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(fill))
    painter.drawPath(_sized(k, size).translated(at))


def draw_all(painter: QPainter, places: Floats, symbols: Sequence[Symbol]) -> None:
    """Draw a symbol at each place. On an image they are stamped, which is far quicker."""
    if not isinstance(painter.device(), QImage):
        for (x, y), symbol in zip(places.tolist(), symbols, strict=True):
            draw(painter, QPointF(x, y), *symbol)
        return
    scene = painter.worldTransform()
    pixels = places * (scene.m11(), scene.m22()) + (scene.dx(), scene.dy())
    pixels = np.nan_to_num(pixels, nan=_FAR).clip(-_FAR, _FAR)
    wholes, parts = np.divmod(np.rint(pixels * _PHASES).astype(int), _PHASES)
    painter.resetTransform()
    for (x, y), (right, down), symbol in zip(wholes.tolist(), parts.tolist(), symbols, strict=True):
        image, reach = _stamp(symbol, scene.m11(), right, down)
        painter.drawImage(x - reach, y - reach, image)
    painter.setWorldTransform(scene)


@lru_cache(maxsize=512)
def _stamp(symbol: Symbol, zoom: float, right: int, down: int) -> tuple[QImage, int]:
    """With how far it reaches from its middle, in pixels."""
    reach = math.ceil(zoom * (extent(symbol.shape, symbol.size) + symbol.width) / 2) + 2
    image = QImage(2 * reach, 2 * reach, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(reach + right / _PHASES, reach + down / _PHASES)
        painter.scale(zoom, zoom)
        draw(painter, QPointF(), *symbol)
    return image, reach


@lru_cache(maxsize=256)
def _sized(k: int, size: float) -> QPainterPath:
    path: QPainterPath = QTransform.fromScale(extent(k, size), extent(k, size)).map(outline(k))
    return path
