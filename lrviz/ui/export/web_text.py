"""A caption's Markdown as HTML for a browser. Only tags chosen here are ever written."""

import base64
import html
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from lrviz.core.explain.caption_figures import Figures
from lrviz.core.explain.figures import Quoted, figures_in
from lrviz.core.words import tr
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.markdown.latex import Tex
from lrviz.files.markdown.syntax import parsed
from lrviz.ui.look.typeset import FormulaError
from lrviz.ui.stage.images import illustration
from lrviz.ui.stage.markup import Materials, position_of

if TYPE_CHECKING:
    from markdown_it.token import Token

_TAGS = {"p", "em", "strong", "s", "ul", "ol", "li", "blockquote"}
_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
_STOPS = re.compile(r"[,.;:?!)，。；：？！、）]+")  # which stay on the line of their formula
_LARGEST_IMAGE = QSizeF(1400, 1400)


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def figure_key(quoted: Quoted, passage: int) -> str:
    """Return the name by which the page's script finds a figure in one passage of a scene."""
    return f"{quoted.name} {'now' if quoted.is_always_live else passage}"


class WebText:
    """Writes the passage with this number in its scene. It is for the GUI thread."""

    def __init__(self, materials: Materials, figures: Figures, passage: int) -> None:
        self._materials = materials
        self._figures = figures
        self._passage = passage

    def html(self, text: str, macros: str, one_line: bool) -> str:
        formulas = iter(formulas_in(text, macros, one_line))
        pieces: list[str] = []
        for token in parsed(text, one_line):
            piece = self._formula(next(formulas)) if token.type == "formula" else self._of(token)
            if pieces and pieces[-1].endswith("</svg>") and (stop := _STOPS.match(piece)):
                pieces[-1] = f'<span class="whole">{pieces[-1]}{stop[0]}</span>'
                piece = piece[stop.end() :]
            pieces.append(piece)
        return "".join(pieces)

    def _of(self, token: "Token") -> str:
        text = html.escape(token.content)
        match token.type:
            case "softbreak":
                return " "
            case "hardbreak":
                return "<br>"
            case "figure" if quoted := figures_in(token.content):
                key = figure_key(quoted[0], self._passage)
                return f'<span data-figure="{key}">{html.escape(self._figures[quoted[0]])}</span>'
            case "image":
                return _image(token, self._materials)
            case "code_inline":
                return f"<code>{text}</code>"
            case "fence" | "code_block":
                return f"<pre><code>{text}</code></pre>"
            case "span_open":
                colour = self._materials.colour_of(token) or "inherit"
                position = position_of(token) and f"; {position_of(token)}; font-size: 70%"
                return f'<span style="color: {colour}{position}">'
            case "span_close":
                return "</span>"
        return _tag(token) if token.nesting else text.replace(" %", "\xa0%")

    def _formula(self, tex: Tex) -> str:
        try:
            formula, values = self._materials.formula(tex, self._figures)
        except FormulaError as error:
            return html.escape(f"[{error}]")
        keys = [figure_key(quoted, self._passage) for quoted in figures_in(tex.latex)]
        figures = list(zip(keys, values, strict=True))
        drawing = formula.for_the_web(tex.latex, figures, self._materials.colours)
        return drawing if tex.is_inline else f'<span class="display">{drawing}</span>'


def _tag(token: "Token") -> str:
    tag = "h3" if re.fullmatch(r"h\d", token.tag) else token.tag
    if token.hidden or tag not in (*_TAGS, "h3"):  # of a link, only its words
        return ""
    start = (
        f' start="{int(token.attrs["start"])}"' if "start" in token.attrs and tag == "ol" else ""
    )
    return f"<{tag}{start}>" if token.nesting > 0 else f"</{tag}>"


def _image(token: "Token", materials: Materials) -> str:
    content = materials.images.get(str(token.attrs["src"]))
    description = html.escape(token.content or tr("image"))
    address = _redrawn(content) if content else None
    return f'<img src="{address}" alt="{description}">' if address else f"[{description}]"


@lru_cache(maxsize=4)
def _redrawn(content: bytes) -> str | None:
    """Return an image as a data address, or None if it is damaged."""
    if not (picture := illustration(content)):
        return None
    size = picture.size.scaled(_LARGEST_IMAGE, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size.toSize(), QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        picture.draw(painter, QRectF(image.rect()))
    buffer = QBuffer()
    image.save(buffer, "WEBP", 85)  # type: ignore[call-overload]
    return data_address("webp", bytes(buffer.data().data()))
