"""LIBSVM's files: a label, then position:value for each input that is not zero."""

import io
import re
from collections.abc import Iterator

from lrviz.core.progress import report
from lrviz.files.tables.assembly import assemble
from lrviz.files.tables.layout import Layout
from lrviz.files.tables.limits import MAX_CELL_CHARACTERS, check_size
from lrviz.files.tables.splitting import Row
from lrviz.files.tables.table import Table

# Times of day look alike, so the positions must have no leading zero, and the lines nothing else.
_PAIR = r"[ \t]++(?:qid|0|[1-9]\d{0,8}+):(?!0\d)[-+.\deE]++"
_REST = r"[ \t]*+(?:#.*+)?(?:\n|\Z)"
_LABEL = r"[ \t]*+[-+]?[\d.]++"
START = re.compile(
    rf"(?:[ \t]*+(?:#.*+)?\n|{_LABEL}{_REST})*+{_LABEL}(?:{_PAIR})++{_REST}"
    rf"(?:(?:{_LABEL}(?:{_PAIR})*+)?{_REST}){{5}}"
)
_ENTRY = re.compile(r"[ \t](\d{1,9}):(\S*)")
_COMMENT = re.compile(r"#.*")
_CELLS_A_REPORT = 50_000


def read_libsvm(text: str) -> Table:
    text = _COMMENT.sub("", text)
    positions = sorted({int(entry[1]) for entry in _ENTRY.finditer(text)})
    check_size(text.count("\n"), len(positions) + 1)
    layout = Layout([*map(str, positions), "label"], 1, has_comments=False, label=len(positions))
    return assemble(_rows(text, positions), ",", layout)


def _rows(text: str, positions: list[int]) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text), 1):
        if number % (1 + _CELLS_A_REPORT // (1 + len(positions))) == 0:
            report()
        if line.strip():
            label = line.split()[0].removeprefix("+")
            given = {int(position): value for position, value in _ENTRY.findall(line)}
            cells = [*(given.get(position, "0") for position in positions), label]
            yield number, [cell[:MAX_CELL_CHARACTERS] for cell in cells]
