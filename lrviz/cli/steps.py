"""What the commands share: opening FILE, applying the options, training, and saying so."""

import sys
from argparse import Namespace
from dataclasses import replace
from time import perf_counter

from lrviz.cli import arguments
from lrviz.core.explain.advice import repeated_terms_remark
from lrviz.core.explain.notation import significant
from lrviz.core.model.cases import case_of
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.problem import Problem
from lrviz.core.words import InputError
from lrviz.files import options
from lrviz.files.opening import Opened, first_sample, open_named
from lrviz.files.tables.lookup import listing


def opened_from(given: Namespace) -> Opened:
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


def adjusted(given: Namespace, scene: Scene) -> Scene:
    scene = options.applied(given, scene)
    return scene.with_case(case_of(scene.setup.data, given.predict)) if given.predict else scene


def at_last_beat(opened: Opened) -> Opened:
    """Of its scene, unless it was saved with something else on screen."""
    lecture = opened.lecture
    if not lecture.unlisted:
        opened = replace(opened, lecture=lecture.at(lecture.span[-1]))
    if not opened.manuscript:
        return opened
    for remark in opened.manuscript.remarks:
        say(remark)
    return replace(opened, source=opened.manuscript.sources[opened.lecture.position])


def tell_of_reading(opened: Opened, scene: Scene, listed: bool) -> None:
    data, source = scene.setup.data, opened.source
    if remark := repeated_terms_remark(scene.setup):
        say(remark)
    if not source or (opened.manuscript and not listed):  # whose remarks have said it
        return
    table = source.table
    if table.encoding and table.encoding.guessed:
        say(
            f"The file is not Unicode; read as {table.encoding.name}, it has the names "
            f"{table.encoding.names()}. If those are garbled, give --encoding."
        )
    if len(table.sheets) > 1:
        say(f"Reading {table.sheet}, of {listing(table.sheets, 6)}. Choose with --sheet.")
    if source.guessed_columns:
        inputs = " and ".join(data.inputs) if len(data.inputs) < 3 else listing(data.inputs, 6)
        say(f"Predicting {data.label} from {inputs}. Choose others with --label and --x.")
    if source.left_out:
        say(f"Left out: {source.left_out}. Choose others with --x; --all takes every usable one.")
    for remark in source.remarks:
        say(remark)
    if opened.skipped:
        say(f"Rows skipped: {opened.skipped:,}" + ("" if listed else " (fit --skipped lists them)"))
        for line, reason in source.extract.skipped_rows(opened.skipped) if listed else ():
            say(f"  line {line}: {reason}")


def require_two_classes(scene: Scene) -> None:
    data = scene.setup.data
    if not scene.setup.trainable and len(data.present) > 1:
        raise InputError("The rows that are not held out have only one class; a fit needs two.")
    if scene.display.text_only and not len(data):
        raise InputError("That scene is a page of text, with no data. Choose another with --scene.")
    if not scene.setup.trainable:
        found = f"only one class, {data.classes[data.present[0]]}" if len(data) else "no points"
        raise InputError(f"{data.label} has {found}; a fit needs at least two classes.")


def trained(scene: Scene, steps: int | None, trainer: Trainer, most: int = MAX_STEPS) -> Run:
    """After exactly `steps` steps, unless it diverges; or, for None, until it ends, or `most`."""
    run = scene.run
    stop_at = frozenset(Status if steps is None else [Status.DIVERGED])
    target = run.segment.first + most if steps is None else steps
    while run.setup.trainable and run.step != target:
        run = trainer.seek(run, target, perf_counter() + 0.25, stop_at)
        stepper = trainer.stepper(run)
        if stepper.halted:
            break
        show_progress(f"step {run.step:,}   J = {significant(stepper.cost, 6)}")
    show_progress("")
    return run


def say(text: str) -> None:
    print(text, file=sys.stderr)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<48}\r", end="", file=sys.stderr, flush=True)


def for_the_window(given: Namespace, opened: Opened) -> Opened:
    scene = adjusted(given, opened.scene)
    if given.steps is not None:
        scene = replace(scene, run=trained(scene, given.steps, Trainer()))
    return opened.with_scene(scene)


def fitted(given: Namespace, scene: Scene) -> tuple[Frame, Problem]:
    """From θ = 0, unless another start is given."""
    arguments.check_heeded(given, scene.setup)
    require_two_classes(scene)
    if given.start is None:
        scene = replace(scene, run=Run.starting(scene.setup.with_descent(start="zeros")))
    trainer = Trainer()
    scene = replace(scene, run=trained(scene, given.steps, trainer))
    return Frame.of(scene, trainer, final=True), trainer.stepper(scene.run).problem
