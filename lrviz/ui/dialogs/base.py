"""What the dialogs share."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QPushButton,
    QWidget,
)

from lrviz.core.words import tr
from lrviz.ui import preferences
from lrviz.ui.controls import column, label


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.ok = QPushButton()
        self._labels: dict[QWidget, QLabel] = {}

    def add(self, name: str, field: QWidget, form: QFormLayout | None = None) -> None:
        self._labels[field] = label()
        (self.form if form is None else form).addRow(self._labels[field], field)
        self.rename(field, name)

    def rename(self, field: QWidget, name: str) -> None:
        field.setAccessibleName(name)
        self._labels[field].setText(name)

    def lay_out(self, verb: str | None, content: QBoxLayout | None = None) -> None:
        """`content`, or else the form, above the buttons. With no verb there is only Close."""
        buttons, role = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.ok.setText(verb or tr("Close"))
        buttons.addButton(self.ok, role.AcceptRole)
        if verb:
            buttons.addButton(tr("Cancel"), role.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        layout = column(spacing=12)
        layout.addLayout(content or self.form, 1)
        layout.addWidget(buttons)
        layout.setContentsMargins(16, 16, 16, 14)
        self.setLayout(layout)
        self.ok.setDefault(True)


def spin_box(value: float, low: float, high: float, step: float = 1) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=0 if step >= 1 else 2, minimum=low, maximum=high, singleStep=step)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setValue(value)
    return box


def combo_box(options: dict[str, object], current: object = None) -> QComboBox:
    box = QComboBox()
    for text, value in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(current), 0))
    return box


def ask_for_path(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], None], save_as: str = ""
) -> None:
    """A file to open or, given a name to suggest, to write."""
    dialog = QFileDialog(parent, title, preferences.recall("folder", str(Path.home())), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def on_accept() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.remember("folder", str(path.parent))
        chosen(path)

    dialog.accepted.connect(on_accept)
    dialog.resize(parent.size() * 0.7)
    dialog.open()
