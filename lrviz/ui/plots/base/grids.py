"""From values on a grid to level lines and to colours."""

from functools import lru_cache

import contourpy
import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from lrviz.core.arrays import Floats


def contoured(mesh: Floats, heights: Floats) -> contourpy.ContourGenerator:
    """`mesh` is (2, rows, columns): each sample's x and y."""
    # Not through contour_generator, whose checks for masked arrays cost ten times the contour.
    return contourpy.SerialContourGenerator(
        mesh[0],
        mesh[1],
        heights.reshape(mesh.shape[1:]),
        np.False_,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )


def level_lines(mesh: Floats, heights: Floats, level: float) -> list[Floats]:
    """Where `heights` crosses `level`."""
    return [np.asarray(line, dtype=np.float64) for line in contoured(mesh, heights).lines(level)]


@lru_cache(maxsize=64)
def ramp(start: str, end: str, shades: int) -> NDArray[np.uint32]:
    """Opaque RGBA colours, evenly from `start` to `end`."""
    first, last = ((c.red(), c.green(), c.blue(), 255) for c in (QColor(start), QColor(end)))
    return np.linspace(first, last, shades).round().astype(np.uint8).view(np.uint32).ravel()
