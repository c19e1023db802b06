"""A table's first rows, with the chosen columns tinted."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QTableWidget, QTableWidgetItem

from lrviz.core.words import tr
from lrviz.files import tables
from lrviz.ui.look.theme import Look, mix

_MOST_ROWS, _MOST_CELLS = 50, 10_000


class TableGrid(QTableWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._theme = look.theme
        self.setAccessibleName(tr("The table's first rows"))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(look.px(24))

    def show_table(self, table: tables.Table, names: list[str]) -> None:
        rows = table.preview(min(_MOST_ROWS, _MOST_CELLS // len(names)))
        self.setRowCount(len(rows))
        self.setColumnCount(len(names))
        self.setHorizontalHeaderLabels(names)
        for i, cells in enumerate(rows):
            for j, cell in enumerate(cells):
                self.setItem(i, j, QTableWidgetItem(cell[:40]))
        self.resizeColumnsToContents()

    def tint(self, choice: tables.Choice) -> None:
        theme = self._theme
        tints = dict.fromkeys(choice.inputs, theme.accent) | {choice.label: theme.good}
        if choice.cases:
            tints[choice.cases.column] = theme.warning
        for j in range(self.columnCount()):
            colour = QColor(mix(theme.paper, tints.get(j, theme.paper), 0.16))
            for i in range(self.rowCount()):
                if item := self.item(i, j):
                    item.setBackground(colour)
