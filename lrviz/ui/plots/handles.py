"""Taking hold of a straight boundary: slide it by its middle, or turn it by a handle."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats
from lrviz.core.features import terms_of
from lrviz.core.hypothesis import logit
from lrviz.core.scene import Scene, spans_of
from lrviz.ui.plots.canvas import Mapping
from lrviz.ui.plots.field import Field


@dataclass(frozen=True, eq=False)
class Grip:
    theta: Floats
    level: float  # z on the boundary
    mapping: Mapping
    handles: Floats  # (2, 2); none with one input

    @classmethod
    def of(cls, scene: Scene, mapping: Mapping) -> Self | None:
        """None unless the boundary is one straight line, and on view."""
        setup, theta, threshold = scene.setup, scene.run.theta, scene.display.threshold
        inputs = len(setup.data.inputs)
        if setup.softmax or setup.terms != terms_of("linear", inputs) or not theta[1:].any():
            return None
        handles = np.empty((0, 2))
        if inputs == 2:
            lines = Field(setup, theta, mapping.window).boundaries(threshold)
            if not lines:
                return None
            handles = np.linspace(lines[0][0], lines[0][-1], 6)[[1, 4]]
        return cls(theta, logit(threshold), mapping, handles)

    def distance(self, at: QPointF) -> float:
        """In pixels, from the line."""
        here, right, down = (self._z(at + QPointF(*step)) for step in ((0, 0), (1, 0), (0, 1)))
        return abs(here - self.level) / (float(np.hypot(right - here, down - here)) or 1e-300)

    def dragged(self, start: QPointF, at: QPointF, reach: float) -> Floats:
        """θ after a drag from `start` to `at`. The field stays as steep as it was."""
        gaps = np.hypot(*(self.mapping.pixels(self.handles) - (start.x(), start.y())).T)
        if not len(gaps) or gaps.min() > reach:
            return np.array([self.theta[0] + self._z(start) - self._z(at), *self.theta[1:]])
        held, pivot = self.handles[np.argsort(gaps)]
        spans = spans_of(self.mapping.window)
        before, after = (complex(*((p - pivot) / spans)) for p in (held, self.mapping.data(at)))
        turned = complex(*(self.theta[1:] * spans)) * np.exp(1j * np.angle(after / before))
        slopes = np.array([turned.real, turned.imag]) / spans
        return np.array([self.level - slopes @ pivot, *slopes])

    def _z(self, at: QPointF) -> float:
        return float(self.theta[0] + self.theta[1:] @ self.mapping.data(at)[: len(self.theta) - 1])
