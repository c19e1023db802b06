"""The shape of a .lrviz file, which docs/lecture-format.md describes."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from lrviz.core.dataset import MAX_CLASSES
from lrviz.core.scene import MAX_PINNED, Display
from lrviz.core.setup import Descent, Model
from lrviz.core.trace import Mark

VERSION = 1
MAX_BYTES = 2 * 2**30

Count = Annotated[int, Meta(ge=0, le=10**12)]
Rows = TypeVar("Rows")


class Header(Struct):
    format: Literal["lrviz"]
    version: Annotated[int, Meta(ge=1)]


class StoredBlock(Struct):
    x: list[list[float]]  # a list for each input
    y: list[Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]]
    lots: list[Annotated[int, Meta(ge=0, lt=100)]]


class StoredData(Struct, omit_defaults=True):
    inputs: Annotated[tuple[str, ...], Meta(min_length=1, max_length=2)]
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
    blocks: list[Count]
    label: str = "y"
    name: str = ""
    credit: str = ""


class StoredState(Struct, omit_defaults=True):
    theta: list[float]  # in softmax, row after row
    velocity: list[float] | None = None


class StoredSegment(Struct, omit_defaults=True):
    data: Count
    model: Model
    descent: Descent
    first: Count
    start: StoredState
    costs: bytes = b""
    checkpoint_steps: tuple[Count, ...] = ()
    checkpoints: bytes = b""
    mark: Mark = "edit"


class StoredRun(Struct):
    segments: Annotated[list[StoredSegment], Meta(min_length=1)]
    step: Count
    state: StoredState


class StoredScene(Struct, omit_defaults=True, kw_only=True):
    title: str = ""
    caption: str = ""
    play_to: Count | None = None
    display: Display
    run: StoredRun
    pinned: Annotated[tuple[StoredRun, ...], Meta(max_length=MAX_PINNED)] = ()


class StoredLecture(Header, Generic[Rows], omit_defaults=True, kw_only=True):
    title: str = ""
    position: Count = 0
    scenes: list[StoredScene]
    unlisted: StoredScene | None = None
    datasets: list[StoredData]
    blocks: list[Rows]
