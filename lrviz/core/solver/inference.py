"""How sure the maximum-likelihood weights are: Wald's standard errors and intervals."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model import matrices
from lrviz.core.model.features import expand
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.setup import Setup
from lrviz.core.solver import newton, outliers
from lrviz.core.solver.loose import LooseWeights
from lrviz.core.solver.problem import MOST_WEIGHTS, Problem

Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Uncertainty:
    setup: Setup
    theta: Floats
    root: Floats  # (rows of θ, terms, r): θ's covariance, (m·H)⁻¹, is this times its transpose
    loose: LooseWeights | None

    @staticmethod
    def suits(problem: Problem) -> bool:
        """Return whether it would mean anything: not with a penalty, or with another cost."""
        setup = problem.setup
        is_plain = not problem.penalised and setup.loss.is_log_likelihood
        return is_plain and math.prod(setup.shape) <= MOST_WEIGHTS

    @classmethod
    def of(cls, problem: Problem, optimum: Floats, loose: LooseWeights | None) -> Self | None:
        if problem.needs_care:
            along = problem.margin_design.scaling.to_theta.T
            root = outliers.curvature_root(problem, optimum)
            inverse = matrices.solution(root, np.eye(len(root)))
        else:
            along = (problem.basis @ problem.scaling.to_theta).T
            values, vectors = newton.curvatures(problem, optimum)
            if not len(values) or (not loose and (values[0] <= 0 or len(along.T) < len(along))):
                return None
            # J is flat along the loose directions, in which no sum with a finite error has a part.
            inverse = vectors / np.sqrt(np.maximum(values, newton.FLAT if loose else 0))
        by_row = inverse.reshape(-1, along.shape[1], len(inverse)) / np.sqrt(problem.m)
        return cls(problem.setup, optimum, along @ by_row, loose)

    def errors(self, contrast_rows: Floats, changes: Floats) -> Floats:
        """Return the standard error of what a contrast gains by each change of the features.

        The changes are (count, terms). An error is infinite where the data does not fix the gain.
        """
        errors = np.linalg.norm(changes @ np.tensordot(contrast_rows, self.root, 1), axis=1)
        is_loose = self.loose.moves_gains(contrast_rows, changes) if self.loose else False
        return np.where(is_loose, np.inf, errors)

    def interval(self, x: Floats) -> Floats:
        """Return the ends, (2, m), for the chosen class's probability at the points x.

        They are 0 and 1 where that probability rests on a loose weight.
        """
        family, features = self.setup.family, expand(self.setup.terms, x)
        z, outcome = self.theta @ features, family.chosen_outcome
        slopes = family.log_odds_slopes(z, outcome)
        spread = np.linalg.norm((slopes[:, :, None] * (features.T @ self.root)).sum(axis=0), axis=1)
        ends = sigmoid(family.log_odds(z, outcome) + Z_95 * np.array([-spread, spread]))
        if self.loose:
            ends[:, self.loose.moves(slopes.T[:, :, None] * features.T[:, None])] = [[0], [1]]
        return ends
