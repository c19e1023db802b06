"""Keeping an exception from escaping into Qt."""

import sys
from contextlib import ContextDecorator
from types import TracebackType


class contained(ContextDecorator):
    """For a method that Qt calls, as a decorator or a block: report any exception here and now.

    PySide carries one that escapes through every other override of the same event, and may crash.
    """

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if isinstance(error, Exception):
            sys.excepthook(type(error), error, trace)
        return isinstance(error, Exception)
