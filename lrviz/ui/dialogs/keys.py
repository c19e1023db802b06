"""The sheet of keys, made from the menus themselves."""

import html
from collections.abc import Iterator

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTextBrowser

from lrviz.core.words import tr
from lrviz.ui.controls import column
from lrviz.ui.dialogs.base import Dialog
from lrviz.ui.look.theme import Look

Entry = tuple[str, str]  # the keys, and what they do


def _keys_in(menu: QMenu) -> Iterator[Entry]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from _keys_in(submenu)
        elif keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield keys, action.text().rstrip("…")


class KeysDialog(Dialog):
    def __init__(self, window: QMainWindow, look: Look) -> None:
        super().__init__(window, tr("Keys and mouse"))
        menus = (action.menu() for action in window.menuBar().actions())
        file, edit, train, view, lecture, *_ = (
            list(_keys_in(menu)) for menu in menus if isinstance(menu, QMenu)
        )
        mouse = [
            (tr("Click"), tr("Add or select a point")),
            (tr("Right click"), tr("Add one of the next class")),
            (tr("Drag"), tr("Move a point, line or view")),
            (tr("Wheel"), tr("Zoom")),
            ("0–9", tr("Choose a class, or relabel")),
        ]
        presenting = [
            ("→  ←", tr("Next beat, previous beat")),
            ("Ctrl+→  ←", tr("One step, one step back")),
            ("B  .", tr("Blank the screen")),
            ("Esc", tr("Close the innermost thing")),
        ]
        columns = (
            {tr("Mouse"): mouse, tr("Training"): train},
            {tr("Lectures"): lecture, tr("While presenting"): presenting},
            {tr("Editing"): edit},
            {tr("Views"): view, tr("Files"): file},
        )
        cells = "".join(
            f'<td style="padding-right: 8px">{_table(groups, look)}</td>' for groups in columns
        )
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.setHtml(  # at the full width, rounding can push it past the edge
            f'<table width="99%" style="font-size: {look.px(13)}px"><tr>{cells}</tr></table>'
        )
        self.lay_out(None, column(self.page))
        self.resize((window.size() * 0.96).boundedTo(QSize(look.px(1230), look.px(700))))


def _table(groups: dict[str, list[Entry]], look: Look) -> str:
    rows = []
    for heading, entries in groups.items():
        rows.append(
            f'<tr><td colspan="2" style="padding-top: {look.px(8)}px; font-size: {look.px(15)}px">'
            f"<b>{html.escape(heading)}</b></td></tr>"
        )
        rows += [
            f'<tr><td style="color: {look.theme.accent}; white-space: pre"><b>{html.escape(keys)}'
            f"</b>  </td><td>{html.escape(text)}</td></tr>"
            for keys, text in entries
        ]
    return f'<table cellspacing="0" cellpadding="0">{"".join(rows)}</table>'
