"""A table that has been read, with a choice of its columns, and what is in doubt about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from lrviz.core.model.dataset import Provenance, side_of_image
from lrviz.core.model.setup import Setup
from lrviz.core.words import InputError, tr
from lrviz.files import tables
from lrviz.files.tables import doubts
from lrviz.files.tables.choice import left_out, likely_grouping
from lrviz.files.tables.doubts import Doubt
from lrviz.files.tables.extraction import Extract
from lrviz.files.tables.grouping import Kind
from lrviz.files.tables.lookup import listing
from lrviz.files.tables.remarks import remarks


@dataclass(frozen=True)
class Columns:
    """The command line's say in how a table is read."""

    x: Sequence[str] = ()
    label: str | None = None
    classes: Sequence[str] = ()
    positive: str | None = None
    cases: tuple[Kind, str] | None = None
    ungrouped: bool = False
    missing: Sequence[str] = ()
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    categories: Sequence[str] = ()
    numbers: Sequence[str] = ()
    every: bool = False  # usable column is an input


@dataclass(frozen=True)
class Source:
    """Kept after loading, so that other columns can be chosen from the table."""

    table: tables.Table
    choice: tables.Choice
    path: Path | None = None
    guessed_columns: bool = False  # one guess among several
    guessed_grouping: bool = False
    builtin: str | None = None
    chose_inputs: bool = False  # lrviz did, so what it left out should be said

    @classmethod
    def of(
        cls, table: tables.Table, path: Path | None = None, given: Columns | None = None
    ) -> Self:
        given = given or Columns()
        table = table.written_with(given.missing, given.decimal)
        choice = _chosen(table, given)
        plain = bool(given.x or given.label or given.cases) or tables.guess(table)[1]
        if not (given.ungrouped or choice.cases):
            has_label = bool(given.label or given.classes)
            if grouping := likely_grouping(table, choice, bool(given.x), has_label):
                grouped = _chosen(table, _grouped(given, table, choice, *grouping))
                return cls(table, grouped, path, not plain, guessed_grouping=True)
        return cls(table, choice, path, not plain, chose_inputs=not given.x)

    def with_every_pixel(self) -> Self:
        """If lrviz is to guess the inputs, and they are an image."""
        others = [j for j in range(len(self.table.names)) if j != self.choice.label]
        pixels = [j for j in others if self.table.names[j][-1:].isdigit()]
        if self.chose_inputs and side_of_image([self.table.names[j] for j in pixels]):
            return replace(self, choice=replace(self.choice, inputs=tuple(pixels)))
        return self

    @cached_property
    def extract(self) -> Extract:
        return tables.extract(self.table, self.choice)

    @property
    def origin(self) -> str:
        return self.builtin or (self.path.name if self.path else "")

    @cached_property
    def setup(self) -> Setup:
        fingerprint = self.table.fingerprint((*self.choice.inputs, self.choice.label))
        provenance = Provenance(self.origin, fingerprint, tuple(self._options()))
        return Setup.of(replace(self.extract.data, provenance=provenance), self.extract.positive)

    def _options(self) -> Iterator[str]:
        """Those that read the table in this way."""
        table, choice, names = self.table, self.choice, self.table.names
        yield from (f"--x={names[j]}" for j in choice.inputs)
        yield from (f"--category={names[j]}" for j in choice.categories if j in choice.inputs)
        yield from (f"--number={names[j]}" for j in choice.numbers if j in choice.inputs)
        yield f"--label={names[choice.label]}"
        yield from (f"--classes={name}" for name in choice.classes or ())
        yield (
            f"--{choice.cases.kind}={names[choice.cases.column]}" if choice.cases else "--ungrouped"
        )
        yield from (f"--missing={text}" for text in table.conventions.missing)
        if table.conventions.decimal:
            yield "--decimal=point" if table.conventions.decimal == "." else "--decimal=comma"
        if choice.positive:
            yield f"--positive={choice.positive}"
        if table.sheets[1:]:
            yield f"--sheet={table.sheet}"
        if table.encoding and not table.encoding.name.startswith("utf"):
            yield f"--encoding={table.encoding.name}"

    @property
    def left_out(self) -> str:
        """The columns that lrviz chose to leave out, if any."""
        return listing(left_out(self.table, self.choice), 12) if self.chose_inputs else ""

    @cached_property
    def doubt(self) -> Doubt | None:
        if self.guessed_grouping:
            return doubts.about_grouping(self.table, self.choice)
        return (
            doubts.about_label(self.table, self.choice)
            or doubts.about_weights(self.table, self.choice)
            or (doubts.about_row_numbers(self.table, self.choice) if self.chose_inputs else None)
            or doubts.about_numbers(self.table, self.choice)
            or doubts.about_classes(self.table, self.choice, self.extract.rows)
            or doubts.about_levels(self.table, self.choice)
        )

    @property
    def is_plain(self) -> bool:
        """Whether there is only one reasonable way to read it, so that no one need be asked."""
        table = self.table
        guessed_encoding = table.encoding and table.encoding.guessed
        return not (self.guessed_columns or guessed_encoding or table.sheets[1:] or self.doubt)

    @cached_property
    def remarks(self) -> list[str]:
        cases = [tr("Cases: {count:,}.", count=len(self.extract.data))] if self.choice.cases else []
        return [*cases, *remarks(self.table, self.choice)]

    @property
    def news(self) -> list[str]:
        """What was skipped or altered, and what was guessed where no one could be asked."""
        table, data, said = self.table, self.extract.data, []
        if table.encoding and table.encoding.guessed:
            said.append(tr("Read as {encoding}, which is a guess.", encoding=table.encoding.name))
        if len(table.sheets) > 1:
            said.append(tr("The sheet is {name}.", name=table.sheet))
        if self.guessed_columns:
            inputs = listing(data.inputs, 6)
            said.append(tr("Predicting {label} from {inputs}.", label=data.label, inputs=inputs))
        if self.left_out:
            said.append(tr("Left out: {names}.", names=self.left_out))
        return [*said, *self.losses]

    @property
    def losses(self) -> list[str]:
        skipped = tr(
            "Rows used: {used:,}. Skipped for a missing or unreadable cell: {skipped:,}.",
            used=len(self.extract.rows),
            skipped=self.extract.skipped,
        )
        return [skipped, *self.remarks] if self.extract.skipped else self.remarks

    def certain(self) -> Self:
        """This source, unless it is in doubt."""
        if self.doubt:
            raise AmbiguousError(self, self.doubt)
        return self


