"""Where the data begins, below any titles, header, units and comments."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from statistics import median_low
from typing import Any

from lrviz.files.tables.cells import is_missing, is_number, is_word, parse_number
from lrviz.files.tables.separators import COMMENT
from lrviz.files.tables.splitting import Row

_MARKED_ID = re.compile(r"\s*(#|%|//)[^\s#%/].*")  # as "#3 Smith"; a comment has a space first
_WHOLE = re.compile(r"\s*\d{1,12}\s*")
_YEAR = re.compile(r"\s*(19|20)\d\d\s*")
_UNIT = re.compile(
    r"[(\[].*|.*[/%°$€£¥].*|[kcmµn]?[gmsl]|h|min|yrs?|eur|usd|(hour|day|week|month|year)s?"
    r"|num(ber|eric)?|int(eger)?|float|real|text|string|bool(ean)?|binary|categor(y|ical)",
    re.IGNORECASE,
)
_FEW_ROWS = 10  # among so few, a point may look like a header by chance
_FAR = 10  # a smaller step down to 0 is usual among counts and grades


@dataclass(frozen=True)
class Layout:
    header: list[str]  # a name, or "", for every column
    first_line: int  # where the data starts
    has_comments: bool = True
    has_ids: bool = False  # whether the first column may hold ids, as opposed to measurements
    # What some formats declare of their columns.
    label: int | None = None
    count: int | None = None
    ignored: tuple[int, ...] = ()
    declared: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)  # fields of a Column

    def leaves_out(self, cells: list[str]) -> bool:
        """Whether the row is a comment. "#12,1.5,no" is one only if 12 would be a measurement."""
        if not (self.has_comments and COMMENT.match(cells[0])):
            return False
        return is_comment(cells) or not self.has_ids or len(cells) != len(self.header)


def filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def is_comment(cells: list[str]) -> bool:
    """Whether the row is marked as a comment, and the mark is no part of an id such as #12."""
    return bool(COMMENT.match(cells[0])) and not (
        _MARKED_ID.fullmatch(cells[0]) and any(map(is_number, cells))
    )


