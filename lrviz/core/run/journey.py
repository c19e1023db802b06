"""The pictures between two beats. They are only for drawing: no number is ever read from one."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats, spread
from lrviz.core.model.dataset import Block, Dataset
from lrviz.core.model.features import FEATURES, expand
from lrviz.core.model.setup import Setup
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.trace import Run, Segment, State
from lrviz.core.solver.weights import carried_over, fitted_to

_MOST_TRAVELLERS = 10_000
_SAMPLES = 14  # along each input, to restate a model of up to degree 8 in other units


def glided(start: Limits, end: Limits, share: float) -> Limits:
    """Each axis zooms at a steady rate, however far it has to."""
    first, last = np.reshape(start, (2, 2)), np.reshape(end, (2, 2))
    ratios = np.diff(last) / np.diff(first)
    is_zoom = np.abs(ratios - 1) > 1e-3
    shares = np.where(is_zoom, (ratios**share - 1) / np.where(is_zoom, ratios - 1, 1), share)
    left, right, bottom, top = ((1 - shares) * first + shares * last).ravel().tolist()
    return left, right, bottom, top


def same_space(one: Dataset, other: Dataset) -> bool:
    """Whether a place means the same in both."""
    return one.inputs == other.inputs or (bool(one.blocks) and one.blocks == other.blocks)


@dataclass(frozen=True, eq=False)
class Journey:
    setup: Setup  # with the terms of both ends
    theta: Floats | None  # at the start, if a model was on show there
    x: Floats | None  # at the start, if the points have to move
    threshold: float
    held: Floats
    has_other_points: bool

    @classmethod
    def between(cls, old: Scene, new: Scene, old_view: Limits, new_view: Limits) -> Self | None:
        """None if they have too little in common for one to turn into the other."""
        before, after = old.setup.data, new.setup.data
        outcomes = [len(scene.setup.family.outcome_classes) for scene in (old, new)]
        if len(before.inputs) != len(after.inputs) or outcomes[0] != outcomes[1]:
            return None
        is_whole = old.slice.is_whole and new.slice.is_whole
        are_alike = before.is_like(after) and old.slice.axes == new.slice.axes
        if not (is_whole or (are_alike and before.categories == after.categories)):
            return None
        is_still = before.blocks == after.blocks
        can_move = is_whole and len(after) <= _MOST_TRAVELLERS and np.array_equal(before.y, after.y)
        if not (same_space(before, after) or can_move):
            return None
        features = max(old.setup.model.features, new.setup.model.features, key=FEATURES.index)
        off = tuple(j for j in new.setup.model.inputs_off if j in old.setup.model.inputs_off)
        setup = new.setup.with_model(features=features, terms_off=(), inputs_off=off)
        if not setup.fits(features):
            return None
        theta = carried_over(old.run.theta, old.setup, setup)
        x = before.x if can_move and not is_still else None
        if x is not None and not same_space(before, after):
            theta = _restated(setup, theta, old_view, new_view)
            x = _in_view(x, old_view, new_view)
        has_model = old.display.shows_model and new.display.shows_model and old.run.theta.any()
        threshold = old.display.threshold
        start = theta if has_model else None
        return cls(setup, start, x, threshold, old.slice.values, not (is_still or can_move))

    def at(self, share: float, end: Scene) -> Scene:
        setup, theta = self.setup, carried_over(end.run.theta, end.setup, self.setup)
        if self.theta is not None:
            theta = _between(self.theta, theta, share, setup)
        if self.x is not None:
            data = setup.data
            moved = Block((1 - share) * self.x + share * data.x, data.y, data.holdout_ranks)
            setup = replace(setup, data=replace(data, blocks=(moved,)))
        run = Run((Segment(setup, 0, State(theta)),), end.run.step, State(theta))
        threshold = (1 - share) * self.threshold + share * end.display.threshold
        levels, values = setup.data.levels, (1 - share) * self.held + share * end.slice.values
        held = tuple((j, (end.slice.values if j in levels else values)[j]) for j in end.slice.held)
        return replace(end.showing(threshold=threshold, held=held), run=run)


def _between(start: Floats, end: Floats, share: float, setup: Setup) -> Floats:
    """The boundary moves evenly, even where one model is far steeper than the other."""
    x = setup.data.x[spread(len(setup.data), _SAMPLES**2)]
    first, last = (np.abs(setup.scores(theta, x)).mean() if len(x) else 0 for theta in (start, end))
    if not (first and last):
        first = last = 1
    steepness = first ** (1 - share) * last**share
    blend: Floats = steepness * ((1 - share) * start / first + share * end / last)
    return blend


def _in_view(x: Floats, old: Limits, new: Limits) -> Floats:
    """The places in the new view that lie on the same pixels."""
    (low, high), (new_low, new_high) = (np.reshape(v, (2, 2))[: x.shape[1]].T for v in (old, new))
    places: Floats = new_low + (x - low) / (high - low) * (new_high - new_low)
    return places


def _restated(setup: Setup, theta: Floats, old: Limits, new: Limits) -> Floats:
    """The weights that draw the same picture in the new view."""
    sides = np.reshape(old, (2, 2))[: len(setup.data.inputs)]
    mesh = np.meshgrid(*(np.linspace(low, high, _SAMPLES) for low, high in sides))
    x = np.column_stack([each.ravel() for each in mesh])
    return fitted_to(setup.scores(theta, x), expand(setup.terms, _in_view(x, old, new)))
