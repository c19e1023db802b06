"""Asking whether a formula can be set. That takes Qt, so the window supplies the means."""

from collections.abc import Callable

from lrviz.files.markdown.latex import Tex

_checker: Callable[[Tex], str | None] | None = None


def use_checker(checker: Callable[[Tex], str | None]) -> None:
    global _checker
    _checker = checker


def fault_of(tex: Tex) -> str | None:
    """Return why a formula cannot be set, or None if it can, or if nothing here draws formulas."""
    return _checker(tex) if _checker else None
