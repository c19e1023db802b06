"""Workbooks and the files of statistical programs, which `reader_process` reads."""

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
from lrviz.files.tables.encodings import encoding_of
from lrviz.files.tables.layout import Layout
from lrviz.files.tables.limits import MAX_BYTES, MAX_CELL_CHARACTERS, too_many_bytes
from lrviz.files.tables.lookup import find_sheet
from lrviz.files.tables.table import Table

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
SIGNATURES = {  # by the name of pyreadstat's reader, or else of the extra that installs a reader
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",  # xlsx, xlsb and ods; xls
    "sav": rb"\$FL[23]@",
    "dta": rb"<stata_dta>|[f-s][\x01\x02]\x01[\x00-\x01]",
    "xport": rb"HEADER RECORD\*{7}LIB(RARY|V8  ) HEADER",
    "sas7bdat": rb"\0{12}\xc2\xea\x81\x60",
    "matlab": rb"MATLAB 5\.0 MAT-file",
    "r": rb"RD[XAB][23]\r?\n|[XB]\n\0\0\0[\x02\x03]|A\r?\n[23]\r?\n\d{6}\s",
}
_PROGRAMS = {"sav": "SPSS", "dta": "Stata", "xport": "SAS", "sas7bdat": "SAS"}


def read_binary(data: bytes, kind: str, sheet: str | None, encoding: str | None) -> Table:
    """Return the table that `sheet` names, or else the first that has a column of numbers."""
    if kind in _PROGRAMS:
        return _read(data, kind, None, encoding)
    with _output(data, kind, None, encoding) as parts:
        sheets = tuple(next(parts))
    tables = []
    failure = NoTableError(tr("The file holds no table. Save a matrix, a data frame or a sheet."))
    for name in sheets if sheet is None else [sheets[find_sheet(sheet, sheets)]]:
        try:
            tables.append(replace(_read(data, kind, name, encoding), sheet=name, sheets=sheets))
        except NoTableError as error:
            failure = error
        else:
            if any(column.is_numeric for column in tables[-1].columns):
                return tables[-1]
    if not tables:
        raise failure
    return tables[0]


def _read(data: bytes, kind: str, sheet: str | None, given_encoding: str | None) -> Table:
    with _output(data, kind, sheet, given_encoding) as parts:
        declared, undecoded = next(parts)
        encoding = encoding_of(undecoded, given_encoding) if undecoded else None
        if encoding and encoding.guessed:
            return replace(_read(data, kind, sheet, encoding.name), encoding=encoding)
        layout = Layout(first_line=1, has_comments=False, **declared) if declared else None
        return replace(assemble(chain.from_iterable(parts), "", layout), encoding=encoding)


@contextmanager
def _output(
    data: bytes, kind: str, sheet: str | None, encoding: str | None
) -> Iterator[Iterator[Any]]:
    arguments = json.dumps([kind, MAX_BYTES, MAX_CELL_CHARACTERS, sheet, encoding])
    command = [sys.executable, "-P", reader_process.__file__, arguments]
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
    if b"ModuleNotFoundError" in errors and kind == "workbook":
        text = tr(
            "Workbooks need the python-calamine package. Install it, or save the table as CSV."
        )
    elif b"ModuleNotFoundError" in errors:
        text = tr(
            "This {program} file needs the extra “{kind}”. Install lrviz again with [{kind}] after "
            "its name or folder, or save the table as CSV."
        )
    elif status == reader_process.LOCKED:
        text = tr("The workbook has a password. Save a copy without one.")
    elif status == reader_process.TOO_MANY_CELLS or b"memory allocation" in errors:
        text = tr(
            "A sheet spans too many rows and columns to fit in memory. "
            "Delete stray cells far from the table, or save the table as CSV."
        )
    elif kind == "workbook":
        text = tr(
            "The file is a damaged workbook, or a document of another kind. "
            "Save the table again as .xlsx or CSV."
        )
    elif kind in _PROGRAMS:
        text = tr("This {program} file is damaged, or needs --encoding. Save it again, or as CSV.")
    else:
        text = tr("This {program} file is damaged, or holds more than data. Save the table alone.")
    return InputError(text.format(program=_PROGRAMS.get(kind, kind.upper()), kind=kind))
