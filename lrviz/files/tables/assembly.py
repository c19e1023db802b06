"""From rows of cells to a Table."""

from array import array
from collections.abc import Iterator
from itertools import chain

from lrviz.core.words import InputError, tr
from lrviz.files.tables.column import TextColumn, pack
from lrviz.files.tables.declared import orange_layout
from lrviz.files.tables.layout import (
    Layout,
    ends_in_sums,
    filled,
    find_layout,
    footer_rows,
    is_comment,
)
from lrviz.files.tables.limits import check_size
from lrviz.files.tables.splitting import BLANKS, Row
from lrviz.files.tables.table import Table, unique_names

_HEAD_ROWS = 200
_HEAD_CELLS = 60_000
_TAIL_ROWS = 30
_BLOCK_CELLS = 60_000
_SUSPECT_STARTS = frozenset(["", *" \t#%/`\xa0\u3000"])  # of a blank row or a comment


class NoTableError(InputError):
    """There is too little here to be a table, though another sheet may hold one."""


def assemble(rows: Iterator[Row], separator: str, layout: Layout | None = None) -> Table:
    head = _head(rows)
    if not head:
        raise NoTableError(tr("There is no data: the table is empty. Choose one that has rows."))
    layout = layout or orange_layout(head) or find_layout(head)
    width = len(layout.header)
    check_size(1, width)
    store = _Store(width)
    cells, lines = store.pending, store.lines
    most_pending = _BLOCK_CELLS + _TAIL_ROWS * width
    misfits = {}
    for line, row in chain([row for row in head if row[0] >= layout.first_line], rows):
        if len(row) != width or row[0][:1] in _SUSPECT_STARTS:
            if not any(map(str.strip, row)) or layout.leaves_out(row):
                continue
            fitted = _fitted(row, width, separator)
            if fitted is None:
                misfits[len(lines)] = len(row)
            row = fitted or [""] * width
        cells += row
        lines.append(line)
        if len(cells) > most_pending:
            store.flush(keep=_TAIL_ROWS + 1)  # so that no footer leaves the last block empty
    store.finish()
    table = _table(store, layout, separator, misfits)
    if not ends_in_sums(table.columns, len(table)):
        return table
    store.drop_last()
    return _table(store, layout, separator, misfits)


def _head(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    count = size = 0
    for row in rows:
        if filled(row[1]):
            head.append(row)
            count += not is_comment(row[1])
            size += len(row[1])
            if count == _HEAD_ROWS or size > _HEAD_CELLS:
                break
    return head


def _fitted(row: list[str], width: int, separator: str) -> list[str] | None:
    """The row with `width` cells, or None if there is no telling which cell belongs where."""
    if separator == BLANKS:
        return row if len(row) == width else None
    if separator == "\t" and len(row) > width == filled(row):  # aligned with extra tabs
        return [cell for cell in row if cell.strip()]
    return None if filled(row[width:]) else row[:width] + [""] * (width - len(row))


class _Store:
    """Packs rows into blocks of each column, holding back the last in case they are a footer."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.pending: list[str] = []
        self.lines = array("i")
        self.starts = [0]
        self.packed: list[list[bytes]] = [[] for _ in range(width)]

    def flush(self, keep: int = 0) -> None:
        check_size(len(self.lines) - keep, self.width)
        end = len(self.pending) - keep * self.width
        for j, blocks in enumerate(self.packed):
            blocks.append(pack(self.pending[j : end : self.width]))
        del self.pending[:end]
        self.starts.append(len(self.lines) - keep)

    def finish(self) -> None:
        starts = range(0, len(self.pending), self.width)[-_TAIL_ROWS:]
        if footer := footer_rows([self.pending[i : i + self.width] for i in starts]):
            del self.pending[-footer * self.width :], self.lines[-footer:]
        self.flush()

    def drop_last(self) -> None:
        for blocks in self.packed:
            blocks[-1] = blocks[-1].rpartition(b"\0")[0]
        self.lines.pop()
        self.starts[-1] -= 1


def _table(store: _Store, layout: Layout, separator: str, misfits: dict[int, int]) -> Table:
    kept = [
        j
        for j, name in enumerate(layout.header)
        if name.strip() or any(block.strip(b"\0 \t") for block in store.packed[j])
    ]
    if len(kept) < 2:
        raise NoTableError(
            tr(
                "The table needs at least two columns, an input and a label. "
                "Separate them with commas, semicolons, tabs or spaces."
            )
        )
    if not store.lines:
        raise NoTableError(tr("The table has column names but no data. Add rows below them."))
    header = [layout.header[j] for j in kept]
    columns: list[TextColumn] = []
    for j, name in zip(kept, unique_names(header), strict=True):
        columns.append(TextColumn(name, store.starts, store.packed[j], separator, columns))
    return Table(
        columns,
        store.lines,
        unnamed=frozenset(j for j, name in enumerate(header) if not name.strip()),
        label=kept.index(layout.label) if layout.label in kept else None,
        misfits=misfits,
    )
