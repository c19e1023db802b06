"""Finding what a user named, and listing what they could have named."""

from collections.abc import Sequence

from lrviz.core.words import InputError, tr
from lrviz.files.tables.cells import folded

_MOST_LISTED = 40


def find_name(wanted: str, names: Sequence[str]) -> int | None:
    """By its spelling, else in any letter case, else by a position counted from 1."""
    if wanted in names:
        return names.index(wanted)
    for spellings in (map(folded, names), map(str, range(1, len(names) + 1))):
        for index, spelling in enumerate(spellings):
            if spelling == folded(wanted):
                return index
    return None


def find_sheet(wanted: str, sheets: Sequence[str]) -> int:
    index = find_name(wanted, sheets)
    if index is None:
        reason = tr("There is no sheet “{sheet}” with data. Choose one of: {sheets}.")
        raise InputError(reason.format(sheet=wanted, sheets=listing(sheets)))
    return index


def listing(names: Sequence[object], most: int = _MOST_LISTED) -> str:
    return ", ".join([*map(str, names[:most]), *(["…"] if len(names) > most else [])])
