"""Contours of J over two weights, with descent's path across them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.comparison import LOSS_NAMES
from lrviz.core.frame import Numbers
from lrviz.core.landscape import GRID
from lrviz.core.notation import number, weight_names
from lrviz.core.scene import Scene, Window, spans_of
from lrviz.core.words import later, tr
from lrviz.ui.panels.landscape_axes import LandscapeAxes
from lrviz.ui.player import Preparer
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.field import level_lines, ramp
from lrviz.ui.plots.survey import RivalSurveyor, Survey, Surveyor
from lrviz.ui.plots.view import View
from lrviz.ui.theme import faded, mix

# Levels are set by the share of the plot below them, so that even a shallow basin gets its rings.
_SHARES = np.linspace(0.05, 0.97, 18) ** 1.7
_SHORTEST_ARROW, _LONGEST_ARROW = 18, 64  # pixels; a shorter one is all head


class LandscapeView(View):
    title = later("Cost landscape")
    controls_below = True
    head, side = 26, 18
    prepared: Survey | str

    @staticmethod
    def preparer() -> Preparer:
        return Surveyor()

    def controls(self) -> list[QWidget]:
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        return [LandscapeAxes(self.session)]

    def window_for(self, scene: Scene) -> Window:
        return self.prepared.land.window if isinstance(self.prepared, Survey) else (0, 1, 0, 1)

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        survey, theme, px, rect = self.prepared, self.look.theme, self.look.px, canvas.rect
        if isinstance(survey, str):
            canvas.text(tr(survey), rect.center(), 0.5, colour=theme.muted, room=rect.width())
            return
        land, scene = survey.land, self.frame.scene
        axes = list(land.axes)
        with canvas.clipped():
            canvas.layer("land", land, lambda layer: self._draw_land(layer, survey))
            for name, run in scene.comparable_pins.items():
                ghost = run.path().reshape(-1, run.theta.size)[:, axes]
                canvas.line(ghost, theme.ink, 2, dashed=True)
                canvas.text(name, canvas.point(*ghost[0]), 0.5, bold=True, backed=True)
            if survey.at_optimum:
                canvas.markers(land.held.ravel()[axes], 6, 17, theme.ink, theme.paper)
            canvas.line(survey.path, theme.warning, 3)
            canvas.markers(survey.path[:40], 0, 7, theme.warning, theme.warning, 0.1)
            if (by := self.arrow(survey)) is not None:
                canvas.arrow(canvas.point(*survey.path[-1]), by, theme.ink)
            canvas.dot(survey.path[-1], theme.warning, 15)

        loss = tr(LOSS_NAMES["squared" if survey.setup.squared else "cross-entropy"])
        heading = f"{loss}   J = {number(survey.cost, 4)}"
        if land.rows < numbers.m:
            heading += "   " + tr("(map from {shown:,} points)", shown=land.rows)
        canvas.text(heading, QPointF(rect.left(), px(11)), bold=True, room=rect.width())
        names = weight_names(scene)
        self.name_axes(canvas, names[axes[0]], names[axes[1]])
        others = [
            f"{n} = {number(land.held.flat[j])}" for j, n in enumerate(names) if j not in axes
        ]
        if others:
            held = tr("held at {values}", values=", ".join(others))
            if len(others) > 2:
                held = tr("others held at the optimum")
                held = held if survey.at_optimum else tr("others held at a fit with a small λ")
            at = QPointF(rect.left(), self.foot_level)
            canvas.text(held, at, colour=theme.muted, size=0.93, room=rect.width() - px(40))

    def arrow(self, survey: Survey) -> Floats | None:
        """Downhill, in pixels. It shrinks with the slope, and never reaches past the minimum."""
        mapping, land = self.mapping, survey.land
        pixels_a_unit = np.array([mapping.rect.width(), -mapping.rect.height()])
        pixels_a_unit /= spans_of(land.window)
        length = self.look.px(_LONGEST_ARROW) * min(1, 3 * survey.slope) ** 0.4
        if survey.at_optimum:
            way = land.held.ravel()[list(land.axes)] - survey.path[-1]
            length = min(length, np.hypot(*way * pixels_a_unit))
        downhill = survey.downhill * pixels_a_unit
        if length < self.look.px(_SHORTEST_ARROW) or not downhill.any():
            return None
        by: Floats = downhill / np.hypot(*downhill) * length
        return by

    def on_click(self, at: QPointF, right: bool) -> None:
        current = self.frame.scene.setup == self.session.scene.setup
        if current and isinstance(self.prepared, Survey) and self.mapping.rect.contains(at):
            self.session.editor.set_theta(self.prepared.land.theta_at(*self.mapping.data(at)))
            self.session.player.play()

    def _draw_land(self, canvas: Canvas, survey: Survey) -> None:
        land, theme = survey.land, self.look.theme
        ordered = np.sort(land.costs, axis=None)
        shades = ramp(mix(theme.paper, theme.accent, 0.55), theme.paper, 256)
        canvas.image(shades[np.searchsorted(ordered, land.costs[::-1]) * 256 // ordered.size])
        across, up = np.linspace(*land.window[:2], GRID), np.linspace(*land.window[2:], GRID)
        mesh = np.array(np.meshgrid(across, up))
        for level in np.unique(ordered[(_SHARES * ordered.size).astype(int)]):
            for line in level_lines(mesh, land.costs, level):
                canvas.line(line, faded(theme.accent, 0.6), 1.3)


class RivalLandscapeView(LandscapeView):
    title = later("Landscape of the other cost")

    @staticmethod
    def preparer() -> Preparer:
        return RivalSurveyor()
