"""Named columns of equal length, and where they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lrviz.core.words import tr
from lrviz.files.tables.cells import tidy
from lrviz.files.tables.column import Column

_MOST_LABELS = 100


@dataclass(frozen=True, eq=False)
class Table:
    columns: Sequence[Column]
    lines: Sequence[int]  # each row's line in the file, from 1
    name: str = ""
    credit: str = ""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    unnamed: frozenset[int] = frozenset()  # the columns whose names lrviz made up
    label: int | None = None  # the label column, if the source says which it is
    misfits: Mapping[int, int] = field(default_factory=dict)  # row: its wrong number of cells

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def preview(self, rows: int) -> list[list[str]]:
        """The first rows' cells."""
        columns = [column.cells(range(min(rows, len(self)))) for column in self.columns]
        return [[cell.strip() for cell in row] for row in zip(*columns, strict=True)]

    def labels(self, column: int) -> tuple[str, ...]:
        """The names of the column's commonest classes, in sort order."""
        found = self.columns[column].categories
        commonest = np.argsort(-found.counts, kind="stable")[:_MOST_LABELS]
        return tuple(found.names[k] for k in sorted(commonest))


def unique_names(header: Iterable[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = tidy(cell) or tr("column {position}", position=position)
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names
