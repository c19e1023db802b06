"""The weights that the data does not fix: those that grow for ever, or that repeat others."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.model import matrices
from lrviz.core.model.dependence import condensed, equally_sized
from lrviz.core.solver.margins import RANK_TOLERANCE, MarginDesign, errors_of
from lrviz.core.solver.scaling import Scaling

_NO_PULL = 1e-9  # on the weights, in typical units, by a point that has been split off
_SQUARE = 1e-6  # the cosine of what counts as a right angle


@dataclass(frozen=True, eq=False)
class LooseWeights:
    """The directions in which θ can move without changing any margin that still matters to J.

    A sum of weights has a best value only if it is at right angles to all of them.
    """

    scaling: Scaling | None = None  # None if every direction is loose
    directions: Floats | None = None  # (count, weights), orthonormal in that scaling

    @classmethod
    def of(cls, design: MarginDesign, limit: Floats | None = None) -> Self | None:
        """Return None if there are none. The margins that grow for ever are large at `limit`."""
        setup = design.setup
        triangles = []
        for block in design.blocks:
            matters = np.ones((*block.signs.shape[:2], block.features.shape[1]), dtype=bool)
            if limit is not None:
                errors = errors_of(block.margins(limit @ design.scaling.to_weights))
                matters = errors * block.sizes > _NO_PULL * design.m
            features = equally_sized(block.features)
            triangles += [
                np.kron(block.signs[margin], condensed([features[:, matters[margin]].T]))
                for margin in np.ndindex(matters.shape[:2])
                if matters[margin].any()
            ]
        if not any(triangle.any() for triangle in triangles):
            return cls()
        triangle = condensed([np.vstack(triangles)])
        lengths = np.linalg.norm(triangle.reshape(-1, len(setup.terms)), axis=0)
        lengths = np.where(lengths > 0, lengths / lengths.max(), 1)
        lengths /= lengths[0]  # a scaling leaves the intercept as it is
        rows = triangle.shape[1] // len(lengths)
        sizes, directions = matrices.singular_pairs(triangle / np.tile(lengths, rows))
        directions = directions[sizes <= RANK_TOLERANCE * sizes[0]]
        if len(directions) <= setup.family.is_redundant * len(setup.terms):  # only common shifts
            return None
        return cls(Scaling(design.scaling.centre, design.scaling.scale * lengths), directions)

    @property
    def is_all(self) -> bool:
        return self.directions is None

    def moves(self, sums: Floats) -> Mask:
        """Return whether each of the sums of weights, (count, rows of θ, terms), is loose."""
        if self.scaling is None or self.directions is None:
            return np.ones(len(sums), dtype=bool)
        along = self.scaling.weight_gradient(sums).reshape(len(sums), self.directions.shape[1])
        loose_part = np.linalg.norm(along @ self.directions.T, axis=1)
        is_loose: Mask = loose_part > _SQUARE * np.linalg.norm(along, axis=1)
        return is_loose

    def moves_gains(self, contrast_rows: Floats, changes: Floats) -> Mask:
        """Return whether what a contrast gains by each change of the features is loose."""
        if self.is_all:
            return np.ones(len(changes), dtype=bool)
        return self.moves(contrast_rows[:, None] * changes[:, None])

    def fixed_part(self, change: Floats) -> Floats:
        """Return a change of θ without its part along the loose directions."""
        if self.scaling is None or self.directions is None:
            return np.zeros_like(change)
        w = (change @ self.scaling.to_weights).ravel()
        w -= self.directions @ w @ self.directions
        return self.scaling.theta_of(w.reshape(change.shape))

    def agree(self, theta: Floats, limit: Floats) -> bool:
        """Return whether θ has the limit's values wherever the data fixes them."""
        if self.scaling is None:
            return False
        gap, whole = (
            np.linalg.norm(self.fixed_part(each) @ self.scaling.to_weights)
            for each in (theta - limit, limit)
        )
        return bool(gap < _SQUARE * (1 + whole))


ALL_LOOSE = LooseWeights()  # as when every point is separated
