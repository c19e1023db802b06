"""The model over the visible plane: its probabilities as colours, and its level lines."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.features import Terms, expand
from lrviz.core.model.hypothesis import logit, sigmoid
from lrviz.core.model.setup import Setup
from lrviz.core.model.slice import Slice
from lrviz.core.run.scene import Limits
from lrviz.ui.look.theme import Look, mix
from lrviz.ui.plots.base.grids import level_lines, ramp

COLUMNS, ROWS = 100, 76
_SHADES = 128
_HAIR = 1e-6
_NEVER_HIGHEST = -1e300


class Field:
    """With one axis, the grid has a single row."""

    def __init__(
        self, setup: Setup, theta: Floats, plane: Slice, limits: Limits, threshold: float = 0.5
    ) -> None:
        self._family, self._threshold = setup.family, threshold
        self._terms, self._theta = setup.terms, theta
        if not plane.is_whole:
            self._terms, matrix = plane.flattened(setup.terms)
            self._theta = theta @ matrix
        levels = tuple(len(plane.data.levels.get(j, ())) for j in plane.axes)
        self._mesh, features = _grid(self._terms, limits, levels)
        self._across, self._shape = self._mesh[0, 0], self._mesh.shape[1:]
        self._z = self._theta @ features

    @cached_property
    def _winners(self) -> Labels:
        return self._family.predict(self._z, self._threshold)

    def colours(self, look: Look) -> NDArray[np.uint32]:
        """The predicted class's colour, deepening with its lead over the runner-up."""
        depths = self._family.leads(self._z, self._threshold) * (_SHADES - 1)
        shades = depths.astype(np.intp) + _SHADES * self._winners.astype(np.intp)
        colours: NDArray[np.uint32] = _palette(look, self._family.outcome_classes).take(shades)
        return colours.reshape(self._shape)

    def contours(self, h: float) -> list[Floats]:
        """Where the chosen class has probability h. On z, which is nearly linear, not on h."""
        odds = self._family.log_odds(self._z, self._family.chosen_outcome)
        return level_lines(self._mesh, odds, logit(h))

    def curve(self, outcome: int) -> Floats:
        """With one input, an outcome's probability along it."""
        return np.column_stack([self._across, sigmoid(self._family.log_odds(self._z, outcome))])

    def boundaries(self) -> list[Floats]:
        scores = self._family.outcome_scores(self._z, self._threshold)
        if len(scores) == 2:
            return level_lines(self._mesh, scores[1] - scores[0], 0)
        # Two classes meet where their scores are equal, and no third class's is higher.
        winners, count = self._winners.reshape(self._shape), len(scores)
        meeting = np.zeros((count, count), dtype=bool)
        meeting[winners[1:], winners[:-1]] = meeting[winners[:, 1:], winners[:, :-1]] = True
        ties = [
            (line, j, k)
            for j, k in np.argwhere(np.triu(meeting | meeting.T, 1)).tolist()
            for line in level_lines(self._mesh, scores[j] - scores[k], 0)
        ]
        if not ties:
            return []
        lines, *pair = zip(*ties, strict=True)
        lengths = [len(line) for line in lines]
        z = self._theta @ expand(self._terms, np.concatenate(lines))
        tied = (np.repeat(pair, lengths, axis=1), np.arange(z.shape[1]))
        own = z[tied].mean(axis=0)
        z[tied] = _NEVER_HIGHEST
        margins = np.split(own - z.max(axis=0), np.cumsum(lengths))
        return [
            part for each in zip(lines, margins, strict=False) for part in _where_positive(*each)
        ]

    def cuts(self) -> list[float]:
        """With one input, the values of x at which the prediction changes."""
        z, winners = self._family.outcome_scores(self._z, self._threshold), self._winners
        cuts = []
        for i in np.flatnonzero(winners[1:] != winners[:-1]):
            before, after = z[winners[i], i : i + 2] - z[winners[i + 1], i : i + 2]
            cuts.append(
                float(np.interp(before / (before - after), (0, 1), self._across[i : i + 2]))
            )
        return cuts


def _where_positive(line: Floats, margin: Floats) -> list[Floats]:
    """The stretches of `line` on which `margin` is positive, cut exactly where it is zero."""
    inside = np.concatenate([[False], margin > 0, [False]])
    stretches = []
    for first, end in np.flatnonzero(inside[1:] != inside[:-1]).reshape(-1, 2).tolist():
        stretch = line[max(first - 1, 0) : end + 1].copy()
        for tip, kept, lost in ((0, first, first - 1), (-1, end - 1, end)):
            if 0 <= lost < len(line):
                share = margin[kept] / (margin[kept] - margin[lost])
                stretch[tip] = line[kept] + share * (line[lost] - line[kept])
        stretches.append(stretch)
    return stretches


@lru_cache(maxsize=3)
def _grid(terms: Terms, limits: Limits, levels: tuple[int, ...]) -> tuple[Floats, Floats]:
    """The mesh, bottom row first, and its samples' features. An axis of numbers has 0 `levels`."""
    left, right, bottom, top = limits
    columns, rows = (COLUMNS, ROWS) if len(levels) == 2 else (6 * COLUMNS, 1)
    samples = np.linspace(left, right, columns), np.linspace(bottom, top, rows)
    for places, count in zip(samples, levels, strict=False):
        for border in np.arange(count - 1) + 0.5:  # so that a line between levels keeps to it
            if 0 < (after := int(np.searchsorted(places, border))) < len(places):
                places[after - 1 : after + 1] = border - _HAIR, border + _HAIR
    mesh = np.array(np.meshgrid(*samples))
    along = [
        x.clip(0, n - 1) if n else x for x, n in zip(mesh.reshape(2, -1), levels, strict=False)
    ]
    return mesh, expand(terms, np.transpose(along))


@lru_cache(maxsize=4)
def _palette(look: Look, classes: tuple[int | None, ...]) -> NDArray[np.uint32]:
    theme = look.theme
    return np.concatenate(
        [
            ramp(theme.paper, mix(theme.paper, look.colour_of(k), theme.tint), _SHADES)
            for k in classes
        ]
    )
