"""Excel and OpenDocument workbooks."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables import sheet_process
from lrviz.files.tables.assembly import NoTableError, assemble
from lrviz.files.tables.limits import MAX_BYTES, too_many_bytes
from lrviz.files.tables.lookup import find_name, listing
from lrviz.files.tables.splitting import Dialect, chunks, split
from lrviz.files.tables.table import Table

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, xlsb and ods; xls


def read_workbook(path: Path, sheet: str | None) -> Table:
    """The named sheet, or else the first that has a column of numbers."""
    with _output(path) as text:
        sheets = tuple(json.load(text))
    if sheet is not None:
        index = find_name(sheet, sheets)
        if index is None:
            raise InputError(
                tr(
                    "There is no sheet “{sheet}” with data. Choose one of: {sheets}.",
                    sheet=sheet,
                    sheets=listing(sheets),
                )
            )
        return _read_sheet(path, sheets[index], sheets)
    if len(sheets) == 1:
        return _read_sheet(path, sheets[0], sheets)
    first = None
    for name in sheets:
        with suppress(NoTableError):
            table = _read_sheet(path, name, sheets)
            if any(column.is_numeric for column in table.columns):
                return table
            first = first or table
    if first is None:
        raise InputError(tr("No sheet holds a table. Give one an input column and a label column."))
    return first


def _read_sheet(path: Path, sheet: str, sheets: tuple[str, ...]) -> Table:
    with _output(path, json.dumps(sheet)) as text:
        table = assemble(split(chunks(text, report), Dialect(",")), separator="")
    return replace(table, sheet=sheet, sheets=sheets)


@contextmanager
def _output(path: Path, *sheet: str) -> Iterator[IO[str]]:
    command = [sys.executable, "-P", sheet_process.__file__, str(path), str(MAX_BYTES), *sheet]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors) as child,
    ):
        try:
            while child.returncode is None:
                report()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.02)
        finally:
            child.kill()  # if the user has cancelled
        if child.returncode:
            errors.seek(0)
            raise _failure(child.returncode, errors.read())
        output.seek(0)
        yield output


def _failure(status: int, errors: bytes) -> InputError:
    if status == sheet_process.TOO_MANY_BYTES:
        return too_many_bytes()
    if status == sheet_process.LOCKED:
        return InputError(tr("The workbook has a password. Save a copy without one."))
    if status == sheet_process.TOO_MANY_CELLS or b"memory allocation" in errors:
        return InputError(
            tr(
                "A sheet spans too many rows and columns to fit in memory. "
                "Delete stray cells far from the table, or save the table as CSV."
            )
        )
    return InputError(
        tr(
            "The file is a damaged workbook, or an archive of another kind. "
            "Save the table again as .xlsx or CSV."
        )
    )
