"""Newton's method: fit a parabola to J where θ stands, and jump to its bottom."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.core.explain.notation import cost_text, weight_name
from lrviz.core.run.frame import Numbers, Preparer
from lrviz.core.run.landscape import rows_mapped
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.section import Section
from lrviz.core.words import later, tr
from lrviz.ui.plots.base.motion import Route
from lrviz.ui.plots.base.view import View


class ParabolaView(View):
    title = later("Newton's parabola")
    mark_names = ("grid", "cost", "parabola", "arrow", "position", "heading")
    clipped = True
    head, side = 26, 16
    prepared: Section

    @staticmethod
    def preparer() -> Preparer:
        return Section.of

    def limits_for(self, scene: Scene) -> Limits:
        if self.frame.numbers is None:
            return -1, 1, 0, 1
        return self.prepared.places[0], self.prepared.places[-1], 0, max(self.prepared.top, 1e-3)

    def tick_names(self, scene: Scene) -> tuple[dict[float, str], dict[float, str]]:
        """With several weights, the line is another at each step, so numbers on it would jump."""
        return {0: scene.display.letter} if scene.run.theta.size > 1 else {}, {}

    def route_from(self, old: Scene, limits: Limits) -> Route | None:
        route = super().route_from(old, limits)
        is_step = old.run.step != self.frame.scene.run.step
        return route and route._replace(swapped=(), is_slow=is_step)

    def draw(self, numbers: Numbers) -> None:
        scene, section, theme, rect = (
            self.frame.scene,
            self.prepared,
            self.look.theme,
            self.mapping.rect,
        )
        self.draw_grid()
        is_alone = scene.run.theta.size == 1
        self.name_axes(weight_name(scene, 0) if is_alone else tr("along Newton's next step"), "J")
        heading = f"J = {cost_text(numbers.cost)}"
        self.marks.text("heading", heading, QPointF(rect.left(), self.look.px(11)), bold=True)
        if (rows := len(rows_mapped(scene.setup))) < numbers.m:
            self.draw_remark(tr("(map from {shown:,} points)", shown=rows))

        places, costs = section.places, self.glide("costs", section.costs)
        here = float(self.glide("here", section.here))
        if here != section.here:  # the dot slides along the curve, and the parabola with it
            slopes = np.gradient(costs, places)
            cost, slope, curvature = (
                float(np.interp(here, places, each))
                for each in (costs, slopes, np.gradient(slopes, places))
            )
            section = replace(section, here=here, cost=cost, slope=slope, curvature=curvature)
        self.marks.line("cost", np.column_stack([places, costs]), theme.accent, 4)
        fine = np.linspace(places[0], places[-1], 4 * len(places))
        parabola = np.column_stack([fine, section.parabola(fine)])
        self.marks.line("parabola", parabola, theme.good, 3, dashed=True)
        self.marks.dot("position", (section.here, section.cost), theme.warning, 20)
        if (bottom := section.bottom) is None:
            return
        lowest = (bottom, float(section.parabola(np.array(bottom))))
        self.marks.dot("parabola", lowest, theme.good, 14)
        ends = self.mapping.pixels([(section.here, section.cost), (bottom, section.cost)])
        if abs(ends[1, 0] - ends[0, 0]) > self.look.px(14):
            self.marks.line(
                "arrow", [(bottom, section.cost), lowest], theme.muted, 1.5, dashed=True
            )
            self.marks.arrows("arrow", (section.here, section.cost), ends[1] - ends[0], theme.ink)
