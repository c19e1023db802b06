"""From arrays, lists and pandas objects to a Table."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats
from lrviz.core.model.features import subscript
from lrviz.core.words import InputError, tr
from lrviz.files.tables.blocks import Blocks
from lrviz.files.tables.cells import Cell, text
from lrviz.files.tables.column import Column, Conventions, side_by_side
from lrviz.files.tables.limits import check_size
from lrviz.files.tables.table import Table, unique_names

_BLOCK_ROWS, _LEAST_BLOCK_ROWS, _BLOCKS_OF_NUMBERS = 4_096, 256, 32


class _ArrayBlocks(Blocks):
    def __init__(self, values: NDArray[Any]) -> None:
        self._has_numbers = values.dtype.kind in "fiu"
        # A few blocks are looked at cell by cell, which among plain numbers finds little.
        rows = len(values) // _BLOCKS_OF_NUMBERS if self._has_numbers else _BLOCK_ROWS
        rows = min(max(rows, _LEAST_BLOCK_ROWS), _BLOCK_ROWS)
        self.starts = [*range(0, len(values), rows), len(values)]
        # As text, since tolist would turn times into plain numbers.
        self._values = values.astype(str) if values.dtype.kind in "mM" else values

    def _slice(self, index: int) -> NDArray[Any]:
        return self._values[self.starts[index] : self.starts[index + 1]]

    def block(self, index: int) -> Sequence[Cell]:
        if self._has_numbers and not np.isnan(numbers := self.numbers(index, ".")).any():
            return list(numbers.tolist())
        return list(map(cell_of, self._slice(index).tolist()))

    def numbers(self, index: int, decimal: str) -> Floats:
        if self._has_numbers:
            return np.ma.filled(self._slice(index).astype(np.float64), np.nan)
        return super().numbers(index, decimal)


def cell_of(value: object) -> Cell:
    if isinstance(value, float | Real) and not isinstance(value, bool):
        return float(value) if value == value else ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def from_arrays(X: object, y: object) -> Table:
    inputs, labels = arrays_of(X), arrays_of(y)
    if not inputs:
        raise InputError(tr("X must hold one value, or one row of values, for each point."))
    if len(labels) != 1:
        raise InputError(tr("y must hold one label for each point, in a single column."))
    rows = len(labels[0][1])
    for _, values in inputs:
        if len(values) != rows:
            raise InputError(
                tr(
                    "X has length {x} and y has length {y}. Give one label for each row of X.",
                    x=len(values),
                    y=rows,
                )
            )
    if not rows:
        raise InputError(tr("X and y are empty. Give at least one point."))
    names, arrays = zip(*inputs, *labels, strict=True)
    check_size(rows, len(arrays))
    numbered = [f"x{subscript(j + 1)}" for j in range(len(inputs))]
    defaults = [*(numbered if len(inputs) > 1 else ["x"]), "y"]
    header = unique_names(name or default for name, default in zip(names, defaults, strict=True))
    columns = map(_column, header, arrays)
    return Table(side_by_side(columns, Conventions(",")), range(1, rows + 1), label=len(inputs))


def _column(name: str, values: Any) -> Column:
    order = list(map(cell_of, getattr(values.dtype, "categories", ())))
    return Column(name, _ArrayBlocks(np.asanyarray(values)), order, is_category=bool(order))


def arrays_of(source: Any) -> list[tuple[str, Any]]:
    """Return each column's name, or "", and values. What is no column or table has no columns."""
    if isinstance(source, Mapping) or (hasattr(source, "columns") and hasattr(source, "items")):
        # Column by column, as each has a type of its own.
        return [(str(name), values) for name, one in source.items() for _, values in arrays_of(one)]
    try:
        values = np.asanyarray(source, dtype=None if hasattr(source, "dtype") else object)
    except ValueError:  # rows of different shapes
        return []
    if isinstance(values, np.matrix):
        values = np.asarray(values)
    if values.dtype.names:
        return arrays_of({name: values[name] for name in values.dtype.names})
    if values.ndim == 1 and not (len(values) and isinstance(values[0], list | tuple | np.ndarray)):
        name = text(cell_of(getattr(source, "name", None)))
        return [(name, source if hasattr(source, "dtype") else values)]
    if values.ndim != 2:
        return []
    names = getattr(source, "columns", [""] * values.shape[1])
    return list(zip(map(str, names), values.T, strict=True))
