"""pyqtgraph's items, as lrviz updates them in place.

For an export, each draws its own outline in the view's pixels: pyqtgraph's pens and symbols keep
their size on the device, so would not grow with a zoom, nor in a PDF or an SVG.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from lrviz.core.arrays import Floats, Indices, Mask
from lrviz.ui.containment import contained
from lrviz.ui.look import shapes
from lrviz.ui.look.shapes import Symbol

_LONG_PATH = 80  # points; Qt's time to stroke one wide, crooked path grows as its length squared
_EXPORT_SAMPLES = 8  # pixels for each of an image's, since viewers differ in how they smooth it


class Stroke(NamedTuple):
    colour: str
    width: float  # in pixels
    dashed: bool = False
    crisp: bool = False  # not antialiased
    fill: str | None = None
    is_fine: bool = False  # so that no joint would show


class Framed:
    """Reports the view's area as its bounds, which pyqtgraph would work out with every frame."""

    area = QRectF()
    exported = False

    def boundingRect(self) -> QRectF:
        return self.area

    def informViewBoundsChanged(self) -> None:
        """No axis follows the items."""

    def viewRect(self) -> QRectF:
        return self.area

    def pixelVectors(self) -> tuple[None, None]:
        """Unknown. They would only widen that area, by a marker's size."""
        return None, None


class Curve(Framed, pg.PlotCurveItem):  # type: ignore[misc]
    stroke: Stroke | None = None
    _styled_for: object = None

    def show_lines(self, xy: Floats, lines: int, stroke: Stroke, pixel_ratio: float) -> None:
        """So many lines, one after another in `xy`, with a row of NaN between each two."""
        # Qt is quickest with separate, square-ended segments, but their joints show on a curve.
        is_straight = len(xy) == 3 * lines - 1 and not stroke.dashed
        is_opaque = not stroke.dashed and QColor(stroke.colour).alphaF() == 1
        in_segments = is_straight or stroke.is_fine or (is_opaque and len(xy) >= _LONG_PATH)
        if (style := (stroke, pixel_ratio, is_straight, in_segments)) != self._styled_for:
            self.stroke, self._styled_for = stroke, style
            pen = _pen(stroke, pixel_ratio)
            pen.setCosmetic(True)
            if stroke.is_fine:
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            elif is_straight and not stroke.crisp:
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            self.setPen(pen)
            self.setSegmentedLineMode("on" if in_segments else "off")
            self.setBrush(stroke.fill and QColor(stroke.fill))
            self.setFillLevel(stroke.fill and "enclosed")
        connect = "finite" if lines > 1 else "all"
        self.setData(*xy.T, connect=connect, skipFiniteCheck=True, antialias=not stroke.crisp)

    @contained()
    def paint(self, painter: QPainter, *options: object) -> None:
        if not (self.exported and self.stroke):
            super().paint(painter, *options)
            return
        x, y = _in_pixels(self, painter).T
        painter.setPen(_pen(self.stroke, 1))
        painter.setBrush(QColor(self.stroke.fill) if self.stroke.fill else QBrush())
        painter.drawPath(pg.arrayToQPath(x, y, connect="finite"))


class SpotGroup(NamedTuple):
    """At least one point, all of one look."""

    symbol: Symbol
    xy: Floats
    levels: Floats | None = None  # Points of higher levels are painted over others, of any group.


class Spots(Framed, pg.ScatterPlotItem):  # type: ignore[misc]
    """Groups of points, each of one look, which is looked up once and not for every point."""

    data: NDArray[np.void]  # pyqtgraph's record of each point
    _symbols: tuple[Symbol, ...] = ()
    _groups: Indices = np.empty(0, dtype=np.intp)  # of each point, in the order of painting
    _pixel_ratio = 1.0

    def show_groups(self, groups: list[SpotGroup], pixel_ratio: float) -> None:
        symbols = tuple(group.symbol for group in groups)
        places = np.concatenate([group.xy for group in groups])
        members = np.arange(len(groups)).repeat([len(group.xy) for group in groups])
        if any(group.levels is not None for group in groups):
            levels = [np.full(len(g.xy), np.inf) if g.levels is None else g.levels for g in groups]
            order = np.concatenate(levels).argsort(kind="stable")
            places = places.take(order, axis=0)
            members = members.take(order)
        if (symbols, pixel_ratio) != (self._symbols, self._pixel_ratio):
            self.setData([_spot(symbol, pixel_ratio) for symbol in symbols])
            self._pixel_ratio = pixel_ratio
            self._symbols = symbols
            self._groups = np.arange(len(symbols))
        if not np.array_equal(members, self._groups):
            one_of_each = np.unique(self._groups, return_index=True)[1]
            self.data = self.data[one_of_each[members]]
            self._groups = members
        self.data["x"], self.data["y"] = places.T
        self.invalidate()

    def _maskAt(self, area: QRectF) -> Mask:
        """All are painted. Few lie off the plot, and Qt drops those more quickly."""
        return np.ones(len(self.data), dtype=bool)

    @contained()
    def paint(self, painter: QPainter, *options: object) -> None:
        if not self.exported:
            super().paint(painter, *options)
            return
        symbols = [self._symbols[group] for group in self._groups.tolist()]
        shapes.draw_all(painter, _in_pixels(self, painter), symbols)


