"""From what the user names (a table, a lecture, a built-in dataset or a lesson) to a scene."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lrviz.core.model.generators import GENERATORS, generate
from lrviz.core.model.setup import Setup
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError
from lrviz.files import tables
from lrviz.files.builtin_datasets import BUILTIN, open_builtin
from lrviz.files.lectures.reader import SUFFIX, decode, digest, lecture_bytes
from lrviz.files.lessons import lessons
from lrviz.files.source import Columns, Source


@dataclass(frozen=True)
class Opened:
    lecture: Lecture
    path: Path | None = None  # of a lecture file
    saved: Lecture | None = None  # as that file has it, before any options
    digest: bytes | None = None  # of that file
    lesson: str | None = None
    source: Source | None = None
    unanswered: Source | None = None  # a table that the user must be asked about first

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(Lecture((Scene.of(setup),)))

    @classmethod
    def from_table(cls, source: Source) -> Self:
        setup = Setup.of(source.extract.data, source.extract.positive)
        return replace(cls.of(setup), source=source)

    @classmethod
    def asking(cls, source: Source) -> Self:
        """No points, since nothing in doubt should be shown as if it were sure."""
        return replace(cls.of(Setup()), unanswered=source)

    @property
    def scene(self) -> Scene:
        return self.lecture.on_screen

    @property
    def skipped(self) -> int:
        return self.source.extract.skipped if self.source else 0

    def with_scene(self, scene: Scene) -> Self:
        if scene is self.scene:
            return self
        if self.path or self.lesson:
            return replace(self, lecture=replace(self.lecture, unlisted=scene))
        return replace(self, lecture=Lecture((scene,)))


def open_named(name: str, columns: Columns) -> Opened:
    """A file of that name, if there is one; else what lrviz has built in."""
    path = Path(name)
    built_in = not _exists(path) and (name in BUILTIN or name in GENERATORS or name in lessons())
    if built_in and name in BUILTIN:
        if columns.sheet or columns.encoding:
            raise InputError(
                f"{name} is built in, so it has no sheets or encodings to choose from."
            )
        return Opened.from_table(builtin_source(name, columns).certain())
    if not built_in and path.suffix.lower() != SUFFIX:
        table = tables.read_table(path, sheet=columns.sheet, encoding=columns.encoding)
        return Opened.from_table(Source.of(table, path, columns).certain())
    if replace(columns, positive=None) != Columns():
        raise InputError(f"{name} is not a table, so it has no columns or sheets to choose from.")
    if not built_in:
        return open_lecture(path)
    return Opened.of(generated(name)) if name in GENERATORS else open_lesson(name)


def first_sample() -> Opened:
    """What the window opens on when it is given nothing."""
    return Opened.of(generated("blobs", size=60, noise=0.95, seed=3))


def open_lecture(path: Path) -> Opened:
    content = lecture_bytes(path)
    lecture = decode(content, path.name)
    return Opened(lecture, path.absolute(), lecture, digest(content))


def open_lesson(name: str) -> Opened:
    return Opened(lessons()[name].open(), lesson=name)


def builtin_source(name: str, given: Columns | None = None) -> Source:
    """With the user's columns in place of the usual ones, where any are given."""
    entry, given = BUILTIN[name], given or Columns()
    own_classes = given.label or given.classes
    columns = replace(
        given,
        x=given.x or entry.inputs,
        label=given.label or entry.label,
        positive=given.positive or (None if own_classes else entry.positive),
        ungrouped=not given.cases,
    )
    return Source.of(open_builtin(name), given=columns)


def generated(
    name: str, size: int = 120, noise: float = 1.0, seed: int = 0, classes: int | None = None
) -> Setup:
    setup = Setup.of(generate(name, size, noise, seed, classes))
    return setup.with_model(features=GENERATORS[name].features)


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # the reader will say why
        return False
