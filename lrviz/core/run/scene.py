"""Everything on the screen, as one immutable value. Undo, files, lessons and export all use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.cases import wrong_count
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.model.setup import MAX_MAGNITUDE, Setup
from lrviz.core.model.slice import Held, Slice, axes_of
from lrviz.core.run import marks
from lrviz.core.run.goal import Goal
from lrviz.core.run.trace import Run
from lrviz.core.words import InputError, tr

PIN_NAMES = "ABCD"
MAX_PINNED = len(PIN_NAMES)
MAX_CASES = 8
THRESHOLDS = (0.001, 0.999)
SHARES = (0.15, 0.85)  # the least and the most of its room that a pane may take
TILTS = (5.0, 90.0)  # degrees above the floor, from which a 3-D view can be seen
USUAL_CAMERA, FROM_ABOVE = (-25.0, 28.0), (0.0, 90.0)
WORDS = "words"  # the caption, as a surface for ink
_FOR_IMAGES = ("weight-images", "drawing", "cost")
_FOR_MANY_INPUTS = ("scores", "boundary", "cost")

Speed = float | Literal["auto", "max"]  # steps a second
Height = Literal["score", "probability", "odds", "log-odds"]
Limits = tuple[float, float, float, float]  # left, right, bottom, top


def spans_of(limits: Limits) -> Floats:
    """Its width and height."""
    left, right, bottom, top = limits
    return np.array((right - left, top - bottom), dtype=np.float64)


class Ink(NamedTuple):
    """One stroke of the pen, in the units of what it lies on, so that it moves with that."""

    surface: str  # a view's name, or WORDS
    points: tuple[tuple[float, float], ...]
    anchor: int | None = None  # on the words, the letter from which the points are counted in ems


class Image(NamedTuple):
    name: str  # as the caption has it
    content: bytes


@dataclass(frozen=True)
class Display:
    """What is on view. Nothing here changes a recorded step."""

    views: tuple[str, str, str] = ("boundary", "sigmoid", "cost")
    enlarged: tuple[str, ...] = ()  # if any, these alone fill the window, side by side
    limits: Limits = (-1.5, 1.5, -1.5, 1.5)  # the part of the inputs' space that is on view
    equal_aspect: bool = True
    contours: bool = False
    log_cost: bool = False
    threshold: float = 0.5
    notation: Literal["theta", "w"] = "theta"
    selected: int | None = None  # a row of the data
    landscape_axes: tuple[int, int] | None = None  # two positions in θ, flattened
    live_fit: bool = False
    speed: Speed = "auto"
    hidden: marks.Hidden = ()
    settings: tuple[str, ...] = ()  # those that are shown beside the readouts
    text_only: bool = False
    axes: tuple[int, ...] = ()  # the inputs along the plane's axes, if not the usual ones
    held: Held = ()  # where the others are held, if not at their typical values
    # Of their room: the caption's width, the first view's, the upper view's height. None is usual.
    shares: tuple[float | None, float | None, float | None] = (None, None, None)
    extras: tuple[str, ...] = ()  # the marks that are drawn only on request
    camera: tuple[float, float] = USUAL_CAMERA  # its turn and its tilt, in degrees
    height: Height = "log-odds"  # what goes up the side of the log-odds view
    landscape_limits: Limits | None = None  # kept to, for as long as the paths stay inside

    @property
    def visible(self) -> tuple[str, ...]:
        return () if self.text_only else self.enlarged or self.views

    @property
    def shows_model(self) -> bool:
        return marks.MODEL not in self.hidden

    def shows(self, mark: str, view: str = "") -> bool:
        if mark in marks.with_role(marks.Role.SETTING):
            return mark in self.settings
        is_wanted = mark in self.extras or mark not in marks.with_role(marks.Role.EXTRA)
        return is_wanted and mark not in marks.hidden_in(view, self.hidden)

    def with_marks(self, names: Sequence[str], shown: bool) -> Self:
        def switched(asked_for: tuple[str, ...], role: marks.Role) -> tuple[str, ...]:
            named = marks.with_role(role) & {name.rpartition(".")[2] for name in names}
            return tuple(sorted({*asked_for, *named} if shown else set(asked_for) - named))

        return replace(
            self,
            hidden=(marks.revealing if shown else marks.hiding)(self.hidden, names),
            settings=switched(self.settings, marks.Role.SETTING),
            extras=switched(self.extras, marks.Role.EXTRA),
        )

    def turned(self, right: float, up: float) -> Self:
        """With the camera moved by so many degrees."""
        turn, tilt = self.camera
        tilt = min(max(tilt + up, TILTS[0]), TILTS[1])
        return replace(self, camera=((turn + right + 180) % 360 - 180, tilt))

    def with_panes(self, count: int) -> Self:
        """With so many views: those on show first."""
        views = tuple(dict.fromkeys([*self.enlarged, *self.views]))
        if count == 3:
            return replace(self, text_only=False, enlarged=(), views=(views[0], views[1], views[2]))
        return replace(self, text_only=not count, enlarged=views[:count] or self.enlarged)

    def reaching(self, case: Sequence[float]) -> Self:
        """Widened, if need be, to have that place on view."""
        limits = list(self.limits)
        for j, value in enumerate(case):
            low, high = limits[2 * j : 2 * j + 2]
            margin = 0.06 * (max(high, value) - min(low, value))
            limits[2 * j : 2 * j + 2] = min(low, value - margin), max(high, value + margin)
        return replace(self, limits=(limits[0], limits[1], limits[2], limits[3]))

    @property
    def letter(self) -> str:
        """What a weight is called."""
        return "θ" if self.notation == "theta" else "w"

    def fitted(self, data: Dataset) -> Self:
        """With all of `data` on view."""
        if not len(data):
            return replace(self, limits=(-1.5, 1.5, -1.5, 1.5), equal_aspect=True)
        axes = list(axes_of(data, self.axes))
        low, high = data.bounds[axes].T
        is_category = np.isin(axes, list(data.levels))
        spans = np.where(high > low, high - low, np.where(high != 0, np.abs(high), 1))
        margins = np.where(is_category, 0.5, spans * np.where(high > low, 0.09, 0.5))
        low, high = (low - margins).tolist(), (high + margins).tolist()
        return replace(
            self,
            limits=(low[0], high[0], low[-1], high[-1]),
            # Inputs of like spread are taken to share a unit, so that a circle is round.
            equal_aspect=bool(spans.max() < 2 * spans.min() and not is_category.any()),
        )


@dataclass(frozen=True)
class Scene:
    """In a lecture, a scene is one of these for each of its beats."""

    run: Run
    display: Display = Display()
    pinned: tuple[Run, ...] = ()
    title: str = ""
    caption: str = ""  # what this beat adds to the words on show
    play_to: int | None = None  # on arrival, play to this step
    notes: str = ""
    images: tuple[Image, ...] = ()
    follows_on: bool = False  # it is a further beat of the scene before
    ink: tuple[Ink, ...] = ()
    typed_cases: tuple[tuple[float, ...], ...] = ()
    goal: Goal | None = None  # of the challenge that this beat is part of
    is_answer: bool = False  # to that challenge
    # For a public beat after an answer: its picture as it would be without that answer.
    unanswered: "Scene | None" = None
    macros: str = ""  # the LaTeX definitions that its formulas may use, one on each line

    @classmethod
    def of(cls, setup: Setup, display: Display | None = None) -> Self:
        """Step 0, with all the points on view."""
        display = replace(display or Display(), selected=None, axes=(), held=())
        display = replace(display, landscape_axes=None, landscape_limits=None)
        return cls(Run.starting(setup), display.fitted(setup.data))

    @property
    def setup(self) -> Setup:
        return self.run.setup

    @property
    def slice(self) -> Slice:
        setup, display = self.setup, self.display
        return Slice.of(setup.data, display.axes, display.held, setup.model.inputs_off)

    @property
    def selected(self) -> int | None:
        """The selected row, if the data at the cursor has it."""
        row = self.display.selected
        return row if row is not None and row < len(self.setup.data) else None

    @property
    def cases(self) -> Floats:
        """The typed cases that suit the data at the cursor, (count, inputs)."""
        width = len(self.setup.data.inputs)
        return np.reshape([case for case in self.typed_cases if len(case) == width], (-1, width))

    @property
    def followed(self) -> Floats:
        """The inputs of the last typed case or else the selected point, as one row or none."""
        is_typed = len(self.cases) or self.selected is None
        return self.cases[-1:] if is_typed else self.setup.data.x[[self.selected or 0]]

    @property
    def chosen_name(self) -> str:
        """The class whose probability is called h."""
        return self.setup.data.classes[self.setup.model.positive]

    @property
    def comparable_pins(self) -> dict[str, Run]:
        """By name, the pinned runs whose θ has the same terms and shape as this one's."""
        own = (self.setup.terms, self.setup.shape)
        named = zip(PIN_NAMES, self.pinned, strict=False)
        return {name: run for name, run in named if (run.setup.terms, run.setup.shape) == own}

    def scores(self, x: Floats) -> Floats:
        return self.setup.scores(self.run.theta, x)

    def log_odds(self, x: Floats) -> Floats:
        """Of the chosen class, so that h = g(log-odds) in any model."""
        family = self.setup.family
        return family.log_odds(self.scores(x), family.chosen_outcome)

    def probability(self, x: Floats) -> Floats:
        """h: that of the chosen class."""
        return sigmoid(self.log_odds(x))

    def predict(self, x: Floats) -> Labels:
        """The outcomes, at the threshold on show."""
        return self.setup.family.predict(self.scores(x), self.display.threshold)

    def with_case(self, case: Sequence[float]) -> Self:
        data = self.setup.data
        if len(case) != len(data.inputs):
            raise wrong_count(data)
        reach = MAX_MAGNITUDE ** (1 / max(1, self.setup.degree))
        if not all(abs(value) < reach for value in case):
            raise InputError(tr("That case is too far out for these features."))
        cases = (*self.typed_cases, tuple(map(float, case)))[-MAX_CASES:]
        return replace(
            self,
            typed_cases=cases,
            display=self.display.reaching([case[j] for j in self.slice.axes]),
        )

    def with_setups(self, change: Callable[[Setup], Setup]) -> Self:
        """With a change of names, which alters no number, in every run."""
        run, *pinned = (each.with_setups(change) for each in (self.run, *self.pinned))
        unanswered = self.unanswered and self.unanswered.with_setups(change)
        return replace(self, run=run, pinned=tuple(pinned), unanswered=unanswered)

    def with_axes(self, axes: tuple[int, ...]) -> Self:
        display = replace(self.display, axes=axes).fitted(self.setup.data)
        return replace(self, display=display)

    def holding(self, j: int, value: float) -> Self:
        return self.showing(held=tuple(sorted((dict(self.display.held) | {j: value}).items())))

    def in_suitable_views(self) -> Self:
        """For new data: not led by the plane where that would mislead."""
        data, views = self.setup.data, self.display.views
        if data.image_side:
            return self.showing(views=_FOR_IMAGES, enlarged=())
        if self.slice.misleads:
            return self.showing(views=_FOR_MANY_INPUTS, enlarged=())
        if views in (_FOR_IMAGES, _FOR_MANY_INPUTS):
            return self.showing(views=Display().views, enlarged=())
        return self

    def replaying(self) -> Self:
        """As a beat that plays from step 0 to where this one stands."""
        run = self.run
        if not run.step:
            return self
        return replace(
            self, run=replace(run, step=0, state=run.segments[0].start), play_to=run.step
        )

    def for_class(self) -> Self:
        """A run that was recorded beforehand must not give its end away."""
        return self.showing(hidden=(*self.display.hidden, "ahead"))

    def showing(self, **changes: object) -> Self:
        return replace(self, display=replace(self.display, **changes))  # type: ignore[arg-type]
