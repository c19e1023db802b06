"""Working out, off the GUI thread, what a landscape view shows."""

from dataclasses import dataclass, replace

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.setup import Setup
from lrviz.core.run import landscape
from lrviz.core.run.frame import Frame
from lrviz.core.run.landscape import Landscape
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Record, Run, Segment
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import GradientDescent
from lrviz.core.words import later

OTHER_COST_STEPS = 20_000  # the most that the other cost's descent is taken


@dataclass(frozen=True, eq=False)
class DescentMap:
    setup: Setup
    land: Landscape
    at_optimum: bool  # whether the landscape passes through one
    path: Floats  # (steps, 2)
    downhill: Floats  # −∇J in the stepping coordinates, as a change of the two weights
    slope: float
    cost: float


def path_over(run: Run, axes: tuple[int, int]) -> Floats:
    return run.path().reshape(-1, run.theta.size)[:, axes]


class DescentMapper:
    """A preparer that keeps its landscape for as long as it serves."""

    def __init__(self) -> None:
        self._key: object = None
        self._land: Landscape | None = None
        self._anchor = (np.empty(0), False)

    def __call__(self, frame: Frame, trainer: Trainer) -> DescentMap | str:
        return self.descent_map(frame.scene.run, frame.scene, trainer)

    def descent_map(self, run: Run, scene: Scene, trainer: Trainer) -> DescentMap | str:
        setup, stepper = run.setup, trainer.stepper(run)
        if run.theta.size < 2:
            return later("A landscape needs two weights")
        axes = landscape.axes_for(setup, scene.display.landscape_axes)
        key = (setup.data, setup.model, axes)
        anchor = self._anchor if key == self._key else landscape.anchor(stepper.finder)
        path = path_over(run, axes)
        paths = np.vstack([*(path_over(pin, axes) for pin in scene.comparable_pins.values()), path])
        units = 1 / np.resize(stepper.problem.scaling.scale, run.theta.size)[list(axes)]
        old = self._land.limits if self._land and self._land.axes == axes else None
        limits = scene.display.landscape_limits
        if not (limits and landscape.holds(limits, paths)):
            limits = landscape.framing(paths, anchor[0].ravel()[list(axes)], units, old)
        if not self._land or (key, limits) != (self._key, self._land.limits):
            self._land = Landscape.of(setup, axes, anchor[0], limits).corrected(stepper.problem)
            self._key, self._anchor = key, anchor
        plain = GradientDescent(stepper.problem, replace(setup.descent, rate=1.0))
        downhill = -plain.alpha_times(stepper.problem.slopes(run.theta, stepper.gradient)).ravel()[
            list(axes)
        ]
        return DescentMap(setup, self._land, anchor[1], path, downhill, stepper.slope, stepper.cost)


class OtherCostMapper(DescentMapper):
    """The same, for the cost that is not being trained on, descended from the same start."""

    def __init__(self) -> None:
        super().__init__()
        self._trainer = Trainer()
        self._other: tuple[Segment, Run] | None = None

    def __call__(self, frame: Frame, trainer: Trainer) -> DescentMap | str:
        run, segment = frame.scene.run, frame.scene.run.segment
        others = [loss for loss in run.setup.family.losses if loss is not run.setup.loss]
        if not others:
            return later("Squared error is for the binary model")
        if not self._other or self._other[0] is not segment:
            other = run.setup.with_model(loss=others[0].name)
            twin = replace(segment, setup=other, record=Record())
            self._other = segment, Run((twin,), twin.first, twin.start)
        other_run = self._trainer.seek(
            self._other[1], min(run.step, segment.first + OTHER_COST_STEPS)
        )
        self._other = segment, other_run
        return self.descent_map(other_run, frame.scene, self._trainer)
