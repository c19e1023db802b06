"""Newton's method, θ := θ − H⁻¹∇J, safeguarded so that J never rises."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.features import expand
from lrviz.core.levelling import Levelled
from lrviz.core.problem import Problem
from lrviz.core.setup import Setup

MAX_STEPS = 200
_SETTLED = 1e-13  # a step that promises J less than this is the last
_SEPARATED_COST = 0.005  # on separable data, stop here, while the field still has a visible edge
_NEGLIGIBLE_COST = 1e-9
_LEVEL = 1e-7  # a slope that counts as none
_WARM_UP_ROWS = 5_000
_SECOND_LOOK_ROWS = 100_000


class Step(NamedTuple):
    theta: Floats
    cost: float
    gradient: Floats
    change: Floats  # the full Newton step in θ, before any halving
    length: float  # how far that moves the scores, RMS
    flattest: float  # the Hessian's least eigenvalue
    settled: bool


@dataclass(frozen=True, eq=False)
class Optimum:
    theta: Floats  # where there is no optimum, a point far along the way that J falls
    cost: float
    exists: bool
    exact: bool = True  # False if θ is only the best that rounding lets Newton's method find


def curvatures(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues and eigenvectors, in the problem's basis."""
    hessian = problem.hessian(theta)
    if theta.ndim == 2:  # a shift common to all classes has no curvature: give it some
        hessian += _common_shift(len(theta), len(problem.basis))
    values, vectors = np.linalg.eigh(hessian)
    return values, vectors


@lru_cache(maxsize=2)
def _common_shift(classes: int, size: int) -> Floats:
    return np.tile(np.eye(size) / classes, (classes, classes))


def step(problem: Problem, theta: Floats, cost: float, gradient: Floats) -> Step:
    values, vectors = curvatures(problem, theta)
    basis, scaling = problem.basis, problem.scaling
    in_basis = gradient.dot(basis.T)
    slopes = in_basis.ravel().dot(vectors)
    # Where J is flat or concave, go downhill, but no farther than the scores already reach.
    reach = max(20.0, sum(map(abs, theta.dot(scaling.to_weights).ravel().tolist())))
    lengths = slopes / np.maximum(np.abs(values), np.abs(slopes) / reach + 1e-15)
    change = vectors.dot(lengths).reshape(in_basis.shape).dot(basis).dot(scaling.to_theta)
    if theta.ndim == 2 and problem.penalised:  # the penalty wants no common shift
        change += (theta - change).mean(axis=0) * (problem.penalty > 0)
    flattest = float(values[0]) if len(values) else 1.0  # none, if every feature is zero
    promised, length = float(slopes.dot(lengths)), float(lengths.dot(lengths)) ** 0.5

    for halvings in range(40):
        trial = theta - change / 2**halvings
        new_cost, new_gradient = problem.evaluate(trial)
        if new_cost <= cost - 1e-4 * promised / 2**halvings + 1e-15:
            settled = promised < _SETTLED or (halvings > 0 and cost - new_cost < _SETTLED)
            return Step(trial, new_cost, new_gradient, change, length, flattest, settled)
    return Step(theta, cost, gradient, change, length, flattest, settled=True)


def separates(problem: Problem, theta: Floats) -> bool:
    """Whether θ puts every training point strictly on its own side."""
    return all((margins > 0).all() for margins in problem.margins(theta))


