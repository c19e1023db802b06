"""J over a plane of two weights, with the others held still."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, Mask, spread
from lrviz.core.model.features import expand
from lrviz.core.model.setup import Setup
from lrviz.core.progress import report
from lrviz.core.run.scene import Limits, spans_of
from lrviz.core.solver import weights
from lrviz.core.solver.optimum import OptimumFinder

MOST_ROWS = 2000
GRID = 81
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
        rows = spread(len(y), MOST_ROWS // len(np.atleast_2d(held)))
        X, y = expand(setup.terms, x[rows]), y[rows]
        thetas = np.repeat(held.reshape(1, -1), GRID, axis=0)
        thetas[:, axes[0]] = np.linspace(*limits[:2], GRID)
        every_y, costs = np.tile(y, GRID), np.empty((GRID, GRID))
        for line, second in zip(costs, np.linspace(*limits[2:], GRID), strict=True):
            report()
            thetas[:, axes[1]] = second
            batch = thetas.reshape(GRID, *held.shape)
            z = np.moveaxis(batch @ X, 0, -2).reshape(*held.shape[:-1], -1)
            line[:] = setup.loss.example_costs(z, every_y).reshape(GRID, -1).mean(axis=1)
            line += setup.penalty.costs(batch).reshape(GRID, -1).sum(axis=1)
        return cls(axes, held, limits, costs, len(y))

    def theta_at(self, first: float, second: float) -> Floats:
        theta = self.held.copy()
        theta.flat[list(self.axes)] = first, second
        return theta


def axes_for(setup: Setup, chosen: tuple[int, int] | None) -> tuple[int, int]:
    """Those chosen, if θ has them; else the two slopes or, with one input, θ₀ and θ₁."""
    if chosen and chosen[0] != chosen[1] and max(chosen) < np.prod(setup.shape):
        return chosen
    has_two_slopes = len(setup.terms) > 2 and setup.has_intercept and len(setup.data.inputs) == 2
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
    if old and not _outside(old, points).any():
        too_wide = spans_of(old) > _MOST_SLACK * spans_of(_around(points, units))
        if not too_wide.any():
            return old
    limits = _around(points[:2], units)
    while (outside := _outside(limits, points)).any():
        limits = _around(points[: outside.argmax() + 1], units)
    return limits


def _around(points: Floats, units: Floats) -> Limits:
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.maximum(0.45 * (high - low), 2 * units) + _LEAST_SPAN * np.abs(high)
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return left, right, bottom, top


def _outside(limits: Limits, points: Floats) -> Mask:
    low, high = np.reshape(limits, (2, 2)).T
    outside: Mask = ((points < low) | (points > high)).any(axis=1)
    return outside
