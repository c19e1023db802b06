"""Points that lie on one another, which would otherwise look like one point of the last class."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices, Labels, Mask, spread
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

    def sizes(self, point: float, largest: float, totals: Indices | None = None) -> Floats:
        """Return each one's width: its area goes with its count, down to that of one `point`.

        Other `totals` are sized on the same scale.
        """
        most = self.totals.max()
        largest = min(largest, 0.7 * point * most**0.5)
        shares = (self.totals if totals is None else totals) / most
        sizes: Floats = np.maximum(largest * np.sqrt(shares), point).round()
        return sizes

    @property
    def hold_most_points(self) -> bool:
        return bool(2 * self.counts.sum() > len(self.of_point))

    @cached_property
    def _lone(self) -> Indices:
        return np.flatnonzero(self.of_point < 0)

    def lone_among(self, sample: Indices) -> Indices:
        """Return the rows of a sample that are in no pile; or all such rows, if they are few."""
        return (
            self._lone if 2 * len(self._lone) < len(sample) else sample[self.of_point[sample] < 0]
        )

    def among(self, is_counted: Mask, y: Labels) -> "Piles":
        """Return the same piles, with only some of their points counted."""
        of_point = np.where(is_counted, self.of_point, -1)
        counts = np.zeros_like(self.counts)
        np.add.at(counts, (of_point[of_point >= 0], y[of_point >= 0]), 1)
        return Piles(self.rows, counts, of_point)

    def mostly(self, rows: Indices, is_so: Mask) -> Indices:
        """The piles in which it is so for most of these rows."""
        piles = self.of_point[rows]
        votes = np.bincount(piles + 1, np.where(is_so, 1, -1), len(self.rows) + 1)
        return np.flatnonzero(votes[1:] > 0)


@lru_cache(maxsize=4)
def piles_of_inputs(data: Dataset, off: tuple[int, ...], by_class: bool) -> Piles | None:
    """The points that the model cannot tell apart, which coincide at every θ."""
    used = np.delete(np.arange(len(data.inputs)), off)
    spots, mix = np.zeros(len(data)), np.random.default_rng(0).uniform(1, 2, len(data.inputs))
    for j in used:
        spots += data.x[:, j] * (mix[j] / (data.magnitudes[j] or 1))
    return Piles.of(spots + 1j * data.y if by_class else spots, data.y, len(data.classes))
