"""What J adds for large weights. A new penalty is a class here and a row in PENALTIES."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.words import later


class Penalty(ABC):
    """It must be convex and smooth, and curve by no more than `shares`."""

    title: str
    formula: str  # as plain text

    def __init__(self, strength: float, m: int, acts_on: Sequence[bool]) -> None:
        self.shares: Floats = strength / max(m, 1) * np.array(acts_on, float)  # λ/m, by term
        self.is_on = bool(self.shares.any())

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


PENALTIES: dict[str, type[Penalty]] = {"l2": L2}
