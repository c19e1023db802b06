"""One beat as PNG, SVG or a page of PDF."""

import html
import io
import re

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontInfo, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from lrviz.core.run.lecture import Words
from lrviz.files.markdown.syntax import plain_text
from lrviz.ui.export.searchable import with_ideographs
from lrviz.ui.export.studio import Take
from lrviz.ui.look.theme import mix
from lrviz.ui.stage.page import SIZE, Worked
from lrviz.ui.stage.text_box import TextBox, materials_of

_DPI = 96
_NO_NOTES = Words()
_NOTES_EM, _NOTES_MARGIN = 22, 24
_TALLEST_NOTES = 4 * SIZE.height()


def png(take: Take, worked: Worked, zoom: float) -> bytes:
    content = io.BytesIO()
    take.shot(worked, zoom).image.save(content, "PNG")
    return content.getvalue()


def svg(take: Take, worked: Worked) -> bytes:
    """On the GUI thread."""
    buffer, device = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # which can clip
    device.setOutputDevice(buffer)
    device.setResolution(_DPI)
    device.setSize(SIZE)
    device.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
    device.setDescription("lrviz")
    device.setTitle(plain_text(take.scene.title, True) or "lrviz")
    with QPainter(device) as painter:
        take.page.paint(painter, worked)
    return _with_known_fonts(bytes(buffer.data().data()))


def pdf(take: Take, worked: Worked, notes: Words = _NO_NOTES) -> bytes:
    """On the GUI thread. Notes make the page taller, and stand under the slide."""
    buffer, theme, box, size = _buffer(), take.studio.theme, None, QSizeF(SIZE)
    if notes.has_caption:
        room = QRectF(0, SIZE.height(), SIZE.width(), _TALLEST_NOTES) - QMarginsF(
            *[_NOTES_MARGIN] * 4
        )
        materials = materials_of(notes, take.scene, theme)
        box = TextBox(notes, materials, room, _NOTES_EM)
        box.follow(worked[0], notes)
        size.setHeight(room.top() + box.height + _NOTES_MARGIN)
    device = QPdfWriter(buffer)
    device.setResolution(_DPI)
    device.setPageSize(
        QPageSize(size * 72 / _DPI, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    device.setPageMargins(QMarginsF())
    device.setTitle(plain_text(take.scene.title, True) or "lrviz")
    with QPainter(device) as painter:
        if box:
            painter.fillRect(
                QRectF(0, 0, size.width() + 1, size.height() + 1),
                QColor(mix(theme.paper, theme.ink, 0.05)),
            )
            box.draw(painter, notes.shown)
        take.page.paint(painter, worked)
    return with_ideographs(bytes(buffer.data().data()))


def _buffer() -> QBuffer:
    """Qt's writers do not report a full disk, so they write to memory."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _with_known_fonts(svg: bytes) -> bytes:
    """Qt may write an alias such as "Sans Serif", for which a browser would show Times."""

    def known(named: re.Match[bytes]) -> bytes:
        font = QFontInfo(QFont(named[2].decode()))
        kind = "monospace" if font.fixedPitch() or "Mono" in font.family() else "sans-serif"
        return named[1] + f'font-family="{html.escape(repr(font.family()))}, {kind}"'.encode()

    return re.sub(rb'(<text [^>]*?)font-family="([^"]*)"', known, svg)
