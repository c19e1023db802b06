"""Weka's ARFF files."""

import io
import re
from collections.abc import Iterator

from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables.assembly import assemble
from lrviz.files.tables.layout import Layout
from lrviz.files.tables.limits import MAX_CELL_CHARACTERS
from lrviz.files.tables.splitting import Row
from lrviz.files.tables.table import Table

START = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{)?")
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_WEIGHT = re.compile(r"[,\s]\{ *+([^\s{}]++) *+\}[ \t]*+(?:%.*)?$", re.MULTILINE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|,|[^\s,%]+")
_ROWS_A_REPORT = 10_000


def read_arff(text: str) -> Table:
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    names = [_unquoted(name) for name, _ in attributes]
    if not data or not names:
        raise InputError(
            tr("This ARFF file lacks its @attribute lines or its @data line. Save it again.")
        )
    first_line = text.count("\n", 0, data.end()) + 1
    weighted = bool(_WEIGHT.search(text, data.end()))
    header, count = ([*names, "{weight}"], len(names)) if weighted else (names, None)
    declared = {j: {"is_category": bool(brace)} for j, (_, brace) in enumerate(attributes)}
    layout = Layout(header, first_line, has_comments=False, count=count, declared=declared)
    return assemble(_rows(text[data.end() :], first_line, weighted), ",", layout)


def _rows(text: str, first_line: int, weighted: bool) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text), first_line):
        if number % _ROWS_A_REPORT == 0:
            report()
        if line.startswith("{"):
            raise InputError(tr("This ARFF file is in sparse form. Save it from Weka as CSV."))
        weight = _WEIGHT.search(line) if weighted else None
        cells = _cells(line[: weight.start()].rstrip(", \t") if weight else line)
        if cells and weighted:
            cells.append(weight[1] if weight else "1")
        yield number, cells


def _cells(line: str) -> list[str]:
    """Commas or else blanks part them, and a % outside quotes begins a comment."""
    tokens = [token for token in _TOKEN.findall(line) if token[0] != "%"]
    if "," not in tokens:
        return list(map(_unquoted, tokens))
    cells = [""]
    for token in tokens:
        if token == ",":
            cells.append("")
        else:
            cells[-1] = f"{cells[-1]} {_unquoted(token)}".lstrip()
    return cells


def _unquoted(token: str) -> str:
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "'\""
    bare = re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token
    return bare[:MAX_CELL_CHARACTERS]
