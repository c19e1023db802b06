"""From a table and a choice of columns to labelled points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices, Mask
from lrviz.core.model.dataset import MAX_CLASSES, Dataset
from lrviz.core.model.features import MAX_TERMS
from lrviz.core.model.setup import MAX_DESIGN_NUMBERS
from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables import grouped_rows, roles
from lrviz.files.tables.cells import LARGEST, Cell, tidy
from lrviz.files.tables.choice import Choice, check_columns
from lrviz.files.tables.column import MISSING, Column
from lrviz.files.tables.lookup import listing
from lrviz.files.tables.table import Table


@dataclass(frozen=True, eq=False)
class Extract:
    data: Dataset
    positive: int  # a position in data.classes
    rows: Indices  # of the table, which the points come from
    skipped: int  # rows with a bad cell in a chosen column
    skipped_rows: Callable[[int], list[tuple[int, str]]]  # gives the first few's lines and reasons


def _explained(table: Table, rows: Indices, culprits: Indices, most: int) -> list[tuple[int, str]]:
    """Return lines and reasons. `culprits` has each row's first chosen column with a bad cell."""
    cells = {j: table.columns[j].cells(rows[culprits == j]) for j in set(culprits[:most])}
    return [
        (table.lines[row], _reason(table, row, table.columns[j], next(cells[j])))
        for row, j in zip(rows[:most].tolist(), culprits, strict=False)
    ]


def _reason(table: Table, row: int, column: Column, cell: Cell) -> str:
    if count := table.misfits.get(row):
        return tr("the number of cells is {count}, which does not match the columns", count=count)
    if column.is_missing(cell):
        return tr("“{column}” has no value", column=column.name)
    if column.number(cell) is None:
        return tr("“{cell}” in “{column}” is not a number", cell=tidy(cell), column=column.name)
    return tr("“{cell}” in “{column}” is too large", cell=tidy(cell), column=column.name)


class _Outcomes(NamedTuple):
    """What the label, and any column of counts, say of each row."""

    wanted: Mask
    bad: dict[int, Mask]  # by column
    codes: NDArray[np.integer]  # (rows, parts): a row of successes has a part for each class
    cases: Floats | None  # how many each part stands for, if not one
    names: Sequence[str]


def extract(table: Table, choice: Choice) -> Extract:
    check_columns(table, choice)
    label = table.columns[choice.label].naming(choice.classes or ())
    outcomes = _outcomes(table, choice, label)
    _check_size(len(table), choice)
    levelled = {
        j: _as_named(table, choice, j) for j in choice.inputs if is_category(table, choice, j)
    }
    values = [
        _levels(levelled[j]) if j in levelled else table.columns[j].numbers for j in choice.inputs
    ]
    bad_cells = {j: ~(np.abs(x) <= LARGEST) for j, x in zip(choice.inputs, values, strict=True)}
    bad_cells |= outcomes.bad
    bad = np.array(list(bad_cells.values()))
    usable = outcomes.wanted & ~bad.any(axis=0)
    unusable = np.flatnonzero(outcomes.wanted & ~usable)
    culprits = np.array(list(bad_cells))[bad[:, unusable].argmax(axis=0)]
    skipped = partial(_explained, table, unusable, culprits)
    if not usable.any():
        message = tr(
            "No row can be used. On line {line}, {reason}; mend such rows or choose other columns."
        )
        line, reason = skipped(1)[0]
        raise InputError(message.format(line=line, reason=reason))
    report()
    rows = np.flatnonzero(usable)
    sources, codes = rows, outcomes.codes[rows].ravel()
    if outcomes.cases is not None:
        sources, codes = grouped_rows.written_out(rows, codes, outcomes.cases[rows])
        _check_size(len(sources), choice)
    counts = np.bincount(codes)
    present = np.flatnonzero(counts).tolist()
    if not choice.has_successes:
        _check_classes(label, present, len(rows))
    classes = [outcomes.names[k] for k in present]
    positive = _positive(choice, label, outcomes.names, present)
    x = np.column_stack([column[sources] for column in values])
    y = (np.cumsum(counts > 0) - 1)[codes]
    report()
    categories = []
    for j in levelled:  # only the levels of the rows that are kept
        place = choice.inputs.index(j)
        kept, x[:, place] = np.unique(x[:, place], return_inverse=True)
        categories.append((place, tuple(levelled[j].categories.names[int(k)] for k in kept)))
    names = [table.names[j] for j in choice.inputs]
    data = Dataset.of(x, y, names, classes, label=label.name, name=table.name, credit=table.credit)
    data = replace(data, categories=tuple(categories))
    return Extract(data, positive, rows, len(unusable), skipped)


