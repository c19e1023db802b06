"""The weights: with odds ratios in the binary model, and as a matrix in softmax."""

from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.notation import exponential, shortened, significant, weight_name
from lrviz.core.model.features import Term, degree_of
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import PIN_NAMES
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimum import OptimumFinder
from lrviz.core.words import later, tr
from lrviz.ui.controls.shift import ShiftControls
from lrviz.ui.plots.base.table import MOST_ROWS, TableRow, TableView


def _is_redundant_pair(setup: Setup) -> bool:
    return setup.family.is_redundant and len(setup.modelled) == 2


def binary_twin(setup: Setup) -> list[Floats]:
    """For two-class softmax at λ, the optimum of the binary model at λ/2, if it has one."""
    if not _is_redundant_pair(setup):
        return []
    changes = {
        "loss": "cross-entropy",
        "positive": setup.modelled[1],
        "strength": setup.model.strength / 2,
    }
    optimum = OptimumFinder(setup.with_model(mode="binary", **changes)).optimum()
    return [optimum.theta] if optimum.exists else []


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

    def rows(self) -> list[TableRow]:
        scene, muted = self.frame.scene, self.look.theme.muted
        setup, theta = scene.setup, scene.run.theta
        letter = scene.display.letter
        if not setup.family.row_classes:
            headings = [letter, tr("odds ratio")]
        else:
            headings = [name[:12] for name in setup.outcome_names]
            if _is_redundant_pair(setup):
                twin = tr("binary, λ/2") if setup.model.strength else tr("binary")
                headings += [f"{letter}₁ − {letter}₀", *(twin for _ in self.prepared)]
        rows = [TableRow(["", *headings], muted), *self._matrix(theta, self.prepared)]
        rows += self.rows_left_out(len(setup.terms))
        for name, run in scene.comparable_pins.items():
            colour = self.look.theme.pins[PIN_NAMES.index(name)]
            rows.append(TableRow([tr("Pinned run {name}", name=name)], colour, bold=True))
            rows += [TableRow(row.cells, colour) for row in self._matrix(run.theta, [])]
        return rows

    def _matrix(self, theta: Floats, twin: list[Floats]) -> list[TableRow]:
        scene = self.frame.scene
        if not scene.setup.family.row_classes:
            rows = []
            for j, (term, w) in enumerate(
                zip(scene.setup.terms[:MOST_ROWS], theta.tolist(), strict=False)
            ):
                name = f"{weight_name(scene, j)}   {_named(term, scene.setup)}"
                rows.append(
                    TableRow([name, significant(w, 4), exponential(w, 4) if any(term) else "–"])
                )
            if scene.setup.has_intercept:
                rows.append(TableRow([tr("odds at x = 0: {odds}", odds=exponential(theta[0], 4))]))
            return rows
        is_pair = _is_redundant_pair(scene.setup)
        columns = np.array([*theta, theta[1] - theta[0], *twin] if is_pair else theta)
        digits = 4 if len(columns) < 5 else 3 if len(columns) < 7 else 2
        return [
            TableRow(
                [scene.setup.symbol_of(term), *(significant(weight, digits) for weight in weights)]
            )
            for term, weights in zip(
                scene.setup.terms, columns.T[:MOST_ROWS].tolist(), strict=False
            )
        ]

    def draw(self, numbers: Numbers) -> None:
        self.draw_table(self.mapping.rect.adjusted(6, 0, -6, 0), self.rows(), fixed=1)


def _named(term: Term, setup: Setup) -> str:
    """A plain input by its name."""
    if degree_of(term) != 1:
        return setup.symbol_of(term) if term else tr("intercept")
    return shortened(setup.name_of(term), 21)
