"""Taking hold of a straight boundary: slide it by its middle, or turn it by a handle."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.model.hypothesis import logit
from lrviz.core.run.scene import Scene, spans_of
from lrviz.ui.plots.base.mapping import Mapping
from lrviz.ui.plots.boundary.field import Field

_SNAP = 4  # pixels within which a turned line is made exactly level, or upright


@dataclass(frozen=True, eq=False)
class LineHandles:
    theta: Floats
    level: float  # z on the boundary
    mapping: Mapping
    places: Floats  # of the two handles; none with one input

    @classmethod
    def of(cls, scene: Scene, mapping: Mapping) -> Self | None:
        """None unless the boundary is one straight line, and on view."""
        setup, theta, threshold = scene.setup, scene.run.theta, scene.display.threshold
        inputs = len(setup.data.inputs)
        is_linear = scene.slice.is_whole and setup.degree == 1 and len(setup.terms) == 1 + inputs
        is_one_plane = setup.family.has_threshold and is_linear
        if not (is_one_plane and theta[1:].any()):
            return None
        places = np.empty((0, 2))
        if inputs == 2:
            lines = Field(setup, theta, scene.slice, mapping.limits, threshold).boundaries()
            if not lines:
                return None
            places = np.linspace(lines[0][0], lines[0][-1], 6)[[1, 4]]
        return cls(theta, logit(threshold), mapping, places)

    def distance(self, at: QPointF) -> float:
        """In pixels, from the line."""
        here, right, down = (self._z(at + QPointF(*step)) for step in ((0, 0), (1, 0), (0, 1)))
        steepness = float(np.hypot(right - here, down - here))
        return abs(here - self.level) / steepness if steepness else np.inf

    def dragged(self, start: QPointF, at: QPointF, reach: float) -> Floats:
        """θ after a drag from `start` to `at`. The field stays as steep as it was."""
        gaps = np.hypot(*(self.mapping.pixels(self.places) - (start.x(), start.y())).T)
        if not len(gaps) or gaps.min() > reach:
            return np.array([self.theta[0] + self._z(start) - self._z(at), *self.theta[1:]])
        held, pivot = self.places[np.argsort(gaps)]
        spans = spans_of(self.mapping.limits)
        before, after = (complex(*((p - pivot) / spans)) for p in (held, self.mapping.data(at)))
        turned = complex(*(self.theta[1:] * spans)) * np.exp(1j * np.angle(after / before))
        slopes = np.array([turned.real, turned.imag]) / spans
        offsets = np.abs(self.mapping.pixels(pivot[np.newaxis])[0] - (at.x(), at.y()))
        if offsets.min() <= _SNAP < offsets.max():
            slopes[offsets.argmax()] = 0
        return np.array([self.level - slopes @ pivot, *slopes])

    def _z(self, at: QPointF) -> float:
        return float(self.theta[0] + self.theta[1:] @ self.mapping.data(at)[: len(self.theta) - 1])
