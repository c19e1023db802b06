"""A field for each input: to type a case, or to rename the axes."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from lrviz.core.explain.notation import short, value_text
from lrviz.core.model.cases import case_of, value_of
from lrviz.core.model.features import input_symbols
from lrviz.core.words import InputError, tr
from lrviz.ui.controls import label
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.state.session import Session

_MOST_FIELDS = 14
_SEPARATORS = (r"[;；]", r",\s+", r",?\s+", ",")  # the least doubtful first


class _FieldsDialog(Dialog):
    """It stays open on a mistake, and says what that is."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, str]],
        use: Callable[[list[str]], None],
    ) -> None:
        super().__init__(parent, title)
        self._use = use
        self.fields = [QLineEdit(text, maxLength=200) for _, text in fields]
        for (name, _), field in zip(fields, self.fields, strict=True):
            self.add(name, field)
        self.fields[0].selectAll()
        self.mistake = label(style="note", wrap=True)
        self.form.addRow(self.mistake)
        self.lay_out(tr("OK"))
        self.setMinimumWidth(parent.width() // 3)

    def accept(self) -> None:
        try:
            self._use([field.text() for field in self.fields])
        except InputError as error:
            self.mistake.setText(str(error))
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            super().accept()


def axes_dialog(parent: QWidget, session: Session) -> QDialog:
    inputs, axes = session.scene.setup.data.inputs, session.scene.slice.axes

    def rename(names: list[str]) -> None:
        typed = dict(zip(axes, names, strict=True))
        session.editor.rename_inputs([typed.get(j, name) for j, name in enumerate(inputs)])

    fields = [(input_symbols(len(inputs))[j], inputs[j]) for j in axes]
    return _FieldsDialog(parent, tr("Rename the axes"), fields, rename)


def case_dialog(parent: QWidget, session: Session) -> QDialog:
    """One field for a few numbers. Else one for each input, or each axis if they are very many."""
    plane = session.scene.slice
    data, every = plane.data, range(len(plane.data.inputs))
    asked = every if len(every) <= _MOST_FIELDS else plane.axes

    def add(texts: list[str]) -> None:
        if plane.is_whole:
            session.editor.add_case(case_of(data, _parts(texts[0], len(every))))
            return
        try:
            value_of(data, asked[0], texts[0])
        except InputError:  # it may be the whole case, typed as it is for two inputs
            parts = _parts(texts[0], len(asked))
            texts = parts if len(parts) == len(asked) else texts
        typed = {j: value_of(data, j, text) for j, text in zip(asked, texts, strict=True)}
        session.editor.add_case([typed.get(j, plane.values[j]) for j in every])

    def held(j: int) -> str:
        return value_text(data, j, plane.values[j]) if j in data.levels else short(plane.values[j])

    fields = [(data.inputs[j][:30], held(j)) for j in asked]
    together = [(f"({', '.join(name for name, _ in fields)})", "")]
    return _FieldsDialog(parent, tr("Type a case"), together if plane.is_whole else fields, add)


def _parts(text: str, count: int) -> list[str]:
    """Of "(45, 85)", "45 85" or "45,85"; or with decimal commas, of "4,5; 8,5"."""
    inner = text.strip().strip("()[]（）").replace("，", ", ").strip()
    ways = (re.split(separator, inner) for separator in _SEPARATORS)
    return next((parts for parts in ways if len(parts) == count), [inner])
