"""Finding the least J by Newton's method, or finding that there is none."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.model.dependence import typical_sizes
from lrviz.core.model.features import expand
from lrviz.core.model.setup import Setup
from lrviz.core.solver import newton, outliers
from lrviz.core.solver.inference import Uncertainty
from lrviz.core.solver.loose import ALL_LOOSE, LooseWeights
from lrviz.core.solver.newton import Step
from lrviz.core.solver.problem import MOST_WEIGHTS, Problem
from lrviz.core.solver.separability import (
    LoneSplit,
    NormalisedProblem,
    lone_split,
    separates,
    splits_one_off,
)

_SEPARATED_COST = 0.005  # on separable data, stop here, while the field still has a visible edge
_VISIBLE_FALL = 1e-5  # of J in one step
_NEGLIGIBLE_COST = 1e-9
_LEVEL = 1e-7  # a slope that counts as none
_SCORE_MOVES = 0.01  # a step that could move one point's score by this is not at rest
_MARGIN_RUNS = 0.1  # and one that moves a normalised margin by this has no end
_MARGIN_SHARE, _SMALL_MARGIN = 2e-3, 10  # what a step at rest may change of a margin, at least that
_WARM_UP_ROWS = 5_000
_SECOND_LOOK_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Optimum:
    theta: Floats  # where there is no optimum, a point far along the way that J falls
    cost: float
    exists: bool
    exact: bool = True  # False if θ is only the best that rounding lets Newton's method find
    loose: LooseWeights | None = None  # with no optimum, the weights that grow for ever, if known
    limit: Floats | None = None  # and θ where the others have come to rest, if there are others

    def is_limit(self, theta: Floats) -> bool:
        """Return whether, with no optimum, θ has the last values of the weights that have any."""
        return bool(self.loose and self.limit is not None and self.loose.agree(theta, self.limit))


class _Place(NamedTuple):
    theta: Floats
    cost: float
    gradient: Floats


class OptimumFinder:
    """A problem, and what is known of its optimum. Found only when asked for, and only once."""

    def __init__(self, setup: Setup) -> None:
        self.problem = Problem(setup)
        self._optimum: Optimum | None = None

    @cached_property
    def uncertainty(self) -> Uncertainty | None:
        """How sure the optimum is or, if there is none, the limit of the bounded weights."""
        if not Uncertainty.suits(self.problem):
            return None
        optimum = self.optimum()
        if optimum.limit is not None:
            return Uncertainty.of(self.problem, optimum.limit, optimum.loose)
        return Uncertainty.of(self.problem, optimum.theta, self.undetermined)

    @cached_property
    def undetermined(self) -> LooseWeights | None:
        """The weights that many θ fit equally well, since their terms repeat one another."""
        problem = self.problem
        if problem.penalised or problem.rank == len(problem.setup.terms):
            return None
        if math.prod(problem.setup.shape) > MOST_WEIGHTS:
            return None
        return LooseWeights.of(problem.margin_design)

    @cached_property
    def lone_split(self) -> LoneSplit | None:
        return lone_split(self.problem.setup)

    def optimum(self, near: Floats | None = None) -> Optimum:
        if not self.problem.setup.loss.is_convex:  # which minimum is found depends on the start
            return solve(self.problem, near)
        if self._optimum is None:
            self._optimum = solve(self.problem)  # the same, whichever run asks first
        return self._optimum


def solve(problem: Problem, start: Floats | None = None) -> Optimum:
    """The least J (if it is not convex, the least near `start`), or the finding that there is none.

    Near an optimum Newton's steps shrink fast. Where a class can be split off they do not: each
    moves the nearest points' scores by about 1, while J stops changing. A far outlier can do the
    same, and inputs far from zero can lose whole features to rounding, so both get a second look.
    """
    last, plottable = _descend(
        _warm_start(problem) if start is None else _at(problem, start), problem
    )
    if _separated(problem, last):
        return Optimum(last.theta, last.cost, exists=False, loose=ALL_LOOSE)
    if not problem.penalised and splits_one_off(problem, last.theta):
        return _partly_separated(problem, last, plottable)
    if problem.needs_care and not outliers.is_firm(problem, last):
        return _among_outliers(problem, last)
    if problem.kinks is not None:  # which keep θ finite, however the points lie
        slope = np.abs(problem.slopes(last.theta, last.gradient)).max()
        return Optimum(last.theta, last.cost, exists=True, exact=bool(slope < _LEVEL))
    # The whole step may fall on one point, or θ be so far out that no point holds it any more.
    moving = last.length * problem.m**0.5 > _SCORE_MOVES or abs(last.flattest) < newton.FLAT
    rank = len(problem.basis)
    if not moving and rank == len(problem.setup.terms) - problem.idle_terms:
        return Optimum(last.theta, last.cost, exists=True)

    normalised = NormalisedProblem(_sample(problem.setup, _SECOND_LOOK_ROWS))
    sampled = normalised.m < problem.m
    if sampled and (len(normalised.basis) < rank or normalised.setup.shape != problem.setup.shape):
        split = moving  # the sample missed some rare points, so it has no say
    else:  # more points can close a sample's gap, but never open one
        split = (moving or not sampled) and _can_be_split(normalised)
    if split and not problem.penalised:
        return _partly_separated(problem, last, plottable)
    # Under a slight penalty the margins of a class that is split off grow on, to no effect on J.
    at_rest = _margins_hold(problem, last) or (split and _typical_slope(problem, last) < _LEVEL)
    exact = len(normalised.basis) <= rank and last.settled and at_rest
    # J is never negative, so next to nothing is next to the least.
    return Optimum(last.theta, last.cost, exists=True, exact=exact or last.cost < _NEGLIGIBLE_COST)


def _among_outliers(problem: Problem, last: Step) -> Optimum:
    """Return what careful steps have found. They know when they have arrived."""
    exact = last.is_least or last.cost < _NEGLIGIBLE_COST
    if not problem.penalised and (not exact or LooseWeights.of(problem.margin_design, last.theta)):
        normalised = NormalisedProblem(problem.setup)
        if _can_be_split(normalised):
            return _partly_separated(problem, last, last)
        exact &= len(normalised.basis) <= problem.rank
    return Optimum(last.theta, last.cost, exists=True, exact=exact)


def _partly_separated(problem: Problem, last: Step, plottable: Step) -> Optimum:
    """Return a θ with the bounded weights at their limits, and the others still modest."""
    has_arrived = last.is_least if problem.needs_care else last.settled
    loose = None
    if has_arrived and problem.setup.loss.is_convex and last.theta.size <= MOST_WEIGHTS:
        loose = LooseWeights.of(problem.margin_design, last.theta)
    if loose is None or loose.is_all:
        return Optimum(plottable.theta, plottable.cost, exists=False, loose=loose)
    modest = _at(problem, plottable.theta + loose.fixed_part(last.theta - plottable.theta))
    chosen = modest if modest.cost < plottable.cost + _VISIBLE_FALL else last
    return Optimum(chosen.theta, chosen.cost, exists=False, loose=loose, limit=last.theta)


def _at(problem: Problem, theta: Floats) -> _Place:
    return _Place(theta, *problem.evaluate(theta))


def _descend(start: _Place, problem: Problem) -> tuple[Step, Step]:
    """The last step, and the first after which J had all but stopped falling."""
    (theta, cost, gradient), plottable = start, None
    for _ in range(newton.MAX_STEPS):
        taken = outliers.step(problem, theta, cost, gradient)
        if plottable is None and cost - taken.cost < _VISIBLE_FALL:
            plottable = taken
        theta, cost, gradient = taken.theta, taken.cost, taken.gradient
        if taken.settled or _separated(problem, taken):
            break
        if (
            plottable
            and problem.is_wide
            and not problem.penalised
            and splits_one_off(problem, theta)
        ):
            break
    return taken, plottable or taken


def _separated(problem: Problem, taken: Step) -> bool:
    return (
        not problem.penalised and taken.cost < _SEPARATED_COST and separates(problem, taken.theta)
    )


def _can_be_split(normalised: NormalisedProblem) -> bool:
    last = _descend(_at(normalised, np.zeros(normalised.setup.shape)), normalised)[0]
    moves = (np.abs(change).max() for change in normalised.margins(last.change))
    return _separated(normalised, last) or bool(max(moves) > _MARGIN_RUNS)


def _margins_hold(problem: Problem, last: Step) -> bool:
    """Whether the last step changed each margin by only a trifle of itself."""
    pairs = zip(problem.margins(last.change), problem.margins(last.theta), strict=True)
    return all(
        (np.abs(change) < _MARGIN_SHARE * (_SMALL_MARGIN + np.abs(margin))).all()
        for change, margin in pairs
    )


def _typical_slope(problem: Problem, last: Step) -> float:
    """The steepest ∂J/∂θⱼ, in units of feature j's median size.

    A far outlier sets the usual scale, and makes a slope on which the others still slide look flat.
    """
    typical = typical_sizes(
        expand(problem.setup.terms, problem.x[spread(problem.m, _WARM_UP_ROWS)])
    )
    return float(np.abs(problem.theta_gradient(last.gradient) / typical).max())


def _sample(setup: Setup, rows: int) -> Setup:
    """At most `rows` of the points, with λ cut in proportion."""
    if len(setup.data) <= rows:
        return setup
    smaller = replace(setup, data=setup.data.take(spread(len(setup.data), rows)))
    return smaller.with_model(strength=setup.model.strength * rows / len(setup.data))


def _warm_start(problem: Problem) -> _Place:
    """A θ that saves the long early steps: for many rows, the optimum of a sample."""
    setup, zeros = problem.setup, np.zeros(problem.setup.shape)
    if problem.m >= 4 * _WARM_UP_ROWS and not problem.is_wide:
        smaller = _sample(setup, max(_WARM_UP_ROWS, problem.m // 50))
        if smaller.shape == setup.shape and smaller.trainable:
            found = solve(Problem(smaller))
            guessing = setup.loss.example_costs(setup.scores(zeros, problem.x[:1]), problem.y[:1])
            if found.exists and (place := _at(problem, found.theta)).cost < guessing[0]:
                return place
    # J curves most at zeros, so the step from there falls short: stretch it if that helps.
    first = _Place(*newton.step(problem, *_at(problem, zeros))[:3])
    longer = (_at(problem, times * first.theta) for times in (2, 3))
    return min(first, *longer, key=lambda place: place.cost)
