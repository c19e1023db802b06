"""A caption's images. They come from its lecture's own bytes, never from a file or an address."""

from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

_LARGEST = QSize(2560, 2560)


class Illustration:
    def __init__(self, source: QImage | QSvgRenderer) -> None:
        self._source = source
        self.size = QSizeF(source.size() if isinstance(source, QImage) else source.defaultSize())

    def draw(self, painter: QPainter, target: QRectF) -> None:
        if isinstance(self._source, QSvgRenderer):
            self._source.render(painter, target)
            return
        # A painter only samples, which breaks up thin lines when it shrinks much.
        wanted = painter.deviceTransform().mapRect(target).size().toSize() * 2
        image = self._source
        if 0 < wanted.width() < image.width():
            image = image.scaled(wanted, mode=Qt.TransformationMode.SmoothTransformation)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, image)


@lru_cache(maxsize=16)
def illustration(content: bytes) -> Illustration | None:
    """None if it is damaged."""
    is_svg = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    found = Illustration(_drawing(content) if is_svg else _pixels(content))
    return None if found.size.isEmpty() else found


def _pixels(content: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer)
    if reader.format().data() not in (b"png", b"jpeg", b"gif", b"webp", b"bmp"):
        return QImage()
    reader.setAutoTransform(True)  # a photograph may be stored on its side
    if reader.size().boundedTo(_LARGEST) != reader.size():
        reader.setScaledSize(reader.size().scaled(_LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


def _drawing(content: bytes) -> QSvgRenderer:
    """Without its links to other files, which Qt would read."""
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        return QSvgRenderer()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        for name in [name for name in element.attrib if name.endswith("href")]:
            link = element.attrib.pop(name)
            is_inside = link.startswith("#") and element.tag not in ("image", "feImage")
            if is_inside or link.startswith(("data:image/png", "data:image/jpeg")):
                element.set("xlink:href", link)
    root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    return QSvgRenderer(QByteArray(ElementTree.tostring(root)))
