"""Whether 1.200 is a little over one or over a thousand, by the evidence of the table."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from lrviz.files.tables.cells import OTHER_MARK, Cell, parse_number, possible_marks, text

_ALIKE = str.maketrans("23456789", "11111111")  # which digit it is matters only for a 0


def proven(cells: Iterable[Cell]) -> set[str]:
    """The marks that some cell proves, as 1,5 does and 1,234 does not."""
    shapes = "\0".join(cell for cell in cells if isinstance(cell, str)).translate(_ALIKE)
    return {marks[0] for marks in map(possible_marks, set(shapes.split("\0"))) if len(marks) == 1}


def two_way_cells(cells: Iterable[Cell]) -> Iterator[str]:
    return (text(cell) for cell in cells if len(possible_marks(cell)) == 2)


def decide(
    cells: Sequence[Cell], own: set[str], elsewhere: Iterable[str], separator: str
) -> str | None:
    """The mark of a column's cells, or None. `own` and `elsewhere` are the marks proven."""
    if own:
        return min(own) if len(own) == 1 else None
    two_way = list(two_way_cells(cells))
    if not two_way:
        return "." if separator == "," else None
    shown = "." if "." in two_way[0] else ","
    others = set(elsewhere)
    # A file parted by commas has decimal points; semicolons are chosen to spare decimal commas.
    expected = min(others) if len(others) == 1 else {",": ".", ";": ","}.get(separator)
    by_size = _by_size(cells, two_way, shown)
    if by_size == OTHER_MARK[shown]:  # 1.200 beside 950
        return by_size if expected == by_size else None
    if len(others) == 1:
        return expected
    if shown == ".":
        return "." if by_size or expected != "," else None
    return expected or by_size


def _by_size(cells: Sequence[Cell], two_way: list[str], shown: str) -> str | None:
    """The mark that brings the two-way cells nearer in size to the others, if there are any."""
    plain = [abs(value) for cell in cells if cell not in two_way and (value := parse_number(cell))]
    if not plain:
        return None
    as_fractions = [abs(parse_number(cell, shown) or 0) for cell in two_way]
    halfway = 1000**0.5  # between the two readings, on a log scale
    return OTHER_MARK[shown] if np.median(plain) > halfway * np.median(as_fractions) else shown
