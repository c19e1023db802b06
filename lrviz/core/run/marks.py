"""The names of the views and their marks, and which marks a scene leaves out.

A name such as "points" means that mark in every view, and "sigmoid.points" means it in one.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from lrviz.core.words import later

VIEW_NAMES = (
    *("boundary", "sigmoid", "cost", "line", "point", "example-cost", "landscape"),
    *("other-landscape", "step", "log-odds", "likelihood", "weights", "softmax"),
    *("confusion", "roc", "scores", "weight-bars", "penalty-path", "calibration"),
    *("surface", "lift", "landscape-3d", "coin", "parabola"),
    *("weight-images", "drawing", "errors"),
)
MODEL = "model"  # stands for every mark that would give the model away

Hidden = tuple[str, ...]


class Role(Enum):
    DATA = auto()
    ANSWER = auto()  # a part of the model that a lecture reveals by name
    DETAIL = auto()  # a part that comes and goes with the model
    EXTRA = auto()  # a part that is off unless a scene asks for it
    SETTING = auto()  # a readout that is off unless a scene asks for it
    FURNITURE = auto()


class Mark(NamedTuple):
    title: str
    role: Role


READOUTS = {
    "step": Mark(later("Step"), Role.ANSWER),
    "J": Mark(later("Cost J"), Role.ANSWER),
    "accuracy": Mark(later("Accuracy"), Role.ANSWER),
    "status": Mark(later("Status"), Role.ANSWER),
    "test-accuracy": Mark(later("Test accuracy"), Role.SETTING),
    "lambda": Mark(later("Penalty λ"), Role.SETTING),
    "alpha": Mark(later("Rate α"), Role.SETTING),
    "degree": Mark(later("Degree"), Role.SETTING),
}
MARKS = READOUTS | {
    "points": Mark(later("Points"), Role.DATA),
    "field": Mark(later("Shading"), Role.ANSWER),
    "boundary": Mark(later("Boundary"), Role.ANSWER),
    "curve": Mark(later("Curve"), Role.ANSWER),
    "mistakes": Mark(later("Rings round mistakes"), Role.ANSWER),
    "equation": Mark(later("Equation"), Role.ANSWER),
    "least-squares": Mark(later("Least squares"), Role.ANSWER),
    "cost": Mark(later("Cost curve"), Role.ANSWER),
    "path": Mark(later("Path"), Role.ANSWER),
    "arrow": Mark(later("Arrow downhill"), Role.ANSWER),
    "optimum": Mark(later("Optimum"), Role.ANSWER),
    "rise": Mark(later("One more unit"), Role.ANSWER),
    "band": Mark(later("95 % intervals"), Role.ANSWER),
    "baseline": Mark(later("Baseline"), Role.ANSWER),
    "surface": Mark(later("Surface"), Role.ANSWER),
    "level": Mark(later("Cutting plane"), Role.ANSWER),
    "parabola": Mark(later("Parabola"), Role.ANSWER),
    "residuals": Mark(later("Sticks of h − y"), Role.EXTRA),
    "pull": Mark(later("Each point's pull"), Role.EXTRA),
    "weight-arrow": Mark(later("The weights as an arrow"), Role.EXTRA),
    "likelihoods": Mark(later("Each point's likelihood"), Role.EXTRA),
    "bounds": Mark(later("Beyond 0 and 1"), Role.EXTRA),
    "mirror": Mark(later("Curve for y = 0"), Role.DETAIL),
    "exponentials": Mark(later("Exponentials"), Role.DETAIL),
    "probabilities": Mark(later("Probabilities"), Role.DETAIL),
    "histogram": Mark(later("Histogram"), Role.DETAIL),
    "images": Mark(later("Images"), Role.DETAIL),
    "weights": Mark(later("Weights"), Role.DETAIL),
    "contours": Mark(later("Contours"), Role.DETAIL),
    "pins": Mark(later("Pinned runs"), Role.DETAIL),
    "batch": Mark(later("Next batch"), Role.DETAIL),
    "edits": Mark(later("Edits"), Role.DETAIL),
    "cursor": Mark(later("Present step"), Role.DETAIL),
    "ahead": Mark(later("Steps to come"), Role.DETAIL),
    "train-cost": Mark(later("Training cost"), Role.DETAIL),
    "test-cost": Mark(later("Test cost"), Role.DETAIL),
    "position": Mark(later("Present θ"), Role.DETAIL),
    "heading": Mark(later("Heading"), Role.DETAIL),
    "table": Mark(later("Table"), Role.DETAIL),
    "rule": Mark(later("Update rule"), Role.DETAIL),
    "givens": Mark(later("Settings"), Role.DETAIL),
    "bar": Mark(later("Bar"), Role.DETAIL),
    "bars": Mark(later("Bars"), Role.DETAIL),
    "figures": Mark(later("Figures"), Role.DETAIL),
    "cells": Mark(later("Cells"), Role.DETAIL),
    "counts": Mark(later("Counts"), Role.DETAIL),
    "labels": Mark(later("Labels"), Role.DETAIL),
    "threshold": Mark(later("Threshold"), Role.DETAIL),
    "chance": Mark(later("Chance"), Role.FURNITURE),
    "slice": Mark(later("Held inputs"), Role.FURNITURE),
    "cases": Mark(later("Typed cases"), Role.FURNITURE),
    "focus": Mark(later("Selected point"), Role.FURNITURE),
    "pointer": Mark(later("Under the mouse"), Role.FURNITURE),
    "title": Mark(later("Title"), Role.FURNITURE),
    "grid": Mark(later("Grid"), Role.FURNITURE),
    "legend": Mark(later("Legend"), Role.FURNITURE),
    "axis-names": Mark(later("Names of the axes"), Role.FURNITURE),
    "notice": Mark(later("Remarks"), Role.FURNITURE),
    "ink": Mark(later("Ink"), Role.FURNITURE),
}


@cache
def with_role(*roles: Role) -> frozenset[str]:
    return frozenset(name for name, mark in MARKS.items() if mark.role in roles)


_OF_THE_MODEL = with_role(Role.ANSWER, Role.DETAIL, Role.EXTRA)
_ON_REQUEST = with_role(Role.EXTRA, Role.SETTING)  # which a display lists when they are on


def is_known(name: str) -> bool:
    view, _, mark = name.rpartition(".")
    return name == MODEL or (mark in MARKS and view in ("", *VIEW_NAMES))


@lru_cache(maxsize=64)
def hidden_in(view: str, hidden: Hidden) -> frozenset[str]:
    names = {name.removeprefix(f"{view}.") for name in hidden}
    return frozenset(names | _OF_THE_MODEL if MODEL in names else names)


def hiding(hidden: Hidden, names: Iterable[str]) -> Hidden:
    """With the model go all its answers, so that they can be revealed one at a time."""
    more = {name for name in names if name.rpartition(".")[2] not in _ON_REQUEST}
    return tuple(sorted({*hidden, *more, *(with_role(Role.ANSWER) if MODEL in more else ())}))


def revealing(hidden: Hidden, names: Iterable[str]) -> Hidden:
    left = set(hidden)
    for name in names:
        view, _, mark = name.rpartition(".")
        if name == MODEL:
            left -= {MODEL, *with_role(Role.ANSWER)}
        elif mark in _OF_THE_MODEL:
            left.discard(MODEL)
        if not view:
            left -= {f"{each}.{mark}" for each in VIEW_NAMES}
        elif mark in left:
            left |= {f"{each}.{mark}" for each in VIEW_NAMES}
        left -= {name, mark}
    return tuple(sorted(left))


ALL_BUT_FURNITURE = hiding((), [MODEL, *with_role(Role.DATA)])


def cleared(hidden: Hidden) -> Hidden:
    """With nothing on show but the furniture that was."""
    furniture = with_role(Role.FURNITURE)
    return hiding(ALL_BUT_FURNITURE, (n for n in hidden if n.rpartition(".")[2] in furniture))
