"""The costs. Each takes a block of examples and gives sums over it, with its derivatives.

X is (n, m), one column an example; w is (n,) in the binary model and (K, n) in softmax.
"""

from typing import Protocol

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.features import MAX_CHUNK
from lrviz.core.hypothesis import sigmoid, softmax


class Cost(Protocol):
    steepest: float  # the most that one example's cost can curve in z
    X: Floats

    def __init__(self, X: Floats, y: Labels, outcomes: int) -> None: ...

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]: ...

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """The second derivatives along the rows of `basis`, (r, n)."""

    def margins(self, w: Floats) -> Floats:
        """By how much each example's own outcome outscores each other outcome."""


class CrossEntropy:
    """−y log h − (1 − y) log(1 − h).

    With u = z where y = 0 and u = −z where y = 1, both cases are log(1 + eᵘ), and the error
    |h − y| is g(u). So the sign goes into X once, and a step takes one exp an example.
    """

    steepest = 1 / 4

    def __init__(self, X: Floats, y: Labels, outcomes: int) -> None:
        self.X = X * (1.0 - 2 * y)
        self._ones, self._forties = _ONES[: len(y)], _FORTIES[: len(y)]

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        u = w.dot(self.X)
        # Past u = 40, log(1 + eᵘ) is u to the last bit, so nothing overflows and nothing is lost.
        e = np.minimum(u, self._forties)
        np.exp(e, out=e)
        costs = np.maximum(np.log1p(e), u, out=u)
        e /= e + _ONE
        return costs.dot(self._ones), self.X.dot(e)  # Σ cost, Σ (h − y) x

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """Σ h (1 − h) x xᵀ."""
        X = basis.dot(self.X)
        hessian: Floats = (X * self._curvature(w.dot(self.X))).dot(X.T)
        return hessian

    def margins(self, w: Floats) -> Floats:
        margins: Floats = -(w @ self.X)
        return margins

    def _curvature(self, u: Floats) -> Floats:
        e = np.exp(-np.abs(u))
        curvature: Floats = e / np.square(e + _ONE)  # h (1 − h), with all its digits at any u
        return curvature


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
        """Block (j, k) is −Σ Pⱼ Pₖ x xᵀ, and block (j, j) makes its row of blocks sum to zero."""
        X, P = basis.dot(self.X), softmax(w.dot(self.X))
        K, (r, m) = len(P), X.shape
        hessian = np.zeros((K, K, r, r))
        for j in range(1, K):
            weighted = (P[j] * P[:j])[:, None] * X
            hessian[j, :j] = hessian[:j, j] = -weighted.reshape(j * r, m).dot(X.T).reshape(j, r, r)
        hessian[range(K), range(K)] = -hessian.sum(axis=1)
        return hessian.swapaxes(1, 2).reshape(K * r, K * r)

    def margins(self, w: Floats) -> Floats:
        z = w @ self.X
        return np.delete(z.take(self._true) - z, self._true)


# On a few hundred points NumPy's overhead is most of a step: a dot product with ones is its
# quickest sum, and it takes arrays more quickly than Python numbers.
_ONES, _FORTIES, _ONE = np.ones(MAX_CHUNK), np.full(MAX_CHUNK, 40.0), np.array(1.0)
