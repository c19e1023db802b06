"""Where the plane is a slice: which inputs the model uses, which are its axes, and the rest."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QListWidgetItem, QWidget

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import MAX_MAGNITUDE, Setup
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.controls import (
    Chooser,
    Note,
    NumberField,
    ShortList,
    boxed,
    column,
    follow,
    form,
    label,
    row,
)
from lrviz.ui.state.session import Session

_MOST_ROWS = 5.5  # of the checklist; half a row shows that there are more
_MOST_HELD = 4  # with a control each; among more, one is chosen
_STOPS = 101


class InputsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._chosen = 0  # of the held inputs
        self.checklist = ShortList(tr("Inputs in the model"), _MOST_ROWS)
        self.checklist.setSelectionMode(ShortList.SelectionMode.NoSelection)
        self.checklist.itemChanged.connect(self._tick)
        self._controls = QWidget()
        self._column = column(self.checklist, self._controls)
        self.setLayout(self._column)
        follow(session, self, self._sync, at_once=True)

    def _sync(self, frame: Frame) -> None:
        plane, off = frame.scene.slice, frame.scene.setup.model.inputs_off
        data = plane.data
        terms_off = frame.scene.setup.model.terms_off
        look = self._session.look
        shown = (data.inputs, data.categories, off, terms_off, plane.axes, self._chosen, look)
        if plane.is_whole or shown == self._shown:
            return
        self._shown = shown
        idle = _idle_inputs(frame.scene.setup)
        self._list(data, off, idle)
        held = [j for j in plane.held if j not in idle]
        rows = [
            (label(name), self._axis(name, axis))
            for axis, name in enumerate((tr("Across"), tr("Up")))
        ]
        if len(held) > _MOST_HELD:
            self._chosen = self._chosen if self._chosen in held else held[0]
            rows.append((label(tr("Hold")), self._held_chooser(data, held)))
            held = [self._chosen]
        references = [j for j in data.levels if j not in off][:_MOST_HELD]
        controls = [
            *(self._held(data, j) for j in held),
            *(self._reference(data, j) for j in references),
        ]
        old, self._controls = self._controls, boxed(column(form(*rows), *controls))
        self._column.replaceWidget(old, self._controls)
        old.hide()
        old.deleteLater()

    def _list(self, data: Dataset, off: tuple[int, ...], idle: set[int]) -> None:
        items = self.checklist
        struck = QFont()
        struck.setStrikeOut(True)
        items.blockSignals(True)
        if list(data.inputs) != [items.item(j).text() for j in range(items.count())]:
            items.clear()
            items.addItems(data.inputs)
        for j in range(items.count()):
            items.item(j).setCheckState(
                Qt.CheckState.Unchecked if j in off else Qt.CheckState.Checked
            )
            items.item(j).setData(Qt.ItemDataRole.FontRole, struck if j in idle else None)
            items.item(j).setToolTip(tr("Earlier inputs add up to this one") if j in idle else "")
        items.blockSignals(False)
        items.updateGeometry()

    def _tick(self, item: QListWidgetItem) -> None:
        self._shown = None  # so that a refusal puts the tick back
        self._session.editor.use_input(
            self.checklist.row(item), item.checkState() == Qt.CheckState.Checked
        )

    def _axis(self, name: str, axis: int) -> QWidget:
        names: dict[object, str] = dict(enumerate(self._session.scene.setup.data.inputs))
        options = {None: tr("probability"), **names} if axis else names

        def get(frame: Frame) -> int | None:
            return (*frame.scene.slice.axes, None)[axis]

        return Chooser(
            self._session, name, lambda frame: options, get, partial(self._set_axis, axis)
        )

    def _set_axis(self, axis: int, j: int | None) -> None:
        scene = self._session.scene
        axes = [*scene.slice.axes, None][:2]
        if j == axes[1 - axis]:
            axes.reverse()
        axes[axis] = j
        chosen = tuple(each for each in axes if each is not None)
        self._session.document.show_display(scene.with_axes(chosen).display)

    def _held_chooser(self, data: Dataset, held: list[int]) -> QWidget:
        options: dict[object, str] = {j: data.inputs[j] for j in held}

        def choose(j: int) -> None:
            self._chosen = j
            self._session.player.refresh()

        return Chooser(self._session, tr("Hold"), lambda _: options, lambda _: self._chosen, choose)

    def _held(self, data: Dataset, j: int) -> QWidget:
        session, name = self._session, tr("{name} held at", name=data.inputs[j])

        def get(frame: Frame) -> float | None:
            values = frame.scene.slice.values
            return float(values[j]) if j < len(values) else None

        def put(value: float, gesture: object = None) -> None:
            session.document.show_display(session.scene.holding(j, value).display)

        if j in data.levels:
            return self._level_row(name, data.levels[j], get, put)
        stops = [
            float(f"{stop:.4g}")
            for stop in np.linspace(data.bounds[j, 0], data.bounds[j, 1], _STOPS)
        ]
        field = NumberField(session, name, stops, (-MAX_MAGNITUDE, MAX_MAGNITUDE), get, put)
        return field.under(_note(name))

    def _reference(self, data: Dataset, j: int) -> QWidget:
        name = tr("{name}: reference", name=data.inputs[j])
        put = partial(self._session.editor.set_reference, j)
        return self._level_row(
            name, data.levels[j], lambda frame: frame.scene.setup.reference(j), put
        )

    def _level_row(
        self,
        name: str,
        levels: tuple[str, ...],
        get: Callable[[Frame], object],
        put: Callable[[int], None],
    ) -> QWidget:
        options: dict[object, str] = dict(enumerate(levels))
        layout = row(_note(name), Chooser(self._session, name, lambda frame: options, get, put))
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        return boxed(layout)


def _idle_inputs(setup: Setup) -> set[int]:
    """Return the inputs that are ticked but have no term left, since they repeat earlier ones."""
    dropped = {factor.input for term in setup.dropped_terms for factor in term}
    return dropped - {factor.input for term in setup.terms for factor in term}


def _note(text: str) -> Note:
    note = Note()
    note.show_text(text)
    return note
