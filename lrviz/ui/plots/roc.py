"""The ROC curve of the chosen class, with the threshold's place on it."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import proportion
from lrviz.core.model.metrics import chosen_roc
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import Limits, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later, tr
from lrviz.ui.controls.threshold import ThresholdControl
from lrviz.ui.plots.base.view import View


@dataclass(frozen=True, eq=False)
class Roc:
    held_out: bool
    curve: Floats
    area: float
    operating: tuple[float, float]  # the rates of the predictions as they are


def _curves(frame: Frame, trainer: Trainer) -> list[Roc]:
    scene = frame.scene
    chosen = scene.setup.family.chosen_outcome
    curves = []
    for held_out in (False, True):
        if found := chosen_roc(scene.setup, scene.run.theta, held_out):
            false, true, area = found
            x, y = scene.setup.examples(held_out)
            called = scene.predict(x) == chosen
            operating = (called[y != chosen].mean(), called[y == chosen].mean())
            curves.append(Roc(held_out, np.column_stack([false, true]), area, operating))
    return curves


class RocView(View):
    title = later("ROC curve")
    mark_names = ("grid", "chance", "curve", "threshold", "legend")
    controls_below = True
    side = 12
    prepared: list[Roc]

    @staticmethod
    def preparer() -> Preparer:
        return _curves

    def controls(self) -> list[QWidget]:
        return [ThresholdControl(self.session, inline=True)]

    def limits_for(self, scene: Scene) -> Limits:
        return -0.03, 1.03, -0.05, 1.06

    def draw_still(self) -> None:
        self.draw_grid()
        self.marks.line("chance", [(0, 0), (1, 1)], self.look.theme.muted, 1.3, dashed=True)
        scene = self.frame.scene
        whose = f"{scene.chosen_name[:16]}: " if len(scene.setup.modelled) > 2 else ""
        self.name_axes(whose + tr("false positive rate"), tr("true positive rate"))

    def draw(self, numbers: Numbers) -> None:
        theme, px = self.look.theme, self.look.px
        for i, each in enumerate(self.prepared):
            colour = theme.warning if each.held_out else theme.accent
            self.marks.line("curve", each.curve, colour, 3)
            self.marks.dot("threshold", each.operating, colour, 15)
            rows = tr("Test") if each.held_out else tr("Training")
            text = f"{rows}  AUC {proportion(each.area, 3)}"
            size = 1.1 * self.legend_size
            rise = px(22 * size) * (len(self.prepared) - i - 0.3)
            at = self.mapping.rect.bottomRight() - QPointF(0, rise)
            self.marks.text("legend", text, at, 1, colour=colour, size=size, bold=True, backed=True)
