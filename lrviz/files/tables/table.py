"""Named columns of equal length, and where they came from."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from lrviz.core.words import tr
from lrviz.files.tables.cells import text, tidy
from lrviz.files.tables.column import Column, Conventions, side_by_side
from lrviz.files.tables.encodings import Encoding

_MOST_LABELS = 100
_FINGERPRINT_ROWS = 20


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    lines: Sequence[int]  # each row's line in the file, from 1
    name: str = ""
    credit: str = ""
    sheets: tuple[str, ...] = ()  # of a workbook, or the files of an archive
    sheet: str | None = None
    encoding: Encoding | None = None
    unnamed: frozenset[int] = frozenset()  # the columns whose names lrviz made up
    misfits: Mapping[int, int] = field(default_factory=dict)  # row: its wrong number of cells
    footer: Sequence[int] = ()  # the lines left out as summaries or notes
    commented: Sequence[int] = ()  # and as comments, though they could pass for data
    suspect: int | None = None  # the last line, if it is kept though it could be a summary
    # What the source says of its columns.
    label: int | None = None
    count: int | None = None  # how many cases each row stands for
    ignored: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def conventions(self) -> Conventions:
        return self.columns[0].conventions

    def written_with(self, missing: Sequence[str], decimal: str | None) -> Self:
        """With the user's word on what a missing cell looks like, and on the decimal mark."""
        conventions = replace(self.conventions, missing=tuple(missing), decimal=decimal)
        if conventions == self.conventions:
            return self
        return replace(self, columns=side_by_side(self.columns, conventions))

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows' cells."""
        columns = [column.cells(range(min(rows, len(self)))) for column in self.columns]
        return [[text(cell).strip() for cell in row] for row in zip(*columns, strict=True)]

    def fingerprint(self, columns: Iterable[int]) -> str:
        """Tells it from another of the same name, by its size and by those columns alone."""
        rows = range(min(len(self), _FINGERPRINT_ROWS))
        sample = repr((len(self), [list(self.columns[j].cells(rows)) for j in columns]))
        return f"{zlib.crc32(sample.encode(errors='replace')):08x}"

    def labels(self, column: int) -> tuple[str, ...]:
        """The names of the column's commonest classes, in sort order."""
        found = self.columns[column].categories
        commonest = np.argsort(-found.counts, kind="stable")[:_MOST_LABELS]
        return tuple(found.names[k] for k in sorted(commonest))

    def missing_labels(self, column: int) -> tuple[str, ...]:
        """What is taken for a missing cell in the column, but could be the name of a class."""
        own = self.columns[column]
        gaps = {text(cell).strip() for cell in own.spellings if own.is_missing(cell)}
        return tuple(sorted(gaps - {"", *self.conventions.missing}))


def unique_names(header: Iterable[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = tidy(cell) or tr("column {position}", position=position)
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names
