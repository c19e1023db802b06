"""The tables among the variables that MATLAB or R has saved. `reader_process` runs this."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO

import numpy as np

from lrviz.files.tables.in_memory import arrays_of

_LABELS = re.compile(r"(?i)(?<![a-z])y")  # as in y, yval and train_y


def read_workspace(
    source: BinaryIO, kind: str, sheet: str | None, encoding: str | None
) -> tuple[object, Iterable[Sequence[object]]]:
    """Return the names of the tables or, if `sheet` is one of them, its description and rows."""
    if kind == "matlab":
        from scipy.io import loadmat  # type: ignore[import-untyped, unused-ignore]

        saved = loadmat(source, simplify_cells=True)
    else:
        import rdata

        parsed = rdata.parser.parse_data(source.read())
        saved = rdata.conversion.convert(parsed, default_encoding=encoding)
    tables = _tables(dict(_flattened("X", saved)))
    if sheet is None:
        return list(tables), []
    names, columns = zip(*tables[sheet], strict=True)
    orders = [list(map(str, getattr(column.dtype, "categories", ()))) for column in columns]
    declared = {j: {"order": order, "is_category": bool(order)} for j, order in enumerate(orders)}
    return ({"header": names, "declared": declared}, b""), zip(*map(_cells, columns), strict=True)


def _cells(column: Any) -> Iterable[object]:
    if hasattr(column, "isna"):
        column = np.where(column.isna(), None, column.astype(object))
    return list(column.tolist())


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yield the vectors, matrices and data frames, including those in structs and lists."""
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _flattened(str(key), part)
    elif getattr(value, "ndim", 0) in (1, 2) and value.shape[0] > 1:
        yield name, value.toarray() if hasattr(value, "toarray") else value


def _tables(variables: dict[str, Any]) -> dict[str, list[tuple[str, Any]]]:
    """Join the arrays that have the same number of rows, but keep Xval and Xtest apart."""
    tables = {name: arrays_of(v) for name, v in variables.items() if hasattr(v, "columns")}
    lengths = {len(value) for value in variables.values() if value.ndim == 1}
    groups: dict[int, dict[str, Any]] = {}
    for name, value in variables.items():
        if name not in tables:
            is_transposed = len(value) not in lengths and value.shape[-1] in lengths
            array = value.T if is_transposed else value
            groups.setdefault(len(array), {})[name] = array
    for group in groups.values():
        pairs = [(x, y) for x in group for y in group if _are_a_pair(x, y)]
        for members in pairs if len(pairs) > 1 else [tuple(group)]:
            names = sorted(members, key=lambda n: (-group[n].ndim, bool(_LABELS.search(n))))
            tables[", ".join(names)] = [c for name in names for c in _columns(name, group[name])]
    return {name: columns for name, columns in tables.items() if len(columns) > 1}


def _are_a_pair(x: str, y: str) -> bool:
    return x.lower() == _LABELS.sub("x", y).lower() != y.lower()


def _columns(name: str, array: Any) -> list[tuple[str, Any]]:
    """Name a matrix's columns as R does, or else as X1, X2 and so on."""
    columns = arrays_of(array.to_pandas() if hasattr(array, "to_pandas") else array)
    if array.ndim == 1:
        return [(name, values) for _, values in columns]
    return [(own or f"{name}{j}", values) for j, (own, values) in enumerate(columns, 1)]
