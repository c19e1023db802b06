"""From text to rows of cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, NamedTuple

from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.words import InputError, tr
from lrviz.files.tables.cells import is_number
from lrviz.files.tables.limits import (
    MAX_CELL_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROW_CHARACTERS,
    check_size,
    too_many_rows,
)
from lrviz.files.tables.separators import BLANKS, Dialect

Row = tuple[int, list[str]]  # the line number, from 1, and the cells

# A chunk must outlast Python's switch interval of 5 ms. Reporting progress lets go of the GIL for
# an instant, which restarts the GUI thread's wait for it without giving that thread a turn.
_CHUNK_CHARACTERS = 2**19
_WORD = {q: re.compile(rf"{q}((?:[^{q}\\]|\\.|{q}{q})*+){q}(?!\S)|(\S+)") for q in "\"'"}
_WIDE_GAP = re.compile(r"\s{2,}|\t")

csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_ROW_CHARACTERS))


def chunks(stream: IO[str], progress: Callable[[], None]) -> Iterator[str]:
    """The text in pieces of whole lines."""
    while text := stream.read(_CHUNK_CHARACTERS):
        progress()
        text += stream.readline(MAX_ROW_CHARACTERS)
        yield text.replace("\ufeff", "").replace("\0", " ").replace("\x1a", "")


def split(pieces: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    def runs() -> Iterator[Iterable[Row]]:
        batches = _batches(pieces, dialect)
        for batch in batches:
            if batch.is_simple:  # each line is a row, so no Python need run between them
                yield enumerate(_cells(batch.lines, dialect), batch.first_line)
            else:
                yield _checked_rows(chain([batch], batches), dialect, batch.first_line)

    return chain.from_iterable(runs())


class _Batch(NamedTuple):
    first_line: int
    lines: list[str]
    characters: int
    has_long_lines: bool
    is_simple: bool


def _batches(pieces: Iterable[str], dialect: Dialect) -> Iterator[_Batch]:
    line = 1
    for text in pieces:
        lines = text.removesuffix("\n").split("\n")
        if dialect.padding:
            lines = [each.rstrip(dialect.padding) for each in lines]
        longest = max(lines, key=len)
        if len(longest) >= MAX_ROW_CHARACTERS:
            message = tr("Line {line} is too long to be a row. Save the table with one row a line.")
            raise InputError(message.format(line=line + lines.index(longest)))
        if line > 3 * MAX_ROWS:  # most of them blank, or the table would have been refused
            raise too_many_rows()
        is_long = len(longest) > MAX_CELL_CHARACTERS
        yield _Batch(line, lines, len(text), is_long, not is_long and dialect.quote not in text)
        line += len(lines)


def _cells(lines: Iterable[str], dialect: Dialect) -> Iterator[list[str]]:
    if dialect.separator == BLANKS:
        return (_words(line, dialect) for line in lines)
    return csv.reader(
        lines, delimiter=dialect.separator, quotechar=dialect.quote, skipinitialspace=True
    )


def _words(line: str, dialect: Dialect) -> list[str]:
    quote, width = dialect.quote, dialect.width
    words = [a or b for a, b in _WORD[quote].findall(line)] if quote in line else line.split()
    if len(words) > width and len(aligned := _WIDE_GAP.split(line.strip())) == width:
        return aligned  # in aligned columns a name may hold a single space
    return words


def _checked_rows(batches: Iterable[_Batch], dialect: Dialect, start: int) -> Iterator[Row]:
    """For rows that may span lines, or be very long. `start` is the line the next one is on."""
    end = row_characters = 0
    has_long_lines = False

    def lines() -> Iterator[str]:
        nonlocal end, row_characters, has_long_lines
        for batch in batches:
            if row_characters > MAX_ROW_CHARACTERS:
                raise _unclosed(start)
            row_characters += batch.characters
            has_long_lines, end = batch.has_long_lines, batch.first_line - 1
            for line in batch.lines:
                end += 1
                yield line + "\n"

    for cells in _cells(lines(), dialect):
        if end > start and _swallowed_rows(cells, dialect.separator):
            raise _unclosed(start)
        yield start, _within_limits(cells) if has_long_lines or end > start else cells
        start, row_characters = end + 1, 0


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a quoted cell's further lines look like rows of the table, rather than prose."""
    further = [line for cell in cells for line in cell.split("\n")[1:] if line]
    rows = [line for line in further[:100] if separator in line]
    with_numbers = sum(any(map(is_number, line.split(separator, 100))) for line in rows)
    as_wide = sum(line.count(separator) >= len(cells) - 1 for line in rows)
    return 2 * min(with_numbers, as_wide) > len(further[:100])


def _within_limits(cells: list[str]) -> list[str]:
    if any(cells[MAX_COLUMNS:]):
        check_size(1, len(cells))
    del cells[MAX_COLUMNS:]
    if max(map(len, cells), default=0) <= MAX_CELL_CHARACTERS:
        return cells
    stripped = map(str.strip, cells)
    return [c if len(c) <= MAX_CELL_CHARACTERS else c[:MAX_CELL_CHARACTERS] + "…" for c in stripped]


def _unclosed(line: int) -> InputError:
    return InputError(
        tr("A quotation mark on line {line} is not closed. Close it or remove it.", line=line)
    )
