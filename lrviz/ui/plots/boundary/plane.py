"""The inputs' plane with no model on it: its axes, its points and their legend."""

from functools import lru_cache
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.features import input_symbols
from lrviz.core.model.slice import Slice
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.plots.base.lettering import width_of
from lrviz.ui.plots.base.on_slice import PALEST, at_held_levels, nearness, rows_on_view
from lrviz.ui.plots.base.pile_drawing import PileDrawing
from lrviz.ui.plots.base.piles import Piles
from lrviz.ui.plots.base.points import PointsView

_MOST_UNCACHED = 500  # points
_MARKER_SIZES = ((40, 17), (200, 13), (800, 10), (3000, 7), (np.inf, 4.5))  # (most points, pixels)
_PIE_SIZES = (15, 60)  # pixels
_ROOM_TO_COUNT = 30  # pixels between piles. In a crowd, only the large ones are counted.


class PlanePicture(PointsView):
    clipped = True
    head, foot, side = 34, 26, 18
    heights: ClassVar[tuple[float, float]] = (-0.2, 1.2)  # on view with one axis
    _piles: tuple[object, Piles | None] = (None, None)
    _has_counts = False  # whether any pile's count is written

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
            scene.slice if scene.slice.held else scene.slice.axes,
        )
        # The grid lies over the field, so cannot be one of the still marks.
        self.marks.keep("grid", scene.slice.axes, self.draw_grid)
        self.marks.keep(
            "points", key, self._draw_all, cached=len(self.shown_rows()) > _MOST_UNCACHED
        )
        if scene.slice.held:
            self.marks.keep("slice", key, self._say_what_is_held)

    @property
    def counted_piles(self) -> Piles | None:
        """Return the piles as they are counted and ringed.

        Where most points are in one, the rows at other levels of a held category are left out.
        A pie of both sexes would seem to belie the shading, which is that of one.
        """
        return _counted(self.piles, self.frame.scene.slice) if self.piles else None

    def pile_sizes(self, piles: Piles, counted: Piles | None = None) -> tuple[Floats, float]:
        """Return in pixels the width of each pile or its `counted` part, and their usual gap."""
        pixels = self.mapping.pixels(self.places(piles.rows))
        room = _usual_gap(pixels.tobytes()) / self.look.scale
        largest = min(0.5 * room, _PIE_SIZES[1])
        return piles.sizes(_PIE_SIZES[0], largest, (counted or piles).totals), room

    def strengths(self, rows: Indices) -> Floats:
        return nearness(self.frame.scene.slice, self.mapping.limits, rows)

    def pile_strengths(self, piles: Piles) -> Floats:
        """Return how strongly each is drawn, which is as the nearest of its points would be."""
        rows = self.shown_rows()
        strengths = np.full(len(piles.rows) + 1, PALEST)  # The last is for the points in no pile.
        np.maximum.at(strengths, piles.of_point[rows], self.strengths(rows))
        return strengths[:-1]

    def has_pale_points(self) -> bool:
        """Return whether any point is pale. Pale pies of other levels have their own remark."""
        counted = self.counted_piles
        if counted and (self.pile_strengths(counted)[counted.totals > 0] < 1).any():
            return True
        return bool((self.strengths(self.lone_rows) < 1).any())

    def _draw_all(self) -> None:
        self.draw_points(self.lone_rows)
        piles = self.piles
        counted = self.counted_piles
        if not (piles and counted):
            return
        places = self.places(piles.rows)
        outer, room = self.pile_sizes(piles)
        if counted is not piles:
            strengths = np.full(len(places), PALEST)
            PileDrawing(self, places, piles.counts, outer).draw(strengths)
        sizes, _ = self.pile_sizes(piles, counted)
        PileDrawing(self, places, counted.counts, sizes).draw(self.pile_strengths(counted))
        wanted = (sizes > _PIE_SIZES[0]) | (room > _ROOM_TO_COUNT)
        drawing = PileDrawing(self, places, counted.counts, outer)
        self._has_counts = drawing.write_counts(wanted, room)

    def _say_what_is_held(self) -> None:
        piles = self.piles
        if self.counted_piles is not piles:
            self.say_what_is_held([tr("pale pies add the rows at other levels")])
        elif piles and self._has_counts and piles.hold_most_points:
            self.say_what_is_held([tr("the counts are of all rows")])
        else:
            self.say_what_is_held()

    @property
    def _axis_names(self) -> list[str]:
        plane = self.frame.scene.slice
        return _axis_names(plane.data, plane.axes)

    @property
    def _legend_width(self) -> float:
        data = self.frame.scene.setup.data
        names = (data.classes[k][:20] for k in data.present)
        return sum(self.axis_px(28) + width_of(self.look, name, self.axis_size) for name in names)

    def needs_name_line(self) -> bool:
        name = width_of(self.look, self._axis_names[0], self.axis_size)
        return bool(self._legend_width + name > self.width() - self.axis_px(self.side + 31))

    def draw_still(self) -> None:
        names = self._axis_names
        up = names[-1] if not self.one_input else "h(x)" if self.shows("curve") else "y"
        rect = self.mapping.rect
        self.name_axes(names[0], up, room=rect.right())
        name = 0 if self.needs_name_line() else self.marks.width_of(names[0], self.axis_size)
        self._draw_classes(right=rect.right() - name)

    def _draw_classes(self, right: float) -> None:
        """Draw their legend along the foot. Short of room, they share it equally."""
        data = self.frame.scene.setup.data
        px = self.axis_px
        size = self.axis_size
        level = self.foot_level
        left = self.mapping.rect.left()
        if left + self._legend_width > right:
            left = px(self.side + 10)
        each = (right - left) / max(len(data.present), 1)
        room = None if left + self._legend_width <= right + 1 else each - px(22)
        for k in data.present:
            self.marks.swatch("legend", QPointF(left + px(6), level), k, 13 * size)
            name = data.classes[k][:20] if room is None or room > px(6) else ""
            at = QPointF(left + px(16), level)
            used = self.marks.text("legend", name, at, size=size, room=room)
            left += px(28) + used if room is None else each


@lru_cache(maxsize=4)
def _axis_names(data: Dataset, axes: tuple[int, ...]) -> list[str]:
    symbols = input_symbols(len(data.inputs))
    is_bare = [symbols[j] == data.inputs[j] or j in data.levels for j in axes]
    return [
        data.inputs[j] if bare else f"{symbols[j]}: {data.inputs[j]}"
        for j, bare in zip(axes, is_bare, strict=True)
    ]


@lru_cache(maxsize=4)
def _usual_gap(pixel_bytes: bytes) -> float:
    """Return the median distance to a nearest neighbour. The places are bytes, to be a key."""
    places = np.frombuffer(pixel_bytes, dtype=np.complex128)
    gaps = np.abs(places[:, None] - places) + np.diag(np.full(len(places), np.inf))
    return float(np.median(gaps.min(axis=0)))


@lru_cache(maxsize=2)
def _counted(piles: Piles, plane: Slice) -> Piles:
    is_counted = at_held_levels(plane)
    if is_counted is None or not piles.hold_most_points:
        return piles
    return piles.among(is_counted, plane.data.y)
