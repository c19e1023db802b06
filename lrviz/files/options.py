"""The long options, which are also the keys of a Markdown lecture, and how they change a scene."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NoReturn, get_args

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.cases import value_of
from lrviz.core.model.dataset import MAX_ROWS, Provenance
from lrviz.core.model.family import FAMILIES
from lrviz.core.model.features import FEATURES
from lrviz.core.model.penalty import PENALTIES
from lrviz.core.model.setup import MAX_HOLDOUT, MAX_MAGNITUDE, Setup
from lrviz.core.run.scene import THRESHOLDS, Scene, Speed
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.solver import weights
from lrviz.core.solver.optimisers import OPTIMISERS
from lrviz.core.words import InputError
from lrviz.files.source import Columns
from lrviz.files.tables.cells import class_name, folded
from lrviz.files.tables.grouping import Kind
from lrviz.files.tables.lookup import find_name, listing

_DECIMAL_MARKS = {"point": ".", "comma": ","}


def number_from(low: float, high: float, kind: type[float] = float) -> Callable[[str], float]:
    def convert(text: str) -> float:
        try:
            value = kind(text.replace("−", "-"))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            what = "a whole number" if kind is int else "a number"
            raise ArgumentTypeError(f"{text!r} is not {what} from {low:,} to {high:,}")
        return value

    return convert


def _theta(text: str) -> list[float]:
    return list(map(number_from(-MAX_MAGNITUDE, MAX_MAGNITUDE), text.split(",")))


def speed(text: str) -> Speed:
    return "max" if text == "max" else number_from(0.1, 1_000_000)(text)


def _encoding(name: str) -> str:
    try:
        "text".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not an encoding, as utf-8 or gbk is") from None
    return name


class OptionParser(ArgumentParser):
    """For options that come from a file."""

    def __init__(self) -> None:
        super().__init__(add_help=False, allow_abbrev=False)
        add_options(self)
        self.add_argument("--speed", type=speed)

    def error(self, message: str) -> NoReturn:
        raise InputError(re.sub(r"^argument \S+ |argument --", "", message))


def from_keywords(values: Mapping[str, object]) -> Namespace:
    """Long options without their dashes, as a Markdown block or a Python call gives them."""
    arguments = []
    for key, value in values.items():
        if value is None or value is False or (key in ("rate", "speed") and value == "auto"):
            continue
        items = value if isinstance(value, list) else [value]
        if key == "start":  # whose rows may each have their brackets
            items = [re.sub(r"[][ ]", "", str(value))]
        arguments += [f"--{key}"] if value is True else [f"--{key}={item}" for item in items]
    return OptionParser().parse_args(arguments)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading a table").add_argument
    several = partial(add, nargs="+", action="extend", default=[])
    several("--x", metavar="COL", help="the inputs: names, or positions from 1")
    add("--all", action="store_true", help="every usable column but the label and the ids")
    several("--category", metavar="COL", help="these columns' numbers are levels")
    several("--number", metavar="COL", help="these columns' labelled codes are plain numbers")
    add("--label", metavar="COL", help="the column of classes")
    several(
        "--classes",
        metavar="CLASS",
        help="keep only these classes",
    )
    add("--positive", metavar="CLASS", help="default: the later of two in sort order")
    several(
        "--missing",
        metavar="TEXT",
        help="more spellings of a missing cell",
    )
    add("--decimal", choices=_DECIMAL_MARKS, help="default: as the table's numbers show")
    add("--sheet", metavar="NAME", help="a workbook's sheet, or a .zip's file")
    add("--encoding", type=_encoding, help="of a text file (default: detected)")

    add = parser.add_argument_group("grouped data").add_mutually_exclusive_group().add_argument
    add("--count", metavar="COL", help="each row stands for that many cases")
    add("--trials", metavar="COL", help="the label counts successes out of that many cases")
    add("--failures", metavar="COL", help="the label counts successes, and this the failures")
    add("--ungrouped", action="store_true", help="each row is one case, however the table looks")

    add = parser.add_argument_group("the model").add_argument
    add("--mode", choices=FAMILIES, help="default: binary for two classes")
    add("--features", choices=FEATURES, metavar="linear|squares|poly2…poly8")
    for name, penalty in PENALTIES.items():
        add(
            f"--{name}",
            metavar="λ",
            type=number_from(0, MAX_MAGNITUDE),
            help=f"adds {penalty.formula}",
        )

    add(
        "--reference",
        nargs="+",
        action="extend",
        default=[],
        metavar="COL=LEVEL",
        help="a category's reference level or, as LABEL=CLASS, softmax's base; default: the first",
    )
    add("--holdout", metavar="P", type=number_from(0, MAX_HOLDOUT, int), help="per cent to test on")
    add("--threshold", metavar="T", type=number_from(*THRESHOLDS), help="default: 0.5")

    add = parser.add_argument_group("descent").add_argument
    add("--optimizer", choices=OPTIMISERS, help="default: newton for fit, else gd")
    add("--rate", metavar="α", type=number_from(1 / MAX_MAGNITUDE, MAX_MAGNITUDE))
    add("--no-scale", dest="scale", action="store_false", default=None, help="step on raw inputs")
    add(
        "--batch",
        metavar="N",
        type=number_from(1, MAX_ROWS, int),
        help="for minibatch (default: 16)",
    )
    add("--start", metavar="θ₀,θ₁,…", type=_theta, help="write --start=-1,2 if θ₀ is negative")
    add("--steps", metavar="N", type=number_from(0, MAX_STEPS, int), help="take exactly N steps")


def columns(given: Namespace) -> Columns:
    if given.x and given.all:
        raise InputError("Give --x or --all, not both.")
    cases = [(kind, name) for kind in get_args(Kind) if (name := vars(given)[kind]) is not None]
    return Columns(
        x=tuple(given.x),
        label=given.label,
        classes=tuple(given.classes),
        positive=given.positive,
        cases=cases[0] if cases else None,
        ungrouped=given.ungrouped,
        missing=tuple(given.missing),
        decimal=_DECIMAL_MARKS.get(given.decimal),
        sheet=given.sheet,
        encoding=given.encoding,
        categories=tuple(given.category),
        numbers=tuple(given.number),
        every=given.all,
    )


def remembered(provenance: Provenance) -> Columns:
    """How a dataset's table was read."""
    return columns(OptionParser().parse_args(provenance.options))


