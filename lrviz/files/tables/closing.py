"""The rows that close a table and are no data: notes, and sums or means of the rows above.

No list of words covers every language, so a row is judged by its numbers. Each must be a statistic
of its column, and the chance that a row of data would match so well must be slight.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.files.tables.cells import Cell, folded
from lrviz.files.tables.column import Column, Value

MOST_ROWS = 30
_MOST_SUMMARIES = 12
_FEWEST_ABOVE, _FEWEST_ABOVE_SEVERAL = 3, 6  # rows of data, for one summary and for more
_LONG = 20_000  # rows, past which statistics are worked out only if a row looks odd
_SLIGHT = 1e-4
_STRANGE_CELL, _GAP = 1e-3, 0.05  # how often a row of data has one
_USUAL = frozenset({"sum", "mean"})
_EXTREMES = frozenset({"quartile 0", "quartile 4"})
_OTHER_STATISTICS = 10  # each of which gives a row of data another chance to match
# A heading that says so is enough, even if the numbers are out of date; but Max is also a name.
_HEADING = re.compile(
    r"((grand |sub)?totals?|sums?|summe|gesamt|totale|mean|average|avg|median|std|sd|count|"
    r"合计|总计|总和|小计|平均值?|均值)( ?[:(].*)?"
)
_EXTREME = re.compile(r"(min|max)(imum)?:?")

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


def _says_so(columns: Sequence[Column], row: Cells) -> bool:
    """Whether the row is headed Total or the like, or is a note, with no number and no class."""
    cells = [(c, cell) for c, cell in zip(columns, row, strict=True) if not c.is_missing(cell)]
    are_new_words = [
        isinstance(value := column.value(cell), str) and column.sample[value] < 2
        for column, cell in cells
    ]
    if not cells or not are_new_words[0]:
        return False
    is_note = all(are_new_words) and (len(cells) == 1 or any(c.is_numeric for c in columns))
    return is_note or bool(_HEADING.fullmatch(folded(cells[0][1])))


def _are_summaries(columns: Sequence[Column], rows: Sequence[Cells]) -> bool:
    aboves = [_Above(column, [row[j] for row in rows]) for j, column in enumerate(columns)]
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
    # Many rows give many ways to match, so each must be a slight chance, or one must stand out.
    stands_out = any(_oddness(aboves, row) <= _STRANGE_CELL for row in rows)
    return (math.prod(chances) if stands_out else max(chances)) <= _SLIGHT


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

    def oddness(self, cell: Cell) -> float:
        """How often a row of data would have such a cell."""
        column = self.column
        if column.is_missing(cell):
            gaps = sum(column.spellings.values()) - column.sample.total()
            return _GAP if gaps == sum(map(column.is_missing, self._closing)) else 1
        value = column.value(cell)
        if value in self._sample:
            return 1
        is_word = isinstance(value, str) and (column.is_numeric or _EXTREME.fullmatch(folded(cell)))
        return _STRANGE_CELL if is_word or (self.holds_classes and self._is_new_kind(value)) else 1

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
        if not math.isfinite(value):
            return frozenset()
        slack = _last_digit(value) / 2 * (1 + 1e-6)
        return frozenset(n for n, exact in self._statistics.items() if abs(exact - value) <= slack)

    def chance_of(self, value: float) -> float:
        """That a cell of data would fall on a given statistic, to the digits of `value`."""
        values = self._numbers
        if not len(values):
            return 1
        if repeats := np.count_nonzero(values == value):
            is_varied = 2 * len(self._sample) > self._sample.total()
            return repeats / len(values) if is_varied else 1
        span = max(values.max(), value) - min(values.min(), value)
        is_beyond = not values.min() < value < values.max()
        return float(min(_last_digit(value) / span, 1) / (len(values) if is_beyond else 1))

    def ends_with(self, value: float) -> bool:
        return bool(len(self._numbers) and self._numbers[-1] == value)


def _last_digit(value: float) -> float:
    """The unit to which it was rounded. Past nine digits, programs differ."""
    decimals = len(np.format_float_positional(value, trim="-").partition(".")[2])
    return max(10.0**-decimals, 1e-9 * abs(value))


def _oddness(aboves: Sequence[_Above], row: Cells) -> float:
    return min(above.oddness(cell) for above, cell in zip(aboves, row, strict=True))


def _numbered(aboves: Sequence[_Above], row: Cells) -> list[tuple[_Above, float]]:
    values = ((above, above.column.number(cell)) for above, cell in zip(aboves, row, strict=True))
    return [(above, value) for above, value in values if value is not None]


def _statistics_in(aboves: Sequence[_Above], row: Cells) -> frozenset[str]:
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
    numbered = _numbered(aboves, row)
    match = math.prod(above.chance_of(value) for above, value in numbered)
    if match == 1 or all(above.ends_with(value) for above, value in numbered):
        return 1
    tries = 1 if names & _USUAL else len(_EXTREMES) if names & _EXTREMES else _OTHER_STATISTICS
    return min(match * tries * _oddness(aboves, row), 1)
