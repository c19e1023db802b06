"""The coordinates in which descent steps when "Scale features" is on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats

_FARTHEST_MEAN = 1e5  # in typical distances


@dataclass(frozen=True, eq=False)
class Scaling:
    """Feature j becomes (xⱼ − centreⱼ) / scaleⱼ, and θ becomes the weights w with the same z."""

    centre: Floats
    scale: Floats

    @classmethod
    def of(
        cls, blocks: list[Floats], intercept: bool, strength: float, typical: Self | None = None
    ) -> Self:
        """From the features, in blocks of (n, rows): scale = √(variance + 4λ/m).

        The 4λ/m gives the penalised cost the same curvature along every weight. Where an outlier
        drags a mean so far off that taking it away would cost the other points their digits, the
        `typical` centre stands in for it.
        """
        m, n = sum(X.shape[1] for X in blocks), len(blocks[0])
        centre = np.zeros(n)
        if intercept:  # without one, there is nothing to absorb a shift
            first = blocks[0][:, :1]  # measured from here, a constant feature is exactly zero
            centre = first[:, 0] + sum((X - first).sum(axis=1) for X in blocks) / m
            centre[0] = 0
        if typical:
            is_far = np.abs(centre - typical.centre) > _FARTHEST_MEAN * typical.scale
            centre = np.where(is_far, typical.centre, centre)
        deviations = (X - centre[:, None] for X in blocks)
        variance = sum(np.vecdot(D, D) for D in deviations) / m
        scale = np.sqrt(np.asarray(variance + 4 * strength / m))
        scale[scale == 0] = 1
        if intercept:
            scale[0] = 1
        return cls(centre, scale)

    def apply(self, X: Floats) -> Floats:
        """Scale the features X, (n, rows), in place."""
        X -= self.centre[:, None]
        X *= 1 / self.scale[:, None]
        return X

    def theta_of(self, w: Floats) -> Floats:
        """w @ to_theta, without that matrix, which is mostly zeros."""
        theta = w / self.scale
        theta[..., 0] -= theta @ self.centre
        return theta

    def weight_gradient(self, theta_gradient: Floats) -> Floats:
        """∂/∂w, from ∂/∂θ."""
        return (theta_gradient - theta_gradient[..., :1] * self.centre) / self.scale

    @cached_property
    def to_weights(self) -> Floats:
        """w = θ @ to_weights: wⱼ = θⱼ scaleⱼ, and w₀ = θ₀ + Σ θⱼ centreⱼ."""
        matrix = np.diag(self.scale)
        matrix[:, 0] += self.centre
        return matrix

    @cached_property
    def to_theta(self) -> Floats:
        """θ = w @ to_theta."""
        matrix = np.diag(1 / self.scale)
        matrix[:, 0] -= self.centre / self.scale
        return matrix
