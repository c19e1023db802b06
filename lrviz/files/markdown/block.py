"""Reading one lrviz block: TOML whose keys are the long options, and some of a lecture's own."""

import difflib
import re
import tomllib
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, get_args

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
from lrviz.files.markdown.outline import Line, LineError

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


_MEANT = {"lambda": "l2", "alpha": "rate", "degree": "features"}
_OWN = {field.encode_name: field for field in msgspec.structs.fields(Keys)}


def listed(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else names


def as_keys(values: dict[str, Any]) -> Keys:
    return msgspec.convert({key: values[key] for key in values if key in _OWN}, Keys)


def as_options(values: dict[str, Any]) -> Namespace:
    return options.from_keywords({key: values[key] for key in values if key not in _OWN})


class Block:
    """Its values are each of the right kind."""

    def __init__(self, source: Line) -> None:
        self.source = source
        try:
            self.values = tomllib.loads(source.text)
        except (ValueError, RecursionError) as error:
            raise self._unreadable(str(error)) from None
        known = [*_OWN, *vars(as_options({})), "no-scale"]
        for key, value in self.values.items():
            with self.blaming(key):
                if key in ("hint", "answer"):
                    raise InputError(
                        tr("Write it after the block, between ::: {key} and :::.", key=key)
                    )
                check_among(key, [_MEANT[key]] if key in _MEANT else known)
                self._check(key, value)
        if "no-scale" in self.values:
            self.values["scale"] = not self.values.pop("no-scale")
        with self.blaming():
            self.keys, self.options = as_keys(self.values), as_options(self.values)
        with self.blaming("allow"):
            if self.keys.allow is not None and self.keys.goal is None:
                raise InputError(tr("Only a goal allows anything. Give one in this block."))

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
        lines = self.source.text.split("\n")
        patterns = (re.compile(rf"[\s[\"']*{re.escape(key)}[\s\"']*[=.\]]") for key in keys)
        found = (i for pattern in patterns for i, text in enumerate(lines) if pattern.match(text))
        return self.source.number + next(found, 0)

    def _unreadable(self, reason: str) -> LineError:
        place = re.search(r" \(at (?:line (\d+).*|end of document)\)", reason)
        last = self.source.text.rstrip().count("\n") + 1
        offset = min(int(place[1]), last) if place and place[1] else last
        message = tr(
            'Write key = value, as in data = "iris", rate = 0.5 or solve = true. ({reason})',
            reason=reason[: place.start() if place else None],
        )
        return LineError(self.source.number + offset - 1, message)

    @staticmethod
    def _check(key: str, value: object) -> None:
        try:
            keys = as_keys({key: value})
            as_options({key: value})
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
    if name in names:
        return
    if near := names if len(names) == 1 else difflib.get_close_matches(name, names, 1):
        raise InputError(tr("“{name}” is unknown. Is it “{near}”?", name=name[:60], near=near[0]))
    raise InputError(
        tr("“{name}” is unknown. Choose from: {names}.", name=name[:60], names=", ".join(names))
    )
