"""Standard errors of the maximum-likelihood weights."""

import numpy as np

from lrviz.core import newton
from lrviz.core.arrays import Floats
from lrviz.core.problem import Problem


def standard_errors(problem: Problem, theta: Floats) -> Floats | None:
    """From the inverse of m·H at the optimum θ; in softmax, of θₖ − θ₀ for each k > 0.

    None where they would mean nothing: with a penalty, squared error or collinear terms.
    """
    if problem.penalised or problem.setup.squared or collinear(problem):
        return None
    values, vectors = newton.curvatures(problem, theta)
    if not len(values) or values[0] <= 0:
        return None
    outcomes = len(theta) if theta.ndim == 2 else 1
    contrasts = np.eye(outcomes)[1:] - np.eye(outcomes)[0] if theta.ndim == 2 else np.eye(1)
    directions = np.kron(contrasts, (problem.basis @ problem.scaling.to_theta).T) @ vectors
    errors: Floats = np.sqrt(directions**2 @ (1 / values) / problem.m)
    return errors.reshape(-1, theta.shape[-1]) if theta.ndim == 2 else errors


def collinear(problem: Problem) -> bool:
    """Whether some term is a combination of the others, so that many θ fit equally well."""
    return len(problem.basis) < len(problem.setup.terms)
