"""A scene's title and caption, as large as fits: text, $formulas$, $$displayed ones$$ and code."""

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from lrviz.core.words import tr
from lrviz.ui.containment import contained
from lrviz.ui.look.theme import Look, mix
from lrviz.ui.look.typeset import MOST_EFFORT, Formula, effort, typeset
from lrviz.ui.state.session import Session

# A lone $ opens a formula only if no space follows it, and closes one only if no space comes
# before it and no digit after. So "$5 or $10" is text.
_MARKUP = re.compile(
    r"\n*```\w*\n(?P<code>.*?)\n?```\n*"
    r"|\n*\$\$(?P<display>.{1,600}?)\$\$\n*"
    r"|\$(?P<inline>[^\s$](?:[^$\n]{0,300}[^\s$])?)\$(?!\d)(?P<stop>[,.;:?!，。、；：？！]?)"
    r"|\*\*(?P<bold>[^*\n]+)\*\*",
    re.DOTALL,
)
SIZES = (1.3, 1.2, 1.13, 1.07, 1.0, 0.93, 0.87, 0.8, 0.73, 0.67, 0.6)  # tried in turn
_MOST_MARKUP, _MOST_CAPTION_EFFORT = 200, 2.0 * MOST_EFFORT


def formulas_in(caption: str) -> Iterator[tuple[str, bool]]:
    """Each formula that can be set quickly enough, and whether it is inline."""
    left = _MOST_CAPTION_EFFORT
    for match in islice(_MARKUP.finditer(caption), _MOST_MARKUP):
        latex = match["display"] or match["inline"]
        if latex and effort(latex) <= min(left, MOST_EFFORT):
            left -= effort(latex)
            yield latex, bool(match["inline"])


class _Placed(NamedTuple):
    """A formula as an image. Its sizes are in pixels."""

    formula: Formula
    target: QRectF
    size: QSizeF
    stop: str  # punctuation drawn with it, since Qt would let that begin the next line
    baseline: float


class CaptionLayout:
    """A caption laid out for a box. `sharpness` is the device pixels to draw for each pixel."""

    def __init__(self, title: str, caption: str, look: Look, box: QSizeF, sharpness: float) -> None:
        self._look, self._width, self._sharpness = look, box.width(), sharpness
        self._formulas: list[_Placed] = []
        self._affordable = set(formulas_in(caption))
        self._document = document = QTextDocument()
        document.setDocumentMargin(0)
        document.setTextWidth(box.width())
        for self.size in SIZES:
            document.setDefaultFont(look.font(self.size))
            document.setHtml(self._html(title, caption, look.font(self.size).pixelSize()))
            self._add_images(blank=True)
            if document.size().height() <= box.height():
                break
        self._add_images(blank=False)
        self.height = document.size().height()

    @property
    def text(self) -> str:
        return self._document.toPlainText()

    def draw(self, painter: QPainter) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(self._look.theme.ink))
        context.palette = palette
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._document.documentLayout().draw(painter, context)

    def _html(self, title: str, caption: str, em: int) -> str:
        self._formulas = []
        gap, theme = f"margin: {em // 2}px 0 0 0", self._look.theme
        paragraph = f'<p style="{gap}">'

        def text(plain: str) -> str:
            return re.sub(r"\n\s*\n", f"</p>{paragraph}", html.escape(plain)).replace("\n", "<br>")

        parts, end = [paragraph], 0
        for match in islice(_MARKUP.finditer(caption), _MOST_MARKUP):
            parts.append(text(caption[end : match.start()]))
            end, latex = match.end(), match["display"] or match["inline"]
            if match["bold"]:
                parts.append(f'<b style="color: {theme.accent}">{text(match["bold"])}</b>')
            elif match["code"] is not None:
                longest = max(map(len, match["code"].split("\n")))
                size = max(6, int(min(0.95 * em, (self._width - 14) / (0.62 * longest or 1))))
                family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
                parts.append(
                    f'</p><table width="100%" cellpadding="6" style="{gap}" '
                    f'bgcolor="{mix(theme.paper, theme.ink, 0.06)}"><tr><td>'
                    f"<pre style=\"margin: 0; font-family: '{family}'; font-size: {size}px\">"
                    f"{html.escape(match['code'])}</pre></td></tr></table>{paragraph}"
                )
            elif (latex, bool(match["inline"])) not in self._affordable:
                parts.append(text(tr("[A formula that is too complex to draw]")))
            elif not (formula := typeset(latex, bool(match["inline"]))):
                parts.append(text(match[0]))
            elif match["inline"]:
                parts.append(self._image(formula, 1.08 * em, match["stop"]))
            else:
                image = self._image(formula, 1.12 * em, None)
                parts.append(f'</p><p align="center" style="{gap}">{image}</p>{paragraph}')
        body = "".join([*parts, text(caption[end:]), "</p>"]).replace(f"{paragraph}</p>", "")
        heading = f"margin: 0; font-size: {round(1.15 * em)}px; font-weight: 600"
        return f'<p style="{heading}">{html.escape(title)}</p>{body}'

    def _image(self, formula: Formula, em: float, stop: str | None) -> str:
        """`stop` is None for a displayed formula."""
        _, top, width, height = formula.box
        beside = QFontMetricsF(self._look.font(self.size)).horizontalAdvance(stop or "")
        em = min(em, (self._width - 2 - beside) / width)
        padding, tall = 0.0, height
        if stop is not None:  # Qt centres an image a little above the baseline: pad about there
            above, below = max(-top - 0.24, 0.55), max(top + height + 0.24, 0.55)
            padding, tall = max(above, below) + top + 0.24, 2 * max(above, below)
        target = QRectF(0, padding * em, width * em, height * em)
        size = QSizeF(round(width * em + beside), round(tall * em))
        self._formulas.append(_Placed(formula, target, size, stop or "", (padding - top) * em))
        return (
            f'<img src="formula:{len(self._formulas)}" width="{size.width():.0f}" '
            f'height="{size.height():.0f}" style="vertical-align: middle">'
        )

    def _add_images(self, blank: bool) -> None:
        ink = self._look.theme.ink
        for number, placed in enumerate(self._formulas, start=1):
            size = placed.size * (0 if blank else self._sharpness)
            image = QImage(size.toSize().expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32)
            image.fill(Qt.GlobalColor.transparent)
            if not blank:
                with QPainter(image) as painter:
                    painter.scale(self._sharpness, self._sharpness)
                    placed.formula.draw(painter, placed.target, ink)
                    painter.setFont(self._look.font(self.size))
                    painter.setPen(QColor(ink))
                    painter.drawText(QPointF(placed.target.right(), placed.baseline), placed.stop)
            kind = QTextDocument.ResourceType.ImageResource
            self._document.addResource(kind, QUrl(f"formula:{number}"), image)


class Caption(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._text = ("", "")
        self._page: tuple[object, CaptionLayout] | None = None
        self.setAccessibleName(tr("Caption"))

    def show_text(self, title: str, caption: str) -> None:
        self._text = title, caption
        self.setAccessibleDescription(f"{title}\n{caption}")
        self.update()

    @property
    def page(self) -> CaptionLayout:
        look, ratio = self._session.look, self.devicePixelRatioF()
        key = (self._text, look, self.size(), ratio)
        if not self._page or self._page[0] != key:
            self._page = key, CaptionLayout(*self._text, look, QSizeF(self.size()), ratio)
        return self._page[1]

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        page = self.page
        with QPainter(self) as painter:
            page.draw(painter)