class Picture(pg.ImageItem):  # type: ignore[misc]
    exported = _is_for_a_viewer = False  # which would smooth it in its own way

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self._placed: object = None

    def show_colours(self, colours: NDArray[np.uint32], corners: QRectF) -> None:
        """A grid of RGBA colours, bottom row first, whose corner samples lie on `corners`."""
        rows, columns = colours.shape
        self.setImage(colours.view(np.uint8).reshape(rows, columns, 4), autoLevels=False)
        if (corners, rows, columns) != self._placed:
            self._placed = corners, rows, columns
            across = corners.width() / (columns - 1) / 2
            up = corners.height() / max(rows - 1, 1) / 2
            self.setRect(corners.adjusted(-across, -up, across, up))

    def render(self) -> None:
        super().render()
        image = self.qimage.convertToFormat(QImage.Format.Format_RGB32)  # Qt's quickest to stretch
        if self._is_for_a_viewer:
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.scaled(image.size() * _EXPORT_SAMPLES, mode=smooth)
        self.qimage: QImage = image

    @contained()
    def paint(self, painter: QPainter, *options: object) -> None:
        self._is_for_a_viewer = self.exported and not isinstance(painter.device(), QImage)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        super().paint(painter, *options)


class Sheet(NamedTuple):
    """A filled region, whose outlines may be those of holes."""

    xy: Floats
    starts: Indices  # of its outlines
    colour: str


class Sheets(Framed, pg.GraphicsObject):  # type: ignore[misc]
    """Painted one over another. An item for each would take several times as long."""

    sheets: Sequence[Sheet] = ()

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self.update()

    @contained()
    def paint(self, painter: QPainter, *options: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for xy, starts, colour in self.sheets:
            goes_on = np.ones(len(xy), dtype=np.int32)
            goes_on[starts - 1] = 0
            path = pg.arrayToQPath(*xy.T, connect=goes_on, finiteCheck=False)
            painter.fillPath(path, QColor(colour))


def _spot(symbol: Symbol, pixel_ratio: float) -> dict[str, object]:
    pen = QPen(QColor(symbol.edge), symbol.width * pixel_ratio, j=Qt.PenJoinStyle.RoundJoin)
    pen.setCosmetic(True)
    return {
        "pos": (0, 0),
        "pen": pen,
        "brush": QColor(symbol.fill),
        "symbol": shapes.outline(symbol.shape),
        "size": shapes.extent(symbol.shape, symbol.size),
    }


def _pen(stroke: Stroke, pixel_ratio: float) -> QPen:
    if stroke.fill:
        return QPen(Qt.PenStyle.NoPen)
    cap = Qt.PenCapStyle.FlatCap if stroke.crisp else Qt.PenCapStyle.RoundCap
    pen = QPen(QColor(stroke.colour), stroke.width * pixel_ratio, c=cap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.dashed:
        pen.setDashPattern([2.5, 2.5])
    return pen


def _in_pixels(item: Curve | Spots, painter: QPainter) -> Floats:
    """The item's points in the view's pixels, in which the painter then draws."""
    to_view: QTransform = item.sceneTransform()
    scale, shift = (to_view.m11(), to_view.m22()), (to_view.dx(), to_view.dy())
    on_page = painter.worldTransform()
    zoom = on_page.m11() / to_view.m11()
    left, top = on_page.dx() - zoom * to_view.dx(), on_page.dy() - zoom * to_view.dy()
    painter.setWorldTransform(QTransform(zoom, 0, 0, zoom, left, top))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pixels: Floats = np.column_stack(item.getData()) * scale + shift
    return pixels
