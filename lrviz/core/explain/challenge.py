"""Judging what is on screen against a challenge's goal."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lrviz.core.explain.figures import ABSENT, digits_for_readings, figure, reading
from lrviz.core.explain.measures import measure
from lrviz.core.run.frame import Frame
from lrviz.core.run.goal import Condition, Move
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.weights import carried_over
from lrviz.core.words import later, tr

RULES: dict[Move, str] = {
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
    if broken := [move for move in RULES if move in made and move not in given.goal.allowed]:
        return Judgement(False, tr("{rule} Ctrl+Z goes back.", rule=tr(RULES[broken[0]])))
    parts = [_judged(Condition.of(text), frame) for text in given.goal.conditions]
    if all(part.is_met for part in parts):
        conditions = "  ·  ".join(part.text for part in parts)
        return Judgement(True, "✓ " + tr("Goal met: {conditions}", conditions=conditions))
    conditions = "  ·  ".join(f"✓ {text}" if is_met else text for is_met, text in parts)
    text, last = tr("Goal: {conditions}", conditions=conditions), given.goal.last_step
    if last is not None and frame.scene.run.step >= last:
        text += "  ·  " + tr("Home starts again.")
    return Judgement(False, text)


def _judged(condition: Condition, frame: Frame) -> Judgement:
    found = measure(condition.figure)
    assert found
    value = found.value(frame)
    now = _beside_bound(condition, frame)
    if condition.figure == "step" and any(s.cause == "solve" for s in frame.scene.run.segments):
        value, now = None, tr("Solve")  # which is no number of steps
    sign = "≈" if condition.sign == "=" and not found.is_count else condition.sign
    text = tr(
        "{goal} (now {figure})", goal=f"{tr(found.title)} {sign} {condition.typed}", figure=now
    )
    return Judgement(value is not None and condition.holds_for(found.plain(value)), text)


def _beside_bound(condition: Condition, frame: Frame) -> str:
    """Return a goal's figure, with enough digits to show on which side of the bound it is."""
    now = reading(condition.figure, frame)
    bound = now._replace(value=condition.bound)
    return now.text(digits_for_readings([now, bound]))


def doubts_about(beats: Sequence[Scene]) -> list[str]:
    """What a lecturer would want to know of the challenge in a scene, before a class does."""
    if not (set_beats := [beat for beat in beats if beat.goal]):
        return []
    trainer, doubts = Trainer(), []
    task, last = (
        Frame.of(trainer.played(b), trainer, final=True) for b in (set_beats[0], set_beats[-1])
    )
    assert task.scene.goal
    names = [Condition.of(text).figure for text in task.scene.goal.conditions]
    for name in names:
        if name.startswith(("test-", "theta", "odds-ratio")) and figure(name, task) == ABSENT:
            doubts.append(tr("This scene has no {name} yet.", name=name))
    if judged(task, task.scene).is_met:
        doubts.append(tr("This goal is met before anything is done."))
    shows_answer = last.scene.is_answer and set_beats[-1].run is not set_beats[0].run
    if shows_answer and not judged(last, last.scene).is_met:
        doubts.append(tr("The answer does not meet this goal."))
    return doubts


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
