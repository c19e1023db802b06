"""Between a plot's data and its pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, Mask
from lrviz.core.run.scene import Limits

FAR = 1e6  # pixels; Qt's rasteriser misdraws much beyond this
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
        """Without the points that bend it by less than a fraction of a pixel. NaN marks a gap."""
        pixels = self.pixels(line)
        if (np.abs(pixels) == FAR).any():
            line = self.data(pixels)
        return line if len(line) < 3 else line[_bends(pixels)]


def _bends(points: Floats) -> Mask:
    steps = points[1:] - points[:-1]
    turns = np.abs(steps[1:, 0] * steps[:-1, 1] - steps[1:, 1] * steps[:-1, 0])
    lengths = np.hypot(*steps.T) + _NO_LENGTH
    # A chord's error is its length times its turn over 8, so √(turn × length) adds up along it.
    bends = np.sqrt(turns * (0.5 / lengths[:-1] + 0.5 / lengths[1:]))
    is_onward = np.vecdot(steps[1:], steps[:-1]) > 0  # not at a corner, a turning back or a gap
    totals = np.floor(np.where(is_onward, bends, 2).cumsum())
    keep = np.ones(len(points), dtype=bool)
    keep[1], keep[2:-1] = totals[0] > 0, totals[1:] != totals[:-1]
    return keep
