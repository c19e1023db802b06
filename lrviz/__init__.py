"""Teach logistic regression at a projector."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lrviz.api.calls import fit, show

__all__ = ["fit", "show"]


def __getattr__(name: str) -> object:
    """On first use, since the command line must set up NumPy before it is imported."""
    if name not in __all__:
        raise AttributeError(f"module 'lrviz' has no attribute {name!r}")
    from lrviz.api import calls

    return getattr(calls, name)


def __dir__() -> list[str]:
    return __all__
