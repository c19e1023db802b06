"""Points that lie on one another, which would otherwise look like one point of the last class."""

from dataclasses import dataclass

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask, spread

_MOST_PILES = 150
_SAMPLE = 5000


@dataclass(frozen=True, eq=False)
class Piles:
    places: Floats
    counts: Indices  # (piles, classes)
    of_point: Indices  # the pile that each point is in, or -1

    @classmethod
    def of(cls, places: Floats, y: Labels, classes: int) -> "Piles | None":
        """Every pile, where most points are in one. Else only those that hide another class."""
        spots = places @ (1, 1j)
        if len(y) > 2 * _SAMPLE and len(np.unique(spots[spread(len(y), _SAMPLE)])) > _SAMPLE / 2:
            return None
        distinct, which = np.unique(spots, return_inverse=True)
        counts = np.bincount(which * classes + y, minlength=len(distinct) * classes).reshape(
            -1, classes
        )
        is_crowded = 2 * len(distinct) <= len(y)
        is_pile = counts.sum(axis=1) > 1 if is_crowded else np.count_nonzero(counts, axis=1) > 1
        if is_pile.sum() > _MOST_PILES:  # the largest, then
            is_pile &= counts.sum(axis=1) > np.sort(counts.sum(axis=1)[is_pile])[-_MOST_PILES - 1]
        if not is_pile.any():
            return None
        at = distinct[is_pile]
        numbers = np.where(is_pile, is_pile.cumsum() - 1, -1)
        return cls(np.column_stack([at.real, at.imag]), counts[is_pile], numbers[which])

    def mostly(self, rows: Indices, is_so: Mask) -> Indices:
        """The piles in which it is so for most of these rows."""
        piles = self.of_point[rows]
        votes = np.bincount(piles + 1, np.where(is_so, 1, -1), len(self.places) + 1)
        return np.flatnonzero(votes[1:] > 0)
