"""Judging what is on screen against a challenge's goal."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lrviz.core.explain.figures import figure
from lrviz.core.explain.measures import measure
from lrviz.core.run.frame import Frame
from lrviz.core.run.goal import Condition, Move
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.solver.weights import carried_over
from lrviz.core.words import later, tr

_RULES: dict[Move, str] = {
    "points": later("Leave the points as they were."),
    "model": later("Leave the model as it was."),
    "threshold": later("Leave the threshold as it was."),
    "training": later("Do it by hand, with no training."),
    "weights": later("Do not set the weights by hand."),
}


class Judgement(NamedTuple):
    is_met: bool
    text: str


def judged(frame: Frame, given: Scene) -> Judgement:
    """`given` is the beat as it was set."""
    assert given.goal
    made = moves(frame.scene, given)
    if rule := next(
        (r for m, r in _RULES.items() if m in made and m not in given.goal.allowed), ""
    ):
        return Judgement(False, tr("{rule} Ctrl+Z goes back.", rule=tr(rule)))
    parts = [_judged(Condition.of(text), frame) for text in given.goal.conditions]
    is_met, conditions = all(part.is_met for part in parts), "  ·  ".join(p.text for p in parts)
    if is_met:
        return Judgement(True, "✓ " + tr("Well done: {conditions}", conditions=conditions))
    return Judgement(False, tr("Goal: {conditions}", conditions=conditions))


def _judged(condition: Condition, frame: Frame) -> Judgement:
    found = measure(condition.figure)
    assert found
    value, now = found.value(frame), figure(condition.figure, frame)
    if condition.figure == "step" and any(s.cause == "solve" for s in frame.scene.run.segments):
        value, now = None, tr("Solve")  # which is no number of steps
    text = tr(
        "{goal} (now {figure})",
        goal=f"{tr(found.title)} {condition.sign} {condition.typed}",
        figure=now,
    )
    return Judgement(value is not None and condition.holds_for(found.plain(value)), text)


def moves(scene: Scene, given: Scene) -> set[Move]:
    """The kinds of change that lead from the one to the other."""
    run, now, then = scene.run, scene.setup, given.setup
    own = [segment for segment in run.segments if not any(map(segment.is_like, given.run.segments))]
    made: dict[Move, bool] = {
        "points": (now.data.blocks, now.model.holdout) != (then.data.blocks, then.model.holdout),
        "model": replace(now.model, holdout=then.model.holdout) != then.model,
        "threshold": scene.display.threshold != given.display.threshold,
        "training": run.step > (given.play_to or given.run.step)
        or any(segment.cause == "solve" for segment in own),
        "weights": _has_other_start(run, given.run)
        or any(
            after in own and after.cause != "solve" and after.setup == before.setup
            for before, after in pairwise(run.segments)
        ),
    }
    return {move for move, is_made in made.items() if is_made}


def _has_other_start(run: Run, given: Run) -> bool:
    now, then = run.segments[0], given.segments[0]
    if now.setup.descent.start != "given" or not now.setup.data.is_like(then.setup.data):
        return False
    return not np.array_equal(
        now.start.theta, carried_over(then.start.theta, then.setup, now.setup)
    )
