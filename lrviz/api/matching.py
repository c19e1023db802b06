"""Pairing X's rows with y's by their index, and new columns with the fitted ones by their names."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lrviz.core.words import InputError
from lrviz.files.tables.cells import folded
from lrviz.files.tables.in_memory import arrays_of
from lrviz.files.tables.lookup import listing

_MOST_LISTED = 12


def aligned(X: Any, y: Any) -> tuple[Any, Any]:
    """Return X and y with the rows of every pandas object in the order of the first of them."""
    parts = X.values() if isinstance(X, Mapping) else [X]
    index = next((part.index for part in parts if _has_index(part)), None)
    if index is None:
        return X, y
    if isinstance(X, Mapping):
        X = {name: _in_order(part, index, f"X[{name!r}]") for name, part in X.items()}
    return X, _in_order(y, index, "y")


def _has_index(source: object) -> bool:
    return hasattr(source, "iloc")


def _in_order(source: Any, index: Any, name: str) -> Any:
    if not _has_index(source) or len(source) != len(index) or source.index.equals(index):
        return source
    by_position = f"To pair the rows by position, give {name}.to_numpy()."
    if not (index.is_unique and index.isin(source.index).all()):
        raise InputError(f"The index of {name} does not name each row of X once. {by_position}")
    if _counts_from_zero(index):  # as it does when X has been made again from an array
        raise InputError(
            f"The rows of X are numbered from 0, and {name} has those numbers in another order. "
            f"To pair the rows by index, give {name}.sort_index(). {by_position}"
        )
    if _counts_from_zero(source.index):  # it may be the original, or have been sorted like X
        raise InputError(
            f"The rows of {name} are numbered from 0, and X has those numbers in another order. "
            f"To pair the rows by index, give {name}.loc[X.index]. {by_position}"
        )
    return source.reindex(index)


def _counts_from_zero(names: Sequence[object]) -> bool:
    """Return whether these are the numbers that pandas gives to what has no names."""
    return all(str(name) == str(position) for position, name in enumerate(names))


def _has_names(names: Sequence[str]) -> bool:
    return any(names) and not _counts_from_zero(names)


class Inputs:
    """The inputs of a model, which it must find again among the columns of new rows."""

    def __init__(self, X: object, columns: Sequence[str], inputs: Sequence[str]) -> None:
        """`columns` are the names that lrviz has for X's columns, and `inputs` are some of them."""
        self._given = [name for name, _ in arrays_of(X)]
        self._inputs = inputs
        self._places = [columns.index(name) for name in inputs]

    def in_rows(self, X: Any) -> list[Any]:
        """Return the values of each input, (m,), from a table or from a single row."""
        columns = arrays_of(self._as_table(X))
        if len({len(values) for _, values in columns}) > 1:
            raise InputError("The columns of X differ in length.")
        return [np.asanyarray(columns[j][1]) for j in self._find([name for name, _ in columns])]

    def _as_table(self, X: Any) -> Any:
        if isinstance(X, list | tuple) and X and all(map(_named_cells, X)):
            rows = list(map(_named_cells, X))
            return {name: [row.get(name) for row in rows] for name in rows[0]}
        if isinstance(X, Mapping):
            X = aligned(X, None)[0]
            return {name: [part] if np.isscalar(part) else part for name, part in X.items()}
        if hasattr(X, "columns"):
            return X
        if self._is_named_row(X):
            return self._as_table([X])
        values = np.asanyarray(X, dtype=None if hasattr(X, "dtype") else object)
        if values.dtype.names:
            return values.reshape(-1)
        is_row = values.ndim == 0 or (values.ndim == 1 and len(self._inputs) > 1)
        return values.reshape(1, -1) if is_row else X

    def _is_named_row(self, X: Any) -> bool:
        """Return whether X is one row with names. For one input, a Series is usually a column."""
        if _has_index(X) and len(self._inputs) == 1:
            names = [name for name in X.index if isinstance(name, str)]
            return bool(_matches(self._inputs[0], names))
        return bool(_named_cells(X))

    def _find(self, names: list[str]) -> Sequence[int]:
        """Return the position of each input among columns with these names."""
        if names == self._given:
            return self._places
        wanted = [
            self._given[j] or name for j, name in zip(self._places, self._inputs, strict=True)
        ]
        matches = [_matches(name, names) for name in wanted]
        if all(len(match) == 1 for match in matches):
            found = [match[0] for match in matches]
            if len(set(found)) == len(found):
                return found
        if not (_has_names(names) and _has_names(self._given)):
            if len(names) == len(self._given):
                return self._places
            if len(names) == len(self._inputs):
                return range(len(names))
        needs = f"X needs one column for each of: {listing(self._inputs, _MOST_LISTED)}."
        if _has_names(names):
            needs += f" It has: {listing(names, _MOST_LISTED)}."
        raise InputError(needs)


def _named_cells(row: Any) -> Mapping[object, object]:
    """Return the cells of a dict, a Series or a named tuple. Anything else has none."""
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    return dict(row) if isinstance(row, Mapping) or _has_index(row) else {}


def _matches(wanted: str, names: Sequence[str]) -> list[int]:
    """Return the positions of that name or, if it is not there, of that name in any letter case."""
    exact = [j for j, name in enumerate(names) if name == wanted]
    return exact or [j for j, name in enumerate(names) if folded(name) == folded(wanted)]
