"""The files that a Markdown lecture reads: only those in or below its own folder."""

from pathlib import Path
from typing import NamedTuple

from lrviz.core.words import InputError, tr

Stamp = tuple[int, int] | None  # a file's time of change and its size; None if it is not there


class Version(NamedTuple):
    """A file as it was at some time. Whatever was made from it holds while this stays the same."""

    path: Path
    stamp: Stamp


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


class Folder:
    """A lecture's folder adds each file that is looked for to `stamps`, so it can be followed."""

    def __init__(self, lecture: Path, stamps: dict[Path, Stamp]) -> None:
        self.path = lecture.parent.resolve()
        self._stamps = stamps

    def file(self, name: str) -> Path:
        outside = tr(
            "“{name}” is outside the lecture's folder. Put it beside the lecture.", name=name[:200]
        )
        relative = Path(name.replace("\\", "/"))
        # Before resolving it, which on Windows would call on any server that it names.
        if relative.anchor and not relative.is_relative_to(self.path):
            raise InputError(outside)
        try:
            path = (self.path / relative).resolve()
        except (OSError, ValueError, RuntimeError):
            raise InputError(tr("“{name}” is not a file's name.", name=name[:200])) from None
        if not path.is_relative_to(self.path):
            raise InputError(outside)
        self._stamps.setdefault(path, stamp_of(path))
        return path

    def version(self, name: str) -> Version:
        path = self.file(name)
        return Version(path, self._stamps[path])

    def has(self, name: str) -> bool:
        path, stamp = self.version(name)
        return stamp is not None and path.is_file()
