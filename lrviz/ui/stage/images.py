"""A caption's images. They come from its lecture's own bytes, never from a file or an address."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.files.images import is_drawing, self_contained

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
    if is_drawing(content):  # Qt would read any other file that it links to
        found = Illustration(QSvgRenderer(QByteArray(self_contained(content))))
    else:
        found = Illustration(_pixels(content))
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
