"""All of a beat but its plots. The window, the projector and every export draw it with this.

Words are laid out in units of which a presenting screen is 720 high, so that they break alike at
any size.
"""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter, QTransform

from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import WORDS, Ink, Scene
from lrviz.ui.look.appearance import PRESENTING_SCALE, presenting_scale
from lrviz.ui.look.theme import Look, Theme
from lrviz.ui.plots.base.lettering import inked
from lrviz.ui.plots.catalogue import known
from lrviz.ui.stage.placement import Bulk, placed

if TYPE_CHECKING:
    from lrviz.ui.stage.text_box import TextBox

_MARGINS = QMarginsF(24, 14, 24, 12)
_PADDING = QMarginsF(0, 8, 0, 4)  # of a caption
_SQUEEZE = 0.8  # a formula that would shrink further calls for more room
_COVER, _PAGE_TITLE, _TITLE, _PAGE_TEXT, _TEXT = 64, 46, 36, 40, 31  # the largest ems


def _bulk(words: Words, scene: Scene, theme: Theme, width: float) -> Bulk:
    from lrviz.ui.stage import text_box

    materials, room = text_box.materials_of(words, scene, theme), QRectF(0, 0, width, 0)
    box = text_box.TextBox(words, materials, room, _TEXT)
    return Bulk(box.full_height() + _PADDING.top() + _PADDING.bottom() + 1, box.squeeze < _SQUEEZE)


class Slide:
    def __init__(
        self, words: Words, scene: Scene, size: QSize, look: Look, for_class: bool
    ) -> None:
        """Unless it is `for_class`, it has no margins, and no footer but for the settings."""
        display = scene.display
        scale = look.scale if for_class else min(look.scale, presenting_scale(size))
        self.unit = scale / PRESENTING_SCALE
        self._to_pixels = QTransform.fromScale(self.unit, self.unit)
        self._area = area = QRectF(QPointF(), QSizeF(size) / self.unit)
        names = known(display.visible)
        self.title: TextBox | None = None
        self.caption: TextBox | None = None
        self.placement = placement = placed(
            area - _MARGINS if for_class else area,
            words,
            display,
            len(names),
            footer=for_class or bool(display.settings or words.challenge),
            bulk_in=partial(_bulk, words, scene, look.theme),
        )
        self.views = dict(zip(names, map(self.pixels, placement.views), strict=True))
        if not (placement.title or placement.caption):
            return
        from lrviz.ui.stage import text_box  # slow, and not needed for the first screen

        materials = text_box.materials_of(words, scene, look.theme)
        if placement.title:
            em = _TITLE if names else _PAGE_TITLE if placement.caption else _COVER
            self.title = text_box.TextBox(words, materials, placement.title, em, True, 0.5)
            if em == _COVER:
                self.title.centre()
        if placement.caption:
            room = placement.caption - _PADDING
            em, lift = (_TEXT, 0.0) if names else (_PAGE_TEXT, 0.2)
            self.caption = text_box.TextBox(words, materials, room, em, lift=lift)

    @staticmethod
    def depends_on(words: Words, scene: Scene) -> object:
        """Of a beat. While this stays the same, so can the slide."""
        display, setup = scene.display, scene.setup
        colours = (setup.family.outcome_classes, setup.model.positive, len(scene.slice.axes))
        titled = [display.shows("title", name) for name in display.visible]
        layout = (
            display.visible,
            titled,
            display.shares,
            bool(display.settings),
            bool(words.challenge),
        )
        return words._replace(shown=0, challenge=None, past=()), colours, layout

    def pixels(self, rect: QRectF) -> QRect:
        return self._to_pixels.mapRect(rect).toRect()

    def follow(self, frame: Frame, words: Words) -> list[QRect]:
        """Take up the frame's figures. Gives the places that have changed."""
        boxes = filter(None, (self.title, self.caption))
        return [self.reach_of(box.room) for box in boxes if box.follow(frame, words)]

    def reach_of(self, rect: QRectF) -> QRect:
        """In pixels, with room for the letters that overhang."""
        return self.pixels(rect.adjusted(-4, -2, 4, 2))

    def draw_words(self, painter: QPainter, shown: int) -> None:
        before = painter.worldTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWorldTransform(self._to_pixels, combine=True)
        if self.title:
            self.title.draw(painter, 1)
        if self.caption:
            self.caption.draw(painter, shown)
        painter.setWorldTransform(before)

    def anchor_at(self, pixel: QPointF, shown: int) -> int | None:
        return self.caption.letter_at(pixel / self.unit, shown) if self.caption else None

    def ink_at(self, pixel: QPointF, anchor: int | None) -> Ink:
        return Ink(WORDS, (self._from_ink(anchor).inverted()[0].map(pixel).toTuple(),), anchor)

    def draw_ink(
        self, painter: QPainter, look: Look, strokes: Iterable[Ink], pointer: Ink | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for piece in inked(
            look, map(self.pixels_of, strokes), self.pixels_of(pointer) if pointer else []
        ):
            piece.draw(painter)

    def pixels_of(self, stroke: Ink) -> list[QPointF]:
        to_pixels = self._from_ink(stroke.anchor)
        return [to_pixels.map(QPointF(*xy)) for xy in stroke.points]

    def _from_ink(self, anchor: int | None) -> QTransform:
        """Ink on the words goes with its letter; elsewhere it is in shares of the slide."""
        if anchor is None or not self.caption:
            return QTransform.fromScale(self._area.width(), self._area.height()) * self._to_pixels
        at, em = self.caption.place_of(anchor), self.caption.em
        return QTransform(em, 0, 0, em, at.x(), at.y()) * self._to_pixels
