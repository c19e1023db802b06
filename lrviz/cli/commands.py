"""What each command does."""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lrviz.cli import importing, start_formulas_for, steps, summary
from lrviz.cli.exporting import export
from lrviz.core.words import InputError
from lrviz.desktop import System, this_system
from lrviz.files.lessons import lessons
from lrviz.files.opening import Opened, first_sample
from lrviz.files.source import AmbiguousError


def window(given: Namespace) -> int:
    from lrviz.ui import preflight

    start_formulas_for(given.file)
    with importing():
        preflight.check_display()
        from lrviz.ui import app

    app.prepare()  # first, so that built-in names come in the user's language
    adjust = partial(steps.adjusted, given)
    try:
        opened = steps.opened_from(given)
    except AmbiguousError as error:
        return app.run(Opened.asking(error.source), adjust)
    except InputError as error:
        if not given.from_desktop:
            raise
        failure = error  # with no console, only a window can tell of it
        return app.run(first_sample(), begin=lambda made: made.session.notices.report(failure))
    begin = app.open_double_clicked if given.from_desktop else None
    return app.run(steps.for_the_window(given, opened), adjust, begin)


def fit(given: Namespace) -> int:
    given.optimizer = given.optimizer or "newton"
    opened = steps.opened_from(given)
    if opened.manuscript and not given.scene:  # which may well open on a title
        with_data = (i for i, beat in enumerate(opened.lecture.beats) if len(beat.setup.data))
        opened = replace(opened, lecture=opened.lecture.at(next(with_data, 0)))
    opened = steps.at_last_beat(opened)
    scene = steps.adjusted(given, replace(opened.scene.showing(threshold=0.5), typed_cases=()))
    if scene.setup.trainable or given.skipped:
        steps.tell_of_reading(opened, scene, listed=given.skipped)
    frame, problem = steps.fitted(given, scene)
    if given.json:
        print(json.dumps(summary.as_object(frame, problem, opened.skipped), allow_nan=False))
    else:
        print(summary.as_text(frame, problem))
    return 0


def list_lessons(given: Namespace) -> int:
    print(*lessons(), sep="\n")
    return 0


def install(given: Namespace) -> int:
    _change_the_menu(lambda system: system.install())
    print("lrviz is in your applications menu, and opens .lrviz files. To undo: lrviz uninstall")
    return 0


def uninstall(given: Namespace) -> int:
    _change_the_menu(lambda system: system.uninstall())
    print("lrviz is no longer in your applications menu. Your lectures and settings are untouched.")
    return 0


def _change_the_menu(change: Callable[[System], None]) -> None:
    try:
        change(this_system())
    except OSError as error:
        raise InputError(f"Could not change the applications menu: {error}") from error


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "": window,
    "fit": fit,
    "export": export,
    "lessons": list_lessons,
    "install": install,
    "uninstall": uninstall,
}
