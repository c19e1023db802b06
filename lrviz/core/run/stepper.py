"""Taking the steps of one segment, recording as they go, and knowing when to stop."""

import math
from time import perf_counter

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.setup import MAX_WEIGHT
from lrviz.core.progress import report
from lrviz.core.run import status
from lrviz.core.run.status import Status, Verdict
from lrviz.core.run.trace import MAX_STEPS, Segment, State
from lrviz.core.solver import newton
from lrviz.core.solver.optimisers import optimiser_of
from lrviz.core.solver.optimum import OptimumFinder
from lrviz.core.solver.separability import separates

_STRETCH = 64  # the most steps between two looks at the status
_CLOCK_TICK = 1e-9  # seconds
_BURST_SECONDS = 1e-3  # between two looks at the clock


class Stepper:
    """Descent along one segment, from any of its states. It holds J and the gradient there."""

    def __init__(self, finder: OptimumFinder, segment: Segment, offset: int, state: State) -> None:
        self.finder, self.problem, self.segment = finder, finder.problem, segment
        descent = segment.setup.descent
        self.optimiser = optimiser_of(descent)(self.problem, descent, state.memory)
        self.offset, self.theta = offset, state.theta
        self.cost, self.gradient = self.problem.evaluate(self.theta)
        self.ran_away = False  # the next step would leave what can be plotted
        self.halted = False  # the last `go` stopped at an ending
        self._pace = 1  # steps that fill a burst
        if not segment.record.length:
            self._record([self.cost], [self.theta])

    @property
    def state(self) -> State:
        return State(self.theta, self.optimiser.memory)

    @property
    def slope(self) -> float:
        return math.hypot(*self.problem.slopes(self.theta, self.gradient).ravel().tolist())

    def go(
        self, offset: int, deadline: float = math.inf, stop_at: frozenset[Status] = frozenset()
    ) -> None:
        """Step on to `offset`, or until the clock passes `deadline` or an ending in `stop_at`."""
        record, offset = self.segment.record, min(offset, MAX_STEPS)
        self.halted = self.ran_away or self.offset >= MAX_STEPS
        while self.offset < offset and not self.halted:
            # Endings are looked for at fixed steps, so that a run ends alike at any speed.
            every = 1 if self.offset < _STRETCH or self.optimiser.is_second_order else _STRETCH
            checkpoint = record.next_checkpoint()
            end = min(offset, checkpoint, (self.offset // every + 1) * every)
            began, count = perf_counter(), min(end - self.offset, self._pace)
            taken = self._take(count)
            now = perf_counter()
            # After a runaway, go singly, to stop at the very step before it.
            self._pace = (
                1 + int(count * _BURST_SECONDS / max(now - began, _CLOCK_TICK)) if taken else 1
            )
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
        memory = self.optimiser.memory
        ceiling = status.RUNAWAY * max(self.segment.record.table[0, 0].item(), 1)
        first = self.segment.first + self.offset
        costs, thetas = [], []
        with np.errstate(over="ignore", invalid="ignore"):  # a runaway step is caught just below
            for step_index in range(first, first + count):
                theta = step(theta, cost, gradient, step_index)
                cost, gradient = evaluate(theta)
                if not cost < ceiling:
                    break
                costs.append(cost)
                thetas.append(theta)
        if len(costs) < count or np.abs(theta).max() > MAX_WEIGHT:  # J can be small while θ is not
            self.optimiser.memory = memory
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
        is_newton = self.optimiser.is_second_order
        is_at_rest = status.at_rest(costs, slope, to_the_last_digit=is_newton)
        if is_at_rest and self._at_optimum():
            if not self._imprecise():
                return Verdict(Status.CONVERGED, ended=True)
            return Verdict(Status.UNFINISHED, ended=True, imprecise=True)
        capped = self.offset >= (newton.MAX_STEPS if is_newton else MAX_STEPS)
        if not is_newton and status.oscillating(costs, slope):
            is_power_of_two = self.offset.bit_count() <= 1  # seldom, since it reads all of J
            return Verdict(
                Status.OSCILLATING, capped or (is_power_of_two and status.stalled(costs))
            )
        if not self.problem.penalised:
            # The boundary has settled when the slope is gentle; sooner, if no point is wrong.
            is_nearly_settled = slope < status.SEPARATED_SLOPE and self.cost < status.SEPARATED_COST
            if is_nearly_settled and separates(self.problem, self.theta):
                return Verdict(Status.SEPARABLE, ended=True)
            settled = capped or slope < status.SETTLED_SLOPE
            if (settled or final) and not self._optimum_exists():
                if is_newton and not capped and self._has_bounded_weights():
                    settled = is_at_rest and self.finder.optimum().is_limit(self.theta)
                return Verdict(Status.SEPARABLE, settled)
        return Verdict(Status.UNFINISHED, capped, imprecise=capped and self._imprecise())

    @property
    def _is_convex(self) -> bool:
        return self.problem.setup.loss.is_convex

    def _imprecise(self) -> bool:
        return self._is_convex and not self.finder.optimum().exact

    def _optimum_exists(self) -> bool:
        if not self._is_convex:  # its plateaus would look like separation to Newton
            return not separates(self.problem, self.theta)
        return self.finder.optimum().exists

    def _has_bounded_weights(self) -> bool:
        return self._is_convex and self.finder.optimum().limit is not None

    def _at_optimum(self) -> bool:
        """A gentle slope is not enough: it may be a long, shallow valley, or have no end."""
        if not self._is_convex:  # or be the plateau where h is stuck at 0 or 1
            ahead = newton.step(self.problem, self.theta, self.cost, self.gradient)
            return ahead.flattest > newton.FLAT and ahead.length < status.SCORE_TOLERANCE
        optimum = self.finder.optimum()
        return optimum.exists and self.cost - optimum.cost < status.COST_TOLERANCE
