"""What each term does to the odds, over a change of it that is easy to picture."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lrviz.core.arrays import Floats, round_up, spread
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import Terms, expand
from lrviz.core.run.frame import Frame
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import tr

_SAMPLE = 5000


@dataclass(frozen=True, eq=False)
class Effects:
    heading: str
    weights: Floats
    units: Floats  # for each term, a round change of about its spread
    errors: Floats | None


@lru_cache(maxsize=2)
def spreads(data: Dataset, terms: Terms) -> tuple[Floats, Floats]:
    """Each term's standard deviation, and a round number near it: 1, where it is 0 or 1."""
    features = expand(terms, data.x[spread(len(data), _SAMPLE)])
    deviations, is_flag = features.std(axis=1), [np.isin(row, (0, 1)).all() for row in features]
    units = [
        1 if flag or not sd else round_up(sd / 1.6)
        for sd, flag in zip(deviations, is_flag, strict=True)
    ]
    return deviations, np.array(units, dtype=np.float64)


def effects(frame: Frame, trainer: Trainer) -> Effects:
    """Those on the chosen class or, if the others are set against that one, on the next."""
    setup, contrasts = frame.scene.setup, frame.scene.setup.family.contrasts()
    index = next(
        (i for i, each in enumerate(contrasts) if each.outcome == setup.family.chosen_outcome), 0
    )
    contrast, names = contrasts[index], setup.outcome_names
    against = tr("the rest") if contrast.against is None else names[contrast.against]
    uncertainty = frame.numbers.uncertainty if frame.numbers else None
    return Effects(
        tr("{name} against {other}", name=names[contrast.outcome][:20], other=against[:20]),
        contrast.rows @ np.atleast_2d(frame.scene.run.theta),
        spreads(setup.data, setup.terms)[1],
        uncertainty.standard_errors[index] if uncertainty else None,
    )
