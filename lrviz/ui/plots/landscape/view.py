"""Contours of J over two weights, with descent's path across them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import weight_names
from lrviz.core.run.descent_map import DescentMap, DescentMapper, OtherCostMapper
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.run.landscape import GRID
from lrviz.core.run.scene import Limits, Scene, spans_of
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded, mix
from lrviz.ui.plots.base.grids import level_lines, ramp
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.landscape.axis_choosers import LandscapeAxes, both_costs
from lrviz.ui.plots.landscape.parts import heading, held_remark, pinned_paths

# Levels are set by the share of the plot below them, so that even a shallow basin gets its rings.
_SHARES = np.linspace(0.05, 0.97, 18) ** 1.7
_SHORTEST_ARROW, _LONGEST_ARROW = 18, 64  # pixels; a shorter one is all head


class LandscapeView(View):
    title = later("Cost landscape")
    mark_names = ("field", "contours", "pins", "optimum", "path", "arrow", "position", "heading")
    clipped = True
    controls_below = True
    head, side = 26, 18
    prepared: DescentMap | str

    @staticmethod
    def preparer() -> Preparer:
        return DescentMapper()

    def controls(self) -> list[QWidget]:
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        return [LandscapeAxes(self.session, both_costs(self.session))]

    def limits_for(self, scene: Scene) -> Limits:
        return self.prepared.land.limits if isinstance(self.prepared, DescentMap) else (0, 1, 0, 1)

    def draw(self, numbers: Numbers) -> None:
        descent_map, rect = self.prepared, self.mapping.rect
        theme, px = self.look.theme, self.look.px
        if isinstance(descent_map, str):
            self.draw_notice(tr(descent_map))
            return
        land, scene = descent_map.land, self.frame.scene
        axes = list(land.axes)
        self.marks.keep("land", land, partial(self._draw_land, descent_map), cached=True)
        for name, colour, ghost in pinned_paths(scene, land, theme):
            self.marks.line("pins", ghost, colour, 3, dashed=True)
            at = self.mapping.point(*ghost[-1]) - QPointF(0, px(18))
            self.marks.dot("pins", ghost[-1], colour, 12)
            self.marks.text("pins", name, at, 0.5, colour=colour, bold=True, backed=True)
        if descent_map.at_optimum:
            self.marks.spots("optimum", land.held.ravel()[axes], 6, 17, theme.ink, theme.paper)
        self.marks.line("path", descent_map.path, theme.warning, 3)
        self.marks.spots("path", descent_map.path[:40], 0, 7, theme.warning, theme.warning, 0.1)
        if (by := self._arrow(descent_map)) is not None:
            self.marks.arrows("arrow", descent_map.path[-1], by, theme.ink)
        self.marks.dot("position", descent_map.path[-1], theme.warning, 15)

        at, names = QPointF(rect.left(), px(11)), weight_names(scene)
        self.marks.text("heading", heading(descent_map, numbers), at, bold=True, room=rect.width())
        self.name_axes(names[axes[0]], names[axes[1]])
        at, held = QPointF(rect.left(), self.foot_level), held_remark(descent_map, names)
        room = rect.width() - self.axis_px(40)
        self.marks.text("notice", held, at, colour=theme.muted, size=self.legend_size, room=room)

    def _arrow(self, descent_map: DescentMap) -> Floats | None:
        """Downhill, in pixels. It shrinks with the slope, and never reaches past the minimum."""
        mapping, land = self.mapping, descent_map.land
        pixels_a_unit = np.array([mapping.rect.width(), -mapping.rect.height()])
        pixels_a_unit /= spans_of(land.limits)
        length = self.look.px(_LONGEST_ARROW) * min(1, 3 * descent_map.slope) ** 0.4
        if descent_map.at_optimum:
            way = land.held.ravel()[list(land.axes)] - descent_map.path[-1]
            length = min(length, np.hypot(*way * pixels_a_unit))
        downhill = descent_map.downhill * pixels_a_unit
        if length < self.look.px(_SHORTEST_ARROW) or not downhill.any():
            return None
        by: Floats = downhill / np.hypot(*downhill) * length
        return by

    def on_click(self, at: QPointF, right: bool) -> None:
        current = self.frame.scene.setup == self.session.scene.setup
        if current and isinstance(self.prepared, DescentMap) and self.mapping.rect.contains(at):
            self.session.editor.set_theta(self.prepared.land.theta_at(*self.mapping.data(at)))
            self.session.player.play()

    def _draw_land(self, descent_map: DescentMap) -> None:
        land, theme = descent_map.land, self.look.theme
        ordered = np.sort(land.costs, axis=None)
        shades = ramp(mix(theme.paper, theme.accent, 0.55), theme.paper, 256)
        self.marks.image(
            "field", shades[np.searchsorted(ordered, land.costs) * 256 // ordered.size]
        )
        across, up = np.linspace(*land.limits[:2], GRID), np.linspace(*land.limits[2:], GRID)
        mesh = np.array(np.meshgrid(across, up))
        levels = np.unique(ordered[(_SHARES * ordered.size).astype(int)])
        lines = [line for level in levels for line in level_lines(mesh, land.costs, level)]
        self.marks.lines("contours", lines, faded(theme.accent, 0.6), 1.3)


class OtherLandscapeView(LandscapeView):
    title = later("Landscape of the other cost")

    @staticmethod
    def preparer() -> Preparer:
        return OtherCostMapper()
