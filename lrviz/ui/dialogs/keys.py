"""The list of keys, made from the actions themselves."""

import html
from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QTextBrowser, QWidget

from lrviz.core.words import tr
from lrviz.ui.controls import column
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.theme import Look

_COLUMNS = 3


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, actions: Iterable[QAction]) -> None:
        super().__init__(parent, tr("Keys and mouse"))
        native = QKeySequence.SequenceFormat.NativeText
        entries = [
            (tr("Click"), tr("Add or select a point")),
            (tr("Right click"), tr("Add one of the next class")),
            (tr("Drag"), tr("Move a point, line or view")),
            (tr("Wheel"), tr("Zoom")),
            ("0–9", tr("Choose a class, or relabel")),
            *(
                (action.shortcut().toString(native), action.text().rstrip("…"))
                for action in actions
                if action.text() and not action.shortcut().isEmpty()
            ),
        ]
        cells = [
            f'<td align="right" style="color: {look.theme.accent}"><b>{html.escape(keys)}</b></td>'
            f"<td>{html.escape(text)}</td>"
            for keys, text in entries
        ]
        count = -(-len(cells) // _COLUMNS)
        rows = "".join(f"<tr>{''.join(cells[i::count])}</tr>" for i in range(count))
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.setHtml(f'<table width="100%" cellpadding="{look.px(4)}">{rows}</table>')
        self.lay_out(None, column(self.page))
        self.resize(parent.size().boundedTo(QSize(look.px(1100), look.px(620))) * 0.96)
