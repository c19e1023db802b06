"""The weights: with odds ratios in the binary model, and as a matrix in softmax."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import Floats
from lrviz.core.explain.effects import (
    base_outcome,
    chosen_contrast,
    contrasts,
    entangled_inputs,
    has_single_ratio,
    loose_weights,
    zeroed_class,
)
from lrviz.core.explain.notation import exponential, shortened, significant, weight_name
from lrviz.core.explain.standing import loose_terms, loose_word
from lrviz.core.model.family import Contrast
from lrviz.core.model.features import Term, degree_of
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame, Numbers, Preparer
from lrviz.core.run.scene import PIN_NAMES
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimum import OptimumFinder
from lrviz.core.words import later, tr
from lrviz.ui.controls import boxed, follow, row
from lrviz.ui.controls.shift import ShiftControls
from lrviz.ui.plots.base.table import MOST_ROWS, TableRow, TableView, draw_weight_notes

_LONGEST_NAME = 21  # letters
_MOST_DIGITS = 9


def _is_redundant_pair(setup: Setup) -> bool:
    return setup.family.is_redundant and len(setup.modelled) == 2


def _has_base(setup: Setup) -> bool:
    return setup.family.is_redundant and setup.model.base in setup.modelled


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
        shift = ShiftControls(self.session)
        holder = boxed(row(shift))
        # Against a base class, the table holds only differences, which ψ cannot move.
        follow(self.session, holder, lambda frame: shift.setHidden(_has_base(frame.scene.setup)))
        return [holder]

    def rows(self) -> list[TableRow]:
        scene, theme = self.frame.scene, self.look.theme
        setup = scene.setup
        rows = self._class_rows() if setup.family.row_classes else self._binary_rows()
        rows += self.rows_left_out(len(setup.terms))
        for name, run in scene.comparable_pins.items():
            colour = theme.pins[PIN_NAMES.index(name)]
            title = tr("Pinned run {name}, at step {step:,}", name=name, step=run.step)
            rows.append(TableRow([title], colour, bold=True))
            rows += [TableRow(cells, colour) for cells in self._cells(self._own_columns(run.theta))]
        return rows

    def _binary_rows(self) -> list[TableRow]:
        scene, numbers = self.frame.scene, self.frame.numbers
        assert numbers is not None
        theta = scene.run.theta
        is_loose = loose_weights(self.frame, chosen_contrast(scene))
        is_single = has_single_ratio(scene.setup)
        rows = [TableRow(["", scene.display.letter, tr("odds ratio")], self.look.theme.muted)]
        for j, cells in enumerate(self._cells([theta])):
            ratio = _ratio_text(theta[j]) if is_single[j] else "–"
            cells.append(loose_word(numbers) if is_loose[j] else ratio)
            rows.append(TableRow(cells, self._colour(is_loose[j])))
        if scene.setup.has_intercept and not is_loose[0]:
            odds = tr("odds at x = 0: {odds}", odds=exponential(theta[0], 4))
            rows.append(TableRow([odds], self._colour(False)))
        return rows

    def _class_rows(self) -> list[TableRow]:
        """Return a column for each class. Raw softmax weights gain the bars' contrast too."""
        scene, numbers = self.frame.scene, self.frame.numbers
        assert numbers is not None
        setup, theta = scene.setup, scene.run.theta
        names = [name[:12] for name in setup.outcome_names]
        headings = list(names)
        columns = self._own_columns(theta)
        # The contrast that each column holds, if it is one.
        held: list[Contrast | None] = [None] * len(columns)
        is_raw = setup.family.is_redundant and not _has_base(setup) and zeroed_class(scene) is None
        if is_raw:
            contrast = chosen_contrast(scene)
            headings.append(f"{names[contrast.outcome]} − {names[base_outcome(scene)]}")
            columns.append(contrast.rows @ theta)
            held.append(contrast)
        else:
            for contrast in contrasts(scene):
                held[contrast.outcome] = contrast
        for twin in self.prepared:
            headings.append(tr("binary, λ/2") if setup.model.strength else tr("binary"))
            columns.append(twin if chosen_contrast(scene).outcome else -twin)

        table = self._cells(columns)
        for place, each in enumerate(held, 1):
            for j in np.flatnonzero(loose_weights(self.frame, each)[:MOST_ROWS]) if each else ():
                table[j][place] = loose_word(numbers)
        drifting = set(loose_terms(self.frame)) if is_raw else set()
        return [
            TableRow(["", *headings], self.look.theme.muted),
            *(
                TableRow(cells, self._colour(term in drifting))
                for term, cells in zip(setup.terms, table, strict=False)
            ),
        ]

    def _own_columns(self, theta: Floats) -> list[Floats]:
        """Return θ's rows, less the base class's if one has been chosen."""
        setup = self.frame.scene.setup
        base = theta[setup.modelled.index(setup.family.base)] if _has_base(setup) else 0
        return list(np.atleast_2d(theta - base))

    def _cells(self, columns: list[Floats]) -> list[list[str]]:
        """Return each term's name, and its weight in each column."""
        scene = self.frame.scene
        setup = scene.setup
        digits = 4 if len(columns) < 5 else 3 if len(columns) < 7 else 2
        table = []
        for j, weights in enumerate(np.transpose(columns)[:MOST_ROWS].tolist()):
            name = _named(setup.terms[j], setup)
            if not setup.family.row_classes:
                name = f"{weight_name(scene, j)}   {name}"
            table.append([name, *(significant(w, digits) if w else "0" for w in weights)])
        return table

    def _colour(self, is_loose: bool) -> str | None:
        """Return full ink (None) only for an estimate."""
        numbers = self.frame.numbers
        return None if numbers and numbers.is_fit and not is_loose else self.look.theme.muted

    def _caveat(self) -> str:
        """Return what the table would mislead without."""
        scene = self.frame.scene
        setup = scene.setup
        if not setup.family.row_classes and entangled_inputs(setup):
            return tr("An input in a power or a product has no single odds ratio.")
        if _has_base(setup) or zeroed_class(scene) is not None:
            name = setup.outcome_names[base_outcome(scene)]
            return tr("Each class against {name}.", name=name[:20])
        return ""

    def _aside(self) -> str:
        setup = self.frame.scene.setup
        if setup.family.is_redundant:
            return tr("Only the differences between classes matter.")
        if setup.family.row_classes:
            return tr("Each class against {name}.", name=tr("the rest"))
        if setup.data.categories:
            return tr("An odds ratio is per unit, or against the reference level.")
        return tr("An odds ratio is per unit of its input.")

    def draw(self, numbers: Numbers) -> None:
        rect = draw_weight_notes(self, self._caveat(), self._aside())
        rect = rect.adjusted(6, 0, -6, 0)
        rows = self.rows()
        if self.frame.scene.setup.family.row_classes:
            rows = self.best_way_round(rect, rows)
        self.draw_table(rect, rows, fixed=1)


def _named(term: Term, setup: Setup) -> str:
    """Return the term's name in the inputs' own words or, if that is long, in symbols."""
    if not term:
        return tr("intercept")
    name = setup.name_of(term)
    is_long = len(name) > _LONGEST_NAME and degree_of(term) > 1
    return setup.symbol_of(term) if is_long else shortened(name, _LONGEST_NAME)


def _ratio_text(weight: float) -> str:
    """Return exp(weight), with enough digits that a slight effect is not written as none."""
    zeros = -math.floor(math.log10(abs(weight))) if weight else 0
    return exponential(weight, min(max(4, zeros + 2), _MOST_DIGITS))
