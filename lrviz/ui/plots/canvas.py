"""Drawing on a plot: in its data's units, with sizes that follow the interface's scale."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPixmap, QPolygonF

from lrviz.core.arrays import Floats
from lrviz.core.scene import Window
from lrviz.ui import icons
from lrviz.ui.theme import Look, faded
from lrviz.ui.typeset import Formula

CLEAR = "#00000000"
_FAR = 1e6  # pixels; Qt's rasteriser misdraws much beyond this
_ONE_DIGIT = str.maketrans("123456789", "0" * 9)


@dataclass(frozen=True)
class Mapping:
    """Between a plot's data and its pixels."""

    rect: QRectF
    window: Window

    @cached_property
    def _origin_and_unit(self) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.window
        unit = (self.rect.width() / (right - left), self.rect.height() / (bottom - top))
        return np.array((left, top)), np.array(unit)

    def pixels(self, xy: ArrayLike) -> Floats:
        origin, unit = self._origin_and_unit
        pixels: Floats = (np.asarray(xy) - origin) * unit + (self.rect.left(), self.rect.top())
        return np.minimum(np.maximum(pixels, -_FAR), _FAR)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixels((x, y)).tolist())

    def data(self, at: QPointF) -> Floats:
        origin, unit = self._origin_and_unit
        within: Floats = np.array((at - self.rect.topLeft()).toTuple())
        return within / unit + origin


