"""Reading back what a view has drawn, from its pyqtgraph items."""

from itertools import groupby

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage

from lrviz.ui.plots.base.items import Sheets
from lrviz.ui.plots.base.lettering import Box, Lettering, PlacedFormula, Scribble, Swatch, Text


def number(text):
    return float(text.replace("−", "-").replace(",", "").removesuffix(" %"))


def pixels_of(widget):
    """(rows, columns, 3), as red, green and blue."""
    image = widget if isinstance(widget, QImage) else widget.grab().toImage()
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].copy()


def count_of(colour, pixels):
    return int((pixels == QColor(colour).getRgb()[:3]).all(axis=2).sum())


def in_order(points):
    return np.array(sorted(np.asarray(points).tolist())).reshape(-1, 2)


class Drawn:
    def __init__(self, view):
        self.view, self.look, self.theme = view, view.look, view.look.theme
        self.image = view.viewport().grab().toImage()

    @staticmethod
    def words(stage):
        """The title, then each passage on show."""
        slide = stage.slide
        passages = [
            *(slide.title.passages if slide.title else ()),
            *(slide.caption.passages[: stage.shown] if slide.caption else ()),
        ]
        return [passage.text for passage in passages if passage.text]

    def _items(self, name, kind):
        return [item for item in self.view.marks[name] if isinstance(item, kind)]

    def pieces(self, name, kind):
        pieces = (piece for item in self._items(name, Lettering) for piece in item.pieces)
        return [piece for piece in pieces if isinstance(piece, kind)]

    def lines(self, name, colour=None):
        """Each is (points, 2), in the data's units."""
        lines = []
        for item in self._items(name, pg.PlotCurveItem):
            if colour is None or item.opts["pen"].color().name() == colour:
                points = np.column_stack(item.getData())
                gaps = np.flatnonzero(np.isnan(points[:, 0]))
                lines += [part[~np.isnan(part[:, 0])] for part in np.split(points, gaps)]
        return lines

    def line(self, name, colour=None):
        (line,) = self.lines(name, colour)
        return line

    def spots(self, name, fill=None):
        spots = [spot for item in self._items(name, pg.ScatterPlotItem) for spot in item.data]
        chosen = [s for s in spots if fill is None or s["brush"].color().name() == fill]
        return in_order([(spot["x"], spot["y"]) for spot in chosen])

    def sheets(self, name, colour=None):
        """The outlines of each filled region, from the bottom up."""
        items = sorted(self._items(name, Sheets), key=Sheets.zValue)
        sheets = (sheet for item in items for sheet in item.sheets)
        return [sheet.xy for sheet in sheets if colour is None or sheet.colour.endswith(colour[1:])]

    def points(self, k):
        return self.spots("points", self.look.colour_of(k))

    def texts(self, name):
        return [piece.text for piece in self.pieces(name, Text)]

    def rows(self, name="table"):
        """The texts that stand level with one another, from left to right."""
        cells = sorted(self.pieces(name, Text), key=lambda cell: (cell.level, cell.left))
        return [[cell.text for cell in row] for _, row in groupby(cells, lambda cell: cell.level)]

    def table(self, name="table"):
        return {first: rest for first, *rest in self.rows(name)}

    def boxes(self, name, colour=None):
        boxes = self.pieces(name, Box)
        return [box.rect.normalized() for box in boxes if colour is None or box.colour == colour]

    def swatches(self, name):
        return self.pieces(name, Swatch)

    def ink(self):
        return self.pieces("ink", Scribble)

    def opacities(self, name):
        """Of the mark's items, and of any old ones that are fading."""
        items = [item for item in self.view.scene().items() if isinstance(item, pg.GraphicsObject)]
        return sorted(i.opacity() for i in items if i.objectName() == name and i.isVisible())

    def marks(self):
        return {item.objectName() for item in self.view.marks.on_show}

    def formulas(self, name):
        return [piece.formula for piece in self.pieces(name, PlacedFormula)]

    def pixels(self, points):
        """By pyqtgraph's own reckoning."""
        box = self.view.plotItem.vb
        return np.array([box.mapViewToScene(QPointF(*xy)).toTuple() for xy in points])

    def colour(self, xy):
        x, y = self.pixels([xy])[0]
        return self.image.pixelColor(int(x), int(y))

    def strays(self, line, points):
        """The farthest that any of `points` lies from `line`, in pixels."""
        line, points = self.pixels(line), self.pixels(points)[:, None]
        start, along = line[:-1], np.diff(line, axis=0)
        share = ((points - start) * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-12)
        nearest = start + share.clip(0, 1)[..., None] * along
        return np.linalg.norm(points - nearest, axis=2).min(axis=1).max()

    def follows(self, line, points):
        """Whether each stays within half a pixel of the other."""
        return max(self.strays(line, points), self.strays(points, line)) < 0.5
