"""A lecture's images, with nothing in them but the picture.

A photograph tells where and by whom it was taken, and a drawing where it was saved. A lecture is
handed on, so it keeps none of that.
"""

import base64
import binascii
import io
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from lrviz.core.words import InputError, tr
from lrviz.files.access import contents

MAX_IMAGE_BYTES = 20 * 2**20
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp")

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_MOST_PIXELS = 80_000_000
_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_XML = "http://www.w3.org/XML/1998/namespace"
_NEVER_DRAWN = ("metadata", "title", "desc", "script", "foreignObject")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def read_image(path: Path) -> bytes:
    """Return an image file's picture without its metadata, or b"" if the file is damaged."""
    if path.suffix.lower() not in IMAGE_SUFFIXES:
        kinds = ", ".join(IMAGE_SUFFIXES)
        raise InputError(tr("An image must be one of: {kinds}.", kinds=kinds))
    most = MAX_IMAGE_BYTES // 2**20
    too_large = tr("{name} is over {most} MB, the limit for an image.", name=path.name, most=most)
    return without_metadata(contents(path, MAX_IMAGE_BYTES, InputError(too_large)))


def damaged(name: str) -> InputError:
    return InputError(tr("{name} is damaged, or has too many pixels to show.", name=name))


def is_drawing(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def without_metadata(content: bytes) -> bytes:
    """Return an image file with only its picture, or b"" if that cannot be read."""
    return self_contained(content) if is_drawing(content) else _pixels_alone(content)


def _pixels_alone(content: bytes) -> bytes:
    from PIL import Image, ImageOps  # slow, and not needed for the first screen

    try:
        original = Image.open(io.BytesIO(content), formats=_FORMATS)
        if original.width * original.height > _MOST_PIXELS:
            return b""
        upright = ImageOps.exif_transpose(original)
        upright.info = {key: upright.info[key] for key in upright.info.keys() & {"transparency"}}
        written = io.BytesIO()
        if original.format in ("JPEG", "MPO"):  # its own tables change a photograph the least
            upright.save(written, "JPEG", qtables=vars(original)["quantization"], subsampling=0)
        elif original.format == "WEBP":
            upright.save(written, "WEBP", quality=95, method=0)
        else:
            upright.save(written, "PNG", compress_level=3)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return b""
    return written.getvalue()


def self_contained(drawing: bytes) -> bytes:
    """Return SVG without comments, editors' notes or links to other files; b"" if it is damaged."""
    try:
        root = ElementTree.fromstring(drawing)
        _keep_what_is_drawn(root)
        root.set("xmlns", _SVG)
        root.set("xmlns:xlink", _XLINK)
        written: bytes = ElementTree.tostring(root)
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        return b""
    return written


def _keep_what_is_drawn(element: Element) -> None:
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    attributes = {}
    for name, value in element.attrib.items():
        if name in ("href", f"{{{_XLINK}}}href"):
            attributes["xlink:href"] = _inner_link(element.tag, value)
        elif name == f"{{{_XML}}}space" or not name.startswith(("{", "data-", "content")):
            attributes[name] = value
    element.attrib = {name: value for name, value in attributes.items() if value}
    if element.tag == "style":
        element.text = _CSS_COMMENT.sub("", element.text or "")
    for child in element:
        _keep_what_is_drawn(child)
    element[:] = list(filter(_is_drawn, element))


def _is_drawn(element: Element) -> bool:
    style = f"{element.get('style', '')};display:{element.get('display')}".replace(" ", "")
    is_hidden = "display:none" in style and element.tag not in ("svg", "defs")
    return not (is_hidden or element.tag in _NEVER_DRAWN or "}" in element.tag)


def _inner_link(tag: str, link: str) -> str:
    """Return a link to a part of the drawing or to an image within it, and "" for any other."""
    if link.startswith("#") and tag not in ("image", "feImage"):
        return link
    head, _, encoded = link.partition(",")
    if not head.startswith(("data:image/png", "data:image/jpeg")):
        return ""
    try:
        return f"{head},{base64.b64encode(_pixels_alone(base64.b64decode(encoded))).decode()}"
    except binascii.Error:
        return ""
