"""Views that show the data's points, where one can be hovered over, selected and followed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Indices, Labels, spread
from lrviz.core.explain.notation import shortened, value_text
from lrviz.core.run.frame import Numbers
from lrviz.core.run.journey import Journey, same_space
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.marks import CLEAR
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.piles import Piles, piles_of_inputs
from lrviz.ui.plots.base.view import View

SAMPLE = 600  # the most points in a view where they all move with every frame
_SMALLEST_EDGED = 7  # pixels; an edge would hide a smaller marker
_PIE_GROWTH, _LARGEST_PIE = 10, 40  # pixels
_STAR = 6  # among the shapes
_REACH = 11  # pixels within which the mouse is on a point
_MOST_HELD_NAMED = 3
_LEAST_FOR_LINES = 220  # pixels of height, below which the held inputs share a line


@lru_cache(maxsize=8)
def sample(count: int) -> Indices:
    return spread(count, SAMPLE)


class PointsView(View):
    ignores_class: ClassVar[bool] = False  # whether a point's place does

    def place(self, x: Floats, y: Labels) -> Floats:
        """Where the points with inputs x and classes y are drawn, (count, 2)."""
        raise NotImplementedError

    def input_limits(self, scene: Scene, own: Limits) -> Limits:
        """The part of the inputs' space that is on view, where this view's own limits are `own`."""
        return scene.display.limits

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        new = self.frame.scene
        views = self.input_limits(old, limits), self.input_limits(new, self.limits_for(new))
        if not (journey := Journey.between(old, new, *views)):
            return None
        swapped = ["least-squares", "pins", "cases", "band"] + (
            ["points"] if journey.has_other_points else []
        )
        return Route(same_space(old.setup.data, new.setup.data), swapped, journey)

    def shown_rows(self) -> Indices:
        return sample(len(self.frame.scene.setup.data))

    def places(self, rows: Indices | list[int]) -> Floats:
        data = self.frame.scene.setup.data
        return self.place(data.x.take(rows, axis=0), data.y.take(rows))

    def marker_size(self, count: int) -> float:
        return 15 if count <= 40 else 12 if count <= 150 else 10

    def draw_points(self, rows: Indices) -> None:
        """Held-out points are hollow."""
        setup, paper = self.frame.scene.setup, self.look.theme.paper
        places, y = self.places(rows), setup.data.y[rows]
        size = self.marker_size(len(rows))
        held_out = setup.data.holdout_ranks[rows] < setup.model.holdout
        for k in setup.data.present:
            colour, own = self.look.colour_of(k), y == k
            edge = paper if size > _SMALLEST_EDGED else CLEAR
            self.marks.spots(
                "points", places.compress(own & ~held_out, axis=0), k, size, colour, edge, 1
            )
            if setup.model.holdout:
                hollow = places[own & held_out]
                self.marks.spots("points", hollow, k, size * 0.85, paper, colour, size / 6)

    def draw_highlights(self, numbers: Numbers | None) -> None:
        """The next step's batch, and the point being followed."""
        theme, data = self.look.theme, self.frame.scene.setup.data
        if numbers and numbers.batch is not None:
            batch = self.places(numbers.batch[:SAMPLE])
            self.marks.spots("batch", batch, 0, 25, faded(theme.accent, 0.3), theme.accent, 1.5)
        if (row := self.focus_row) is not None:
            at, k = self.places([row]), int(data.y[row])
            self.marks.spots("focus", at, 0, 32, faded(theme.accent, 0.22), theme.accent, 3)
            self.marks.spots("focus", at, k, 17, self.look.colour_of(k), theme.paper)

    def draw_cases(self, places: Floats) -> None:
        theme = self.look.theme
        self.marks.spots("cases", places, _STAR, 20, theme.accent, theme.paper, 1.5)

    def draw_bounds(self) -> None:
        """Shade the heights that no probability can have."""
        (left, right, bottom, top), theme = self.mapping.limits, self.look.theme
        for near, far, text, down in ((1, top, tr("above 1"), -1), (0, bottom, tr("below 0"), 1)):
            corners = [(left, near), (right, near), (right, far), (left, far)]
            self.marks.areas("bounds", [corners], faded(theme.pen, 0.12))
            at = self.mapping.point(left if near else right, near)
            at += QPointF(self.look.px(10 if near else -10), self.look.px(14 * down))
            self.marks.text("bounds", text, at, 1 - near, colour=theme.pen, bold=True)

    def draw_sample(self, numbers: Numbers | None) -> None:
        """Where the model alone places the points, those of like inputs coincide."""
        setup, rows = self.frame.scene.setup, self.shown_rows()
        if self.ignores_class and (piles := piles_of_inputs(setup.data, setup.model.inputs_off)):
            mixed = np.flatnonzero(np.count_nonzero(piles.counts, axis=1) > 1)
            self._draw_pies(piles, mixed)
            rows = rows[~np.isin(piles.of_point[rows], mixed)]
        self.draw_points(rows)
        self.draw_highlights(numbers)

    def _draw_pies(self, piles: Piles, which: Indices) -> None:
        """The largest first, so that it hides no other."""
        rect, totals = self.mapping.rect, piles.totals
        which = which[np.argsort(-totals[which])]
        largest = min(_LARGEST_PIE, rect.height() / self.look.scale / 6)
        for pile, place in zip(which, self.places(piles.rows[which]), strict=True):
            if rect.contains(at := self.mapping.point(*place)):
                size = min(_PIE_GROWTH * totals[pile] ** 0.25, largest)
                self.marks.pie("points", at, size, piles.counts[pile].tolist())

    def note_sample(self) -> None:
        shown, count = len(self.shown_rows()), len(self.frame.scene.setup.data)
        if shown < count and self.frame.scene.setup.trainable:
            self.draw_remark(tr("{shown:,} of {count:,} shown", shown=shown, count=count))

    def say_what_is_held(self, remarks: Sequence[str] = ()) -> None:
        plane, rect = self.frame.scene.slice, self.mapping.rect
        data = plane.data
        moved = [j for j in plane.held if plane.values[j] != data.typical[j]]
        named = (
            list(plane.held)
            if len(plane.held) <= _MOST_HELD_NAMED
            else moved[: _MOST_HELD_NAMED - 1]
        )
        lines = [
            tr(
                "{name} held at {value}",
                name=shortened(data.inputs[j], 24),
                value=value_text(data, j, plane.values[j]),
            )
            for j in named
        ]
        if others := len(plane.held) - len(named):
            lines.append(tr("{count} other inputs held still", count=others))
        lines += remarks
        is_low = rect.height() < self.look.px(_LEAST_FOR_LINES)
        for i, line in enumerate(["; ".join(lines)] if is_low else lines):
            at = rect.topLeft() + QPointF(0, self.look.px(12 + 21 * i))
            self.marks.text(
                "slice", line, at, size=0.8 if is_low else 0.93, room=rect.width() - 12, backed=True
            )

    def rows_near(self, at: QPointF, reach: float, rows: Indices) -> list[int]:
        """Those of `rows` that are within `reach` pixels, the nearest first."""
        offsets = self.mapping.pixels(self.places(rows)) - (at.x(), at.y())
        distances = np.hypot(*offsets.T)
        near = np.flatnonzero(distances <= reach * self.look.scale)
        found: list[int] = rows[near[np.argsort(distances[near], kind="stable")]].tolist()
        return found

    def row_at(self, at: QPointF) -> int | None:
        rows = self.shown_rows()
        reach = min(_REACH, self.marker_size(len(rows)))
        return next(iter(self.rows_near(at, reach, rows)), None)

    def on_hover(self, at: QPointF) -> None:
        self.session.point_at(self.row_at(at) if self.frame.numbers else None)

    def on_click(self, at: QPointF, right: bool) -> None:
        self.session.document.show(selected=self.row_at(at) if self.frame.numbers else None)