def _outcomes(table: Table, choice: Choice, label: Column) -> _Outcomes:
    wanted, cases = np.ones(len(table), dtype=bool), choice.cases
    if cases and choice.has_successes:
        both = grouped_rows.failures_and_successes(table, choice.label, cases)
        bad = {choice.label: np.isnan(both[:, 1]), cases.column: np.isnan(both[:, 0])}
        return _Outcomes(wanted, bad, np.tile([0, 1], (len(table), 1)), both, ("0", "1"))
    found = label.categories
    if choice.classes:
        kept = [_find_class(label, name) for name in choice.classes]
        wanted = np.isin(found.codes, [MISSING, *kept])
    bad, counts = {choice.label: found.codes == MISSING}, None
    if cases:
        counts = grouped_rows.counts(table, cases.column)[:, None]
        bad[cases.column] = np.isnan(counts[:, 0])
    return _Outcomes(wanted, bad, found.codes[:, None], counts, found.names)


def _positive(choice: Choice, label: Column, names: Sequence[str], present: list[int]) -> int:
    """Its place among the classes that are present."""
    if choice.positive is None:
        return len(present) - 1
    classes = [names[k] for k in present]
    name = choice.positive if choice.has_successes else names[_find_class(label, choice.positive)]
    if name not in classes:
        raise InputError(
            tr(
                "The positive class “{name}” is not among the rows kept. Choose one of: {names}.",
                name=choice.positive,
                names=listing(classes),
            )
        )
    return classes.index(name)


def is_category(table: Table, choice: Choice, j: int) -> bool:
    return j in choice.categories or (
        j not in choice.numbers and roles.holds_levels(table.columns[j])
    )


def _as_named(table: Table, choice: Choice, j: int) -> Column:
    """To call a column of codes a category is to say that its NA is one of them."""
    gap = roles.level_like_a_gap(table.columns[j]) if j in choice.categories else None
    return table.columns[j].naming([gap] if gap else ())


def _check_size(rows: int, choice: Choice) -> None:
    if rows * len(choice.inputs) > MAX_DESIGN_NUMBERS:
        raise InputError(
            tr(
                "{rows:,} rows of {inputs} inputs would not fit in memory. Choose fewer of either.",
                rows=rows,
                inputs=len(choice.inputs),
            )
        )


def _levels(column: Column) -> Floats:
    """Each row's level, which is NaN where the cell is missing."""
    found = column.categories
    if len(found.names) >= MAX_TERMS or len(found.names) > max(MAX_CLASSES, len(column) / 2):
        raise InputError(
            tr(
                "Column “{name}” has too many different values to be a category, such as "
                "“{example}”. Leave it out, or group its values.",
                name=column.name,
                example=listing(found.names[:3]),
            )
        )
    return np.where(found.codes == MISSING, np.nan, found.codes)


def _find_class(label: Column, name: str) -> int:
    found = label.categories
    if name in found.names:
        return found.names.index(name)
    if label.value(name) in found.values:
        return found.values.index(label.value(name))
    raise InputError(
        tr(
            "Column “{column}” has no class “{name}”. Choose from: {names}.",
            column=label.name,
            name=name,
            names=listing(found.names),
        )
    )


def _check_classes(label: Column, present: list[int], rows: int) -> None:
    values = label.categories.values
    unlisted = present[-1] == len(values)
    if roles.is_continuous(values if unlisted else [values[k] for k in present], rows):
        raise InputError(
            tr(
                "Column “{name}” holds continuous values, not classes. "
                "Choose a label column with at most {most} different values, such as 0 and 1.",
                name=label.name,
                most=MAX_CLASSES,
            )
        )
    if unlisted or len(present) > MAX_CLASSES:
        raise InputError(
            tr(
                "Column “{name}” has more than {most} classes. "
                "Choose another label column, or the classes to keep.",
                name=label.name,
                most=MAX_CLASSES,
            )
        )
