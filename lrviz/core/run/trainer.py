"""Moving a run's cursor."""

import math
from dataclasses import replace

from lrviz.core.model.setup import Setup
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.stepper import Stepper
from lrviz.core.run.trace import Run, Segment, State
from lrviz.core.solver.optimum import OptimumFinder


class Trainer:
    """Moves runs' cursors. It keeps the last problem and stepper, so playing repeats no work."""

    def __init__(self, is_hurried: bool = False) -> None:
        self.is_hurried = is_hurried  # so slow work for a view may be spread over many frames
        self._finder: OptimumFinder | None = None
        self._stepper: Stepper | None = None

    def finder(self, setup: Setup) -> OptimumFinder:
        if self._finder is None or not _same_problem(self._finder.problem.setup, setup):
            self._finder = self._stepper = None  # free the old design before making the new
            self._finder = OptimumFinder(setup)
        return self._finder

    def stepper(self, run: Run) -> Stepper:
        """Descent at the run's cursor, whose setup must be trainable."""
        return self._stepper_from(run.segment, run.step - run.segment.first, run.state)

    def _stepper_from(self, segment: Segment, offset: int, state: State) -> Stepper:
        stepper = self._stepper
        if not (
            stepper
            and stepper.segment is segment
            and stepper.offset == offset
            and stepper.theta is state.theta
        ):
            del stepper
            self._stepper = stepper = Stepper(self.finder(segment.setup), segment, offset, state)
        return stepper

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
        stepper = self._stepper_from(segment, *max(known, key=lambda checkpoint: checkpoint[0]))
        stepper.go(offset, deadline, stop_at if segment is run.segments[-1] else frozenset())
        return replace(run, step=segment.first + stepper.offset, state=stepper.state)

    def played(self, scene: Scene) -> Scene:
        """A beat as it stands once it has played."""
        if scene.play_to is None or scene.play_to <= scene.run.step:
            return scene
        return replace(scene, run=self.seek(scene.run, scene.play_to))

    def solve(self, run: Run) -> Run:
        """The run, gone on to the optimum in a new segment."""
        if not run.setup.trainable:
            return run
        near = run.theta
        if run.step == 0:  # step 0 stays the start, to scrub back and reset to
            run = self.seek(replace(run, segments=run.segments[:1]), 1)
        return run.edited(run.setup, self.finder(run.setup).optimum(near).theta, "solve")


def _same_problem(one: Setup, other: Setup) -> bool:
    return (one.data, one.model) == (other.data, other.model)
