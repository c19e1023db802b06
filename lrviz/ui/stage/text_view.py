"""Some Markdown by itself, fitted to a widget: a scene's notes, or a preview of its words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Image
from lrviz.ui.containment import contained
from lrviz.ui.controls import follow
from lrviz.ui.state.session import Session

if TYPE_CHECKING:
    from lrviz.ui.stage.text_box import TextBox


class TextView(QWidget):
    def __init__(self, session: Session, name: str, largest: int) -> None:
        """`largest` is its em, in pixels at scale 1."""
        super().__init__()
        self._session, self._largest = session, largest
        self._words, self._frame = Words(), Frame(session.scene)
        self._box: tuple[object, TextBox] | None = None
        self.setAccessibleName(name)
        follow(session, self, self._follow)

    def show_text(self, parts: Sequence[str], images: tuple[Image, ...] = ()) -> None:
        words = Words("", tuple(parts), len(parts), images)
        if words != self._words:
            self._words, self._box = words, None
            self.setAccessibleDescription("\n".join(parts))
            self.update()

    @property
    def box(self) -> "TextBox":
        from lrviz.ui.stage.text_box import TextBox, materials_of  # slow, and seldom needed

        look = self._session.look
        if not self._box or self._box[0] != (look, self.size()):
            materials = materials_of(self._words, self._frame.scene, look.theme)
            room = QRectF(self.rect()).adjusted(4, 2, -4, -2)
            box = TextBox(self._words.parts, materials, room, look.px(self._largest))
            box.follow(self._frame)
            self._box = (look, self.size()), box
        return self._box[1]

    def _follow(self, frame: Frame) -> None:
        self._frame = frame
        if self._box and self._box[1].follow(frame):
            self.update()

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._words.has_caption:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.box.draw(painter, self._words.shown)
