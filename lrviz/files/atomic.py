"""Writing a file so that a failure leaves the old one whole."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lrviz.core.words import InputError, tr
from lrviz.files.access import check_not_held

_DRAFT = re.compile(r"\.lrviz-[0-9a-f]{8}(\.\w+)?")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.with_name(f".lrviz-{os.urandom(4).hex()}{path.suffix}")
    try:
        clear_drafts(target.parent)
        _lock_of(draft).touch(exist_ok=False)  # or the lock would make a missing folder
        with _owning(draft):
            draft.touch(exist_ok=False)
            if target.exists():
                target.open("ab").close()  # a read-only file is not ours to replace
                shutil.copymode(target, draft)
            yield draft
            with draft.open("ab") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except OSError as error:
        check_not_held(target)
        raise InputError(
            tr(
                "Could not write {path}: {reason}. Nothing was changed; try another folder.",
                path=path,
                reason=error.strerror or error,
            )
        ) from error


def clear_drafts(folder: Path) -> None:
    """Remove those whose writer was killed, which leaves their locks free."""
    for draft in folder.glob(".lrviz-*"):
        if _DRAFT.fullmatch(draft.name) and draft != _lock_of(draft):
            with suppress(OSError), _owning(draft):  # a lock that is held raises TimeoutError
                pass


def _lock_of(draft: Path) -> Path:
    return draft.with_suffix(".lock")


@contextmanager
def _owning(draft: Path) -> Iterator[None]:
    """Hold the draft's lock, and afterwards remove both."""
    from filelock import FileLock  # slow, and not needed for the first screen

    lock = FileLock(_lock_of(draft), blocking=False)
    lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            draft.unlink()
        lock.release()
        with suppress(OSError):
            _lock_of(draft).unlink()
