"""A frame's figures, by the names that captions and readouts know them by."""

from collections.abc import Callable
from typing import NamedTuple

from lrviz.core.explain.advice import STATUS_NAMES, shown_status
from lrviz.core.explain.measures import MEASURES, measure
from lrviz.core.explain.notation import significant
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr

ABSENT, UNTOLD = "–", "?"
_MOST_WEIGHTS = 10  # in {{theta}}


def _theta(frame: Frame) -> str:
    """In softmax, the chosen class's."""
    weights = frame.scene.setup.family.chosen_row(frame.scene.run.theta).tolist()
    more = ", …" if len(weights) > _MOST_WEIGHTS else ""
    return f"({', '.join(map(significant, weights[:_MOST_WEIGHTS]))}{more})"


def _status(frame: Frame) -> str:
    status = shown_status(frame)
    return tr(STATUS_NAMES[status]) if status else ABSENT


_IN_WORDS: dict[str, Callable[[Frame], str]] = {"theta": _theta, "status": _status}
FIGURES = (*MEASURES, *_IN_WORDS)


def is_figure(name: str) -> bool:
    return name in _IN_WORDS or measure(name) is not None


def figure(name: str, frame: Frame) -> str:
    display, found = frame.scene.display, measure(name)
    if display.visible and not display.shows_model and not (found and found.is_setting):
        return UNTOLD
    if not found:
        return _IN_WORDS[name](frame)
    value = found.value(frame)
    return ABSENT if value is None else found.text(value)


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
    return [
        Readout(mark, caption, figure(name, frame))
        for mark, caption, name in every
        if display.shows(mark) and display.visible and frame.numbers
        if not (frame.scene.run.is_solved and mark == "step")
    ]
