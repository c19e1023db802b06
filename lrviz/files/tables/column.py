"""One column of a table, read as numbers or as classes only when it is asked for."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices, spread
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.progress import report
from lrviz.files.tables import cells, decimal_mark, letter_case
from lrviz.files.tables.blocks import Blocks
from lrviz.files.tables.cells import LARGEST, Cell
from lrviz.files.tables.ordering import in_natural_order

Value = float | str  # what all spellings of one class have in common

MISSING = -1
_SAMPLE_BLOCKS = 6
_SAMPLE_SPELLINGS = 200
_FIRST_ROWS = 250
_MOST_SPELLINGS = 10_000


@dataclass(frozen=True)
class Conventions:
    """How a table's cells are written, as far as that is known."""

    separator: str = ""
    decimal: str | None = None
    missing: tuple[str, ...] = ()  # spellings of a missing cell, besides the usual ones


@dataclass(frozen=True)
class Categories:
    values: list[Value]  # sorted, numbers first
    names: list[str]
    spellings: list[list[Cell]]  # of each, the commonest first
    counts: Indices
    codes: NDArray[np.int16]  # each row's place in `values`, MISSING, or len(values) if unlisted


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    blocks: Blocks
    order: Sequence[Cell] = ()  # of its classes, where the source declares one
    titles: Mapping[Cell, str] = field(default_factory=dict)  # of classes stored as codes
    conventions: Conventions = Conventions()
    neighbours: Sequence["Column"] = ()
    named: tuple[str, ...] = ()  # classes that the user has asked for
    is_category: bool = False  # its source says so, even if it holds numbers

    def __len__(self) -> int:
        return self.blocks.starts[-1]

    def naming(self, classes: Sequence[str]) -> "Column":
        """Where these are known to be classes, though they may look missing or differ in case."""
        if not classes:
            return self
        changed = replace(self, named=tuple(classes))
        same = changed.keeps_case == self.keeps_case and not any(map(self.is_missing, classes))
        return self if same else changed

    def cells(self, rows: Iterable[int]) -> Iterator[Cell]:
        """The cells in `rows`, which ascend."""
        starts, start, end = self.blocks.starts, 0, 0
        block: Sequence[Cell] = []
        for row in rows:
            if row >= end:
                index = bisect_right(starts, row) - 1
                block, start, end = self.blocks.block(index), starts[index], starts[index + 1]
            yield block[row - start]

    def _indices(self) -> Iterator[int]:
        """Of the blocks, with progress."""
        for index, start in enumerate(self.blocks.starts[:-1]):
            report(start / len(self))
            yield index

    @cached_property
    def spellings(self) -> dict[Cell, int]:
        """Some cells from all over the column, which may be sorted, and how often each occurs."""
        indices = np.unique(np.linspace(0, len(self.blocks.starts) - 2, _SAMPLE_BLOCKS, dtype=int))
        some = list(chain.from_iterable(map(self.blocks.block, indices)))
        counts = Counter(some)
        if len(counts) <= _SAMPLE_SPELLINGS:
            return counts
        variety = dict.fromkeys(islice(counts, 2 * MAX_CLASSES), 1)  # even if nearly all are 0
        return variety | Counter(some[i] for i in spread(len(some), _SAMPLE_SPELLINGS))

    @cached_property
    def sample(self) -> Counter[Value]:
        """The values in `spellings`, without the missing ones."""
        counts: Counter[Value] = Counter()
        for cell, count in self.spellings.items():
            if not self.is_missing(cell):
                counts[self.value(cell)] += count
        return counts

    def is_missing(self, cell: Cell) -> bool:
        if self._is_declared_missing(cell):
            return True
        if not isinstance(cell, str) or cell.strip() in self.named:
            return False
        if cell.strip() == "-":  # a class, where the other one is "+"
            return "+" not in map(cells.tidy, self.spellings)
        return cells.is_missing(cell)

    def _is_declared_missing(self, cell: Cell) -> bool:
        if not self.conventions.missing:
            return False
        is_listed = cells.folded(cell) in map(cells.folded, self.conventions.missing)
        return is_listed or cells.parse_number(cell) in self._missing_numbers

    @cached_property
    def _missing_numbers(self) -> list[float]:
        """Return the numbers that are declared missing, by themselves or by their titles."""
        missing = list(map(cells.folded, self.conventions.missing))
        codes = [code for code, title in self.titles.items() if cells.folded(title) in missing]
        return [value for value in map(cells.parse_number, [*missing, *codes]) if value is not None]

    # As numbers.

    @cached_property
    def proven_marks(self) -> set[str]:
        return decimal_mark.proven(self.spellings)

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark, or None if nothing in the table settles it."""
        return self.conventions.decimal or decimal_mark.decide(
            [cell for cell in self.spellings if not self._is_declared_missing(cell)],
            self.proven_marks,
            (mark for column in self.neighbours for mark in column.proven_marks),
            self.conventions.separator,
        )

    @property
    def undecided_cell(self) -> str | None:
        """One that can be read in two ways, if nothing in the table says which."""
        blocks = () if self.decimal else map(self.blocks.block, self._indices())
        return next(decimal_mark.two_way_cells(chain.from_iterable(blocks)), None)

    def number(self, cell: Cell) -> float | None:
        return cells.parse_number(cell, self.decimal or ".")

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's value, or NaN."""
        values = np.concatenate(
            [self.blocks.numbers(i, self.decimal or ".") for i in self._indices()]
        )
        values[np.isin(values, self._missing_numbers)] = math.nan
        return values

    @cached_property
    def first_numbers(self) -> Floats:
        """Return the values of the first rows, with NaN for what is not a finite number."""
        values = self.blocks.numbers(0, self.decimal or ".")[:_FIRST_ROWS]
        is_known = (np.abs(values) <= LARGEST) & ~np.isin(values, self._missing_numbers)
        return np.where(is_known, values, math.nan)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, even among many copies of a word such as "unknown"."""
        numbers = [count for value, count in self.sample.items() if isinstance(value, float)]
        return 2 * sum(numbers) > self.sample.total() or 2 * len(numbers) > len(self.sample)

    # As classes.

    @cached_property
    def words(self) -> set[str]:
        return {cells.normalised(cell) for cell in self.spellings if cells.is_word(cell)}

    @cached_property
    def keeps_case(self) -> bool:
        return letter_case.matters(self.words, self.named)

    def value(self, cell: Cell) -> Value:
        found = self.number(cell)
        if found is not None and abs(found) <= LARGEST:
            return found
        return cells.normalised(cell) if self.keeps_case else cells.folded(cell)

    @cached_property
    def categories(self) -> Categories:
        seen = _Numbering()
        blocks = map(self.blocks.block, self._indices())
        spelt = np.concatenate([np.fromiter(map(seen.__getitem__, b), np.int16) for b in blocks])
        spellings, counts = list(seen), np.bincount(spelt, minlength=len(seen))[: len(seen)]
        members: dict[Value, list[int]] = {}
        for i in np.argsort(-counts, kind="stable").tolist():
            if not self.is_missing(spellings[i]):
                members.setdefault(self.value(spellings[i]), []).append(i)
        places = {self.value(cell): place for place, cell in enumerate(self.order)}
        values = sorted(in_natural_order(members), key=lambda value: places.get(value, 0))
        usual = [spellings[members[value][0]] for value in values]
        codes = np.array([MISSING] * len(seen) + [len(values)], dtype=np.int16)
        for k, value in enumerate(values):
            codes[members[value]] = k
        return Categories(
            values,
            [
                self.titles.get(cell) or cells.class_name(cell, self.decimal or ".")
                for cell in usual
            ],
            [[spellings[i] for i in members[value]] for value in values],
            np.array([counts[members[value]].sum() for value in values], dtype=np.intp),
            codes[spelt],
        )


def side_by_side(columns: Iterable[Column], conventions: Conventions) -> list[Column]:
    """The columns as one table's, so that each can learn its decimal mark from the others."""
    joined: list[Column] = []
    joined += [replace(column, conventions=conventions, neighbours=joined) for column in columns]
    return joined


class _Numbering(dict[Cell, int]):
    """Numbers its keys as they come. Past any sensible count of classes, the rest share one."""

    def __missing__(self, cell: Cell) -> int:
        return self.setdefault(cell, len(self)) if len(self) < _MOST_SPELLINGS else len(self)
