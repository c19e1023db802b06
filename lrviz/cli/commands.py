"""What each command does."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from lrviz.cli import arguments, summary
from lrviz.core.explain.advice import repeated_terms_remark
from lrviz.core.explain.notation import significant
from lrviz.core.model.cases import case_of
from lrviz.core.progress import listening
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import InputError
from lrviz.files import options
from lrviz.files.csv_export import write_csv
from lrviz.files.lessons import lessons
from lrviz.files.opening import Opened, first_sample, open_named
from lrviz.files.source import AmbiguousError
from lrviz.files.tables.lookup import listing


def window(given: Namespace) -> int:
    from lrviz.ui import preflight

    preflight.check_display()
    from lrviz.ui import app

    app.prepare()  # first, so that built-in names come in the user's language
    adjust = partial(_adjusted, given)
    try:
        opened = _open(given)
    except AmbiguousError as error:
        return app.run(Opened.asking(error.source), adjust)
    scene = adjust(opened.scene)
    if given.steps is not None:
        scene = replace(scene, run=_trained(scene, given.steps, Trainer()))
    return app.run(opened.with_scene(scene), adjust)


def fit(given: Namespace) -> int:
    given.optimizer = given.optimizer or "newton"
    opened = _open(given)
    if opened.manuscript and not given.scene:  # which may well open on a title
        with_data = (i for i, beat in enumerate(opened.lecture.beats) if len(beat.setup.data))
        opened = replace(opened, lecture=opened.lecture.at(next(with_data, 0)))
    opened = _at_last_beat(opened)
    scene, trainer = (
        _adjusted(given, replace(opened.scene.showing(threshold=0.5), typed_cases=())),
        Trainer(),
    )
    arguments.check_heeded(given, scene.setup)
    if scene.setup.trainable or given.skipped:
        _tell_of_reading(opened, scene, listed=given.skipped)
    _require_two_classes(scene)
    if given.start is None:
        scene = replace(scene, run=Run.starting(scene.setup.with_descent(start="zeros")))
    scene = replace(scene, run=_trained(scene, given.steps, trainer))
    frame = Frame.of(scene, trainer, final=True)
    if given.json:
        print(
            json.dumps(
                summary.as_object(frame, trainer.stepper(scene.run).problem, opened.skipped),
                allow_nan=False,
            )
        )
    else:
        print(summary.as_text(frame, trainer.stepper(scene.run).problem))
    return 0


def export(given: Namespace) -> int:
    path = Path(given.output)
    with suppress(OSError):  # either may be missing, or be no name for a file
        if path.samefile(given.file):
            raise InputError(f"{path} is the file being read. Give -o another name.")
    as_table = path.suffix.lower() == ".csv"
    arguments.check_export(given, as_table)
    if not as_table:
        from lrviz.ui import preflight

        preflight.check_offscreen()
        from lrviz.ui import app
        from lrviz.ui.export import formats
        from lrviz.ui.look.theme import THEMES
        from lrviz.ui.stage.page import Page

        formats.check(path, given.view or (), given.zoom)
        app.prepare(given.language or "en")
    opened = _open(given)
    if opened.lecture.unlisted:
        position = opened.lecture.scene_index + 1
        _say(f"Exporting scene {position} as it is listed, not as it was on screen at saving.")
        opened = replace(opened, lecture=replace(opened.lecture, unlisted=None))
    opened = _at_last_beat(opened)
    scene, table = _adjusted(given, opened.scene), given.table or "points"
    arguments.check_heeded(given, scene.setup)
    if as_table and table != "points":
        _require_two_classes(scene)
    _tell_of_reading(opened, scene, listed=False)
    # A prepared scene is shown as it is; a table, or a scene with other settings, is trained first.
    unchanged = scene.run is opened.scene.run and given.steps is None
    if opened.is_lecture and unchanged:
        scene = Trainer().played(scene)
    elif not (as_table and table == "points"):
        scene = replace(scene, run=_trained(scene, given.steps, Trainer()))
    if as_table:
        write_csv(scene, table, path)
    else:
        scene = scene.showing(enlarged=tuple(given.view), text_only=False) if given.view else scene
        page = Page(scene, opened.lecture.words, THEMES[given.theme or "light"])
        try:
            with listening(lambda done: None if done is None else _show_progress(f"{done:.0%}")):
                formats.write(page, scene, path, given.zoom)
        finally:
            _show_progress("")
            page.dispose()
    return 0


def list_lessons(given: Namespace) -> int:
    print(*lessons(), sep="\n")
    return 0


def _open(given: Namespace) -> Opened:
    """FILE, at the scene asked for, before the options that bear on training."""
    opened = (
        first_sample() if given.file is None else open_named(given.file, options.columns(given))
    )
    if given.scene:
        if given.scene > (count := len(opened.lecture.spans)):
            raise InputError(f"There is no scene {given.scene}; the last is {count}.")
        lecture = opened.lecture.at(opened.lecture.spans[given.scene - 1].start)
        opened = replace(opened, lecture=lecture)
    setup = opened.scene.setup
    classes = [setup.data.classes[k] for k in setup.modelled]
    if not opened.source and given.positive not in (None, *classes):
        raise InputError(f"There is no class {given.positive}. The classes: {', '.join(classes)}.")
    return opened


def _adjusted(given: Namespace, scene: Scene) -> Scene:
    scene = options.applied(given, scene)
    return scene.with_case(case_of(scene.setup.data, given.predict)) if given.predict else scene


def _at_last_beat(opened: Opened) -> Opened:
    """Of its scene, unless it was saved with something else on screen."""
    if not opened.lecture.unlisted:
        opened = replace(opened, lecture=opened.lecture.at(opened.lecture.span[-1]))
    if not opened.manuscript:
        return opened
    for remark in opened.manuscript.remarks:
        _say(remark)
    return replace(opened, source=opened.manuscript.sources[opened.lecture.position])


def _tell_of_reading(opened: Opened, scene: Scene, listed: bool) -> None:
    data, source = scene.setup.data, opened.source
    if remark := repeated_terms_remark(scene.setup):
        _say(remark)
    if not source or (opened.manuscript and not listed):  # whose remarks have said it
        return
    table = source.table
    if table.encoding and table.encoding.guessed:
        _say(
            f"The file is not Unicode; read as {table.encoding.name}, it has the names "
            f"{table.encoding.names()}. If those are garbled, give --encoding."
        )
    if len(table.sheets) > 1:
        _say(f"Reading {table.sheet}, of {listing(table.sheets, 6)}. Choose with --sheet.")
    if source.guessed_columns:
        inputs = " and ".join(data.inputs) if len(data.inputs) < 3 else listing(data.inputs, 6)
        _say(f"Predicting {data.label} from {inputs}. Choose others with --label and --x.")
    if source.left_out:
        _say(f"Left out: {source.left_out}. Choose the inputs with --x, or --all.")
    for remark in source.remarks:
        _say(remark)
    if opened.skipped:
        _say(
            f"Rows skipped: {opened.skipped:,}" + ("" if listed else " (fit --skipped lists them)")
        )
        for line, reason in source.extract.skipped_rows(opened.skipped) if listed else ():
            _say(f"  line {line}: {reason}")


def _require_two_classes(scene: Scene) -> None:
    data = scene.setup.data
    if not scene.setup.trainable and len(data.present) > 1:
        raise InputError("The rows that are not held out have only one class; a fit needs two.")
    if scene.display.text_only and not len(data):
        raise InputError("That scene is a page of text, with no data. Choose another with --scene.")
    if not scene.setup.trainable:
        found = f"only one class, {data.classes[data.present[0]]}" if len(data) else "no points"
        raise InputError(f"{data.label} has {found}; a fit needs at least two classes.")


def _trained(scene: Scene, steps: int | None, trainer: Trainer) -> Run:
    """After exactly `steps` steps, unless it diverges; or, for None, when it ends by itself."""
    run = scene.run
    stop_at = frozenset(Status if steps is None else [Status.DIVERGED])
    target = run.segment.first + MAX_STEPS if steps is None else steps
    while run.setup.trainable and run.step != target:
        run = trainer.seek(run, target, perf_counter() + 0.25, stop_at)
        stepper = trainer.stepper(run)
        if stepper.halted:
            break
        _show_progress(f"step {run.step:,}   J = {significant(stepper.cost, 6)}")
    _show_progress("")
    return run


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<48}\r", end="", file=sys.stderr, flush=True)


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "": window,
    "fit": fit,
    "export": export,
    "lessons": list_lessons,
}