@dataclass(frozen=True)
class Canvas(Mapping):
    painter: QPainter
    look: Look
    vector: bool  # for an export: outlines only, and nothing cached
    layers: dict[str, tuple[Hashable, QPixmap]] = field(default_factory=dict)

    @contextmanager
    def clipped(self) -> Iterator[None]:
        self.painter.setClipRect(self.rect.toRect())
        yield
        self.painter.setClipping(False)  # not save and restore, whose clip QSvgGenerator loses

    def layer(self, name: str, key: Hashable, draw: Callable[["Canvas"], None]) -> None:
        """Draw something slow through a pixmap, which is kept until `key` or the view changes."""
        if self.vector:
            draw(self)
            return
        area, ratio = self.rect.toRect(), self.painter.device().devicePixelRatioF()
        key = (key, area.getRect(), self.window, self.look, ratio)
        if name not in self.layers or self.layers[name][0] != key:
            pixmap = QPixmap(area.size() * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHints(self.painter.renderHints())
                painter.translate(-area.topLeft())
                draw(replace(self, painter=painter))
            self.layers[name] = key, pixmap
        self.painter.drawPixmap(area.topLeft(), self.layers[name][1])

    def pen(self, colour: str, width: float, dashed: bool = False) -> None:
        pen = QPen(QColor(colour), width * self.look.scale, c=Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        if dashed:
            pen.setDashPattern([2.5, 2.5])
        self.painter.setPen(pen)

    def line(self, xy: ArrayLike, colour: str, width: float = 3, dashed: bool = False) -> None:
        """A curve through the points xy, (count, 2)."""
        points = _simplified(self.pixels(xy))
        self.pen(colour, width, dashed)
        if len(points) < 2:
            return
        if dashed or self.vector or len(points) < 80:
            self.painter.drawPolyline(_polygon(points))
        else:  # Qt's time to stroke one long, wide, crooked path grows as the square of its length
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(points) - 1)
            lines.ndarray()[:] = np.hstack([points[:-1], points[1:]])
            self.painter.drawLines(*lines.drawargs())

    def across(self, y: float, colour: str, width: float = 1.5, dashed: bool = False) -> None:
        self.line([(self.window[0], y), (self.window[1], y)], colour, width, dashed)

    def upright(self, x: float, colour: str, width: float = 1.5, dashed: bool = False) -> None:
        self.line([(x, self.window[2]), (x, self.window[3])], colour, width, dashed)

    def grid(self, xs: list[float], ys: list[float], colour: str) -> None:
        area, fill = self.rect.toRect(), QColor(colour)
        for x in self.pixels(np.outer(xs, (1, 0)))[:, 0].tolist():
            self.painter.fillRect(round(x), area.top(), 1, area.height(), fill)
        for y in self.pixels(np.outer(ys, (0, 1)))[:, 1].tolist():
            self.painter.fillRect(area.left(), round(y), area.width(), 1, fill)

    def area(self, xy: ArrayLike, colour: str) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawPolygon(_polygon(_simplified(self.pixels(xy))))

    def box(self, rect: QRectF, colour: str, radius: float = 3) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(rect.normalized(), radius, radius)

    def arrow(self, start: QPointF, by: Floats, colour: str) -> None:
        """From a pixel, by so many pixels."""
        tip, head = start + QPointF(*by), by / np.hypot(*by) * self.look.px(11)
        self.pen(colour, 3.5)
        self.painter.drawLine(start, tip)
        for side in (-0.6, 0.6):
            self.painter.drawLine(tip, tip - QPointF(*(head + side * head[::-1] * (1, -1))))

    def image(self, colours: NDArray[np.uint32]) -> None:
        """Stretch a grid of colours, top row first, whose corner samples are the plot's corners."""
        rows, columns = colours.shape
        image = QImage(colours.data, columns, rows, QImage.Format.Format_RGB32)
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self.vector:  # viewers differ in whether they smooth a small image
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(8 * columns, 8 * rows, mode=smooth)
        half = image.width() / columns / 2
        source = QRectF(image.rect()).adjusted(half, half, -half, -half)
        self.painter.drawImage(self.rect, image, source)
        self.painter.restore()

    def markers(
        self, xy: ArrayLike, k: int, size: float, fill: str, edge: str, width: float = 1.2
    ) -> None:
        """Class k's shape at each of the points xy, (count, 2)."""
        self.stamp(self.pixels(xy).reshape(-1, 2), k, size, fill, edge, width)

    def stamp(
        self, pixels: Floats, k: int, size: float, fill: str, edge: str, width: float = 1.2
    ) -> None:
        size, width = size * self.look.scale, width * self.look.scale
        if self.vector:
            for x, y in pixels.tolist():
                icons.draw_marker(self.painter, QPointF(x, y), k, size, fill, edge, width)
        elif len(pixels):
            ratio = self.painter.device().devicePixelRatioF()
            sprite = icons.marker(k, size * ratio, fill, edge, width * ratio)
            fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
            fragments.resize(len(pixels))
            table = fragments.ndarray()
            table[:, :2] = np.rint(pixels * ratio) / ratio
            table[:, 2:] = (0, 0, sprite.width(), sprite.height(), 1 / ratio, 1 / ratio, 0, 1)
            self.painter.drawPixmapFragments(*fragments.drawargs(), sprite)  # type: ignore[call-arg]

    def dot(self, xy: ArrayLike, colour: str, size: float = 14) -> None:
        self.markers(xy, 0, size, colour, self.look.theme.paper, 2)

    def text(
        self,
        text: str,
        at: QPointF,
        align: float = 0.0,
        *,
        colour: str | None = None,
        size: float = 1.0,
        bold: bool = False,
        room: float | None = None,
        backed: bool = False,
    ) -> float:
        """Plain text, level with the pixel `at`; `align` 0 starts there and 1 ends there.

        Text wider than `room` is shrunk a little, then cut short. Gives its width.
        """
        text = text[:300]
        if not text or (room is not None and room <= 0):
            return 0
        width = self.width_of(text, size, bold)
        if room is not None and width > room:
            size *= max(0.75, 0.97 * room / width)
            metrics = _metrics(self.look.font(size, bold))
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
            width = self.width_of(text, size, bold)
        font = self.look.font(size, bold)
        left, height = at.x() - align * width, font.pixelSize()
        if backed:  # and kept inside the plot
            left = max(min(left, self.rect.right() - width - 6), self.rect.left() + 6)
            backing = QRectF(left - 5, at.y() - 0.72 * height, width + 10, 1.44 * height)
            self.box(backing, faded(self.look.theme.paper, 0.85), 4)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour or self.look.theme.ink))
        self.painter.drawText(QPointF(left, at.y() + 0.36 * height), text)
        return width

    def width_of(self, text: str, size: float = 1.0, bold: bool = False) -> float:
        return _width(text.translate(_ONE_DIGIT), self.look.font(size, bold))

    def formula(self, formula: Formula, within: QRectF, em: float) -> None:
        """Centred, at a font size of `em` pixels or as near as fits."""
        _, _, width, height = formula.box
        em = min(em, within.width() / width, within.height() / height)
        target = QRectF(0, 0, width * em, height * em)
        target.moveCenter(within.center())
        formula.draw(self.painter, target, self.look.theme.ink)


@lru_cache(maxsize=64)
def _metrics(font: QFont) -> QFontMetricsF:
    return QFontMetricsF(font)


@lru_cache(maxsize=2048)
def _width(text: str, font: QFont) -> float:
    return _metrics(font).horizontalAdvance(text)


def _polygon(points: Floats) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


def _simplified(points: Floats) -> Floats:
    """Without the points that bend the curve by less than a fraction of a pixel."""
    if len(points) < 8:
        return points
    steps = points[1:] - points[:-1]
    turns = np.abs(steps[1:, 0] * steps[:-1, 1] - steps[1:, 1] * steps[:-1, 0])
    lengths = np.hypot(*steps.T)
    # A chord's error is its length times its turn over 8, so √(turn × length) adds up along it.
    before, after = lengths[:-1] + 1e-9, lengths[1:] + 1e-9
    bends = np.sqrt(turns * (before + after) / (2 * before * after))
    bends[np.vecdot(steps[1:], steps[:-1]) <= 0] = 2  # a corner, or doubling back
    marks = np.floor(np.cumsum(bends))
    keep = np.ones(len(points), dtype=bool)
    keep[2:-1] = marks[1:] != marks[:-1]
    return points[keep]
