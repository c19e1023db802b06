"""Whether some points can be split off without error, so that J has no least value."""

from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.dependence import Normaliser
from lrviz.core.model.features import Factor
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
    if not setup.has_intercept:
        return None
    x, y = setup.examples()
    usable = {*setup.terms, *setup.dropped_terms}
    splits = (
        _split_by(setup, factors, x[:, factors[0].input], y)
        for factors in setup.factors
        if usable >= {(factor,) for factor in factors}
    )
    return min(filter(None, splits), key=lambda split: split.outcome is not None, default=None)


def _split_by(
    setup: Setup, factors: tuple[Factor, ...], column: Floats, y: Labels
) -> LoneSplit | None:
    j = factors[0].input
    outcomes = np.flatnonzero(np.bincount(y))
    if j in setup.data.levels or setup.data.two_valued[j]:
        values = np.unique(column)
        is_seen = np.array([np.isin(values, column[y == outcome]) for outcome in outcomes]).T
        if (is_seen.sum(axis=1) == 1).all():
            return LoneSplit(j)
        for value, outcome in np.argwhere(~is_seen):
            return LoneSplit(j, int(outcomes[outcome]), float(values[value]))
        return None
    lows = np.array([column[y == outcome].min() for outcome in outcomes])
    highs = np.array([column[y == outcome].max() for outcome in outcomes])
    order = np.argsort(lows)
    has_gap = np.maximum.accumulate(highs[order])[:-1] < lows[order][1:]
    if has_gap.all():
        return LoneSplit(j)
    if has_gap[0] or has_gap[-1]:
        return LoneSplit(j, int(outcomes[order[0 if has_gap[0] else -1]]))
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
