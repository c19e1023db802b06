"""A view's named marks. Each is pyqtgraph items, made on first use and then updated in place.

A view says afresh with each frame what its marks show. One that it does not mention is hidden, as
is one that the scene hides. Sizes are in pixels at the interface's usual scale.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QGraphicsItem

from lrviz.core.arrays import Floats
from lrviz.ui.look.shapes import Symbol
from lrviz.ui.look.theme import Look, faded
from lrviz.ui.look.typeset import Formula
from lrviz.ui.plots.base import lettering
from lrviz.ui.plots.base.items import Curve, Picture, Sheet, Sheets, SpotGroup, Spots, Stroke
from lrviz.ui.plots.base.lettering import Box, Lettering, Pie, Piece, PlacedFormula, Swatch, Tile
from lrviz.ui.plots.base.mapping import Mapping

CLEAR = "#00000000"
STILL = "still"  # the layer that is painted with the backdrop
_FINE = 1.3  # pixels
_TILE_PIXELS = 280
_GAP = np.full((1, 2), np.nan)

Item = Curve | Spots | Sheets | Picture | Lettering
Kind = TypeVar("Kind", Curve, Spots, Sheets, Picture, Lettering)
_STACKING = (Picture, Sheets, Curve, Spots, Lettering)  # within one mark, from the bottom up
_Slot = tuple[str, type]  # a mark's name, and a kind of item
Part = Literal["lettering", "geometry"]
WHOLE: tuple[Part, ...] = ("lettering", "geometry")


def _part_of(kind: type) -> Part:
    return "lettering" if kind is Lettering else "geometry"


@dataclass
class _Layer:
    """Marks that are drawn together."""

    keys: dict[Part, object] = field(default_factory=dict)  # of what each part last showed
    cached: bool = False
    items: dict[_Slot, list[Item]] = field(default_factory=dict)
    used: Counter[_Slot] = field(default_factory=Counter)
    # A mark's spots, and its lettering, are gathered into one item: each item costs time to paint.
    groups: dict[str, list[SpotGroup]] = field(default_factory=dict)
    pieces: dict[str, list[Piece]] = field(default_factory=dict)


def stacking(item: Item) -> tuple[bool, float]:
    """A key that sorts items from the bottom up."""
    return isinstance(item, Lettering), item.zValue()


def _on_show(layers: Iterable[_Layer]) -> Iterator[Item]:
    items = (item for layer in layers for slot in layer.items.values() for item in slot)
    return filter(QGraphicsItem.isVisible, items)


class Marks:
    mapping: Mapping
    look: Look

    def __init__(self, plot: pg.PlotWidget, names: Sequence[str], exported: bool) -> None:
        """`names` are from the bottom up. Lettering is above all that is plotted."""
        self._plot, self._names, self._exported = plot, names, exported
        self._layers: dict[str, _Layer] = {}
        self._layer = _Layer()
        self._drawn: set[str] = set()
        self._hidden: Collection[str] = ()
        self._parts = WHOLE
        self._circumstances: object = None
        self._whole_in_data = self._whole_in_pixels = QRectF()

    def __getitem__(self, name: str) -> list[Item]:
        """The items of a mark that are on show."""
        return [item for item in self.on_show if item.objectName() == name]

    @property
    def on_show(self) -> list[Item]:
        return list(_on_show(self._layers.values()))

    @property
    def shows_picture(self) -> bool:
        """If so, it covers the plot."""
        return any(kind is Picture for layer in self._layers.values() for _, kind in layer.used)

    @contextmanager
    def frame(
        self, mapping: Mapping, look: Look, hidden: Collection[str], parts: tuple[Part, ...] = WHOLE
    ) -> Iterator[None]:
        """What is not among the `parts` stays as it is."""
        self.mapping, self.look, self._hidden = mapping, look, hidden
        self._parts = parts
        whole, ratio = QRectF(self._plot.viewport().rect()), self._plot.devicePixelRatioF()
        sizes = (mapping.rect.getRect(), whole.getRect(), ratio)
        circumstances = (sizes, mapping.limits, look, hidden)
        if circumstances != self._circumstances:
            self._circumstances = circumstances
            corners = mapping.data(
                np.array([whole.topLeft().toTuple(), whole.bottomRight().toTuple()])
            )
            self._whole_in_data = QRectF(QPointF(*corners[0]), QPointF(*corners[1])).normalized()
            self._whole_in_pixels = whole
        self._drawn = {""}
        try:
            with self._filling(""):
                yield
        finally:
            for name, layer in self._layers.items():
                if name not in self._drawn and not layer.keys.keys().isdisjoint(parts):
                    self._empty(layer)
                    self._hide_unused(layer)

    def keep(self, layer: str, key: object, draw: Callable[[], None], cached: bool = False) -> bool:
        """Marks that hold still until `key` or the view changes. Slow ones can be `cached`.

        Gives whether they had to be drawn.
        """
        key = (key, self._circumstances, cached)
        self._drawn.add(layer)
        keys = self._layers[layer].keys if layer in self._layers else {}
        if all(keys.get(part) == key for part in self._parts):
            return False
        with self._filling(layer, cached):
            draw()
        self._layers[layer].keys |= dict.fromkeys(self._parts, key)
        return True

    def stacked(self, still: bool) -> list[Item]:
        """The items on show in the STILL layer, or else in all the others, from the bottom up."""
        layers = (layer for name, layer in self._layers.items() if (name == STILL) == still)
        return sorted(_on_show(layers), key=stacking)

    def release(self, items: Collection[Item]) -> None:
        """Leave these on show as they are, until `discard`. New ones take their place."""
        for layer in self._layers.values():
            for slot, own in layer.items.items():
                if any(item in items for item in own):
                    layer.items[slot] = [item for item in own if item not in items]
                    layer.keys = dict.fromkeys(WHOLE)
        for item in items:
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents, False)
            item.show()

    def discard(self, item: Item) -> None:
        if isinstance(item, Lettering):
            self._plot.scene().removeItem(item)
        else:
            self._plot.plotItem.removeItem(item)

    # In the data's units.

    def lines(
        self, name: str, lines: Sequence[ArrayLike], colour: str, width: float, dashed: bool = False
    ) -> None:
        """A curve through each set of points, (count, 2). A row of NaN is a gap in it."""
        is_fine = width <= _FINE and not dashed
        self._stroke(name, lines, Stroke(colour, width * self.look.scale, dashed, is_fine=is_fine))

    def line(
        self, name: str, xy: ArrayLike, colour: str, width: float = 3, dashed: bool = False
    ) -> None:
        self.lines(name, [xy], colour, width, dashed)

    def across(self, name: str, y: float, colour: str, width: float, dashed: bool = False) -> None:
        self.line(name, [(x, y) for x in self.mapping.limits[:2]], colour, width, dashed)

    def upright(self, name: str, x: float, colour: str, width: float, dashed: bool = False) -> None:
        self.line(name, [(x, y) for y in self.mapping.limits[2:]], colour, width, dashed)

    def grid(self, name: str, xs: Sequence[float], ys: Sequence[float], colour: str) -> None:
        left, right, bottom, top = self.mapping.limits
        ends = [*([(x, bottom), (x, top)] for x in xs), *([(left, y), (right, y)] for y in ys)]
        self._stroke(name, ends, Stroke(colour, 1, crisp=True))

    def area(self, name: str, xy: Floats, colour: str) -> None:
        self._stroke(name, [xy], Stroke(CLEAR, 0, fill=colour))

    def areas(self, name: str, outlines: ArrayLike, colour: str) -> None:
        """Polygons, (count, corners, 2)."""
        corners = np.asarray(outlines, dtype=np.float64)
        starts = np.arange(len(corners)) * corners.shape[1]
        self.sheets(name, [Sheet(corners.reshape(-1, 2), starts, colour)])

    def sheets(self, name: str, sheets: Sequence[Sheet], under: str | None = None) -> None:
        """Filled regions, from the bottom up. They may lie `under` an earlier mark."""
        if sheets and (item := self._item(name, Sheets)):
            item.setZValue(self._level(under, Picture) if under else self._level(name, Sheets))
            item.show_sheets(sheets)

    def arrows(
        self, name: str, starts: ArrayLike, by: Floats, colour: str, width: float = 3.5
    ) -> None:
        """Each by so many pixels. Their shafts are the first lines."""
        tails, by = self.mapping.pixels(starts).reshape(-1, 2), by.reshape(-1, 2)
        tips, lengths = tails + by, np.hypot(*by.T)[:, None]
        heads = by * np.minimum(self.look.px(4 + 2 * width) / np.maximum(lengths, 1), 0.6)
        barbs = [tips - heads - side * heads[:, ::-1] * (1, -1) for side in (-0.6, 0.6)]
        parts = (np.stack([tails, tips], axis=1), np.stack([barbs[0], tips, barbs[1]], axis=1))
        self.lines(
            name, [line for part in parts for line in self.mapping.data(part)], colour, width
        )

    def image(self, name: str, colours: NDArray[np.uint32]) -> None:
        """Stretch a grid of colours, bottom row first, from corner to corner of the plot."""
        left, right, bottom, top = self.mapping.limits
        if item := self._item(name, Picture):
            item.show_colours(colours, QRectF(left, bottom, right - left, top - bottom))

    def spots(
        self,
        name: str,
        xy: ArrayLike,
        shape: int,
        size: float,
        fill: str,
        edge: str,
        width: float = 1.2,
        levels: Floats | None = None,
    ) -> None:
        """Draw a class's shape at each of the points xy, (count, 2).

        Among all the mark's spots, those of higher `levels` lie on top.
        """
        points, scale = np.asarray(xy, dtype=np.float64).reshape(-1, 2), self.look.scale
        if len(points):
            symbol = Symbol(shape, size * scale, fill, edge, width * scale)
            self._layer.groups.setdefault(name, []).append(SpotGroup(symbol, points, levels))

    def dot(self, name: str, xy: ArrayLike, colour: str, size: float = 14) -> None:
        self.spots(name, xy, 0, size, colour, self.look.theme.paper, 2)

    # In pixels.

    def text(
        self,
        name: str,
        text: str,
        at: QPointF,
        align: float = 0.0,
        *,
        colour: str | None = None,
        size: float = 1.0,
        bold: bool = False,
        room: float | None = None,
        backed: bool = False,
        upright: bool = False,
    ) -> float:
        """Plain text, placed as by `lettering.laid_out`. Gives its width."""
        piece = lettering.laid_out(self.look, text, at, align, colour, size, bold, room)
        if not piece.text:
            return 0
        if backed:  # and kept inside the plot
            rect = self.mapping.rect
            left = max(min(piece.left, rect.right() - piece.width - 6), rect.left() + 6)
            piece = piece._replace(left=left)
            self.box(name, piece.backing, faded(self.look.theme.paper, 0.85), 4)
        self._add(name, piece._replace(upright=True) if upright else piece)
        return piece.width

    def width_of(self, text: str, size: float = 1.0, bold: bool = False) -> float:
        return lettering.width_of(self.look, text, size, bold)

    def box(self, name: str, rect: QRectF, colour: str, radius: float = 3) -> None:
        self._add(name, Box(rect, colour, radius))

    def swatch(self, name: str, at: QPointF, k: int, size: float = 12) -> None:
        """A class's marker, as in a legend."""
        self._add(name, Swatch(at, k, size * self.look.scale, self.look.colour_of(k)))

    def pie(
        self, name: str, at: QPointF, size: float, counts: Sequence[int], strength: float = 1
    ) -> None:
        """Draw how many each class has, in colours of that strength."""
        colour_of = self.look.colour_of
        parts = tuple((colour_of(k, strength), n / sum(counts)) for k, n in enumerate(counts) if n)
        self._add(name, Pie(at, size * self.look.scale / 2, parts, self.look.theme.paper))

    def tile(self, name: str, colours: NDArray[np.uint32], rect: QRectF) -> None:
        """A square of RGBA colours, top row first."""
        side = len(colours)
        image = QImage(colours.tobytes(), side, side, QImage.Format.Format_RGBX8888).copy()
        if self._exported:  # where a viewer would blur it
            image = image.scaled(image.size() * (_TILE_PIXELS // side))
        self._add(name, Tile(image, rect))

    def formula(self, name: str, formula: Formula, within: QRectF, em: float) -> None:
        """Centred, at a font size of `em` pixels or as near as fits."""
        _, _, width, height = formula.box
        em = min(em, within.width() / width, within.height() / height)
        target = QRectF(0, 0, width * em, height * em)
        target.moveCenter(within.center())
        self._add(name, PlacedFormula(formula, target, self.look.theme.ink))

    def ink(self, name: str, strokes: Iterable[Floats], pointer: Floats | None) -> None:
        """Draw the pen's strokes and the pointer, which are given in the data's units."""

        def pixels(stroke: Floats | None) -> list[QPointF]:
            places = [] if stroke is None else self.mapping.pixels(stroke).tolist()
            return [QPointF(*xy) for xy in places]

        for piece in lettering.inked(self.look, map(pixels, strokes), pixels(pointer)):
            self._add(name, piece)

    # The items.

    def _stroke(self, name: str, lines: Sequence[ArrayLike], stroke: Stroke) -> None:
        arrays = (np.asarray(line, dtype=np.float64) for line in lines)
        parts = [part for line in arrays if len(line) > 1 for part in (_GAP, line)]
        if parts and (item := self._item(name, Curve)):
            points = self.mapping.thinned(np.concatenate(parts[1:]))
            item.show_lines(
                points,
                1 + int(np.isnan(points[:, 0]).sum()),
                stroke,
                self._plot.devicePixelRatioF(),
            )

    def _add(self, name: str, piece: Piece) -> None:
        self._layer.pieces.setdefault(name, []).append(piece)

    @contextmanager
    def _filling(self, name: str, cached: bool = False) -> Iterator[None]:
        outer, self._layer = self._layer, self._layers.setdefault(name, _Layer())
        layer = self._layer
        layer.cached = cached and not self._exported
        self._empty(layer)
        try:
            yield
        finally:
            for mark, groups in layer.groups.items():
                if spots := self._item(mark, Spots):
                    spots.show_groups(groups, self._plot.devicePixelRatioF())
            for mark, pieces in layer.pieces.items():
                if item := self._item(mark, Lettering):
                    item.show_pieces(pieces)
            self._hide_unused(layer)
            self._layer = outer

    def _item(self, name: str, kind: type[Kind]) -> Kind | None:
        """The mark's next item of that kind, or None if the scene hides it."""
        if name in self._hidden or _part_of(kind) not in self._parts:
            return None
        layer, slot = self._layer, (name, kind)
        items = layer.items.setdefault(slot, [])
        if layer.used[slot] == len(items):
            items.append(self._made(name, kind))
        item = items[layer.used[slot]]
        layer.used[slot] += 1
        area = self._whole_in_pixels if kind is Lettering else self._whole_in_data
        if not isinstance(item, Picture) and item.area is not area:
            item.prepareGeometryChange()
            item.area = area
        modes = QGraphicsItem.CacheMode
        mode = modes.DeviceCoordinateCache if layer.cached else modes.NoCache
        if item.cacheMode() != mode:
            item.setCacheMode(mode)
        item.show()
        return item

    def _made(self, name: str, kind: type[Kind]) -> Kind:
        item = kind()
        item.setObjectName(name)
        item.exported = self._exported
        item.setZValue(self._level(name, kind))
        if kind is Lettering:
            self._plot.scene().addItem(item)
        else:
            self._plot.plotItem.addItem(item, ignoreBounds=True)
        return item

    def _level(self, name: str, kind: type[Item]) -> float:
        return 1 + self._names.index(name) + _STACKING.index(kind) / len(_STACKING)

    def _empty(self, layer: _Layer) -> None:
        """Of the parts that are being drawn."""
        layer.groups, layer.pieces = {}, {}
        layer.keys = {part: key for part, key in layer.keys.items() if part not in self._parts}
        for slot in [slot for slot in layer.used if _part_of(slot[1]) in self._parts]:
            del layer.used[slot]

    def _hide_unused(self, layer: _Layer) -> None:
        for slot, items in layer.items.items():
            for item in items[layer.used[slot] :]:
                item.hide()
