"""From what the user names (a table, a lecture, a built-in dataset or a lesson) to a scene."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lrviz.core.model.generators import GENERATORS
from lrviz.core.model.setup import Setup
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lectures.reader import SUFFIX, decode, digest, lecture_bytes
from lrviz.files.lessons import COURSE, lessons
from lrviz.files.origins import builtin_source, generated, table_source
from lrviz.files.source import Columns, Source

if TYPE_CHECKING:
    from lrviz.files.markdown.reader import Manuscript

MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".Rmd", ".rmd")


@dataclass(frozen=True)
class Opened:
    lecture: Lecture
    path: Path | None = None  # of a lecture file
    saved: Lecture | None = None  # as that file has it, before any options
    digest: bytes | None = None  # of that file
    lesson: str | None = None
    source: Source | None = None
    unanswered: Source | None = None  # a table that the user must be asked about first
    manuscript: "Manuscript | None" = None

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(Lecture((Scene.of(setup),)))

    @classmethod
    def from_table(cls, source: Source) -> Self:
        return cls(Lecture((Scene.of(source.setup).in_suitable_views(),)), source=source)

    @classmethod
    def asking(cls, source: Source) -> Self:
        """No points, since nothing in doubt should be shown as if it were sure."""
        return replace(cls.of(Setup()), unanswered=source)

    @property
    def scene(self) -> Scene:
        return self.lecture.on_screen

    @property
    def is_lecture(self) -> bool:
        """Whether its scenes were prepared, and are not just some data."""
        return bool(self.path or self.lesson or self.manuscript)

    @property
    def skipped(self) -> int:
        return self.source.extract.skipped if self.source else 0

    def with_scene(self, scene: Scene) -> Self:
        if scene is self.scene:
            return self
        if self.is_lecture:
            return replace(self, lecture=replace(self.lecture, unlisted=scene))
        return replace(self, lecture=Lecture((scene,)))


def open_named(name: str, columns: Columns) -> Opened:
    """A file of that name, if there is one; else what lrviz has built in."""
    path = Path(name)
    built_in = not _exists(path) and name in (*BUILTIN, *GENERATORS, *lessons(), *COURSE)
    if built_in and name in BUILTIN:
        return Opened.from_table(builtin_source(name, columns).certain())
    if not built_in and not is_lecture(path):
        return Opened.from_table(table_source(path, columns).certain())
    if replace(columns, positive=None) != Columns():
        raise InputError(f"{name} is not a table, so it has no columns or sheets to choose from.")
    if not built_in:
        return open_lecture(path)
    return Opened.of(generated(name)) if name in GENERATORS else open_lesson(name)


def first_sample() -> Opened:
    """What the window opens on when it is given nothing."""
    return Opened.of(generated("blobs", size=60, noise=0.95, seed=3))


def is_lecture(path: Path) -> bool:
    return path.suffix.lower() in (SUFFIX, *MARKDOWN_SUFFIXES)


def names_a_lecture(name: str) -> bool:
    return is_lecture(Path(name)) or name in lessons() or name in COURSE


def open_lecture(path: Path) -> Opened:
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        from lrviz.files.markdown.reader import Manuscript  # slow, and seldom needed

        manuscript = Manuscript(path.absolute())
        return Opened(manuscript.read(), manuscript=manuscript)
    content = lecture_bytes(path)
    lecture = decode(content, path.name)
    return Opened(lecture, path.absolute(), lecture, digest(content))


def open_lesson(name: str) -> Opened:
    from lrviz.files.markdown.reader import read_lesson  # slow, and not for the first screen

    return Opened(read_lesson(name), lesson=name)


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # the reader will say why
        return False
