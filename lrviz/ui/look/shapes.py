"""Each class's marker, so that no one needs to tell the classes apart by colour alone."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from lrviz.core.arrays import Floats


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


@lru_cache(maxsize=256)
def _sized(k: int, size: float) -> QPainterPath:
    path: QPainterPath = QTransform.fromScale(extent(k, size), extent(k, size)).map(outline(k))
    return path
