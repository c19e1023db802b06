"""The commands' arguments. Those that set up a scene are in `files/options.py`."""

from argparse import SUPPRESS, Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from lrviz.core.model.setup import Setup
from lrviz.core.solver.optimisers import OPTIMISERS, optimiser_of
from lrviz.core.words import InputError
from lrviz.files.csv_export import TABLES
from lrviz.files.options import OptionParser, add_options, number_from, speed

_OVERVIEW = """Teach logistic regression.

  lrviz [FILE] [options]              open the window
  lrviz fit FILE [options] [--json]   fit with no window
  lrviz export FILE -o OUT [options]  write a lecture (.pdf, .pptx, .html), a picture (.png, .svg),
                                      a film (.gif, .mp4), numbers (.csv) or a script (.py)
  lrviz lessons                       list the built-in lessons
  lrviz install, lrviz uninstall      add lrviz to the applications menu, or take it out
"""
_WITHOUT_OPTIONS = ("lessons", "install", "uninstall")
_PICTURES, _LECTURES = (".png", ".svg", ".gif", ".mp4"), (".pdf", ".pptx", ".html")
_ONLY_FOR = {
    **dict.fromkeys(("view", "theme", "language", "no_ink"), (*_PICTURES, *_LECTURES)),
    **dict.fromkeys(("beats", "notes"), _LECTURES),
    "zoom": (*_PICTURES, ".pdf"),
    "table": (".csv",),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow, so not until it is asked for

        print(f"lrviz {version('lrviz')}")
        parser.exit()


def parse(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The command ("" for the window) and its options."""
    is_named = arguments and arguments[0] in ("fit", "export", *_WITHOUT_OPTIONS)
    command = arguments[0] if is_named else ""
    parser = _Parser(
        prog=f"lrviz {command}".strip(),
        description=_OVERVIEW,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show lrviz's version and exit")
    if command not in _WITHOUT_OPTIONS:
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
        switch = partial(add, action="store_true", default=None)
        switch("--beats", help="a page or slide for every beat")
        switch("--notes", help="with the lecturer's notes")
        switch("--answers", help="with the challenges' answers")
        switch("--no-ink", help="without what was drawn with the pen")
        add("--table", choices=TABLES, help="for .csv (default: points)")
    else:
        add("--speed", metavar="N|max", type=speed, help="steps a second")
        add("--from-desktop", action="store_true", help=SUPPRESS)
    add_options(parser)


def check_heeded(given: Namespace, setup: Setup) -> None:
    """With no window in which to change the optimiser, an option that it ignores is a mistake."""
    optimiser = optimiser_of(setup.descent)
    for name, option in (("rate", "--rate"), ("scale", "--no-scale"), ("batch", "--batch")):
        if vars(given)[name] is not None and name not in optimiser.settings:
            heeds = next(key for key, other in OPTIMISERS.items() if name in other.settings)
            raise InputError(f"{optimiser.title} takes no {option}. Use --optimizer {heeds}.")


def changes_the_scene(given: Namespace) -> bool:
    """Whether any option asks for other than what a lecture has prepared."""
    usual = vars(OptionParser().parse_args([])) | {"view": None, "predict": None}
    return any(vars(given).get(name, value) != value for name, value in usual.items())


def check_export(given: Namespace, suffix: str) -> None:
    for name, suffixes in _ONLY_FOR.items():
        if vars(given)[name] is not None and suffix not in suffixes:
            option = name.replace("_", "-")
            raise InputError(f"--{option} is for {', '.join(suffixes)}, not for {given.output}.")
