"""Newton's step under an L1 penalty: the least of a quadratic plus Σ kinks·|w|."""

from collections.abc import Callable

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.model.penalty import least_slope
from lrviz.core.solver.conjugate import Product

_MOST_ROUNDS = 40
_LEAST_FREED = 100
_SHORTENINGS = (1, 0.5, 0.25, 0.1)


def worth_moving(w: Floats, slopes: Floats, kinks: Floats) -> Mask:
    """Those that are not at their kinks, and the steepest of the rest."""
    is_free = (w != 0) | (kinks == 0)
    pulls = np.where(is_free, 0, np.abs(slopes))
    count = min(max(_LEAST_FREED, int(is_free.sum()) // 2), pulls.size)
    moving: Mask = is_free | ((pulls > 0) & (pulls >= np.sort(pulls, axis=None)[-count]))
    return moving


def lowest(
    w: Floats,
    gradient: Floats,
    kinks: Floats,
    times: Product,
    solve: Callable[[Mask, Floats], Floats],
    tolerance: float,
) -> Floats:
    """Each round solves for the weights that are free to move, and stops at zero any that cross.

    `times` multiplies by the Hessian, and `solve` divides by its part for some of the weights.
    """

    def height(at: Floats) -> tuple[float, Floats]:
        bent = times(at - w)
        rise = np.vdot(at - w, gradient + bent / 2) + (kinks * (np.abs(at) - np.abs(w))).sum()
        return float(rise), gradient + bent

    here, level, smooth = w, 0.0, gradient
    enough = tolerance * np.linalg.norm(least_slope(w, gradient, kinks))
    for _ in range(_MOST_ROUNDS):
        slopes = least_slope(here, smooth, kinks)
        if np.linalg.norm(slopes) <= enough:
            break
        is_pinned = (here == 0) & (kinks > 0)
        change = solve(~is_pinned | (slopes != 0), slopes)
        while (is_uphill := is_pinned & (change * slopes < 0)).any():
            slopes = np.where(is_uphill, 0, slopes)
            change = solve(~is_pinned | (slopes != 0), slopes)
        crosses = (kinks > 0) & (here * change > 0)
        zero_at = np.divide(here, change, out=np.full_like(here, np.inf), where=crosses)
        first = min(zero_at.min(), 1.0)  # up to there the quadratic is sure to fall
        for share in [*(each for each in _SHORTENINGS if each > first), first]:
            trial = np.where(zero_at <= share, 0, here - share * change)
            lower, there = height(trial)
            if lower < level:
                break
        if lower > level:
            break
        here, level, smooth = trial, lower, there
    return here
