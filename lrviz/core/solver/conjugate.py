"""Solving H d = g by conjugate gradients, from products with H alone."""

from collections.abc import Callable

import numpy as np

from lrviz.core.arrays import Floats

_MOST_PRODUCTS = 250

Product = Callable[[Floats], Floats]


def solved(times: Product, slopes: Floats, tolerance: float) -> Floats:
    """Until what is left of `slopes` is that share of them, or H stops curving upwards."""
    change, left = np.zeros_like(slopes), slopes.copy()
    way, size = slopes.copy(), np.vdot(slopes, slopes)
    enough = tolerance**2 * size
    for _ in range(_MOST_PRODUCTS):
        if size <= enough:
            break
        bent = times(way)
        if (curvature := np.vdot(way, bent)) <= 0:
            return change if change.any() else slopes
        change += size / curvature * way
        left -= size / curvature * bent
        before, size = size, np.vdot(left, left)
        way = left + size / before * way
    return change
