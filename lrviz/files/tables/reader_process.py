"""A script that reads a workbook, or a file of SPSS or Stata, from its standard input.

It runs as a process of its own because the libraries allocate whatever a file asks for, and abort
if that fails. It imports nothing of lrviz, to start quickly. It prints, with `marshal`, a list of
names and then lists of numbered rows.

    reader_process.py workbook|sav|dta MOST_BYTES MOST_CHARACTERS [SHEET_AS_JSON]
"""

import json
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

TOO_MANY_BYTES, TOO_MANY_CELLS, LOCKED, NO_READER = 10, 11, 12, 13  # exit statuses
_MOST_MEMORY = 1700 * 2**20
_BYTES_A_NUMBER = 8
_CELLS_A_BATCH = 50_000
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # the name of the part that a password locks

Rows = Iterable[Sequence[object]]


def _cell(value: object, most_characters: int) -> str | float:
    if isinstance(value, bool):
        return str(value).upper()
    if value is None or value != value:
        return ""
    if isinstance(value, float | int):
        return float(value)
    return " ".join(str(value)[:most_characters].replace("\0", "\ufffd").split())


def _sheet_names(book: "CalamineWorkbook") -> list[str]:
    """The worksheets that hold anything, hidden ones last."""
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum

    def has_cells(name: str) -> bool:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=False).height > 0
        except (CalamineError, OSError):  # to be told if this sheet is chosen
            return True

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets if len(sheets) == 1 or has_cells(sheet.name)]


def _workbook(source: BinaryIO, most_bytes: int, sheet: str) -> tuple[object, Rows]:
    """The names of its sheets, or the rows of one."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook, PasswordError
    except ImportError:
        sys.exit(NO_READER)

    if zipfile.is_zipfile(source):
        if sum(member.file_size for member in zipfile.ZipFile(source).infolist()) > most_bytes:
            sys.exit(TOO_MANY_BYTES)
    elif source.seek(0) == 0 and _ENCRYPTED in source.read():
        sys.exit(LOCKED)
    source.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(source)  # so that the content tells the format
        if not sheet:
            return _sheet_names(book), []
        return [], book.get_sheet_by_name(json.loads(sheet), load_merged_cells=False).iter_rows()
    except PasswordError:
        sys.exit(LOCKED)
    except CalamineError as error:
        sys.exit(TOO_MANY_CELLS if "limit" in str(error) else 1)


def _variables(source: BinaryIO, most_bytes: int, kind: str) -> tuple[object, Rows]:
    """Each variable's name with the titles of its codes, and the rows."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if kind == "sav" else pyreadstat.read_dta
    about = read(source, metadataonly=True, output_format="dict")[1]
    if (about.number_rows or 0) * (about.number_columns or 0) * _BYTES_A_NUMBER > most_bytes:
        sys.exit(TOO_MANY_BYTES)
    source.seek(0)
    columns, about = read(source, output_format="dict")
    names = [(name, dict(about.variable_value_labels.get(name, {}))) for name in columns]
    return names, zip(*columns.values(), strict=True)


def _batches(rows: Rows, most_characters: int) -> Iterator[list[tuple[int, list[str | float]]]]:
    numbered = (
        (number, [_cell(value, most_characters) for value in row])
        for number, row in enumerate(rows, 1)
        if row.count("") < len(row)
    )
    for first in numbered:
        yield [first, *islice(numbered, _CELLS_A_BATCH // len(first[1]))]


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= inherited < _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main(kind: str, most_bytes: str, most_characters: str, sheet: str = "") -> None:
    _limit_memory()
    source, out, room = sys.stdin.buffer, sys.stdout.buffer, int(most_bytes)
    if kind == "workbook":
        names, rows = _workbook(source, room, sheet)
    else:
        names, rows = _variables(source, room, kind)
    out.write(marshal.dumps(marshal.dumps(names)))  # type: ignore[arg-type]
    for batch in _batches(rows, int(most_characters)):
        # Wrapped as bytes, since marshal reads anything else from a file a few bytes at a time.
        out.write(marshal.dumps(marshal.dumps(batch)))
        if out.tell() > 2 * room:  # the rows' numbers and the cells' types take as much again
            sys.exit(TOO_MANY_BYTES)


if __name__ == "__main__":
    main(*sys.argv[1:])
