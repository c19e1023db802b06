"""Reading one lrviz block: TOML whose keys are the long options, and some of a lecture's own."""

import difflib
import re
import tomllib
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from lrviz.core.explain.measures import MEASURES, measure
from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.run import marks
from lrviz.core.run.goal import MAX_CONDITIONS, USUAL_MOVES, Condition, Goal, Move
from lrviz.core.run.scene import SHARES, Height
from lrviz.core.run.trace import MAX_STEPS
from lrviz.core.words import InputError, tr
from lrviz.files import options
from lrviz.files.lectures.schema import Count, Tilt, Turn
from lrviz.files.markdown.findings import Findings, LineError

_Number = Annotated[float, Meta(gt=-1e100, lt=1e100)]
_Share = Annotated[float, Meta(ge=SHARES[0], le=SHARES[1])]
_Rows = list[list[_Number | str]]
_Names = list[str] | str


class Keys(Struct, rename="kebab"):
    """A lecture's own. docs/markdown.md says what each does."""

    data: str | None = None
    size: Annotated[int, Meta(ge=2, le=MAX_ROWS)] | None = None
    noise: Annotated[float, Meta(ge=0, le=10)] | None = None
    seed: Annotated[int, Meta(ge=0)] | None = None
    z_score: bool = False
    points: Annotated[_Rows, Meta(min_length=1)] | None = None
    add: _Rows | None = None
    axes: _Names | None = None
    names: list[str] | None = None
    copy: str | None = None
    scene: Annotated[int, Meta(ge=1)] | None = None

    loss: Literal["cross-entropy", "squared"] | None = None
    momentum: Annotated[float, Meta(ge=0, lt=1)] | None = None
    penalise_intercepts: bool | None = None
    scale: bool | None = None
    solve: bool | None = None
    play: Annotated[int, Meta(ge=1, le=MAX_STEPS)] | bool = False
    reset: bool = False
    pin: bool | None = None
    psi: list[_Number] | str | None = None
    goal: _Names | None = None
    allow: _Names | None = None

    views: _Names | None = None
    show: _Names | None = None
    reveal: _Names = []
    hide: _Names = []
    predict: list[_Number | str | list[_Number | str]] | _Number | str | None = None
    plane: _Names | None = None
    hold: dict[str, _Number | str] = {}
    without: _Names | None = None
    select: Annotated[int, Meta(ge=0)] | None = None
    window: Annotated[list[_Number], Meta(min_length=2, max_length=4)] | None = None
    shares: Annotated[list[_Share], Meta(max_length=3)] | None = None
    contours: bool | None = None
    log_cost: bool | None = None
    equal_aspect: bool | None = None
    live_fit: bool | None = None
    notation: Literal["theta", "w"] | None = None
    height: Height | None = None
    camera: tuple[Turn, Tilt] | None = None
    landscape: tuple[Count, Count] | None = None
    landscape_window: tuple[_Number, _Number, _Number, _Number] | None = None


_MEANT = {
    **{"lambda": "l2", "alpha": "rate", "degree": "features", "y": "label", "target": "label"},
    **dict.fromkeys(("theta", "weights", "w", "θ"), "start"),
    **dict.fromkeys(("learning-rate", "learning_rate", "lr", "α"), "rate"),
}
_KEY = re.compile(r" *([^\W\d][\w-]*)")
_FEW_CHOICES = 30
_MOST_UNREADABLE_LINES = 20
_SIGNS_MEANT = {"，": ",", "＝": "=", "［": "[", "］": "]"}
_OWN = {field.encode_name: field for field in msgspec.structs.fields(Keys)}


