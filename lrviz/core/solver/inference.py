"""Standard errors of the maximum-likelihood weights."""

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.solver import newton
from lrviz.core.solver.problem import Problem


def standard_errors(problem: Problem, theta: Floats) -> Floats | None:
    """From the inverse of m·H at the optimum θ: a row for each of the family's contrasts.

    None where they would mean nothing: with a penalty, another cost or collinear terms.
    """
    if problem.penalised or not problem.setup.loss.is_log_likelihood or collinear(problem):
        return None
    values, vectors = newton.curvatures(problem, theta)
    if not len(values) or values[0] <= 0:
        return None
    contrasts = [contrast.rows for contrast in problem.setup.family.contrasts()]
    directions = np.kron(contrasts, (problem.basis @ problem.scaling.to_theta).T) @ vectors
    errors: Floats = np.sqrt(directions**2 @ (1 / values) / problem.m)
    return errors.reshape(len(contrasts), -1)


def collinear(problem: Problem) -> bool:
    """Whether some term is a combination of the others, so that many θ fit equally well."""
    return len(problem.basis) < len(problem.setup.terms)
