"""Names for the kinds of array that lrviz passes about."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


def spread(count: int, most: int) -> Indices:
    """At most `most` of range(count), in order, spread evenly but in step with no pattern."""
    if count <= most:
        return np.arange(count)
    edges = np.arange(most + 1) * count // most
    return np.random.default_rng(0).integers(edges[:-1], edges[1:], dtype=np.intp)
