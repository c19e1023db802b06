"""J by step, thinned to what a plot can show."""

import math
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.core.arrays import Floats, Indices
from lrviz.core.run.frame import Frame
from lrviz.core.run.step_scale import LEAST_SPAN, StepScale
from lrviz.core.run.trace import Run, Segment
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import optimiser_of

_BUCKETS = 250
_FEWEST_COMPARED, _MOST_COMPARED = 10, 100  # steps
_COMPARING_WORK = 3_000_000  # rows × weights × steps
_descents: WeakKeyDictionary[Segment, Run | None] = WeakKeyDictionary()
_LEVEL = 1e-9  # a relative spread of costs that is only rounding


@dataclass(frozen=True, eq=False)
class CostCurve:
    """Thinned to the pixels: in each run of steps, the least and the greatest cost."""

    steps: Floats
    low: Floats
    high: Floats

    @classmethod
    def of(cls, costs: Floats, starts: Indices) -> "CostCurve":
        starts = starts[starts < len(costs)]
        low, high = np.fmin.reduceat(costs, starts), np.fmax.reduceat(costs, starts)
        ends = np.append(starts[1:], len(costs)) - 1
        # Where J just falls, the first cost stands for the run; a band would only blur the line.
        falling = ((costs[starts] == high) & (costs[ends] == low)) | (high - low < _LEVEL * high)
        low = np.append(np.where(falling, high, low), costs[-1])
        high, steps = np.append(high, costs[-1]), np.append(starts, len(costs) - 1.0)
        known = ~np.isnan(low)
        return cls(steps[known], low[known], high[known])

    def with_jumps(self, run: Run, column: int) -> "CostCurve":
        """With J just before each edit too, so that an edit is a jump and not a steep step."""
        jumps = [
            (segment.first, before[-1, column])
            for (_, before), segment in zip(run.curves(), run.segments[1:], strict=False)
            if segment.cause != "none" and len(before) and column < before.shape[1]
        ]
        if not jumps:
            return self
        steps, costs = np.transpose(jumps)
        places = np.searchsorted(self.steps, steps)
        pairs = ((self.steps, steps), (self.low, costs), (self.high, costs))
        return CostCurve(*(np.insert(old, places, new) for old, new in pairs))


@dataclass(frozen=True, eq=False)
class CostCurves:
    scale: StepScale
    train: CostCurve
    test: CostCurve
    unpenalised: CostCurve | None  # the training cost to compare with the test's, where J is not it
    pinned: list[CostCurve]
    descent: CostCurve | None  # after an early Solve: how steps from the start would have gone


def cost_curves(frame: Frame, trainer: Trainer) -> CostCurves:
    run, pinned = frame.scene.run, frame.scene.pinned
    is_early = run.segment.cause == "solve" and run.last < LEAST_SPAN
    descent = _descent_from_start(run, trainer) if is_early else None
    scale = StepScale.of(run, (*pinned, descent) if descent else pinned)
    starts = _run_starts(scale, frame.scene.display.log_cost)
    train, test = (
        CostCurve.of(_costs(run, column), starts).with_jumps(run, column) for column in (0, 1)
    )
    ghosts = [CostCurve.of(_costs(ghost, 0)[: ghost.step + 1], starts) for ghost in pinned]
    compared = run.setup.model.strength and frame.has_test_rows
    instead = CostCurve.of(_costs(descent, 0), starts) if descent else None
    return CostCurves(scale, train, test, _unpenalised(run) if compared else None, ghosts, instead)


def _descent_from_start(run: Run, trainer: Trainer) -> Run | None:
    """As many steps as leave a frame quick. None where even a few would not."""
    if run.segment not in _descents:
        setup = run.setup
        steps = min(_MOST_COMPARED, _COMPARING_WORK // (setup.m * math.prod(setup.shape)))
        steps = (
            min(steps, _FEWEST_COMPARED) if optimiser_of(setup.descent).is_second_order else steps
        )
        is_worthwhile = steps >= _FEWEST_COMPARED
        _descents[run.segment] = trainer.seek(run.reset(), steps) if is_worthwhile else None
    return _descents[run.segment]


def _unpenalised(run: Run) -> CostCurve:
    """J less its penalty, up to the cursor, at some of the steps whose θ is kept."""
    steps, costs = [], []
    for segment, (first, recorded) in zip(run.segments, run.curves(), strict=True):
        if len(recorded) and first <= run.step:
            kept = segment.record.checkpoints_to(min(run.step - first, len(recorded) - 1))
            kept = [(0, segment.start), *kept[:_BUCKETS], *kept[_BUCKETS :: 1 + len(kept) // 100]]
            if segment is run.segment:
                kept.append((run.step - first, run.state))
            offsets = np.array([offset for offset, _ in kept])
            thetas = np.array([state.theta for _, state in kept])
            steps.append(first + offsets)
            penalties = segment.setup.penalty.costs(thetas).reshape(len(kept), -1).sum(axis=1)
            costs.append(recorded[offsets, 0] - penalties)
    return CostCurve(
        np.concatenate(steps).astype(float), np.concatenate(costs), np.concatenate(costs)
    )


@lru_cache(maxsize=4)
def _run_starts(scale: StepScale, log: bool) -> Indices:
    """Return the first step of each run of steps that shares about a pixel."""
    if log:
        steps = np.geomspace(1, scale.span, _BUCKETS)
    else:
        steps = scale.steps(np.linspace(0, scale.width, _BUCKETS + 1))
    starts = np.append(0, steps.round()).astype(np.intp)
    return starts[np.diff(starts, prepend=-1) > 0]  # np.unique would import numpy.ma, at start-up


def _costs(run: Run, column: int) -> Floats:
    """By step; NaN where there is none."""
    parts = [(first, table[:, column]) for first, table in run.curves() if column < table.shape[1]]
    if len(run.segments) == len(parts) == 1 and len(parts[0][1]):
        return parts[0][1]
    costs = np.full(run.last + 1 if parts else 1, np.nan)
    for first, part in parts:
        costs[first : first + len(part)] = part
    return costs
