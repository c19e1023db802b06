"""Where the data lies among titles, header, units, comments, totals and notes."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from lrviz.files.tables.cells import folded, is_missing, is_number, is_word
from lrviz.files.tables.splitting import COMMENT, Row

_TOTAL = re.compile(
    r"((grand |sub)?totals?|sums?|summe|gesamt|totale|合计|总计|总和|小计)( ?[:(].*)?"
)
_SUMMARY = re.compile(r"(mean|average|avg|median|std|sd|min|max|count|平均值?|均值):?")


@dataclass(frozen=True)
class Layout:
    header: list[str]  # a name, or "", for every column
    first_line: int  # where the data starts
    has_comments: bool = True
    label: int | None = None


def filled(cells: list[str]) -> int:
    return sum(map(bool, map(str.strip, cells)))


def is_comment(cells: list[str]) -> bool:
    return bool(cells and COMMENT.match(cells[0]))


def find_layout(head: list[Row]) -> Layout:
    """From the first rows that are not blank."""
    lower = [cells for _, cells in head[len(head) // 2 :]]
    has_comments = not all(is_comment(cells) and len(cells) > 1 for cells in lower)  # ids like #7
    rows = [row for row in head if not (has_comments and is_comment(row[1]))] or head
    body = _Body(rows)
    start = next((i for i, (_, cells) in enumerate(rows) if body.is_full_row(cells)), len(rows))
    if start < len(rows) and body.is_disguised_header(rows[start][1]):
        return Layout(body.names(rows[start][1]), rows[start][0] + 1, has_comments)
    first_line = rows[start][0] if start < len(rows) else rows[-1][0] + 1
    header = body.best_header(rows[:start])
    above = [row for row in head if row[0] < first_line and is_comment(row[1])]
    if header is None or filled(header[1]) < body.usual_filled - 1:
        header = body.commented_header(above) or header
    header_line = header[0] if header else 0
    for line, cells in reversed(rows[:start]):  # rows with gaps, as opposed to titles or units
        if line > header_line and body.is_partial_row(cells, below_header=bool(header)):
            first_line = line
    return Layout(body.names(header[1]) if header else [""] * body.width, first_line, has_comments)


class _Body:
    """What the data rows look like, judged where titles have surely ended."""

    def __init__(self, head: list[Row]) -> None:
        wide = [cells for _, cells in head if filled(cells) > 1] or [head[-1][1]]
        self.rows = wide[len(wide) // 2 :]
        self.width = Counter(map(len, self.rows)).most_common(1)[0][0]
        self.usual_filled = median_low(map(filled, self.rows))
        self.counts = [
            Counter(cells[j].strip().casefold() for cells in wide if j < len(cells))
            for j in range(self.width)
        ]
        self.numeric = [j for j in range(self.width) if self._is_numeric(j)]

    def _is_numeric(self, j: int) -> bool:
        cells = {cells[j] for cells in self.rows[:30] if j < len(cells)}
        return sum(map(is_number, cells)) >= max(1, sum(map(is_word, cells)))

    def _tally(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words stand where numbers belong."""
        found = [cells[j] for j in self.numeric if j < len(cells)]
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

    def is_disguised_header(self, cells: list[str]) -> bool:
        """Names that count up, as in "0,1,2" or "2023,2024,passed", one of them over classes."""
        run = [int(cell) for cell in cells if re.fullmatch(r"\s*\d{1,4}\s*", cell)]
        counts_up = len(run) > 1 and all(b == a + 1 for a, b in pairwise(run))
        return (
            counts_up
            and len(run) == sum(map(is_number, cells))
            and any(
                counts[cell.strip().casefold()] == 1
                and 2 < len(counts) <= counts.total() / 4
                and (is_word(cell) or len(counts) == 3 or j == len(cells) - 1)
                and sum(count == 1 for count in counts.values()) == 1
                for j, (cell, counts) in enumerate(zip(cells, self.counts, strict=False))
            )
        )

    def _could_be_header(self, cells: list[str]) -> bool:
        numbers, words = self._tally(cells)
        if not self.numeric:
            return filled(cells) > 1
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

    def best_header(self, rows: list[Row]) -> Row | None:
        """The row that names each column once. Of equals: the first after the last blank line."""
        used = sum(any(counts) for counts in self.counts)
        ranked: list[tuple[int, int, int, list[str]]] = []
        paragraph = 0
        for i, (line, cells) in enumerate(rows):
            paragraph += i > 0 and line > rows[i - 1][0] + 1
            if self._could_be_header(cells) and not (ranked and self._recurs(cells)):
                names = set(map(str.strip, cells)) - {""}
                ranked.append((abs(len(names) - used), -paragraph, line, cells))
        return min(ranked)[2:] if ranked else None

    def commented_header(self, comments: list[Row]) -> Row | None:
        """A header written as a comment, as NumPy does, or whose first name is like "% fat"."""
        for line, cells in reversed(comments):
            first = re.sub(r"^# (?=\S+$)", "", cells[0])
            names = cells[1:] if len(cells) > self.width and first == "#" else [first, *cells[1:]]
            if len(names) == self.width and self._could_be_header(names):
                return line, names
        return None

    def names(self, header: list[str]) -> list[str]:
        if self._lacks_row_name(header):
            return ["", *header]
        if any(filled(cells[len(header) :]) for cells in self.rows):
            return header
        return header + [""] * (self.width - len(header))


def footer_rows(tail: list[list[str]]) -> int:
    """How many of the last rows are totals or notes."""
    counts = Counter(
        folded(cell) for cells in tail for cell in cells if cell[-1:] not in "0123456789"
    )
    for count, cells in enumerate(reversed(tail)):
        texts = [text for text in map(folded, cells) if text]
        rare = [text for text in texts if counts[text] == 1 or text[-1].isdigit()]
        is_summary = any(map(_TOTAL.fullmatch, rare)) or (
            rare[:1] == texts[:1] != [] and _SUMMARY.fullmatch(rare[0])
        )
        is_note = len(texts) == len(rare) == 1 and is_word(rare[0])
        if not (is_summary or is_note):
            return count
    return 0
