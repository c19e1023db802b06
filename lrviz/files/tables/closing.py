"""The rows that close a table and are no data: notes, and sums or means of the rows above.

No list of words covers every language, so a row is judged by its numbers. They must all be one
statistic of their columns, and the row must also be unlike the data in some way.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.files.tables.cells import LARGEST, Cell, folded, text
from lrviz.files.tables.column import Column, Value

MOST_ROWS = 30
_MOST_SUMMARIES = 12
_EDGE = 12  # columns at each side of a wide table, which are enough to judge it by
_FEWEST_ABOVE = 3  # rows of data above one summary; several need twice as many
_ENOUGH = 5  # signs, for one summary; each further row needs two more
_FEW_VALUES = 8  # among so few, two rows of data may well hold the extremes
_LONG = 20_000  # rows, past which statistics are worked out only if a row looks odd
_HEADING = re.compile(
    r"((grand |sub)?totals?|sums?|summe|gesamt|totale|mean|average|avg|median|std|sd|count|"
    r"合计|总计|总和|小计|平均值?|均值)( ?[:(].*)?"
)
_EXTREME = re.compile(r"((min|max)(imum)?|highest|lowest|最[高低大小][分值]?):?")

Cells = Sequence[Cell]


def closing_rows(columns: Sequence[Column]) -> tuple[int, bool]:
    """Return how many of the last rows are no data and, if none, whether the last is in doubt."""
    columns = [*columns[:_EDGE], *columns[_EDGE:][-_EDGE:]]
    length = len(columns[0])
    rows = range(max(length - MOST_ROWS, 1), length)
    tail = list(zip(*(column.cells(rows) for column in columns), strict=True))
    plain = next((i for i, row in enumerate(tail[::-1]) if not _says_so(columns, row)), len(tail))
    several = min(plain + _MOST_SUMMARIES, len(tail), length - 2 * _FEWEST_ABOVE)
    most = max(several, min(plain + 1, len(tail), length - _FEWEST_ABOVE))
    counts = range(most, plain, -1)
    count = next((count for count in counts if _are_summaries(columns, tail[-count:])), plain)
    if count or not _FEWEST_ABOVE < length <= _LONG:
        return count, False
    aboves = _aboves(columns, tail[-1:])
    is_close = bool(_statistics_in(aboves, tail[-1])) and _signs(aboves, tail[-1]) >= _ENOUGH - 1
    return 0, is_close or _is_headed(aboves, tail[-1])


def _says_so(columns: Sequence[Column], row: Cells) -> bool:
    """Return whether the row is headed Total or the like, or is a note of words alone."""
    cells = [(c, cell) for c, cell in zip(columns, row, strict=True) if not c.is_missing(cell)]
    are_lone = [isinstance(v := c.value(cell), str) and c.sample[v] < 2 for c, cell in cells]
    if not cells or not are_lone[0]:
        return False
    if _HEADING.fullmatch(folded(cells[0][1])):  # which is enough, but SD is also a state
        pairs = list(zip(_aboves(columns, [row]), row, strict=True))
        has_class = any(above.has_class(cell) for above, cell in pairs)
        return not has_class or any(above.is_odd(cell) for above, cell in pairs)
    return all(are_lone) and (len(cells) == 1 or any(column.is_numeric for column in columns))


def _are_summaries(columns: Sequence[Column], rows: Sequence[Cells]) -> bool:
    aboves = _aboves(columns, rows)
    if len(columns[0]) > _LONG and not any(map(_Above.is_odd, aboves, rows[0])):
        return False
    found: list[set[str]] = []
    for row in rows:
        if not _says_so(columns, row) and (row is rows[0] or set(row) != {""}):
            found.append(_statistics_in(aboves, row))
            if not found[-1] or found[-1] in found[:-1]:
                return False
    signs = [_signs(aboves, row) for row in rows]
    are_extremes = len(found) > 1 and {"quartile 0", "quartile 4"} <= found[0] | found[1]
    varied = sum(len(above.column.sample) > _FEW_VALUES for above, _ in _numbered(aboves, rows[0]))
    if are_extremes and varied > 1:
        return True
    # The later rows hardly vouch for a first one that looks like data.
    return (are_extremes or signs[0] > 2) and sum(signs) >= _ENOUGH + 2 * (len(rows) - 1)


def _is_headed(aboves: Sequence["_Above"], row: Cells) -> bool:
    return bool(_HEADING.fullmatch(folded(row[0]))) and not aboves[0].occurs(row[0])


def _signs(aboves: Sequence["_Above"], row: Cells) -> int:
    """Count the signs that a row of statistics is no row of data that matches them by chance."""
    if _is_headed(aboves, row) or _EXTREME.fullmatch(folded(row[0])):
        return _ENOUGH
    seen = [(above.occurs(value), above.holds_classes) for above, value in _numbered(aboves, row)]
    matches = sum((times == 0) + (times <= 2 and not are_classes) for times, are_classes in seen)
    weight = 3 if {"sum", "mean"} & _statistics_in(aboves, row) else 2
    return matches + weight * sum(map(_Above.is_odd, aboves, row))


def _numbered(aboves: Sequence["_Above"], row: Cells) -> list[tuple["_Above", float]]:
    """Return the row's numbers, but for a first cell that is its number or a heading like 25%."""
    start = int(text(row[0]).strip().endswith("%") or aboves[0].counts_on_to(row[0]))
    values = [(above, above.column.number(cell)) for above, cell in zip(aboves, row, strict=True)]
    return [(above, value) for above, value in values[start:] if value is not None]


