"""Solving H d = g by conjugate gradients, from products with H alone."""

from collections.abc import Callable

import numpy as np

from lrviz.core.arrays import Floats

_MOST_PRODUCTS = 250

Product = Callable[[Floats], Floats]


def solved(
    times: Product,
    slopes: Floats,
    tolerance: float,
    most: int = _MOST_PRODUCTS,
    guess: Product = np.copy,
) -> tuple[Floats, bool]:
    """Until what is left of `slopes` is that share of them, or H stops curving upwards.

    `guess` roughly divides by H. Also gives whether it ended within the `most` products.
    """
    change, left, way = np.zeros_like(slopes), slopes.copy(), guess(slopes)
    size = np.vdot(left, way)
    enough = tolerance**2 * size
    for _ in range(most):
        if size <= enough:
            return change, True
        bent = times(way)
        if (curvature := np.vdot(way, bent)) <= 0:
            return change if change.any() else slopes, True
        change += size / curvature * way
        left -= size / curvature * bent
        before, size = size, np.vdot(left, guessed := guess(left))
        way = guessed + size / before * way
    return change, False
