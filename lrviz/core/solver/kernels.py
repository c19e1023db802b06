"""A loss over one block of examples: its sum, gradient and Hessian, as quickly as NumPy allows.

X is (n, m), a column for each example. Tests hold the fused kernels equal to `model/cost.py`.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.model.cost import CrossEntropy, EachCrossEntropy, Loss, SoftmaxCrossEntropy, one_hot
from lrviz.core.model.features import MAX_CHUNK
from lrviz.core.model.hypothesis import LINEAR_FROM, sigmoid, softmax

# On a few hundred points NumPy's overhead is most of a step: a dot product with ones is its
# quickest sum, and it takes arrays more quickly than Python numbers.
_ONES, _LINEAR_FROM, _ONE = np.ones(MAX_CHUNK), np.full(MAX_CHUNK, LINEAR_FROM), np.array(1.0)
_NEGLIGIBLE = 1e-30  # some processors are very slow on numbers that nearly underflow
_SLIGHT = 1e-4  # of the greatest curvature

# Without AVX-512, NumPy takes exp and log one number at a time, and they are most of a step. So a
# long block takes one log for a product of many factors, and softmax saves one class's exp.
_LONG = 1024  # examples
_FACTORS = 16  # each within e^±LINEAR_FROM, so that their product can be held
_LEAST_FACTOR, _MOST_EXPONENT = math.exp(-LINEAR_FROM), 700
_SMALL_COST = 0.01  # below this mean, 1 + odds has lost too many of the odds' digits


def _sum_of_logs(values: Floats) -> float:
    grouped = len(values) // _FACTORS * _FACTORS
    products = np.multiply.reduce(values[:grouped].reshape(_FACTORS, -1))
    return float(np.add.reduce(np.log(products))) + math.log(math.prod(values[grouped:].tolist()))


class Kernel:
    """For any loss, from its plain formulas."""

    def __init__(self, loss: Loss, X: Floats, y: Labels, outcomes: int) -> None:
        self.loss, self.X, self.y = loss, X, y

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        """Both summed over the examples."""
        m, X = len(self.y), self.X.T
        return m * self.loss.cost(w, X, self.y), m * self.loss.gradient(w, X, self.y)

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """The second derivatives along the rows of `basis`, (r, n), for each row of w in turn."""
        X = basis.dot(self.X)
        return np.block([[(X * each).dot(X.T) for each in row] for row in self._curvatures(w)])

    def hessian_among(self, w: Floats, rows: Indices, terms: Indices) -> Floats:
        """Along some single weights, each given by its row of w (in order) and its term."""
        X, curvatures = self.X[terms], self._curvatures(w)
        return np.vstack([X[rows == k].dot((X * row[rows]).T) for k, row in enumerate(curvatures)])

    def _curvatures(self, w: Floats) -> Floats:
        rows = len(np.atleast_2d(w))
        return self.loss.curvatures(w.dot(self.X), self.y).reshape(rows, rows, -1)

    def hessian_times(self, w: Floats, roughly: bool) -> Callable[[Floats], Floats]:
        """Multiplies a change of w by the Hessian, which is never formed.

        `roughly` keeps seven digits, and takes half the time.
        """
        bending, X = self.loss.bending(w.dot(self.X), self.y), self._short_X if roughly else self.X

        def times(change: Floats) -> Floats:
            bent = bending(change.astype(X.dtype).dot(X))
            bent[np.abs(bent) < _NEGLIGIBLE] = 0
            product: Floats = bent.astype(X.dtype).dot(X.T)
            return product

        return times

    @cached_property
    def _short_X(self) -> NDArray[np.float32]:
        return self.X.astype(np.float32)

    def row_roots(self, w: Floats, basis: Floats) -> Iterator[Floats]:
        """For each row of w, R such that R Rᵀ is nearly its own block of the Hessian."""
        own = np.abs(self._curvatures(w).diagonal().T)
        matters = own > _SLIGHT * own.max(axis=1, keepdims=True)
        some = matters.any(axis=0)
        X = basis.dot(self.X[:, some])
        for each, kept in zip(own, matters, strict=True):
            yield X[:, kept[some]] * np.sqrt(each[kept])

    def margins(self, w: Floats) -> Floats:
        return self.loss.margins(w.dot(self.X), self.y)


class BinaryKernel(Kernel):
    """With u = z where y = 0 and u = −z where y = 1, the cost is log(1 + eᵘ) and |h − y| is g(u).

    So the sign goes into X once, and a step takes one exp an example.
    """

    def __init__(self, loss: Loss, X: Floats, y: Labels, outcomes: int) -> None:
        super().__init__(loss, X * (1.0 - 2 * y), y, outcomes)
        self._ones, self._linear_from = _ONES[: len(y)], _LINEAR_FROM[: len(y)]

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        u, m = w.dot(self.X), len(self.y)
        is_quick = m >= _LONG and u.max() < LINEAR_FROM
        odds = np.exp(u if is_quick else np.minimum(u, self._linear_from))  # lest it overflow
        totals = odds + _ONE
        cost = _sum_of_logs(totals) if is_quick else 0.0
        if not is_quick or cost < _SMALL_COST * m:
            cost = np.maximum(np.log1p(odds), u, out=u).dot(self._ones)
        errors = np.divide(odds, totals, out=odds)
        return cost, self.X.dot(errors)  # Σ cost, Σ (h − y) x

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        """Σ h (1 − h) x xᵀ."""
        X, lesser_odds = basis.dot(self.X), np.exp(-np.abs(w.dot(self.X)))
        hessian: Floats = (X * (lesser_odds / np.square(lesser_odds + _ONE))).dot(X.T)
        return hessian

    def margins(self, w: Floats) -> Floats:
        margins: Floats = -(w @ self.X)
        return margins


class SoftmaxKernel(Kernel):
    """The cost is log Σⱼ exp(zⱼ), less the z of the true class."""

    def __init__(self, loss: Loss, X: Floats, y: Labels, outcomes: int) -> None:
        super().__init__(loss, X, y, outcomes)
        self._class_sums = one_hot(y, outcomes) @ X.T
        self._true = (y.astype(np.intp) * len(y) + np.arange(len(y))).astype(np.intp)
        self._ones, self._each_class = _ONES[: len(y)], _ONES[:outcomes]

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        if len(self.y) >= _LONG and (found := self._against_the_first(w)):
            return found
        z = w.dot(self.X)
        z -= np.maximum.reduce(z)
        true = z.take(self._true)
        P = np.exp(z, out=z)
        total = self._each_class.dot(P)
        P /= total
        costs = np.log(total) - true
        return costs.dot(self._ones), P.dot(self.X.T) - self._class_sums  # Σ (Pₖ − [y = k]) x

    def _against_the_first(self, w: Floats) -> tuple[float, Floats] | None:
        """With the first class's score taken from all. None if a number is too extreme for that."""
        P = np.empty((len(w), len(self.y)))
        z = np.dot(w[1:] - w[0], self.X, out=P[1:])
        if not z.max() < _MOST_EXPONENT:
            return None
        P[0] = 1
        np.exp(z, out=z)
        P /= self._each_class.dot(P)
        true = P.take(self._true)
        if not true.min() > _LEAST_FACTOR:
            return None
        gradient = np.empty_like(w)
        gradient[1:] = P[1:].dot(self.X.T) - self._class_sums[1:]
        gradient[0] = -self._each_class[1:].dot(gradient[1:])  # since the Pₖ sum to 1
        return abs(_sum_of_logs(true)), gradient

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


