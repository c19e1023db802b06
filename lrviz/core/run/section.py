"""J along the line of Newton's next step, and the parabola that touches it at θ."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.run import landscape
from lrviz.core.run.frame import Frame
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver import newton

_SAMPLES = 61
_MARGIN = 1.5  # times the way from the start to the optimum
_ARRIVED = 1e-6  # a step this short, in scaled weights, has no direction worth drawing
_NUDGE = 1e-3  # of the section's half-width, to measure slope and curvature


@dataclass(frozen=True, eq=False)
class Section:
    """A place on it is the weight, if there is only one; else the distance from θ."""

    places: Floats
    costs: Floats
    here: float
    cost: float
    slope: float
    curvature: float
    top: float  # a height that holds the whole run

    @classmethod
    def of(cls, frame: Frame, trainer: Trainer) -> Self:
        run, stepper = frame.scene.run, trainer.stepper(frame.scene.run)
        scaling, best = stepper.problem.scaling, landscape.anchor(stepper.finder)[0]
        step = newton.step(stepper.problem, run.theta, stepper.cost, stepper.gradient).change
        whole = (best - run.segment.start.theta) @ scaling.to_weights
        ways = (-step @ scaling.to_weights, whole, np.eye(1, step.size).reshape(step.shape))
        way = next(each for each in ways if np.linalg.norm(each) > _ARRIVED)
        direction = (way / np.linalg.norm(way)) @ scaling.to_theta
        if is_alone := run.theta.size == 1:
            whole, direction = best - run.segment.start.theta, np.ones_like(direction)
        reach = _MARGIN * max(float(np.linalg.norm(whole)), 1)
        nudge = _NUDGE * reach
        offset, tilt = landscape.sampling_error(stepper.problem, run.theta, nudge * direction)

        def costs_at(shifts: Floats) -> Floats:
            sampled = landscape.costs_along(run.setup, run.theta, direction, shifts)
            return np.maximum(sampled + offset + tilt * shifts / nudge, 0)

        before, cost, after = costs_at(np.array([-nudge, 0, nudge])).tolist()
        slope, curvature = (after - before) / (2 * nudge), (after - 2 * cost + before) / nudge**2
        top = _MARGIN * max(cost, run.segment.record.costs[0, 0])
        here, middle = (run.theta.item(), best.item()) if is_alone else (0.0, 0.0)
        if not is_alone and curvature > newton.FLAT:  # then the parabola fills the plot
            reach = min(reach, _MARGIN * (2 * top / curvature) ** 0.5)
            middle = min(-slope / curvature, reach / 2)
        places = np.linspace(middle - reach, middle + reach, _SAMPLES)
        return cls(places, costs_at(places - here), here, cost, slope, curvature, top)

    @property
    def bottom(self) -> float | None:
        """The parabola's place, if it has one."""
        return self.here - self.slope / self.curvature if self.curvature > newton.FLAT else None

    def parabola(self, places: Floats) -> Floats:
        shifts = places - self.here
        heights: Floats = self.cost + self.slope * shifts + self.curvature / 2 * shifts**2
        return heights
