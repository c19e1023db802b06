"""The line under the views: the status on the left, and the readouts on the right."""

from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lrviz.core.explain.advice import STATUS_NAMES, advise, shown_status
from lrviz.core.explain.figures import Readout, readouts
from lrviz.core.run.frame import Frame
from lrviz.core.words import tr
from lrviz.ui.look.theme import Look
from lrviz.ui.plots.base.lettering import Text, laid_out, width_of
from lrviz.ui.state.notices import tone_of

_FIGURE = 1.2  # its size
_USUAL = {"step": "00,000", "J": "0.0000", "accuracy": "00.0 %", "test-accuracy": "00.0 %"}


class Footer(NamedTuple):
    readouts: tuple[Readout, ...] = ()
    status: str = ""
    sentence: str = ""
    tone: str = "plain"

    @classmethod
    def of(cls, frame: Frame, settings_only: bool = False) -> Self:
        """`settings_only` is for a window that has its own readouts and status line."""
        display, shown = frame.scene.display, readouts(frame)
        if settings_only:
            return cls(tuple(each for each in shown if each.mark in display.settings))
        status = shown_status(frame) if display.shows("status") else None
        if not status or not (advice := advise(frame)):
            return cls(tuple(shown))
        return cls(tuple(shown), tr(STATUS_NAMES[status]), advice.text, tone_of(status))

    def pieces(self, rect: QRectF, look: Look) -> list[Text]:
        """Each readout has room for its usual figure, so that none shifts as the figures change."""
        theme, level, pieces = look.theme, rect.center().y() + look.px(2), []
        captions = [width_of(look, each.caption) + look.px(6) for each in self.readouts]
        figures = [
            max(
                width_of(look, text, _FIGURE, True)
                for text in (each.value, _USUAL.get(each.mark, ""))
            )
            + look.px(16)
            for each in self.readouts
        ]
        size = min(1, 0.85 * rect.width() / (sum(captions) + sum(figures) or 1))
        left = first = rect.right() - size * (sum(captions) + sum(figures))
        for each, caption, figure in zip(self.readouts, captions, figures, strict=True):
            pieces.append(laid_out(look, each.caption, QPointF(left, level), 0, theme.muted, size))
            at = QPointF(left + size * caption, level)
            pieces.append(laid_out(look, each.value, at, size=size * _FIGURE, bold=True))
            left += size * (caption + figure)
        if self.status:
            room = first - rect.left() - look.px(16)
            text = self.sentence if width_of(look, self.sentence, 1, True) <= room else self.status
            at, colour = QPointF(rect.left(), level), getattr(theme, self.tone)
            pieces.append(laid_out(look, text, at, 0, colour, bold=True, room=room))
        return pieces

    def draw(self, painter: QPainter, rect: QRectF, look: Look) -> None:
        for piece in self.pieces(rect, look):
            piece.draw(painter)
