"""θ by hand: a switch, a slider and a field for each term. In softmax, the chosen class's."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from lrviz.core.arrays import round_up
from lrviz.core.model.features import Term, degree_of
from lrviz.core.model.setup import MAX_MAGNITUDE
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import Check, NumberField, boxed, column, follow, label, literal, styled
from lrviz.ui.state.session import Session

_MOST_TERMS = 45  # with a slider each
_STOPS = np.arange(-100, 101) / 100
_SWITCH_WIDTHS = (40, 56, 72, 80)  # pixels, by the term's degree


class TermControl(NumberField):
    def __init__(self, session: Session, term: Term) -> None:
        self._term, self._reach, symbol = term, 1.0, session.scene.setup.symbol_of(term)
        name = tr("Weight of {term}", term=symbol)
        limits = (-MAX_MAGNITUDE, MAX_MAGNITUDE)
        super().__init__(session, name, _STOPS.tolist(), limits, self._weight, self._set_weight)
        switch = Check(
            session,
            literal(symbol),
            lambda frame: term in frame.scene.setup.terms,
            self._switch,
            tr("Use this term"),
        )
        width = _SWITCH_WIDTHS[min(max(degree_of(term), len(symbol) // 2), len(_SWITCH_WIDTHS) - 1)]
        styled(session, self, lambda look: switch.setFixedWidth(look.px(width)))
        self.beside(switch)

    def _weight(self, frame: Frame) -> float | None:
        scene = frame.scene
        if not self.isVisible():
            return None
        used = self._term in scene.setup.terms
        self.slider.setEnabled(used)
        self.field.setEnabled(used)
        weights = scene.setup.family.chosen_row(scene.run.theta)
        weight = weights[scene.setup.terms.index(self._term)] if used else 0
        # The slider spans weights that could matter at the inputs' size, and widens as θ grows.
        sizes = scene.setup.data.magnitudes
        usual = (
            5 / (float(np.prod([sizes[f.input] ** f.power for f in self._term])) or 1)
            if used
            else 1
        )
        reach = round_up(max(usual, 1.2 * abs(weight)))
        if reach != self._reach and not self.slider.isSliderDown():
            self._reach = reach
            self.set_stops([float(f"{stop:.6g}") for stop in reach * _STOPS])
        return float(weight)

    def _set_weight(self, value: float, gesture: object) -> None:
        scene = self._session.scene
        if self._term in scene.setup.terms:
            theta = scene.run.theta.copy()
            scene.setup.family.chosen_row(theta)[scene.setup.terms.index(self._term)] = value
            self._session.editor.set_theta(theta, gesture)

    def _switch(self, on: bool) -> None:
        off = set(self._session.scene.setup.model.terms_off) - {self._term}
        self._session.editor.set_model(terms_off=tuple(sorted(off if on else {*off, self._term})))


class ThetaPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._rows, self._note = QWidget(), label(style="note", wrap=True)
        intercepts = Check(
            session,
            tr("Penalise intercepts"),
            lambda frame: frame.scene.setup.model.penalise_intercepts,
            lambda on: session.editor.set_model(penalise_intercepts=on),
        )
        notation = Check(
            session,
            tr("Write w and b, not θ"),
            lambda frame: frame.scene.display.notation == "w",
            lambda on: session.document.show(notation="w" if on else "theta"),
        )
        self._column = column(self._note, self._rows, intercepts, notation)
        self.setLayout(self._column)
        follow(session, self, self._sync, at_once=True)

    def _sync(self, frame: Frame) -> None:
        setup = frame.scene.setup
        self._note.setVisible(bool(setup.family.row_classes))
        self._note.setText(tr("Weights of {name}", name=setup.data.classes[setup.model.positive]))
        terms = setup.every_term[:_MOST_TERMS]
        if (shown := (terms, setup.data.categories, len(setup.data.inputs))) != self._shown:
            self._shown, old = shown, self._rows
            self._rows = boxed(column(*map(partial(TermControl, self._session), terms), spacing=3))
            self._column.replaceWidget(old, self._rows)
            self._rows.show()
            old.hide()
            old.deleteLater()
            self._session.player.refresh()
