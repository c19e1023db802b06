"""The update rules. A new optimiser is a class here and a row in OPTIMISERS."""

import math
from functools import lru_cache
from typing import ClassVar

import numpy as np

from lrviz.core.arrays import Floats, Indices
from lrviz.core.model import penalty
from lrviz.core.model.setup import Descent
from lrviz.core.solver import outliers
from lrviz.core.solver.problem import Problem
from lrviz.core.words import later

Memory = tuple[Floats, ...]  # what one step hands to the next: arrays of θ's shape, or none yet

# The automatic α is this share of 1/L: slow enough that the boundary's swing can be followed.
AUTO_RATE_SHARE = 1 / 12


class GradientDescent:
    """θⱼ := θⱼ − α ∂J/∂θⱼ, for every j at once. With scaling on, the same rule for w."""

    title: ClassVar[str] = later("Gradient descent")
    settings: ClassVar[tuple[str, ...]] = ("rate", "scale")  # the fields of Descent that it heeds
    memory_names: ClassVar[tuple[str, ...]] = ()
    stochastic: ClassVar[bool] = False
    is_second_order: ClassVar[bool] = False  # it ends in a few steps, and J never rises

    def __init__(self, problem: Problem, descent: Descent, memory: Memory = ()) -> None:
        self.problem, self.descent, self.memory = problem, descent, memory
        self.rate = descent.rate or self._automatic_rate()
        scaling = problem.scaling
        self._alpha = self.rate * (scaling.to_theta if descent.scale else scaling.to_weights.T)

    def alpha_times(self, gradient: Floats) -> Floats:
        """α∇J in the stepping coordinates, as a change of θ. `gradient` is with respect to w."""
        change: Floats = gradient.dot(self._alpha)
        return change

    def step(self, theta: Floats, cost: float, gradient: Floats, index: int) -> Floats:
        """The next θ, from this one, its J and gradient, and the count of steps so far."""
        return self.shrunk(theta - self.alpha_times(gradient))

    def shrunk(self, theta: Floats) -> Floats:
        """Under L1, a step ends by taking αλ/m from each weight's size, and stops it at zero."""
        kinks, scaling = self.problem.penalty.kinks, self.problem.scaling
        if kinks is None:
            return theta
        if not self.descent.scale:
            return penalty.shrunk(theta, self.rate * kinks)
        nearer = penalty.shrunk(theta, self.rate * kinks / scaling.scale**2)
        nearer[..., 0] += (theta - nearer) @ scaling.centre  # so that w₀ stays
        return nearer

    @staticmethod
    def rule_latex(letter: str, weight: str, slope: str) -> str:
        """From θ's letter, one weight as it is stepped, and J's slope along that weight."""
        return rf"{weight} := {weight} - \alpha\,{slope}"

    def workings(self, change: Floats) -> dict[str, Floats]:
        """What else the written step shows, in θ's units, before θ falls by `change`."""
        zeros = [np.zeros_like(change)] * len(self.memory_names)
        return dict(zip(self.memory_names, self.memory or zeros, strict=True))

    @property
    def batch_size(self) -> int:
        return self.problem.m

    def batch(self, index: int) -> Indices | None:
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
    memory_names = ("v",)

    def step(self, theta: Floats, cost: float, gradient: Floats, index: int) -> Floats:
        carried = self.descent.momentum * self.memory[0] if self.memory else 0
        velocity = carried + self.alpha_times(gradient)
        stepped = self.shrunk(theta - velocity)
        self.memory = (velocity if self.problem.kinks is None else theta - stepped,)
        return stepped

    @staticmethod
    def rule_latex(letter: str, weight: str, slope: str) -> str:
        return rf"v_j := \beta v_j + \alpha\,{slope}, \quad {weight} := {weight} - v_j"


class MiniBatch(GradientDescent):
    """The gradient of a few examples stands in for the whole. Each pass shuffles them anew."""

    title = later("Mini-batch")
    settings: ClassVar[tuple[str, ...]] = ("rate", "scale", "batch")
    stochastic = True

    def step(self, theta: Floats, cost: float, gradient: Floats, index: int) -> Floats:
        return super().step(
            theta, cost, self.problem.batch_gradient(theta, self.batch(index)), index
        )

    @property
    def batch_size(self) -> int:
        return min(self.descent.batch, self.problem.m)

    def batch(self, index: int) -> Indices:
        size = self.batch_size
        epoch, place = divmod(index, math.ceil(self.problem.m / size))
        return _shuffled(self.problem.m, self.descent.seed, epoch)[place * size :][:size]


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
    is_second_order = True

    def step(self, theta: Floats, cost: float, gradient: Floats, index: int) -> Floats:
        return outliers.step(self.problem, theta, cost, gradient).theta

    @staticmethod
    def rule_latex(letter: str, weight: str, slope: str) -> str:
        return rf"{letter} := {letter} - t\,H^{{-1}}\nabla J, \quad t \le 1"

    def workings(self, change: Floats) -> dict[str, Floats]:
        return {"t H⁻¹∇J": change}


OPTIMISERS: dict[str, type[GradientDescent]] = {
    "gd": GradientDescent,
    "sgd": Stochastic,
    "minibatch": MiniBatch,
    "momentum": Momentum,
    "newton": Newton,
}


def optimiser_of(descent: Descent) -> type[GradientDescent]:
    return OPTIMISERS[descent.optimizer]


@lru_cache(maxsize=2)
def _shuffled(m: int, seed: int, epoch: int) -> Indices:
    """Keyed by seed and pass alone, so that replaying a step draws the same batch."""
    return np.random.default_rng([seed, epoch]).permutation(m)
