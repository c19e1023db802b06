"""Newton's method, θ := θ − H⁻¹∇J, safeguarded so that J never rises."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.model import matrices
from lrviz.core.solver import conjugate, kinked
from lrviz.core.solver.problem import Problem

MAX_STEPS = 200
FLAT = 1e-12  # a curvature below this is none
SETTLED = 1e-13  # a step that promises J less than this is the last
ENOUGH = 1e-4  # the share of its promise that a step must keep
ROUNDING = 1e-15

_LEAST_REACH = 20.0  # how far a step may always move the scores
_MOST_HALVINGS = 40
_LOOSEST = 0.3  # the share of the slope that an inexact step may leave
_DAMPING = 0.05  # of what would keep an inexact step within reach, wherever J is flat
_LEAST_PRODUCTS = 20
_MOST_KINKED_DENSE = 1200  # moving weights, for which their own Hessian is formed


class Step(NamedTuple):
    theta: Floats
    cost: float
    gradient: Floats
    change: Floats  # the full Newton step in θ, before any halving
    length: float  # how far that moves the scores, RMS
    flattest: float  # the Hessian's least eigenvalue or, with no Hessian, its curvature that way
    settled: bool
    is_least: bool = False  # a careful step has shown that no θ has a lower J


class _Proposal(NamedTuple):
    change: Floats
    promised: float
    length: float
    flattest: float


def curvatures(problem: Problem, theta: Floats) -> tuple[Floats, Floats]:
    """The Hessian's eigenvalues and eigenvectors, in the problem's basis."""
    hessian = problem.hessian(theta)
    if problem.setup.family.is_redundant:  # a common shift has no curvature: give it some
        hessian += _common_shift(len(theta), len(problem.basis))
    return matrices.eigenpairs(hessian)


@lru_cache(maxsize=2)
def _common_shift(classes: int, size: int) -> Floats:
    return np.tile(np.eye(size) / classes, (classes, classes))


def step(problem: Problem, theta: Floats, cost: float, gradient: Floats) -> Step:
    # Where J is flat or concave, go downhill, but no farther than the scores already reach.
    w = theta.dot(problem.scaling.to_weights)
    reach = max(_LEAST_REACH, sum(map(abs, w.ravel().tolist())))
    propose = _kinked if problem.kinks is not None else _inexact if problem.is_wide else _exact
    change, promised, length, flattest = propose(problem, theta, gradient, reach)
    if problem.penalised and problem.setup.family.is_redundant:  # only it cares for the shift
        change = theta - problem.best_shifted(theta - change)

    for halvings in range(_MOST_HALVINGS):
        trial = theta - change / 2**halvings
        new_cost, new_gradient = problem.evaluate(trial)
        if new_cost <= cost - ENOUGH * promised / 2**halvings + ROUNDING:
            settled = promised < SETTLED or (halvings > 0 and cost - new_cost < SETTLED)
            return Step(trial, new_cost, new_gradient, change, length, flattest, settled)
    return Step(theta, cost, gradient, change, length, flattest, settled=True)


def _exact(problem: Problem, theta: Floats, gradient: Floats, reach: float) -> _Proposal:
    values, vectors = curvatures(problem, theta)
    in_basis = gradient.dot(problem.basis.T)
    slopes = in_basis.ravel().dot(vectors)
    lengths = slopes / np.maximum(np.abs(values), np.abs(slopes) / reach + ROUNDING)
    change = vectors.dot(lengths).reshape(in_basis.shape).dot(problem.basis)
    return _Proposal(
        change.dot(problem.scaling.to_theta),
        float(slopes.dot(lengths)),
        float(lengths.dot(lengths)) ** 0.5,
        float(values[0]) if len(values) else 1.0,  # none, if every feature is zero
    )


def _inexact(problem: Problem, theta: Floats, gradient: Floats, reach: float) -> _Proposal:
    """With no Hessian. It is solved more closely as the slope flattens."""
    basis, times = problem.basis, problem.hessian_times(theta, problem.is_well_conditioned)
    slopes = gradient.dot(basis.T)
    size = float(np.linalg.norm(slopes))
    damping = _DAMPING * size / reach + ROUNDING

    def damped(way: Floats) -> Floats:
        bent: Floats = times(way.dot(basis)).dot(basis.T) + damping * way
        return bent

    tolerance = min(_LOOSEST, size**0.5)
    patience = _LEAST_PRODUCTS + min(len(basis) // 8, problem.m // 100)  # about what a guess costs
    lengths, is_close = conjugate.solved(damped, slopes, tolerance, patience)
    if not is_close:  # a few points hold all the curvature, as where classes are nearly split
        guess = _by_rows(problem, theta, damping)
        lengths, _ = conjugate.solved(damped, slopes, tolerance, guess=guess)
    promised, length = float(np.vdot(slopes, lengths)), float(np.linalg.norm(lengths))
    change = problem.scaling.theta_of(lengths.dot(basis))
    return _Proposal(change, promised, length, promised / length**2 if length else 1.0)


def _by_rows(problem: Problem, theta: Floats, damping: float) -> conjugate.Product:
    """Divides by each row of θ's own part of the Hessian, as if the rows were independent."""
    unit = np.eye(len(problem.basis))
    parts = problem.row_hessians(theta) + damping * unit
    inverses = np.array([matrices.solution(part, unit) for part in parts])

    def unshifted(way: Floats) -> Floats:
        return way - way.mean(axis=0) if problem.setup.family.is_redundant else way

    def guess(way: Floats) -> Floats:
        rows = np.atleast_2d(unshifted(way))
        return unshifted((inverses @ rows[..., None]).reshape(way.shape))

    return guess


def _kinked(problem: Problem, theta: Floats, gradient: Floats, reach: float) -> _Proposal:
    kinks, scaling = problem.kinks, problem.scaling
    assert kinks is not None
    w, slopes = theta.dot(scaling.to_weights), problem.slopes(theta, gradient)
    size = float(np.linalg.norm(slopes))
    damping, tolerance = _DAMPING * size / reach + FLAT, min(_LOOSEST, size**0.5)
    kinks = np.broadcast_to(kinks, w.shape)
    moving = kinked.worth_moving(w, slopes, kinks)
    if moving.sum() <= _MOST_KINKED_DENSE and problem.setup.loss.is_convex:
        hessian = problem.hessian_among(theta, moving) + damping * np.eye(moving.sum())

        def divide(free: Mask, slopes: Floats) -> Floats:
            change = np.zeros_like(slopes)
            change[free] = matrices.solution(hessian[free][:, free], slopes[free])
            return change

        landing, part = w.copy(), (w[moving], gradient[moving], kinks[moving])
        landing[moving] = kinked.lowest(*part, hessian.dot, divide, tolerance)
    else:
        product = problem.hessian_times(theta)

        def times(way: Floats) -> Floats:
            return product(way) + damping * way

        def solve(free: Mask, slopes: Floats) -> Floats:
            return conjugate.solved(lambda way: times(way) * free, slopes, max(tolerance, 0.05))[0]

        landing = kinked.lowest(w, gradient, kinks, times, solve, tolerance)
    promised = np.vdot(gradient, w - landing) + (kinks * (np.abs(w) - np.abs(landing))).sum()
    change = theta - scaling.theta_of(landing)  # so that θ − change is exactly zero where that is
    return _Proposal(change, max(float(promised), 0), float(np.linalg.norm(w - landing)), 1.0)
