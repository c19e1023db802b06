"""The command line's options, and how they change a scene."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn, get_args

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.model.family import FAMILIES
from lrviz.core.model.features import FEATURES, term_name
from lrviz.core.model.penalty import PENALTIES
from lrviz.core.model.setup import MAX_MAGNITUDE, Setup
from lrviz.core.run.scene import Scene, Speed
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.solver import weights
from lrviz.core.solver.optimisers import OPTIMISERS, optimiser_of
from lrviz.core.words import InputError
from lrviz.files.csv_export import TABLES
from lrviz.files.source import Columns
from lrviz.files.tables.grouping import Kind

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_OVERVIEW = """Teach logistic regression.

  lrviz [FILE] [options]              open the window
  lrviz fit FILE [options] [--json]   fit with no window
  lrviz export FILE -o OUT [options]  write a .png, .pdf, .svg, .gif, .mp4 or .csv
  lrviz lessons                       list the built-in lessons
"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _number(low: float, high: float, kind: type[float] = float) -> Callable[[str], float]:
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
    return list(map(_number(-MAX_MAGNITUDE, MAX_MAGNITUDE), text.split(",")))


def _speed(text: str) -> Speed:
    return "max" if text == "max" else _number(0.1, 1_000_000)(text)


def _encoding(name: str) -> str:
    try:
        "text".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(f"{name!r} is not an encoding, as utf-8 or gbk is") from None
    return name


def parse(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The command ("" for the window) and its options."""
    command = arguments[0] if arguments and arguments[0] in ("fit", "export", "lessons") else ""
    parser = _Parser(
        prog=f"lrviz {command}".strip(),
        description=_OVERVIEW,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if command != "lessons":
        _add_options(parser, command)
    return command, parser.parse_args(arguments[1:] if command else arguments)


def _add_options(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    about = "a table, a .lrviz lecture, or the name of a built-in dataset or lesson"
    add("file", metavar="FILE", nargs=None if command else "?", help=about)
    add("--scene", metavar="N", type=_number(1, 10_000, int), help="a lecture's scene, from 1")
    if command == "fit":
        add("--json", action="store_true", help="print one JSON object")
        add("--skipped", action="store_true", help="list the skipped rows, with the reasons")
    elif command == "export":
        add("-o", "--output", metavar="OUT", required=True, help="its ending gives the format")
        add("--view", nargs="+", help="one view, or two side by side (default: all on show)")
        add("--zoom", type=_number(0.1, 8), help="pixels for each of the picture's 1280 × 720")
        add("--theme", choices=("light", "dark", "contrast"), help="default: light")
        add("--language", choices=("en", "zh_CN"))
        add("--table", choices=TABLES, help="for .csv (default: points)")
    else:
        add("--speed", metavar="N|max", type=_speed, help="steps a second")

    add = parser.add_argument_group("reading a table").add_argument
    add(
        "--x",
        nargs="+",
        action="extend",
        metavar="COL",
        default=[],
        help="one or two names, or positions from 1",
    )
    add("--label", metavar="COL", help="the column of classes")
    add("--classes", nargs="+", metavar="CLASS", default=(), help="keep only these classes")
    add("--positive", metavar="CLASS", help="default: the later of two in sort order")
    add("--missing", nargs="+", metavar="TEXT", default=(), help="more spellings of a missing cell")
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
            f"--{name}", metavar="λ", type=_number(0, MAX_MAGNITUDE), help=f"adds {penalty.formula}"
        )

    add = parser.add_argument_group("descent").add_argument
    add("--optimizer", choices=OPTIMISERS, help="default: newton for fit, else gd")
    add("--rate", metavar="α", type=_number(1 / MAX_MAGNITUDE, MAX_MAGNITUDE))
    add("--no-scale", dest="scale", action="store_false", default=None, help="step on raw inputs")
    add("--batch", metavar="N", type=_number(1, MAX_ROWS, int), help="for minibatch (default: 16)")
    add("--start", metavar="θ₀,θ₁,…", type=_theta, help="write --start=-1,2 if θ₀ is negative")
    add("--steps", metavar="N", type=_number(0, MAX_STEPS, int), help="take exactly N steps")


def check_heeded(given: Namespace, setup: Setup) -> None:
    """With no window in which to change the optimiser, an option that it ignores is a mistake."""
    optimiser = optimiser_of(setup.descent)
    for name, option in (("rate", "--rate"), ("scale", "--no-scale"), ("batch", "--batch")):
        if vars(given)[name] is not None and name not in optimiser.settings:
            heeds = next(key for key, other in OPTIMISERS.items() if name in other.settings)
            raise InputError(f"{optimiser.title} takes no {option}. Use --optimizer {heeds}.")


def check_export(given: Namespace, as_table: bool) -> None:
    kind = "pictures" if as_table else ".csv files"
    for name in ("view", "zoom", "theme", "language") if as_table else ("table",):
        if vars(given)[name] is not None:
            raise InputError(f"--{name} is for {kind}, not for {given.output}.")


def columns(given: Namespace) -> Columns:
    if len(given.x) > 2:
        raise InputError(f"--x takes one column or two, not {len(given.x)}.")
    cases = [(kind, name) for kind in get_args(Kind) if (name := vars(given)[kind]) is not None]
    return Columns(
        x=tuple(given.x),
        label=given.label,
        classes=given.classes,
        positive=given.positive,
        cases=cases[0] if cases else None,
        ungrouped=given.ungrouped,
        missing=given.missing,
        decimal=_DECIMAL_MARKS.get(given.decimal),
        sheet=given.sheet,
        encoding=given.encoding,
    )


def applied(given: Namespace, scene: Scene) -> Scene:
    """The scene with the options. Any that bears on training starts it again from step 0."""

    def named(*names: str) -> dict[str, object]:
        return {name: vars(given)[name] for name in names if vars(given).get(name) is not None}

    setup = scene.setup.with_model(**named("mode"))
    if len(penalties := named(*PENALTIES)) > 1:
        raise InputError(f"Give only one of --{' and --'.join(penalties)}.")
    for name, strength in penalties.items():
        setup = setup.with_model(penalty=name, strength=strength)
    if given.features not in (None, setup.model.features):
        setup = setup.with_features(given.features)
    setup = setup.with_descent(**named("optimizer", "rate", "scale", "batch"))
    classes = [setup.data.classes[k] for k in setup.modelled]
    if given.positive in classes:
        setup = setup.with_model(positive=setup.data.classes.index(given.positive))
    if given.start is not None:
        run = Run.starting(setup.with_descent(start="given"), _shaped(given.start, setup))
        scene = replace(scene, run=run, play_to=None)
    elif setup != scene.setup:
        earlier = weights.carried_over(scene.run.reset().theta, scene.setup, setup)
        run = Run.starting(setup, earlier if setup.descent.start == "given" else None)
        scene = replace(scene, run=run, play_to=None)
    return scene.showing(**named("speed")) if named("speed") else scene


def _shaped(start: list[float], setup: Setup) -> Floats:
    if len(start) != math.prod(setup.shape):
        terms = ", ".join(map(term_name, setup.terms))
        rows = len(setup.family.row_classes)
        each = f" for each of {rows} classes" if rows else ""
        raise InputError(
            f"--start has {len(start)} numbers, but θ has {math.prod(setup.shape)}: {terms}{each}."
        )
    return np.reshape(start, setup.shape)
