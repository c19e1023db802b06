"""The commands' arguments. Those that set up a scene are in `files/options.py`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

from lrviz.core.model.setup import Setup
from lrviz.core.solver.optimisers import OPTIMISERS, optimiser_of
from lrviz.core.words import InputError
from lrviz.files.csv_export import TABLES
from lrviz.files.options import add_options, number_from, speed

_OVERVIEW = """Teach logistic regression.

  lrviz [FILE] [options]              open the window
  lrviz fit FILE [options] [--json]   fit with no window
  lrviz export FILE -o OUT [options]  write a .png, .pdf, .svg, .gif, .mp4 or .csv
  lrviz lessons                       list the built-in lessons
"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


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
        _add_arguments(parser, command)
    return command, parser.parse_args(arguments[1:] if command else arguments)


def _add_arguments(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    about = "a table, a .lrviz or .md lecture, or the name of a built-in dataset or lesson"
    add("file", metavar="FILE", nargs=None if command else "?", help=about)
    add("--scene", metavar="N", type=number_from(1, 10_000, int), help="a lecture's scene, from 1")
    add("--predict", nargs="+", metavar="V", help="a new case: a value for each input")
    if command == "fit":
        add("--json", action="store_true", help="print one JSON object")
        add("--skipped", action="store_true", help="list the skipped rows, with the reasons")
    elif command == "export":
        add("-o", "--output", metavar="OUT", required=True, help="its ending gives the format")
        add("--view", nargs="+", help="one view, or two side by side (default: all on show)")
        add("--zoom", type=number_from(0.1, 8), help="pixels for each of the picture's 1280 × 720")
        add("--theme", choices=("light", "dark", "contrast"), help="default: light")
        add("--language", choices=("en", "zh_CN"))
        add("--table", choices=TABLES, help="for .csv (default: points)")
    else:
        add("--speed", metavar="N|max", type=speed, help="steps a second")
    add_options(parser)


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
