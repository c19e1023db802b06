"""The inputs' plane with no model on it: its axes, its points and their legend."""

from functools import lru_cache
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import input_symbols
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.plots.base import lettering
from lrviz.ui.plots.base.piles import Piles
from lrviz.ui.plots.base.points import PointsView

MOST_DRAWN = 10_000

_ALWAYS_DRAWN = 300  # the latest points, so that one just placed is seen
_MOST_UNCACHED = 500  # points
_SCATTERING = np.uint32(2654435761)  # 2³² over the golden ratio: its multiples spread evenly
_MARKER_SIZES = ((40, 17), (200, 13), (800, 10), (3000, 7), (np.inf, 4.5))  # (most points, pixels)
_PIE_SIZES = (15, 60)  # pixels


class PlanePicture(PointsView):
    clipped = True
    head, foot, side = 34, 26, 18
    heights: ClassVar[tuple[float, float]] = (-0.2, 1.2)  # on view with one axis
    _piles: tuple[object, Piles | None] = (None, None)

    @property
    def one_input(self) -> bool:
        return len(self.frame.scene.slice.axes) == 1

    def limits_for(self, scene: Scene) -> Limits:
        left, right, bottom, top = scene.display.limits
        if len(scene.slice.axes) == 1:
            return left, right, *self.heights
        rect = self.mapping.rect
        if not scene.display.equal_aspect or rect.isEmpty():
            return scene.display.limits
        unit = max((right - left) / rect.width(), (top - bottom) / rect.height()) / 2
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, rect.width(), rect.height()
        return x - unit * across, x + unit * across, y - unit * up, y + unit * up

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        across, up, *_ = (*map(self.level_names, scene.slice.axes), {})
        return across, up

    def input_limits(self, scene: Scene, own: Limits) -> Limits:
        return own

    def place(self, x: Floats, y: Labels) -> Floats:
        family, along = self.frame.scene.setup.family, self.frame.scene.slice.project(x)
        if not self.one_input:
            return along
        return np.column_stack([along, family.outcomes(y) / (len(family.outcome_classes) - 1)])

    @property
    def on_view(self) -> tuple[Indices, int]:
        """The rows to draw, and how many are on view."""
        plane = self.frame.scene.slice
        return rows_on_view(plane.data, plane.axes, self.mapping.limits)

    def shown_rows(self) -> Indices:
        return self.on_view[0]

    def marker_size(self, count: int) -> float:
        return next(size for most, size in _MARKER_SIZES if count <= most)

    @property
    def piles(self) -> Piles | None:
        plane, outcomes = self.frame.scene.slice, self.frame.scene.setup.family.outcome_classes
        if (key := (plane.data, plane.axes, outcomes)) != self._piles[0]:
            data = plane.data
            self._piles = (
                key,
                Piles.of(self.place(data.x, data.y) @ (1, 1j), data.y, len(data.classes)),
            )
        return self._piles[1]

    @property
    def lone_rows(self) -> Indices:
        """Those that are drawn, each as itself."""
        rows = self.shown_rows()
        return rows[self.piles.of_point[rows] < 0] if self.piles else rows

    def draw_data(self) -> None:
        scene = self.frame.scene
        key = (
            scene.setup.data,
            scene.setup.model.holdout,
            scene.setup.family.outcome_classes,
            scene.slice.axes,
        )
        # The grid lies over the field, so cannot be one of the still marks.
        self.marks.keep("grid", scene.slice.axes, self.draw_grid)
        self.marks.keep(
            "points", key, self._draw_all, cached=len(self.shown_rows()) > _MOST_UNCACHED
        )
        if scene.slice.held:
            self.marks.keep("slice", (scene.slice, key), self._say_what_is_held)

    def pile_sizes(self, piles: Piles) -> tuple[Floats, float]:
        """In pixels: each one's width, and the usual gap between neighbours."""
        totals, pixels = piles.totals, self.mapping.pixels(self.places(piles.rows))
        gaps = np.hypot(*(pixels[:, None] - pixels).T) + np.diag(np.full(len(pixels), np.inf))
        room = float(np.median(gaps.min(axis=0))) / self.look.scale
        largest = np.clip(min(0.5 * room, 9 * totals.max() ** 0.5), *_PIE_SIZES)
        return np.maximum(largest * np.sqrt(totals / totals.max()), _PIE_SIZES[0]).round(), room

    def _draw_all(self) -> None:
        self.draw_points(self.lone_rows)
        if not (piles := self.piles):
            return
        (sizes, room), labels = self.pile_sizes(piles), lettering.Labels()
        places = self.places(piles.rows)
        for place, size in zip(places, sizes * self.look.scale, strict=True):
            labels.reserve(self.mapping.point(*place), size, size)
        for pile in np.argsort(-piles.totals, kind="stable"):
            place, counts, size = places[pile], piles.counts[pile].tolist(), sizes[pile]
            if not self.mapping.rect.contains(at := self.mapping.point(*place)):
                continue
            if max(counts) < sum(counts):
                self.marks.pie("points", at, size, counts)
            else:
                k = counts.index(max(counts))
                colour, paper = self.look.colour_of(k), self.look.theme.paper
                self.marks.spots("points", place, k, size, colour, paper, 1)
            self._count_pile(labels, at, size, counts, room)

    def _count_pile(
        self, labels: lettering.Labels, at: QPointF, across: float, counts: list[int], room: float
    ) -> None:
        """Class by class where there is room; below it, or else above."""
        figures = [(f"{n:,}", self.look.colour_of(k)) for k, n in enumerate(counts) if n]
        size, gap = 0.93 if room > 40 else 0.8, self.look.px(7)
        widths = [self.marks.width_of(text, size, True) + gap for text, _ in figures]
        if len(figures) == 1 or sum(widths) > room * self.look.scale:
            figures = [(f"{sum(counts):,}", self.look.theme.ink)]
            widths = [self.marks.width_of(figures[0][0], size, True) + gap]
        height = self.look.px(16 * size)
        aside = QPointF(0, self.look.px(0.75 * across) + height / 2)
        if middle := labels.place((at + aside, at - aside), sum(widths) - gap / 2, height):
            left = middle - QPointF((sum(widths) - gap) / 2, 0)
            for (text, colour), width in zip(figures, widths, strict=True):
                self.marks.text("points", text, left, colour=colour, size=size, bold=True)
                left += QPointF(width, 0)

    def _say_what_is_held(self) -> None:
        is_piled = self.piles and 2 * self.piles.counts.sum() > len(self.frame.scene.setup.data)
        self.say_what_is_held([tr("the counts are of all rows")] if is_piled else [])

    def draw_still(self) -> None:
        plane, px, rect = self.frame.scene.slice, self.look.px, self.mapping.rect
        data, symbols = plane.data, input_symbols(len(plane.data.inputs))
        names = [
            data.inputs[j]
            if symbols[j] == data.inputs[j] or j in data.levels
            else f"{symbols[j]}: {data.inputs[j]}"
            for j in plane.axes
        ]
        # The legend and the axis's name share a line. Short of room, the name gives way first.
        wanted = sum(px(28) + self.marks.width_of(data.classes[k][:20], 0.93) for k in data.present)
        left, level = float(px(self.side + 10)), self.foot_level
        spare = rect.right() - left
        across = min(self.marks.width_of(names[0], 0.93), max(spare - wanted, 0.3 * spare)) + 1
        up = names[-1] if not self.one_input else "h(x)" if self.shows("curve") else "y"
        self.name_axes(names[0], up, room=across)
        if wanted <= rect.width() - across:
            left = rect.left()
        each = (rect.right() - across - left) / max(len(data.present), 1)
        room = None if wanted <= spare - across + 1 else each - px(22)
        for k in data.present:
            self.marks.swatch("legend", QPointF(left + px(6), level), k)
            name = data.classes[k][:20] if room is None or room > px(6) else ""
            used = self.marks.text(
                "legend", name, QPointF(left + px(16), level), size=0.93, room=room
            )
            left += px(28) + used if room is None else each


@lru_cache(maxsize=4)
def rows_on_view(data: Dataset, axes: tuple[int, ...], limits: Limits) -> tuple[Indices, int]:
    inside = np.ones(len(data), dtype=bool)
    for j, low, high in zip(axes, limits[::2], limits[1::2], strict=False):
        column, slack = data.x[:, j], 0.02 * (high - low)
        inside &= (column >= low - slack) & (column <= high + slack)
    rows = np.flatnonzero(inside)
    if len(rows) <= MOST_DRAWN:
        return rows, len(rows)
    # Ranked once and for all, so that the sample holds still as points come and go.
    ranks = (rows.astype(np.uint32) * _SCATTERING).astype(np.int64)
    ranks[rows >= len(data) - _ALWAYS_DRAWN] = -1
    return np.sort(rows[np.argpartition(ranks, MOST_DRAWN)[:MOST_DRAWN]]), len(rows)
