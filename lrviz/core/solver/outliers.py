"""Newton's method among far outliers.

A far point's cost is a wall: flat on its own side, and very steep on the other. Newton's plain
step creeps away from such a wall, by one unit of margin at a time and with no visible fall in J,
so it seems to have arrived when it has not.
"""

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.model import matrices
from lrviz.core.model.dependence import condensed
from lrviz.core.model.penalty import least_slope
from lrviz.core.progress import report
from lrviz.core.solver import newton
from lrviz.core.solver.margins import errors_of, group_costs
from lrviz.core.solver.newton import ENOUGH, ROUNDING, SETTLED, Step
from lrviz.core.solver.problem import Problem

_BRISK = 1e-3  # a fall in J for which the plain step is good enough
_FIRM = 1e-6  # a curvature in the problem's basis
_DAMPING = 1e-7  # the root of the least curvature
_STEEPEST = 1e10  # a root of curvature beside which rounding hides the other points
_NEGLIGIBLE = 1e-9  # of J
_LEVEL = 1e-10  # a slope that counts as none, in typical units
_MOST_TRIALS = 200  # of a step's length


def step(problem: Problem, theta: Floats, cost: float, gradient: Floats) -> Step:
    """Return Newton's plain step or, if an outlier may be holding that back, a more careful one."""
    plain = newton.step(problem, theta, cost, gradient)
    if not problem.needs_care or cost - plain.cost > _BRISK:
        return plain
    if is_firm(problem, plain):
        return plain._replace(is_least=plain.settled)
    line = _Line(problem, theta)
    is_least = line.promised < _NEGLIGIBLE and line.is_sound and not line.leaves_a_wall
    length = line.best_length()
    landing = _centred(problem, theta - length * line.change)
    new_cost, new_gradient = problem.evaluate(landing)
    if not (length and new_cost <= cost + _NEGLIGIBLE):  # θ has too few digits to land there
        return Step(theta, cost, gradient, line.change, 0, 0, settled=True, is_least=is_least)
    settled = is_least and line.promised < SETTLED
    return Step(landing, new_cost, new_gradient, line.change, 0, 0, settled, is_least)


def is_firm(problem: Problem, taken: Step) -> bool:
    """Return whether a plain step found J well curved in every direction, so that it is sound."""
    has_hessian = problem.kinks is None and not problem.is_wide
    return has_hessian and taken.flattest > _FIRM and len(problem.basis) == len(problem.setup.terms)


def curvature_root(problem: Problem, theta: Floats) -> Floats:
    """Return a square R such that RᵀR is J's Hessian, along the margin design's flat weights."""
    design, penalty = problem.margin_design, problem.penalty
    w = theta @ design.scaling.to_weights
    rows = len(np.atleast_2d(theta))
    along = np.kron(np.eye(rows), design.scaling.to_theta.T)
    roots = [
        design.cost_root([block.margins(w) for block in design.blocks]),
        np.sqrt(penalty.curvatures(theta)).reshape(-1, 1) * along,
        _DAMPING * np.eye(theta.size),
    ]
    if problem.setup.family.is_redundant:  # a common shift has no curvature: give it some
        is_smooth = np.ones(theta.shape[1]) if penalty.kinks is None else penalty.kinks == 0
        roots.append(np.tile(np.diag(1.0 * is_smooth), rows))
    return condensed([np.vstack(roots)])


def _centred(problem: Problem, theta: Floats) -> Floats:
    """Return θ with no needless common shift, which would cost a far point's margins digits."""
    if not problem.setup.family.is_redundant:
        return theta
    is_free = problem.penalty.costs(np.ones(theta.shape[1])) == 0
    return problem.best_shifted(theta - is_free * theta.mean(axis=0))


