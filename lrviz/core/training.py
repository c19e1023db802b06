"""Taking the steps: moving a run's cursor, recording as it goes, and knowing when to stop."""

import math
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from lrviz.core import newton, status
from lrviz.core.arrays import Floats
from lrviz.core.optimisers import OPTIMISERS, Newton
from lrviz.core.problem import Problem
from lrviz.core.progress import report
from lrviz.core.setup import MAX_WEIGHT, Setup
from lrviz.core.status import Status
from lrviz.core.trace import MAX_STEPS, Run, Segment, State

_STRETCH = 64  # the most steps between two looks at the status


@dataclass(frozen=True)
class Verdict:
    status: Status = Status.UNFINISHED
    ended: bool = False  # there is nothing more to see, so playing should pause
    imprecise: bool = False  # rounding keeps θ from the optimum: z-score, or lower the degree


class Landmarks:
    """A problem, and what is known of its optimum. Found only when asked for, and only once."""

    def __init__(self, setup: Setup) -> None:
        self.problem = Problem(setup)
        self._optimum: newton.Optimum | None = None

    def optimum(self, near: Floats | None = None) -> newton.Optimum:
        if self.problem.setup.squared:  # which minimum is found depends on the start
            return newton.solve(self.problem, near)
        if self._optimum is None:
            self._optimum = newton.solve(self.problem)  # the same, whichever run asks first
        return self._optimum


