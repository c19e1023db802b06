"""The files that a Markdown lecture reads: only those in or below its own folder."""

from pathlib import Path

from lrviz.core.words import InputError, tr
from lrviz.files.access import contents

MAX_IMAGE_BYTES = 20 * 2**20
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp")

Stamp = tuple[int, int] | None  # a file's time of change and its size; None if it is not there


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def read_image(path: Path) -> bytes:
    if path.suffix.lower() not in IMAGE_SUFFIXES:
        kinds = ", ".join(IMAGE_SUFFIXES)
        raise InputError(tr("An image must be one of: {kinds}.", kinds=kinds))
    most = MAX_IMAGE_BYTES // 2**20
    too_large = tr("{name} is over {most} MB, the limit for an image.", name=path.name, most=most)
    return contents(path, MAX_IMAGE_BYTES, InputError(too_large))


class Folder:
    def __init__(self, lecture: Path) -> None:
        self._path = lecture.parent.resolve()
        self.stamps = {lecture: stamp_of(lecture)}  # of every file looked for, as it was then

    def file(self, name: str) -> Path:
        outside = tr(
            "“{name}” is outside the lecture's folder. Put it beside the lecture.", name=name[:200]
        )
        relative = Path(name.replace("\\", "/"))
        # Before resolving it, which on Windows would call on any server that it names.
        if relative.anchor and not relative.is_relative_to(self._path):
            raise InputError(outside)
        try:
            path = (self._path / relative).resolve()
        except (OSError, ValueError, RuntimeError):
            raise InputError(tr("“{name}” is not a file's name.", name=name[:200])) from None
        if not path.is_relative_to(self._path):
            raise InputError(outside)
        self.stamps.setdefault(path, stamp_of(path))
        return path

    def has(self, name: str) -> bool:
        path = self.file(name)
        return self.stamps[path] is not None and path.is_file()
