"""Some Markdown by itself, fitted to a widget: a scene's notes, or a preview of its words."""

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.ui.containment import contained
from lrviz.ui.controls import follow
from lrviz.ui.state.session import Session

if TYPE_CHECKING:
    from lrviz.ui.stage.text_box import TextBox

_MARGINS = QMarginsF(4, 2, 4, 2)
_TALLEST = 5000  # pixels


class TextView(QWidget):
    def __init__(self, session: Session, name: str, largest: int) -> None:
        """`largest` is its em, in pixels at scale 1."""
        super().__init__()
        self._session, self._largest = session, largest
        self._words, self._frame = Words(), Frame(session.scene)
        self._box: tuple[object, TextBox] | None = None
        self.setAccessibleName(name)
        follow(session, self, self._follow)

    def show_words(self, words: Words) -> None:
        if words != self._words:
            self._words = words
            self._box = None
            self.setAccessibleDescription("\n".join(words.parts))
            self.update()

    @property
    def box(self) -> "TextBox":
        circumstances = self._session.look, self.size()
        if not self._box or self._box[0] != circumstances:
            self._box = circumstances, self._set_in(QRectF(self.rect()), self._largest)
        return self._box[1]

    def height_at(self, em: int, width: int) -> int:
        if not self._words.has_caption:
            return 0
        box = self._set_in(QRectF(0, 0, width, _TALLEST), em)
        return math.ceil(box.height + box.reserve(box.em) + _MARGINS.top() + _MARGINS.bottom())

    def _set_in(self, room: QRectF, largest: int) -> "TextBox":
        from lrviz.ui.stage.text_box import TextBox, materials_of  # slow, and seldom needed

        look = self._session.look
        materials = materials_of(self._words, self._frame.scene, look.theme)
        box = TextBox(self._words, materials, room - _MARGINS, look.px(largest))
        box.follow(self._frame, self._words)
        return box

    def _follow(self, frame: Frame) -> None:
        self._frame = frame
        if self._box and self._box[1].follow(frame, self._words):
            self.update()

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._words.has_caption:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.box.draw(painter, self._words.shown)