class Walk:
    """Descent along one segment, from any of its states. It holds J and the gradient there."""

    def __init__(self, landmarks: Landmarks, segment: Segment, offset: int, state: State) -> None:
        self.landmarks, self.problem, self.segment = landmarks, landmarks.problem, segment
        descent = segment.setup.descent
        self.optimiser = OPTIMISERS[descent.optimizer](self.problem, descent, state.velocity)
        self.offset, self.theta = offset, state.theta
        self.cost, self.gradient = self.problem.evaluate(self.theta)
        self.ran_away = False  # the next step would leave what can be plotted
        self.halted = False  # the last `go` stopped at an ending
        self._by_newton = isinstance(self.optimiser, Newton)
        self._pace = 1  # steps that take about a millisecond
        if not segment.record.length:
            self._record([self.cost], [self.theta])

    @property
    def state(self) -> State:
        return State(self.theta, self.optimiser.velocity)

    @property
    def slope(self) -> float:
        return math.hypot(*self.gradient.ravel().tolist())

    def go(
        self, offset: int, deadline: float = math.inf, stop_at: frozenset[Status] = frozenset()
    ) -> None:
        """Step on to `offset`, or until the clock passes `deadline` or an ending in `stop_at`."""
        record, offset = self.segment.record, min(offset, MAX_STEPS)
        self.halted = self.ran_away or self.offset >= MAX_STEPS
        while self.offset < offset and not self.halted:
            # Endings are looked for at fixed steps, so that a run ends alike at any speed.
            every = 1 if self.offset < _STRETCH or self._by_newton else _STRETCH
            checkpoint = record.next_checkpoint()
            end = min(offset, checkpoint, (self.offset // every + 1) * every)
            began, count = perf_counter(), min(end - self.offset, self._pace)
            taken = self._take(count)
            now = perf_counter()
            # After a runaway, go singly, to stop at the very step before it.
            self._pace = 1 + int(taken * count * 1e-3 / (now - began + 1e-9))
            self.ran_away = not taken and count == 1
            if self.offset == checkpoint:
                record.checkpoints.append((checkpoint, self.state))
            self.halted = self.ran_away or self.offset >= MAX_STEPS
            if stop_at and taken and self.offset % every == 0:
                verdict = self.verdict()
                self.halted |= verdict.ended and verdict.status in stop_at
            report()
            if now > deadline:
                return

    def _take(self, count: int) -> bool:
        """The inner loop: a step, then J and the gradient where it lands.

        If any step would leave what can be plotted, none is taken.
        """
        step, evaluate = self.optimiser.step, self.problem.evaluate
        theta, cost, gradient = self.theta, self.cost, self.gradient
        velocity = self.optimiser.velocity
        ceiling = status.RUNAWAY * max(self.segment.record.table[0, 0].item(), 1)
        first = self.segment.first + self.offset
        costs, thetas = [], []
        with np.errstate(over="ignore", invalid="ignore"):  # a runaway step is caught just below
            for number in range(first, first + count):
                theta = step(theta, cost, gradient, number)
                cost, gradient = evaluate(theta)
                if not cost < ceiling:
                    break
                costs.append(cost)
                thetas.append(theta)
        if len(costs) < count or np.abs(theta).max() > MAX_WEIGHT:  # J can be small while θ is not
            self.optimiser.velocity = velocity
            return False
        self.theta, self.cost, self.gradient = theta, cost, gradient
        self.offset += len(costs)
        if (new := self.offset + 1 - self.segment.record.length) > 0:
            self._record(costs[-new:], thetas[-new:])
        return True

    def _record(self, costs: list[float], thetas: list[Floats]) -> None:
        columns = [costs]
        if self.problem.has_test_rows:
            columns.append([self.problem.test_cost(theta) for theta in thetas])
        self.segment.record.append(np.array(columns).T)

    def verdict(self, final: bool = False) -> Verdict:
        """The status here. A `final` one always finds out whether an optimum exists."""
        costs, slope = self.segment.record.costs[: self.offset + 1, 0], self.slope
        if self.ran_away or status.diverging(costs):
            return Verdict(Status.DIVERGED, ended=True)
        if self._by_newton:  # it closes in so fast that it may as well go on to the last digit
            at_rest = slope < 1e-11 or (len(costs) > 1 and costs[-2] - costs[-1] < 1e-11)
        else:
            at_rest = slope < status.GRADIENT_TOLERANCE
        if at_rest and self._at_optimum():
            if not self._imprecise():
                return Verdict(Status.CONVERGED, ended=True)
            return Verdict(Status.UNFINISHED, ended=True, imprecise=True)
        capped = self.offset >= (newton.MAX_STEPS if self._by_newton else MAX_STEPS)
        if not self._by_newton and status.oscillating(costs, slope):  # Newton's J never rises
            looked = self.offset & (self.offset - 1) == 0  # at powers of two: it reads all of J
            return Verdict(Status.OSCILLATING, capped or (looked and status.stalled(costs)))
        if not self.problem.penalised:
            # The boundary has settled when the slope is gentle; sooner, if no point is wrong.
            if slope < 4e-3 and self.cost < 0.1 and newton.separates(self.problem, self.theta):
                return Verdict(Status.SEPARABLE, ended=True)
            settled = capped or slope < 2e-4
            if (settled or final) and not self._optimum_exists():
                return Verdict(Status.SEPARABLE, settled)
        return Verdict(Status.UNFINISHED, capped, imprecise=capped and self._imprecise())

    def _imprecise(self) -> bool:
        return not (self.problem.setup.squared or self.landmarks.optimum().exact)

    def _optimum_exists(self) -> bool:
        if self.problem.setup.squared:  # its plateaus would look like separation to Newton
            return self.problem.setup.model.l2 > 0 or not newton.separates(self.problem, self.theta)
        return self.landmarks.optimum().exists

    def _at_optimum(self) -> bool:
        """A gentle slope is not enough: it may be a long, shallow valley, or have no end."""
        if self.problem.setup.squared:  # or be the plateau where h is stuck at 0 or 1
            ahead = newton.step(self.problem, self.theta, self.cost, self.gradient)
            return ahead.flattest > 1e-12 and ahead.length < 0.01
        optimum = self.landmarks.optimum()
        return optimum.exists and self.cost - optimum.cost < status.COST_TOLERANCE


class Trainer:
    """Moves runs' cursors. It keeps the last problem and walk, so that playing repeats no work."""

    def __init__(self) -> None:
        self._landmarks: Landmarks | None = None
        self._walk: Walk | None = None

    def landmarks(self, setup: Setup) -> Landmarks:
        known = self._landmarks and self._landmarks.problem.setup
        if not (
            self._landmarks and known and (known.data, known.model) == (setup.data, setup.model)
        ):
            self._landmarks = self._walk = None  # free the old design before making the new
            self._landmarks = Landmarks(setup)
        return self._landmarks

    def walk(self, run: Run) -> Walk:
        """Descent at the run's cursor, whose setup must be trainable."""
        return self._walk_from(run.segment, run.step - run.segment.first, run.state)

    def _walk_from(self, segment: Segment, offset: int, state: State) -> Walk:
        walk = self._walk
        if not (
            walk and walk.segment is segment and walk.offset == offset and walk.theta is state.theta
        ):
            del walk
            self._walk = walk = Walk(self.landmarks(segment.setup), segment, offset, state)
        return walk

    def seek(
        self,
        run: Run,
        step: int,
        deadline: float = math.inf,
        stop_at: frozenset[Status] = frozenset(),
    ) -> Run:
        """The run with its cursor at `step`, or as near as the deadline and endings allow."""
        segment = run.segments[run.index_at(max(step, 0))]
        offset = max(step, 0) - segment.first
        if not segment.setup.trainable:
            return replace(run, step=segment.first, state=segment.start)
        here = (run.step - segment.first, run.state) if segment is run.segment else None
        known = [(0, segment.start), *segment.record.checkpoints_to(offset)[-1:]]
        if here and here[0] <= offset:
            known = [here] if stop_at and segment is run.segments[-1] else [here, *known]
        walk = self._walk_from(segment, *max(known, key=lambda checkpoint: checkpoint[0]))
        walk.go(offset, deadline, stop_at if segment is run.segments[-1] else frozenset())
        return replace(run, step=segment.first + walk.offset, state=walk.state)

    def solve(self, run: Run) -> Run:
        """The run, gone on to the optimum in a new segment."""
        if not run.setup.trainable:
            return run
        near = run.theta if run.setup.squared else None
        if run.step == 0:  # step 0 stays the start, to scrub back and reset to
            run = self.seek(replace(run, segments=run.segments[:1]), 1)
        return run.edited(run.setup, self.landmarks(run.setup).optimum(near).theta, "solve")
