"""Newton's method, θ := θ − H⁻¹∇J, safeguarded so that J never rises."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.solver.problem import Problem

MAX_STEPS = 200
FLAT = 1e-12  # a curvature below this is none
_SETTLED = 1e-13  # a step that promises J less than this is the last
_LEAST_REACH = 20.0  # how far a step may always move the scores
_MOST_HALVINGS = 40
_ENOUGH = 1e-4  # the share of its promise that a step must keep
_ROUNDING = 1e-15


class Step(NamedTuple):
    theta: Floats
    cost: float
    gradient: Floats
    change: Floats  # the full Newton step in θ, before any halving
    length: float  # how far that moves the scores, RMS
    flattest: float  # the Hessian's least eigenvalue
    settled: bool


def curvatures(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues and eigenvectors, in the problem's basis."""
    hessian = problem.hessian(theta)
    if (
        problem.setup.family.is_redundant
    ):  # a shift common to all classes has no curvature: give it some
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
    reach = max(_LEAST_REACH, sum(map(abs, theta.dot(scaling.to_weights).ravel().tolist())))
    lengths = slopes / np.maximum(np.abs(values), np.abs(slopes) / reach + _ROUNDING)
    change = vectors.dot(lengths).reshape(in_basis.shape).dot(basis).dot(scaling.to_theta)
    if problem.penalised and problem.setup.family.is_redundant:  # only it cares for the shift
        change += problem.penalty.best_shift(theta - change)
    flattest = float(values[0]) if len(values) else 1.0  # none, if every feature is zero
    promised, length = float(slopes.dot(lengths)), float(lengths.dot(lengths)) ** 0.5

    for halvings in range(_MOST_HALVINGS):
        trial = theta - change / 2**halvings
        new_cost, new_gradient = problem.evaluate(trial)
        if new_cost <= cost - _ENOUGH * promised / 2**halvings + _ROUNDING:
            settled = promised < _SETTLED or (halvings > 0 and cost - new_cost < _SETTLED)
            return Step(trial, new_cost, new_gradient, change, length, flattest, settled)
    return Step(theta, cost, gradient, change, length, flattest, settled=True)
