"""The optimum at each of many λ, from a strong penalty down to a slight one."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from time import perf_counter
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.model.features import expand
from lrviz.core.model.setup import MAX_MAGNITUDE, Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimum import solve
from lrviz.core.solver.problem import Problem
from lrviz.core.words import later

_MOST_WORK = 20_000_000  # rows × weights
_ROUND = (7, 5, 3, 2, 1.5, 1)  # in each decade
_DECADES = {1: 4, 2: 7}  # by the penalty's power
_BURST = 0.03  # seconds of work for a frame, unless one λ takes longer
_SAMPLE = 2000
_MOST_REFINED_WORK = 500_000  # rows × weights
_MOST_BETWEEN = 150  # solves between the stops
_NARROWEST = 1.02  # the ratio of two λ between which no more is solved for
_TOLERANCE = 0.004  # of the largest weight; a chord that strays further is halved again


class Stop(NamedTuple):
    strength: float
    theta: Floats
    train_cost: float  # without the penalty
    test_cost: float | None


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    strengths: tuple[float, ...]  # round ones, to which a drag snaps
    stops: tuple[Stop, ...] = ()  # as many of those as have been worked out
    between: tuple[Stop, ...] = ()  # more, so that straight lines through them all are true
    gaps: tuple[tuple[Stop, Stop], ...] = ()  # those whose middles are still to be looked at

    @property
    def is_whole(self) -> bool:
        return len(self.stops) == len(self.strengths) and not self.gaps

    @property
    def points(self) -> list[Stop]:
        """Return every optimum that is known, from the strongest penalty down."""
        return sorted((*self.stops, *self.between), key=lambda stop: -stop.strength)


class PathFinder:
    """A preparer. It keeps its path while only λ changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._path = PenaltyPath(())

    def __call__(self, frame: Frame, trainer: Trainer) -> PenaltyPath | str:
        setup = frame.scene.setup.with_model(strength=1.0)
        if _work(setup) > _MOST_WORK:
            return later("Too many rows and weights to solve for every λ")
        if (setup.data, setup.model) != self._key:
            self._key, self._path = (setup.data, setup.model), PenaltyPath(_strengths(setup))
        deadline = perf_counter() + _BURST if trainer.is_hurried else math.inf
        while not (path := self._path).is_whole and perf_counter() < deadline:
            self._path = _refined(path, setup) if path.gaps else _extended(path, setup)
        return self._path


def _work(setup: Setup) -> int:
    return setup.m * math.prod(setup.shape)


def _extended(path: PenaltyPath, setup: Setup) -> PenaltyPath:
    """Return the path with its next stop."""
    near = path.stops[-1].theta if path.stops else None
    strength = path.strengths[len(path.stops)]
    stops = (*path.stops, _stop(setup.with_model(strength=strength), near))
    is_refined = len(stops) == len(path.strengths) and _work(setup) <= _MOST_REFINED_WORK
    return replace(path, stops=stops, gaps=tuple(pairwise(stops)) if is_refined else ())


def _refined(path: PenaltyPath, setup: Setup) -> PenaltyPath:
    """Return the path with the middle of its first gap, whose halves are gaps if it bends there.

    Under L1 that closes in on each corner at which a weight reaches zero.
    """
    (strong, weak), *gaps = path.gaps
    strength = math.sqrt(strong.strength) * math.sqrt(weak.strength)
    chord = (strong.theta + weak.theta) / 2
    middle = _stop(setup.with_model(strength=strength), chord)
    is_weight = np.array([bool(term) for term in setup.terms])
    usual = path.stops[len(path.stops) // 2].theta
    size = np.abs([usual, middle.theta])[..., is_weight].max(initial=0)
    error = np.abs(middle.theta - chord)[..., is_weight].max(initial=0)
    has_corner = ((strong.theta == 0) != (weak.theta == 0)).any()
    if (has_corner or error > _TOLERANCE * size) and strong.strength > _NARROWEST * strength:
        gaps += [(strong, middle), (middle, weak)]
    between = (*path.between, middle)
    return replace(path, between=between, gaps=tuple(gaps) if len(between) < _MOST_BETWEEN else ())


def _stop(setup: Setup, near: Floats | None) -> Stop:
    problem = Problem(setup)
    found = solve(problem, near)
    test_cost = problem.test_cost(found.theta) if problem.has_test_rows else None
    train_cost = found.cost - float(setup.penalty.costs(found.theta).sum())
    return Stop(setup.model.strength, found.theta, train_cost, test_cost)


def _strengths(setup: Setup) -> tuple[float, ...]:
    """Round ones, from where every weight is about zero to where nearly all are free."""
    x = setup.data.x[spread(len(setup.data), _SAMPLE)]
    deviations, power = expand(setup.terms, x).std(axis=1), setup.penalty.power
    varying = deviations[deviations > 0] if deviations.any() else np.ones(1)
    top = math.ceil(math.log10(setup.m / 2) + power * math.log10(varying.max()))
    lower = power * math.log10(varying.max() / np.quantile(varying, 0.25, method="lower"))
    count = _DECADES[power] + min(round(lower), 9)
    rounds = _ROUND if count <= 5 else _ROUND[1::2]
    top = min(max(top, count - 90), int(math.log10(MAX_MAGNITUDE)))
    return (
        10.0**top,
        *(float(f"{n}e{decade}") for decade in range(top - 1, top - 1 - count, -1) for n in rounds),
    )
