"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lrviz.core.words import InputError, tr


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.with_name(f".lrviz-{os.urandom(4).hex()}{path.suffix}")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            target.open("ab").close()  # a read-only file is not ours to replace
            shutil.copymode(target, draft)
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(
            tr(
                "Could not write {path}: {reason}. Nothing was changed; try another folder.",
                path=path,
                reason=error.strerror or error,
            )
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
