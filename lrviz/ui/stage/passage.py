"""One piece of Markdown, laid out: a title, or what one beat adds to a caption."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPainter,
    QPalette,
    QTextDocument,
    QTextOption,
)

from lrviz.core.explain.caption_figures import Figures
from lrviz.core.explain.figures import figures_in
from lrviz.ui.look.theme import slide_font
from lrviz.ui.stage.markup import INDENT, INSET, Inset, Markup, Materials, Sizes

_EMPTY_PARAGRAPH = re.compile(r"<p [^>]*>\s*(?:</p>|(?=<p |</li>|$))")


class Passage:
    def __init__(self, text: str, macros: str, materials: Materials, is_title: bool) -> None:
        self.source = text
        self.quoted = figures_in(text)
        self._macros = macros
        self._materials = materials
        self._is_title = is_title
        self._state: object = None
        self.squeeze, self._insets = 1.0, list[Inset]()
        self._document = QTextDocument()
        self._document.setDocumentMargin(0)
        self._document.setUndoRedoEnabled(False)
        self.align(Qt.AlignmentFlag.AlignLeft)

    def align(self, alignment: Qt.AlignmentFlag) -> None:
        option = QTextOption(alignment)
        option.setUseDesignMetrics(True)
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        self._document.setDefaultTextOption(option)

    def lay_out(self, sizes: Sizes, figures: Figures) -> None:
        if (sizes, figures) == self._state:
            return
        self._state = (sizes, figures)
        document = self._document
        markup = Markup(self.source, self._macros, self._is_title, self._materials, sizes, figures)
        self._insets = markup.insets
        document.setDefaultFont(slide_font(sizes.em, self._is_title))
        document.setIndentWidth(INDENT * sizes.em)
        document.setHtml(_EMPTY_PARAGRAPH.sub("", markup.html))
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        for index in range(len(self._insets)):
            document.addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(f"{INSET}{index}"), blank
            )
        document.setTextWidth(sizes.width)
        self.squeeze, self.width = markup.squeeze, document.size().width()
        self.height = document.size().height() if self.source else 0.0

    @property
    def text(self) -> str:
        return self._document.toPlainText()

    @property
    def insets(self) -> Iterator[tuple[Inset, QPointF]]:
        """Each, with where it starts on its baseline."""
        block = self._document.begin()
        while block.isValid():
            for each in block.textFormats():
                name = each.format.toImageFormat().name()
                if name.startswith(INSET):
                    at = self.place_of(block.position() + each.start)
                    yield self._insets[int(name.removeprefix(INSET))], at
            block = block.next()

    @property
    def length(self) -> int:
        return self._document.characterCount()

    def place_of(self, letter: int) -> QPointF:
        """Where it starts, on its baseline."""
        block = self._document.findBlock(letter)
        corner = self._document.documentLayout().blockBoundingRect(block).topLeft()
        line = block.layout().lineForTextPosition(letter - block.position())
        if not line.isValid():
            return corner
        x, _ = line.cursorToX(letter - block.position())  # type: ignore[misc]
        return corner + QPointF(x, line.y() + line.ascent())  # type: ignore[has-type]

    def letter_at(self, at: QPointF) -> int:
        return max(self._document.documentLayout().hitTest(at, Qt.HitTestAccuracy.FuzzyHit), 0)

    def draw(self, painter: QPainter) -> None:
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(self._materials.theme.ink))
        context.palette = palette
        self._document.documentLayout().draw(painter, context)
        for inset, at in self.insets:
            inset.draw(painter, at, self._document.defaultFont(), self._materials.colours)
