"""h over the plane, with the points at 0 and 1, and the level that cuts out the boundary."""

import numpy as np

from lrviz.core.arrays import Floats, Indices, Labels
from lrviz.core.explain.notation import short
from lrviz.core.model.hypothesis import logit, sigmoid
from lrviz.core.run.frame import Numbers
from lrviz.core.words import later
from lrviz.ui.look.theme import faded, mix
from lrviz.ui.plots.base.on_slice import nearness
from lrviz.ui.plots.space.base import Scale
from lrviz.ui.plots.space.over_plane import SIDE, OverPlaneView, floor_features
from lrviz.ui.plots.space.terrain import Terrain

_TERRACES = 14  # on each side of the level
_DEEPEST = 0.62  # how strongly a sure prediction colours it, seen from the side
_SURE = 40.0  # log-odds
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


class SurfaceView(OverPlaneView):
    title = later("h as a surface")
    mark_names = (
        *("grid", "level", "surface", "boundary", "residuals"),
        *("points", "batch", "focus", "slice"),
    )

    def heights(self, x: Floats, y: Labels) -> Floats:
        return np.equal(y, self.frame.scene.setup.model.positive).astype(np.float64)

    def strengths(self, rows: Indices) -> Floats:
        scene = self.frame.scene
        return nearness(scene.slice, scene.display.limits, rows)

    def draw(self, numbers: Numbers | None) -> None:
        scene, family = self.frame.scene, self.frame.scene.setup.family
        level = scene.display.threshold if family.has_threshold else 0.5
        name = family.wording.probability.format(name=scene.chosen_name[:16])
        up = name if numbers and self.shows("surface") else "y"
        self.draw_floor(Scale(up, {0: "0", 1: "1", level: short(level, 3)}))
        if numbers:
            self._draw_model(level)
        self.draw_points(self.shown_rows())
        self.draw_highlights(numbers)

    def _draw_model(self, level: float) -> None:
        scene, theme, camera = self.frame.scene, self.look.theme, self.camera
        setup, family = scene.setup, scene.setup.family
        z = scene.run.theta @ floor_features(setup.terms, scene.slice, scene.display.limits)
        odds = family.log_odds(z, family.chosen_outcome).clip(-1e9, 1e9).reshape(SIDE, SIDE)
        terrain = Terrain(odds, lambda values: sigmoid(values.clip(-_SURE, _SURE)))

        # As on the flat plot, a colour deepens with its class's lead.
        shares = np.linspace(0, 1, _TERRACES + 1)
        heights = np.append(level * shares[1:], level + (1 - level) * shares[1:-1])
        levels = np.array([-2e9, *map(logit, heights), 2e9])
        depths = round(theme.tint + (_DEEPEST - theme.tint) * camera.slant, 2) * shares[1:]
        other = None if family.row_classes else family.outcome_classes[0]
        below, above = (
            [mix(theme.paper, self.look.colour_of(k), depth) for depth in depths.tolist()]
            for k in (other, setup.model.positive)
        )
        sheets = self.terraces(terrain, levels, [*below[::-1], *above])
        self.marks.sheets("surface", sheets[:_TERRACES], under="level")
        self.marks.sheets("surface", sheets[_TERRACES:])
        self.draw_wires(terrain, faded(theme.ink, round(0.07 + 0.23 * camera.slant, 2)))

        plane = camera.project(np.column_stack([_SQUARE, np.full(5, level)]))
        veil = faded(theme.muted, round(0.3 * camera.slant, 2))
        self.marks.areas("level", [plane], veil)
        self.marks.line("level", plane, theme.muted, 1.5)
        self.draw_on(terrain, "boundary", terrain.level_lines(logit(level)), theme.ink, 4)
        if self.shows("residuals"):
            data, rows = setup.data, self.shown_rows()
            points = self.in_cube(data.x[rows], data.y[rows])
            ends = np.column_stack([points[:, :2], scene.probability(data.x[rows])])
            sticks = camera.project(np.stack([points, ends], axis=1))
            self.marks.lines("residuals", list(sticks), theme.warning, 2.5)
