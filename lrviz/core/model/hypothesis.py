"""From θ to a probability.

θ is (n,) in the binary model and (K, n) in softmax, so the scores z are (m,) or (K, m).
"""

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.features import Terms, chunks, expand, weighted

LINEAR_FROM = 40.0  # past this, log(1 + eᵘ) is u to the last bit
_WIDE = 45  # terms, from which copying the inputs takes longer than the product
_GREATEST_POWER = 709  # of e that a float can hold


def scores(terms: Terms, theta: Floats, x: Floats) -> Floats:
    """z = θᵀx, for the points x, (m, inputs)."""
    parts = [
        weighted(terms, theta, x[rows]) if len(terms) > _WIDE else theta @ expand(terms, x[rows])
        for rows in chunks(len(x), len(terms))
    ]
    return np.concatenate(parts, axis=-1)


def sigmoid(z: Floats) -> Floats:
    """g(z) = 1 / (1 + e⁻ᶻ)."""
    g: Floats = 1 / (1 + np.exp(np.minimum(-z, _GREATEST_POWER)))
    return g


def softplus(u: Floats) -> Floats:
    """log(1 + eᵘ), which is −log g(−u)."""
    value: Floats = np.maximum(np.log1p(np.exp(np.minimum(u, LINEAR_FROM))), u)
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
    """In softmax, of outcome k against the rest: zₖ − log Σ of the others' exp z.

    k may differ from point to point.
    """
    own = np.arange(len(z))[:, None] == k
    others = np.where(own, -np.inf, z)
    top = others.max(axis=0)
    odds: Floats = (z * own).sum(axis=0) - top - np.log(np.exp(others - top).sum(axis=0))
    return odds
