"""A training run: its recorded steps, and a cursor into them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.setup import Setup
from lrviz.core.solver import weights
from lrviz.core.solver.optimisers import Memory

MAX_STEPS = 1_000_000  # in one segment


# What began a segment. "none" is for the later edits of one drag, made while descent goes on.
Cause = Literal["edit", "solve", "none"]


class State(NamedTuple):
    """All that the next step depends on, besides the setup."""

    theta: Floats
    memory: Memory = ()


class Record:
    """J at every step of a segment, and enough states to replay any step quickly.

    Steps are deterministic, so this is a cache. Only the worker writes to it, and only appends.
    """

    def __init__(self) -> None:
        self.table = np.empty((0, 1))  # a row a step: J, then the test cost if rows are held out
        self.length = 0
        self.checkpoints: list[tuple[int, State]] = []  # with their steps from the segment's start

    @property
    def costs(self) -> Floats:
        length = self.length  # read first: the table grows before the length does
        return self.table[:length]

    def append(self, costs: Floats) -> None:
        length = self.length + len(costs)
        if length > len(self.table) or not self.length:
            table = np.empty((min(2 * length, MAX_STEPS + 1), costs.shape[1]))
            table[: self.length] = self.costs
            self.table = table
        self.table[self.length : length] = costs
        self.length = length

    def next_checkpoint(self) -> int:
        """Early steps are all kept, to draw the path; a million steps keep under 10,000."""
        last = self.checkpoints[-1][0] if self.checkpoints else 0
        return max(self.length, last + min(1 + last // 128, 32 + last // 4096))

    def checkpoints_to(self, offset: int) -> list[tuple[int, State]]:
        return self.checkpoints[: bisect_right(self.checkpoints, offset, key=lambda c: c[0])]


@dataclass(frozen=True, eq=False)
class Segment:
    """The steps between two edits."""

    setup: Setup
    first: int
    start: State
    record: Record = field(default_factory=Record)
    cause: Cause = "edit"

    def is_like(self, other: "Segment") -> bool:
        """Whether both take the same steps, though one was read from a file or translated."""
        own, others = ((each.setup, each.first, each.cause) for each in (self, other))
        return own == others and np.array_equal(self.start.theta, other.start.theta)


@dataclass(frozen=True, eq=False)
class Run:
    segments: tuple[Segment, ...]
    step: int  # the cursor
    state: State  # at the cursor

    @classmethod
    def starting(cls, setup: Setup, earlier: Floats | None = None) -> Self:
        state = State(weights.starting(setup.checked(), earlier))
        return cls((Segment(setup, 0, state),), 0, state)

    def index_at(self, step: int) -> int:
        """The segment that holds `step`. The step of an edit belongs to the segment it begins."""
        return bisect_right(self.segments, step, key=lambda segment: segment.first) - 1

    @cached_property
    def segment(self) -> Segment:
        return self.segments[self.index_at(self.step)]

    @property
    def setup(self) -> Setup:
        return self.segment.setup

    @property
    def latest(self) -> Setup:
        return self.segments[-1].setup

    @property
    def theta(self) -> Floats:
        return self.state.theta

    @property
    def last(self) -> int:
        """The last step recorded."""
        final = self.segments[-1]
        return max(self.step, final.first + max(final.record.length - 1, 0))

    @property
    def is_solved(self) -> bool:
        """Whether θ is as Solve left it, and so was reached in no steps."""
        return self.segment.cause == "solve" and self.step == self.segment.first

    def curves(self) -> Iterator[tuple[int, Floats]]:
        """Each segment's first step and recorded costs."""
        ends = [segment.first for segment in self.segments[1:]] + [self.last]
        for segment, end in zip(self.segments, ends, strict=True):
            yield segment.first, segment.record.costs[: end - segment.first + 1]

    def path(self) -> Floats:
        """θ at the kept steps from the last edit to the cursor. An edit changes J's landscape."""
        segment = self.segment
        kept = segment.record.checkpoints_to(self.step - segment.first)
        kept = kept[:500] + kept[500 :: 1 + len(kept) // 300]
        return np.array([segment.start.theta, *(state.theta for _, state in kept), self.theta])

    def edited(self, setup: Setup, theta: Floats | None = None, cause: Cause = "edit") -> Self:
        """Cut the trace at the cursor and go on from there with `setup`, and `theta` if given."""
        old, first = self.setup, self.step
        if cause == "none" and self.segment.first == first:  # it takes that segment's place
            cause = "edit" if self.is_solved else self.segment.cause
        setup.checked()
        state = State(weights.carried_over(self.theta, old, setup) if theta is None else theta)
        if theta is None and self.step == 0 and setup.descent.start != "given":
            state = State(weights.starting(setup, state.theta))
        elif theta is None and _same_coordinates(old, setup):
            state = self.state
        kept = tuple(segment for segment in self.segments if segment.first < first)
        return type(self)((*kept, Segment(setup, first, state, cause=cause)), first, state)

    def with_theta(self, theta: Floats, cause: Cause = "edit") -> Self:
        """θ set by hand. At step 0 it is also where Reset returns to."""
        setup = self.setup if self.step else self.setup.with_descent(start="given")
        return self.edited(setup, theta, cause)

    def reset(self) -> Self:
        """Step 0, with the latest points and settings."""
        opening, latest = self.segments[0], self.latest
        earlier = weights.carried_over(opening.start.theta, opening.setup, latest)
        return self.starting(latest, earlier)

    def with_setups(self, change: Callable[[Setup], Setup]) -> Self:
        """For a change of names. That alters no number, so the trace stays whole."""
        setups = [change(segment.setup) for segment in self.segments]
        if setups == [segment.setup for segment in self.segments]:
            return self
        pairs = zip(self.segments, setups, strict=True)
        return replace(self, segments=tuple(replace(each, setup=setup) for each, setup in pairs))


def _same_coordinates(old: Setup, new: Setup) -> bool:
    """Whether the optimiser's memory still means the same."""
    same_model = (old.terms, old.shape, old.family.outcome_classes) == (
        new.terms,
        new.shape,
        new.family.outcome_classes,
    )
    return same_model and old.descent.optimizer == new.descent.optimizer
