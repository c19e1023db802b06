"""J over a plane of two weights, with the others held still."""

from dataclasses import dataclass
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

    def theta_at(self, first: float, second: float) -> Floats:
        theta = self.held.copy()
        theta.flat[list(self.axes)] = first, second
        return theta


def rows_mapped(setup: Setup) -> Indices:
    """The training rows from which a picture of J is drawn."""
    return spread(setup.m, MOST_ROWS // max(len(setup.family.row_classes), 1))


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
