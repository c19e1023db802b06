"""Where each step lies along the cost plot and the slider.

Descent does nearly all its work in its first few dozen steps, and then creeps on for thousands.
On an even scale that is an L. So the first steps after the start, and after each edit, keep an even
scale, and a long tail is squeezed into as much room again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats, round_up
from lrviz.core.run.trace import Run

LEAST_SPAN = 20  # steps
_NEVER_SQUEEZED = 100  # steps
_EVEN_STEPS = tuple(n * 10**power for power in range(1, 6) for n in (2, 5, 10))
_HALF_LIVES = 8  # The even part is so many times as long as J takes to fall half way.
_LEAST_SQUEEZED = 4  # A stretch is squeezed if it is more than so many times its even part.
_TAIL_PIECES = 200
_MOST_EDITS = 4  # The latest edits each begin an even part. More would leave none any room.


class Stretch(NamedTuple):
    """The steps from the start, or from an edit, up to the next edit."""

    first: int
    length: int
    even: int  # So many of its steps keep the even scale.
    place: float  # Its first step lies here.

    @property
    def is_squeezed(self) -> bool:
        return self.even < self.length

    @property
    def width(self) -> int:
        return 2 * self.even if self.is_squeezed else self.length

    def corners(self) -> Floats:
        """Return steps and their places, (2, count), between which the scale is straight."""
        places = np.array([0.0, 1.0])
        steps = places
        if self.is_squeezed:
            # The tail u goes to log(1 + cu)/c. That sets off at slope 1, and c makes it end at 1.
            tail = self.length / self.even - 1
            c = tail
            for _ in range(30):
                c = math.log1p(c * tail)
            along = np.linspace(0, 1, _TAIL_PIECES + 1)
            places = np.append(0, 1 + along)
            steps = np.append(0, 1 + tail * np.expm1(c * along) / math.expm1(c))
        return np.array([self.first + self.even * steps, self.place + self.even * places])


@dataclass(frozen=True)
class StepScale:
    """A map between steps and places. Until a tail is squeezed, a step's place is its number."""

    stretches: tuple[Stretch, ...]

    @classmethod
    def of(cls, run: Run, others: Sequence[Run] = ()) -> Self:
        """Return the scale for a run, and for the `others` that are drawn with it."""
        last = max(run.last, *(other.step for other in others), 0)
        if last <= _NEVER_SQUEEZED:
            span = int(round_up(max(last, LEAST_SPAN)))
            return cls((Stretch(0, span, span, 0),))
        edits = [segment.first for segment in run.segments[1:] if segment.cause != "none"]
        firsts = [0, *edits[-_MOST_EDITS:]]
        ends = [*firsts[1:], firsts[-1] + int(round_up(max(last - firsts[-1], LEAST_SPAN)))]
        segments = (segment for each in (run, *others) for segment in each.segments)
        curves = [(s.first, s.record.costs) for s in segments if s.record.length > _NEVER_SQUEEZED]
        stretches: list[Stretch] = []
        place = 0
        for first, end in zip(firsts, ends, strict=True):
            evens = [
                _even_steps(costs[:, 0])
                for start, costs in curves
                if min(start + len(costs) - 1, end) - max(start, first) > _NEVER_SQUEEZED
            ]
            length = end - first
            even = max(evens, default=length)
            if evens and stretches and stretches[0].is_squeezed:
                even = min(even, stretches[0].even)  # An edit must not crowd the first descent out.
            even = even if length > _LEAST_SQUEEZED * even else length
            stretches.append(Stretch(first, length, even, place))
            place += stretches[-1].width
        return cls(tuple(stretches))

    @property
    def span(self) -> int:
        """Return the last step that has a place."""
        return self.stretches[-1].first + self.stretches[-1].length

    @property
    def width(self) -> float:
        """Return the place of that step."""
        return self.stretches[-1].place + self.stretches[-1].width

    @cached_property
    def tails(self) -> list[tuple[float, float]]:
        """Return the places at which each squeezed tail begins and ends."""
        squeezed = (each for each in self.stretches if each.is_squeezed)
        return [(each.place + each.even, each.place + each.width) for each in squeezed]

    def places(self, steps: ArrayLike) -> Floats:
        return self._converted(steps, *_corners(self.stretches))

    def steps(self, places: ArrayLike) -> Floats:
        return self._converted(places, *_corners(self.stretches)[::-1])

    def _converted(self, values: ArrayLike, own: Floats, other: Floats) -> Floats:
        given = np.asarray(values, dtype=np.float64)
        return np.asarray(np.interp(given, own, other)) if self.tails else given

    @cached_property
    def landmarks(self) -> list[int]:
        """Return the steps worth a label, the most wanted first."""
        opening, *later = self.stretches
        decades = [10**power for power in range(2, len(str(self.span)))]
        lesser = [n * decade for n in (5, 2) for decade in (1, 10, *decades) if n * decade > 10]
        edits = [each.first for each in reversed(later)]
        wanted = [0, *edits[:1], opening.even, *edits, *decades, opening.even // 2]
        wanted += lesser if later else [self.span, *lesser]
        return [step for step in dict.fromkeys(wanted) if step <= self.span]


@lru_cache(maxsize=4)
def _corners(stretches: tuple[Stretch, ...]) -> tuple[Floats, Floats]:
    steps, places = np.hstack([stretch.corners() for stretch in stretches])
    return steps, places


def _even_steps(costs: Floats) -> int:
    """Return how many steps hold the descent. J is read at fixed steps, so this seldom changes."""
    probes = [steps // _HALF_LIVES for steps in _EVEN_STEPS if steps // _HALF_LIVES < len(costs)]
    seen = costs[probes]
    if seen[0] > costs[0]:  # J has risen, so there is no descent to measure.
        return _NEVER_SQUEEZED
    half_way = (costs[0] + seen.min()) / 2
    return int(_EVEN_STEPS[int(np.argmax(seen <= half_way))])
