"""One column of a table, read as numbers or as classes only when it is asked for."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import msgspec
import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices, spread
from lrviz.core.dataset import MAX_CLASSES
from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables.cells import LARGEST, folded, is_missing, number, number_with, tidy

Value = float | str  # what all spellings of one class have in common

MISSING = -1
_SAMPLE_BLOCKS = 6
_SAMPLE_SPELLINGS = 200
_MOST_SPELLINGS = 10_000


@dataclass(frozen=True)
class Categories:
    values: list[Value]  # sorted, numbers first
    names: list[str]
    counts: Indices
    codes: NDArray[
        np.integer
    ]  # each row's place in `values`, or MISSING, or len(values) if left unlisted


class Column:
    """Cells in blocks of rows. `starts` has each block's first row, then the number of rows."""

    def __init__(self, name: str, starts: Sequence[int]) -> None:
        self.name = name
        self.starts = starts

    def block(self, index: int) -> list[str]:
        raise NotImplementedError

    @property
    def numbers(self) -> Floats:
        """Each cell's value, or NaN."""
        raise NotImplementedError

    def number(self, cell: str) -> float | None:
        return number(cell)

    def value(self, cell: str) -> Value:
        found = self.number(cell)
        return found if found is not None and abs(found) <= LARGEST else folded(cell)

    def cells(self, rows: Iterable[int]) -> Iterator[str]:
        """The cells in `rows`, which ascend."""
        start = end = 0
        block: list[str] = []
        for row in rows:
            if row >= end:
                index = bisect_right(self.starts, row) - 1
                block, start, end = self.block(index), self.starts[index], self.starts[index + 1]
            yield block[row - start]

    def _progress(self) -> Iterator[int]:
        """Each block's index."""
        for index, start in enumerate(self.starts[:-1]):
            report(start / self.starts[-1])
            yield index

    def _blocks(self) -> Iterator[list[str]]:
        return map(self.block, self._progress())

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Some cells from all over the column, which may be sorted, and how often each occurs."""
        report()
        blocks = np.unique(np.linspace(0, len(self.starts) - 2, _SAMPLE_BLOCKS, dtype=int))
        cells = list(chain.from_iterable(map(self.block, blocks)))
        counts = Counter(cells)
        if len(counts) <= _SAMPLE_SPELLINGS:
            return counts
        variety = dict.fromkeys(islice(counts, 2 * MAX_CLASSES), 1)  # even if nearly all are 0
        return variety | Counter(cells[i] for i in spread(len(cells), _SAMPLE_SPELLINGS))

    @cached_property
    def sample(self) -> Counter[Value]:
        """The values in `spellings`, without the missing ones."""
        counts: Counter[Value] = Counter()
        for cell, count in self.spellings.items():
            if not self.is_missing(cell):
                counts[self.value(cell)] += count
        return counts

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, even among many copies of a word such as "unknown"."""
        numbers = [count for value, count in self.sample.items() if isinstance(value, float)]
        return 2 * sum(numbers) > self.sample.total() or 2 * len(numbers) > len(self.sample)

    def is_missing(self, cell: str) -> bool:
        if cell.strip() == "-":  # a class, where the other one is "+"
            return "+" not in map(str.strip, self.spellings)
        return is_missing(cell)

    @cached_property
    def categories(self) -> Categories:
        seen = _Numbering()
        spelt = np.concatenate(
            [np.fromiter(map(seen.__getitem__, block), np.int16) for block in self._blocks()]
        )
        cells, counts = list(seen), np.bincount(spelt, minlength=len(seen))[: len(seen)]
        commonest_first = np.argsort(-counts, kind="stable")
        members: dict[Value, list[int]] = {}
        for i in commonest_first.tolist():
            if not self.is_missing(cells[i]):
                members.setdefault(self.value(cells[i]), []).append(i)
        values = sorted(members, key=lambda value: (isinstance(value, str), value))
        codes = np.array([MISSING] * len(seen) + [len(values)], dtype=np.int16)
        for k, value in enumerate(values):
            codes[members[value]] = k
        return Categories(
            values,
            [_class_name(value, cells[members[value][0]]) for value in values],
            np.array([counts[members[value]].sum() for value in values], dtype=np.intp),
            codes[spelt],
        )


