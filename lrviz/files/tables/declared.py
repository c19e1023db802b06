"""Formats that declare their columns: Weka's ARFF and Orange's headers."""

import re

from lrviz.core.words import InputError, tr
from lrviz.files.tables.layout import Layout
from lrviz.files.tables.splitting import Row

_RELATION = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.I | re.M)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_ORANGE_FLAG = re.compile(r"c|class|m|meta|w|weight|i|ignore|\S+=\S*")
_ORANGE_PREFIX = re.compile(r"([cmi][CDST]?|[CDST][cmi]?)#(?=\S)")


def arff_layout(text: str) -> tuple[Layout, str] | None:
    """If `text` is the start of an ARFF file: its layout, and the text that holds data."""
    if not _RELATION.match(text):
        return None
    data = _DATA.search(text)
    names = ["".join(name) for name in _ATTRIBUTE.findall(text[: data.start()])] if data else []
    if not data or not names:
        raise InputError(
            tr("This ARFF file lacks its @attribute lines or its @data line. Save it again.")
        )
    rows = text[data.end() :]
    if re.search(r"^\{", rows, re.MULTILINE):
        raise InputError(tr("This ARFF file is in sparse form. Save it from Weka as CSV."))
    return Layout(names, text.count("\n", 0, data.end()) + 1), rows


def orange_layout(head: list[Row]) -> Layout | None:
    """Names, types (or lists of values), then flags such as "class"; or all in one: cD#name."""
    rows = dict(head[:3])
    names, types, flags = (rows.get(line, []) for line in (1, 2, 3))
    prefixes = {
        j: found[0] for j, name in enumerate(names) if (found := _ORANGE_PREFIX.match(name))
    }
    label = next((j for j, prefix in prefixes.items() if "c" in prefix), None)
    if label is not None or len(prefixes) > 1:
        bare = [name.removeprefix(prefixes.get(j, "")) for j, name in enumerate(names)]
        return Layout(bare, 2, label=label)
    kinds = [cell.strip() for cell in types if cell.strip() and " " not in cell.strip()]
    marks = [cell.split() for cell in flags]
    if not (names and kinds and _ORANGE_TYPES.issuperset(kinds)):
        return None
    if not all(_ORANGE_FLAG.fullmatch(mark) for cell in marks for mark in cell):
        return None
    label = next((j for j, cell in enumerate(marks) if {"c", "class"} & set(cell)), None)
    return Layout(names, 4, label=label)
