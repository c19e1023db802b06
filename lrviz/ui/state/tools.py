"""What the mouse does on the main plot. A new tool is a class here and a row in TOOLS."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, Protocol

from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats
from lrviz.core.words import later


class Dab(NamedTuple):
    """One touch of a brush."""

    rows: Callable[[], list[int]]  # the points under it
    scattered: Callable[[], Floats]  # a few places under it, at random
    k: int  # the class that a point placed here would have
    gesture: object


class Edits(Protocol):
    def add_points(self, x: ArrayLike, k: int, gesture: object = None) -> None: ...
    def erase(self, rows: list[int], gesture: object = None) -> None: ...
    def relabel(self, rows: list[int], gesture: object = None) -> None: ...


class Tool:
    name: ClassVar[str]  # of its command and its icon
    key: ClassVar[str]
    title: ClassVar[str]
    description: ClassVar[str]
    is_brush: ClassVar[bool] = True  # else a click adds a point, and a drag moves what it holds
    edits: ClassVar[bool] = True  # else it is for pointing things out, and never touches the data
    flows: ClassVar[bool] = False  # whether it goes on while the hand is still

    def apply(self, edits: Edits, dab: Dab) -> None:
        """What a brush does."""


class Add(Tool):
    name, key, title, description = "add", "A", later("Add"), later("Add and move points")
    is_brush = False


class Spray(Tool):
    name, key, title, description = "spray", "D", later("Spray"), later("Spray points")
    flows = True

    def apply(self, edits: Edits, dab: Dab) -> None:
        edits.add_points(dab.scattered(), dab.k, dab.gesture)


class Erase(Tool):
    name, key, title, description = "erase", "E", later("Erase"), later("Erase points")

    def apply(self, edits: Edits, dab: Dab) -> None:
        edits.erase(dab.rows(), dab.gesture)


class Relabel(Tool):
    name, key, title, description = "relabel", "R", later("Relabel"), later("Relabel points")

    def apply(self, edits: Edits, dab: Dab) -> None:
        edits.relabel(dab.rows(), dab.gesture)


class Pointer(Tool):
    name, key, title, description = "pointer", "O", later("Pointer"), later("Point things out")
    is_brush = edits = False


class Pen(Tool):
    name, key, title, description = "pen", "I", later("Pen"), later("Draw in ink")
    is_brush = edits = False


TOOLS = (Add(), Spray(), Erase(), Relabel(), Pointer(), Pen())
