"""From arrays, lists and pandas objects to a Table."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrviz.core.arrays import Floats
from lrviz.core.words import InputError, tr
from lrviz.files.tables.column import Column
from lrviz.files.tables.limits import check_size
from lrviz.files.tables.table import Table, unique_names

_BLOCK_ROWS = 4_096
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class _ArrayColumn(Column):
    def __init__(self, name: str, values: NDArray[Any]) -> None:
        super().__init__(name, [*range(0, len(values), _BLOCK_ROWS), len(values)])
        self._values = values

    def block(self, index: int) -> list[str]:
        values = self._values[self.starts[index] : self.starts[index + 1]]
        if values.dtype.kind in "mM":  # tolist would turn times into plain numbers
            values = values.astype(str)
        return [_text(value) for value in values.tolist()]

    @cached_property
    def numbers(self) -> Floats:
        if self._values.dtype.kind in "fiu":
            return np.ma.filled(self._values.astype(np.float64), np.nan)
        blocks = ([self.number(cell) for cell in block] for block in self._blocks())
        return np.concatenate([np.array(block, dtype=np.float64) for block in blocks])


def _text(value: object) -> str:
    if isinstance(value, np.floating):
        value = float(value)  # a float32 prints too few digits to be read back as a float64
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return "" if value is None else str(value)


def from_arrays(X: object, y: object) -> Table:
    inputs, labels = _columns(X), _columns(y)
    if not inputs:
        raise InputError(tr("X must hold one value, or one row of values, for each point."))
    if len(labels) != 1:
        raise InputError(tr("y must hold one label for each point, in a single column."))
    names, arrays = zip(*inputs, *labels, strict=True)
    rows = len(arrays[-1])
    for values in arrays:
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
    check_size(rows, len(arrays))
    numbered = [f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(len(inputs))]
    defaults = [*(numbered if len(inputs) > 1 else ["x"]), "y"]
    header = unique_names(name or default for name, default in zip(names, defaults, strict=True))
    columns = [_ArrayColumn(*pair) for pair in zip(header, arrays, strict=True)]
    return Table(columns, range(1, rows + 1), label=len(inputs))


def _columns(source: Any) -> list[tuple[str, NDArray[Any]]]:
    """Each column's name, or "", and values. Nothing, if `source` is not a column or a table."""
    if isinstance(source, dict) or (hasattr(source, "columns") and hasattr(source, "items")):
        # Column by column, as each has a type of its own.
        return [(str(name), values) for name, one in source.items() for _, values in _columns(one)]
    try:
        values = np.asanyarray(source, dtype=None if hasattr(source, "dtype") else object)
    except ValueError:  # rows of different shapes
        return []
    if isinstance(values, np.matrix):
        values = np.asarray(values)
    if values.dtype.names:
        return _columns({name: values[name] for name in values.dtype.names})
    if values.ndim == 1 and not (len(values) and isinstance(values[0], list | tuple | np.ndarray)):
        return [(_text(getattr(source, "name", None)), values)]
    if values.ndim != 2:
        return []
    names = getattr(source, "columns", [""] * values.shape[1])
    return list(zip(map(str, names), values.T, strict=True))
