"""Rings round the points that a model gets wrong.

Rings pick out exceptions. Round most of the points they would only bury the data, so they fade as
mistakes grow common, and are left off when half the points or more are wrong.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels, Mask
from lrviz.core.words import tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.marks import CLEAR
from lrviz.ui.plots.boundary.plane import PlanePicture

_MOST_POINTS = 1_500
_FEW = 12  # So many mistakes are always ringed.
_FADING = (0.35, 0.5)  # shares of the marks that are wrong


class Rings(NamedTuple):
    mark: str
    colour: str
    size: float  # as a multiple of a point's
    width: float  # at most, in pixels


def draw_rings(view: PlanePicture, rings: Rings, is_wrong: Callable[[Floats, Labels], Mask]) -> str:
    """Ring the points that are wrong, and the piles that mostly are. Return why not, or ""."""
    lone = view.lone_rows
    if len(lone) > _MOST_POINTS:
        return tr("Too many points to ring the mistakes")
    data = view.frame.scene.setup.data
    rows = view.shown_rows()
    mistakes = is_wrong(data.x.take(rows, axis=0), data.y.take(rows))
    piles = view.piles
    counted = view.counted_piles
    wrong = rows[mistakes & (piles.of_point[rows] < 0)] if piles else rows[mistakes]
    wrong_piles = counted.mostly(rows, mistakes).tolist() if counted else []
    count = len(wrong) + len(wrong_piles)
    opacity = float(np.interp(count, (15, 150), (1, 0.4)))
    if count > _FEW:
        share = count / (len(lone) + (len(piles.rows) if piles else 0))
        if share >= _FADING[1]:
            return tr("Too many mistakes to ring")
        opacity *= float(np.interp(share, _FADING, (1, 0.3)))

    def ring(ringed: Indices, size: float, strength: float) -> None:
        colour = faded(rings.colour, round(opacity, 1) * strength)
        width = rings.width * min(size / 26, 1)
        view.marks.spots(rings.mark, view.places(ringed), 0, size, CLEAR, colour, width)

    strengths = view.strengths(wrong)
    for strength in set(strengths.tolist()):
        ring(wrong[strengths == strength], rings.size * view.marker_size(len(lone)), strength)
    if piles and counted and wrong_piles:
        sizes, _ = view.pile_sizes(piles)
        strengths = view.pile_strengths(counted)
        for i in wrong_piles:
            ring(piles.rows[[i]], sizes[i] + 7 * rings.size, strengths[i])
    return ""
