"""The model over the visible plane: its probabilities as colours, and its level lines."""

from functools import cached_property, lru_cache

import contourpy
import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from lrviz.core.arrays import Floats
from lrviz.core.features import Terms, expand
from lrviz.core.hypothesis import log_odds, logit
from lrviz.core.scene import Window
from lrviz.core.setup import Setup
from lrviz.ui.theme import Look, mix

COLUMNS, ROWS = 100, 76
_SHADES = 128


def level_lines(mesh: Floats, heights: Floats, level: float) -> list[Floats]:
    """Where `heights` crosses `level`. `mesh` is (2, rows, columns): each sample's x and y."""
    # Not through contour_generator, whose checks for masked arrays cost ten times the contour.
    generator = contourpy.SerialContourGenerator(
        mesh[0],
        mesh[1],
        heights.reshape(mesh.shape[1:]),
        np.False_,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )
    return [np.asarray(line, dtype=np.float64) for line in generator.lines(level)]


class Field:
    """With one input, the grid has a single row."""

    def __init__(self, setup: Setup, theta: Floats, window: Window) -> None:
        self._setup, self._theta = setup, theta
        self._mesh, features = _grid(setup.terms, window)
        self.across = self._mesh[0, 0]
        self.z = theta @ features
        self._shape = self._mesh.shape[1:]

    def colours(self, look: Look, threshold: float) -> NDArray[np.uint32]:
        """The predicted class's colour, deepening with its lead over the runner-up."""
        z = self.z
        if z.ndim == 1:
            lead = np.tanh((z - logit(threshold)) / 2)  # at a threshold of 0.5, h − (1 − h)
            shades = np.abs(lead) * (_SHADES - 1) + (lead > 0) * _SHADES
        else:
            odds = np.exp(z - z.max(axis=0))
            total = odds.sum(axis=0)
            odds[self._winners, np.arange(z.shape[1])] = 0
            shades = (1 - odds.max(axis=0)) / total * (_SHADES - 1) + self._winners * _SHADES
        palette = _palette(look, self._setup.outcome_classes)
        colours: NDArray[np.uint32] = palette.take(shades.astype(np.intp))
        return colours.reshape(self._shape)

    @cached_property
    def _winners(self) -> NDArray[np.intp]:
        winners: NDArray[np.intp] = self.z.argmax(axis=0)
        return winners

    def contours(self, h: float) -> list[Floats]:
        """Where the chosen class has probability h. On z, which is nearly linear, not on h."""
        odds = log_odds(self.z, self._setup.chosen_outcome)
        return level_lines(self._mesh, odds, logit(h))

    def boundaries(self, threshold: float) -> list[Floats]:
        if self.z.ndim == 1:
            return self.contours(threshold)
        # Two classes meet where their scores are equal, and no third class's is higher.
        winners, count = self._winners.reshape(self._shape), len(self.z)
        meeting = np.zeros((count, count), dtype=bool)
        meeting[winners[1:], winners[:-1]] = meeting[winners[:, 1:], winners[:, :-1]] = True
        ties = [
            (line, j, k)
            for j, k in np.argwhere(np.triu(meeting | meeting.T, 1)).tolist()
            for line in level_lines(self._mesh, self.z[j] - self.z[k], 0)
        ]
        if not ties:
            return []
        lines, *pair = zip(*ties, strict=True)
        lengths = [len(line) for line in lines]
        z = self._setup.scores(self._theta, np.concatenate(lines))
        tied = (np.repeat(pair, lengths, axis=1), np.arange(z.shape[1]))
        own = z[tied].mean(axis=0)
        z[tied] = -1e300
        margins = np.split(own - z.max(axis=0), np.cumsum(lengths))
        return [
            part for each in zip(lines, margins, strict=False) for part in _where_positive(*each)
        ]

    def cuts(self, threshold: float) -> list[float]:
        """With one input, the values of x at which the prediction changes."""
        z = (
            self.z
            if self.z.ndim == 2
            else np.array([np.full_like(self.z, logit(threshold)), self.z])
        )
        winners = z.argmax(axis=0)
        cuts = []
        for i in np.flatnonzero(winners[1:] != winners[:-1]):
            before, after = z[winners[i], i : i + 2] - z[winners[i + 1], i : i + 2]
            cuts.append(float(np.interp(before / (before - after), (0, 1), self.across[i : i + 2])))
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
def _grid(terms: Terms, window: Window) -> tuple[Floats, Floats]:
    """The mesh, top row first, and its samples' features."""
    inputs, (left, right, bottom, top) = len(terms[0]), window
    columns, rows = (COLUMNS, ROWS) if inputs == 2 else (6 * COLUMNS, 1)
    mesh = np.array(np.meshgrid(np.linspace(left, right, columns), np.linspace(top, bottom, rows)))
    return mesh, expand(terms, mesh.reshape(2, -1)[:inputs].T)


@lru_cache(maxsize=4)
def _palette(look: Look, classes: tuple[int | None, ...]) -> NDArray[np.uint32]:
    theme = look.theme
    return np.concatenate(
        [ramp(theme.paper, mix(theme.paper, look.colour_of(k), theme.tint)) for k in classes]
    )


def ramp(start: str, end: str, shades: int = _SHADES) -> NDArray[np.uint32]:
    """Opaque colours, evenly from `start` to `end`."""
    first, last = ((c.blue(), c.green(), c.red(), 255) for c in (QColor(start), QColor(end)))
    return np.linspace(first, last, shades).round().astype(np.uint8).view(np.uint32).ravel()
