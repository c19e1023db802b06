"""Whether some points can be split off without error, so that J has no least value."""

from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.dependence import Normaliser
from lrviz.core.model.setup import Setup
from lrviz.core.solver.problem import Problem


def separates(problem: Problem, theta: Floats) -> bool:
    """Whether θ puts every training point strictly on its own side."""
    return all((margins > 0).all() for margins in problem.margins(theta))


def splits_one_off(problem: Problem, theta: Floats) -> bool:
    """Whether any one of several separate models does, as in one against the rest."""
    least = [margins.min(axis=-1) for margins in problem.margins(theta)]
    return bool((np.min(least, axis=0) > 0).any())


class LoneSplit(NamedTuple):
    """How one input splits points off by itself. With no `outcome`, it separates every class."""

    input: int
    outcome: int | None = None  # one that it splits from the rest, or that no point at `value` has
    value: float | None = None  # a level, or one of just two values


def lone_split(setup: Setup) -> LoneSplit | None:
    """Return the plainest split that one input of the model makes, if any makes one."""
    data = setup.data
    if not setup.has_intercept or data.image_side:
        return None
    x, y = setup.examples()
    by_outcome = {int(outcome): x[y == outcome] for outcome in np.flatnonzero(np.bincount(y))}
    usable = {*setup.terms, *setup.dropped_terms}
    splits = []
    for factors in setup.factors:
        j = factors[0].input
        if usable >= {(factor,) for factor in factors}:
            split_by = _split_by_level if j in data.levels or data.two_valued[j] else _split_by_size
            splits.append(split_by(j, {k: points[:, j] for k, points in by_outcome.items()}))
    return min(filter(None, splits), key=lambda split: split.outcome is not None, default=None)


def _split_by_level(j: int, values: dict[int, Floats]) -> LoneSplit | None:
    """Return the split by input j, which has these values in each outcome, if a level lacks one."""
    seen = {outcome: set(np.unique(own).tolist()) for outcome, own in values.items()}
    levels = sorted(set().union(*seen.values()))
    if sum(map(len, seen.values())) == len(levels):
        return LoneSplit(j)
    lacking = (LoneSplit(j, k, level) for level in levels for k in seen if level not in seen[k])
    return next(lacking, None)


def _split_by_size(j: int, values: dict[int, Floats]) -> LoneSplit | None:
    """Return the split by input j, if all its outcomes' ranges lie apart, or the outermost does."""
    ranges = sorted((own.min(), own.max(), outcome) for outcome, own in values.items())
    lows, highs, outcomes = zip(*ranges, strict=True)
    has_gap = np.maximum.accumulate(highs)[:-1] < lows[1:]
    if has_gap.all():
        return LoneSplit(j)
    if has_gap[0] or has_gap[-1]:
        return LoneSplit(j, outcomes[0 if has_gap[0] else -1])
    return None


class NormalisedProblem(Problem):
    """The same points after a `Normaliser`, to judge rank and separation. Its θ is of no use."""

    is_raw = False

    def __init__(self, setup: Setup) -> None:
        is_whole = set(setup.model.terms_off) == set(setup.dropped_terms)
        self._normaliser = Normaliser.of(setup.data, setup.examples()[0], may_shift=is_whole)
        super().__init__(setup.with_model(strength=0.0, loss=setup.family.losses[0].name))

    def _expand(self, x: Floats) -> Floats:
        return self._normaliser.features(self.setup.terms, x)
