"""Keeping slow work from one reading of a lecture to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class Memo:
    """Results by their keys. A key must hold all that its result depends on."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._used: set[Hashable] = set()

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        if key not in self._results:
            self._results[key] = make()
        self._used.add(key)
        result: Result = self._results[key]
        return result

    def forget_unused(self) -> None:
        """Drop the results that no one has asked for since the last call of this."""
        self._results = {key: self._results[key] for key in self._used}
        self._used = set()
