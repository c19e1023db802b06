"""How each class's points are spread along the score, over a range that suits them."""

from dataclasses import dataclass

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, round_up, spread
from lrviz.core.model.cost import one_hot
from lrviz.core.model.hypothesis import logit
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer

BINS = 60
_SAMPLE = 2000  # rows, from which the range is chosen
_FENCE = 1.5  # A score this many times a class's middle 80 % beyond that part is an outlier.
_LEAST_SIDE = 0.2  # of the longer side, so that the cut is never at the very edge
_LEAST_REACH = 0.01


@dataclass(frozen=True, eq=False)
class ScoreHistograms:
    low: float
    high: float
    counts: Indices  # (outcomes, 1 + BINS + 1): those below `low`, the bins, and those above `high`


def scores_along(setup: Setup, theta: Floats, x: Floats, outcomes: Labels) -> Floats:
    """Return z; or, with a score for each class, how far a point's own leads the best other."""
    z = setup.scores(theta, x)
    if not setup.family.row_classes:
        return z
    own = one_hot(outcomes, len(z))
    leads: Floats = (z * own).sum(axis=0) - np.where(own, -np.inf, z).max(axis=0)
    return leads


def cut_of(scene: Scene) -> float:
    """Return the score at which the verdict changes."""
    return float(logit(scene.display.threshold)) if scene.setup.family.has_threshold else 0.0


def score_histograms(frame: Frame, trainer: Trainer) -> ScoreHistograms:
    """Count every point."""
    setup = frame.scene.setup
    outcomes = setup.family.outcomes(setup.data.y)
    z = scores_along(setup, frame.scene.run.theta, setup.data.x, outcomes)
    low, high = _range(frame.scene, z, outcomes)
    bins = 1 + ((z - low) * (BINS / (high - low))).clip(0, BINS - 1).astype(np.intp)
    bins[z < low] = 0
    bins[z > high] = BINS + 1
    shape = (len(setup.family.outcome_classes), BINS + 2)
    counts = np.bincount(bins + shape[1] * outcomes.astype(np.intp), minlength=np.prod(shape))
    return ScoreHistograms(low, high, counts.reshape(shape))


def _range(scene: Scene, z: Floats, outcomes: Labels) -> tuple[float, float]:
    """Return round ends that hold the cut and all the scores but outliers.

    They hold the last recorded step's too, so that the axis is still while a run is replayed.
    """
    setup = scene.setup
    rows = spread(len(z), _SAMPLE)
    samples = [z[rows]]
    segment = scene.run.segment
    for offset, state in segment.record.checkpoints[-1:]:
        if segment.first + offset > scene.run.step:
            samples.append(scores_along(setup, state.theta, setup.data.x[rows], outcomes[rows]))
    reaches = [0.0, cut_of(scene)]
    for outcome in np.unique(outcomes[rows]):
        for sample in samples:
            reaches += _without_outliers(sample[outcomes[rows] == outcome])
    left, right = -min(reaches), max(reaches)
    least = _LEAST_SIDE * round_up(max(left, right, _LEAST_REACH)) if left or right else 1
    return -_round_end(max(left, least)), _round_end(max(right, least))


def _round_end(reach: float) -> float:
    """Return the least of …, 1, 1.2, 2, 3, 5, 6, 10, … that is at least `reach`."""
    end = round_up(reach)
    return 0.6 * end if 0.6 * end >= reach else end


def _without_outliers(z: Floats) -> list[float]:
    """Return the least and the greatest score that is no outlier."""
    ordered = np.sort(z)
    tenth = (len(z) + 5) // 10
    low, high = ordered[tenth], ordered[-1 - tenth]
    slack = _FENCE * (high - low) or np.inf
    inside = ordered[(ordered >= low - slack) & (ordered <= high + slack)]
    return [float(inside[0]), float(inside[-1])]
