"""Choosing the sheet, columns and classes of a table, with a preview of the points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from lrviz.core.dataset import MAX_CLASSES
from lrviz.core.frame import Frame
from lrviz.core.scene import Scene
from lrviz.core.setup import Setup
from lrviz.core.words import InputError, tr
from lrviz.files import tables
from lrviz.files.opening import Opened, Source
from lrviz.ui.controls import column, label, row
from lrviz.ui.dialogs.base import Dialog, combo_box
from lrviz.ui.plots.boundary_picture import BoundaryPicture
from lrviz.ui.session import Session
from lrviz.ui.theme import mix
from lrviz.ui.worker import Worker

_PREVIEW_ROWS, _PREVIEW_CELLS = 50, 10_000


class _Preview(BoundaryPicture):
    head = 8


@dataclass(frozen=True)
class _Trial:
    source: Source
    labels: tuple[str, ...]  # the label column's classes
    outcome: Opened | InputError


def _try(source: Source) -> _Trial:
    try:
        outcome: Opened | InputError = source.opened()
    except InputError as error:
        outcome = error
    return _Trial(source, source.table.labels(source.choice.label), outcome)


class ColumnsDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, source: Source, chosen: Callable[[Opened], None]
    ) -> None:
        super().__init__(parent, tr("Choose columns: {name}", name=source.table.name))
        self._session, self._source, self._chosen = session, source, chosen
        self._table: tables.Table | None = None
        self._opened: Opened | None = None
        self._worker = Worker(self._fail)
        table, px = source.table, session.look.px

        self.sheet = combo_box({name: name for name in table.sheets}, table.sheet)
        encodings = dict.fromkeys([table.encoding or "", *tables.ENCODINGS])
        self.encoding = combo_box({name: name for name in encodings})
        self.first, self.second, self.label, self.positive = (QComboBox() for _ in range(4))
        self.classes = QListWidget()
        self.grid = QTableWidget()
        self.grid.setAccessibleName(tr("The table's first rows"))
        self.grid.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.grid.setTabKeyNavigation(False)
        self.grid.verticalHeader().hide()
        self.grid.verticalHeader().setDefaultSectionSize(px(24))
        self.message = label(wrap=True)
        self.message.setMinimumHeight(px(44))
        self.preview = _Preview(session.look)
        self.preview.setEnabled(False)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

        for name, field, wanted in (
            (tr("Sheet"), self.sheet, source.path and len(table.sheets) > 1),
            (tr("Text encoding"), self.encoding, source.path and table.encoding),
            (tr("Input x₁"), self.first, True),
            (tr("Input x₂"), self.second, True),
            (tr("Label"), self.label, True),
            (tr("Classes"), self.classes, True),
            (tr("Positive class"), self.positive, True),
        ):
            field.setFixedWidth(px(230))
            if wanted:
                self.add(name, field)
        self.classes.setMaximumHeight(px(100))
        lower = row(spacing=16)
        lower.addLayout(self.form)
        lower.addWidget(self.preview, 1)
        content = column(self.grid, lower, self.message, spacing=10)
        content.setStretch(0, 2)
        content.setStretch(1, 3)
        self.lay_out(tr("Use these columns"), content)
        self.resize(min(parent.width() - 30, px(920)), min(parent.height() - 30, px(660)))

        self.sheet.activated.connect(self._reread)
        self.encoding.activated.connect(self._reread)
        self.first.activated.connect(self._choose_inputs)
        self.second.activated.connect(self._choose_inputs)
        self.label.activated.connect(lambda i: self._choose(label=i, classes=None, positive=None))
        self.positive.activated.connect(lambda: self._choose(positive=self.positive.currentText()))
        self.classes.itemChanged.connect(self._choose_classes)
        self.finished.connect(self._finish)
        self._submit(partial(_try, source))

    def _submit(self, job: Callable[[], _Trial]) -> None:
        self._opened = None
        self.ok.setEnabled(False)
        self.message.setText(tr("Reading…"))
        self._worker.cancel()
        self._worker.submit(job, self._show)

    def _choose(self, **changes: object) -> None:
        choice = replace(self._source.choice, **changes)  # type: ignore[arg-type]
        self._source = replace(self._source, choice=choice)
        self._submit(partial(_try, self._source))

    def _choose_inputs(self) -> None:
        both = (self.first.currentIndex(), self.second.currentIndex() - 1)
        self._choose(inputs=tuple(index for index in both if index >= 0))

    def _choose_classes(self) -> None:
        items = [self.classes.item(i) for i in range(self.classes.count())]
        kept = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        positive = self._source.choice.positive
        self._choose(classes=kept or None, positive=positive if positive in kept else None)

    def _reread(self) -> None:
        path, sheet, encoding = (
            self._source.path,
            self.sheet.currentData(),
            self.encoding.currentData(),
        )
        if path:
            read = partial(tables.read_table, path, sheet=sheet, encoding=encoding or None)
            self._submit(lambda: _try(Source.of(read(), path)))

    def _show(self, trial: _Trial) -> None:
        self._source = trial.source
        choice, outcome = trial.source.choice, trial.outcome
        if trial.source.table is not self._table:
            self._show_table(trial.source.table)
        self.first.setCurrentIndex(choice.inputs[0])
        self.second.setCurrentIndex(choice.inputs[1] + 1 if len(choice.inputs) > 1 else 0)
        self.label.setCurrentIndex(choice.label)
        self._tint_columns(choice)
        self._show_classes(
            trial.labels, choice.classes or trial.labels * (len(trial.labels) <= MAX_CLASSES)
        )
        self.positive.clear()
        if isinstance(outcome, InputError):
            self._fail(outcome)
            return
        self._opened, setup = outcome, outcome.scene.setup
        self.positive.addItems(setup.data.classes)
        self.positive.setCurrentIndex(setup.model.positive)
        self.preview.present(
            Frame(Scene.of(setup.with_descent(start="zeros")).showing(equal_aspect=False)), None
        )
        text = tr(
            "Rows used: {used:,}. Skipped: {skipped:,}.",
            used=len(setup.data),
            skipped=outcome.skipped,
        )
        self.message.setStyleSheet("")
        self.message.setText(text)
        self.ok.setEnabled(True)

    def _show_table(self, table: tables.Table) -> None:
        self._table, names = table, [name[:60] for name in table.names]
        for box, first in ((self.first, []), (self.second, [tr("(none)")]), (self.label, [])):
            box.clear()
            box.addItems(first + names)
        rows = table.preview(min(_PREVIEW_ROWS, _PREVIEW_CELLS // len(names)))
        self.grid.setRowCount(len(rows))
        self.grid.setColumnCount(len(names))
        self.grid.setHorizontalHeaderLabels(names)
        for i, cells in enumerate(rows):
            for j, cell in enumerate(cells):
                self.grid.setItem(i, j, QTableWidgetItem(cell[:40]))
        self.grid.resizeColumnsToContents()

    def _tint_columns(self, choice: tables.Choice) -> None:
        theme = self._session.look.theme
        tints = dict.fromkeys(choice.inputs, theme.accent) | {choice.label: theme.good}
        for j in range(self.grid.columnCount()):
            colour = QColor(mix(theme.paper, tints.get(j, theme.paper), 0.16))
            for i in range(self.grid.rowCount()):
                if item := self.grid.item(i, j):
                    item.setBackground(colour)

    def _show_classes(self, labels: tuple[str, ...], kept: tuple[str, ...]) -> None:
        self.classes.blockSignals(True)
        if list(labels) != [self.classes.item(i).text() for i in range(self.classes.count())]:
            self.classes.clear()
            for name in labels:
                self.classes.addItem(QListWidgetItem(name))
        for i, name in enumerate(labels):
            state = Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked
            self.classes.item(i).setCheckState(state)
        self.classes.blockSignals(False)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._session.notices.report(error)
        self.preview.present(Frame(Scene.of(Setup())), None)
        self.message.setStyleSheet(f"color: {self._session.look.theme.warning}")
        self.message.setText(str(error)[:400])

    def _finish(self, accepted: int) -> None:
        self._worker.stop()
        if accepted and self._opened:
            self._chosen(self._opened)
