"""Views that are tables of live numbers, as large as their room allows."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF

from lrviz.core.explain.advice import repeated_terms_remark
from lrviz.core.explain.standing import standing_note
from lrviz.core.words import tr
from lrviz.ui.plots.base.view import View

MOST_ROWS = 60  # of weights; the rest would cost every frame

_LINE = 25  # a row's height at size 1, in pixels
_GAP = 16
_FIGURE = 56  # a weight's usual width
_TALL = 240
_SMALLEST, _LARGEST = 0.8, 2.2


@dataclass(frozen=True)
class TableRow:
    """The first cell is aligned left, and the others right."""

    cells: Sequence[str]
    colour: str | None = None
    bold: bool = False
    stands_for: int = 1  # rows


def draw_weight_notes(view: View, caveat: str = "", aside: str = "") -> QRectF:
    """Say at the foot whether the weights are a fit, and return the room that is left.

    A `caveat` is always written. An `aside`, and the news that all is well, need a tall view.
    """
    rect, theme, numbers = view.mapping.rect, view.look.theme, view.frame.numbers
    assert numbers is not None
    if not view.shows("notice"):
        return rect
    is_sound = numbers.is_fit and not numbers.loose
    is_tall = rect.height() > view.look.px(_TALL)
    notes = [
        (caveat or (aside if is_tall else ""), theme.muted),
        (repeated_terms_remark(view.frame.scene.setup), theme.muted),
    ]
    if not is_sound or (is_tall and view.shows("status")):
        notes.append((standing_note(view.frame), theme.muted if is_sound else theme.warning))
    size = min(max(rect.width() / view.look.px(800), view.legend_size), 1.25)
    lines = [
        (line, colour)
        for text, colour in notes
        for line in in_two(text, view.marks.width_of(text, size) > 1.1 * rect.width())
    ]
    pitch = min(view.look.px(20 * size), rect.height() / (len(lines) + 2))
    for i, (line, colour) in enumerate(lines):
        at = QPointF(rect.center().x(), rect.bottom() - pitch * (len(lines) - i - 0.5))
        view.marks.text("notice", line, at, 0.5, colour=colour, size=size, room=rect.width())
    return rect.adjusted(0, 0, 0, -pitch * len(lines))


def in_two(text: str, is_long: bool) -> list[str]:
    """Return the text's lines: none, one or, if it is long, two of about the same length."""
    lines = textwrap.wrap(text, round(0.6 * len(text)) + 1 if is_long else len(text) + 1)
    return [*lines[:1], " ".join(lines[1:])] if len(lines) > 1 else lines


class TableView(View):
    has_axes = False
    mark_names: ClassVar[tuple[str, ...]] = ("table",)
    _first = 0  # of the rows that scroll
    _widths: tuple[object, list[float]] = (None, [])

    def draw_table(self, rect: QRectF, rows: list[TableRow], fixed: int = 0) -> None:
        """The first `fixed` rows stay put when the wheel scrolls the rest."""
        scale = self.look.scale
        line = _LINE * scale
        fitting = max(fixed + 2, int(rect.height() / (line * _SMALLEST)))
        self._first = max(
            0, min(self._first, len(rows) - fitting + 1) if len(rows) > fitting else 0
        )
        shown = rows[:fixed] + rows[fixed + self._first :]
        if len(shown) > fitting:
            more = tr(
                "… and {count:,} more", count=sum(row.stands_for for row in shown[fitting - 1 :])
            )
            shown = [*shown[: fitting - 1], TableRow([more], self.look.theme.muted)]

        widths = self._column_widths([row for row in shown if len(row.cells) > 1])
        natural = sum(widths) + _GAP * scale * (len(widths) - 1)
        size = min(_LARGEST, rect.width() / natural, rect.height() / (line * len(shown)))
        size = max(int(size * 15), 5) / 15
        # Spare width goes between the columns, up to a point; the rest goes to the margins.
        gap = min(
            (rect.width() - size * sum(widths)) / (len(widths) - 1), 3.5 * _GAP * scale * size
        )
        left = rect.center().x() - (size * sum(widths) + gap * (len(widths) - 1)) / 2
        pitch = min(rect.height() / len(shown), 1.35 * line * size)
        top = rect.center().y() - pitch * len(shown) / 2
        for i, row in enumerate(shown):
            level, edge = top + (i + 0.5) * pitch, left - gap
            for j, (cell, width) in enumerate(zip(row.cells, widths, strict=False)):
                edge += gap + size * width
                at = QPointF(edge if j else left, level)
                room = size * width * 1.05 + 4 if len(row.cells) > 1 else rect.right() - left
                colour, bold = row.colour, row.bold
                self.marks.text(
                    "table", cell, at, 1 if j else 0, colour=colour, size=size, bold=bold, room=room
                )
            if i == fixed - 1:
                rule = QRectF(left, level + pitch / 2 - 1, 2 * (rect.center().x() - left), 1.5)
                self.marks.box("table", rule, self.look.theme.rule, 0)

    def best_way_round(self, rect: QRectF, rows: list[TableRow]) -> list[TableRow]:
        """Return a headed table, with its columns as rows if it is too wide to read otherwise."""
        head, *body = rows
        is_uniform = len({(len(row.cells), row.colour) for row in body}) == 1
        if not is_uniform or len(head.cells) <= len(rows):
            return rows
        columns = list(zip(*(row.cells for row in rows), strict=True))
        turned = [TableRow(columns[0], head.colour)]
        turned += [TableRow(cells, body[0].colour) for cells in columns[1:]]

        def size(table: list[TableRow]) -> float:
            """Judge by the names alone, so that changing numbers do not turn the table."""
            scale = self.look.scale
            width = max(self.marks.width_of(row.cells[0]) for row in table)
            for heading in table[0].cells[1:]:
                width += max(self.marks.width_of(heading), _FIGURE * scale) + _GAP * scale
            return min(
                _SMALLEST, rect.width() / width, rect.height() / (_LINE * scale * len(table))
            )

        return max(rows, turned, key=size)

    def rows_left_out(self, count: int) -> list[TableRow]:
        text = tr("… and {count:,} more", count=count - MOST_ROWS)
        return (
            [TableRow([text], self.look.theme.muted, stands_for=count - MOST_ROWS)]
            if count > MOST_ROWS
            else []
        )

    def _column_widths(self, rows: list[TableRow]) -> list[float]:
        """They only grow while the setup stays, so that changing numbers do not shake the table."""
        count = max(len(row.cells) for row in rows)
        key = (self.frame.scene.setup, self.look, count)
        widths = self._widths[1] if self._widths[0] == key else [0.0] * count
        for row in rows:
            for j, cell in enumerate(row.cells):
                widths[j] = max(widths[j], self.marks.width_of(cell[:26], 1, row.bold))
        self._widths = key, widths
        return widths

    def on_wheel(self, at: QPointF, notches: float) -> None:
        self._first -= round(3 * notches) or (1 if notches > 0 else -1)
        self.redraw()
