"""From text to rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO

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
_CHUNK_CHARACTERS = 2**17
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 8_000
_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*+)"(?!\S)|(\S+)')
_WIDE_GAP = re.compile(r"\s{2,}|\t")

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_CHARACTERS))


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


def detect_dialect(text: str, quote: str = '"') -> Dialect:
    from clevercsv import Detector

    lines = [line for line in text.split("\n", 5_000)[:5_000] if line.strip()]
    lines = ([line for line in lines if not COMMENT.match(line)] or lines)[:_SAMPLE_LINES]
    lines = [line[: _SAMPLE_CHARACTERS // 8] for line in lines]
    body = lines[len(lines) // 3 :]  # titles would mislead
    separator = BLANKS
    if 2 * sum(map(_has_spaced_numbers, body)) <= len(body):
        # Only separators are in question, and what stands in quotes would mislead too.
        sample = re.sub(f"{quote}[^{quote}]*{quote}", "x", "\n".join(body))
        sample = sample[-_SAMPLE_CHARACTERS:]
        found = Detector().detect(sample, delimiters=",;\t|， ")
        separator = (found and found.delimiter) or max(",;\t|， ", key=sample.count)
    whole_lines = text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    widths = Counter(len(_words(line)) for line in reversed(whole_lines) if line.strip())
    return Dialect(separator, quote, max(widths, key=widths.__getitem__, default=0))


def _has_spaced_numbers(line: str) -> bool:
    """As in "1,5 2,5 0", which would pass for a comma-separated line."""
    return any(
        sum(map(is_number, piece.split())) > 1 and not is_number(piece)
        for piece in line.split("\t")
    ) and all(is_number(word) or not set(word) & set(",;|，") for word in line.split())


def _words(line: str) -> list[str]:
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


def _split_at_blanks(lines: Iterable[str], width: int) -> Iterator[list[str]]:
    for line in lines:
        cells = _words(line)
        # In aligned columns a name may hold a single space.
        if len(cells) > width and len(aligned := _WIDE_GAP.split(line.strip())) == width:
            cells = aligned
        yield cells


def split(pieces: Iterable[str], dialect: Dialect, first_line: int = 1) -> Iterator[Row]:
    line = last_line = first_line - 1  # the last line read, and the last that ended a row
    row_characters = 0
    has_long_lines = False

    def lines() -> Iterator[str]:
        nonlocal line, row_characters, has_long_lines
        for text in pieces:
            row_characters += len(text)
            if row_characters > MAX_ROW_CHARACTERS:
                raise _overlong(last_line + 1) if line == last_line else _unclosed(last_line + 1)
            if line > 3 * MAX_ROWS:
                raise too_many_rows()
            batch = text.removesuffix("\n").split("\n")
            has_long_lines = max(map(len, batch)) > MAX_CELL_CHARACTERS
            for one in batch:
                line += 1
                yield one + "\n"

    if dialect.separator == BLANKS:
        reader = _split_at_blanks(lines(), dialect.width)
    else:
        reader = csv.reader(
            lines(), delimiter=dialect.separator, quotechar=dialect.quote, skipinitialspace=True
        )
    for cells in reader:
        last_line += 1
        if line > last_line and _swallowed_rows(cells, dialect.separator):
            raise _unclosed(last_line)
        yield last_line, _within_limits(cells) if has_long_lines or line > last_line else cells
        last_line, row_characters = line, 0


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
