"""Plain text to read, such as the list of skipped rows."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from lrviz.ui.controls import column
from lrviz.ui.dialogs.base import Dialog


class TextDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title)
        self.page = QPlainTextEdit(readOnly=True)
        self.page.setAccessibleName(title)
        self.page.setPlainText(text)
        self.lay_out(None, column(self.page))
        self.resize(parent.size() * 0.6)
