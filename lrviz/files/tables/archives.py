"""A table that has been compressed, or put in a .zip."""

import io
import zipfile
from importlib import import_module
from pathlib import PurePosixPath
from typing import IO

from lrviz.core.progress import report
from lrviz.core.words import InputError, tr
from lrviz.files.tables.limits import MAX_BYTES, too_many_bytes
from lrviz.files.tables.lookup import find_sheet

_MODULES = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ": "lzma"}  # by their first bytes
_WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml", "xl/workbook.bin"}
_NOT_TABLES = ("readme", "license", "licence", "index", ".")
_PROSE = (".names", ".md", ".pdf", ".html")
_READ_BYTES = 2**22

Unpacked = tuple[bytes, str | None, tuple[str, ...]]  # a file, its name, and those of all the files


def unpacked(data: bytes, wanted: str | None) -> Unpacked:
    """The file inside: the one `wanted`, or the largest. Anything else comes back as it is."""
    try:
        for signature, module in _MODULES.items():
            if data.startswith(signature):
                return _read(import_module(module).open(io.BytesIO(data))), None, ()
        if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if not _WORKBOOK_PARTS & set(archive.namelist()):
                return _member(archive, wanted)
    except InputError:
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise InputError(
            tr("The archive is damaged, or of an unusual kind. Unpack the table, and open that.")
        ) from error
    return data, None, ()


def _member(archive: zipfile.ZipFile, wanted: str | None) -> Unpacked:
    files = [file for file in archive.infolist() if not file.is_dir() and _may_be_table(file)]
    if not files:
        raise InputError(tr("The archive holds no table."))
    files.sort(key=lambda file: -file.file_size)
    names = tuple(file.filename for file in files)
    file = files[0 if wanted is None or len(files) == 1 else find_sheet(wanted, names)]
    if file.flag_bits & 1:
        raise InputError(tr("The archive has a password. Unpack the table, and open that."))
    return _read(archive.open(file)), file.filename, names if len(files) > 1 else ()


def _may_be_table(file: zipfile.ZipInfo) -> bool:
    name = PurePosixPath(file.filename).name.casefold()
    return not (name.startswith(_NOT_TABLES) or name.endswith(_PROSE))


def _read(stream: IO[bytes]) -> bytes:
    parts: list[bytes] = []
    with stream:
        while part := stream.read(_READ_BYTES):
            report()
            parts.append(part)
            if sum(map(len, parts)) > MAX_BYTES:
                raise too_many_bytes()
    return b"".join(parts)
