"""The points lifted along the model's curved terms, where a flat plane splits them."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.arrays import Floats, Labels
from lrviz.core.explain.notation import significant
from lrviz.core.model.features import Factor, Terms, expand, is_plain
from lrviz.core.model.hypothesis import logit
from lrviz.core.run.frame import Numbers
from lrviz.core.run.scene import Scene
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded
from lrviz.ui.plots.base.grids import level_lines
from lrviz.ui.plots.space.camera import CORNERS
from lrviz.ui.plots.space.over_plane import SIDE, OverPlaneView, floor_features
from lrviz.ui.plots.space.terrain import Terrain, unit_mesh

_EDGES = np.array(
    [pair for pair in combinations(CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 1]
)
_MOST_NAMED = 3  # terms


class Lift(NamedTuple):
    """z is its flat terms, plus `gain` times the height, which is these terms by these weights."""

    terms: Terms
    weights: Floats
    gain: float

    @classmethod
    def of(cls, scene: Scene) -> "Lift":
        """With no curved terms in the model, it is the sum of the squares."""
        setup, plane = scene.setup, scene.slice
        squares = tuple((Factor(j, 2),) for j in plane.axes)
        bends = [
            bool(term) and not is_plain(term) and any(f.input in plane.axes for f in term)
            for term in setup.terms
        ]
        weights = setup.family.chosen_row(scene.run.theta)[bends]
        if not (weights.any() and scene.display.shows_model):
            return cls(squares, np.ones(len(squares)), 0)
        terms = tuple(term for term, bent in zip(setup.terms, bends, strict=True) if bent)
        rise = sum(w for term, w in zip(terms, weights, strict=True) if term in squares)
        gain = float(np.copysign(np.abs(weights).max(), rise))  # so that a bowl opens upwards
        return cls(terms, weights / gain, gain)

    def name(self, scene: Scene) -> str:
        parts = [
            ("−" if w < 0 else "+", "" if abs(w) == 1 else f"{significant(abs(w), 2)} ", term)
            for term, w in zip(self.terms, self.weights.tolist(), strict=True)
            if w
        ]
        if len(parts) > _MOST_NAMED:
            return tr("the curved terms")
        texts = (f"{sign} {size}{scene.setup.symbol_of(term)}" for sign, size, term in parts)
        return " ".join(texts).removeprefix("+ ")


class LiftView(OverPlaneView):
    title = later("Points lifted")
    mark_names = ("grid", "surface", "level", "boundary", "points", "batch", "focus", "slice")
    piling = "together"
    staging = ("surface",)
    _lift: Lift
    _low, _span, _risen = 0.0, 1.0, 1.0

    def heights(self, x: Floats, y: Labels) -> Floats:
        return self._risen * self._share(self._lift.weights @ expand(self._lift.terms, x))

    def _share(self, lifts: Floats) -> Floats:
        return (lifts - self._low) / self._span

    def draw(self, numbers: Numbers | None) -> None:
        scene, theme, rows = self.frame.scene, self.look.theme, self.shown_rows()
        self._lift = lift = Lift.of(scene)
        floor = lift.weights @ floor_features(lift.terms, scene.slice, scene.display.limits)
        own = lift.weights @ expand(lift.terms, scene.setup.data.x[rows]) if len(rows) else floor
        self._low, self._span = float(own.min()), float(np.ptp(own)) or 1.0
        if 0 < self._low - floor.min() < 0.2 * self._span:  # then the bowl's bottom is in view
            self._low, self._span = float(floor.min()), float(own.max() - floor.min())
        self._risen = float(self.glide("risen", self.shows("surface")))
        up = self.scale_of(lift.name(scene), self._low, self._low + self._span)
        self.draw_floor(up if self.shows("surface") else None)

        shares = self._share(floor).reshape(SIDE, SIDE)
        terrain = Terrain(shares, lambda h: np.where((h < -0.01) | (h > 1.01), 2, self._risen * h))
        self.draw_wires(terrain, faded(theme.accent, 0.4), see_through=True)
        rims = terrain.level_lines(1.0)
        self.marks.lines(
            "surface", list(map(self.camera.project, rims)), faded(theme.accent, 0.6), 1.5
        )
        if numbers and scene.setup.family.has_threshold:
            self._draw_cut(terrain, shares)
        elif numbers and self.shows("level"):
            text, rect = tr("The plane is drawn for the binary model"), self.mapping.rect
            at = rect.topRight() + QPointF(0, self.look.px(6))
            self.marks.text("notice", text, at, 1, colour=theme.muted, size=0.8, room=rect.width())
        self.draw_sample(numbers)

    def _draw_cut(self, terrain: Terrain, shares: Floats) -> None:
        """The plane of the threshold, where it meets the lift, and the shadow of that."""
        scene, theme, project = self.frame.scene, self.look.theme, self.camera.project
        z = scene.run.theta @ floor_features(scene.setup.terms, scene.slice, scene.display.limits)
        z = z.reshape(SIDE, SIDE) - logit(scene.display.threshold)
        cuts = level_lines(unit_mesh(SIDE), z, 0)
        shadows = [project(np.column_stack([line, np.zeros(len(line))])) for line in cuts]
        self.marks.lines("boundary", shadows, theme.ink, 4)
        slope = self._lift.gain * self._span
        flat = z - slope * shares
        slopes = np.array([flat[0, -1] - flat[0, 0], flat[-1, 0] - flat[0, 0], slope])
        outline = _section(flat[0, 0], slopes) * (1, 1, self._risen)
        if len(outline):
            veil = faded(theme.muted, 0.22)
            self.marks.areas("level", [project(outline)], veil)
            self.marks.line("level", project(outline), theme.muted, 1.5)
        rings = [np.where(ring[:, 2:] > 1, np.nan, ring) for ring in map(terrain.onto, cuts)]
        self.marks.lines("level", list(map(project, rings)), theme.ink, 3)


def _section(offset: float, slopes: Floats) -> Floats:
    """The closed outline in which the plane offset + slopes · place = 0 cuts the cube."""
    first, last = (offset + _EDGES @ slopes).T
    crossed = (first > 0) != (last > 0)
    starts, ends = _EDGES[crossed].transpose(1, 0, 2)
    corners = starts + (ends - starts) * (first[crossed] / (first - last)[crossed])[:, None]
    if not len(corners):
        return np.empty((0, 3))
    around = np.delete(corners - corners.mean(axis=0), np.abs(slopes).argmax(), axis=1)
    order = np.arctan2(*around.T).argsort()
    outline: Floats = corners[[*order, order[0]]]
    return outline