class _Line:
    """J along Newton's step, θ − t·change, from margins that each move in proportion to t."""

    def __init__(self, problem: Problem, theta: Floats) -> None:
        design, penalty = problem.margin_design, problem.penalty
        scaling = design.scaling
        self._problem = problem
        self._theta = theta
        w = theta @ scaling.to_weights
        self._margins = [block.margins(w) for block in design.blocks]
        errors = [errors_of(margins) for margins in self._margins]

        gradient = scaling.weight_gradient(penalty.gradient(theta))
        for block, each in zip(design.blocks, errors, strict=True):
            by_score = np.einsum("gpk,gpi->ki", block.signs, each)
            gradient -= (by_score @ block.features.T).reshape(theta.shape) / problem.m
        kinks = np.zeros_like(w) + (0 if penalty.kinks is None else penalty.kinks / scaling.scale)
        root = curvature_root(problem, theta)
        self.is_sound = bool(np.abs(root).max() < _STEEPEST)
        move = _least_move(root, w.ravel(), gradient.ravel(), kinks.ravel()).reshape(w.shape)
        self.promised = -float((gradient * move + kinks * (np.abs(w + move) - np.abs(w))).sum())

        landing = np.where((kinks > 0) & (w + move == 0), 0, theta + scaling.theta_of(move))
        self.change = theta - problem.best_shifted(landing)
        self._moves = [block.margins(move) for block in design.blocks]

        # The quadratic has each error fall in proportion to its margin's rise. Where that would
        # use up most of an error, the step is held by a wall that the optimum is clear of.
        pushes = (
            (each * np.maximum(moves - 0.5, 0) * block.sizes).sum() / problem.m
            for block, each, moves in zip(design.blocks, errors, self._moves, strict=True)
        )
        self.leaves_a_wall = bool(sum(pushes) > _LEVEL)

    def best_length(self) -> float:
        """Return a t at which J is lower: 1, or more for as long as J falls, or else the best."""
        cost = self._cost(1)
        if not cost <= self._cost(0) - ENOUGH * self.promised + ROUNDING:
            return self._foot_of_the_wall()
        length = 1.0
        while self.leaves_a_wall and (further := self._cost(2 * length)) < cost - ROUNDING:
            length *= 2
            cost = further
        return length

    def _foot_of_the_wall(self) -> float:
        """Return the t below 1 at which J stops falling, near enough that a wall there is felt."""
        fastest = max(np.abs(moves).max() for moves in self._moves)
        low, high = 0.0, 1.0
        for _ in range(_MOST_TRIALS):
            middle = (low + high) / 2
            if self._is_falling(middle):
                low = middle
            else:
                high = middle
            if high - low < max(0.1 * min(low, 1 / max(fastest, 1)), ROUNDING * low):
                break
        return low

    def _cost(self, t: float) -> float:
        report()
        pairs = zip(self._margins, self._moves, strict=True)
        total = sum(group_costs(margins + t * moves).sum() for margins, moves in pairs)
        penalty = self._problem.penalty.costs(self._theta - t * self.change).sum()
        return float(total / self._problem.m + penalty)

    def _is_falling(self, t: float) -> bool:
        report()
        penalty = self._problem.penalty
        pairs = zip(self._margins, self._moves, strict=True)
        gain = sum(np.vdot(errors_of(margins + t * moves), moves) for margins, moves in pairs)
        theta = self._theta - t * self.change
        pull = least_slope(theta, penalty.gradient(theta), penalty.kinks)
        return bool(gain / self._problem.m + np.vdot(pull, self.change) > 0)


def _least_move(root: Floats, w: Floats, gradient: Floats, kinks: Floats) -> Floats:
    """Return the move of w with the least gradient·move + ½|root·move|² + Σ kinks·|w + move|.

    One weight at a time is stopped at zero, or freed from it, until none needs to be.
    """
    move = np.zeros_like(w)
    signs = np.sign(w)
    free = (w != 0) | (kinks == 0)
    is_stuck = np.zeros_like(free)  # freed by rounding alone, and at once stopped again
    for _ in range(4 * len(w) + 1):
        report()
        change = _divided(root, free, gradient + root @ move @ root + kinks * signs)
        crosses = (kinks > 0) & (signs * (w + move - change) < 0)
        if crosses.any():
            shares = np.divide(w + move, change, out=np.full_like(w, np.inf), where=crosses)
            j = shares.argmin()
            move -= shares[j] * change
            move[j] = -w[j]
            signs[j] = 0
            free[j] = False
            is_stuck[j] = shares[j] <= 0
            continue
        move -= change
        pulls = gradient + root @ move @ root
        excess = np.where(free | is_stuck, 0, np.abs(pulls) - kinks)
        j = excess.argmax()
        if excess[j] <= ROUNDING:
            break
        signs[j] = -np.sign(pulls[j])
        free[j] = True
    return move


def _divided(root: Floats, free: Mask, slopes: Floats) -> Floats:
    """Return H⁻¹·slopes for the free weights, where H = rootᵀ·root, and 0 for the others."""
    change = np.zeros_like(slopes)
    triangle = condensed([root[:, free]])
    change[free] = matrices.solution(triangle, matrices.solution(triangle.T, slopes[free]))
    return change
