"""Views that show the data's points, where one can be hovered over, selected and followed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import GOLDEN, Floats, Indices, Labels, spread
from lrviz.core.explain.notation import shortened, value_text
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.slice import Slice
from lrviz.core.run.frame import Numbers
from lrviz.core.run.journey import Journey, same_space
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.marks import CLEAR
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.pile_drawing import PileDrawing
from lrviz.ui.plots.base.piles import Piles, piles_of_inputs
from lrviz.ui.plots.base.view import View

SAMPLE = 600  # the most points in a view where they all move with every frame
_SMALLEST_EDGED = 7  # pixels; an edge would hide a smaller marker
_LARGEST_PILE = 60  # pixels
_MOST_COUNTED = 6  # piles, where they move with every frame
_STAR = 6  # among the shapes
_REACH = 11  # pixels within which the mouse is on a point
_MOST_HELD_NAMED = 3
_LEAST_FOR_LINES = 220  # pixels of height, below which the held inputs share a line


@lru_cache(maxsize=8)
def sample(count: int) -> Indices:
    return spread(count, SAMPLE)


class _Group(NamedTuple):
    """Points that look alike."""

    k: int
    strength: float
    is_held_out: bool
    members: Indices  # among the rows that are drawn
    levels: Floats  # The classes are shuffled, so that none hides another. Pale points lie beneath.


@lru_cache(maxsize=4)
def _groups(data: Dataset, holdout: int, row_bytes: bytes, strength_bytes: bytes) -> list[_Group]:
    """Sort some rows by their look. They are given as bytes, so that the answer can be kept."""
    rows = np.frombuffer(row_bytes, dtype=np.intp)
    strengths = np.frombuffer(strength_bytes)
    levels = strengths + 0.1 * (rows * GOLDEN % 1)
    y = data.y[rows]
    held_out = data.holdout_ranks[rows] < holdout
    groups = []
    for k, strength, hollow in product(data.present, sorted(set(strengths)), (False, True)):
        members = np.flatnonzero((y == k) & (strengths == strength) & (held_out == hollow))
        if len(members):
            groups.append(_Group(k, strength, hollow, members, levels[members]))
    return groups


class PointsView(View):
    # Points with the same inputs are drawn as one pile, or as a pile for each class, or singly.
    piling: ClassVar[Literal["together", "by class"] | None] = None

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

    def strengths(self, rows: Indices) -> Floats:
        """Return how strongly each point is drawn: one of a few values, up to 1."""
        return np.ones(len(rows))

    def has_pale_points(self) -> bool:
        return bool((self.strengths(self.shown_rows()) < 1).any())

    def draw_points(self, rows: Indices) -> Floats:
        """Draw them, with held-out points hollow, and return their places."""
        setup = self.frame.scene.setup
        places = self.places(rows)
        size = self.marker_size(len(rows))
        strengths = self.strengths(rows)
        for group in _groups(setup.data, setup.model.holdout, rows.tobytes(), strengths.tobytes()):
            colour = self.look.colour_of(group.k, group.strength)
            paper = self.look.theme.paper
            paper = paper if group.strength == 1 else faded(paper, group.strength)
            style = (size, colour, paper if size > _SMALLEST_EDGED else CLEAR, 1.0)
            if group.is_held_out:
                style = (0.85 * size, paper, colour, size / 6)
            at = places.take(group.members, axis=0)
            self.marks.spots("points", at, group.k, *style, group.levels)
        return places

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

    @property
    def sample_piles(self) -> Piles | None:
        """Return the points that coincide in this view at every θ, if there are any."""
        setup = self.frame.scene.setup
        if self.piling is None:
            return None
        return piles_of_inputs(setup.data, setup.model.inputs_off, self.piling == "by class")

    def draw_sample(self, numbers: Numbers | None) -> Floats:
        """Draw the points and their piles, and return the places of both."""
        rows = self.shown_rows()
        pile_places = np.empty((0, 2))
        if piles := self.sample_piles:
            point = self.marker_size(len(rows))
            largest = min(_LARGEST_PILE, self.mapping.rect.height() / self.look.scale / 4)
            sizes = piles.sizes(point, largest)
            pile_places = self.places(piles.rows)
            drawing = PileDrawing(self, pile_places, piles.counts, sizes)
            drawing.draw(self.strengths(piles.rows))
            drawing.write_counts(sizes > point, room=0, most=_MOST_COUNTED)
            rows = piles.lone_among(rows)
        places = self.draw_points(rows)
        self.draw_highlights(numbers)
        return np.concatenate([places, pile_places])

    def note_sample(self) -> None:
        """Say so if some points are left out. A pile shows all of its own."""
        rows = self.shown_rows()
        shown = len(rows)
        if piles := self.sample_piles:
            shown = int(piles.counts.sum()) + len(piles.lone_among(rows))
        count = len(self.frame.scene.setup.data)
        if shown < count and self.frame.scene.setup.trainable:
            self.draw_remark(tr("{shown:,} of {count:,} shown", shown=shown, count=count))

    def say_what_is_held(self, remarks: Sequence[str] = (), plane: Slice | None = None) -> None:
        """Write where the scene's slice, or else `plane`, holds the other inputs."""
        plane = plane or self.frame.scene.slice
        rect = self.mapping.rect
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
        if self.shows("points") and self.has_pale_points():
            lines.append(tr("pale: far from this slice"))
        lines += remarks
        ink = self.look.theme.ink
        if rect.height() < self.look.px(_LEAST_FOR_LINES):
            self.draw_legend("slice", [("; ".join(lines), ink)], shrink=0.86)
        else:
            self.draw_legend("slice", [(line, ink) for line in lines])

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
