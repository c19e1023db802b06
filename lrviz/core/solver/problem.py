"""J(θ) for one dataset and model, prepared so that each evaluation is quick."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask
from lrviz.core.model import matrices
from lrviz.core.model.features import chunks, expand
from lrviz.core.model.penalty import least_slope
from lrviz.core.model.setup import Setup
from lrviz.core.progress import report
from lrviz.core.solver.kernels import Kernel, kernel_for
from lrviz.core.solver.margins import RANK_TOLERANCE, MarginDesign, farthest_input, typical_scaling
from lrviz.core.solver.scaling import Scaling

MOST_WEIGHTS = 1000  # for which the Hessian is worth forming

_ROUNDING = 1e-12  # a direction that varies less than this share of the features' size is none
_MOST_CAREFUL_WORK = 3e10  # margins × weights², for one careful step
_MOST_DENSE_TERMS, _MOST_DENSE_WEIGHTS = 45, 300
_FEW_TERMS = 10
_LARGEST_FEATURE = 10  # more than any direction of the scaled features can vary
_WELL_CONDITIONED = 1e-6  # the least ratio of XᵀX's eigenvalues at which it keeps enough digits


class Problem:
    """J(θ) = (1/m) Σ cost + the penalty.

    θ is always in the data's own units. The features are stored scaled, which keeps every digit
    whatever those units are, so gradients here are with respect to the scaled weights w.
    """

    is_raw = True  # its features are the terms' own values, so the intercept's is all ones

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.penalty, self.penalised = setup.penalty, setup.penalty.is_on
        self.x, self.y = setup.examples()
        self.m = len(self.y)
        self.test_x, self.test_y = setup.examples(held_out=True)

        features = self._features(self.x)
        kinks = self.penalty.kinks
        # Centring mixes every weight into the intercept, which could then not be shrunk alone.
        is_centred = self.is_raw and setup.has_intercept and not (kinks is not None and kinks[0])
        self._is_centred = is_centred
        self.far_input = farthest_input(setup) if self.is_raw else None
        typical = None if self.far_input is None else typical_scaling(setup, self.x, is_centred)
        stiffness = setup.model.strength if self.penalty.shares.any() else 0
        self.scaling = Scaling.of(features, is_centred, stiffness, typical)
        self.kinks = None if kinks is None else kinks / self.scaling.scale  # along w
        self._steepness: dict[tuple[bool, int], float] = {}
        self._to_weights, self._to_theta = self.scaling.to_weights, self.scaling.to_theta
        self.blocks = self._blocks(features, self.y)
        self._per_example = np.array(1 / self.m)

    def _chunks(self, m: int) -> list[slice]:
        return chunks(m, len(self.setup.terms) + len(self.setup.family.row_classes))

    def _expand(self, x: Floats) -> Floats:
        return expand(self.setup.terms, x)

    def _features(self, x: Floats) -> list[Floats]:
        features = []
        for rows in self._chunks(len(x)):
            report()
            features.append(self._expand(x[rows]))
        return features

    def _blocks(self, features: list[Floats], y: Labels) -> list[Kernel]:
        """This empties `features` as it goes, so that memory holds the design only once."""
        loss, outcomes = self.setup.loss, len(self.setup.family.outcome_classes)
        return [
            kernel_for(loss, self.scaling.apply(features.pop(0)), y[rows], outcomes)
            for rows in self._chunks(len(y))
        ]

    def evaluate(self, theta: Floats) -> tuple[float, Floats]:
        """J, and the gradient of its smooth part with respect to w."""
        cost, gradient = _total(self.blocks, theta.dot(self._to_weights))
        cost /= self.m
        gradient *= self._per_example
        if self.penalised:
            cost += float(np.add.reduce(self.penalty.costs(theta), axis=None))
            gradient += self._penalty_gradient(theta)
        return cost, gradient

    def _penalty_gradient(self, theta: Floats) -> Floats:
        gradient: Floats = self.penalty.gradient(theta).dot(self._to_theta.T)
        return gradient

    def best_shifted(self, theta: Floats) -> Floats:
        """Return θ with the common shift of softmax's rows that leaves the least penalty."""
        if self.penalised and self.setup.family.is_redundant:
            return theta - self.penalty.best_shift(theta)
        return theta

    def batch_gradient(self, theta: Floats, rows: Indices) -> Floats:
        """The gradient as estimated from some training rows alone."""
        X, w = self.scaling.apply(self._expand(self.x[rows])).T, theta.dot(self._to_weights)
        return self.setup.loss.gradient(w, X, self.y[rows]) + self._penalty_gradient(theta)

    @property
    def has_test_rows(self) -> bool:
        return len(self.test_y) > 0

    @cached_property
    def _test_blocks(self) -> list[Kernel]:
        return self._blocks(self._features(self.test_x), self.test_y)

    def test_cost(self, theta: Floats) -> float:
        """The mean cost of the held-out rows, without the penalty."""
        return _total(self._test_blocks, theta.dot(self._to_weights))[0] / len(self.test_y)

    def theta_gradient(self, gradient: Floats) -> Floats:
        """∂J/∂θ, from ∂J/∂w."""
        return np.asarray(gradient @ self._to_weights.T, dtype=np.float64)

    def slopes(self, theta: Floats, gradient: Floats) -> Floats:
        """∂J/∂w, with the penalty's kinks."""
        return least_slope(theta, gradient, self.kinks)

    def theta_slopes(self, theta: Floats, gradient: Floats) -> Floats:
        return least_slope(theta, self.theta_gradient(gradient), self.penalty.kinks)

    @property
    def is_wide(self) -> bool:
        """Whether Newton's method is quicker without a Hessian."""
        return (
            len(self.setup.terms) > _MOST_DENSE_TERMS
            and math.prod(self.setup.shape) > _MOST_DENSE_WEIGHTS
        )

    @cached_property
    def needs_care(self) -> bool:
        """Whether an outlier calls for Newton's careful steps, and they can be afforded."""
        setup = self.setup
        if self.far_input is None or not setup.loss.is_log_likelihood:
            return False
        weights = math.prod(setup.shape)
        work = self.m * max(len(setup.family.row_classes), 1) * weights**2
        return weights <= MOST_WEIGHTS and work <= _MOST_CAREFUL_WORK

    @cached_property
    def margin_design(self) -> MarginDesign:
        return MarginDesign(self.setup, self.x, self.y, self._is_centred)

    @property
    def rank(self) -> int:
        """How many of the terms are independent, if there is no penalty."""
        return self.margin_design.rank if self.needs_care else len(self.basis)

    def hessian_times(self, theta: Floats, roughly: bool = False) -> Callable[[Floats], Floats]:
        """Multiplies a change of w by J's Hessian."""
        w = theta.dot(self._to_weights)
        products = [block.hessian_times(w, roughly) for block in self.blocks]
        curvatures, along = self.penalty.curvatures(theta), self.scaling

        def times(change: Floats) -> Floats:
            report()
            bent = along.theta_of(change) * curvatures
            total = sum((product(change) for product in products), np.zeros_like(change)) / self.m
            return total + along.weight_gradient(bent)

        return times

    def margins(self, theta: Floats) -> Iterator[Floats]:
        """Block by block, how far each example's own outcome outscores each other one."""
        w = theta @ self._to_weights
        return (block.margins(w) for block in self.blocks)

    def hessian(self, theta: Floats) -> Floats:
        """J's second derivatives along the rows of `basis` (for each row of θ in turn)."""
        w, basis = theta.dot(self._to_weights), self.basis
        hessian = self.blocks[0].hessian(w, basis)
        for block in self.blocks[1:]:
            report()
            hessian += block.hessian(w, basis)
        hessian *= self._per_example
        if self.penalised:
            along, size = basis @ self._to_theta, len(basis)
            for k, curvatures in enumerate(np.atleast_2d(self.penalty.curvatures(theta))):
                own = slice(k * size, (k + 1) * size)
                hessian[own, own] += (along * curvatures) @ along.T
        return hessian

    def hessian_among(self, theta: Floats, chosen: Mask) -> Floats:
        """J's second derivatives along some of the weights w."""
        w, (rows, terms) = theta.dot(self._to_weights), np.nonzero(np.atleast_2d(chosen))
        hessian = np.zeros((len(rows), len(rows)))
        for block in self.blocks:
            report()
            hessian += block.hessian_among(w, rows, terms) / self.m
        if (stiffness := np.atleast_2d(self.penalty.curvatures(theta))).any():
            along = self._to_theta[terms]
            hessian += (along * stiffness[rows]) @ along.T * (rows == rows[:, None])
        return hessian

    def row_hessians(self, theta: Floats) -> Floats:
        """Nearly the Hessian's diagonal blocks, one for each row of θ."""
        w, along = theta.dot(self._to_weights), self.basis @ self._to_theta
        stiffness = np.atleast_2d(self.penalty.curvatures(theta))[0]
        parts = np.tile((along * stiffness) @ along.T, (len(np.atleast_2d(w)), 1, 1))
        for block in self.blocks:
            for part, root in zip(parts, block.row_roots(w, self.basis), strict=True):
                report()
                part += root @ root.T / self.m
        return parts

    @cached_property
    def basis(self) -> Floats:
        """(r, n): directions of w that each change z by 1, RMS, independently of one another.

        In these, Newton's method stays accurate at degree 8, and duplicate features drop out.
        """
        whole = self._gram + 4 * self._stiffness
        varies = np.flatnonzero(whole.diagonal())  # an image's edge may never be inked
        squares, vectors = matrices.eigenpairs(whole[varies][:, varies])
        if len(squares) and squares[0] > _WELL_CONDITIONED * squares[-1]:
            sizes, directions = np.sqrt(squares[::-1]), np.zeros((len(squares), len(whole)))
            directions[:, varies] = vectors.T[::-1]
        else:  # QR is slower, but does not square X, which halves its digits
            roots = [np.sqrt(4 * self.penalty.shares)[:, None] * self._to_theta.T]
            for block in self.blocks:
                report()
                roots.append(np.linalg.qr(block.X.T, mode="r") / np.sqrt(self.m))
            sizes, directions = matrices.singular_pairs(np.vstack(roots))
        # The data sets the scale: a penalised intercept can be far stiffer than any feature.
        kept = sizes > RANK_TOLERANCE * min(sizes[0], _LARGEST_FEATURE)
        offsets = np.abs(self.scaling.centre / self.scaling.scale)
        kept &= sizes > _ROUNDING * np.abs(directions).dot(offsets)
        basis: Floats = directions[kept] / sizes[kept, None]
        return basis

    @cached_property
    def is_well_conditioned(self) -> bool:
        squares = np.vecdot(self.basis, self.basis)
        return bool(len(squares) and squares.min() > _WELL_CONDITIONED * squares.max())

    @cached_property
    def idle_terms(self) -> int:
        """How many are zero at every point, which is no matter of rounding."""
        is_idle = (self._gram.diagonal() == 0) & (self.scaling.centre == 0)
        return int((is_idle & (self.penalty.shares == 0)).sum())

    @cached_property
    def _gram(self) -> Floats:
        """XᵀX/m. The copy keeps NumPy from its routine for X Xᵀ, which is slow on few terms."""
        is_few = len(self.setup.terms) < _FEW_TERMS
        products = [(b.X.copy() if is_few else b.X).dot(b.X.T) for b in self.blocks]
        return np.asarray(sum(products) / self.m)

    @cached_property
    def _stiffness(self) -> Floats:
        """The most that the penalty curves along w."""
        return self.scaling.weight_gradient(self._to_theta * self.penalty.shares)

    def steepness(self, scaled: bool, batch: int) -> float:
        """L, the most that J can curve in the stepping coordinates: α below 2/L is stable."""
        if (scaled, batch) not in self._steepness:
            self._steepness[scaled, batch] = self._greatest_curvature(scaled, batch)
        return self._steepness[scaled, batch]

    def _greatest_curvature(self, scaled: bool, batch: int) -> float:
        if scaled:
            gram, stiffness = self._gram, self._stiffness
        else:
            gram = self._to_weights @ self._gram @ self._to_weights.T
            stiffness = np.diag(self.penalty.shares)
        curvature = self.setup.loss.steepest * gram
        whole = matrices.eigenpairs(curvature + stiffness)[0][-1]
        # A small batch can curve more than the whole: one example's curvature is the trace.
        return float(whole + (np.trace(curvature) / batch if batch < self.m else 0))


def _total(blocks: list[Kernel], w: Floats) -> tuple[float, Floats]:
    cost, gradient = blocks[0].value_and_gradient(w)
    for block in blocks[1:]:
        more_cost, more_gradient = block.value_and_gradient(w)
        cost += more_cost
        gradient += more_gradient
    return float(cost), gradient
