"""A scene with its numbers worked out. Every view draws from one frame, so they cannot disagree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from lrviz.core.arrays import Floats, Indices
from lrviz.core.model import metrics
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status, Verdict
from lrviz.core.run.stepper import Stepper
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.inference import Uncertainty
from lrviz.core.solver.loose import ALL_LOOSE, LooseWeights
from lrviz.core.solver.separability import LoneSplit, separates


@dataclass(frozen=True, eq=False)
class Numbers:
    """All from every row, never from a sample."""

    m: int  # training rows
    cost: float
    gradient: Floats  # ∂J/∂θ
    slope: float  # the gradient's length in scaled coordinates
    rate: float
    accuracy: float
    test_cost: float | None
    test_accuracy: float | None
    batch: Indices | None  # the rows of the data that the next step uses, if not all
    verdict: Verdict
    is_fit: bool  # every weight that has a best value is at it, so the weights are estimates
    uncertainty: Uncertainty | None  # of a fit, where that has a meaning
    loose: LooseWeights | None  # once it has converged or is separable, those with no best value
    lone_split: LoneSplit | None  # if it is separable
    far_input: int | None  # the one with the farthest outlier, if that is far enough to matter


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    numbers: Numbers | None = None  # None while there are not two classes to tell apart

    @classmethod
    def of(cls, scene: Scene, trainer: Trainer, final: bool = False) -> Self:
        setup, theta, threshold = scene.setup, scene.run.theta, scene.display.threshold
        if not setup.trainable:
            return cls(scene)
        stepper = trainer.stepper(scene.run)
        problem, batch = stepper.problem, stepper.optimiser.batch(scene.run.step)
        verdict = stepper.verdict(final)
        is_fit, loose = _standing(stepper, verdict.status)
        numbers = Numbers(
            m=problem.m,
            cost=stepper.cost,
            gradient=problem.theta_slopes(theta, stepper.gradient),
            slope=stepper.slope,
            rate=stepper.optimiser.rate,
            accuracy=metrics.accuracy(setup, theta, problem.x, problem.y, threshold),
            test_cost=problem.test_cost(theta) if problem.has_test_rows else None,
            test_accuracy=(
                metrics.accuracy(setup, theta, problem.test_x, problem.test_y, threshold)
                if problem.has_test_rows
                else None
            ),
            batch=None if batch is None else setup.data_rows(batch),
            verdict=verdict,
            is_fit=is_fit,
            uncertainty=stepper.finder.uncertainty if is_fit else None,
            loose=loose,
            lone_split=stepper.finder.lone_split if verdict.status is Status.SEPARABLE else None,
            far_input=problem.far_input,
        )
        return cls(scene, numbers)

    @property
    def has_test_rows(self) -> bool:
        return self.numbers is not None and self.numbers.test_cost is not None

    @cached_property
    def confusion(self) -> Indices:
        """Of the held-out points if there are any, else of the training points."""
        setup = self.scene.setup
        x, y = setup.examples(held_out=self.has_test_rows)
        return metrics.confusion(y, self.scene.predict(x), len(setup.family.outcome_classes))


def _standing(stepper: Stepper, status: Status) -> tuple[bool, LooseWeights | None]:
    """Return whether θ is a fit, and which of its weights have no best value."""
    if status is Status.CONVERGED:
        return True, stepper.finder.undetermined
    if status is not Status.SEPARABLE:
        return False, None
    if separates(stepper.problem, stepper.theta):  # which needs no solving
        return False, ALL_LOOSE
    optimum = stepper.finder.optimum()
    return optimum.is_limit(stepper.theta), optimum.loose


# Works out, off the GUI thread, what one view needs beyond the frame itself.
Preparer = Callable[[Frame, Trainer], object]
Prepared = dict[Preparer, object]


def prepared_frame(
    scene: Scene, trainer: Trainer, preparers: Iterable[Preparer]
) -> tuple[Frame, Prepared]:
    frame = Frame.of(scene, trainer)
    return frame, {prepare: prepare(frame, trainer) for prepare in preparers if frame.numbers}
