"""The line under the views: the status on the left, and the readouts on the right."""

from typing import NamedTuple, Self

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lrviz.core.explain.advice import STATUS_NAMES, advise, shown_status
from lrviz.core.explain.challenge import judged
from lrviz.core.explain.figures import Readout, readouts
from lrviz.core.run.frame import Frame
from lrviz.core.run.scene import Scene
from lrviz.core.words import tr
from lrviz.ui.look.theme import Look, faded
from lrviz.ui.plots.base.lettering import Box, Text, laid_out, width_of
from lrviz.ui.plots.base.table import in_two
from lrviz.ui.state.notices import tone_of

_FIGURE = 1.2  # its size
_SMALL = 0.8  # the size of a sentence that takes two lines
_SMALL_LINE = 17  # pixels
_INSET = 10  # pixels, of a goal in its box
_USUAL = {"step": "00,000", "J": "0.0000", "accuracy": "00.0 %", "test-accuracy": "00.0 %"}


class Footer(NamedTuple):
    readouts: tuple[Readout, ...] = ()
    status: str = ""
    sentence: str = ""
    tone: str = "plain"
    is_goal: bool = False  # in place of the status
    aside: str = ""  # after it, where there is room

    @classmethod
    def of(cls, frame: Frame, challenge: Scene | None, settings_only: bool = False) -> Self:
        """`settings_only` is for a window that has its own readouts and status line."""
        display, shown = frame.scene.display, tuple(readouts(frame))
        if settings_only:
            shown = tuple(each for each in shown if each.mark in display.settings)
        if challenge:
            is_met, text = judged(frame, challenge)
            return cls(shown, text, text, "good" if is_met else "accent", is_goal=True)
        status = shown_status(frame) if display.shows("status") and not settings_only else None
        if not status or not (advice := advise(frame)):
            return cls(shown)
        return cls(shown, tr(STATUS_NAMES[status]), advice.text, tone_of(status))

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
            lines = self._lines(look, room)
            at, colour = QPointF(rect.left(), level), getattr(theme, self.tone)
            if self.is_goal:
                at, room = at + QPointF(look.px(_INSET), 0), room - 2 * look.px(_INSET)
            size = _SMALL if len(lines) > 1 else 1
            for i, line in enumerate(lines):
                drop = QPointF(0, look.px(_SMALL_LINE) * (i - (len(lines) - 1) / 2))
                pieces.append(
                    laid_out(look, line, at + drop, 0, colour, size, bold=True, room=room)
                )
        return pieces

    def _lines(self, look: Look, room: float) -> list[str]:
        """Return the sentence on one line or two or, if neither fits, the status alone."""
        if self.is_goal or width_of(look, self.sentence, 1, True) <= room:
            return [self.sentence]
        lines = in_two(self.sentence, is_long=True)
        fits = all(width_of(look, line, _SMALL, True) <= room for line in lines)
        return lines if fits else [self.status]

    def draw(self, painter: QPainter, rect: QRectF, look: Look) -> None:
        pieces = self.pieces(rect, look)
        if self.is_goal:
            goal, wider = pieces[-1], look.px(_INSET) - 5
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pill = goal.backing.adjusted(-wider, -1, wider, 1)
            Box(pill, faded(goal.colour, 0.14), look.px(8)).draw(painter)
            at = QPointF(pill.right() + look.px(_INSET), goal.level)
            aside = laid_out(look, self.aside, at, 0, look.theme.muted)
            if aside.left + aside.width < (pieces[0].left if self.readouts else rect.right()):
                aside.draw(painter)
        for piece in pieces:
            piece.draw(painter)
