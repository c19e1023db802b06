"""An honest account of how training is going, from J's history and the gradient."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from lrviz.core.arrays import Floats

GRADIENT_TOLERANCE = 1e-6  # on the length of the gradient in scaled coordinates
COST_TOLERANCE = 1e-8  # and on J's distance from the optimum
SCORE_TOLERANCE = 0.01  # where J is not convex, on how far Newton's step would move the scores
SETTLED_SLOPE = 2e-4  # where there is no optimum, the boundary has stopped moving by this
SEPARATED_SLOPE, SEPARATED_COST = 4e-3, 0.1  # or by these, if no point is wrong
RUNAWAY = 1e12  # a step that would multiply the starting J by this is not taken
_LAST_DIGIT = 1e-11
_NOISE = 1e-9  # a relative change of J that may be rounding
_STEEP = 1e-3
_RECENT, _RUN = 24, 8  # the steps in which a pattern is looked for, and the fewest that make one


class Status(StrEnum):
    CONVERGED = "converged"
    UNFINISHED = "unfinished"
    SEPARABLE = "separable"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"


@dataclass(frozen=True)
class Verdict:
    status: Status = Status.UNFINISHED
    ended: bool = False  # there is nothing more to see, so playing should pause
    imprecise: bool = False  # rounding keeps θ from the optimum


def at_rest(costs: Floats, slope: float, to_the_last_digit: bool) -> bool:
    """Newton's method closes in so fast that it may as well go on to the last digit."""
    if not to_the_last_digit:
        return slope < GRADIENT_TOLERANCE
    return bool(slope < _LAST_DIGIT or (len(costs) > 1 and costs[-2] - costs[-1] < _LAST_DIGIT))


def diverging(costs: Floats) -> bool:
    """J has risen eight steps running, to a hundred times where it began."""
    is_high = len(costs) > _RUN and costs[-1] > 100 * max(costs[0], 1)
    return bool(is_high and (np.diff(costs[-_RUN - 1 :]) > 0).all())


def oscillating(costs: Floats, slope: float) -> bool:
    """J still rises and falls, or stays level on a steep slope, as when θ hops to and fro."""
    recent = costs[-_RECENT:]
    changes = recent[1:] - recent[:-1]
    if len(changes) < _RUN or changes.max() < 0:
        return False
    noise = _NOISE * recent[-1]
    rises, falls = (changes > noise).sum(), (changes < -noise).sum()
    level = (
        len(recent) == _RECENT and rises == falls == 0 and slope > _STEEP and costs[0] != costs[-1]
    )
    return bool(level or (rises >= 3 and falls >= 3))


def stalled(costs: Floats) -> bool:
    """Over the last quarter of a long run, J was no lower than over the quarter before."""
    quarter = len(costs) // 4
    return quarter >= 128 and bool(
        costs[-quarter:].mean() > 0.999 * costs[-2 * quarter : -quarter].mean()
    )
