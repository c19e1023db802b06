"""Choosing how a table is read, with a preview of the points."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QListWidget, QWidget

from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.model.setup import Setup
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, later, tr
from lrviz.files import tables
from lrviz.files.opening import Opened
from lrviz.files.source import Columns, Source
from lrviz.files.tables.choice import usable_inputs
from lrviz.files.tables.doubts import Doubt
from lrviz.ui.controls import button, column, label, row
from lrviz.ui.dialogs.base import Dialog, combo_box
from lrviz.ui.dialogs.input_list import InputList
from lrviz.ui.dialogs.table_grid import TableGrid
from lrviz.ui.plots.boundary.picture import BoundaryPicture
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker

_CONTROLS = {  # which of them does the work of each option that settles a doubt
    "--x": later("Inputs"),
    "--category": later("Category"),
    "--number": later("Category"),
    "--label": later("Label"),
    "--classes": later("Classes"),
    "--ungrouped": later("Each row is"),
    "--decimal": later("Numbers"),
    "--missing": later("Also missing"),
}


class _Preview(BoundaryPicture):
    head = 24

    def draw_legend(
        self, mark: str, lines: Sequence[tuple[str, str]], right: bool = False, shrink: float = 1
    ) -> QRectF:
        """Write it on one line above the plot, which is too small to be covered."""
        rect = self.mapping.rect
        at = QPointF(rect.left(), rect.top() / 2)
        text = "; ".join(line for line, _ in lines)
        self.marks.text(mark, text, at, size=0.86 * self.legend_size, room=rect.width())
        return QRectF()


@dataclass(frozen=True)
class _Trial:
    source: Source
    labels: tuple[str, ...]  # the label column's classes
    gaps: tuple[str, ...]  # and what it holds that is taken for missing
    outcome: Opened | InputError
    warnings: list[str]


def _question(doubt: Doubt) -> str:
    """Return the doubt's cause, and the names of the controls that settle it."""
    options = [option for option, *_ in doubt.answers]
    if "--ungrouped" in options:  # the label's control may then have another name
        options = ["--ungrouped"]
    names = dict.fromkeys(tr(_CONTROLS[option]) for option in options)
    controls = " / ".join(f"“{name}”" for name in names)
    return " ".join([doubt.cause, tr("Answer under {controls}.", controls=controls)])


def _try(source: Source) -> _Trial:
    table, choice, warnings = source.table, source.choice, []
    if table.encoding and table.encoding.guessed:
        warnings.append(tr("The encoding is a guess. If the names are garbled, choose another."))
    try:
        warnings += [_question(source.doubt)] if source.doubt else []
        outcome: Opened | InputError = Opened.from_table(source)
    except InputError as error:
        outcome = error
    labels, gaps = table.labels(choice.label), table.missing_labels(choice.label)
    return _Trial(source, labels, gaps, outcome, warnings)


def _toggled(columns: tuple[int, ...], j: int, is_on: bool) -> tuple[int, ...]:
    """Return the columns with or without j, in the order of ticking: the first goes across."""
    others = tuple(each for each in columns if each != j)
    return (*others, j) if is_on else others


class ColumnsDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, source: Source, chosen: Callable[[Opened], None]
    ) -> None:
        super().__init__(parent, tr("Choose columns: {name}", name=source.table.name))
        self._session, self._source, self._chosen = session, source, chosen
        self._table: tables.Table | None = None
        self._opened: Opened | None = None
        self._worker = Worker(self._fail)
        self._build(source.table)
        px = session.look.px
        self.resize(min(parent.width() - 30, px(1160)), min(parent.height() - 30, px(660)))

        self.sheet.activated.connect(lambda: self._reread())
        self.encoding.activated.connect(lambda: self._reread(encoding=self.encoding.currentData()))
        self.decimal.activated.connect(self._respell)
        self.missing.textEdited.connect(self._respell)
        self.inputs.ticked.connect(self._choose_input)
        self.inputs.levelled.connect(self._choose_category)
        self.label.activated.connect(self._choose_label)
        self.grouping.activated.connect(self._choose_cases)
        self.counts.activated.connect(self._choose_cases)
        self.positive.activated.connect(lambda: self._choose(positive=self.positive.currentText()))
        self.classes.itemChanged.connect(self._choose_classes)
        self.finished.connect(self._finish)
        self._submit(partial(_try, source))

    def _build(self, table: tables.Table) -> None:
        look = self._session.look
        self.sheet = combo_box({name: name for name in table.sheets}, table.sheet)
        self.encoding = QComboBox()
        marks = {tr("As the table shows"): None, "1,234.5": ".", "1.234,5": ","}
        self.decimal = combo_box({**marks}, table.conventions.decimal)
        self.missing = QLineEdit(placeholderText=tr("such as 999; unknown"))
        self.missing.setText("; ".join(table.conventions.missing))
        self.label, self.counts, self.positive = (QComboBox() for _ in range(3))
        self.inputs = InputList()
        self.inputs.setAccessibleName(tr("Inputs"))
        self.inputs.setFixedWidth(look.px(270))
        every, none = (
            button(tr("All"), self._choose_all),
            button(tr("None"), partial(self._choose, inputs=())),
        )
        for each in (every, none):
            each.setAutoDefault(False)
        kinds = {
            tr("One case"): None,
            tr("Several like cases"): "count",
            tr("Successes out of trials"): "trials",
            tr("Successes and failures"): "failures",
        }
        self.grouping = combo_box({**kinds})
        self.classes = QListWidget()
        self.classes.setMaximumHeight(look.px(84))
        field: QWidget
        for name, field in (
            (tr("Label"), self.label),
            (tr("Each row is"), self.grouping),
            (tr("Counts"), self.counts),
            (tr("Classes"), self.classes),
            (tr("Positive class"), self.positive),
        ):
            field.setFixedWidth(look.px(205))
            self.add(name, field)

        self._reading = QFormLayout()
        for name, field in (
            (tr("Sheet"), self.sheet),
            (tr("Text encoding"), self.encoding),
            (tr("Numbers"), self.decimal),
            (tr("Also missing"), self.missing),
        ):
            field.setFixedWidth(look.px(230))
            self.add(name, field, self._reading)
        self._reading.setRowVisible(self.sheet, bool(self._source.path and table.sheets[1:]))

        self.grid = TableGrid(look)
        self.message = label(wrap=True)
        self.message.setMinimumHeight(look.px(44))
        self.preview = _Preview(look)
        self.preview.setEnabled(False)
        self.preview.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        upper, lower = row(spacing=16), row(spacing=16)
        for band, form, picture in (
            (upper, self._reading, self.grid),
            (lower, self.form, self.preview),
        ):
            band.addLayout(form)
            band.addWidget(picture, 1)
        lower.insertLayout(0, column(row(label(tr("Inputs")), None, every, none), self.inputs))
        content = column(upper, lower, self.message, spacing=10)
        content.setStretch(0, 2)
        content.setStretch(1, 3)
        self.lay_out(tr("Use these columns"), content)

    def _submit(self, job: Callable[[], _Trial]) -> None:
        self._opened = None
        self.ok.setEnabled(False)
        self.message.setText(tr("Reading…"))
        self._worker.cancel()
        self._worker.submit(job, self._show)

    def _try_instead(self, source: Source) -> None:
        self._source = source
        self._submit(partial(_try, source))

    def _choose(self, **changes: object) -> None:
        choice = replace(self._source.choice, **changes)  # type: ignore[arg-type]
        guessed = self._source.guessed_grouping and choice.cases == self._source.choice.cases
        self._try_instead(
            replace(self._source, choice=choice, guessed_grouping=guessed, chose_inputs=False)
        )

    def _choose_input(self, j: int, is_on: bool) -> None:
        self._choose(inputs=_toggled(self._source.choice.inputs, j, is_on))

    def _choose_category(self, j: int, is_on: bool) -> None:
        choice = self._source.choice
        is_overruled = self._source.table.columns[j].is_category and not is_on
        self._choose(
            categories=_toggled(choice.categories, j, is_on),
            numbers=_toggled(choice.numbers, j, is_overruled),
        )

    def _choose_all(self) -> None:
        source, choice = self._source, self._source.choice

        def job() -> _Trial:
            inputs = usable_inputs(source.table, choice.label, choice.cases)
            return _try(replace(source, choice=replace(choice, inputs=inputs)))

        self._submit(job)

    def _choose_label(self, j: int) -> None:
        inputs = tuple(each for each in self._source.choice.inputs if each != j)
        self._choose(label=j, rival=None, inputs=inputs, classes=None, positive=None)

    def _choose_cases(self) -> None:
        kind, choice = self.grouping.currentData(), self._source.choice
        counts = self.counts.currentIndex()
        if not choice.cases:  # the last column with no other use, if there is one
            others = [j for j in range(self.counts.count()) if j != choice.label]
            counts = max(others, key=lambda j: (j not in choice.inputs, j))
        inputs = tuple(j for j in choice.inputs if not (kind and j == counts)) or choice.inputs
        cases = tables.Cases(kind, counts) if kind else None
        self._choose(cases=cases, inputs=inputs, classes=None, positive=None)

    def _choose_classes(self) -> None:
        items = [self.classes.item(i) for i in range(self.classes.count())]
        kept = tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)
        positive = self._source.choice.positive
        self._choose(classes=kept or None, positive=positive if positive in kept else None)

    def _spelling(self) -> Columns:
        missing = [text.strip() for text in re.split("[;；]", self.missing.text()) if text.strip()]
        return Columns(missing=missing, decimal=self.decimal.currentData())

    def _respell(self) -> None:
        given, choice = self._spelling(), replace(self._source.choice, classes=None, positive=None)
        self._table = table = self._source.table.written_with(given.missing, given.decimal)
        self._try_instead(replace(self._source, table=table, choice=choice))

    def _reread(self, encoding: str | None = None) -> None:
        if path := self._source.path:
            sheet, given = self.sheet.currentData(), self._spelling()
            read = partial(tables.read_table, path, sheet=sheet, encoding=encoding)
            self._submit(lambda: _try(Source.of(read(), path, given)))

    def _show(self, trial: _Trial) -> None:
        self._source = source = trial.source
        if source.table is not self._table:
            self._show_table(source.table)
        self._show_choice(source.choice)
        kept = trial.labels if len(trial.labels) <= MAX_CLASSES else ()
        self._show_classes((*trial.labels, *trial.gaps), source.choice.classes or kept)
        self.positive.clear()
        if isinstance(trial.outcome, InputError):
            self._fail(trial.outcome)
            self._say(" ".join([*trial.warnings, str(trial.outcome)]), warning=True)
            return
        self._opened, setup = trial.outcome, trial.outcome.scene.setup
        self.positive.addItems(setup.data.classes)
        self.positive.setCurrentIndex(setup.model.positive)
        scene = Scene.of(setup.with_descent(start="zeros")).showing(equal_aspect=False)
        self.preview.present(Frame(scene), {})
        used = tr(
            "Rows used: {used:,}. Skipped: {skipped:,}.",
            used=len(source.extract.rows),
            skipped=source.extract.skipped,
        )
        self._say(" ".join([*trial.warnings, used, *source.remarks]), warning=bool(trial.warnings))
        self.ok.setEnabled(True)

    def _show_table(self, table: tables.Table) -> None:
        self._table, names = table, [name[:60] for name in table.names]
        for box in (self.label, self.counts):
            box.clear()
            box.addItems(names)
        self.inputs.show_columns(names)
        self.grid.show_table(table, names)
        self.encoding.clear()
        if encoding := table.encoding:
            for name in dict.fromkeys([encoding.name, *tables.ENCODINGS]):
                shown = encoding.names(name) if not name.startswith("utf-16") else ""
                self.encoding.addItem(f"{name}: {shown}" if shown else name, name)
            self.encoding.view().setMinimumWidth(self.encoding.view().sizeHintForColumn(0) + 24)
        is_beyond_ascii = encoding and encoding.excerpt
        self._reading.setRowVisible(self.encoding, bool(self._source.path and is_beyond_ascii))

    def _show_choice(self, choice: tables.Choice) -> None:
        self.inputs.show_choice(self._source.table, choice)
        self.label.setCurrentIndex(choice.label)
        self.grouping.setCurrentIndex(
            self.grouping.findData(choice.cases.kind) if choice.cases else 0
        )
        if choice.cases:
            self.counts.setCurrentIndex(choice.cases.column)
            names = {"count": tr("Counts"), "trials": tr("Trials"), "failures": tr("Failures")}
            self.rename(self.counts, names[choice.cases.kind])
        self.rename(self.label, tr("Successes") if choice.has_successes else tr("Label"))
        self.form.setRowVisible(self.counts, choice.cases is not None)
        self.form.setRowVisible(self.classes, not choice.has_successes)
        self.grid.tint(choice)

    def _show_classes(self, labels: tuple[str, ...], kept: tuple[str, ...]) -> None:
        self.classes.blockSignals(True)
        if list(labels) != [self.classes.item(i).text() for i in range(self.classes.count())]:
            self.classes.clear()
            self.classes.addItems(labels)
        for i, name in enumerate(labels):
            state = Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked
            self.classes.item(i).setCheckState(state)
        self.classes.blockSignals(False)

    def _say(self, text: str, warning: bool) -> None:
        self.message.setStyleSheet(f"color: {self._session.look.theme.warning}" if warning else "")
        self.message.setText(text[:400])

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._session.notices.report(error)
        self.preview.present(Frame(Scene.of(Setup())), {})
        self._say(str(error), warning=True)

    def _finish(self, accepted: int) -> None:
        self._worker.stop()
        if accepted and self._opened:
            self._chosen(self._opened)
