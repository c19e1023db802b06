"""From a file, or from pasted text, to a Table."""

import io
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from lrviz.core.dataset import MAX_ROWS
from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables.assembly import assemble
from lrviz.files.tables.declared import arff_layout
from lrviz.files.tables.limits import MAX_BYTES, too_many_bytes, too_many_rows
from lrviz.files.tables.splitting import chunks, detect_dialect, split
from lrviz.files.tables.table import Table
from lrviz.files.tables.workbook import SIGNATURES, read_workbook

ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp1252")  # GB 18030 includes GBK
_SPARE_LINES = 1_000  # for titles and notes


def read_table(path: Path, *, sheet: str | None = None, encoding: str | None = None) -> Table:
    data = _contents(path)
    if data.startswith(SIGNATURES):
        del data
        return replace(read_workbook(path, sheet), name=path.name)
    if sheet is not None:
        raise InputError(
            tr("“{name}” is not a workbook, so it has no sheet to choose.", name=path.name)
        )
    encoding = encoding or _encoding_of(data)
    if encoding is None:
        raise InputError(
            tr(
                "“{name}” is a binary file, not a table. Save the data as CSV or .xlsx.",
                name=path.name,
            )
        )
    return replace(_read_text(data, encoding), name=path.name, encoding=encoding)


def read_pasted(text: str) -> Table:
    return replace(_read_text(text.encode(errors="replace"), "utf-8"), name=tr("Pasted cells"))


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(tr("“{path}” is a folder. Choose a file in it.", path=path))
        if path.stat().st_size > MAX_BYTES:
            raise too_many_bytes()
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)  # a pipe does not tell its size
    except FileNotFoundError:
        message = tr("There is no file “{path}”. Check its name and folder.", path=path)
    except PermissionError:
        message = tr(
            "You have no permission to read “{path}”. "
            "Close it in other programs, or change its permissions.",
            path=path,
        )
    except OSError as error:
        message = tr("“{path}” cannot be read: {reason}.", path=path, reason=error.strerror)
    raise InputError(message)


def _encoding_of(data: bytes) -> str | None:
    import chardet

    return chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]


def _read_text(data: bytes, encoding: str) -> Table:
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    if (_count(data, b"\n") or _count(data, b"\r")) > MAX_ROWS + _SPARE_LINES:
        raise too_many_rows()
    source = io.BytesIO(data)
    try:
        stream = io.TextIOWrapper(source, encoding, errors="replace")
        pieces = chunks(stream, lambda: report(source.tell() / len(data)))
        start = "".join(islice(pieces, 2))
    except (LookupError, ValueError):  # no such encoding, or UTF-16 without its byte order
        raise InputError(
            tr(
                "The file cannot be read in the encoding “{name}”. Choose one of: {names}.",
                name=encoding,
                names=", ".join(ENCODINGS),
            )
        ) from None
    layout, text = arff_layout(start) or (None, start)
    dialect = detect_dialect(text, is_arff=layout is not None)
    rows = split(chain([text], pieces), dialect, layout.first_line if layout else 1)
    return assemble(rows, dialect.separator, layout)


def _count(data: bytes, byte: bytes) -> int:
    """In steps, between which other threads can run."""
    return sum(data.count(byte, start, start + 2**22) for start in range(0, len(data), 2**22))
