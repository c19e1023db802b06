"""From a file, or from pasted text, to a Table. The content tells the format."""

import io
import re
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.progress import report
from lrviz.core.words import InputError, later, tr
from lrviz.files.access import contents
from lrviz.files.tables import arff, libsvm
from lrviz.files.tables.archives import unpacked
from lrviz.files.tables.assembly import assemble
from lrviz.files.tables.binary_formats import SIGNATURES, read_binary
from lrviz.files.tables.encodings import ENCODINGS, encoding_of
from lrviz.files.tables.limits import MAX_BYTES, too_many_bytes, too_many_rows
from lrviz.files.tables.separators import find_dialect
from lrviz.files.tables.splitting import chunks, split
from lrviz.files.tables.table import Table

_SPARE_LINES = 1_000  # for titles and notes
_UNREAD = {  # by how they begin
    rb"MATLAB 7\.3 MAT-file|# Created by Octave(?>.*?\n# name: ){2}": later(
        "lrviz cannot read the format of “{name}”. In MATLAB or Octave, save it again with -v7."
    ),
    rb".{36}ENCRYPTED": later("“{name}” has a password. Save a copy without one."),
    rb".{257}ustar|Rar!\x1a|7z\xbc\xaf": later(
        "“{name}” is an archive that lrviz cannot unpack. Unpack the table, and open that."
    ),
}


def read_table(path: Path, *, sheet: str | None = None, encoding: str | None = None) -> Table:
    """`sheet` names a workbook's sheet, or one of an archive's several files."""
    data, member, members = unpacked(contents(path, MAX_BYTES, too_many_bytes()), sheet)
    table = _read(data, path.name, None if members else sheet, encoding)
    return replace(table, sheet=member, sheets=members) if members else table


def read_pasted(text: str) -> Table:
    return replace(_read_text(text.encode(errors="replace"), "utf-8"), name=tr("Pasted cells"))


def _read(data: bytes, name: str, sheet: str | None, given_encoding: str | None) -> Table:
    for kind, signature in SIGNATURES.items():
        if re.match(signature, data):
            return replace(read_binary(data, kind, sheet, given_encoding), name=name)
    if sheet is not None:
        raise InputError(tr("“{name}” is not a workbook, so it has no sheet to choose.", name=name))
    for signature, message in _UNREAD.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(tr(message, name=name))
    encoding = encoding_of(data, given_encoding)
    if encoding is None:
        raise InputError(
            tr("“{name}” is a binary file, not a table. Save the data as CSV or .xlsx.", name=name)
        )
    return replace(_read_text(data, encoding.name), name=name, encoding=encoding)


def _read_text(data: bytes, encoding: str) -> Table:
    if len(data) > MAX_BYTES:
        raise too_many_bytes()
    if (data.count(b"\n") or data.count(b"\r")) > MAX_ROWS + _SPARE_LINES:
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
    whole = chain([start], pieces)
    if arff.START.match(start):
        return arff.read_arff("".join(whole))
    if libsvm.START.match(start):
        return libsvm.read_libsvm("".join(whole))
    dialect = find_dialect(start)
    return assemble(split(whole, dialect), dialect.separator)
