"""How sure the maximum-likelihood weights are: Wald's standard errors and intervals."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.features import expand
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.setup import Setup
from lrviz.core.solver import newton
from lrviz.core.solver.problem import Problem

Z_95 = 1.959963984540054
MOST_WEIGHTS = 1000  # for which the Hessian is worth forming


@dataclass(frozen=True, eq=False)
class Uncertainty:
    setup: Setup
    theta: Floats
    root: Floats  # (rows of θ, terms, r): θ's covariance, (m·H)⁻¹, is this times its transpose

    @staticmethod
    def suits(problem: Problem) -> bool:
        """It would mean nothing with a penalty, another cost or collinear terms."""
        setup = problem.setup
        is_plain = not problem.penalised and setup.loss.is_log_likelihood
        return is_plain and math.prod(setup.shape) <= MOST_WEIGHTS and not collinear(problem)

    @classmethod
    def of(cls, problem: Problem, optimum: Floats) -> Self | None:
        values, vectors = newton.curvatures(problem, optimum)
        if not len(values) or values[0] <= 0:
            return None
        along = (problem.basis @ problem.scaling.to_theta).T
        by_row = (vectors / np.sqrt(values * problem.m)).reshape(
            -1, len(problem.basis), len(values)
        )
        return cls(problem.setup, optimum, along @ by_row)

    @cached_property
    def standard_errors(self) -> Floats:
        """A row for each of the family's contrasts."""
        contrasts = np.array([contrast.rows for contrast in self.setup.family.contrasts()])
        errors: Floats = np.linalg.norm(np.tensordot(contrasts, self.root, 1), axis=2)
        return errors

    def interval(self, x: Floats) -> Floats:
        """(2, m): for the chosen class's probability at the points x, by way of its log-odds."""
        family, features = self.setup.family, expand(self.setup.terms, x)
        z, outcome = self.theta @ features, family.chosen_outcome
        slopes = family.log_odds_slopes(z, outcome)
        spread = np.linalg.norm((slopes[:, :, None] * (features.T @ self.root)).sum(axis=0), axis=1)
        return sigmoid(family.log_odds(z, outcome) + Z_95 * np.array([-spread, spread]))


def collinear(problem: Problem) -> bool:
    """Whether some term is a combination of the others, so that many θ fit equally well."""
    return len(problem.basis) < len(problem.setup.terms)
