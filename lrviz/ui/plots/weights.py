"""The weights: with odds ratios in the binary model, and as a matrix in softmax."""

from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.features import term_name
from lrviz.core.frame import Frame, Numbers
from lrviz.core.notation import exponential, number, weight_name
from lrviz.core.setup import Setup
from lrviz.core.training import Landmarks, Trainer
from lrviz.core.words import later, tr
from lrviz.ui.panels.shift import ShiftControls
from lrviz.ui.player import Preparer
from lrviz.ui.plots.canvas import Canvas
from lrviz.ui.plots.table import Row, TableView


def binary_twin(setup: Setup) -> list[Floats]:
    """For two-class softmax at λ, the optimum of the binary model at λ/2, if it has one."""
    if not setup.softmax or len(setup.modelled) > 2:
        return []
    changes = {"loss": "cross-entropy", "positive": setup.modelled[1], "l2": setup.model.l2 / 2}
    optimum = Landmarks(setup.with_model(mode="binary", **changes)).optimum()
    return [optimum.theta] * optimum.exists


class WeightsView(TableView):
    title = later("Weights")
    controls_below = True
    prepared: list[Floats]

    @staticmethod
    def preparer() -> Preparer:
        twin = lru_cache(maxsize=1)(binary_twin)

        def prepare(frame: Frame, trainer: Trainer) -> list[Floats]:
            return twin(frame.scene.setup)

        return prepare

    def controls(self) -> list[QWidget]:
        return [ShiftControls(self.session)]

    def rows(self) -> list[Row]:
        scene, muted = self.frame.scene, self.look.theme.muted
        setup, theta = scene.setup, scene.run.theta
        letter = scene.display.letter
        if not setup.softmax:
            headings = [letter, tr("odds ratio")]
        else:
            headings = [name[:12] for name in setup.outcome_names]
            if len(theta) == 2:
                twin = tr("binary, λ/2") if setup.model.l2 else tr("binary")
                headings += [f"{letter}₁ − {letter}₀", *[twin] * len(self.prepared)]
        rows = [Row(["", *headings], muted), *self._matrix(theta, self.prepared)]
        for name, run in scene.comparable_pins.items():
            rows.append(Row([tr("Pinned run {name}", name=name)], muted, bold=True))
            rows += [Row(row.cells, muted) for row in self._matrix(run.theta, [])]
        return rows

    def _matrix(self, theta: Floats, twin: list[Floats]) -> list[Row]:
        scene = self.frame.scene
        if theta.ndim == 1:
            rows = []
            for j, (term, w) in enumerate(zip(scene.setup.terms, theta.tolist(), strict=True)):
                name = f"{weight_name(scene, j)}   {_named(term, scene.setup)}"
                rows.append(Row([name, number(w, 4), exponential(w, 4) if any(term) else "–"]))
            if not any(scene.setup.terms[0]):
                rows.append(Row([tr("odds at x = 0: {odds}", odds=exponential(theta[0], 4))]))
            return rows
        columns = np.array([*theta, theta[1] - theta[0], *twin] if len(theta) == 2 else theta)
        digits = 4 if len(columns) < 5 else 3 if len(columns) < 7 else 2
        return [
            Row([term_name(term), *(number(weight, digits) for weight in weights)])
            for term, weights in zip(scene.setup.terms, columns.T.tolist(), strict=True)
        ]

    def draw(self, canvas: Canvas, numbers: Numbers) -> None:
        self.draw_table(canvas, canvas.rect.adjusted(6, 0, -6, 0), self.rows(), fixed=1)


def _named(term: tuple[int, ...], setup: Setup) -> str:
    """A plain input by its name."""
    if sum(term) != 1:
        return term_name(term) if any(term) else tr("intercept")
    name = term_name(term, setup.data.inputs)
    return name if len(name) <= 21 else name[:20] + "…"
