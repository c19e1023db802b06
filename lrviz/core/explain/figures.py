"""A frame's figures, by the names that captions and readouts know them by."""

import re
from collections.abc import Collection
from typing import NamedTuple

from lrviz.core.explain.advice import STATUS_NAMES, shown_status
from lrviz.core.explain.measures import MEASURES, is_undetermined, measure
from lrviz.core.explain.notation import USUAL_DIGITS, cost_text, digits_to_tell_apart, significant
from lrviz.core.run.frame import Frame
from lrviz.core.words import later, tr

FIGURE = re.compile(r"\{\{ *(?P<name>[A-Za-z][\w-]{0,30})(?P<now> +now)? *\}\}")
ABSENT = "–"
UNTOLD = "?"
FIGURES = (*MEASURES, "theta", "status")

_MOST_WEIGHTS = 10  # in {{theta}}


def is_figure(name: str) -> bool:
    return name in FIGURES or measure(name) is not None


class Quoted(NamedTuple):
    """A figure as a caption quotes it: `{{accuracy}}`, or `{{accuracy now}}`."""

    name: str
    is_always_live: bool  # it follows the picture on show even after its own beat


def figures_in(text: str) -> list[Quoted]:
    """Return the figures that a caption or a formula quotes, each once, in order."""
    quoted = (Quoted(match["name"], bool(match["now"])) for match in FIGURE.finditer(text))
    return [each for each in dict.fromkeys(quoted) if is_figure(each.name)]


class Reading(NamedTuple):
    """A figure's value in one frame: a number, a tuple of weights, or words."""

    name: str
    value: float | tuple[float, ...] | str

    @property
    def exists(self) -> bool:
        return self.value not in (ABSENT, UNTOLD)

    def text(self, digits: int = USUAL_DIGITS) -> str:
        if isinstance(self.value, str):
            return tr(self.value)
        if isinstance(self.value, tuple):
            weights = [significant(weight, digits) for weight in self.value[:_MOST_WEIGHTS]]
            return f"({', '.join(weights)}{', …' if self.value[_MOST_WEIGHTS:] else ''})"
        found = measure(self.name)
        assert found
        return found.text(self.value, digits)


def digits_for_readings(readings: Collection[Reading]) -> int:
    """Return the significant digits that tell these readings apart."""
    return digits_to_tell_apart(lambda digits: (each.text(digits) for each in readings))


def reading(name: str, frame: Frame) -> Reading:
    """Return a figure of this frame. In softmax, θ is the chosen class's."""
    scene = frame.scene
    found = measure(name)
    is_hidden = scene.display.visible and not scene.display.shows_model
    if is_hidden and not (found and found.is_setting):
        return Reading(name, UNTOLD)
    if is_undetermined(name, scene):
        return Reading(name, later("not determined"))
    if found:
        value = found.value(frame)
        return Reading(name, ABSENT if value is None else value)
    if name == "theta":
        return Reading(name, tuple(scene.setup.family.chosen_row(scene.run.theta).tolist()))
    status = shown_status(frame)
    return Reading(name, STATUS_NAMES[status] if status else ABSENT)


def figure(name: str, frame: Frame) -> str:
    return reading(name, frame).text()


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
        Readout(mark, caption, _readout_text(reading(name, frame)))
        for mark, caption, name in every
        if display.shows(mark) and display.visible and frame.numbers
        if not (frame.scene.run.is_solved and mark == "step")
    ]


def _readout_text(read: Reading) -> str:
    """Return a readout's text. J has four decimals, so that it is seen to move late in a run."""
    if read.name == "cost" and isinstance(read.value, float):
        return cost_text(read.value)
    return read.text()
