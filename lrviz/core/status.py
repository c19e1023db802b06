"""An honest account of how training is going, from J's history and the gradient."""

from enum import StrEnum

import numpy as np

from lrviz.core.arrays import Floats

GRADIENT_TOLERANCE = 1e-6  # on the length of the gradient in scaled coordinates
COST_TOLERANCE = 1e-8  # and on J's distance from the optimum
RUNAWAY = 1e12  # a step that would multiply the starting J by this is not taken
_RECENT = 24


class Status(StrEnum):
    CONVERGED = "converged"
    UNFINISHED = "unfinished"
    SEPARABLE = "separable"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"


def diverging(costs: Floats) -> bool:
    """J has risen eight steps running, to a hundred times where it began."""
    return bool(
        len(costs) > 8 and costs[-1] > 100 * max(costs[0], 1) and (np.diff(costs[-9:]) > 0).all()
    )


def oscillating(costs: Floats, slope: float) -> bool:
    """J still rises and falls, or stays level on a steep slope, as when θ hops to and fro."""
    recent = costs[-_RECENT:]
    changes = recent[1:] - recent[:-1]
    if len(changes) < 8 or changes.max() < 0:
        return False
    noise = 1e-9 * recent[-1]
    rises, falls = (changes > noise).sum(), (changes < -noise).sum()
    level = (
        len(recent) == _RECENT and rises == falls == 0 and slope > 1e-3 and costs[0] != costs[-1]
    )
    return bool(level or (rises >= 3 and falls >= 3))


def stalled(costs: Floats) -> bool:
    """Over the last quarter of a long run, J was no lower than over the quarter before."""
    quarter = len(costs) // 4
    return quarter >= 128 and bool(
        costs[-quarter:].mean() > 0.999 * costs[-2 * quarter : -quarter].mean()
    )
