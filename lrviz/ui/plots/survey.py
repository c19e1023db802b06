"""Working out, off the GUI thread, what a landscape view shows."""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.core import landscape
from lrviz.core.arrays import Floats
from lrviz.core.frame import Frame
from lrviz.core.landscape import Landscape
from lrviz.core.optimisers import GradientDescent
from lrviz.core.setup import Setup
from lrviz.core.trace import Record, Run, Segment
from lrviz.core.training import Trainer
from lrviz.core.words import later

RIVAL_STEPS = 20_000  # the most that the other cost's descent is taken


@dataclass(frozen=True, eq=False)
class Survey:
    setup: Setup
    land: Landscape
    at_optimum: bool  # whether the landscape passes through one
    path: Floats  # (steps, 2)
    downhill: (
        Floats  # −∇J, in the coordinates that descent steps in, as a change of the two weights
    )
    slope: float
    cost: float


class Surveyor:
    """A preparer that keeps its landscape for as long as it serves."""

    def __init__(self) -> None:
        self._key: object = None
        self._land: Landscape | None = None
        self._anchor = (np.empty(0), False)

    def __call__(self, frame: Frame, trainer: Trainer) -> Survey | str:
        return self.survey(frame.scene.run, frame.scene.display.landscape_axes, trainer)

    def survey(self, run: Run, chosen: tuple[int, int] | None, trainer: Trainer) -> Survey | str:
        setup, walk = run.setup, trainer.walk(run)
        if run.theta.size < 2:
            return later("A landscape needs two weights")
        axes = landscape.axes_for(setup, chosen)
        key = (setup.data, setup.model, axes)
        anchor = self._anchor if key == self._key else landscape.anchor(walk.landmarks)
        path = run.path().reshape(-1, run.theta.size)[:, axes]
        units = 1 / np.resize(walk.problem.scaling.scale, run.theta.size)[list(axes)]
        old = self._land.window if self._land and self._land.axes == axes else None
        window = landscape.framing(path, anchor[0].ravel()[list(axes)], units, old)
        if not self._land or (key, window) != (self._key, self._land.window):
            self._land = Landscape.of(setup, axes, anchor[0], window)
            self._key, self._anchor = key, anchor
        plain = GradientDescent(walk.problem, replace(setup.descent, rate=1.0))
        downhill = plain.step(0 * run.theta, walk.cost, walk.gradient, 0).ravel()[list(axes)]
        return Survey(setup, self._land, anchor[1], path, downhill, walk.slope, walk.cost)


class RivalSurveyor(Surveyor):
    """The same, for the cost that is not being trained on, descended from the same start."""

    def __init__(self) -> None:
        super().__init__()
        self._trainer = Trainer()
        self._rival: tuple[Segment, Run] | None = None

    def __call__(self, frame: Frame, trainer: Trainer) -> Survey | str:
        run, segment = frame.scene.run, frame.scene.run.segment
        if run.setup.softmax:
            return later("Squared error is for the binary model")
        if not self._rival or self._rival[0] is not segment:
            other = run.setup.with_model(loss="cross-entropy" if run.setup.squared else "squared")
            twin = replace(segment, setup=other, record=Record())
            self._rival = segment, Run((twin,), twin.first, twin.start)
        rival = self._trainer.seek(self._rival[1], min(run.step, segment.first + RIVAL_STEPS))
        self._rival = segment, rival
        return self.survey(rival, frame.scene.display.landscape_axes, self._trainer)