def solve(problem: Problem, start: Floats | None = None) -> Optimum:
    """The least J (for squared error, the least near `start`), or the finding that there is none.

    Near an optimum Newton's steps shrink fast. Where a class can be split off they do not: each
    moves the nearest points' scores by about 1, while J stops changing. A far outlier can do the
    same, and inputs far from zero can lose whole features to rounding, so both get a second look.
    """
    last, plottable = _descend(problem, _warm_start(problem) if start is None else start)
    if _separated(problem, last):
        return Optimum(last.theta, last.cost, exists=False)
    # The whole step may fall on one point, or θ be so far out that no point holds it any more.
    moving = last.length**2 * problem.m > 1e-4 or abs(last.flattest) < 1e-12
    rank = len(problem.basis)
    if not moving and rank == len(problem.setup.terms):
        return Optimum(last.theta, last.cost, exists=True)

    levelled = Levelled(_sample(problem.setup, _SECOND_LOOK_ROWS))
    sampled = levelled.m < problem.m
    if sampled and (len(levelled.basis) < rank or levelled.setup.shape != problem.setup.shape):
        split = moving  # the sample missed some rare points, so it has no say
    else:  # more points can close a sample's gap, but never open one
        split = (moving or not sampled) and _can_be_split(levelled)
    if split and not problem.penalised:
        return Optimum(plottable.theta, plottable.cost, exists=False)
    # Under a slight penalty the margins of a class that is split off grow on, to no effect on J.
    at_rest = _margins_hold(problem, last) or (split and _typical_slope(problem, last) < _LEVEL)
    exact = len(levelled.basis) <= rank and last.settled and at_rest
    # J is never negative, so next to nothing is next to the least.
    return Optimum(last.theta, last.cost, exists=True, exact=exact or last.cost < _NEGLIGIBLE_COST)


def _descend(problem: Problem, theta: Floats) -> tuple[Step, Step]:
    """The last step, and the first after which J had all but stopped falling."""
    cost, gradient = problem.evaluate(theta)
    plottable = None
    for _ in range(MAX_STEPS):
        taken = step(problem, theta, cost, gradient)
        if plottable is None and cost - taken.cost < 1e-5:
            plottable = taken
        theta, cost, gradient = taken.theta, taken.cost, taken.gradient
        if taken.settled or _separated(problem, taken):
            break
    return taken, plottable or taken


def _separated(problem: Problem, taken: Step) -> bool:
    return (
        not problem.penalised and taken.cost < _SEPARATED_COST and separates(problem, taken.theta)
    )


def _can_be_split(levelled: Levelled) -> bool:
    last = _descend(levelled, np.zeros(levelled.setup.shape))[0]
    moves = (np.abs(change).max() for change in levelled.margins(last.change))
    return _separated(levelled, last) or bool(max(moves) > 0.1)


def _margins_hold(problem: Problem, last: Step) -> bool:
    """Whether the last step changed each margin by only a trifle of itself."""
    pairs = zip(problem.margins(last.change), problem.margins(last.theta), strict=True)
    return all((np.abs(change) < 2e-3 * (10 + np.abs(margin))).all() for change, margin in pairs)


def _typical_slope(problem: Problem, last: Step) -> float:
    """The steepest ∂J/∂θⱼ, in units of feature j's median size.

    A far outlier sets the usual scale, and makes a slope on which the others still slide look flat.
    """
    sizes = np.abs(expand(problem.setup.terms, problem.x[spread(problem.m, _WARM_UP_ROWS)]))
    typical = [np.median(row[row > 0]) if row.any() else 1 for row in sizes]
    return float(np.abs(problem.theta_gradient(last.gradient) / typical).max())


def _sample(setup: Setup, rows: int) -> Setup:
    """At most `rows` of the points, with λ cut in proportion."""
    if len(setup.data) <= rows:
        return setup
    smaller = replace(setup, data=setup.data.take(spread(len(setup.data), rows)))
    return smaller.with_model(l2=setup.model.l2 * rows / len(setup.data))


def _warm_start(problem: Problem) -> Floats:
    """A θ that saves the long early steps: for many rows, the optimum of a sample."""
    setup, zeros = problem.setup, np.zeros(problem.setup.shape)
    if problem.m >= 4 * _WARM_UP_ROWS:
        smaller = _sample(setup, max(_WARM_UP_ROWS, problem.m // 50))
        if smaller.shape == setup.shape and smaller.trainable:
            found, guessing = solve(Problem(smaller)), np.log(len(setup.outcome_classes))
            if found.exists and problem.evaluate(found.theta)[0] < guessing:
                return found.theta
    # J curves most at zeros, so the step from there falls short: stretch it if that helps.
    theta = step(problem, zeros, *problem.evaluate(zeros)).theta
    return min((theta, 2 * theta, 3 * theta), key=lambda longer: problem.evaluate(longer)[0])
