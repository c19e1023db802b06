"""What follows a finished run: Play runs it again, and an edit leaves a solved model solved."""

from dataclasses import replace

import numpy as np

from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import MAX_PINNED, Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import Run, State


def is_finished(run: Run, ending: Frame) -> bool:
    """Return whether `run` still stands where that frame's run ended, so Play should start again.

    A new α or optimiser does not take a run away from its ending. A run that has only separated
    the points, or oscillates, is worth playing on, unless there is such a setting to try.
    """
    if run.segment is not run.segments[-1] or not _stand_alike(run, ending.scene.run):
        return False
    if ending.numbers and ending.numbers.verdict.status in (Status.CONVERGED, Status.DIVERGED):
        return True
    return run.is_solved or has_new_descent(run)


def has_new_descent(run: Run) -> bool:
    """Return whether the settings for descent were changed at this very step."""
    return _before_new_descent(run) is not None


def started_again(scene: Scene, ending: Frame | None = None) -> Scene:
    """Return the scene at step 0. If its settings for descent are new, the old run is pinned."""
    pinned = scene.pinned
    if old := _before_new_descent(scene.run):
        if ending and ending.scene.run.is_solved and _stand_alike(old, ending.scene.run):
            old = ending.scene.run  # The edit has replaced the segment that says it was solved.
        pinned = (*pinned, old)[-MAX_PINNED:]
    return replace(scene, run=scene.run.reset(), pinned=pinned)


def stays_solved(solved: Run, edited: Scene) -> bool:
    """Return whether an edit to a solved run calls for solving it again.

    A change of the points or of a setting does. Resetting and setting θ by hand do not, and nor
    does anything in a challenge that is to be met without training.
    """
    run = edited.run
    if run.is_solved or run.step != solved.step or run.setup == solved.setup:
        return False
    if edited.goal and "training" not in edited.goal.allowed:
        return False
    return not _same_cost(run.setup, solved.setup) or np.array_equal(run.theta, solved.theta)


def _stand_alike(one: Run, other: Run) -> bool:
    """Return whether both are at the same step and θ, with the same J to bring down."""
    if one.step != other.step or not _same_cost(one.setup, other.setup):
        return False
    return np.array_equal(one.theta, other.theta)


def _before_new_descent(run: Run) -> Run | None:
    """Return the run as it was before its settings for descent were changed at this very step."""
    *earlier, last = run.segments
    if not earlier or run.step != last.first:
        return None
    old = earlier[-1].setup
    if old.descent == last.setup.descent or not _same_cost(old, last.setup):
        return None
    return run if run.is_solved else Run(tuple(earlier), run.step, State(run.theta))


def _same_cost(one: Setup, other: Setup) -> bool:
    return one.with_descent(**vars(other.descent)) == other
