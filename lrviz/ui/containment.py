"""Keeping an exception from escaping into Qt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def contained() -> Iterator[None]:
    """For a method that Qt calls, as a decorator or a block: report any exception here and now.

    PySide carries one that escapes through every other override of the same event, and may crash.
    """
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
