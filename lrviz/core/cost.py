"""The costs. Each takes a block of examples and gives sums over it, with its derivatives.

X is (n, m), one column an example; w is (n,) in the binary model and (K, n) in softmax.
"""

from typing import Protocol

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.hypothesis import sigmoid, softmax


class Cost(Protocol):
    steepest: float  # the most that one example's cost can curve in z
    X: Floats

    def __init__(self, X: Floats, y: Labels, outcomes: int) -> None: ...

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]: ...

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """The second derivatives along the rows of `basis`, (r, n)."""


class CrossEntropy:
    """−y log h − (1 − y) log(1 − h).

    With u = z where y = 0 and u = −z where y = 1, both cases are log(1 + eᵘ), and the error
    |h − y| is g(u). So the sign goes into X once, and a step takes one exp an example.
    """

    steepest = 1 / 4

    def __init__(self, X: Floats, y: Labels, outcomes: int) -> None:
        self.X = X * (1.0 - 2 * y)
        self._ones = _ONES[: len(y)]

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        u = w.dot(self.X)
        # Past u = 40, log(1 + eᵘ) is u to the last bit, so nothing overflows and nothing is lost.
        e = np.exp(np.minimum(u, _FORTY))
        costs = np.maximum(np.log1p(e), u, out=u)
        e /= e + _ONE
        return costs.dot(self._ones), self.X.dot(e)  # Σ cost, Σ (h − y) x

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        X = basis @ self.X
        hessian: Floats = (X * self._curvature(w @ self.X)) @ X.T
        return hessian

    def _curvature(self, u: Floats) -> Floats:
        wrong = sigmoid(-np.abs(u))
        return wrong * (1 - wrong)  # h (1 − h)


class SquaredError(CrossEntropy):
    """½ (h − y)², which is not convex in θ. As above, |h − y| = g(u)."""

    steepest = 0.078

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        error = sigmoid(w @ self.X)
        gradient = self.X @ (error * error * (1 - error))  # Σ (h − y) h (1 − h) x
        return float(error @ error) / 2, gradient

    def _curvature(self, u: Floats) -> Floats:
        error = sigmoid(u)
        return error * error * (1 - error) * (2 - 3 * error)


class SoftmaxCrossEntropy:
    """−log P(true class) = log Σⱼ exp(zⱼ) − z of the true class."""

    steepest = 1 / 2

    def __init__(self, X: Floats, y: Labels, outcomes: int) -> None:
        self.X = X
        self._class_sums = (np.arange(outcomes)[:, None] == y) @ X.T
        self._true = (y.astype(np.intp) * len(y) + np.arange(len(y))).astype(np.intp)
        self._ones, self._each_class = _ONES[: len(y)], _ONES[:outcomes]

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        z = w.dot(self.X)
        z -= np.maximum.reduce(z)
        true = z.take(self._true)
        P = np.exp(z, out=z)
        total = self._each_class.dot(P)
        P /= total
        costs = np.log(total) - true
        return costs.dot(self._ones), P.dot(self.X.T) - self._class_sums  # Σ (Pₖ − [y = k]) x

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """Block (j, k) is Σ Pⱼ ([j = k] − Pₖ) x xᵀ."""
        X, r = basis @ self.X, len(basis)
        weighted = (softmax(w @ self.X)[:, None] * X).reshape(len(w) * r, X.shape[1])
        hessian: Floats = -(weighted @ weighted.T)
        for k in range(len(w)):
            own = slice(k * r, (k + 1) * r)
            hessian[own, own] += weighted[own] @ X.T
        return hessian


# On a few hundred points NumPy's overhead is most of a step: a dot product with ones is its
# quickest sum, and it takes arrays more quickly than Python numbers.
_ONES = np.ones(16_384)
_ONE, _FORTY = np.array(1.0), np.array(40.0)