class _Numbering(dict[str, int]):
    """Numbers its keys as they come. Past any sensible count of classes, the rest share one."""

    def __missing__(self, cell: str) -> int:
        return self.setdefault(cell, len(self)) if len(self) < _MOST_SPELLINGS else len(self)


def _class_name(value: Value, spelling: str) -> str:
    """The name as it was typed, but 1 for 1.0 or 1.000e+00."""
    if isinstance(value, float) and set(spelling) & set(".,eE"):
        return repr(value + 0.0).removesuffix(".0")
    return tidy(spelling)


def pack(cells: Iterable[str]) -> bytes:
    """A block of cells in about a byte a character. As separate strings, each would take 50."""
    return "\0".join(cells).encode()


class TextColumn(Column):
    def __init__(
        self,
        name: str,
        starts: Sequence[int],
        packed: Sequence[bytes],
        separator: str,
        neighbours: Sequence["TextColumn"],
    ) -> None:
        super().__init__(name, starts)
        self._packed = packed
        self._separator = separator
        self._neighbours = neighbours

    def block(self, index: int) -> list[str]:
        return self._packed[index].decode().split("\0")

    @cached_property
    def _marks(self) -> set[str]:
        """The decimal marks that some cell proves, as 1,5 does and 1,234 does not."""
        marks = set()
        for cell in self.spellings:
            if "," in cell or ("." in cell and "." not in marks):
                possible = [mark for mark in ".," if number_with(cell, mark) is not None]
                marks.update(possible if len(possible) == 1 else [])
        return marks

    @cached_property
    def _decimal(self) -> str | None:
        """The decimal mark, or None if nothing in the table settles it."""
        marks = self._marks
        if not marks and any("." in cell or "," in cell for cell in self.spellings):
            marks = {mark for column in self._neighbours for mark in column._marks}
        if len(marks) == 1:
            return min(marks)
        return "." if self._separator == "," and not marks else None

    def number(self, cell: str) -> float | None:
        return number(cell, self._decimal or ("," if "," in cell else "."))

    @cached_property
    def numbers(self) -> Floats:
        return np.concatenate([np.array(self._parsed(i), np.float64) for i in self._progress()])

    def _parsed(self, index: int) -> Sequence[float | None]:
        """By the quickest of three parsers that can read the cells. All give the same value."""
        text = self._packed[index].decode()
        if self._decimal is None and self._separator != ";" and "," in text:
            self._refuse_ambiguous(self.block(index))
        # "!" keeps the first two parsers off the cells they would misread.
        text = text.replace("_", "!").replace("." if self._decimal == "," else ",", "!")
        text = text.replace(",", ".")
        with suppress(msgspec.DecodeError):
            as_json = "[" + text.replace("\0", ",") + "]"
            if whole_block := msgspec.json.decode(as_json, type=list[float]):
                return whole_block
        block, remaining = self.block(index), map(float, text.split("\0"))
        values: list[float | None] = []
        while len(values) < len(block):
            try:
                values.extend(remaining)
            except ValueError:
                values.append(self.number(block[len(values)]))
        return values

    def _refuse_ambiguous(self, block: list[str]) -> None:
        for cell in block:
            large, small = number_with(cell, "."), number_with(cell, ",")
            if large and small and not math.isclose(large, small):
                raise InputError(
                    tr(
                        "In column “{column}”, “{cell}” could mean {one:g} or {other:g}. "
                        "Save the numbers with a decimal point and no thousands separator.",
                        column=self.name,
                        cell=tidy(cell),
                        one=small,
                        other=large,
                    )
                )
