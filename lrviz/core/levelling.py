"""A second look at awkward points: those far from zero, or with far outliers among them."""

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.features import expand
from lrviz.core.problem import Problem
from lrviz.core.setup import Setup


class Levelled(Problem):
    """The same points, brought near zero, with each one's features cut to the same size.

    Neither change alters whether a class can be split off, nor how many features are independent,
    but here rounding hides neither answer. Its J and θ are of no other use.
    """

    centred = False

    def __init__(self, setup: Setup) -> None:
        x = setup.examples()[0]
        # With terms left out, moving the origin would make it another model.
        self._middle = np.median(x, axis=0) * (not setup.model.terms_off)
        distances = np.abs(x - self._middle).T
        self._spread = np.array([np.median(d[d > 0]) if d.any() else 1 for d in distances])
        super().__init__(setup.with_model(l2=0.0, loss="cross-entropy"))

    def _expand(self, x: Floats) -> Floats:
        near = np.clip((x - self._middle) / self._spread, -1e30, 1e30)  # degree 8 stays finite
        features = expand(self.setup.terms, near)
        sizes = np.abs(features).max(axis=0)
        levelled: Floats = features / np.where(sizes > 0, sizes, 1)
        return levelled
