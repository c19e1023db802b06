"""Workbooks and the files of SPSS and Stata, which `reader_process` reads."""

import json
import marshal
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain
from typing import IO, Any

from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables import reader_process
from lrviz.files.tables.assembly import NoTableError, assemble
from lrviz.files.tables.cells import tidy
from lrviz.files.tables.layout import Layout
from lrviz.files.tables.limits import MAX_BYTES, MAX_CELL_CHARACTERS, too_many_bytes
from lrviz.files.tables.lookup import find_sheet
from lrviz.files.tables.table import Table

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def read_workbook(data: bytes, sheet: str | None) -> Table:
    """The named sheet, or else the first that has a column of numbers."""
    with _output(data, "workbook") as parts:
        sheets = tuple(next(parts))
    if sheet is not None:
        return _read_sheet(data, sheets[find_sheet(sheet, sheets)], sheets)
    if len(sheets) == 1:
        return _read_sheet(data, sheets[0], sheets)
    first = None
    for name in sheets:
        with suppress(NoTableError):
            table = _read_sheet(data, name, sheets)
            if any(column.is_numeric for column in table.columns):
                return table
            first = first or table
    if first is None:
        raise InputError(tr("No sheet holds a table. Give one an input column and a label column."))
    return first


def read_variables(data: bytes, kind: str) -> Table:
    """From a "sav" or "dta" file. Classes are sorted by their codes, and named by their labels."""
    with _output(data, kind) as parts:
        variables = next(parts)
        titles = {
            j: {code: tidy(title) for code, title in labels.items()}
            for j, (_, labels) in enumerate(variables)
            if len(set(map(tidy, labels.values()))) == len(labels)
        }
        layout = Layout([name for name, _ in variables], 1, has_comments=False, titles=titles)
        return assemble(chain.from_iterable(parts), "", layout)


def _read_sheet(data: bytes, sheet: str, sheets: tuple[str, ...]) -> Table:
    with _output(data, "workbook", json.dumps(sheet)) as parts:
        table = assemble(chain.from_iterable(parts), "")
    return replace(table, sheet=sheet, sheets=sheets)


@contextmanager
def _output(data: bytes, kind: str, *sheet: str) -> Iterator[Iterator[Any]]:
    limits = map(str, (MAX_BYTES, MAX_CELL_CHARACTERS))
    command = [sys.executable, "-P", reader_process.__file__, kind, *limits, *sheet]
    with (
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        source.write(data)
        source.seek(0)
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each would reserve memory
        with subprocess.Popen(
            command,
            stdin=source,
            stdout=output,
            stderr=errors,
            env=one_thread,
            creationflags=_NO_CONSOLE,
        ) as child:
            try:
                while child.returncode is None:
                    report()
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(0.02)
            finally:
                child.kill()  # if the user has cancelled
        if child.returncode:
            errors.seek(0)
            raise _failure(kind, child.returncode, errors.read())
        yield _parts(output)


def _parts(output: IO[bytes]) -> Iterator[Any]:
    size = output.seek(0, os.SEEK_END)
    output.seek(0)
    while output.tell() < size:
        report(output.tell() / size)
        yield marshal.loads(marshal.load(output))


def _failure(kind: str, status: int, errors: bytes) -> InputError:
    if status == reader_process.TOO_MANY_BYTES or b"MemoryError" in errors:
        return too_many_bytes()
    if kind != "workbook":
        program = "SPSS" if kind == "sav" else "Stata"
        return InputError(
            tr("This {program} file is damaged. Save it again, or as CSV.", program=program)
        )
    if status == reader_process.LOCKED:
        return InputError(tr("The workbook has a password. Save a copy without one."))
    if status == reader_process.NO_READER:
        return InputError(
            tr("Workbooks need the python-calamine package. Install it, or save the table as CSV.")
        )
    if status == reader_process.TOO_MANY_CELLS or b"memory allocation" in errors:
        return InputError(
            tr(
                "A sheet spans too many rows and columns to fit in memory. "
                "Delete stray cells far from the table, or save the table as CSV."
            )
        )
    return InputError(
        tr(
            "The file is a damaged workbook, or a document of another kind. "
            "Save the table again as .xlsx or CSV."
        )
    )
