"""Newton's method, θ := θ − H⁻¹∇J, safeguarded so that J never rises."""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.hypothesis import log_odds
from lrviz.core.problem import Problem

MAX_STEPS = 200
_SETTLED = 1e-13  # a step that promises J less than this is the last
_SEPARATED_COST = 0.005  # on separable data, stop here, while the field still has a visible edge
_WARM_UP_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Step:
    theta: Floats
    cost: float
    gradient: Floats
    change: Floats  # the full Newton step in θ, before any halving
    settled: bool


@dataclass(frozen=True, eq=False)
class Optimum:
    theta: Floats  # where there is no optimum, a point far along the way that J falls
    cost: float
    exists: bool


def curvatures(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues and eigenvectors, in the problem's basis."""
    hessian = problem.hessian(theta)
    if theta.ndim == 2:  # a shift common to all classes has no curvature: give it some
        hessian += np.kron(np.full((len(theta),) * 2, 1 / len(theta)), np.eye(len(problem.basis)))
    values, vectors = np.linalg.eigh(hessian)
    return values, vectors


def step(problem: Problem, theta: Floats, cost: float, gradient: Floats) -> Step:
    values, vectors = curvatures(problem, theta)
    in_basis = gradient @ problem.basis.T
    slopes = in_basis.ravel() @ vectors
    # Where J is flat or concave, go downhill, but no farther than the scores already reach.
    reach = max(20.0, float(np.abs(theta @ problem.scaling.to_weights).sum()))
    lengths = slopes / np.maximum(np.abs(values), np.abs(slopes) / reach + 1e-15)
    change = (vectors @ lengths).reshape(in_basis.shape) @ problem.basis @ problem.scaling.to_theta
    if theta.ndim == 2:  # the penalty alone decides the common shift, and wants none
        change += (theta - change).mean(axis=0) * (problem.penalty > 0)
    promised = float(slopes @ lengths)

    for halvings in range(40):
        trial = theta - change / 2**halvings
        new_cost, new_gradient = problem.evaluate(trial)
        if new_cost <= cost - 1e-4 * promised / 2**halvings + 1e-15:
            settled = promised < _SETTLED or (halvings > 0 and cost - new_cost < _SETTLED)
            return Step(trial, new_cost, new_gradient, change, settled)
    return Step(theta, cost, gradient, change, settled=True)


def separates(problem: Problem, theta: Floats) -> bool:
    """Whether θ puts every training point strictly on its own side."""
    return bool((log_odds(problem.setup.scores(theta, problem.x), problem.y) > 0).all())


def solve(problem: Problem, start: Floats | None = None) -> Optimum:
    """The least J (for squared error, the least near `start`), or the finding that there is none.

    Near an optimum Newton's steps shrink fast. Where a class can be split off they do not: each
    moves the nearest points' scores by about 1, while J stops changing.
    """
    theta = _warm_start(problem) if start is None else start
    cost, gradient = problem.evaluate(theta)
    unbounded = not problem.penalty.any()
    plottable = None
    for _ in range(MAX_STEPS):
        if unbounded and cost < _SEPARATED_COST and separates(problem, theta):
            return Optimum(theta, cost, exists=False)
        taken = step(problem, theta, cost, gradient)
        if plottable is None and cost - taken.cost < 1e-5:
            plottable = Optimum(taken.theta, taken.cost, exists=False)
        theta, cost, gradient = taken.theta, taken.cost, taken.gradient
        if taken.settled:
            break
    if unbounded and np.abs(problem.setup.scores(taken.change, problem.x)).max() > 0.1:
        return plottable or Optimum(theta, cost, exists=False)
    return Optimum(theta, cost, exists=True)


def _warm_start(problem: Problem) -> Floats:
    """Zeros; or, for many rows, the optimum of a sample, which saves most of the long steps."""
    setup, zeros = problem.setup, np.zeros(problem.setup.shape)
    if problem.m < 4 * _WARM_UP_ROWS:
        return zeros
    sample = setup.data.take(spread(len(setup.data), _WARM_UP_ROWS))
    smaller = replace(setup, data=sample).with_model(
        l2=setup.model.l2 * len(sample) / len(setup.data)
    )
    if smaller.shape != setup.shape or not smaller.trainable:
        return zeros
    found = solve(Problem(smaller))
    helps = found.exists and problem.evaluate(found.theta)[0] < np.log(len(setup.outcome_classes))
    return found.theta if helps else zeros
