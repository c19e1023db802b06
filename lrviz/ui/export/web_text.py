"""A caption's Markdown as HTML for a browser. Only tags chosen here are ever written."""

import base64
import html
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from lrviz.core.words import tr
from lrviz.files.markdown.syntax import leaves, parsed
from lrviz.ui.look.typeset import typeset
from lrviz.ui.stage.images import illustration
from lrviz.ui.stage.markup import Materials, figures_in, ready_to_set

if TYPE_CHECKING:
    from markdown_it.token import Token

_TAGS = {"p", "em", "strong", "s", "ul", "ol", "li", "blockquote"}
_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
_STOPS = re.compile(r"[,.;:?!)，。；：？！、）]+")  # which stay on the line of their formula
_LARGEST_IMAGE = QSizeF(1400, 1400)


def as_html(
    text: str, materials: Materials, figures: Mapping[str, str], one_line: bool = False
) -> str:
    """On the GUI thread. A live figure is marked with its name, for the page's script."""
    pieces: list[str] = []
    for token in leaves(parsed(text, one_line)):
        piece = _of(token, materials, figures)
        if pieces and pieces[-1].endswith("</svg>") and (stop := _STOPS.match(piece)):
            pieces[-1] = f'<span class="whole">{pieces[-1]}{stop[0]}</span>'
            piece = piece[stop.end() :]
        pieces.append(piece)
    return "".join(pieces)


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _of(token: "Token", materials: Materials, figures: Mapping[str, str]) -> str:
    text = html.escape(token.content)
    match token.type:
        case "softbreak":
            return " "
        case "hardbreak":
            return "<br>"
        case "figure" if token.info in figures:
            return f'<span data-figure="{token.info}">{html.escape(figures[token.info])}</span>'
        case "formula":
            return _formula(token, materials, figures)
        case "image":
            return _image(token, materials)
        case "code_inline":
            return f"<code>{text}</code>"
        case "fence" | "code_block":
            return f"<pre><code>{text}</code></pre>"
        case "span_open":
            colour = materials.colours.get(str(token.attrs.get("class")), "inherit")
            return f'<span style="color: {colour}">'
        case "span_close":
            return "</span>"
    tag = "h3" if re.fullmatch(r"h\d", token.tag) else token.tag
    if not token.nesting:
        return text.replace(" %", "\xa0%")
    if token.hidden or tag not in (*_TAGS, "h3"):  # of a link, only its words
        return ""
    start = (
        f' start="{int(token.attrs["start"])}"' if "start" in token.attrs and tag == "ol" else ""
    )
    return f"<{tag}{start}>" if token.nesting > 0 else f"</{tag}>"


def _formula(token: "Token", materials: Materials, figures: Mapping[str, str]) -> str:
    latex, inline = token.content, token.markup == "$"
    is_affordable = (latex, inline) in materials.affordable
    formula = is_affordable and typeset(ready_to_set(latex, materials.colours, figures), inline)
    if not formula:
        return f"<code>{html.escape(latex)}</code>"
    drawing = formula.for_the_web(latex, [(name, figures[name]) for name in figures_in(latex)])
    return drawing if inline else f'<span class="display">{drawing}</span>'


def _image(token: "Token", materials: Materials) -> str:
    """Drawn afresh, so that nothing of its file but the picture is handed on."""
    content, description = (
        materials.images.get(str(token.attrs["src"])),
        token.content or tr("image"),
    )
    if not content or not (picture := illustration(content)):
        return html.escape(f"[{description}]")
    size = picture.size.scaled(_LARGEST_IMAGE, Qt.AspectRatioMode.KeepAspectRatio)
    image, buffer = QImage(size.toSize(), QImage.Format.Format_ARGB32), QBuffer()
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        picture.draw(painter, QRectF(image.rect()))
    image.save(buffer, "WEBP", 85)  # type: ignore[call-overload]
    address = data_address("webp", bytes(buffer.data().data()))
    return f'<img src="{address}" alt="{html.escape(description)}">'
