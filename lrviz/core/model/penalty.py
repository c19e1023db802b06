"""What J adds for large weights. A new penalty is a class here and a row in PENALTIES."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.words import later


class Penalty(ABC):
    """A convex, smooth part that curves by no more than `shares`; and `kinks` times each |θ|.

    `costs` is of the whole, but `gradient` and `curvatures` are of the smooth part alone.
    """

    title: str
    formula: str  # as plain text
    power = 2  # of θ, and so of the inputs' units in λ

    def __init__(self, strength: float, m: int, acts_on: Sequence[bool]) -> None:
        self.shares: Floats = strength / max(m, 1) * np.array(acts_on, float)  # λ/m, by term
        self.is_on = bool(self.shares.any())
        self.kinks: Floats | None = None

    @abstractmethod
    def costs(self, theta: Floats) -> Floats:
        """What each weight adds to J."""

    @abstractmethod
    def gradient(self, theta: Floats) -> Floats: ...

    @abstractmethod
    def curvatures(self, theta: Floats) -> Floats:
        """The second derivative along each weight."""

    @abstractmethod
    def slope_latex(self, weight: str) -> str:
        """The derivative, without its λ/m."""

    def best_shift(self, theta: Floats) -> Floats:
        """What to take from every row of θ to leave the least penalty; it may be approximate."""
        curvature = self.curvatures(theta).sum(axis=0)
        slope = self.gradient(theta).sum(axis=0)
        shift: Floats = np.divide(slope, curvature, out=np.zeros_like(slope), where=curvature > 0)
        return shift


class L2(Penalty):
    title = later("L2 penalty")
    formula = "λ/(2m) Σθ²"

    def costs(self, theta: Floats) -> Floats:
        return self.shares * theta * theta / 2

    def gradient(self, theta: Floats) -> Floats:
        return self.shares * theta

    def curvatures(self, theta: Floats) -> Floats:
        return np.broadcast_to(self.shares, theta.shape)

    def slope_latex(self, weight: str) -> str:
        return weight


class L1(Penalty):
    title = later("L1 penalty")
    formula = "λ/m Σ|θ|"
    power = 1

    def __init__(self, strength: float, m: int, acts_on: Sequence[bool]) -> None:
        super().__init__(strength, m, acts_on)
        self._each, self.shares = self.shares, np.zeros_like(self.shares)
        self.kinks = self._each if self.is_on else None

    def costs(self, theta: Floats) -> Floats:
        return self._each * np.abs(theta)

    def gradient(self, theta: Floats) -> Floats:
        return np.zeros_like(theta)

    def curvatures(self, theta: Floats) -> Floats:
        return np.zeros_like(theta)

    def slope_latex(self, weight: str) -> str:
        return ""

    def best_shift(self, theta: Floats) -> Floats:
        """A median of each term's weights: of the many, the one nearest to no shift."""
        ordered = np.sort(theta, axis=0)
        shift: Floats = np.clip(0, ordered[(len(theta) - 1) // 2], ordered[len(theta) // 2])
        return shift * (self._each > 0)


def shrunk(values: Floats, by: Floats) -> Floats:
    """Each moved towards zero by so much, but not past it."""
    moved: Floats = values - np.clip(values, -by, by)
    return moved


def least_slope(theta: Floats, gradient: Floats, kinks: Floats | None) -> Floats:
    """J's gradient, from that of its smooth part. At a kink it is the gentlest slope there."""
    if kinks is None:
        return gradient
    return np.where(theta == 0, shrunk(gradient, kinks), gradient + kinks * np.sign(theta))


PENALTIES: dict[str, type[Penalty]] = {"l2": L2, "l1": L1}
