"""Choosing θ other than by descent: where to start, and what to keep when the model changes."""

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.features import expand
from lrviz.core.hypothesis import predict
from lrviz.core.scaling import Scaling
from lrviz.core.setup import Setup

_SAMPLE = 2000


def carried_over(theta: Floats, old: Setup, new: Setup) -> Floats:
    """θ for a changed model: the terms and classes that stay keep their weights."""
    if old.terms != new.terms:
        same = np.array([[a == b for b in new.terms] for a in old.terms], dtype=float)
        theta = theta @ same
    if not old.softmax and not new.softmax:
        return -theta if old.outcome_classes[0] == new.model.positive else theta
    if old.softmax:
        rows = dict(zip(old.modelled, theta, strict=True))
    else:
        rows = {k: theta / 2 * (1 if k == old.model.positive else -1) for k in old.modelled}
    matrix = np.array([rows.get(k, np.zeros(len(new.terms))) for k in new.modelled])
    if new.softmax:
        return matrix
    positive = np.equal(new.modelled, new.model.positive)
    contrast: Floats = matrix[positive].sum(axis=0) - matrix[~positive].mean(axis=0)
    return contrast


def starting(setup: Setup, earlier: Floats | None = None) -> Floats:
    """θ for step 0. An `earlier` start is kept while it serves, so that runs can be compared."""
    if setup.descent.start == "given" and earlier is not None:
        return earlier
    if setup.descent.start == "zeros" or not setup.trainable:
        return np.zeros(setup.shape)
    rows = spread(len(setup.data), _SAMPLE)
    x, y = setup.data.x[rows], setup.outcomes(setup.data.y[rows])
    if earlier is not None:
        guesses = predict(setup.scores(earlier, x))
        if np.ptp(guesses) and np.mean(guesses == y) <= 0.5:
            return earlier

    # Point each class's weights well away from its points, using the first terms alone.
    X = expand(setup.terms, x)
    first = int(not any(setup.terms[0]))
    scaling = Scaling.of([X], intercept=bool(first), l2=0)
    used = scaling.apply(X)[first : first + x.shape[1]]
    random = np.random.default_rng(setup.descent.seed)
    turn = np.radians(random.uniform(115, 140)) * random.choice([-1, 1])
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    w = np.zeros((len(setup.outcome_classes), len(setup.terms)))
    for k, row in enumerate(w):
        away = (used @ (y == k)) @ rotation[: len(used), : len(used)]
        away += 1e-6 * random.normal(size=len(used))  # symmetric classes have no direction
        row[first : first + len(used)] = 1.5 * away / (np.linalg.norm(away) or 1)
    w[:, 0] += first * random.uniform(-0.6, 0.6, len(w))
    theta: Floats = (w if setup.softmax else w[1] - w[0]) @ scaling.to_theta
    return theta


def centred(theta: Floats) -> Floats:
    """Softmax weights less their common shift, which changes no probability."""
    return theta - theta.mean(axis=0) if theta.ndim == 2 else theta


def suggested_l2(setup: Setup) -> float:
    """A round λ that keeps the weights finite but the boundary crisp, in this data's units."""
    variances = setup.data.x[spread(len(setup.data), _SAMPLE)].var(axis=0)
    typical = np.exp(np.log(variances[variances > 0]).mean()) if variances.any() else 1
    return float(f"{min(0.1 * typical, 1e100):.0e}")
