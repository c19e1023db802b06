"""A scene with its numbers worked out. Every view draws from one frame, so they cannot disagree."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lrviz.core import metrics
from lrviz.core.arrays import Floats, Indices
from lrviz.core.scene import Scene
from lrviz.core.training import Trainer, Verdict


@dataclass(frozen=True, eq=False)
class Numbers:
    """All from every row, never from a sample."""

    m: int  # training rows
    cost: float
    penalty: float  # the part of J that is due to λ
    gradient: Floats  # ∂J/∂θ
    slope: float  # the gradient's length in scaled coordinates
    rate: float
    accuracy: float
    test_cost: float | None
    test_accuracy: float | None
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
        rows = setup.rows()
        numbers = Numbers(
            m=problem.m,
            cost=walk.cost,
            penalty=problem.penalty_cost(theta),
            gradient=problem.theta_gradient(walk.gradient),
            slope=walk.slope,
            rate=walk.optimiser.rate,
            accuracy=metrics.accuracy(setup, theta, problem.x, problem.y, threshold),
            test_cost=None,
            test_accuracy=None,
            batch=rows[batch] if batch is not None and isinstance(rows, np.ndarray) else batch,
            verdict=walk.verdict(final),
        )
        if problem.has_test_rows:
            test_accuracy = metrics.accuracy(
                setup, theta, problem.test_x, problem.test_y, threshold
            )
            numbers = replace(
                numbers, test_cost=problem.test_cost(theta), test_accuracy=test_accuracy
            )
        return cls(scene, numbers)
