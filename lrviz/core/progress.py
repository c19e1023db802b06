"""How long work reports its progress, and is cancelled, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


class Cancelled(BaseException):
    """Raised by a listener to abandon the work. Not an Exception, so no handler swallows it."""


def report(fraction: float | None = None) -> None:
    """Say that the work goes on, and how much of it is done if that is known."""
    if listener := _listener.get():
        listener(fraction)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
