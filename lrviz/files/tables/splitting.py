"""From text to rows of cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import mode
from typing import IO, NamedTuple

from lrviz.core.dataset import MAX_ROWS
from lrviz.core.words import InputError, tr
from lrviz.files.tables.cells import is_number
from lrviz.files.tables.limits import (
    MAX_CELL_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROW_CHARACTERS,
    check_size,
    too_many_rows,
)

Row = tuple[int, list[str]]  # the line number, from 1, and the cells

BLANKS = " "  # as a separator: any run of spaces and tabs
COMMENT = re.compile(r"\s*(#(?!N/A|NV\b|NAME\?|[A-Z/0]+!)|%|//|```)")
# A chunk must outlast Python's switch interval of 5 ms. Reporting progress lets go of the GIL for
# an instant, which restarts the GUI thread's wait for it without giving that thread a turn.
_CHUNK_CHARACTERS = 2**19
_SAMPLE_LINES = 60
_SAMPLE_LINE_CHARACTERS = 500
_SEPARATORS = ",;\t|， "
_WORD = {q: re.compile(rf"{q}((?:[^{q}\\]|\\.|{q}{q})*+){q}(?!\S)|(\S+)") for q in "\"'"}
_OPENING_APOSTROPHE = re.compile(  # with the rest of the cell, if it closes where the cell ends
    r"(?<![^\s,;|，])'((?:[^'\n]|'')*+'(?= *(?:[\n\t,;|，]|$))|[^'\n\t,;|，]*+'(?= ))?"
)
_WIDE_GAP = re.compile(r"\s{2,}|\t")

csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_ROW_CHARACTERS))


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    width: int = 0  # with BLANKS, the usual number of cells


def chunks(stream: IO[str], progress: Callable[[], None]) -> Iterator[str]:
    """The text in pieces of whole lines."""
    while text := stream.read(_CHUNK_CHARACTERS):
        progress()
        text += stream.readline(MAX_ROW_CHARACTERS)
        yield text.replace("\ufeff", "").replace("\0", "\ufffd").replace("\x1a", "")


def detect_dialect(text: str, *, is_arff: bool) -> Dialect:
    from clevercsv import Detector

    closings = _OPENING_APOSTROPHE.findall(text[: 2**18])  # "" for one that is not closed
    quote = "'" if '"' not in text and (is_arff or (closings and all(closings))) else '"'
    # Separators inside quotes would mislead, and so would comments and titles.
    quoted = rf"(?<![^\s,;|，]){quote}(?:[^{quote}]|{quote}{quote}){{0,5000}}+{quote}"
    lines = [line for line in re.sub(quoted, "x", text[: 2**18]).split("\n") if line.strip()]
    lines = ([line for line in lines if not COMMENT.match(line)] or lines)[:_SAMPLE_LINES]
    body = lines[len(lines) // 3 :]
    width = mode([len(line.split()) for line in reversed(body)] or [0])
    if _is_spaced([line[:_SAMPLE_LINE_CHARACTERS] for line in lines]):
        return Dialect(BLANKS, quote, width)
    sample = "\n".join(line[:_SAMPLE_LINE_CHARACTERS] for line in body)
    found = Detector().detect(sample, delimiters=_SEPARATORS)
    return Dialect((found and found.delimiter) or max(_SEPARATORS, key=sample.count), quote, width)


def _is_spaced(lines: list[str]) -> bool:
    """Whether blanks part the cells in lines like "1,5 2,5 0", which could pass for CSV."""
    marked = [word for line in lines for word in line.split() if set(word) & set(_SEPARATORS)]
    if not all(is_number(word) and word[-1] != "," for word in marked[len(marked) // 3 :]):
        return False
    counts = {len(line.split()) for line in lines}
    if len(counts) == 1 and any(" " in s.strip() and not set(s) & set(",\t") for s in lines):
        return True
    has_csv_line = any("," in line and len(line.split()) == 1 for line in lines)
    return not has_csv_line and 2 * sum(map(_has_spaced_numbers, lines)) > len(lines)


def _has_spaced_numbers(line: str) -> bool:
    return any(
        is_number(one) and is_number(other)
        for piece in line.split("\t")
        if not is_number(piece)  # as 1 200 is
        for one, other in pairwise(piece.split())
    )


def split(pieces: Iterable[str], dialect: Dialect, first_line: int = 1) -> Iterator[Row]:
    def runs() -> Iterator[Iterable[Row]]:
        batches = _batches(pieces, dialect.quote, first_line)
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


def _batches(pieces: Iterable[str], quote: str, line: int) -> Iterator[_Batch]:
    for text in pieces:
        lines = text.removesuffix("\n").split("\n")
        longest = max(lines, key=len)
        if len(longest) >= MAX_ROW_CHARACTERS:
            raise _overlong(line + lines.index(longest))
        if line > 3 * MAX_ROWS:  # most of them blank, or the table would have been refused
            raise too_many_rows()
        is_long = len(longest) > MAX_CELL_CHARACTERS
        yield _Batch(line, lines, len(text), is_long, not is_long and quote not in text)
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


def _overlong(line: int) -> InputError:
    return InputError(
        tr("Line {line} is too long to be a row. Save the table with one row a line.", line=line)
    )


def _unclosed(line: int) -> InputError:
    return InputError(
        tr("A quotation mark on line {line} is not closed. Close it or remove it.", line=line)
    )
