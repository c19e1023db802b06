"""Icons in the theme's colours, and each class's marker."""

from functools import cache, lru_cache
from importlib.resources import files

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform
from PySide6.QtSvg import QSvgRenderer

# pyqtgraph's shape for each class, and the factor that makes them look equally large.
_SHAPES = (
    *(("o", 1.0), ("t1", 1.15), ("s", 0.88), ("d", 1.3), ("t", 1.15)),
    *(("p", 1.15), ("star", 1.45), ("+", 1.25), ("t2", 1.15), ("x", 1.25)),
)


def _blank(size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@cache
def icon(name: str, colour: str = "#000") -> QIcon:
    drawing = files("lrviz.assets").joinpath("icons", f"{name}.svg").read_text("utf-8")
    renderer = QSvgRenderer(QByteArray(drawing.replace("currentColor", colour).encode()))
    pixmap = _blank(256 if name == "lrviz" else 72)
    with QPainter(pixmap) as painter:
        renderer.render(painter)
    return QIcon(pixmap)


def draw_marker(
    painter: QPainter, at: QPointF, k: int, size: float, fill: str, edge: str, width: float
) -> None:
    painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(fill))
    painter.drawPath(_shape(k, size).translated(at))


@lru_cache(maxsize=256)
def _shape(k: int, size: float) -> QPainterPath:
    name, factor = _SHAPES[k]
    path: QPainterPath = QTransform.fromScale(size * factor, size * factor).map(Symbols[name])
    return path


@lru_cache(maxsize=512)
def marker(k: int, size: float, fill: str, edge: str, width: float) -> QPixmap:
    """Class k's marker, in the middle of a pixmap of even size."""
    half = int(size * _SHAPES[k][1] / 2 + width) + 1
    pixmap = _blank(2 * half)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, QPointF(half, half), k, size, fill, edge, width)
    return pixmap


def class_icon(k: int, colour: str) -> QIcon:
    return QIcon(marker(k, 48, colour, "#00000000", 6))
