"""From rows of cells to a Table."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from lrviz.core.words import InputError, tr
from lrviz.files.tables import closing
from lrviz.files.tables.blocks import PackedCells, PackedText
from lrviz.files.tables.cells import Cell, is_number, text
from lrviz.files.tables.column import Column, Conventions, side_by_side
from lrviz.files.tables.layout import Layout, filled, find_layout, is_comment
from lrviz.files.tables.limits import check_size
from lrviz.files.tables.orange import orange_layout
from lrviz.files.tables.separators import BLANKS, holds_a_row
from lrviz.files.tables.table import Table, unique_names

CellRow = tuple[int, Sequence[Cell]]  # the line number, from 1, and the cells

_HEAD_ROWS = 200
_HEAD_CELLS = 60_000
_BLOCK_CELLS = 60_000
_SUSPECT_STARTS = frozenset(["", *" \t#%/`\xa0\u3000"])  # of a blank row or a comment


class NoTableError(InputError):
    """There is too little here to be a table, though another sheet may hold one."""


def assemble(rows: Iterator[CellRow], separator: str, layout: Layout | None = None) -> Table:
    """With no `separator`, the rows are not from text, and may hold numbers."""
    head = _head(rows)
    if not head:
        raise NoTableError(tr("There is no data: the table is empty. Choose one that has rows."))
    shown = [(line, list(map(text, cells))) for line, cells in head]
    declared = layout or orange_layout(shown)
    layout = declared or find_layout(shown, separator == BLANKS)
    width = len(layout.header)
    check_size(1, width)
    blocks = [(PackedText if separator else PackedCells)() for _ in range(width)]
    cells: list[Cell] = []  # those that are not yet packed
    lines = array("i")
    most_pending = _BLOCK_CELLS + closing.MOST_ROWS * width
    misfits, commented = {}, []
    for line, row in chain([row for row in head if row[0] >= layout.first_line], rows):
        if len(row) != width or str(row[0])[:1] in _SUSPECT_STARTS:
            texts = list(map(str, row))
            if not filled(texts):
                continue
            if layout.leaves_out(texts):
                if len(row) >= width and any(map(is_number, row)):  # it could pass for data
                    commented.append(line)
                continue
            fitted = _fitted(row, width, separator)
            if fitted is None:
                misfits[len(lines)] = len(row)
            row = fitted or [""] * width
        cells += row
        lines.append(line)
        if len(cells) > most_pending:
            _pack(cells, blocks, keep=closing.MOST_ROWS + 1)  # the last block must hold any footer
    _pack(cells, blocks, keep=0)
    table = _table(blocks, lines, layout, separator)
    may_close = table.columns and not declared
    footer, is_suspect = closing.closing_rows(table.columns) if may_close else (0, False)
    if footer:
        for each in blocks:
            each.drop_last(footer)
        table = replace(_table(blocks, lines[:-footer], layout, separator), footer=lines[-footer:])
    if len(table.columns) < 2:
        raise _one_column(shown[len(shown) // 2][1])
    if not lines:
        raise NoTableError(tr("The table has column names but no data. Add rows below them."))
    misfits = {row: count for row, count in misfits.items() if row < len(table)}
    suspect = lines[-1] if is_suspect else None
    return replace(table, misfits=misfits, commented=commented, suspect=suspect)


def _head(rows: Iterator[CellRow]) -> list[CellRow]:
    head: list[CellRow] = []
    count = size = 0
    for line, cells in rows:
        if filled(texts := list(map(str, cells))):
            head.append((line, cells))
            count += not is_comment(texts)
            size += len(cells)
            if count == _HEAD_ROWS or size > _HEAD_CELLS:
                break
    return head


def _fitted(row: Sequence[Cell], width: int, separator: str) -> Sequence[Cell] | None:
    """The row with `width` cells, or None if there is no telling which cell belongs where."""
    if separator == BLANKS:
        return row if len(row) == width else None
    used = [cell for cell in row if str(cell).strip()]
    if separator == "\t" and len(row) > width == len(used):  # aligned with extra tabs
        return used
    if any(str(cell).strip() for cell in row[width:]):
        return None
    return [*row[:width], *[""] * (width - len(row))]


def _pack(cells: list[Cell], blocks: Sequence[PackedCells], keep: int) -> None:
    """Move the cells, but for the last `keep` rows, into a new block of each column."""
    end = len(cells) - keep * len(blocks)
    for j, column in enumerate(blocks):
        column.append(cells[j : end : len(blocks)])
    del cells[:end]
    check_size(blocks[0].starts[-1], len(blocks))


def _table(
    blocks: Sequence[PackedCells], lines: Sequence[int], layout: Layout, separator: str
) -> Table:
    kept = [j for j, name in enumerate(layout.header) if _is_used(name, blocks[j])]
    header = [layout.header[j] for j in kept]
    columns = [
        Column(name, blocks[j], **layout.declared.get(j, {}))
        for j, name in zip(kept, unique_names(header), strict=True)
    ]
    places: dict[int | None, int] = {j: place for place, j in enumerate(kept)}
    return Table(
        side_by_side(columns, Conventions(separator)),
        lines,
        unnamed=frozenset(j for j, name in enumerate(header) if not name.strip()),
        label=places.get(layout.label),
        count=places.get(layout.count),
        ignored=frozenset(places[j] for j in layout.ignored if j in places),
    )


def _is_used(name: str, blocks: PackedCells) -> bool:
    every = map(blocks.block, range(len(blocks.packed)))
    return bool(name.strip()) or any(str(cell).strip() for block in every for cell in set(block))


def _one_column(row: list[str]) -> NoTableError:
    if any(map(holds_a_row, row)):
        return NoTableError(
            tr(
                "Each row is all in one cell. Split it, with Text to Columns in a spreadsheet, "
                "and save the table again."
            )
        )
    return NoTableError(
        tr(
            "The table needs at least two columns, an input and a label. "
            "Separate them with commas, semicolons, tabs or spaces."
        )
    )