def find_layout(head: list[Row], spaced: bool) -> Layout:
    """From the first rows that are not blank. `spaced` says that spaces part their cells."""
    lower = [cells for _, cells in head[len(head) // 2 :]]
    has_comments = not all(COMMENT.match(cells[0]) and len(cells) > 1 for cells in lower)
    rows = [row for row in head if not (has_comments and is_comment(row[1]))] or head
    body = _Body(rows)
    start = next((i for i, (_, cells) in enumerate(rows) if body.is_full_row(cells)), len(rows))
    for line, cells in rows[max(start - 1, 0) : start + 1]:
        if body.is_disguised_header(cells):
            return Layout(body.names(cells), line + 1, has_comments, body.has_ids)
        if body.could_be_header(cells):  # what follows it is data, however it looks
            break
    first_line = rows[start][0] if start < len(rows) else rows[-1][0] + 1
    preamble = [row for row in rows[:start] if not body.is_size_line(row[1])]
    header = body.best_header(_with_tiers_joined(preamble, body.width), spaced)
    above = [row for row in head if row[0] < first_line and is_comment(row[1])]
    if header is None or filled(header[1]) < body.usual_filled - 1:
        header = body.commented_header(above) or header
    header_line = header[0] if header else 0
    for line, cells in reversed(preamble):  # rows with gaps, as opposed to titles or units
        if line > header_line and body.is_partial_row(cells, below_header=bool(header)):
            first_line = line
    names = body.names(header[1]) if header else [""] * body.width
    return Layout(names, first_line, has_comments, body.has_ids)


def _with_tiers_joined(rows: list[Row], width: int) -> list[Row]:
    """Two rows of names that fill each other's gaps, as merged cells leave them, become one."""
    joined = list(rows)
    for i, ((line, upper), (next_line, lower)) in enumerate(pairwise(rows), 1):
        pairs = [(a.strip(), b.strip()) for a, b in zip_longest(upper, lower, fillvalue="")]
        interlock = any(a and not b for a, b in pairs) and any(b and not a for a, b in pairs)
        are_names = min(filled(upper), filled(lower)) > 1 and not any(map(is_number, upper + lower))
        if next_line == line + 1 and len(upper) >= width and interlock and are_names:
            joined[i] = next_line, [b or a for a, b in pairs]
    return joined


class _Body:
    """What the data rows look like, judged where titles have surely ended."""

    def __init__(self, head: list[Row]) -> None:
        wide = [cells for _, cells in head if filled(cells) > 1] or [head[-1][1]]
        self._wide = wide
        self.rows = wide[len(wide) // 2 :]
        self.width = Counter(map(len, self.rows)).most_common(1)[0][0]
        self.usual_filled = median_low(map(filled, self.rows))
        self.counts = [
            Counter(cells[j].strip().casefold() for cells in wide if j < len(cells))
            for j in range(self.width)
        ]
        self.numeric = [j for j in range(self.width) if self._is_numeric(j)]
        first = [cells[0] for cells in wide if is_number(cells[0])]
        self.has_ids = 0 not in self.numeric or len(set(filter(_WHOLE.fullmatch, first))) == len(
            first
        )

    def _is_numeric(self, j: int) -> bool:
        cells = {cells[j] for cells in self.rows[:30] if j < len(cells)}
        return sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))

    def _tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words stand where numbers belong."""
        found = [cells[j] for j in self.numeric if j < len(cells)]
        if found and self.numeric[0] == 0 and self.has_ids and _MARKED_ID.fullmatch(found[0]):
            del found[0]
        return sum(map(is_number, found)), sum(map(is_word, found))

    def _recurs(self, cells: list[str]) -> bool:
        """Whether any of the words is also elsewhere in its column, as a class would be."""
        return any(
            is_word(cell) and counts[cell.strip().casefold()] > 1
            for j, (cell, counts) in enumerate(zip(cells, self.counts, strict=False))
            if j not in self.numeric
        )

    def is_full_row(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        fits = numbers > 0 and not words if self.numeric else self._recurs(cells)
        return fits and filled(cells) >= self.usual_filled

    def is_partial_row(self, cells: list[str], *, below_header: bool) -> bool:
        numbers, words = self._tally(cells)
        marked = any(is_missing(cell) and cell.strip(" -–—") for cell in cells)
        evidence = (
            numbers >= (1 if below_header else max(1, words)) or marked or self._recurs(cells)
        )
        return evidence or (below_header and not self.numeric)

    def is_size_line(self, cells: list[str]) -> bool:
        """The counts of rows and inputs, then perhaps class names, as scikit-learn writes."""
        return (
            len(cells) > 1
            and all(map(_WHOLE.fullmatch, cells[:2]))
            and int(cells[0]) > len(self.rows)
            and int(cells[1]) in (self.width - 1, self.width)
            and all(map(is_word, cells[2:]))
        )

    def _has_years_for_names(self, cells: list[str]) -> bool:
        """Whether the row's only numbers are years, over columns that hold something else."""
        places = [j for j, cell in enumerate(cells[: self.width]) if is_number(cell)]
        return bool(places) and all(
            _YEAR.fullmatch(cells[j])
            and 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in self.counts[j])
            <= len(self.counts[j])
            for j in places
        )

    def is_disguised_header(self, cells: list[str]) -> bool:
        """Names that are numbers, as in "0,1,2" or "name,2020,passed", one of them over classes."""
        over_classes = [
            (j, counts)
            for j, (cell, counts) in enumerate(zip(cells, self.counts, strict=False))
            if counts[cell.strip().casefold()] == 1 == list(counts.values()).count(1) < len(counts)
        ]
        if self._has_years_for_names(cells):
            return not self._recurs(cells) and any(
                is_word(cells[j]) and (len(counts) > 2 or counts.total() > _FEW_ROWS)
                for j, counts in over_classes
            )
        run = [int(cell) for cell in cells if _WHOLE.fullmatch(cell)]
        if len(run) != sum(map(is_number, cells)) or not run:
            return False
        if run[-1] == 0 < len(run) - 1:  # pandas numbers a column of labels from 0 again
            run.pop()
        if run[0] > 1 or any(b != a + 1 for a, b in pairwise(run)):
            return False
        return (run[0] == 0 and self._stands_apart(cells)) or any(
            2 < len(counts) <= counts.total() / 2
            and (is_word(cells[j]) or (len(run) > 1 and (len(counts) == 3 or j == len(cells) - 1)))
            for j, counts in over_classes
        )

    def _stands_apart(self, cells: list[str]) -> bool:
        """Whether a row such as 0,1 is unlike the rest, in how it is written or in its size."""
        others = [row for row in self._wide if row is not cells and len(row) == len(cells)]
        if len(others) < _FEW_ROWS or not _WHOLE.fullmatch(cells[-1]):
            return False
        columns = zip(cells, zip(*others, strict=True), strict=True)
        return any(_is_out_of_place(cell, below) for cell, below in columns if is_number(cell))

    def could_be_header(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        if not self.numeric:
            return filled(cells) > 1
        if self._has_years_for_names(cells) and filled(cells) >= self.usual_filled:
            return words > 0 and not self._recurs(cells)
        in_words = words > numbers or words == numbers > 1
        return (in_words or self._lacks_row_name(cells)) and filled(cells) > 1

    def _lacks_row_name(self, header: list[str]) -> bool:
        """R writes no name over its row names, so its header is a cell short."""
        first = [cells[0].strip() for cells in self.rows]
        return (
            len(header) == self.width - 1
            and not any(map(is_number, header))
            and any(cells[-1].strip() for cells in self.rows)
            and max(self.counts[0].values()) == 1
            and all(cell.isdigit() or not is_number(cell) for cell in first)
        )

    def best_header(self, rows: list[Row], spaced: bool) -> Row | None:
        """The row that names each column once, and reads more like names than a title or units."""
        used = sum(any(counts) for counts in self.counts)
        ranked: list[tuple[tuple[int, ...], Row]] = []
        paragraph = 0
        for i, (line, cells) in enumerate(rows):
            paragraph += i > 0 and line > rows[i - 1][0] + 1
            if self.could_be_header(cells) and not (ranked and self._recurs(cells)):
                names = set(map(str.strip, cells)) - {""}
                faults = (
                    abs(len(names) - used),
                    self._has_years_for_names(cells),  # as "Year,2024" above a header has
                    -paragraph,
                    bool(ranked) and _looks_like_units(cells),
                    any(" " in name for name in names),
                    # Spaces part any title into as many cells as it has words.
                    -line if spaced else line,
                )
                ranked.append((faults, (line, cells)))
        return min(ranked)[1] if ranked else None

    def commented_header(self, comments: list[Row]) -> Row | None:
        """A header written as a comment, as NumPy does, or whose first name is like "% fat"."""
        for line, cells in reversed(comments):
            first = re.sub(r"^# (?=\S+$)", "", cells[0])
            names = cells[1:] if len(cells) > self.width and first == "#" else [first, *cells[1:]]
            if len(names) == self.width and self.could_be_header(names):
                return line, names
        return None

    def names(self, header: list[str]) -> list[str]:
        if self._lacks_row_name(header):
            return ["", *header]
        if any(filled(cells[len(header) :]) for cells in self.rows):
            return header
        return header + [""] * (self.width - len(header))


def _is_out_of_place(whole: str, below: Sequence[str]) -> bool:
    """Whether that small whole number could hardly be the first value of the column."""
    values = [value for value in map(parse_number, below) if value is not None]
    if len(values) < _FEW_ROWS:
        return False
    has_points = not any(_WHOLE.fullmatch(cell.lstrip(" -")) for cell in below)
    if has_points and any(value.is_integer() for value in values):  # as 4.0, so it would be 0.0
        return True
    is_far = min(values) - int(whole) > max(_FAR, (max(values) - min(values)) / 2)
    return (has_points or is_far) and values != sorted(values)  # a rising column may start at 0


def _looks_like_units(cells: list[str]) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell.strip())) for cell in cells) > filled(cells)
