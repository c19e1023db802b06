"""From θ to a prediction.

θ is (n,) in the binary model and (K, n) in softmax, so the scores z are (m,) or (K, m).
"""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.features import Terms, chunks, expand


def scores(terms: Terms, theta: Floats, x: Floats) -> Floats:
    """z = θᵀx, for the points x, (m, inputs)."""
    parts = [theta @ expand(terms, x[rows]) for rows in chunks(len(x), len(terms))]
    return np.concatenate(parts, axis=-1)


def sigmoid(z: Floats) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    g: Floats = 1 / (1 + np.exp(np.minimum(-z, 709)))  # e⁷¹⁰ would overflow
    return g


def softplus(u: Floats) -> Floats:
    """log(1 + eᵘ), which is −log g(−u)."""
    value: Floats = np.maximum(np.log1p(np.exp(np.minimum(u, 40))), u)
    return value


def logit(h: float) -> float:
    """The z at which g(z) = h: the log-odds."""
    return float(np.log(h / (1 - h)))


def softmax(z: Floats) -> Floats:
    """P(k) = exp(zₖ) / Σⱼ exp(zⱼ)."""
    exponentials = np.exp(z - z.max(axis=0))  # a common shift changes nothing, and stops overflow
    probabilities: Floats = exponentials / exponentials.sum(axis=0)
    return probabilities


def log_odds(z: Floats, k: int | Labels) -> Floats:
    """The log-odds of outcome k against the rest, so that P(k) = g(log-odds) in either model.

    In softmax that is zₖ − log Σ of the others' exp z. k may differ from point to point.
    """
    if z.ndim == 1:
        return np.where(k == 1, z, -z)
    own = np.arange(len(z))[:, None] == k
    others = np.where(own, -np.inf, z)
    top = others.max(axis=0)
    odds: Floats = (z * own).sum(axis=0) - top - np.log(np.exp(others - top).sum(axis=0))
    return odds


def example_costs(z: Floats, y: Labels) -> Floats:
    """−log P(true outcome), for each example."""
    return softplus(-log_odds(z, y))


def predict(z: Floats, threshold: float = 0.5) -> Labels:
    """Binary: 1 where h ≥ threshold, which at 0.5 is z ≥ 0. Softmax: the highest score."""
    if z.ndim == 1:
        return (z >= logit(threshold)).view(np.int8)
    # argmax down the columns, by counting the rows before the first highest: five times quicker.
    highest, before = z.max(axis=0), np.ones(z.shape[1], dtype=bool)
    outcomes = np.zeros(z.shape[1], dtype=np.int8)
    for row in z[:-1]:
        before &= row < highest
        outcomes += before.view(np.int8)
    return outcomes
