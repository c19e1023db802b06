"""The rows that close a table and are no data: notes, and sums or means of the rows above.

No list of words covers every language, so a row is judged by its numbers. Each must be a statistic
of its column, and the chance that a row of data would match so well must be slight.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lrviz.core.arrays import Floats, Mask
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.files.tables.cells import Cell, folded, is_word, text
from lrviz.files.tables.column import Column, Value

MOST_ROWS = 30
_MOST_SUMMARIES = 12
_FEWEST_ABOVE, _FEWEST_ABOVE_SEVERAL = 3, 6  # rows of data, for one summary and for more
_LONG = 20_000  # rows, past which statistics are worked out only if a row looks odd
_SLIGHT = 1e-4
_SUSPECT = 1e-3  # too great a chance to leave a row out, but small enough to speak of
_STRANGE_CELL, _GAP, _EXTRA_DIGIT = 1e-3, 0.05, 0.05  # how often a row of data has one
_WAYS_A_ROW = 30  # in which each further row could match
_USUAL = frozenset({"sum", "mean"})
_EXTREMES = frozenset({"quartile 0", "quartile 4"})
_OTHER_STATISTICS = 10  # each of which gives a row of data another chance to match
_HEADING = re.compile(
    r"((grand |sub)?totals?|sums?|summe|gesamt|totale|mean|average|avg|median|std|sd|count|"
    r"合计|总计|总和|小计|平均值?|均值)( ?[:(].*)?"
)
_EXTREME = re.compile(r"((min|max)(imum)?|highest|lowest|最[高低大小][分值]?):?")

Cells = Sequence[Cell]


def closing_rows(columns: Sequence[Column]) -> int:
    """How many of the last rows are no data."""
    length = len(columns[0])
    rows = range(max(length - MOST_ROWS, 1), length)
    tail = list(zip(*(column.cells(rows) for column in columns), strict=True))
    plain = next((i for i, row in enumerate(tail[::-1]) if not _says_so(columns, row)), len(tail))
    several = min(plain + _MOST_SUMMARIES, len(tail), length - _FEWEST_ABOVE_SEVERAL)
    most = max(several, min(plain + 1, len(tail), length - _FEWEST_ABOVE))
    counts = range(most, plain, -1)
    return next((count for count in counts if _are_summaries(columns, tail[-count:])), plain)


def ends_in_suspect(columns: Sequence[Column]) -> bool:
    """Whether the last row, which passes for data, has the heading or the numbers of a summary."""
    if not _FEWEST_ABOVE < (length := len(columns[0])) <= _LONG:
        return False
    row = [next(column.cells([length - 1])) for column in columns]
    aboves = _aboves(columns, [row])
    names = _statistics_in(aboves, row)
    is_headed = _is_heading(row[0]) and aboves[0].is_new(row[0])
    return is_headed or (bool(names) and _chance(aboves, row, names) <= _SUSPECT)


def _is_heading(cell: Cell) -> bool:
    return bool(_HEADING.fullmatch(folded(cell)))


def _says_so(columns: Sequence[Column], row: Cells) -> bool:
    """Whether the row is headed Total or the like, or is a note, with no number and no class."""
    cells = [(c, cell) for c, cell in zip(columns, row, strict=True) if not c.is_missing(cell)]
    if not cells or not _is_lone_word(*cells[0]):
        return False
    if _is_heading(cells[0][1]):  # which is enough, even if the numbers are out of date
        return not _is_named_case(_aboves(columns, [row]), row)
    are_words = all(_is_lone_word(*each) for each in cells)
    return are_words and (len(cells) == 1 or any(column.is_numeric for column in columns))


def _is_lone_word(column: Column, cell: Cell) -> bool:
    return isinstance(value := column.value(cell), str) and column.sample[value] < 2


def _is_named_case(aboves: Sequence["_Above"], row: Cells) -> bool:
    """Whether it has a class and is like the rest but for its name: SD is also a state."""
    cells = list(zip(aboves, row, strict=True))
    is_usual = all(above.oddness(cell) == 1 for above, cell in cells)
    return is_usual and any(above.has_class(cell) for above, cell in cells)


def _aboves(columns: Sequence[Column], rows: Sequence[Cells]) -> list["_Above"]:
    return [_Above(column, [row[j] for row in rows]) for j, column in enumerate(columns)]


def _are_summaries(columns: Sequence[Column], rows: Sequence[Cells]) -> bool:
    aboves = _aboves(columns, rows)
    if len(columns[0]) > _LONG and _oddness(aboves, rows[0]) == 1:
        return False
    chances: list[float] = []
    taken: set[frozenset[str]] = set()
    for row in rows:
        if _says_so(columns, row):
            chances.append(1 if chances else 0)
        elif not chances or set(row) != {""}:  # else its cells could not be matched to columns
            names = _statistics_in(aboves, row)
            if not names or names in taken:
                return False
            taken.add(names)
            chances.append(_chance(aboves, row, names))
        if chances[0] > _SLIGHT**0.25:  # the later rows hardly vouch for one before them
            return False
    # Many rows give many ways to match, unless one of them stands out.
    stands_out = any(_oddness(aboves, row) <= _STRANGE_CELL for row in rows)
    ways = 1 if stands_out else _WAYS_A_ROW ** (len(chances) - 1)
    return math.prod(chances) * ways <= _SLIGHT


class _Above:
    """The part of a column above its `closing` cells."""

    def __init__(self, column: Column, closing: Cells) -> None:
        self.column, self._closing = column, closing

    @cached_property
    def _sample(self) -> Counter[Value]:
        return self.column.sample - Counter(map(self.column.value, self._closing))

    @cached_property
    def holds_classes(self) -> bool:
        kinds = len(self._sample)
        return kinds <= min(MAX_CLASSES, self._sample.total() / (2 if kinds == 2 else 4))

    def is_new(self, cell: Cell) -> bool:
        return self.column.value(cell) not in self._sample

    def has_class(self, cell: Cell) -> bool:
        return self.holds_classes and not self.is_new(cell)

    def rows_of_class(self, cell: Cell) -> Mask:
        found = self.column.categories
        codes = found.codes[: -len(self._closing)]
        value = self.column.value(cell)
        return np.isin(codes, [k for k, each in enumerate(found.values) if each == value])

    def names_row(self, cell: Cell) -> bool:
        """Whether a first cell is no statistic: the next row number, or a heading such as 25%."""
        values = self._numbers
        if text(cell).strip().endswith("%"):
            return not text(next(self.column.cells([0]))).strip().endswith("%")
        counts_rows = len(values) >= _FEWEST_ABOVE and bool((np.diff(values) == 1).all())
        return counts_rows and self.column.number(cell) in values[-1] + np.arange(1, MOST_ROWS)

    def oddness(self, cell: Cell) -> float:
        """How often a row of data would have such a cell."""
        column = self.column
        if column.is_missing(cell):
            gaps = sum(column.spellings.values()) - column.sample.total()
            return _GAP if gaps == sum(map(column.is_missing, self._closing)) else 1
        value = column.value(cell)
        if value in self._sample:
            return 1
        is_word_among_numbers = isinstance(value, str) and column.is_numeric
        if is_word_among_numbers or (self.holds_classes and self._is_new_kind(value)):
            return _STRANGE_CELL
        return _EXTRA_DIGIT if isinstance(value, float) and self._has_extra_digit(value) else 1

    def _has_extra_digit(self, value: float) -> bool:
        """Whether it has more decimals than any cell above, as a mean often has."""
        others = (_decimals(known) for known in self._sample if isinstance(known, float))
        return (own := _decimals(value)) > 0 and all(own > other for other in others)

    def _is_new_kind(self, value: Value) -> bool:
        """Whether it is more than the next grade on a scale."""
        grades = [known for known in self._sample if isinstance(known, float)]
        if isinstance(value, str) or not grades:
            return self.column.sample[value] < 2
        step = max(np.diff(sorted(grades)), default=math.inf)
        is_far = not min(grades) - step <= value <= max(grades) + step
        return is_far or (not value.is_integer() and all(grade.is_integer() for grade in grades))

    @cached_property
    def _numbers(self) -> Floats:
        numbers = self.column.numbers[: -len(self._closing)]
        return numbers[np.isfinite(numbers)]

    @cached_property
    def _statistics(self) -> dict[str, float]:
        values = self._numbers
        counts = {"count": len(values), "rows": len(self.column) - len(self._closing)}
        if len(values) < 2:
            return {**counts}
        with np.errstate(all="ignore"):
            quartiles = np.quantile(values, (0, 0.25, 0.5, 0.75, 1)).tolist()
            deviation = values.std(ddof=1)
            return {
                **counts,
                **{f"quartile {i}": quartile for i, quartile in enumerate(quartiles)},
                "sum": values.sum(),
                "mean": values.mean(),
                "range": np.ptp(values),
                "variance": deviation**2,
                "deviation": deviation,
                "population variance": values.var(),
                "population deviation": values.std(),
                "standard error": deviation / len(values) ** 0.5,
            }

    def statistics_at(self, value: float) -> frozenset[str]:
        """Those that round to `value`."""
        return frozenset(n for n, exact in self._statistics.items() if _rounds_to(exact, value))

    def has_mean(self, value: float, rows: Mask) -> bool:
        values = self.column.numbers[: len(rows)][rows]
        values = values[np.isfinite(values)]
        with np.errstate(all="ignore"):
            return len(values) > 1 and _rounds_to(values.mean(), value)

    def chance_of(self, value: float) -> float:
        """That a cell of data would fall on a given statistic, to the digits of `value`."""
        values = self._numbers
        if not len(values):
            return 1
        span = max(values.max(), value) - min(values.min(), value)
        if repeats := np.count_nonzero(values == value):
            if 2 * len(self._sample) <= self._sample.total() or not span:
                return 1
            # A column that has seldom repeated a value will seldom do so next.
            repeating = 1 - (len(self._sample) - 1) / self._sample.total()
            return float(min(max(_last_digit(value) / span, repeating * repeats / len(values)), 1))
        is_beyond = not values.min() < value < values.max()
        return float(min(_last_digit(value) / span, 1) / (len(values) if is_beyond else 1))

    def ends_with(self, value: float) -> bool:
        return bool(len(self._numbers) and self._numbers[-1] == value)


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value, trim="-").partition(".")[2])


def _last_digit(value: float) -> float:
    """The unit to which it was rounded. Past nine digits, programs differ."""
    return max(10.0 ** -_decimals(value), 1e-9 * abs(value))


def _rounds_to(exact: float, value: float) -> bool:
    return math.isfinite(value) and abs(exact - value) <= _last_digit(value) / 2 * (1 + 1e-6)


def _oddness(aboves: Sequence[_Above], row: Cells) -> float:
    name = next((j for j, cell in enumerate(row) if is_word(cell)), 0)
    names_a_statistic = _is_heading(row[name]) or _EXTREME.fullmatch(folded(row[name]))
    if names_a_statistic and aboves[name].is_new(row[name]):
        return _STRANGE_CELL
    return min(above.oddness(cell) for above, cell in zip(aboves, row, strict=True))


def _numbered(aboves: Sequence[_Above], row: Cells) -> Iterator[tuple[_Above, float]]:
    for j, (above, cell) in enumerate(zip(aboves, row, strict=True)):
        if (value := above.column.number(cell)) is not None and (j or not above.names_row(cell)):
            yield above, value


def _statistics_in(aboves: Sequence[_Above], row: Cells) -> frozenset[str]:
    return _statistics_of_all(aboves, row) or _means_of_class(aboves, row)


def _means_of_class(aboves: Sequence[_Above], row: Cells) -> frozenset[str]:
    """Where the row's measurements are the means of its own class, which stands near an edge."""
    for j in sorted({0, 1, len(row) - 1} & set(range(len(row)))):
        if aboves[j].has_class(row[j]):
            rows = aboves[j].rows_of_class(row[j])
            matches = (
                a.has_mean(v, rows) for a, v in _numbered(aboves, row) if not a.holds_classes
            )
            if next(matches, False) and all(matches):
                return frozenset({f"mean of {row[j]}"})
    return frozenset()


def _statistics_of_all(aboves: Sequence[_Above], row: Cells) -> frozenset[str]:
    """Those that all the row's measurements could be. Under classes, any one will do."""
    shared: frozenset[str] | None = None
    for above, value in _numbered(aboves, row):
        names = above.statistics_at(value)
        if not above.holds_classes:
            shared = names = names if shared is None else names & shared
        if not names:
            return frozenset()
    if shared is None:  # with no measurements, only a fraction or a great sum shows anything
        odd = (a.statistics_at(v) for a, v in _numbered(aboves, row) if a.oddness(v) < 1)
        return _USUAL & frozenset().union(*odd)
    return shared


def _chance(aboves: Sequence[_Above], row: Cells, names: frozenset[str]) -> float:
    """That a row of data would look so like those statistics."""
    numbered = list(_numbered(aboves, row))
    match = math.prod(above.chance_of(value) for above, value in numbered)
    if match == 1 or all(above.ends_with(value) for above, value in numbered):
        return 1
    tries = 1 if names & _USUAL else len(_EXTREMES) if names & _EXTREMES else _OTHER_STATISTICS
    return min(match * tries * _oddness(aboves, row), 1)