class EachKernel(Kernel):
    """One against the rest. Its models share nothing, so the Hessian has only diagonal blocks."""

    def __init__(self, loss: Loss, X: Floats, y: Labels, outcomes: int) -> None:
        super().__init__(loss, X, y, outcomes)
        self._signs = 1.0 - 2 * one_hot(y, outcomes)

    def value_and_gradient(self, w: Floats) -> tuple[float, Floats]:
        u = w.dot(self.X) * self._signs  # as in BinaryKernel
        odds = np.exp(np.minimum(u, LINEAR_FROM))
        costs = np.maximum(np.log1p(odds), u, out=u)
        return costs.sum(), (self._signs * odds / (odds + _ONE)).dot(self.X.T)

    def hessian(self, w: Floats, basis: Floats) -> Floats:
        X, z = basis.dot(self.X), w.dot(self.X)
        hessian = np.zeros((len(w), len(X), len(w), len(X)))
        for k, curvatures in enumerate(sigmoid(z) * sigmoid(-z)):
            hessian[k, :, k] = (X * curvatures).dot(X.T)
        return hessian.reshape(len(w) * len(X), -1)


_FUSED: dict[type[Loss], type[Kernel]] = {
    CrossEntropy: BinaryKernel,
    SoftmaxCrossEntropy: SoftmaxKernel,
    EachCrossEntropy: EachKernel,
}


def kernel_for(loss: Loss, X: Floats, y: Labels, outcomes: int) -> Kernel:
    return _FUSED.get(type(loss), Kernel)(loss, X, y, outcomes)
