"""Icons in the theme's colours."""

from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lrviz.ui.look import shapes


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


@lru_cache(maxsize=64)
def class_icon(k: int, colour: str) -> QIcon:
    size, margin = 48, 7
    half = int(shapes.extent(k, size) / 2) + margin
    pixmap = _blank(2 * half)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shapes.draw(painter, QPointF(half, half), k, size, colour, "#00000000", 0)
    return QIcon(pixmap)
