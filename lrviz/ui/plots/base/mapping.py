"""Between a plot's data and its pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, Mask
from lrviz.core.run.scene import Limits

FAR = 1e6  # pixels; Qt's rasteriser misdraws much beyond this
_FEW_POINTS = 8
_NO_LENGTH = 1e-9  # pixels


@dataclass(frozen=True)
class Mapping:
    rect: QRectF
    limits: Limits

    @cached_property
    def _origin_and_unit(self) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.limits
        unit = (self.rect.width() / (right - left), self.rect.height() / (bottom - top))
        return np.array((left, top)), np.array(unit)

    def pixels(self, xy: ArrayLike) -> Floats:
        origin, unit = self._origin_and_unit
        pixels: Floats = (np.asarray(xy) - origin) * unit + (self.rect.left(), self.rect.top())
        return np.minimum(np.maximum(pixels, -FAR), FAR)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(*self.pixels((x, y)).tolist())

    def data(self, at: QPointF | Floats) -> Floats:
        """Of one pixel, or of many."""
        origin, unit = self._origin_and_unit
        pixels = np.array(at.toTuple()) if isinstance(at, QPointF) else at
        within: Floats = pixels - (self.rect.left(), self.rect.top())
        return within / unit + origin

    def thinned(self, line: Floats) -> Floats:
        """Without the points that bend it by less than a fraction of a pixel."""
        pixels = self.pixels(line)
        if np.abs(pixels).max(initial=0) == FAR:
            line = self.data(pixels)
        return line if len(line) < _FEW_POINTS else line[_bends(pixels)]


def _bends(points: Floats) -> Mask:
    steps = points[1:] - points[:-1]
    turns = np.abs(steps[1:, 0] * steps[:-1, 1] - steps[1:, 1] * steps[:-1, 0])
    lengths = np.hypot(*steps.T)
    # A chord's error is its length times its turn over 8, so √(turn × length) adds up along it.
    before, after = lengths[:-1] + _NO_LENGTH, lengths[1:] + _NO_LENGTH
    bends = np.sqrt(turns * (before + after) / (2 * before * after))
    bends[np.vecdot(steps[1:], steps[:-1]) <= 0] = 2  # a corner, or doubling back
    totals = np.floor(np.cumsum(bends))
    keep = np.ones(len(points), dtype=bool)
    keep[2:-1] = totals[1:] != totals[:-1]
    return keep
