"""Which file endings can be written, and by what. The writers are imported only when wanted."""

from collections.abc import Collection, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lrviz.core.progress import report
from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.files.atomic import replacing
from lrviz.ui.plots.catalogue import VIEWS

if TYPE_CHECKING:
    from lrviz.ui.export.studio import Studio

PICTURES, FILMS = (".png", ".pdf", ".svg"), (".gif", ".mp4")
LECTURES = {".pdf": "handout", ".pptx": "slides", ".html": "web"}  # each with its module
USUAL_ZOOM = {".png": 1.5, ".gif": 0.75, ".mp4": 1.5}
MOST_ZOOM = {".png": 8.0, ".gif": 2.0, ".mp4": 3.0}


def check(
    path: Path, kinds: Collection[str], views: Sequence[str] = (), zoom: float | None = None
) -> None:
    suffix = path.suffix.lower()
    if suffix not in kinds:
        endings = ", ".join(dict.fromkeys(kinds))
        raise InputError(
            tr("{name} must end in one of: {endings}.", name=path.name, endings=endings)
        )
    if suffix == ".mp4" and not find_spec("av"):
        raise InputError(
            tr("MP4 needs the av package (lrviz's “video” extra). A GIF needs nothing more.")
        )
    if zoom and zoom > MOST_ZOOM.get(suffix, zoom):
        raise InputError(
            tr(
                "The scale of a {kind} can be at most {most:g}.",
                kind=suffix,
                most=MOST_ZOOM[suffix],
            )
        )
    if len(set(views)) < len(views) or len(views) > 2 or not VIEWS.keys() >= set(views):
        raise InputError(tr("Choose one or two of these views: {names}.", names=", ".join(VIEWS)))


def last_filmed_step(scene: Scene) -> int:
    """A run is filmed from step 0 to the cursor or, if that is still at 0, to its end."""
    if not (last := scene.run.step or scene.run.last):
        raise InputError(tr("There is no run to film yet. Play first, then export."))
    return last


def write_beat(
    studio: "Studio", scene: Scene, words: Words, path: Path, zoom: float | None
) -> None:
    """A picture of it, or a film of its run."""
    from lrviz.ui.export import films, pictures

    suffix = path.suffix.lower()
    zoom = zoom or USUAL_ZOOM.get(suffix, 1)
    with replacing(path) as draft:
        if suffix in FILMS:
            films.write_run(studio, scene, words, draft, zoom)
            return
        take = studio.turn_to(scene, words)
        worked = take.page.work_out(scene)
        if suffix == ".png":
            content = pictures.png(take, worked, zoom)
        else:
            content = studio.call(pictures.pdf if suffix == ".pdf" else pictures.svg, take, worked)
        report(1.0)
        draft.write_bytes(content)


def write_scene(studio: "Studio", lecture: Lecture, path: Path, zoom: float | None) -> None:
    """A film of all the beats of the current one."""
    from lrviz.ui.export import films

    with replacing(path) as draft:
        films.write_scene(studio, lecture, draft, zoom or USUAL_ZOOM[path.suffix.lower()])


def write_lecture(studio: "Studio", lecture: Lecture, path: Path, every_beat: bool) -> None:
    """Write a class's copy of a lecture, with a page for each scene or for `every_beat`."""
    writer = import_module(f"lrviz.ui.export.{LECTURES[path.suffix.lower()]}")
    with replacing(path) as draft:
        writer.write(studio, lecture, draft, every_beat)
