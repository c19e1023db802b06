"""A field for each input: to type a case, or to rename the axes."""

import math
import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from lrviz.core.model.features import INPUT_SYMBOLS
from lrviz.core.words import InputError, tr
from lrviz.ui.controls import label
from lrviz.ui.controls.number import typed_number
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.state.session import Session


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
        else:
            super().accept()


def axes_dialog(parent: QWidget, session: Session) -> QDialog:
    inputs = session.scene.setup.data.inputs
    fields = list(zip(INPUT_SYMBOLS[len(inputs)], inputs, strict=True))
    return _FieldsDialog(parent, tr("Rename the axes"), fields, session.editor.rename_inputs)


def case_dialog(parent: QWidget, session: Session) -> QDialog:
    inputs = session.scene.setup.data.inputs

    def add(texts: list[str]) -> None:
        session.editor.add_case(typed_case(texts[0], len(inputs)))

    names = ", ".join(name[:30] for name in inputs)
    return _FieldsDialog(parent, tr("Type a case"), [(f"({names})", "")], add)


def typed_case(text: str, count: int) -> list[float]:
    """From "(45, 85)", "45 85" or "45,85"; or with decimal commas, from "4,5; 8,5"."""
    inner = text.strip().strip("()[]（）").replace("，", ", ").strip()
    parts = re.split(r"\s*[;；]\s*|,?\s+", inner)
    if len(parts) < count:
        parts = inner.split(",")
    if len(parts) != count:
        return []
    for part in parts:
        if re.fullmatch(r"[-−]?[1-9]\d{0,2},\d{3}", part):
            raise InputError(
                tr("“{text}” could be read two ways. Type it with no comma.", text=part)
            )
    numbers = list(map(typed_number, parts))
    return numbers if all(map(math.isfinite, numbers)) else []
