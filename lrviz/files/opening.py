"""From what the user names (a table, a lecture, a built-in dataset or a lesson) to a scene."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from lrviz.core.generators import GENERATORS, generate
from lrviz.core.scene import Lecture, Scene
from lrviz.core.setup import Setup
from lrviz.core.words import InputError
from lrviz.files import tables
from lrviz.files.builtin_datasets import BUILTIN, open_builtin
from lrviz.files.lecture_reader import SUFFIX, read_lecture
from lrviz.files.lessons import lessons


@dataclass(frozen=True)
class Columns:
    """The command line's say in how a table is read."""

    x: Sequence[str] = ()
    label: str | None = None
    classes: Sequence[str] = ()
    positive: str | None = None
    sheet: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Source:
    """A table that has been read, kept so that other columns can be chosen from it."""

    table: tables.Table
    choice: tables.Choice
    path: Path | None = None
    builtin: bool = False
    sure: bool = True  # False if the choice is one guess among several, so the user should be asked

    @classmethod
    def of(cls, table: tables.Table, path: Path | None = None) -> Self:
        choice, plain = tables.guess(table)
        return cls(table, choice, path, sure=plain)

    def opened(self) -> "Opened":
        extract = tables.extract(self.table, self.choice)
        scene = Scene.of(Setup.of(extract.data, extract.positive))
        return Opened(Lecture((scene,)), source=self, extract=extract)


@dataclass(frozen=True)
class Opened:
    lecture: Lecture
    path: Path | None = None  # of a lecture file
    lesson: str | None = None
    source: Source | None = None
    extract: tables.Extract | None = None

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(Lecture((Scene.of(setup),)))

    @property
    def scene(self) -> Scene:
        return self.lecture.opening

    @property
    def skipped(self) -> int:
        return self.extract.skipped if self.extract else 0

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
        return _chosen(builtin_source(name), columns).opened()
    if not built_in and path.suffix.lower() != SUFFIX:
        table = tables.read_table(path, sheet=columns.sheet, encoding=columns.encoding)
        if columns.label is None:
            return _chosen(Source.of(table, path), columns).opened()
        return Source(table, _choice(table, columns), path).opened()
    if replace(columns, positive=None) != Columns():
        raise InputError(f"{name} is not a table, so it has no columns or sheets to choose from.")
    if not built_in:
        return open_lecture(path)
    return Opened.of(generated(name)) if name in GENERATORS else open_lesson(name)


def first_sample() -> Opened:
    """What the window opens on when it is given nothing."""
    return Opened.of(generated("blobs", size=60, noise=0.95, seed=3))


def open_lecture(path: Path) -> Opened:
    return Opened(read_lecture(path), path=path.absolute())


def open_lesson(name: str) -> Opened:
    return Opened(lessons()[name].open(), lesson=name)


def builtin_source(name: str) -> Source:
    return Source(*open_builtin(name), builtin=True)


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


def _choice(table: tables.Table, columns: Columns) -> tables.Choice:
    return tables.choose(table, columns.x, columns.label, columns.classes, columns.positive)


def _chosen(source: Source, columns: Columns) -> Source:
    """With the user's columns in place of the source's own, where any are given."""
    if not (columns.x or columns.label or columns.classes or columns.positive):
        return source
    if source.builtin:
        names, usual = source.table.names, source.choice
        own_classes = columns.label or columns.classes
        columns = replace(
            columns,
            x=columns.x or [names[i] for i in usual.inputs],
            label=columns.label or names[usual.label],
            positive=columns.positive or (None if own_classes else usual.positive),
        )
    return replace(
        source, choice=_choice(source.table, columns), sure=source.sure or bool(columns.x)
    )
