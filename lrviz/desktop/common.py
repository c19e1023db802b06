"""What every system's entry is made of."""

import io
from importlib.resources import files

from PIL import Image

ABOUT = "Teach logistic regression"
KIND = "lrviz lecture"
ICON = files("lrviz.assets") / "icons" / "lrviz.svg"
# With -P, a numpy.py that lies beside a lecture is not imported when the lecture is opened.
ARGUMENTS = ("-P", "-m", "lrviz", "--from-desktop")
_ICON_PIXELS = 512


def icon_as(kind: str) -> bytes:
    """In one of Pillow's formats."""
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(_ICON_PIXELS, _ICON_PIXELS, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(ICON.read_bytes()).render(painter)
    content = io.BytesIO()
    Image.frombytes("RGBA", (_ICON_PIXELS,) * 2, bytes(image.constBits())).save(content, kind)
    return content.getvalue()
