"""From arrays, lists and pandas objects to a Table."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats
from lrviz.core.model.features import subscript
from lrviz.core.words import InputError, tr
from lrviz.files.tables.blocks import Blocks
from lrviz.files.tables.cells import Cell, class_name, text, tidy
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
        return list(map(_cell, self._slice(index).tolist()))

    def numbers(self, index: int, decimal: str) -> Floats:
        if self._has_numbers:
            return np.ma.filled(self._slice(index).astype(np.float64), np.nan)
        return super().numbers(index, decimal)


def _cell(value: object) -> Cell:
    if isinstance(value, float | Real) and not isinstance(value, bool):
        return float(value) if value == value else ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def from_arrays(X: object, y: object) -> Table:
    inputs, labels = _columns(X), _columns(y)
    if not inputs:
        raise InputError(tr("X must hold one value, or one row of values, for each point."))
    if len(labels) != 1:
        raise InputError(tr("y must hold one label for each point, in a single column."))
    rows = len(labels[0])
    for column in inputs:
        if len(column) != rows:
            raise InputError(
                tr(
                    "X has length {x} and y has length {y}. Give one label for each row of X.",
                    x=len(column),
                    y=rows,
                )
            )
    if not rows:
        raise InputError(tr("X and y are empty. Give at least one point."))
    given = [*inputs, *labels]
    check_size(rows, len(given))
    numbered = [f"x{subscript(j + 1)}" for j in range(len(inputs))]
    defaults = [*(numbered if len(inputs) > 1 else ["x"]), "y"]
    names = unique_names(c.name or default for c, default in zip(given, defaults, strict=True))
    columns = [replace(column, name=name) for column, name in zip(given, names, strict=True)]
    return Table(side_by_side(columns, Conventions(",")), range(1, rows + 1), label=len(inputs))


def labels_by_name(y: Any) -> dict[str, object]:
    """Its distinct values, by the names that they get as classes."""
    (values,) = values_by_name(y).values()
    distinct = np.unique(values) if values.dtype.kind in "fiub" else values
    return {class_name(_cell(value)): value for value in dict.fromkeys(distinct.tolist())}


def values_by_name(source: Any, flat_is_a_row: bool = False) -> dict[str, NDArray[Any]]:
    """Its columns as they are. One with no name is called by its position, after a #."""
    if _has_named_columns(source):
        return {tidy(str(name)): np.atleast_1d(one) for name, one in source.items()}
    values = np.asarray(source, dtype=None if hasattr(source, "dtype") else object)
    if values.dtype.names:
        return {name: values[name] for name in values.dtype.names}
    if values.ndim < 2:
        values = values.reshape((1, -1) if flat_is_a_row else (-1, 1))
    return {f"#{j}": one for j, one in enumerate(values.reshape(len(values), -1).T)}


def _has_named_columns(source: Any) -> bool:
    return isinstance(source, dict) or (hasattr(source, "columns") and hasattr(source, "items"))


def _columns(source: Any) -> list[Column]:
    """Named if the source names them. None, if `source` is not a column or a table."""
    if _has_named_columns(source):
        # Column by column, as each has a type of its own.
        return [replace(c, name=str(name)) for name, one in source.items() for c in _columns(one)]
    try:
        values = np.asanyarray(source, dtype=None if hasattr(source, "dtype") else object)
    except ValueError:  # rows of different shapes
        return []
    if isinstance(values, np.matrix):
        values = np.asarray(values)
    if values.dtype.names:
        return _columns({name: values[name] for name in values.dtype.names})
    if values.ndim == 1 and not (len(values) and isinstance(values[0], list | tuple | np.ndarray)):
        name = text(_cell(getattr(source, "name", None)))
        is_category = hasattr(getattr(source, "dtype", None), "categories")
        order = _declared_order(source)
        return [Column(name, _ArrayBlocks(values), order, is_category=is_category)]
    if values.ndim != 2:
        return []
    names = getattr(source, "columns", [""] * values.shape[1])
    return [Column(str(name), _ArrayBlocks(one)) for name, one in zip(names, values.T, strict=True)]


def _declared_order(source: Any) -> list[Cell]:
    """Of pandas' ordered categories."""
    kind = getattr(source, "dtype", None)
    return (
        list(map(_cell, kind.categories))
        if kind is not None and getattr(kind, "ordered", False)
        else []
    )
