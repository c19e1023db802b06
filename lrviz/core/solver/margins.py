"""The training points as margins, in units that a far outlier cannot set.

A margin is how far a point's own outcome outscores one other outcome. `Problem` is quicker, but
its scale is a standard deviation, which one wild cell makes too coarse for all the other points.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Labels, spread
from lrviz.core.model import matrices
from lrviz.core.model.dependence import condensed, equally_sized, typical_sizes
from lrviz.core.model.features import chunks, expand
from lrviz.core.model.hypothesis import softplus
from lrviz.core.model.setup import Setup
from lrviz.core.progress import report
from lrviz.core.solver.scaling import Scaling

RANK_TOLERANCE = 1e-11  # directions in which the features vary less than this count as duplicates

_SAMPLE = 500  # rows
_FAR, _FAR_FEATURE = 20, 1e3  # times the typical distance from the median


def farthest_input(setup: Setup) -> int | None:
    """Return the input with the farthest outlier, if its features dwarf the other points'."""
    data = setup.data
    numbers = sorted({f.input for term in setup.terms for f in term} - data.levels.keys())
    if not numbers or data.image_side:
        return None
    sample = data.x[spread(len(data), _SAMPLE)].T[numbers]
    middles = np.sort(sample)[:, [sample.shape[1] // 2]]
    distances = np.abs(data.bounds[numbers] - middles).max(axis=1) / typical_sizes(sample - middles)
    is_far = distances.max() > max(_FAR, _FAR_FEATURE ** (1 / setup.degree))
    return numbers[distances.argmax()] if is_far else None


def typical_scaling(setup: Setup, x: Floats, is_centred: bool) -> Scaling:
    """Return the scaling by each feature's median, and its median distance from that."""
    features = expand(setup.terms, x[spread(len(x), _SAMPLE)])
    centre = np.zeros(len(features))
    if is_centred:
        centre[1:] = np.median(features[1:], axis=1)
    return Scaling(centre, typical_sizes(features - centre[:, None]))


class MarginBlock(NamedTuple):
    """Some points that have the same outcome.

    Their margins come in groups, each of which costs log(1 + Σ exp(−margin)). In softmax a point
    has one group; in the other families, each margin is a group.
    """

    features: Floats  # (terms, points)
    sizes: Floats  # each point's largest feature
    signs: Floats  # (groups, margins of a group, rows of θ): how much of each score a margin takes

    def margins(self, w: Floats) -> Floats:
        """Return the margins, (groups, margins of a group, points), for the weights w."""
        return self.signs @ np.atleast_2d(w) @ self.features


def group_costs(margins: Floats) -> Floats:
    """Return the cost of each group of margins, (groups, 1, points)."""
    least = margins.min(axis=1, keepdims=True)
    if margins.shape[1] > 1:
        least -= np.log(np.exp(least - margins).sum(axis=1, keepdims=True))
    return softplus(-least)


def errors_of(margins: Floats) -> Floats:
    """Return the probability of each margin's wrong outcome, with all its digits."""
    return np.exp(-margins - group_costs(margins))


class MarginDesign:
    """The training points in blocks, with their features in typical units."""

    def __init__(self, setup: Setup, x: Floats, y: Labels, is_centred: bool) -> None:
        self.setup = setup
        self.m = len(y)
        self.scaling = typical_scaling(setup, x, is_centred)
        self.blocks = list(self._blocks(x, y))

    def _blocks(self, x: Floats, y: Labels) -> Iterator[MarginBlock]:
        setup = self.setup
        rows = max(len(setup.family.row_classes), 1)
        unit_scores = np.eye(rows) if setup.family.row_classes else np.ones(1)
        for outcome in np.unique(y):
            # Margins are linear in the scores, so those of the unit scores are their coefficients.
            signs = setup.loss.margins(unit_scores, np.full(rows, outcome)).reshape(-1, rows)
            grouped = signs[None] if setup.family.is_redundant else signs[:, None]
            own = x[y == outcome]
            for part in chunks(len(own), rows * len(setup.terms)):
                report()
                features = self.scaling.apply(expand(setup.terms, own[part]))
                yield MarginBlock(features, np.abs(features).max(axis=0), grouped)

    @cached_property
    def rank(self) -> int:
        """How many of the terms are independent."""
        triangle = condensed(equally_sized(block.features).T for block in self.blocks)
        lengths = np.linalg.norm(triangle, axis=0)
        sizes = matrices.singular_pairs(triangle / np.where(lengths > 0, lengths, 1))[0]
        return int((sizes > RANK_TOLERANCE).sum())

    def cost_root(self, margins: list[Floats]) -> Floats:
        """Return R such that RᵀR is the Hessian of the mean cost, along the flattened weights.

        Unlike the Hessian itself, R keeps the digits of a slight curvature beside a huge one.
        """

        def rows(block: MarginBlock, margins: Floats) -> Floats:
            report()
            errors = errors_of(margins)
            # With q for the errors, diag(q) − qqᵀ has a root whose rows are √qₖ (eₖ − c q).
            c = 1 / (1 + np.exp(-group_costs(margins) / 2))
            means = (c * errors).swapaxes(1, 2) @ block.signs
            by_score = np.sqrt(errors)[..., None] * (block.signs[:, :, None] - means[:, None])
            by_weight = np.moveaxis(by_score, -1, 0)[:, None] * block.features[:, None, None]
            return np.reshape(by_weight, (-1, errors.size)).T

        root: Floats = condensed(map(rows, self.blocks, margins)) / np.sqrt(self.m)
        return root
