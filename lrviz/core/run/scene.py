"""Everything on the screen, as one immutable value. Undo, files, lessons and export all use it."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from lrviz.core.arrays import Floats, Labels
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.run.trace import Run

PIN_NAMES = "ABCD"
MAX_PINNED = len(PIN_NAMES)

Speed = float | Literal["auto", "max"]  # steps a second
Limits = tuple[float, float, float, float]  # left, right, bottom, top


def spans_of(limits: Limits) -> Floats:
    """Its width and height."""
    left, right, bottom, top = limits
    return np.array((right - left, top - bottom), dtype=np.float64)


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
    hidden: tuple[str, ...] = ()  # the names of marks that no view draws

    @property
    def visible(self) -> tuple[str, ...]:
        return self.enlarged or self.views

    @property
    def letter(self) -> str:
        """What a weight is called."""
        return "θ" if self.notation == "theta" else "w"

    def fitted(self, data: Dataset) -> Self:
        """With all of `data` on view."""
        if not len(data):
            return replace(self, limits=(-1.5, 1.5, -1.5, 1.5), equal_aspect=True)
        low, high = data.bounds.T
        spans = np.where(high > low, high - low, np.where(high != 0, np.abs(high), 1))
        margins = spans * np.where(high > low, 0.09, 0.5)
        low, high = (low - margins).tolist(), (high + margins).tolist()
        return replace(
            self,
            limits=(low[0], high[0], low[-1], high[-1]),
            # Inputs of like spread are taken to share a unit, so that a circle is round.
            equal_aspect=bool(spans.max() < 2 * spans.min()),
        )


@dataclass(frozen=True)
class Scene:
    run: Run
    display: Display = Display()
    pinned: tuple[Run, ...] = ()
    title: str = ""
    caption: str = ""
    play_to: int | None = None  # on arrival, play to this step

    @classmethod
    def of(cls, setup: Setup, display: Display | None = None) -> Self:
        """Step 0, with all the points on view."""
        display = replace(display or Display(), selected=None, landscape_axes=None)
        return cls(Run.starting(setup), display.fitted(setup.data))

    @property
    def setup(self) -> Setup:
        return self.run.setup

    @property
    def selected(self) -> int | None:
        """The selected row, if the data at the cursor has it."""
        row = self.display.selected
        return row if row is not None and row < len(self.setup.data) else None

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

    def predict(self, x: Floats) -> Labels:
        """The outcomes, at the threshold on show."""
        return self.setup.family.predict(self.scores(x), self.display.threshold)

    def showing(self, **changes: object) -> Self:
        return replace(self, display=replace(self.display, **changes))  # type: ignore[arg-type]
