"""The costs, as they stand on the board. `solver/kernels.py` has quicker forms of the same.

X is (m, n), a row for each example; y is (m,). A penalty is no part of these.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from lrviz.core.arrays import Floats, Labels, Mask
from lrviz.core.model.hypothesis import log_odds, sigmoid, softmax, softplus
from lrviz.core.words import later


class Loss(ABC):
    name = "cross-entropy"  # in files
    title = later("Cross-entropy")
    is_convex = True
    is_log_likelihood = True  # whether its mean is −(1/m) log L
    steepest: float  # the most that one example's cost can curve in z
    error_latex: str  # what multiplies xⱼ in the gradient

    @abstractmethod
    def example_costs(self, z: Floats, y: Labels) -> Floats:
        """The cost of each example, from its scores."""

    def cost(self, theta: Floats, X: Floats, y: Labels) -> float:
        """J, the mean of those."""
        return float(self.example_costs(theta @ X.T, y).mean())

    @abstractmethod
    def gradient(self, theta: Floats, X: Floats, y: Labels) -> Floats:
        """∂J/∂θ, in θ's shape."""

    @abstractmethod
    def curvatures(self, z: Floats, y: Labels) -> Floats:
        """Each example's second derivatives in z: (m,), or (K, K, m)."""

    def bending(self, z: Floats, y: Labels) -> Callable[[Floats], Floats]:
        """What those second derivatives make of a change in z."""
        curvatures = self.curvatures(z, y)
        if curvatures.ndim == 1:
            return lambda change: curvatures * change
        return lambda change: np.einsum("jkm,km->jm", curvatures, change)

    @abstractmethod
    def margins(self, z: Floats, y: Labels) -> Floats:
        """What must all be positive for no example to be on the wrong side."""

    @abstractmethod
    def formula(self, y: int, class_name: str) -> str:
        """The cost of an example with this outcome, as plain text."""


class CrossEntropy(Loss):
    steepest = 1 / 4
    error_latex = "(h - y)"

    def example_costs(self, z: Floats, y: Labels) -> Floats:
        """−log h if y = 1, and −log(1 − h) if y = 0; from z, since h may round to 0 or 1."""
        return softplus(-self.margins(z, y))

    def gradient(self, theta: Floats, X: Floats, y: Labels) -> Floats:
        m = len(y)
        h = sigmoid(X @ theta)
        gradient: Floats = X.T @ (h - y) / m
        return gradient

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        return sigmoid(z) * sigmoid(-z)  # h (1 − h)

    def margins(self, z: Floats, y: Labels) -> Floats:
        return np.where(y == 1, z, -z)

    def formula(self, y: int, class_name: str) -> str:
        return "−log h" if y == 1 else "−log(1 − h)"


class SquaredError(CrossEntropy):
    name = "squared"
    title = later("Squared error")
    is_convex = is_log_likelihood = False
    steepest = 0.078
    error_latex = r"(h - y)\,h\,(1 - h)"

    def example_costs(self, z: Floats, y: Labels) -> Floats:
        """½ (h − y)²."""
        return self._errors(z, y) ** 2 / 2

    def gradient(self, theta: Floats, X: Floats, y: Labels) -> Floats:
        m, z = len(y), X @ theta
        gradient: Floats = X.T @ (self._errors(z, y) * sigmoid(z) * sigmoid(-z)) / m
        return gradient

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        size = np.abs(self._errors(z, y))
        curvatures: Floats = size**2 * (1 - size) * (2 - 3 * size)
        return curvatures

    def formula(self, y: int, class_name: str) -> str:
        return "½ (h − y)²"

    def _errors(self, z: Floats, y: Labels) -> Floats:
        """h − y, with all its digits where h is close to y."""
        return sigmoid(-self.margins(z, y)) * np.where(y == 1, -1.0, 1.0)


class SoftmaxCrossEntropy(Loss):
    steepest = 1 / 2
    error_latex = "(P_k - [y = k])"

    def example_costs(self, z: Floats, y: Labels) -> Floats:
        """−log P(true class)."""
        return softplus(-log_odds(z, y))

    def gradient(self, theta: Floats, X: Floats, y: Labels) -> Floats:
        m = len(y)
        P = softmax(theta @ X.T)
        gradient: Floats = (P - one_hot(y, len(P))) @ X / m
        return gradient

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        P = softmax(z)
        curvatures: Floats = P * (np.eye(len(P))[:, :, None] - P[:, None])
        return curvatures

    def bending(self, z: Floats, y: Labels) -> Callable[[Floats], Floats]:
        P = softmax(z)
        return lambda change: P * (change - (P * change).sum(axis=0))

    def margins(self, z: Floats, y: Labels) -> Floats:
        """How far each example's own class outscores each other one."""
        own = one_hot(y, len(z))
        margins: Floats = ((z * own).sum(axis=0) - z)[~own]
        return margins

    def formula(self, y: int, class_name: str) -> str:
        return f"−log P({class_name})"


class EachCrossEntropy(CrossEntropy):
    """The sum of K binary costs: for each class, with y = 1 for its own examples."""

    error_latex = "(h_k - [y = k])"

    def example_costs(self, z: Floats, y: Labels) -> Floats:
        costs: Floats = super().example_costs(z, y).sum(axis=0)
        return costs

    def gradient(self, theta: Floats, X: Floats, y: Labels) -> Floats:
        m = len(y)
        h = sigmoid(theta @ X.T)
        gradient: Floats = (h - one_hot(y, len(h))) @ X / m
        return gradient

    def curvatures(self, z: Floats, y: Labels) -> Floats:
        return np.eye(len(z))[:, :, None] * super().curvatures(z, y)

    def bending(self, z: Floats, y: Labels) -> Callable[[Floats], Floats]:
        curvatures = super().curvatures(z, y)
        return lambda change: curvatures * change

    def margins(self, z: Floats, y: Labels) -> Floats:
        return np.where(one_hot(y, len(z)), z, -z)

    def formula(self, y: int, class_name: str) -> str:
        return f"−log h({class_name}) − Σ log(1 − h)"


def one_hot(y: Labels, outcomes: int) -> Mask:
    """[y = k], as (K, m)."""
    is_own: Mask = np.arange(outcomes)[:, None] == y
    return is_own
