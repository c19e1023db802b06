"""A new case, as it is typed: a number or a level for each input."""

import math
import re
from collections.abc import Sequence

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.words import InputError, tr

_MOST_LISTED = 12
_TWO_WAYS = re.compile(r"[-−]?[1-9]\d{0,2},\d{3}")
_TRUTH_VALUES = {"false": 0.0, "true": 1.0}


def typed_number(text: str) -> float:
    """NaN if it is none."""
    try:
        return float(text.replace("−", "-").replace(",", ".").replace("。", "."))
    except ValueError:
        return math.nan


def _number_or_truth(text: str) -> float:
    """Return the typed number, where False is 0 and True is 1."""
    return _TRUTH_VALUES.get(text.casefold(), typed_number(text))


def wrong_count(data: Dataset) -> InputError:
    return InputError(tr("Give a value for each of: {names}.", names=_listed(data.inputs)))


def case_of(data: Dataset, values: Sequence[str | float]) -> list[float]:
    if len(values) != len(data.inputs):
        raise wrong_count(data)
    return [value_of(data, j, value) for j, value in enumerate(values)]


def value_of(data: Dataset, j: int, value: str | float) -> float:
    """A number, or the position of a level."""
    text = (value if isinstance(value, str) else repr(value)).strip()
    number = _number_or_truth(text)
    name = data.inputs[j]
    if levels := data.levels.get(j):
        alike = [
            k
            for k, level in enumerate(levels)
            if level.casefold() == text.casefold() or _number_or_truth(level) == number
        ]
        if alike:
            return float(levels.index(text) if text in levels else alike[0])
        raise InputError(
            tr(
                "“{name}” has no level “{text}”. Choose from: {names}.",
                name=name,
                text=text[:40],
                names=_listed(levels),
            )
        )
    if _TWO_WAYS.fullmatch(text):
        raise InputError(tr("“{text}” could be read two ways. Type it with no comma.", text=text))
    if not math.isfinite(number):
        raise InputError(tr("“{name}” must be a number, not “{text}”.", name=name, text=text[:40]))
    return number


def outside_the_data(setup: Setup, case: Sequence[float]) -> list[int]:
    """The inputs in which it lies beyond every point, so that the model is only extrapolating."""
    bounds, off = enumerate(setup.data.bounds.tolist()), setup.model.inputs_off
    return [j for j, (low, high) in bounds if j not in off and not low <= case[j] <= high]


def _listed(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MOST_LISTED], "…"] if len(names) > _MOST_LISTED else names)
