"""A script that reads a workbook, or a statistical program's file, from its standard input.

It runs as a process of its own because the libraries allocate whatever a file asks for, and abort
if that fails. It imports only what the file needs, to start quickly. Its one argument is those of
`main`, as JSON. With `marshal`, it prints the sheets' names if none is chosen. Otherwise it prints
the fields of a Layout with any text of unknown encoding, and then lists of numbered rows.
"""

import json
import marshal
import struct
import sys
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

TOO_MANY_BYTES, TOO_MANY_CELLS, LOCKED = 10, 11, 12  # exit statuses
_FEW_CODES = 10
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


def _workbook(source: BinaryIO, most_bytes: int, sheet: str | None) -> tuple[object, Rows]:
    """The names of its sheets, or the rows of one."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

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
        return ({}, b""), book.get_sheet_by_name(sheet, load_merged_cells=False).iter_rows()
    except PasswordError:
        sys.exit(LOCKED)
    except CalamineError as error:
        sys.exit(TOO_MANY_CELLS if "limit" in str(error) else 1)


def _variables(
    source: BinaryIO, most_bytes: int, kind: str, encoding: str | None
) -> tuple[object, Rows]:
    """Return the description and the rows of a file of SPSS, Stata or SAS."""
    import pyreadstat

    # Where a file need not declare its encoding, Latin-1 hands over its bytes as they are.
    is_raw = bool(encoding) or kind in ("dta", "xport")
    options = {"output_format": "dict", "encoding": "ISO-8859-1" if is_raw else None}
    read = getattr(pyreadstat, f"read_{kind}")
    about = read(source, metadataonly=True, **options)[1]
    if (about.number_rows or 0) * (about.number_columns or 0) * _BYTES_A_NUMBER > most_bytes:
        sys.exit(TOO_MANY_BYTES)
    source.seek(0)
    columns, about = read(source, **options)
    texts: dict[str, str] = {}

    def decoded(value: Any) -> Any:
        if is_raw and isinstance(value, str) and value not in texts:
            texts[value] = value.encode("latin-1").decode(encoding or "utf-8", "replace")
        return texts.get(value, value)

    header = list(map(decoded, columns))
    declared = {}
    for j, (name, values) in enumerate(columns.items()):
        labels = about.variable_value_labels.get(name, {}).items()
        titles = {decoded(code): " ".join(decoded(title).split()) for code, title in labels}
        if about.readstat_variable_types[name] == "string" and about.variable_storage_width[name]:
            values[:] = map(decoded, values)  # Stata's strL has no width, and comes decoded
        declared[j] = _coding(values, titles, about.variable_measure.get(name) == "nominal")
    count = _weights(source, about.original_variable_types.values()) if kind == "sav" else None
    layout = {"header": header, "declared": declared, "count": count}
    return (layout, "\n".join(texts).encode("latin-1")), zip(*columns.values(), strict=True)


def _coding(values: list[Any], titles: dict[Any, str], is_nominal: bool) -> dict[str, object]:
    """Return the titles of a column's codes, and whether the codes stand for categories."""
    codes = (
        {code for code in values if isinstance(code, float | int)} if titles or is_nominal else ()
    )
    recur = len(codes) <= max(_FEW_CODES, len(values) / 2) and all(code % 1 == 0 for code in codes)
    is_category = bool(codes) and ((is_nominal and recur) or all(code in titles for code in codes))
    are_distinct = len(set(titles.values())) == len(titles)
    return {"titles": titles if are_distinct else {}, "is_category": is_category}


def _weights(source: BinaryIO, formats: Iterable[str]) -> int | None:
    """Return the column of SPSS's WEIGHT BY, which the header gives as a slot of 8 bytes."""
    source.seek(64)
    header = source.read(16)
    (slot,) = struct.unpack("<12xi" if header[0] else ">12xi", header)
    widths = [int(form[1:]) if form[0] == "A" and form[1:].isdigit() else 8 for form in formats]
    # Text of more than 255 bytes is stored in parts of 256, each of which counts for 252.
    sizes = [width + 4 * ((width - 1) // 252) if width > 255 else width for width in widths]
    starts = list(accumulate(((size + 7) // 8 for size in sizes), initial=1))
    return starts.index(slot) if slot else None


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


def main(
    kind: str, room: int, most_characters: int, sheet: str | None, encoding: str | None
) -> None:
    _limit_memory()
    source = sys.stdin.buffer
    out = sys.stdout.buffer
    if kind == "workbook":
        about, rows = _workbook(source, room, sheet)
    elif kind in ("matlab", "r"):
        from lrviz.files.tables.workspaces import read_workspace

        about, rows = read_workspace(source, kind, sheet, encoding)
    else:
        about, rows = _variables(source, room, kind, encoding)
    out.write(marshal.dumps(marshal.dumps(about)))  # type: ignore[arg-type]
    for batch in _batches(rows, most_characters):
        # Wrapped as bytes, since marshal reads anything else from a file a few bytes at a time.
        out.write(marshal.dumps(marshal.dumps(batch)))
        if out.tell() > 2 * room:  # the rows' numbers and the cells' types take as much again
            sys.exit(TOO_MANY_BYTES)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
