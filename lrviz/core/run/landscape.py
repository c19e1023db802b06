"""J over a plane of two weights, with the others held still."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, Indices, Mask, spread
from lrviz.core.model.features import expand
from lrviz.core.model.setup import Setup
from lrviz.core.model.slice import axes_of
from lrviz.core.progress import report
from lrviz.core.run.scene import Limits, spans_of
from lrviz.core.solver import weights
from lrviz.core.solver.optimum import OptimumFinder
from lrviz.core.solver.problem import Problem

MOST_ROWS = 2000
GRID = 81
_NUDGE = 1e-3  # of the window, to measure a slope
_MOST_SLACK = 5  # how many times wider than need be a window may stay
_LEAST_SPAN = 1e-9  # of the weights' size, so that floats can tell the limits apart


@dataclass(frozen=True, eq=False)
class Landscape:
    axes: tuple[int, int]  # positions in θ, flattened
    held: Floats  # θ, whose other weights the plane keeps
    limits: Limits
    costs: Floats  # (GRID, GRID), a row for each value of the second weight
    rows: int  # how many it was drawn from

    @classmethod
    def of(cls, setup: Setup, axes: tuple[int, int], held: Floats, limits: Limits) -> Self:
        x, y = setup.examples()
        rows = rows_mapped(setup)
        X, y = expand(setup.terms, x[rows]), y[rows]
        # The scores, and the penalty, are those at `held` plus what each of the two weights adds.
        scores, penalties = [], []
        for axis, ends in zip(axes, (limits[:2], limits[2:]), strict=True):
            unit = np.zeros_like(held)
            unit.flat[axis] = 1
            shifts = np.linspace(*ends, GRID) - held.flat[axis]
            scores.append((unit @ X)[..., None, :] * shifts[:, None])
            thetas = held + np.multiply.outer(shifts, unit)
            penalties.append(setup.penalty.costs(thetas).reshape(GRID, -1).sum(axis=1))
        across, every_y = (held @ X)[..., None, :] + scores[0], np.tile(y, GRID)
        costs = penalties[0] + penalties[1][:, None] - setup.penalty.costs(held).sum()
        for row, line in enumerate(costs):
            report()
            z = (across + scores[1][..., row, None, :]).reshape(*held.shape[:-1], -1)
            line += setup.loss.example_costs(z, every_y).reshape(GRID, -1).mean(axis=1)
        return cls(axes, held, limits, costs, len(y))

    def corrected(self, problem: Problem) -> Self:
        """Return it with the height and the slope that all the rows give at `held`."""
        errors = []
        for axis, ends in zip(self.axes, (self.limits[:2], self.limits[2:]), strict=True):
            nudge = np.zeros_like(self.held)
            nudge.flat[axis] = _NUDGE * (ends[1] - ends[0])
            offset, tilt = sampling_error(problem, self.held, nudge)
            nudges = (np.linspace(*ends, GRID) - self.held.flat[axis]) / nudge.flat[axis]
            errors.append(offset / 2 + tilt * nudges)
        return replace(self, costs=np.maximum(self.costs + errors[0] + errors[1][:, None], 0))

    def theta_at(self, first: float, second: float) -> Floats:
        theta = self.held.copy()
        theta.flat[list(self.axes)] = first, second
        return theta


def rows_mapped(setup: Setup) -> Indices:
    """The training rows from which a picture of J is drawn."""
    return spread(setup.m, MOST_ROWS // max(len(setup.family.row_classes), 1))


def costs_along(setup: Setup, theta: Floats, direction: Floats, shifts: Floats) -> Floats:
    """Return J of the mapped rows at θ plus each shift times the direction."""
    x, y = setup.examples()
    rows = rows_mapped(setup)
    X, thetas = expand(setup.terms, x[rows]), theta + np.multiply.outer(shifts, direction)
    z = (theta @ X)[..., None, :] + (direction @ X)[..., None, :] * shifts[:, None]
    costs = setup.loss.example_costs(
        z.reshape(*theta.shape[:-1], -1), np.tile(y[rows], len(shifts))
    )
    penalties = setup.penalty.costs(thetas).reshape(len(shifts), -1).sum(axis=1)
    totals: Floats = costs.reshape(len(shifts), -1).mean(axis=1) + penalties
    return totals


def sampling_error(problem: Problem, theta: Floats, nudge: Floats) -> tuple[float, float]:
    """Return what J of the mapped rows lacks at θ, and how much more it lacks with each nudge.

    With these added, a picture from a sample has the true height and slope at θ. Without them it
    would show a way downhill from the optimum.
    """
    if len(rows_mapped(problem.setup)) == problem.m:
        return 0.0, 0.0
    shifts = np.array([-1.0, 1.0])
    true = [problem.evaluate(theta + shift * nudge)[0] for shift in shifts]
    before, after = (true - costs_along(problem.setup, theta, nudge, shifts)).tolist()
    return (before + after) / 2, (after - before) / 2


def axes_for(setup: Setup, chosen: tuple[int, int] | None) -> tuple[int, int]:
    """Those chosen, if θ has them; else the two slopes or, with one input, θ₀ and θ₁."""
    if chosen and chosen[0] != chosen[1] and max(chosen) < np.prod(setup.shape):
        return chosen
    if setup.data.image_side and not setup.model.inputs_off and not setup.model.terms_off:
        first, second = axes_of(setup.data, ())  # pixels that are inked
        return first + 1, second + 1
    has_two_slopes = len(setup.terms) > 2 and setup.has_intercept and len(setup.factors) > 1
    return (1, 2) if has_two_slopes else (0, 1)


def anchor(finder: OptimumFinder) -> tuple[Floats, bool]:
    """Where to hold the other weights, and whether that is the optimum.

    Without an optimum, it is the best θ under a slight penalty.
    """
    optimum, setup = finder.optimum(), finder.problem.setup
    if optimum.exists:
        return optimum.theta, True
    return OptimumFinder(
        setup.with_model(strength=weights.suggested_strength(setup))
    ).optimum().theta, False


def framing(path: Floats, centre: Floats, units: Floats, old: Limits | None) -> Limits:
    """A window that holds the path, (steps, 2), and the centre: the old one, if it serves.

    A new one grows only at the steps that leave it, so it is the same at any speed of play.
    """
    points = np.vstack([centre, path])
    if old and holds(old, points):
        too_wide = spans_of(old) > _MOST_SLACK * spans_of(_around(points, units))
        if not too_wide.any():
            return old
    limits = _around(points[:2], units)
    while (outside := _outside(limits, points)).any():
        limits = _around(points[: outside.argmax() + 1], units)
    return limits


def holds(limits: Limits, points: Floats) -> bool:
    return not _outside(limits, points).any()


def _around(points: Floats, units: Floats) -> Limits:
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.maximum(0.45 * (high - low), 2 * units) + _LEAST_SPAN * np.abs(high)
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return left, right, bottom, top


def _outside(limits: Limits, points: Floats) -> Mask:
    low, high = np.reshape(limits, (2, 2)).T
    outside: Mask = ((points < low) | (points > high)).any(axis=1)
    return outside