def listed(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else names


def as_keys(values: dict[str, Any]) -> Keys:
    return msgspec.convert({key: values[key] for key in values if key in _OWN}, Keys)


def as_options(values: dict[str, Any]) -> Namespace:
    return options.from_keywords({key: values[key] for key in values if key not in _OWN})


class Block:
    """A block of settings holds its valid keys. Any other is noted as a mistake, and left out."""

    def __init__(self, line: int, text: str, findings: Findings) -> None:
        self._first_line = line
        self._lines = text.split("\n")
        self._findings = findings
        written = self._loaded()
        keys = (match[1] for match in map(_KEY.match, self._lines) if match)
        self.meant_keys = {_MEANT.get(key) or _nearest(key, _known_keys()) or key for key in keys}
        self.values: dict[str, Any] = {}
        for key, value in written.items():
            with findings.catching(self.line_of(key)):
                self._check(key, value)
                self.values[key] = value
        if "no-scale" in self.values:
            self.values["scale"] = not self.values.pop("no-scale")
        self.keys = as_keys(self.values)
        self.options = as_options(self.values)
        if "allow" in written and "goal" not in written:
            reason = tr("Only a goal allows anything. Give one in this block.")
            findings.mistake(self.line_of("allow"), reason)

    @property
    def loads_data(self) -> bool:
        return "data" in self.values or "points" in self.values

    @property
    def goal(self) -> Goal | None:
        if self.keys.goal is None:
            return None
        named = USUAL_MOVES if self.keys.allow is None else _several(self.keys.allow)
        return Goal(tuple(_several(self.keys.goal)), tuple(m for m in get_args(Move) if m in named))

    @contextmanager
    def blaming(self, *keys: str) -> Iterator[None]:
        """An error in here is at the line of the first of these keys that the block has."""
        try:
            yield
        except LineError:
            raise
        except InputError as error:
            raise LineError(self.line_of(*keys), error) from None

    def line_of(self, *keys: str) -> int:
        """Return the line of the first of these keys that the block has, or else its first line."""
        patterns = (re.compile(rf"[\s[\"']*{re.escape(key)}[\s\"']*[=.\]]") for key in keys)
        found = (i for key in patterns for i, text in enumerate(self._lines) if key.match(text))
        return self._first_line + next(found, 0)

    def _loaded(self) -> dict[str, Any]:
        """Return the TOML's values. Each line that cannot be read is noted, and passed over."""
        lines = list(self._lines)
        for attempt in range(_MOST_UNREADABLE_LINES):
            try:
                return tomllib.loads("\n".join(lines))
            except (ValueError, RecursionError) as error:
                reason, _, place = str(error).partition(" (at ")
                number = re.match(r"line (\d+)", place)
                last = max((i for i, text in enumerate(lines) if text.strip()), default=0)
                index = min(int(number[1]) - 1, last) if number else last
            if not attempt or _KEY.match(lines[index]):  # not the rest of a broken value
                self._findings.mistake(self._first_line + index, _advice(lines[index], reason))
            lines[index] = ""
        return {}

    def _check(self, key: str, value: object) -> None:
        if key in ("hint", "answer"):
            raise InputError(tr("Write it after the block, between ::: {key} and :::.", key=key))
        check_among(key, [_MEANT[key]] if key in _MEANT else _known_keys())
        if (choices := _choices_for(key)) and value not in choices:
            raise InputError(f"{key}: {unknown(str(value), choices)}")
        try:
            keys = as_keys({key: value})
            if key not in _OWN:
                as_options(self.values | {key: value})  # some options exclude each other
        except (msgspec.ValidationError, InputError) as error:
            raise InputError(f"{key}: {str(error).partition(' - at `')[0]}") from None
        if key == "views":
            _check_views(listed(keys.views or []))
        elif key in ("show", "reveal", "hide"):
            for name in listed(getattr(keys, key)):
                if not marks.is_known(name):
                    check_among(name, [*marks.MARKS, marks.MODEL, "all"])
        elif keys.goal is not None:
            _check_goal(_several(keys.goal))
        elif key == "allow":
            for name in _several(keys.allow or []):
                check_among(name, get_args(Move))


@cache
def _known_keys() -> list[str]:
    return [*_OWN, *vars(as_options({})), "no-scale"]


def _choices_for(key: str) -> list[str]:
    """Return the words that one of a lecture's own keys may be, if it is a choice among some."""
    kinds = get_args(_OWN[key].type) if key in _OWN else ()
    return [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]


def _advice(line: str, reason: str) -> str:
    """Return what is wrong with a line that is not TOML."""
    if any(quote in line for quote in "“”‘’"):
        return tr('These are curly quotes. Type straight ones, as in data = "iris".')
    if sign := next((sign for sign in _SIGNS_MEANT if sign in line), None):
        return tr("Type {plain} in place of the wide {sign}.", plain=_SIGNS_MEANT[sign], sign=sign)
    return tr(
        'Write key = value, as in data = "iris", rate = 0.5 or solve = true. ({reason})',
        reason=reason,
    )


def _several(names: _Names) -> list[str]:
    """A list, or one text with "and" or commas in it."""
    return names if isinstance(names, list) else re.split(r" and |[,，;] *", names)


def _check_goal(conditions: list[str]) -> None:
    if not 0 < len(conditions) <= MAX_CONDITIONS:
        raise InputError(tr("A goal may have up to {most} parts.", most=MAX_CONDITIONS))
    for condition in map(Condition.of, conditions):
        if not (found := measure(condition.figure)):
            check_among(condition.figure, MEASURES)
        elif found.is_share and condition.bound > 1:
            raise InputError(
                tr("{name} is at most 1. For a percentage, write %.", name=condition.figure)
            )


def _check_views(views: list[str]) -> None:
    for view in views:
        check_among(view, marks.VIEW_NAMES)
    if len(views) > 3 or len(set(views)) < len(views):
        raise InputError(tr("Name up to three views, each once."))


def check_among(name: str, known: Iterable[str]) -> None:
    names = sorted(set(known))
    if name not in names:
        raise InputError(unknown(name, names))


def unknown(name: str, known: list[str]) -> str:
    """Return a message that offers the nearest known name, and the choices if they are few."""
    near = known[0] if len(known) == 1 else _nearest(name, known)
    sentences = [tr("“{name}” is unknown.", name=name[:60])]
    if near:
        sentences.append(tr("Is it “{near}”?", near=near))
    if not near or 1 < len(known) <= _FEW_CHOICES:
        sentences.append(tr("Choose from: {names}.", names=", ".join(known)))
    return " ".join(sentences)


def _nearest(name: str, known: list[str]) -> str | None:
    return name if name in known else next(iter(difflib.get_close_matches(name, known, 1)), None)
