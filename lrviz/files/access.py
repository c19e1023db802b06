"""Reading a file's bytes, and saying why a file cannot be read or written."""

import sys
from pathlib import Path

from lrviz.core.words import InputError, tr

_SHARING_VIOLATION = 32  # Windows' error for a file that another program has open

_files_read: set[Path] = set()


def contents(path: Path, most_bytes: int, too_large: InputError) -> bytes:
    try:
        if path.is_dir():
            raise InputError(tr("“{path}” is a folder. Choose a file in it.", path=path))
        size = path.stat().st_size
        if size <= most_bytes:
            with path.open("rb") as stream:
                data = stream.read(-1 if size else most_bytes + 1)  # a pipe does not tell its size
            if len(data) <= most_bytes:
                _files_read.add(path.absolute())
                return data
        raise too_large
    except FileNotFoundError:
        message = tr("There is no file “{path}”. Check its name and folder.", path=path)
    except PermissionError:
        check_not_held(path)
        message = tr("You have no permission to read “{path}”. Change its permissions.", path=path)
    except OSError as error:
        message = tr("“{path}” cannot be read: {reason}.", path=path, reason=error.strerror)
    except MemoryError:
        raise too_little_memory(path) from None
    raise InputError(message)


def check_not_read(path: Path) -> None:
    """Refuse to export over a table, an image or a lecture that has been read, by any name."""
    if any(_is_same_file(path, read) for read in list(_files_read)):
        reason = tr("{name} is a file that lrviz has read. Export to another name.", name=path.name)
        raise InputError(reason)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):  # either may be missing, or be no name for a file
        return False


def too_little_memory(path: Path | str) -> InputError:
    return InputError(tr("“{path}” does not fit in this computer's free memory.", path=path))


def check_not_held(path: Path) -> None:
    """Windows denies access to a file that is open elsewhere; only renaming it tells that apart."""
    try:
        if sys.platform == "win32":
            path.rename(path)
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            raise InputError(
                tr(
                    "“{name}” is open in another program, such as Excel. Close it there first.",
                    name=path.name,
                )
            ) from error
