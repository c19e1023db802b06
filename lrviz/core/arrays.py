"""Names for the kinds of array that lrviz passes about, and two small helpers."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

GOLDEN = (5**0.5 - 1) / 2  # the fractions of its multiples spread evenly


def spread(count: int, most: int) -> Indices:
    """At most `most` of range(count), in order, spread evenly but in step with no pattern."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    return np.random.default_rng(0).integers(edges[:-1], edges[1:], dtype=np.intp)


def round_up(value: float) -> float:
    """The least of …, 0.5, 1, 2, 5, 10, … that is at least `value`."""
    decade = 10.0 ** math.floor(math.log10(value))
    return next(decade * n for n in (1, 2, 5, 10, 20) if decade * n >= value)