def _chosen(table: tables.Table, given: Columns) -> tables.Choice:
    if given.ungrouped and table.count is not None:  # its weights are then no input either
        table = replace(table, count=None, ignored=table.ignored | {table.count})
    return tables.choose(
        table,
        given.x,
        given.label,
        given.classes,
        given.positive,
        given.cases,
        given.categories,
        given.numbers,
        given.every,
    )


def _grouped(
    given: Columns, table: tables.Table, choice: tables.Choice, label: int, cases: tables.Cases
) -> Columns:
    """Return the options with that grouping added, and without those that it makes senseless."""
    if label != choice.label or cases.kind != "count":
        given = replace(given, classes=(), positive=None)
    return replace(given, label=table.names[label], cases=(cases.kind, table.names[cases.column]))


class AmbiguousError(InputError):
    """The window asks; the command line refuses."""

    def __init__(self, source: Source, doubt: Doubt) -> None:
        answers = ", or ".join(" ".join(map(_quoted, answer)) for answer in doubt.answers)
        super().__init__(f"{doubt.cause} Give {answers}.")
        self.source = source
        self.doubt = doubt


def _quoted(word: str) -> str:
    """As every shell takes it."""
    return word if all(letter.isalnum() or letter in "-+._" for letter in word) else f'"{word}"'