def _statistics_in(aboves: Sequence["_Above"], row: Cells) -> set[str]:
    """Return the statistics that the row's numbers could be. Under classes, any one will do."""
    numbered = _numbered(aboves, row)
    measured = [pair for pair in numbered if not pair[0].holds_classes]
    measured = measured or [(above, value) for above, value in numbered if above.is_odd(value)]
    match = measured and all(above.statistics_at(value) for above, value in numbered)
    if match and (shared := set.intersection(*(a.statistics_at(v) for a, v in measured))):
        return shared
    for j in {0, 1, len(row) - 1} & set(range(len(row))):
        means = (above.has_mean(value, aboves[j].column, row[j]) for above, value in measured)
        if measured and aboves[j].has_class(row[j]) and all(means):
            return {"mean", text(row[j])}
    return set()


def _aboves(columns: Sequence[Column], rows: Sequence[Cells]) -> list["_Above"]:
    return [_Above(column, [row[j] for row in rows]) for j, column in enumerate(columns)]


class _Above:
    """The part of a column above its `closing` cells."""

    def __init__(self, column: Column, closing: Cells) -> None:
        self.column = column
        self._closing = closing

    @cached_property
    def _sample(self) -> Counter[Value]:
        return self.column.sample - Counter(map(self.column.value, self._closing))

    @cached_property
    def holds_classes(self) -> bool:
        kinds = len(self._sample)
        return kinds <= min(MAX_CLASSES, self._sample.total() / (2 if kinds == 2 else 4))

    def occurs(self, cell: Cell) -> int:
        return self._sample[self.column.value(cell)]

    def has_class(self, cell: Cell) -> bool:
        return self.holds_classes and self.occurs(cell) > 0

    def counts_on_to(self, cell: Cell) -> bool:
        values = self._numbers[-MOST_ROWS:]
        counts_rows = len(values) >= _FEWEST_ABOVE and bool((np.diff(values) == 1).all())
        return counts_rows and self.column.number(cell) in values[-1] + np.arange(1, MOST_ROWS)

    def is_odd(self, cell: Cell) -> bool:
        """Return whether it is the only gap, a new class, or a number unlike those above."""
        column = self.column
        if column.is_missing(cell):
            gaps = sum(column.spellings.values()) - column.sample.total()
            return gaps == sum(map(column.is_missing, self._closing))
        value = column.value(cell)
        known = [each for each in self._sample if isinstance(each, float)]
        if isinstance(value, str) or not known:
            return not self.occurs(cell) and (column.is_numeric or self.holds_classes)
        reach = 2 * (max(known) - min(known))
        is_far = not min(known) - reach <= value <= max(known) + reach
        return is_far or _decimals(value) > max(map(_decimals, known))

    @cached_property
    def _numbers(self) -> Floats:
        numbers = self.column.numbers[: -len(self._closing)]
        return numbers[np.abs(numbers) <= LARGEST]

    def has_mean(self, value: float, classes: Column, cell: Cell) -> bool:
        """Return whether `value` is the mean of the rows that have that cell among `classes`."""
        codes = classes.categories.codes[: -len(self._closing)]
        rows = np.flatnonzero(codes == classes.categories.values.index(classes.value(cell)))
        values = self.column.numbers[rows]
        values = values[np.abs(values) <= LARGEST]
        return len(values) > 1 and _rounds_to(values.mean(), value)

    @cached_property
    def _statistics(self) -> dict[str, float]:
        values = self._numbers
        if len(values) < 2:
            return {}
        quartiles = np.quantile(values, (0, 0.25, 0.5, 0.75, 1)).tolist()
        return {
            **{f"quartile {i}": quartile for i, quartile in enumerate(quartiles)},
            "count": len(values),
            "rows": len(self.column) - len(self._closing),
            "sum": values.sum(),
            "mean": values.mean(),
            "range": np.ptp(values),
            "variance": values.var(ddof=1),
            "deviation": values.std(ddof=1),
            "population variance": values.var(),
            "population deviation": values.std(),
            "standard error": values.std(ddof=1) / len(values) ** 0.5,
        }

    def statistics_at(self, value: float) -> set[str]:
        return {name for name, exact in self._statistics.items() if _rounds_to(exact, value)}


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value, trim="-").partition(".")[2])


def _rounds_to(exact: float, value: float) -> bool:
    unit = max(10.0 ** -_decimals(value), 1e-9 * abs(value))  # past nine digits, programs differ
    return abs(value) <= LARGEST and abs(exact - value) <= unit / 2 * (1 + 1e-6)
