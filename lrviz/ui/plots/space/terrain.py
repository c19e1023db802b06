"""A surface over the unit square, as terraces, wires and level lines.

Along any ray from an eye above the floor, what is nearer is higher. So terraces painted from the
lowest up hide one another rightly, with no sorting.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from lrviz.core.arrays import Floats, Indices, Mask
from lrviz.ui.plots.base.grids import contoured

_WIRES, _WIRE_SAMPLES = 11, 71
_RAY = np.linspace(0.04, 1, 14)[:, None]  # shares of the way to the cube's side
_NO_OUTLINES = np.empty((0, 2)), np.empty(0, np.intp)
_GRAZING = 0.006  # of the cube's height


@cache
def unit_mesh(side: int) -> Floats:
    return np.array(np.meshgrid(*[np.linspace(0, 1, side)] * 2))


@cache
def _wire_places() -> Floats:
    along = np.array(np.meshgrid(np.linspace(0, 1, _WIRE_SAMPLES), np.linspace(0, 1, _WIRES)))
    return np.concatenate([along, along[::-1]], axis=1).transpose(1, 2, 0)


class Terrain:
    def __init__(self, values: Floats, height_of: Callable[[Floats], Floats] = np.asarray) -> None:
        """From a square of samples. It is cut off where its height passes 1."""
        self._values, self._height_of = values, height_of
        self._contours = contoured(unit_mesh(len(values)), values)

    def heights(self, across: Floats, along: Floats) -> Floats:
        side, flat = len(self._values), self._values.ravel()
        x, y = (each.clip(0, 1 - 1e-9) * (side - 1) for each in (across, along))
        column, row = x.astype(np.intp), y.astype(np.intp)
        first, x, y = row * side + column, x - column, y - row
        a, b, c, d = (flat.take(first + offset) for offset in (0, 1, side, side + 1))
        near = a + (b - a) * x
        return self._height_of(near + (c + (d - c) * x - near) * y)

    def onto(self, places: Floats) -> Floats:
        """From (…, 2) on the floor to (…, 3) on the surface."""
        heights = self.heights(places[..., 0], places[..., 1])
        return np.concatenate([places, heights[..., None]], axis=-1)

    def terraces(self, levels: Floats) -> list[tuple[Floats, Indices]]:
        """Between each two values: its outlines, and where each starts. Some may be empty.

        Each runs on a little under the next, so that no seam shows.
        """
        tops = np.append(levels[1:-1] + 0.5 * np.diff(levels[1:]), levels[-1])
        found: list[tuple[Floats, Indices]] = []
        for low, high in zip(levels, tops, strict=False):
            (points,), (ends,), *_ = self._contours.filled(low, high)
            is_empty = points is None or ends is None
            found.append(
                _NO_OUTLINES if is_empty else (np.asarray(points), np.asarray(ends, np.intp)[:-1])
            )
        lifted = self.onto(np.concatenate([points for points, _ in found]))
        parts = np.split(lifted, np.cumsum([len(points) for points, _ in found]))
        return [(part, starts) for part, (_, starts) in zip(parts, found, strict=False)]

    def level_lines(self, value: float) -> list[Floats]:
        return [self.onto(np.asarray(line)) for line in self._contours.lines(value)]

    def edges(self) -> list[Floats]:
        """Where it ends: at the floor's sides, and where it is cut off."""
        return [*self.wires()[[0, _WIRES - 1, _WIRES, -1]], *self.level_lines(1.0)]

    def wires(self) -> Floats:
        """(wires, samples, 3), with NaN where the surface is cut off."""
        wires = self.onto(_wire_places())
        wires[wires[..., 2] > 1] = np.nan
        return wires

    def hides(self, places: Floats, towards: Floats) -> Mask:
        """Whether the ray from each place to the eye passes through the surface."""
        places = np.nan_to_num(places)
        with np.errstate(divide="ignore", invalid="ignore"):
            to_sides = np.where(np.abs(towards) > 1e-9, ((towards > 0) - places) / towards, np.inf)
        ways = _RAY * to_sides.min(axis=1).clip(0)
        across, along, up = (places[:, axis] + ways * towards[axis] for axis in range(3))
        gaps = up - self.heights(across, along)
        hidden: Mask = (gaps.max(axis=0) > _GRAZING) & (gaps.min(axis=0) < -_GRAZING)
        return hidden
