"""The update rules. A new optimiser is a class here and a row in OPTIMISERS."""

import math
from functools import lru_cache

import numpy as np

from lrviz.core import newton
from lrviz.core.arrays import Floats, Indices
from lrviz.core.problem import Problem
from lrviz.core.setup import Descent
from lrviz.core.words import later

# The automatic α is this share of 1/L: slow enough that the boundary's swing can be followed.
AUTO_RATE_SHARE = 1 / 12


class GradientDescent:
    """θⱼ := θⱼ − α ∂J/∂θⱼ, for every j at once. With scaling on, the same rule for w."""

    title = later("Gradient descent")
    settings: tuple[str, ...] = ("rate", "scale")  # the fields of Descent that it heeds
    stochastic = False

    def __init__(self, problem: Problem, descent: Descent, velocity: Floats | None = None) -> None:
        self.problem, self.descent, self.velocity = problem, descent, velocity
        self.rate = descent.rate or self._automatic_rate()
        scaling = problem.scaling
        # Times the gradient in w, this is α∇J in the stepping coordinates, in θ's units.
        self._stride = self.rate * (scaling.to_theta if descent.scale else scaling.to_weights.T)

    def step(self, theta: Floats, cost: float, gradient: Floats, number: int) -> Floats:
        """The next θ, from this one, its J and gradient, and the count of steps so far."""
        stepped: Floats = theta - gradient.dot(self._stride)
        return stepped

    @property
    def batch_size(self) -> int:
        return self.problem.m

    def batch(self, number: int) -> Indices | None:
        """The training rows that this step uses; None for all."""
        return None

    def _automatic_rate(self) -> float:
        steepness = self.problem.steepness(self.descent.scale, self.batch_size)
        # Two digits, so that the α on show is the α in use.
        return float(f"{AUTO_RATE_SHARE / (steepness or 1):.1e}")


class Momentum(GradientDescent):
    """v := βv + α∇J, then θ := θ − v."""

    title = later("Momentum")
    settings = ("rate", "scale", "momentum")

    def step(self, theta: Floats, cost: float, gradient: Floats, number: int) -> Floats:
        carried = 0 if self.velocity is None else self.descent.momentum * self.velocity
        self.velocity = velocity = carried + gradient.dot(self._stride)
        stepped: Floats = theta - velocity
        return stepped


class MiniBatch(GradientDescent):
    """The gradient of a few examples stands in for the whole. Each pass shuffles them anew."""

    title = later("Mini-batch")
    settings: tuple[str, ...] = ("rate", "scale", "batch")
    stochastic = True

    def step(self, theta: Floats, cost: float, gradient: Floats, number: int) -> Floats:
        return super().step(
            theta, cost, self.problem.batch_gradient(theta, self.batch(number)), number
        )

    @property
    def batch_size(self) -> int:
        return min(self.descent.batch, self.problem.m)

    def batch(self, number: int) -> Indices:
        size = self.batch_size
        epoch, index = divmod(number, math.ceil(self.problem.m / size))
        return _shuffled(self.problem.m, self.descent.seed, epoch)[index * size :][:size]


class Stochastic(MiniBatch):
    """One example a step."""

    title = later("Stochastic")
    settings = ("rate", "scale")

    @property
    def batch_size(self) -> int:
        return 1


class Newton(GradientDescent):
    """θ := θ − H⁻¹∇J."""

    title = later("Newton's method")
    settings = ()

    def step(self, theta: Floats, cost: float, gradient: Floats, number: int) -> Floats:
        return newton.step(self.problem, theta, cost, gradient).theta


OPTIMISERS: dict[str, type[GradientDescent]] = {
    "gd": GradientDescent,
    "sgd": Stochastic,
    "minibatch": MiniBatch,
    "momentum": Momentum,
    "newton": Newton,
}


@lru_cache(maxsize=2)
def _shuffled(m: int, seed: int, epoch: int) -> Indices:
    """Keyed by seed and pass alone, so that replaying a step draws the same batch."""
    return np.random.default_rng([seed, epoch]).permutation(m)
