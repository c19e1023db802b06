"""J(θ) for one dataset and model, prepared so that each evaluation is quick."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.cost import Cost, CrossEntropy, SoftmaxCrossEntropy, SquaredError
from lrviz.core.features import chunks, expand
from lrviz.core.progress import report
from lrviz.core.scaling import Scaling
from lrviz.core.setup import Setup

# Directions in which the features vary less than this, relatively, count as duplicates.
_RANK_TOLERANCE = 1e-11
_ROUNDING = 1e-12  # and so do those that vary less than this share of the features' own size
_WELL_CONDITIONED = 1e-6  # the least ratio of XᵀX's eigenvalues at which it keeps enough digits


class Problem:
    """J(θ) = (1/m) Σ cost + λ/(2m) Σ θⱼ².

    θ is always in the data's own units. The features are stored scaled, which keeps every digit
    whatever those units are, so gradients here are with respect to the scaled weights w.
    """

    centred = True  # the first term is taken to be all ones, if it is the intercept

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        model, terms = setup.model, setup.terms
        self.x, self.y = setup.examples()
        self.m = len(self.y)
        self._outcomes = len(setup.outcome_classes)
        self._cost: type[Cost] = SquaredError if setup.squared else CrossEntropy
        if setup.softmax:
            self._cost = SoftmaxCrossEntropy

        features = self._features(self.x)
        self.scaling = Scaling.of(features, self.centred and not any(terms[0]), model.l2)
        self._to_weights = self.scaling.to_weights
        self.blocks = self._blocks(features, self.y)
        self.test_x, self.test_y = setup.examples(held_out=True)

        self.penalty: Floats = model.l2 / self.m * np.array(setup.penalised, float)  # λ/m, by term
        self.penalised = bool(self.penalty.any())
        self._penalty_gradient = self.penalty[:, None] * self.scaling.to_theta.T
        self._per_example = np.array(1 / self.m)

    def _chunks(self, m: int) -> list[slice]:
        return chunks(m, len(self.setup.terms) + (self._outcomes if self.setup.softmax else 0))

    def _expand(self, x: Floats) -> Floats:
        return expand(self.setup.terms, x)

    def _features(self, x: Floats) -> list[Floats]:
        features = []
        for rows in self._chunks(len(x)):
            report()
            features.append(self._expand(x[rows]))
        return features

    def _blocks(self, features: list[Floats], y: Labels) -> list[Cost]:
        """This empties `features` as it goes, so that memory holds the design only once."""
        return [
            self._cost(self.scaling.apply(features.pop(0)), y[rows], self._outcomes)
            for rows in self._chunks(len(y))
        ]

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        """J, and its gradient with respect to w."""
        cost, gradient = _total(self.blocks, theta.dot(self._to_weights))
        cost /= self.m
        gradient *= self._per_example
        if self.penalised:
            cost += self.penalty_cost(theta)
            gradient += theta.dot(self._penalty_gradient)
        return cost, gradient

    def penalty_cost(self, theta: Floats) -> float:
        return float(np.vdot(theta * self.penalty, theta)) / 2

    def batch_gradient(self, theta: Floats, rows: Indices) -> Floats:
        """The gradient as estimated from some training rows alone."""
        blocks = self._blocks(self._features(self.x[rows]), self.y[rows])
        _, gradient = _total(blocks, theta.dot(self._to_weights))
        estimate: Floats = gradient / len(rows) + theta.dot(self._penalty_gradient)
        return estimate

    @property
    def has_test_rows(self) -> bool:
        return len(self.test_y) > 0

    @cached_property
    def _test_blocks(self) -> list[Cost]:
        return self._blocks(self._features(self.test_x), self.test_y)

    def test_cost(self, theta: Floats) -> float:
        """The mean cost of the held-out rows, without the penalty."""
        return _total(self._test_blocks, theta.dot(self._to_weights))[0] / len(self.test_y)

    def theta_gradient(self, gradient: Floats) -> Floats:
        """∂J/∂θ, from ∂J/∂w."""
        return np.asarray(gradient @ self._to_weights.T, dtype=np.float64)

    def margins(self, theta: Floats) -> Iterator[Floats]:
        """Block by block, how far each example's own outcome outscores each other one."""
        w = theta @ self._to_weights
        return (block.margins(w) for block in self.blocks)

    def hessian(self, theta: Floats) -> Floats:
        """J's second derivatives along the rows of `basis` (for each class in turn, in softmax)."""
        w = theta.dot(self._to_weights)
        hessian = self.blocks[0].hessian(w, self.basis)
        for block in self.blocks[1:]:
            report()
            hessian += block.hessian(w, self.basis)
        hessian *= self._per_example
        if self.penalised:
            hessian += self._penalty_hessian
        return hessian

    @cached_property
    def _penalty_hessian(self) -> Floats:
        along = self.basis @ self.scaling.to_theta
        rows = np.eye(self._outcomes if self.setup.softmax else 1)
        return np.asarray(np.kron(rows, (along * self.penalty) @ along.T), dtype=np.float64)

    @cached_property
    def basis(self) -> Floats:
        """(r, n): directions of w that each change z by 1, RMS, independently of one another.

        In these, Newton's method stays accurate at degree 8, and duplicate features drop out.
        """
        stiffness = np.sqrt(4 * self.penalty)[:, None] * self.scaling.to_theta.T
        squares, vectors = np.linalg.eigh(self._gram + stiffness.T @ stiffness)
        if squares[0] > _WELL_CONDITIONED * squares[-1]:
            sizes, directions = np.sqrt(squares[::-1]), vectors.T[::-1]
        else:  # QR is slower, but does not square X, which halves its digits
            roots = [stiffness]
            for block in self.blocks:
                report()
                roots.append(np.linalg.qr(block.X.T, mode="r") / np.sqrt(self.m))
            _, sizes, directions = np.linalg.svd(np.vstack(roots), full_matrices=False)
        # The data sets the scale: a penalised intercept can be far stiffer than any feature.
        kept = sizes > _RANK_TOLERANCE * min(sizes[0], 10)
        offsets = np.abs(self.scaling.centre / self.scaling.scale)
        kept &= sizes > _ROUNDING * np.abs(directions).dot(offsets)
        basis: Floats = directions[kept] / sizes[kept, None]
        return basis

    @cached_property
    def _gram(self) -> Floats:
        """XᵀX/m. The copy keeps NumPy from its routine for X Xᵀ, which is slow on few terms."""
        products = [block.X.copy().dot(block.X.T) for block in self.blocks]
        return np.asarray(sum(products) / self.m)

    def steepness(self, scaled: bool, batch: int) -> float:
        """L, the most that J can curve in the stepping coordinates: α below 2/L is stable."""
        into = np.eye(len(self.penalty)) if scaled else self._to_weights
        along = self.scaling.to_theta if scaled else np.eye(len(self.penalty))
        curvature = self._cost.steepest * into @ self._gram @ into.T
        whole = np.linalg.eigvalsh(curvature + (along * self.penalty) @ along.T)[-1]
        # A small batch can curve more than the whole: one example's curvature is the trace.
        return float(whole + (np.trace(curvature) / batch if batch < self.m else 0))


def _total(blocks: list[Cost], w: Floats) -> tuple[float, Floats]:
    cost, gradient = blocks[0].value_and_gradient(w)
    for block in blocks[1:]:
        more_cost, more_gradient = block.value_and_gradient(w)
        cost += more_cost
        gradient += more_gradient
    return float(cost), gradient
