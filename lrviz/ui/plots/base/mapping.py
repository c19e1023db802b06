"""Between a plot's data and its pixels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF

from lrviz.core.arrays import Floats, Mask
from lrviz.core.run.scene import Limits

FAR = 1e6  # pixels; Qt's rasteriser misdraws much beyond this
_NO_LENGTH = 1e-9  # pixels
_TOLERANCE = 0.3  # pixels, by which a thinned line may stray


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
        """Return the line with fewer points, within half a pixel of itself. NaN marks a gap."""
        pixels = self.pixels(line)
        if (np.abs(pixels) == FAR).any():
            line = self.data(pixels)
        return line if len(line) < 3 else line[_needed(pixels)]


def cut_off(line: Floats, low: float, high: float) -> Floats:
    """Return the parts of a line that lie between two heights, with a row of NaN in each gap."""
    if not ((line[:, 1] < low) | (line[:, 1] > high)).any():
        return line
    for level, side in ((low, -1), (high, 1)):
        excess = side * (line[:, 1] - level)
        crossing = np.flatnonzero(excess[:-1] * excess[1:] < 0)
        shares = excess[crossing] / (excess[crossing] - excess[crossing + 1])
        across = line[crossing, 0] + shares * (line[crossing + 1, 0] - line[crossing, 0])
        ends = np.column_stack([across, np.full(len(across), level)])
        line = np.insert(np.where(excess[:, None] > 0, np.nan, line), crossing + 1, ends, axis=0)
    return line


def _needed(pixels: Floats) -> Mask:
    """Return which points to keep: a quick guess, and then any more that a check calls for."""
    points = np.ascontiguousarray(pixels).view(np.complex128).ravel()
    keep = _bends(points)
    while not keep.all() and (strays := _strays(points, keep)).any():
        keep |= strays
    return keep


def _bends(points: NDArray[np.complex128]) -> Mask:
    """Return enough points for a smooth curve, with both ends of each part and every corner."""
    steps = points[1:] - points[:-1]
    turns = steps[1:] * steps[:-1].conj()
    lengths = np.abs(steps) + _NO_LENGTH
    # A chord's error is its length times its turn over 8, so √(turn × length) adds up along it.
    bends = np.sqrt(np.abs(turns.imag) * (0.5 / lengths[:-1] + 0.5 / lengths[1:]))
    totals = np.floor(np.where(turns.real > 0, bends, 2).cumsum())
    keep = np.ones(len(points), dtype=bool)
    keep[1] = totals[0] > 0
    keep[2:-1] = totals[1:] != totals[:-1]
    return keep


def _strays(points: NDArray[np.complex128], keep: Mask) -> Mask:
    """Return, for each chord between kept points that strays too far, its farthest point."""
    kept = np.flatnonzero(keep)
    chords = keep.cumsum() - 1
    ends = points[kept]
    starts = ends.take(chords)
    along = ends.take(chords + 1, mode="clip") - starts
    offsets = points - starts
    with np.errstate(invalid="ignore"):  # A gap has no direction.
        shares = (offsets / (along + _NO_LENGTH)).real
    errors = np.abs(offsets - np.minimum(np.maximum(shares, 0), 1) * along)
    is_far: Mask = errors > _TOLERANCE
    if is_far.any():
        is_far &= errors == np.fmax.reduceat(errors, kept)[chords]
    return is_far
