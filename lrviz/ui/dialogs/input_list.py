"""A checklist of a table's columns: which are inputs, and which of those are categories."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from lrviz.core.words import tr
from lrviz.files import tables
from lrviz.files.tables.column import Column
from lrviz.files.tables.roles import holds_levels, level_like_a_gap

_USED, _CATEGORY = range(2)


def _state(is_ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked


def _is_text(column: Column) -> bool:
    """Return whether it can only be a category, with no doubt about which its levels are."""
    holds_codes = column.is_category and column.is_numeric
    return holds_levels(column) and not holds_codes and not level_like_a_gap(column)


class InputList(QTreeWidget):
    ticked = Signal(int, bool)  # a column, and whether it is now an input
    levelled = Signal(int, bool)  # and whether it is now a category

    def __init__(self) -> None:
        super().__init__()
        self.items: list[QTreeWidgetItem] = []
        self.setHeaderLabels([tr("Column"), tr("Category")])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_USED, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(_CATEGORY, QHeaderView.ResizeMode.ResizeToContents)
        self.itemChanged.connect(self._tell)

    def show_columns(self, names: list[str]) -> None:
        self.clear()
        self.items = [QTreeWidgetItem([name]) for name in names]
        self.addTopLevelItems(self.items)

    def show_choice(self, table: tables.Table, choice: tables.Choice) -> None:
        """Tick the inputs, and the categories among those that could also be read otherwise."""
        self.blockSignals(True)
        used = set(choice.inputs)
        for j, item in enumerate(self.items):
            item.setCheckState(_USED, _state(j in used))
            is_text = j in used and _is_text(table.columns[j])
            is_declared = table.columns[j].is_category and j not in choice.numbers
            state = (
                _state(is_declared or j in choice.categories) if j in used and not is_text else None
            )
            item.setData(_CATEGORY, Qt.ItemDataRole.CheckStateRole, state)
            item.setText(_CATEGORY, tr("text") if is_text else "")
        self.blockSignals(False)
        self.viewport().update()

    def _tell(self, item: QTreeWidgetItem, part: int) -> None:
        signal = self.ticked if part == _USED else self.levelled
        signal.emit(self.indexOfTopLevelItem(item), item.checkState(part) == Qt.CheckState.Checked)
