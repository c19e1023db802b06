"""Judging a model's predictions."""

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask, spread
from lrviz.core.model.features import chunks, expand
from lrviz.core.model.matrices import least_squares_solution
from lrviz.core.model.setup import Model, Setup

_LAST_BITS = 1e-14  # what rounding can change of a sum, as a share of its parts' sizes
_FIT_ERROR = 1e-9  # in a score, at the end of Newton's method
_SAMPLE = 200  # rows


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


def roc(
    positives: Floats, negatives: Floats, tie: float = 0.0, points: int = 1000
) -> tuple[Floats, Floats, float]:
    """Return the false and true positive rates as the threshold falls, and the area under them.

    It takes the two classes' scores, and no threshold falls between two that are within `tie` of
    each other. The area is exact, and the curve strays by at most 1/`points` of a side.
    """
    both = np.concatenate([np.sort(positives), np.sort(negatives)])
    order = np.argsort(both, kind="stable")[::-1]  # which only has to merge the two runs
    scores = both[order]
    is_apart = scores[:-1] - scores[1:] > tie + _LAST_BITS * np.abs(scores[1:])
    called = np.flatnonzero(np.concatenate([[True], is_apart, [True]]))  # at each threshold
    hits = np.append(0, np.cumsum(order < len(positives)))[called]
    alarms = called - hits
    area = np.diff(alarms) @ (hits[1:] + hits[:-1]) / (2 * len(positives) * len(negatives))
    # The thresholds on both sides of each of many rates are kept, so thinning cuts no corner.
    shares = np.linspace(0, 1, points, endpoint=False)
    after = [np.searchsorted(counts, shares * counts[-1], "right") for counts in (alarms, hits)]
    kept = np.unique(np.concatenate([[0, len(called) - 1], *after, np.concatenate(after) - 1]))
    return alarms[kept] / len(negatives), hits[kept] / len(positives), float(area)


def chosen_roc(
    setup: Setup, theta: Floats, held_out: bool = False
) -> tuple[Floats, Floats, float] | None:
    """Return the `roc` of the chosen class against the rest, or None if either has no rows."""
    x, y = setup.examples(held_out)
    is_chosen = y == setup.family.chosen_outcome
    if is_chosen.all() or not is_chosen.any():
        return None
    odds = setup.family.log_odds(setup.scores(theta, x), setup.family.chosen_outcome)
    # Equal rows can differ in their scores' last bits, by their places in a matrix product. Unlike
    # rows that the fit ranks alike can differ by the little that it leaves undone.
    sizes = np.abs(theta) @ np.abs(expand(setup.terms, x[spread(len(x), _SAMPLE)]))
    usual_size = np.sort(sizes, axis=None)[3 * sizes.size // 4]
    tie = _LAST_BITS * (1 + usual_size) + _FIT_ERROR * min(np.ptp(odds), 1)
    return roc(odds[is_chosen], odds[~is_chosen], float(tie))


def least_squares(x: Floats, y: Labels) -> Floats:
    """The intercept and slopes of the straight line (or plane) nearest to the labels y."""
    centre = x.mean(axis=0)
    spreads = np.ptp(x, axis=0)
    spreads[spreads == 0] = np.inf
    slopes = least_squares_solution((x - centre) / spreads, y - y.mean()) / spreads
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
