"""A chip for each class: a click chooses it, and a double click renames it."""

import html
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolButton, QWidget

from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.words import tr
from lrviz.ui.controls import IconButton, follow, literal, row, styled
from lrviz.ui.look.icons import class_icon
from lrviz.ui.state.session import Session


class _Chip(QToolButton):
    double_clicked = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()


class ClassChips(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._renaming = 0
        self.chips = [_Chip(self) for _ in range(MAX_CLASSES)]
        for k, chip in enumerate(self.chips):
            chip.setCheckable(True)
            chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            chip.clicked.connect(partial(self._pick, k))
            chip.double_clicked.connect(self.rename)
        self._add = IconButton(session, "plus", tr("Add a class"), size=16)
        self._add.clicked.connect(session.editor.add_class)
        self._field = QLineEdit(self, maxLength=60)
        self._field.setAccessibleName(tr("Class name"))
        self._field.hide()
        self._field.editingFinished.connect(self._renamed)
        self.setLayout(row(*self.chips, self._add, None, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        session.editor.picked.connect(self._sync)
        styled(session, self, lambda look: self._sync())
        follow(session, self, lambda frame: self._sync())

    def rename(self) -> None:
        """The chosen class, in a field over its chip."""
        self._renaming = k = self._session.editor.chosen
        width = self._session.look.px(170)
        left = max(0, min(self.chips[k].x(), self.width() - width))
        self._field.setGeometry(left, 0, width, self.height())
        self._field.setText(self._session.scene.setup.data.classes[k])
        self._field.selectAll()
        self._field.show()
        self._field.raise_()
        self._field.setFocus()

    def wanted_width(self) -> int:
        """For its names to be whole."""
        return self._width_but_names() + sum(self._name_widths())

    def _width_but_names(self) -> int:
        return self._session.look.px(34 + 50 * len(self._session.scene.setup.data.classes))

    def _name_widths(self) -> list[int]:
        metrics = QFontMetrics(self._session.look.font())
        return [
            metrics.horizontalAdvance(name) + 1 for name in self._session.scene.setup.data.classes
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sync()

    def _pick(self, k: int) -> None:
        self._shown = None  # a click on the chosen chip has unticked it
        self._session.editor.pick_class(k)

    def _renamed(self) -> None:
        if self._field.isVisible():
            self._field.hide()
            self.window().setFocus()
            if self._renaming < len(self._session.scene.setup.data.classes):
                self._session.editor.rename_class(self._renaming, self._field.text())

    def _sync(self) -> None:
        names, look = self._session.scene.setup.data.classes, self._session.look
        shown = (names, self._session.editor.chosen, look, self.width())
        if shown == self._shown:
            return
        self._shown = shown
        metrics = QFontMetrics(look.font())
        # The longest names are cut first, and only as far as need be.
        widths, spare = self._name_widths(), self.width() - self._width_but_names()
        fitting = (r for r in range(look.px(130), 0, -4) if sum(min(w, r) for w in widths) <= spare)
        room = next(fitting, 0)
        for k, chip in enumerate(self.chips):
            chip.setVisible(k < len(names))
            if k < len(names):
                text = metrics.elidedText(names[k], Qt.TextElideMode.ElideRight, room)
                style = Qt.ToolButtonStyle
                named = room and text not in ("", "…")
                chip.setToolButtonStyle(
                    style.ToolButtonTextBesideIcon if named else style.ToolButtonIconOnly
                )
                chip.setText(literal(text))
                chip.setIcon(class_icon(k, look.colour_of(k)))
                chip.setIconSize(QSize(look.px(19), look.px(19)))
                chip.setChecked(k == self._session.editor.chosen)
                chip.setAccessibleName(tr("Class {name}", name=names[k]))
                tip = tr("{name} (key {key}). Double-click to rename.", name=names[k], key=k)
                chip.setToolTip(f"<span>{html.escape(tip)}</span>")
        self._add.setVisible(len(names) < MAX_CLASSES)
