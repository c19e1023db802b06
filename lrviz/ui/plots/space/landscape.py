"""J over two weights as a solid landscape, with descent rolling down it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import significant, weight_names
from lrviz.core.run.descent_map import DescentMap, DescentMapper
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.run.landscape import holds
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.words import later, tr
from lrviz.ui.look.theme import faded, mix
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.view import View
from lrviz.ui.plots.landscape.axis_choosers import LandscapeAxes
from lrviz.ui.plots.landscape.parts import heading, held_remark, pinned_paths
from lrviz.ui.plots.space.base import SpaceView
from lrviz.ui.plots.space.camera import in_unit_square
from lrviz.ui.plots.space.terrain import Terrain

_LEVELS = np.array([-1, *np.linspace(0, 1, 25)[1:] ** 1.5])  # closer where the ground is flat
_LEAST_SHOWN = 0.35  # of the floor, that the bowl covers
_HEADROOM = 1.3  # of the bowl, over the highest point of a path
_DOTTED_STEPS = 40


class SolidLandscapeView(SpaceView):
    title = later("Cost landscape in 3-D")
    mark_names = ("grid", "surface", "pins", "optimum", "path", "position", "heading")
    controls_below = True
    prepared: DescentMap | str

    @staticmethod
    def preparer() -> Preparer:
        return DescentMapper()

    def controls(self) -> list[QWidget]:
        return [LandscapeAxes(self.session, *super().controls())]

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        """Under another cost, the ground itself changes shape."""
        if not (route := View.route_from(self, old, limits)):
            return None
        is_reshaped = old.setup.model != self.frame.scene.setup.model
        return self.paced(route._replace(swapped=(), is_slow=is_reshaped), old)

    def row_at(self, at: QPointF) -> None:
        """No point of the data is here."""

    def draw(self, numbers: Numbers) -> None:
        found, scene, theme = self.prepared, self.frame.scene, self.look.theme
        if isinstance(found, str):
            self.draw_notice(tr(found))
            return
        land, names = found.land, weight_names(scene)
        on_floor = partial(in_unit_square, limits=land.limits)
        path, pins = on_floor(found.path), pinned_paths(scene, land, theme)
        low, high = _heights_shown(found, np.vstack([path, *(on_floor(p.path) for p in pins)]))
        across, along = (
            self.scale_of(names[j], *ends)
            for j, ends in zip(land.axes, (land.limits[:2], land.limits[2:]), strict=True)
        )
        self.draw_box(across, along, self.scale_of("J", low, high))
        ground = self.glide("ground", np.minimum((land.costs - low) / (high - low), 3))
        terrain, key = Terrain(ground), (ground.tobytes(), self.angles())
        draw = partial(self._draw_land, terrain)
        self.marks.keep("land", key, draw, cached=not self.is_in_slow_motion)

        for pin in pins:
            line = _on(terrain, on_floor(pin.path))
            self.draw_on(terrain, "pins", [line], pin.colour, 3)
            self.marks.dot("pins", self.camera.project(line[-1]), pin.colour, 18)
        if found.at_optimum and holds(land.limits, best := land.held.ravel()[None, land.axes]):
            best = _on(terrain, on_floor(best))
            self.marks.spots("optimum", self.camera.project(best), 6, 19, theme.ink, theme.paper)
        line = _on(terrain, path)
        self.draw_on(terrain, "path", [line], theme.warning, 3.5)
        dots = self.camera.project(line[:_DOTTED_STEPS])
        self.marks.spots("path", dots, 0, 7, theme.warning, theme.warning, 0.1)
        self.marks.dot("position", self.camera.project(line[-1]), theme.warning, 22)

        rect, px = self.mapping.rect, self.look.px
        corner = rect.topRight() + QPointF(-px(6), px(8))
        room = 0.75 * rect.width()
        self.marks.text("heading", heading(found, numbers), corner, 1, bold=True, room=room)
        if held := held_remark(found, names):  # then the ball is not at the height of the run's J
            here = significant(float(Terrain(land.costs).heights(*path[-1:].T)[0]))
            text, at = tr("{held}: J = {cost}", held=held, cost=here), corner + QPointF(0, px(19))
            self.marks.text("notice", text, at, 1, colour=theme.muted, size=0.87, room=room)

    def _draw_land(self, terrain: Terrain) -> None:
        theme = self.look.theme
        depths = np.linspace(0.72, 0.1, len(_LEVELS) - 1).tolist()
        colours = [mix(theme.paper, theme.accent, depth) for depth in depths]
        self.marks.sheets("surface", self.terraces(terrain, _LEVELS, colours))
        self.draw_wires(terrain, faded(theme.ink, 0.28))
        self.draw_on(terrain, "surface", terrain.edges(), theme.accent, 2)


def _heights_shown(found: DescentMap, paths: Floats) -> tuple[float, float]:
    """It is cut off above its paths, so that one can see into it."""
    costs = found.land.costs
    low = float(costs.min())
    reached = low + _HEADROOM * (float(Terrain(costs).heights(*paths.T).max()) - low)
    high = min(float(costs.max()), max(reached, float(np.quantile(costs, _LEAST_SHOWN))))
    return low, max(high + 1e-6 * (high - low), low + 1e-9 * (1 + low))


def _on(terrain: Terrain, path: Floats) -> Floats:
    places: Floats = terrain.onto(path).clip(0, 1)
    return places