def applied(given: Namespace, scene: Scene) -> Scene:
    """The scene with the options. Any that bears on training starts it again from step 0."""
    setup = configured(given, scene.setup)
    if given.start is not None or setup != scene.setup:
        scene = replace(scene, run=restarted(scene.run, setup, given.start), play_to=None)
    shown = those_given(given, "speed", "threshold")
    return scene.showing(**shown) if shown else scene


def configured(given: Namespace, old: Setup) -> Setup:
    setup = old.with_model(**those_given(given, "mode", "holdout"))
    if len(penalties := those_given(given, *PENALTIES)) > 1:
        raise InputError(f"Give only one of --{' and --'.join(penalties)}.")
    for name, strength in penalties.items():
        setup = setup.with_model(penalty=name, strength=strength)
    for pair in given.reference:
        setup = _with_reference(setup, pair)
    setup = setup.following(old) if setup != old else old
    if given.features not in (None, setup.model.features):
        setup = setup.with_features(given.features)
    setup = setup.with_descent(**those_given(given, "optimizer", "rate", "scale", "batch"))
    if given.positive in (setup.data.classes[k] for k in setup.modelled):
        setup = setup.with_model(positive=setup.data.classes.index(given.positive))
    return setup


def restarted(run: Run, setup: Setup, start: list[float] | None) -> Run:
    if start is not None:
        whole = setup.with_terms_off(set(setup.model.terms_off) - set(setup.dropped_terms))
        if len(start) == math.prod(whole.shape):  # it has weights for the repeated terms too
            setup = whole
        return Run.starting(setup.with_descent(start="given"), _shaped(start, setup))
    earlier = weights.carried_over(run.reset().theta, run.setup, setup)
    return Run.starting(setup, earlier if setup.descent.start == "given" else None)


def _with_reference(setup: Setup, pair: str) -> Setup:
    data = setup.data
    name, _, level = (part.strip() for part in pair.partition("="))
    j = find_name(name, [*data.inputs, data.label])
    if j == len(data.inputs) and not (name.isdigit() and name != data.label):
        return _with_base(setup, level)
    if j is None or j not in data.levels:
        names = listing([data.inputs[j] for j in data.levels]) or "none"
        base = (
            f" For the base class, write {data.label}=CLASS." if setup.family.is_redundant else ""
        )
        raise InputError(f"Write --reference COL=LEVEL. The categories are: {names}.{base}")
    return setup.with_reference(j, int(value_of(data, j, level)))


def _with_base(setup: Setup, name: str) -> Setup:
    if not setup.family.is_redundant:
        raise InputError(
            "Only softmax has a base class. Give --mode softmax, or choose a class with --positive."
        )
    names = setup.outcome_names
    spellings = [folded(each) for each in names]
    if folded(class_name(name)) not in spellings:
        raise InputError(f"There is no class {name[:40]}. The classes: {listing(names)}.")
    outcome = names.index(name) if name in names else spellings.index(folded(class_name(name)))
    return setup.with_model(base=setup.modelled[outcome])


def those_given(given: object, *names: str) -> dict[str, object]:
    return {name: value for name in names if (value := getattr(given, name, None)) is not None}


def _shaped(start: list[float], setup: Setup) -> Floats:
    if len(start) != math.prod(setup.shape):
        terms = listing(list(map(setup.symbol_of, setup.terms)))
        rows = len(setup.family.row_classes)
        each = f" for each of {rows} classes" if rows else ""
        raise InputError(
            f"--start has {len(start)} numbers, but θ has {math.prod(setup.shape)}: {terms}{each}."
        )
    return np.reshape(start, setup.shape)
