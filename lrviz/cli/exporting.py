"""`lrviz export`: which part of FILE goes into OUT, and in what form."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from lrviz.cli import arguments, start_formulas_for, steps
from lrviz.core.progress import listening
from lrviz.core.run.class_copy import Extras, class_copy
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import MAX_STEPS
from lrviz.core.run.trainer import Trainer
from lrviz.files.access import check_not_read
from lrviz.files.csv_export import write_csv
from lrviz.files.opening import Opened
from lrviz.files.script import write_script

_MOST_DRAWN_STEPS = 100_000  # by when a picture has all but stopped changing


def export(given: Namespace) -> int:
    path = Path(given.output)
    suffix = path.suffix.lower()
    arguments.check_export(given, suffix)
    if suffix == ".csv":
        table = given.table or "points"
        write_csv(_scene(given, _listed(given), needs_run=table != "points"), table, path)
    elif suffix == ".py":
        write_script(_scene(given, _listed(given), needs_run=True), path)
    else:
        _draw(given, path)
    return 0


def _draw(given: Namespace, path: Path) -> None:
    from lrviz.ui import preflight

    preflight.check_offscreen()
    start_formulas_for(given.file)
    from lrviz.files.markdown.formulas import formulas_of
    from lrviz.ui import app
    from lrviz.ui.collector import Collector
    from lrviz.ui.export import formats
    from lrviz.ui.export.studio import Studio
    from lrviz.ui.look.theme import THEMES

    kinds = (*formats.PICTURES, *formats.FILMS, *formats.LECTURES, ".csv", ".py")
    formats.check(path, kinds, given.view or (), given.zoom)
    app.prepare(given.language or "en")
    suffix, studio = path.suffix.lower(), Studio(THEMES[given.theme or "light"])
    every_beat = bool(given.beats)
    opened = _listed(given, is_whole=suffix in formats.LECTURES and not given.scene)
    lecture = opened.lecture
    if opened.manuscript:
        opened.manuscript.check_formulas(formulas_of(lecture.beats))
    job: Callable[[], None]
    is_as_prepared = opened.is_lecture and not arguments.changes_the_scene(given)
    if is_as_prepared and suffix in formats.FILMS and len(lecture.span) > 1:
        job = partial(formats.write_scene, studio, lecture, path, given.zoom)
    elif is_as_prepared and suffix in formats.LECTURES:
        job = partial(formats.write_lecture, studio, lecture, path, every_beat)
    else:
        scene = _scene(given, opened, needs_run=suffix in formats.FILMS or None)
        scene = scene.showing(enlarged=tuple(given.view), text_only=False) if given.view else scene
        if suffix in (*formats.PICTURES, *formats.FILMS) and not (given.beats or given.notes):
            job = partial(formats.write_beat, studio, scene, lecture.words, path, given.zoom)
        else:
            job = partial(
                formats.write_lecture, studio, Lecture((scene.replaying(),)), path, every_beat
            )
    collector = Collector()

    def hear(done: float | None) -> None:
        collector.check()
        if done is not None:
            steps.show_progress(f"{done:.0%}")

    try:
        with listening(hear):
            job()
    finally:
        steps.show_progress("")
        studio.dispose()
        collector.close()


def _extras(given: Namespace) -> Extras:
    return Extras(bool(given.notes), bool(given.answers), ink=not given.no_ink)


def _listed(given: Namespace, is_whole: bool = False) -> Opened:
    """Return the class's copy of FILE, or of the scene that is asked for, at its last beat."""
    opened = steps.opened_from(given)
    check_not_read(Path(given.output))
    if opened.lecture.unlisted:
        what = "the lecture" if is_whole else f"scene {opened.lecture.scene_index + 1}"
        steps.say(f"Exporting {what} as it is listed, not as it was on screen at saving.")
        opened = replace(opened, lecture=replace(opened.lecture, unlisted=None))
    opened = steps.at_last_beat(opened)
    lecture = opened.lecture
    if not is_whole:
        lecture = lecture.alone().at(len(lecture.span) - 1)
    return replace(opened, lecture=class_copy(lecture, _extras(given)))


def _scene(given: Namespace, opened: Opened, needs_run: bool | None = None) -> Scene:
    """A prepared one is as it is; a table, or a scene with other settings, is trained first.

    A picture can do with a run or without, which `needs_run` of None says.
    """
    scene = steps.adjusted(given, opened.scene)
    arguments.check_heeded(given, scene.setup)
    if needs_run:
        steps.require_two_classes(scene)
    steps.tell_of_reading(opened, scene, listed=False)
    if opened.is_lecture and scene.run is opened.scene.run and given.steps is None:
        return Trainer().played(scene)
    if needs_run is False:
        return scene
    most = MAX_STEPS if Path(given.output).suffix.lower() in (".csv", ".py") else _MOST_DRAWN_STEPS
    return replace(scene, run=steps.trained(scene, given.steps, Trainer(), most), play_to=None)
