"""The list of keys, made from the menus themselves."""

import html
from collections.abc import Iterator

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTextBrowser

from lrviz.core.words import tr
from lrviz.ui.controls import column
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.look.theme import Look

_COLUMNS = 3
_MOST_WANTED_FIRST = (2, 4, 1, 3, 0)  # positions in the menu bar


def _keys_in(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from _keys_in(submenu)
        elif keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield keys, action.text().rstrip("…")


class KeysDialog(Dialog):
    def __init__(self, window: QMainWindow, look: Look) -> None:
        super().__init__(window, tr("Keys and mouse"))
        menus = [action.menu() for action in window.menuBar().actions()]
        entries = [
            (tr("Click"), tr("Add or select a point")),
            (tr("Right click"), tr("Add one of the next class")),
            (tr("Drag"), tr("Move a point, line or view")),
            (tr("Wheel"), tr("Zoom")),
            ("0–9", tr("Choose a class, or relabel")),
        ]
        for position in _MOST_WANTED_FIRST:
            if isinstance(menu := menus[position], QMenu):
                entries += _keys_in(menu)
        cells = [
            f'<td align="right" style="color: {look.theme.accent}"><b>{html.escape(keys)}</b></td>'
            f"<td>&nbsp; {html.escape(text)}</td>"
            for keys, text in entries
        ]
        count = -(-len(cells) // _COLUMNS)
        rows = "".join(f"<tr>{''.join(cells[i::count])}</tr>" for i in range(count))
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.setHtml(f'<table width="100%" cellspacing="0" cellpadding="1">{rows}</table>')
        self.lay_out(None, column(self.page))
        self.resize((window.size() * 0.96).boundedTo(QSize(look.px(1160), look.px(650))))
