"""The order of classes and levels: by the numbers in their names, so that 5-9 precedes 15-19."""

import math
import re
from collections.abc import Collection

from lrviz.files.tables.cells import Cell, parse_number

# The comma in R's interval (5,10] is no part of a number, and nor is the hyphen in week-2.
_NUMBER = re.compile(r"(?<=^[(\[])-?\d+(\.\d+)?|(^-)?\d+([., ']\d{3}(?!\d))*([.,]\d+)?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d*([.,]\d{3})+")
_BAND = re.compile(r"^[(\[>≥]|\d\w? ?([-–~]|to |bis |à |a |至|到) ?[$€£¥]?\d|\d\w?\+$")
_BELOW = re.compile(
    r"[<≤]|\b(under|below|less|fewer|up to|unter|moins|menos)\b|以下|未满|小于|不足"
)


def in_natural_order(values: Collection[Cell]) -> list[Cell]:
    """Sort names by the words before their first number, and then by that number.

    Among bands, such as "under 5", "5-9" and "over 9", the number alone counts.
    """
    names = [value.casefold() for value in values if isinstance(value, str)]
    are_bands = any(_BAND.search(name) or _BELOW.search(name) for name in names)

    def key(value: Cell) -> tuple[str, float, int, str, str]:
        if not isinstance(value, str):
            return "", value, 0, "", ""
        name = value.casefold()
        if not (found := _NUMBER.search(name)):
            return name, -math.inf, 0, name, value
        start = "" if are_bands else name[: found.start()]
        digits = re.sub("[.,]", "", found[0]) if _THOUSANDS.fullmatch(found[0]) else found[0]
        return start, parse_number(digits) or 0, -1 if _BELOW.search(name) else 1, name, value

    return sorted(values, key=key)
