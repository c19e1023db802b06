"""Which mark parts a text's cells: the one that leaves even rows, and every number on its own."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from lrviz.files.tables.cells import is_number

BLANKS = " "  # as a separator: any run of spaces and tabs
COMMENT = re.compile(r"\s*(#(?!N/A|NV\b|NAME\?|[A-Z/0]+!)|%|//|```)")

_MARKS = "\t;|，,"  # the least likely to occur inside a cell first
_ANY_MARK = re.compile(f"[{_MARKS}]")
_SAMPLE_CHARACTERS, _SAMPLE_LINES, _SAMPLE_LINE_CHARACTERS = 2**18, 60, 500
_OPENING_APOSTROPHE = re.compile(  # with the rest of the cell, if it closes where the cell ends
    r"(?<![^\s,;|，])'((?:[^'\n]|'')*+'(?= *(?:[\n\t,;|，]|$))|[^'\n\t,;|，]*+'(?= ))?"
)
_CUT_DECIMAL = re.compile(r"\d+ \S")  # what splitting "1,5 no" at its comma leaves
# What a row is worth if it is uneven, or a cell is unsplit or cut; and if spaces part it.
_UNEVEN, _UNSPLIT, _CUT, _SPACED = 0.25, 0.5, 0.8, 0.9


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str
    width: int  # with BLANKS, the usual number of cells
    padding: str  # another separator, with which a spreadsheet has filled out the lines; or ""


def find_dialect(text: str) -> Dialect:
    text = text[:_SAMPLE_CHARACTERS]
    closings = _OPENING_APOSTROPHE.findall(text)  # "" for one that is not closed
    quote = "'" if '"' not in text and closings and all(closings) else '"'
    # Separators inside quotes would mislead, and so would comments and titles.
    quoted = rf"(?<![^\s,;|，]){quote}(?:[^{quote}]|{quote}{quote}){{0,5000}}+{quote}"
    lines = [line for line in re.sub(quoted, "x", text).split("\n") if line.strip(f" {_MARKS}")]
    lines = ([line for line in lines if not COMMENT.match(line)] or lines)[:_SAMPLE_LINES]
    body = lines[len(lines) // 3 :][::-1] or [""]
    starts = [line[:_SAMPLE_LINE_CHARACTERS] for line in body]
    separator = max([*_MARKS, BLANKS], key=lambda mark: _worth(starts, mark))
    ending = mode(line[-1:] for line in body)
    padding = ending if ending in {",", ";"} - {separator} else ""
    return Dialect(separator, quote, mode(len(line.split()) for line in body), padding)


def holds_a_row(cell: str) -> bool:
    """Whether the cell is several, which have not been parted."""
    return not is_number(cell) and any(map(is_number, re.split(f"[ {_MARKS}]", cell)))


def _worth(lines: list[str], separator: str) -> float:
    padding = ",;".replace(separator, "")
    rows = [
        line.rstrip(padding).split(None if separator == BLANKS else separator) for line in lines
    ]
    usual = mode(map(len, rows))
    worth = sum(
        min(_cell_worth(cell.strip(" "), separator) for cell in row)
        * (1 if len(row) == usual else _UNEVEN)
        for row in rows
        if len(row) > 1
    )
    return worth * _SPACED if separator == BLANKS else worth


def _cell_worth(cell: str, separator: str) -> float:
    if is_number(cell):
        return 1
    parts = _ANY_MARK.split(cell)
    has_mark = len(parts) > 1 and (separator == BLANKS or any(map(is_number, parts)))
    if has_mark or any(is_number(a) and is_number(b) for a, b in pairwise(cell.split())):
        return _UNSPLIT
    return _CUT if separator == "," and _CUT_DECIMAL.match(cell) else 1
