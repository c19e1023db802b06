"""Which points a picture of the plane draws, and how near each lies to its slice."""

from functools import lru_cache

import numpy as np

from lrviz.core.arrays import Floats, Indices, Mask, spread
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.slice import Slice
from lrviz.core.run.scene import Limits

MOST_DRAWN = 10_000
PALEST = 0.25

_ALWAYS_DRAWN = 300  # the latest points, so that one just placed is seen
_SCATTERING = np.uint32(2654435761)  # 2³² over the golden ratio: its multiples spread evenly
_DISTANCES = (0.5, 1.0)  # from the slice, in standard deviations, at which a point grows paler
_STRENGTHS = (1.0, 0.55, PALEST)
_SPREAD_SAMPLE = 2000  # rows


def at_held_levels(plane: Slice) -> Mask | None:
    """Return which rows have the held level of every held category, or None if none is held."""
    held = [plane.data.x[:, j] == plane.values[j] for j in plane.held if j in plane.data.levels]
    return np.all(held, axis=0) if held else None


def nearness(plane: Slice, limits: Limits, rows: Indices) -> Floats:
    """Return how strongly to draw these rows on view: less, the farther they are from the slice.

    The distance is the root mean square of the held numbers' offsets, each in its standard
    deviations. Another level of a category is far, but less so if it has a line of its own.
    """
    return _strengths(plane, limits)[rows] if plane.held else np.ones(len(rows))


@lru_cache(maxsize=2)
def _strengths(plane: Slice, limits: Limits) -> Floats:
    """Return a strength for every row. Only those that are drawn are measured."""
    rows = rows_on_view(plane.data, plane.axes, limits)[0]
    strengths = np.ones(len(plane.data))
    strengths[rows] = _measured(plane, rows, plane.by)
    return strengths


@lru_cache(maxsize=4)
def nearness_to_line(plane: Slice, row_bytes: bytes) -> Floats:
    """Return the nearness of some rows, given as bytes, where only the slice's line is drawn."""
    return _measured(plane, np.frombuffer(row_bytes, dtype=np.intp), None)


def _measured(plane: Slice, rows: Indices, lined: int | None) -> Floats:
    """Return the rows' strengths. Each level of the category `lined` has a line of its own."""
    data = plane.data
    numbers = np.array([j for j in plane.held if j not in data.levels], dtype=np.intp)
    deviations = data.x[np.ix_(spread(len(data), _SPREAD_SAMPLE), numbers)].std(axis=0)
    offsets = data.x[np.ix_(rows, numbers)] - plane.values[numbers]
    offsets /= np.where(deviations > 0, deviations, np.inf)
    distances = np.sqrt((offsets**2).sum(axis=1) / max(len(numbers), 1))
    for j in data.levels.keys() & plane.held:
        is_other = data.x[rows, j] != plane.values[j]
        distances[is_other] = distances[is_other].clip(_DISTANCES[-1] if j == lined else np.inf)
    strengths: Floats = np.take(_STRENGTHS, np.searchsorted(_DISTANCES, distances))
    return strengths


@lru_cache(maxsize=4)
def rows_on_view(data: Dataset, axes: tuple[int, ...], limits: Limits) -> tuple[Indices, int]:
    inside = np.ones(len(data), dtype=bool)
    for j, low, high in zip(axes, limits[::2], limits[1::2], strict=False):
        column, slack = data.x[:, j], 0.02 * (high - low)
        inside &= (column >= low - slack) & (column <= high + slack)
    rows = np.flatnonzero(inside)
    if len(rows) <= MOST_DRAWN:
        return rows, len(rows)
    # Ranked once and for all, so that the sample holds still as points come and go.
    ranks = (rows.astype(np.uint32) * _SCATTERING).astype(np.int64)
    ranks[rows >= len(data) - _ALWAYS_DRAWN] = -1
    return np.sort(rows[np.argpartition(ranks, MOST_DRAWN)[:MOST_DRAWN]]), len(rows)
