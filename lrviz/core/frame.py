"""A scene with its numbers worked out. Every view draws from one frame, so they cannot disagree."""

from dataclasses import dataclass
from typing import Self

from lrviz.core import metrics
from lrviz.core.arrays import Floats, Indices
from lrviz.core.scene import Scene
from lrviz.core.training import Trainer, Verdict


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
    batch: Indices | None  # the rows of the data that the next step uses, if not all
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class Frame:
    scene: Scene
    numbers: Numbers | None = None  # None while there are not two classes to tell apart

    @classmethod
    def of(cls, scene: Scene, trainer: Trainer, final: bool = False) -> Self:
        setup, theta, threshold = scene.setup, scene.run.theta, scene.display.threshold
        if not setup.trainable:
            return cls(scene)
        walk = trainer.walk(scene.run)
        problem, batch = walk.problem, walk.optimiser.batch(scene.run.step)
        numbers = Numbers(
            m=problem.m,
            cost=walk.cost,
            gradient=problem.theta_gradient(walk.gradient),
            slope=walk.slope,
            rate=walk.optimiser.rate,
            accuracy=metrics.accuracy(setup, theta, problem.x, problem.y, threshold),
            test_cost=problem.test_cost(theta) if problem.has_test_rows else None,
            batch=None if batch is None else setup.data_rows(batch),
            verdict=walk.verdict(final),
        )
        return cls(scene, numbers)
