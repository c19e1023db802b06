"""From the unit cube to the picture. A place in the cube is (across, along, up)."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats
from lrviz.core.run.scene import Limits, spans_of

CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))
_TALLNESS = 0.72  # of the box, against its floor's shorter side


class Camera:
    """Its rays are parallel, so from straight above it sees the flat plot."""

    def __init__(self, turn: float, tilt: float, shape: float, room: Limits) -> None:
        """The angles are in radians, and `shape` is the floor's width over its depth."""
        right = np.array([np.cos(turn), np.sin(turn), 0])
        away, up = np.array([-np.sin(turn), np.cos(turn), 0]), np.array([0, 0, 1])
        sides = np.array([shape, 1, _TALLNESS * min(shape, 1)])
        matrix = (np.array([right, np.sin(tilt) * away + np.cos(tilt) * up]) * sides).T
        self._matrix = matrix * (spans_of(room) / np.ptp(CORNERS @ matrix, axis=0)).min()
        self._shift = np.reshape(room, (2, 2)).mean(axis=1) - self._matrix.sum(axis=0) / 2
        self.towards: Floats = (np.sin(tilt) * up - np.cos(tilt) * away) / sides  # the eye
        self.slant = float(np.cos(tilt))  # 0 from above, where heights cannot be seen

    def project(self, places: ArrayLike) -> Floats:
        flat: Floats = np.asarray(places) @ self._matrix + self._shift
        return flat


def in_unit_square(xy: Floats, limits: Limits) -> Floats:
    shares: Floats = (xy - limits[::2]) / spans_of(limits)
    return shares
