"""Finding the terms that earlier terms add up to, in a way that no unit or outlier can sway."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, Mask, spread
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import Terms, chunks, expand
from lrviz.core.model.matrices import least_squares_solution
from lrviz.core.progress import report

_SAME = 1e-7  # a term repeats others if they leave less than this share of it, as in R's `lm`
_BROKEN = 1e-5  # of a point's largest feature; no training row is so far from a relation
_FARTHEST = 1e30  # in typical distances, so that degree 8 stays finite
_FIRST_LOOK_ROWS = 200


def typical_sizes(rows: Floats) -> Floats:
    """Return each row's median size, zeros apart. Unlike a mean, no far outlier can move it."""
    if not rows.shape[1]:
        return np.ones(len(rows))
    ordered = np.sort(np.abs(rows), axis=1)
    zeros = np.count_nonzero(ordered == 0, axis=1)
    sizes = ordered[np.arange(len(rows)), (zeros + rows.shape[1] - 1) // 2]
    return np.where(sizes > 0, sizes, 1)


@dataclass(frozen=True, eq=False)
class Normaliser:
    """It brings the inputs near zero, and cuts each point's features to the same size.

    Neither change alters which terms are independent, nor whether a class can be split off, but
    after them rounding hides neither answer.
    """

    middle: Floats
    unit: Floats

    @classmethod
    def of(cls, data: Dataset, x: Floats, may_shift: bool) -> Self:
        """Suit the points x. A model with terms left out would be changed by a shift of origin."""
        middle = np.median(x, axis=0) if may_shift else np.zeros(x.shape[1])
        unit = typical_sizes((x - middle).T)
        middle[list(data.levels)] = 0
        unit[list(data.levels)] = 1
        return cls(middle, unit)

    def features(self, terms: Terms, x: Floats) -> Floats:
        """Return the normalised features of the points x, (terms, points)."""
        return equally_sized(expand(terms, self.inputs(x)))

    def inputs(self, x: Floats) -> Floats:
        """Return the points x, brought near zero."""
        near: Floats = np.clip((x - self.middle) / self.unit, -_FARTHEST, _FARTHEST)
        return near


def equally_sized(features: Floats) -> Floats:
    """Return the features, (terms, points), with each point's largest made 1."""
    sizes = np.abs(features).max(axis=0, initial=0)
    return features / np.where(sizes > 0, sizes, 1)


def condensed(blocks: Iterable[Floats]) -> Floats:
    """Return a few rows R with RᵀR = AᵀA, where A is all the blocks of rows."""
    triangles = [np.linalg.qr(block, mode="r") for block in blocks]
    return np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"), dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Repeats:
    """The terms that earlier ones add up to on the training rows, and how they add up."""

    positions: tuple[int, ...]
    terms: Terms  # all that were tested
    off: frozenset[int]
    normaliser: Normaliser
    triangle: Floats  # the training rows' normalised features, condensed

    @cached_property
    def relations(self) -> Floats:
        """For each repeated term, the weights with which it and others add up to nothing."""
        triangle, repeated = self.triangle, list(self.positions)
        parts = sorted(set(range(len(self.terms))) - {*repeated, *self.off})
        relations = -np.eye(len(self.terms))[repeated]
        relations[:, parts] = least_squares_solution(triangle[:, parts], triangle[:, repeated]).T
        return relations

    def are_broken(self, repeated: Terms, x: Floats, start: Floats | None = None) -> Mask:
        """Return whether each point, or the move to it from `start`, breaks a term's relation."""
        features = expand(self.terms, self.normaliser.inputs(x))
        if start is not None:
            features -= expand(self.terms, self.normaliser.inputs(start))
        relations = self.relations[[self.terms[j] in repeated for j in self.positions]]
        gaps = equally_sized(relations.T).T @ equally_sized(features)
        is_broken: Mask = np.abs(gaps).max(axis=0) > _BROKEN
        return is_broken


@lru_cache(maxsize=8)
def repeats(data: Dataset, holdout: int, terms: Terms, off: frozenset[int]) -> Repeats:
    """Find the terms that earlier ones add up to, on the training rows.

    The terms at the positions `off` are tested too, but no later term may be made from them.
    """
    is_whole = not off or off <= set(repeats(data, holdout, terms, frozenset()).positions)
    x = data.x[~data.held_out(holdout)] if holdout else data.x
    sample = x[spread(len(x), _FIRST_LOOK_ROWS + 2 * len(terms))]
    normaliser = Normaliser.of(data, sample, may_shift=is_whole)

    # More points can tell terms apart, but never make them alike. So a sample is judged first,
    # and it gains the points that go most against its verdict until that verdict stands.
    features = normaliser.features(terms, sample)
    suspects: tuple[int, ...] = ()
    for _ in terms:  # each round but the last clears a term
        triangle = condensed([features.T])
        earlier = suspects
        suspects = _repeated_columns(triangle, off)
        found = Repeats(suspects, terms, off, normaliser, triangle)
        if suspects in ((), earlier) or len(sample) == len(x):
            break
        blocks = (normaliser.features(terms, x[rows]) for rows in chunks(len(x), len(terms)))
        features = np.hstack([features, _most_against(found.relations, blocks)])
    return found


def _most_against(relations: Floats, blocks: Iterable[Floats]) -> Floats:
    """Return, for each relation, the features of the point at which it is farthest from holding."""
    worst = np.zeros_like(relations.T)
    for features in blocks:
        report()
        both = np.hstack([worst, features])
        worst = both[:, np.abs(relations @ both).argmax(axis=1)]
    return worst


def _repeated_columns(triangle: Floats, off: frozenset[int]) -> tuple[int, ...]:
    """Return the columns that lie in the span of those before them, by Gram and Schmidt."""
    lengths = np.linalg.norm(triangle, axis=0)
    if len(triangle) == len(lengths) and (np.abs(triangle.diagonal()) > _SAME * lengths).all():
        return ()
    span = np.zeros_like(triangle.T)
    repeated = []
    for j, column in enumerate(triangle.T):
        left = column - span[:j] @ column @ span[:j]
        left -= span[:j] @ left @ span[:j]  # the second pass removes the first one's rounding
        length = np.linalg.norm(left)
        if length <= _SAME * lengths[j]:
            repeated.append(j)
        elif j not in off:
            span[j] = left / length
    return tuple(repeated)
