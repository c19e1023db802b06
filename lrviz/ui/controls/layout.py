"""Rows, columns and plain text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QBoxLayout | None  # None is a stretch


def _filled(layout: QBoxLayout, items: Sequence[Item], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def row(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing)


def boxed(layout: QBoxLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def form(*rows: tuple[QWidget, QWidget]) -> QWidget:
    widget = QWidget()
    grid = QGridLayout(widget)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(6)
    for i, pair in enumerate(rows):
        for j, each in enumerate(pair):
            grid.addWidget(each, i, j)
    return widget


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Plain text, whatever it holds."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setObjectName(style)
    return widget


_STUB = 4  # letters, which would say nothing


class Note(QLabel):
    """Small print, which is cut short rather than take room from anything else."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("note")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._whole = ""

    def show_text(self, text: str) -> None:
        self._whole = text
        cut = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        self.setText(cut if cut == text or len(cut) > _STUB else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_text(self._whole)


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a key."""
    return text.replace("&", "&&")
