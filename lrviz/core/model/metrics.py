"""Judging a model's predictions."""

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask
from lrviz.core.model.features import chunks, expand
from lrviz.core.model.setup import Model, Setup


def accuracy(setup: Setup, theta: Floats, x: Floats, y: Labels, threshold: float = 0.5) -> float:
    right = sum(
        np.count_nonzero(setup.family.predict(setup.scores(theta, x[rows]), threshold) == y[rows])
        for rows in chunks(len(y), len(setup.terms))
    )
    return float(right / len(y))


def log_likelihoods(setup: Setup, theta: Floats) -> Floats:
    """log P(y | x) for each training row, whichever cost is being trained on."""
    (x, y), likelihood = setup.examples(), setup.family.losses[0]
    parts = chunks(len(y), len(setup.terms))
    costs = [likelihood.example_costs(setup.scores(theta, x[rows]), y[rows]) for rows in parts]
    return -np.concatenate(costs)


def null_deviance(setup: Setup) -> float:
    """−2 log L of the model that has only its intercepts: it gives each class its share."""
    counts = np.bincount(setup.examples()[1], minlength=len(setup.family.outcome_classes))
    groups = [counts]
    if all(contrast.against is None for contrast in setup.family.contrasts()):
        groups = [np.array([count, counts.sum() - count]) for count in counts]
    return float(-2 * sum((n * np.log(np.maximum(n, 1) / n.sum())).sum() for n in groups))


def confusion(y: Labels, predicted: Labels, outcomes: int) -> Indices:
    """Counts, with a row for each true outcome and a column for each predicted one."""
    pairs = y.astype(np.intp) * outcomes + predicted
    return np.bincount(pairs, minlength=outcomes**2).reshape(outcomes, outcomes)


def commonest(setup: Setup) -> int:
    """The outcome, among the training rows."""
    return int(np.bincount(setup.family.outcomes(setup.data.y[setup.rows()])).argmax())


def roc(positives: Floats, negatives: Floats, points: int = 600) -> tuple[Floats, Floats, float]:
    """The false and true positive rates as the threshold falls, and the exact area under them.

    From the two classes' scores. The curve is thinned to about `points` thresholds.
    """
    positives, negatives = np.sort(positives), np.sort(negatives)
    beaten = sum(np.searchsorted(negatives, positives, side).sum() for side in ("left", "right"))
    area = float(beaten / (2 * len(positives) * len(negatives)))
    some = [scores[:: 1 + 2 * len(scores) // points] for scores in (positives, negatives)]
    cuts = np.append(np.unique(np.concatenate(some)), np.inf)[::-1]
    false, true = (1 - np.searchsorted(s, cuts) / len(s) for s in (negatives, positives))
    return false, true, area


def least_squares(x: Floats, y: Labels) -> Floats:
    """The intercept and slopes of the straight line (or plane) nearest to the labels y."""
    centre = x.mean(axis=0)
    spreads = np.ptp(x, axis=0)
    spreads[spreads == 0] = np.inf
    slopes = np.linalg.lstsq((x - centre) / spreads, y - y.mean())[0] / spreads
    return np.array([y.mean() - slopes @ centre, *slopes])


def calibration(h: Floats, happened: Mask, bins: int) -> Floats:
    """For each band of h that has cases: their count, their mean h, and the share that happened."""
    which = np.minimum(h * bins, bins - 1).astype(np.intp)
    counts, said, seen = (np.bincount(which, weights, bins) for weights in (None, h, happened))
    has = counts > 0
    return np.array([counts[has], said[has] / counts[has], seen[has] / counts[has]])


def wilson_interval(shares: Floats, counts: Floats, z: float) -> Floats:
    """(2, n). Unlike Wald's, it stays wide where a share is 0 or 1."""
    reach = z * np.sqrt(shares * (1 - shares) / counts + (z / counts / 2) ** 2)
    ends: Floats = (shares + z**2 / counts / 2 + np.array([-reach, reach])) / (1 + z**2 / counts)
    return ends


def straight_fit(setup: Setup) -> tuple[Setup, Floats]:
    """A model with the same inputs as linear terms, and their least-squares weights."""
    (x, y), linear = setup.examples(), Setup(setup.data, Model(inputs_off=setup.model.inputs_off))
    is_chosen = (y == setup.family.chosen_outcome).view(np.int8)
    return linear, least_squares(expand(linear.terms[1:], x).T, is_chosen)
