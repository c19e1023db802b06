"""Whether some points can be split off without error, so that J has no least value."""

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.features import expand
from lrviz.core.model.setup import Setup
from lrviz.core.solver.problem import Problem

_FARTHEST = 1e30  # in typical distances, so that degree 8 stays finite


def separates(problem: Problem, theta: Floats) -> bool:
    """Whether θ puts every training point strictly on its own side."""
    return all((margins > 0).all() for margins in problem.margins(theta))


def splits_one_off(problem: Problem, theta: Floats) -> bool:
    """Whether any one of several separate models does, as in one against the rest."""
    least = [margins.min(axis=-1) for margins in problem.margins(theta)]
    return bool((np.min(least, axis=0) > 0).any())


def typical_sizes(rows: Floats) -> Floats:
    """Each row's median size, zeros apart. Unlike a mean, no far outlier can move it."""
    return np.array([np.median(row[row > 0]) if row.any() else 1 for row in np.abs(rows)])


class NormalisedProblem(Problem):
    """The same points, brought near zero, with each one's features cut to the same size.

    Neither change alters whether a class can be split off, nor how many features are independent,
    but here rounding hides neither answer. Its J and θ are of no other use.
    """

    centred = False

    def __init__(self, setup: Setup) -> None:
        x = setup.examples()[0]
        # With terms left out, moving the origin would make it another model.
        self._middle = np.zeros(x.shape[1]) if setup.model.terms_off else np.median(x, axis=0)
        self._spread = typical_sizes((x - self._middle).T)
        self._middle[list(setup.data.levels)], self._spread[list(setup.data.levels)] = 0, 1
        super().__init__(setup.with_model(strength=0.0, loss=setup.family.losses[0].name))

    def _expand(self, x: Floats) -> Floats:
        near = np.clip((x - self._middle) / self._spread, -_FARTHEST, _FARTHEST)
        features = expand(self.setup.terms, near)
        sizes = np.abs(features).max(axis=0)
        normalised: Floats = features / np.where(sizes > 0, sizes, 1)
        return normalised
