"""Drawing points that coincide, each pile as one mark with its count."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, Mask
from lrviz.ui.plots.base.lettering import Labels
from lrviz.ui.plots.base.view import View

_ROOMY = 40  # pixels between piles, from which counts are written at full size


class PileDrawing:
    """Piles at `places`, with `counts` of each class, (piles, classes), and widths in pixels."""

    def __init__(self, view: View, places: Floats, counts: Indices, sizes: Floats) -> None:
        self._view = view
        self._places = places
        self._counts: list[list[int]] = counts.tolist()
        self._sizes: list[float] = sizes.tolist()
        self._middles = [QPointF(*xy) for xy in view.mapping.pixels(places).tolist()]
        # The largest go first, so that they hide no other.
        order = np.argsort(-counts.sum(axis=1), kind="stable").tolist()
        inside = view.mapping.rect.contains
        self._shown = [i for i in order if any(self._counts[i]) and inside(self._middles[i])]

    def draw(self, strengths: Floats | None = None) -> None:
        """Draw each as a pie, or as a marker if it has one class only."""
        marks = self._view.marks
        look = self._view.look
        for i in self._shown:
            counts = self._counts[i]
            strength = 1 if strengths is None else float(strengths[i])
            if max(counts) < sum(counts) or strength < 1:
                marks.pie("points", self._middles[i], self._sizes[i], counts, strength)
            else:
                k = counts.index(max(counts))
                colours = (look.colour_of(k), look.theme.paper)
                marks.spots("points", self._places[i], k, self._sizes[i], *colours, 1)

    def write_counts(self, wanted: Mask, room: float, most: int | None = None) -> bool:
        """Write the counts that are wanted and lie on no pile, and return whether there were any.

        `room` is the usual gap between piles.
        """
        counted = [i for i in self._shown if wanted[i]][:most]
        labels = Labels()
        scale = self._view.look.scale
        for i in self._shown if counted else ():
            across = scale * self._sizes[i]
            labels.reserve(self._middles[i], across, across)
        written = [self._write_count(i, room, labels) for i in counted]
        return any(written)

    def _write_count(self, i: int, room: float, labels: Labels) -> bool:
        """Write it class by class where there is room, and else as a total."""
        view = self._view
        look = view.look
        size = view.legend_size * (1 if room > _ROOMY else 0.86)
        gap = look.px(7)
        figures = [(f"{n:,}", look.colour_of(k)) for k, n in enumerate(self._counts[i]) if n]
        widths = [view.marks.width_of(text, size, True) + gap for text, _ in figures]
        if len(figures) == 1 or sum(widths) > room * look.scale:
            figures = [(f"{sum(self._counts[i]):,}", look.theme.ink)]
            widths = [view.marks.width_of(figures[0][0], size, True) + gap]
        height = look.px(16 * size)
        reach = look.px(self._sizes[i] / 2 + 4)
        down = QPointF(0, reach + height / 2)
        right = QPointF(reach + sum(widths) / 2, 0)
        around = (self._middles[i] + shift for shift in (down, -down, right, -right))
        places = filter(view.mapping.rect.contains, around)
        if middle := labels.place(places, sum(widths) - gap / 2, height):
            left = middle - QPointF((sum(widths) - gap) / 2, 0)
            for (text, colour), width in zip(figures, widths, strict=True):
                view.marks.text("points", text, left, colour=colour, size=size, bold=True)
                left += QPointF(width, 0)
        return middle is not None
