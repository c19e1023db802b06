"""The shape of a .lrviz file, which docs/lecture-format.md describes.

These are the file's own names and defaults, whatever the program's classes call things. To rename a
field or change its meaning, raise VERSION and add a step to `migrations.py`.
"""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from lrviz.core.model.dataset import MAX_CLASSES, MAX_ROWS
from lrviz.core.model.features import MAX_TERMS
from lrviz.core.model.setup import MAX_HOLDOUT, MAX_MAGNITUDE
from lrviz.core.run.goal import MAX_CONDITIONS
from lrviz.core.run.scene import MAX_CASES, MAX_PINNED, SHARES, TILTS

VERSION = 5
MAX_BYTES = 2 * 2**30
FARTHEST = 1e160  # of anything that is drawn: the largest weight, zoomed out

Count = Annotated[int, Meta(ge=0, le=10**12)]
Share = Annotated[float, Meta(ge=SHARES[0], le=SHARES[1])] | None
Coordinate = Annotated[float, Meta(gt=-FARTHEST, lt=FARTHEST)]
Turn = Annotated[float, Meta(ge=-180, le=180)]
Tilt = Annotated[float, Meta(ge=TILTS[0], le=TILTS[1])]
Rows = TypeVar("Rows")


class Header(Struct):
    format: Literal["lrviz"]
    version: Annotated[int, Meta(ge=1)]


class StoredBlock(Struct):
    x: list[list[float]]  # a list for each input
    y: list[Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]]
    lots: list[Annotated[int, Meta(ge=0, lt=100)]]


class StoredTable(Struct):
    name: str
    fingerprint: str
    options: tuple[str, ...]


class StoredData(Struct, omit_defaults=True):
    inputs: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_TERMS)]
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
    blocks: list[Count]
    label: str = "y"
    name: str = ""
    credit: str = ""
    categories: dict[Count, Annotated[tuple[str, ...], Meta(min_length=1)]] = {}
    table: StoredTable | None = None


class StoredModel(Struct):
    features: str = "linear"
    terms_off: tuple[tuple[tuple[Count, Count, int], ...], ...] = ()
    mode: str = "binary"
    positive: int = 1
    loss: str = "cross-entropy"
    penalty: str = "l2"
    strength: Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)] = 0.0
    penalise_intercepts: bool = False
    holdout: Annotated[int, Meta(ge=0, le=MAX_HOLDOUT)] = 0
    inputs_off: tuple[Count, ...] = ()
    references: tuple[tuple[Count, Count], ...] = ()
    base: Annotated[int, Meta(ge=0, lt=MAX_CLASSES)] | None = None


class StoredDescent(Struct):
    optimizer: str = "gd"
    rate: Annotated[float, Meta(gt=0, le=MAX_MAGNITUDE)] | None = None
    scale: bool = True
    batch: Annotated[int, Meta(ge=1, le=MAX_ROWS)] = 16
    momentum: Annotated[float, Meta(ge=0, lt=1)] = 0.9
    seed: Annotated[int, Meta(ge=0)] = 0
    start: Literal["wrong", "zeros", "given"] = "wrong"


class StoredDisplay(Struct):
    views: tuple[str, str, str] = ("boundary", "sigmoid", "cost")
    enlarged: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    window: tuple[float, float, float, float] = (-1.5, 1.5, -1.5, 1.5)
    equal_aspect: bool = True
    contours: bool = False
    log_cost: bool = False
    threshold: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    notation: Literal["theta", "w"] = "theta"
    selected: Count | None = None
    landscape_axes: tuple[Count, Count] | None = None
    live_fit: bool = False
    speed: Annotated[float, Meta(gt=0)] | Literal["auto", "max"] = "auto"
    hidden: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    text_only: bool = False
    axes: Annotated[tuple[Count, ...], Meta(max_length=2)] = ()
    held: tuple[tuple[Count, Coordinate], ...] = ()
    shares: tuple[Share, Share, Share] = (None, None, None)
    extras: tuple[str, ...] = ()
    camera: tuple[Turn, Tilt] = (-25.0, 28.0)
    height: Literal["score", "probability", "odds", "log-odds"] = "log-odds"
    landscape_window: tuple[float, float, float, float] | None = None


class StoredState(Struct, omit_defaults=True):
    theta: list[float]  # row after row
    memory: tuple[list[float], ...] = ()


class StoredSegment(Struct, omit_defaults=True):
    data: Count
    model: StoredModel
    descent: StoredDescent
    first: Count
    start: StoredState
    costs: bytes = b""
    checkpoint_steps: tuple[Count, ...] = ()
    checkpoints: bytes = b""
    mark: Literal["edit", "solve", "none"] = "edit"


class StoredRun(Struct):
    segments: Annotated[list[StoredSegment], Meta(min_length=1)]
    step: Count
    state: StoredState


class StoredInk(Struct, omit_defaults=True):
    surface: str
    points: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=1)]
    anchor: Count | None = None


class StoredGoal(Struct):
    conditions: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_CONDITIONS)]
    allowed: tuple[Literal["weights", "training", "model", "threshold", "points"], ...]


class StoredBeat(Struct, omit_defaults=True, kw_only=True):
    caption: str = ""
    notes: str = ""
    images: dict[str, Count] = {}
    play_to: Count | None = None
    display: StoredDisplay
    run: StoredRun
    pinned: Annotated[tuple[StoredRun, ...], Meta(max_length=MAX_PINNED)] = ()
    ink: tuple[StoredInk, ...] = ()
    cases: Annotated[tuple[tuple[Coordinate, ...], ...], Meta(max_length=MAX_CASES)] = ()
    goal: StoredGoal | None = None
    is_answer: bool = False
    unanswered: "StoredBeat | None" = None
    macros: str = ""


class StoredScene(StoredBeat, omit_defaults=True, kw_only=True):
    """Its first beat, and the later ones."""

    title: str = ""
    beats: tuple[StoredBeat, ...] = ()


class StoredLecture(Header, Generic[Rows], omit_defaults=True, kw_only=True):
    title: str = ""
    position: Count = 0
    beat: Count = 0
    scenes: list[StoredScene]
    unlisted: StoredScene | None = None
    datasets: list[StoredData]
    blocks: list[Rows]
    images: tuple[bytes, ...] = ()
