"""A frame's figures, by the names that captions and readouts know them by."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lrviz.core.explain.advice import STATUS_NAMES, shown_status
from lrviz.core.explain.notation import cost_text, percent, probability, short, significant
from lrviz.core.run.frame import Frame, Numbers
from lrviz.core.run.scene import Scene
from lrviz.core.words import tr

ABSENT, UNTOLD = "–", "?"
_SETTINGS = ("rows", "alpha", "lambda", "degree", "threshold")
_MOST_WEIGHTS = 10  # in {{theta}}
_ONE_WEIGHT = re.compile(r"theta(\d{1,3})")

Figure = Callable[[Frame], str | None]


def _trained(figure: Callable[[Numbers], str | None]) -> Figure:
    return lambda frame: figure(frame.numbers) if frame.numbers else None


def _theta(frame: Frame) -> str:
    """In softmax, the chosen class's."""
    weights = _weights(frame.scene)
    more = ", …" if len(weights) > _MOST_WEIGHTS else ""
    return f"({', '.join(map(significant, weights[:_MOST_WEIGHTS]))}{more})"


def _weights(scene: Scene) -> list[float]:
    weights: list[float] = scene.setup.family.chosen_row(scene.run.theta).tolist()
    return weights


def _probability(frame: Frame) -> str | None:
    """Of the last typed case."""
    h = frame.scene.probability(frame.scene.cases)
    return probability(h[-1], 3) if len(h) else None


def _status(frame: Frame) -> str | None:
    status = shown_status(frame)
    return status and tr(STATUS_NAMES[status])


FIGURES: dict[str, Figure] = {
    "accuracy": _trained(lambda numbers: percent(numbers.accuracy)),
    "mistakes": _trained(lambda numbers: f"{round(numbers.m * (1 - numbers.accuracy)):,}"),
    "cost": _trained(lambda numbers: cost_text(numbers.cost)),
    "test-accuracy": _trained(
        lambda numbers: None if numbers.test_accuracy is None else percent(numbers.test_accuracy)
    ),
    "test-cost": _trained(
        lambda numbers: None if numbers.test_cost is None else cost_text(numbers.test_cost)
    ),
    "theta": _theta,
    "probability": _probability,
    "step": lambda frame: f"{frame.scene.run.step:,}",
    "status": _status,
    "rows": lambda frame: f"{frame.scene.setup.m:,}",
    "alpha": _trained(lambda numbers: short(numbers.rate, 4)),
    "lambda": lambda frame: short(frame.scene.setup.model.strength),
    "degree": lambda frame: str(frame.scene.setup.degree),
    "threshold": lambda frame: short(frame.scene.display.threshold),
}


def is_figure(name: str) -> bool:
    return name in FIGURES or bool(_ONE_WEIGHT.fullmatch(name))


def figure(name: str, frame: Frame) -> str:
    display = frame.scene.display
    if display.visible and not display.shows_model and name not in _SETTINGS:
        return UNTOLD
    if name in FIGURES:
        return FIGURES[name](frame) or ABSENT
    weights, position = _weights(frame.scene), int(name.removeprefix("theta"))
    return significant(weights[position]) if position < len(weights) else ABSENT


class Readout(NamedTuple):
    mark: str
    caption: str
    value: str


def readouts(frame: Frame) -> list[Readout]:
    """Those that the scene shows: its settings, then its results."""
    display, held_out = frame.scene.display, frame.scene.setup.model.holdout
    every = (
        ("degree", tr("degree"), "degree"),
        ("lambda", "λ", "lambda"),
        ("alpha", "α", "alpha"),
        ("step", tr("step"), "step"),
        ("J", "J", "cost"),
        ("accuracy", tr("train acc.") if held_out else tr("accuracy"), "accuracy"),
        ("test-accuracy", tr("test acc."), "test-accuracy"),
    )
    run = frame.scene.run
    is_solved = run.segment.cause == "solve" and run.step == run.segment.first  # in no steps
    return [
        Readout(mark, caption, figure(name, frame))
        for mark, caption, name in every
        if display.shows(mark) and display.visible and frame.numbers
        if not (is_solved and mark == "step")
    ]
