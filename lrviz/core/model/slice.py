"""The plane is a slice: one or two inputs lie along its axes, and the others are held still."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import Terms, expand

_MOST_CURVES = 6

Held = tuple[tuple[int, float], ...]  # inputs, each with its value


def axes_of(data: Dataset, chosen: tuple[int, ...]) -> tuple[int, ...]:
    """Those chosen, if the data has them; else its first two numbers, or else categories."""
    every = range(len(data.inputs))
    if chosen and max(chosen) in every:
        return chosen
    numbers = [j for j in every if j not in data.levels]
    if data.image_side:  # whose first pixels are seldom inked
        numbers = sorted(np.argsort(data.typical)[-2:].tolist())
    return tuple((numbers or every)[:2])


@dataclass(frozen=True, eq=False)
class Slice:
    data: Dataset
    axes: tuple[int, ...]
    held: tuple[int, ...]  # the model's other inputs
    values: Floats  # of every input; those on the axes are not used

    @staticmethod
    @lru_cache(maxsize=16)
    def of(data: Dataset, axes: tuple[int, ...], held: Held, off: tuple[int, ...]) -> "Slice":
        axes = axes_of(data, axes)
        others = [j for j in range(len(data.inputs)) if j not in axes]
        values = data.typical.copy() if others else np.zeros(len(axes))
        for j, value in held:
            is_level = j in data.levels and value in range(len(data.levels[j]))
            if j < len(values) and (is_level or j not in data.levels):
                values[j] = value
        return Slice(data, axes, tuple(j for j in others if j not in off), values)

    @property
    def is_whole(self) -> bool:
        """Whether the axes are simply the inputs, and those are numbers."""
        return self.axes == tuple(range(len(self.data.inputs))) and not self.data.categories

    @cached_property
    def by(self) -> int | None:
        """A category that is held, but has a curve for each of its levels."""
        levels = self.data.levels
        return next((j for j in self.held if 1 < len(levels.get(j, ())) <= _MOST_CURVES), None)

    @property
    def misleads(self) -> bool:
        """Whether points may lie on the wrong side of every line that is drawn, yet be right."""
        return any(j != self.by for j in self.held)

    def at_level(self, level: int) -> "Slice":
        values = self.values.copy()
        values[self.by] = level
        return Slice(self.data, self.axes, self.held, values)

    def project(self, x: Floats) -> Floats:
        return x if self.is_whole else x[:, self.axes]

    def lift(self, places: ArrayLike, onto: Floats | None = None) -> Floats:
        """The inputs at places on the axes. The others are as held, or as in the point `onto`."""
        along = np.asarray(places, dtype=np.float64).reshape(-1, len(self.axes))
        x = np.tile(self.values if onto is None else onto, (len(along), 1))
        x[:, self.axes] = self.snapped(along)
        return x

    def snapped(self, places: Floats) -> Floats:
        """Along a category, to the nearest level."""
        places = places.copy()
        for axis, j in enumerate(self.axes):
            if j in self.data.levels:
                places[:, axis] = np.rint(places[:, axis]).clip(*self.data.bounds[j]) + 0.0
        return places

    def flattened(self, terms: Terms) -> tuple[Terms, Floats]:
        """The model on this plane: terms in its axes alone, and the matrix from θ to theirs."""
        return _flattened(terms, self.axes, tuple(self.values.tolist()))


@lru_cache(maxsize=16)
def _flattened(
    terms: Terms, axes: tuple[int, ...], values: tuple[float, ...]
) -> tuple[Terms, Floats]:
    along = [
        tuple(f._replace(input=axes.index(f.input)) for f in term if f.input in axes)
        for term in terms
    ]
    still = tuple(tuple(f for f in term if f.input not in axes) for term in terms)
    places = {term: place for place, term in enumerate(dict.fromkeys(along))}
    matrix = np.zeros((len(terms), len(places)))
    constants = expand(still, np.array([values]))[:, 0]
    matrix[range(len(terms)), [places[term] for term in along]] = constants
    return tuple(places), matrix
