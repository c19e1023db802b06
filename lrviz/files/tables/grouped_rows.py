"""Writing out in full the rows that stand for several cases."""

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats, Indices
from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.words import InputError, tr
from lrviz.files.tables.cells import tidy
from lrviz.files.tables.grouping import Cases
from lrviz.files.tables.table import Table


def counts(table: Table, j: int) -> Floats:
    """The column's numbers, which are NaN where a cell has none."""
    column = table.columns[j]
    values = column.numbers
    is_count = (values >= 0) & (values == np.floor(values)) & np.isfinite(values)
    if len(wrong := np.flatnonzero(~is_count & ~np.isnan(values))):
        raise InputError(
            tr(
                "On line {line}, “{column}” is {cell}, but a count must be a whole number from 0.",
                line=table.lines[wrong[0]],
                column=column.name,
                cell=tidy(next(column.cells([wrong[0]]))),
            )
        )
    return values


def failures_and_successes(table: Table, label: int, cases: Cases) -> Floats:
    """(rows, 2)."""
    successes, others = counts(table, label), counts(table, cases.column)
    failures = others - successes if cases.kind == "trials" else others
    if len(wrong := np.flatnonzero(failures < 0)):
        raise InputError(
            tr(
                "On line {line}, “{successes}” is more than “{trials}”. "
                "The label must count the successes, out of the trials.",
                line=table.lines[wrong[0]],
                successes=table.names[label],
                trials=table.names[cases.column],
            )
        )
    return np.column_stack([failures, successes])


def written_out(
    rows: Indices, codes: NDArray[np.integer], cases: Floats
) -> tuple[Indices, NDArray[np.integer]]:
    """The row and the class of each case, from how many, (rows, parts), each of `codes` has."""
    total = cases.clip(max=MAX_ROWS + 1).sum()
    if total > MAX_ROWS:
        raise InputError(
            tr(
                "The counts add up to more than {most:,} cases, the most that lrviz takes.",
                most=MAX_ROWS,
            )
        )
    if not total:
        raise InputError(tr("Every count is 0, so there are no cases."))
    repeats = cases.astype(np.intp)
    return rows.repeat(repeats.sum(axis=1)), codes.repeat(repeats.ravel())
