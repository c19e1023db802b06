"""A script that prints a workbook's sheet names as JSON, or one of its sheets as CSV.

It runs as a process of its own because calamine allocates a sheet's whole rectangle, however
few cells are filled, and aborts if that fails. It imports nothing of lrviz, to start quickly.

    sheet_process.py FILE MOST_BYTES [SHEET_AS_JSON]
"""

import csv
import json
import re
import sys
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

TOO_MANY_BYTES, TOO_MANY_CELLS, LOCKED = 10, 11, 12  # exit statuses
_MOST_MEMORY = 1700 * 2**20
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")  # 1.234 can mean 1234; 1.2340 cannot


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if _LIKE_THOUSANDS.fullmatch(text) else text
    if isinstance(cell, bool):
        return str(cell).upper()
    return " ".join(str(cell).replace("\0", "\ufffd").split())  # one line for each row of the sheet


def _sheet_names(book: "CalamineWorkbook") -> list[str]:
    """The sheets that hold anything, hidden ones last."""
    from python_calamine import CalamineError, SheetVisibleEnum

    def has_cells(name: str) -> bool:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=False).height > 0
        except CalamineError:  # to be told if this sheet is chosen
            return True

    sheets = sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets if len(sheets) == 1 or has_cells(sheet.name)]


def main(file: str, most_bytes: str, sheet: str = "") -> int:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    if sys.platform == "linux":
        import resource

        inherited, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= inherited < _MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > int(most_bytes):
                return TOO_MANY_BYTES
    with (
        Path(file).open("rb") as stream,  # so that the content, not the name, tells the format
        open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out,
    ):
        try:
            book = CalamineWorkbook.from_filelike(stream)
            if not sheet:
                json.dump(_sheet_names(book), out)
                return 0
            cells = book.get_sheet_by_name(json.loads(sheet), load_merged_cells=False)
        except PasswordError:
            return LOCKED
        except CalamineError as error:
            return TOO_MANY_CELLS if "limit" in str(error) else 1
        writer, written = csv.writer(out, lineterminator="\n"), 0
        for row in cells.iter_rows():
            written += writer.writerow(map(_text, row) if row.count("") < len(row) else ())
            if written > int(most_bytes):
                return TOO_MANY_BYTES
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
