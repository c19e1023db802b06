"""Points that lie on one another, which would otherwise look like one point of the last class."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Indices, Labels, Mask, spread
from lrviz.core.model.dataset import Dataset

_MOST_PILES = 150
_SAMPLE = 5000


@dataclass(frozen=True, eq=False)
class Piles:
    rows: Indices  # a point of each
    counts: Indices  # (piles, classes)
    of_point: Indices  # the pile that each point is in, or -1

    @classmethod
    def of(cls, spots: NDArray[np.inexact], y: Labels, classes: int) -> "Piles | None":
        """Every pile, where most points are in one. Else only those that hide another class.

        Points coincide where their `spots` are equal.
        """
        if len(y) > 2 * _SAMPLE and len(np.unique(spots[spread(len(y), _SAMPLE)])) > _SAMPLE / 2:
            return None
        distinct, firsts, which = np.unique(spots, return_index=True, return_inverse=True)
        counts = np.bincount(which * classes + y, minlength=len(distinct) * classes).reshape(
            -1, classes
        )
        is_crowded = 2 * len(distinct) <= len(y)
        is_pile = counts.sum(axis=1) > 1 if is_crowded else np.count_nonzero(counts, axis=1) > 1
        if is_pile.sum() > _MOST_PILES:  # the largest, then
            is_pile &= counts.sum(axis=1) > np.sort(counts.sum(axis=1)[is_pile])[-_MOST_PILES - 1]
        if not is_pile.any():
            return None
        numbers = np.where(is_pile, is_pile.cumsum() - 1, -1)
        return cls(firsts[is_pile], counts[is_pile], numbers[which])

    @property
    def totals(self) -> Indices:
        totals: Indices = self.counts.sum(axis=1)
        return totals

    def mostly(self, rows: Indices, is_so: Mask) -> Indices:
        """The piles in which it is so for most of these rows."""
        piles = self.of_point[rows]
        votes = np.bincount(piles + 1, np.where(is_so, 1, -1), len(self.rows) + 1)
        return np.flatnonzero(votes[1:] > 0)


@lru_cache(maxsize=4)
def piles_of_inputs(data: Dataset, off: tuple[int, ...]) -> Piles | None:
    """The points that the model cannot tell apart, which coincide at every θ."""
    used = np.delete(np.arange(len(data.inputs)), off)
    spots, mix = np.zeros(len(data)), np.random.default_rng(0).uniform(1, 2, len(data.inputs))
    for j in used:
        spots += data.x[:, j] * (mix[j] / (data.magnitudes[j] or 1))
    return Piles.of(spots, data.y, len(data.classes))
