"""From a caption's Markdown to the HTML that Qt lays out. A user's text is always escaped."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPainter

from lrviz.core.explain.caption_figures import Figures
from lrviz.core.explain.figures import figures_in
from lrviz.core.run.scene import PIN_NAMES, Scene
from lrviz.core.words import tr
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.markdown.latex import Tex
from lrviz.files.markdown.syntax import parsed
from lrviz.ui.look.theme import Look, Theme, mix, slide_font
from lrviz.ui.look.typeset import Formula, FormulaError, typeset
from lrviz.ui.stage.images import Illustration, illustration

if TYPE_CHECKING:
    from markdown_it.token import Token

INSET = "inset:"  # how the name of each blank image begins
GAP = 0.45  # ems between paragraphs
INDENT = 1.2  # ems, for each level of a list

_AXIS = 0.24  # ems above the baseline, about which Qt centres an image
_STOPS = re.compile(r"[,.;:?!)，。、；：？！）]{0,3}")
_LINE = 1.36  # ems, so that a line of formulas alone is as high as any other
_INLINE_SIZE = 1.1  # of a formula's em, to the text's
_DISPLAY_SIZE = 1.15
_CODE_WIDTH = 0.62  # ems a letter
_POSITIONS = {"sup": "vertical-align: super", "sub": "vertical-align: sub"}
_PLAIN_TAGS = ("em", "s", "tr", "thead", "tbody", "blockquote", "li")


def colours_of(theme: Theme, scene: Scene) -> dict[str, str]:
    """By the name of a mark, a class or a pinned run."""
    setup, look = scene.setup, Look(theme)
    negative = None if setup.family.row_classes else setup.family.outcome_classes[0]
    return {
        **dict.fromkeys(("boundary", "equation", "arrow", "optimum", "mistakes"), theme.ink),
        **dict.fromkeys(
            ("cost", "J", "rise", "focus", "batch", "cases", "weight-arrow"), theme.accent
        ),
        **dict.fromkeys(
            ("test-cost", "path", "position", "least-squares", "residuals"), theme.warning
        ),
        **dict.fromkeys(("train-cost", "parabola"), theme.good),
        "curve": theme.accent if len(scene.slice.axes) == 1 else theme.ink,
        "ink": theme.pen,
        "positive": look.colour_of(setup.model.positive),
        "negative": look.colour_of(negative),
        **{f"class{k}": colour for k, colour in enumerate(theme.classes)},
        **dict(zip(PIN_NAMES, theme.pins, strict=True)),
    }


def _escaped(text: str) -> str:
    """A percentage is never broken across two lines."""
    return html.escape(text.replace(" %", "\xa0%"))


@dataclass(frozen=True)
class Materials:
    """What a scene's text draws on."""

    theme: Theme
    colours: Mapping[str, str]
    images: Mapping[str, bytes]
    affordable: frozenset[str]  # the LaTeX that is within the limit for one scene

    def formula(self, tex: Tex, figures: Figures) -> tuple[Formula, tuple[str, ...]]:
        """Return a formula with the values of its live figures, or raise FormulaError."""
        if tex.latex not in self.affordable:
            raise FormulaError(tr("This scene has too many formulas. Begin another scene."))
        values = tuple(figures[quoted] for quoted in figures_in(tex.latex))
        return typeset(tex, values), values

    def colour_of(self, span: "Token") -> str:
        """Return the colour that one of a span's classes names, or "" if none does."""
        names = str(span.attrs.get("class", "")).split()
        return next((self.colours[name] for name in names if name in self.colours), "")


def position_of(span: "Token") -> str:
    """Return the CSS that raises or lowers a span, if its class asks for that."""
    names = str(span.attrs.get("class", "")).split()
    return next((css for name, css in _POSITIONS.items() if name in names), "")


class Sizes(NamedTuple):
    em: int
    width: float
    image_height: float


class Inset(NamedTuple):
    """A formula or an image. Qt keeps its room, and it is drawn over that."""

    content: Formula | Illustration
    rect: QRectF  # from where it starts on the line's baseline
    colour: str
    figures: tuple[str, ...] = ()
    stop: str = ""  # punctuation drawn with it, since Qt would let that begin the next line

    def draw(self, painter: QPainter, at: QPointF, font: QFont, colours: Mapping[str, str]) -> None:
        target = self.rect.translated(at)
        if self.stop:
            painter.setFont(font)
            painter.setPen(QColor(self.colour))
            painter.drawText(QPointF(target.right(), at.y()), self.stop)
        if isinstance(self.content, Formula):
            self.content.draw(painter, target, self.colour, self.figures, colours)
        else:
            self.content.draw(painter, target)


class Markup:
    def __init__(
        self,
        text: str,
        macros: str,
        is_title: bool,
        materials: Materials,
        sizes: Sizes,
        figures: Figures,
    ) -> None:
        self._materials, self._sizes, self._figures = materials, sizes, figures
        self._gap = (
            f"margin: 0 0 {GAP * sizes.em:.0f}px 0; -qt-line-height-type: minimum; "
            f"line-height: {_LINE * sizes.em:.0f}px"
        )
        self._colours = [materials.theme.ink]  # of the spans that are open
        self._depth = 0  # in lists and quotations
        self.insets: list[Inset] = []
        self.squeeze = 1.0  # how far the widest formula or code had to shrink
        self._stop = ""  # what the last formula took from the text after it
        self._formulas = iter(formulas_in(text, macros, is_title))
        tokens = parsed(text, is_title)
        self.html = "".join(map(self._of, tokens, [*tokens[1:], None]))

    @property
    def _width(self) -> float:
        return max(self._sizes.width - 2 - self._depth * INDENT * self._sizes.em, 1)

    def _of(self, token: "Token", following: "Token | None") -> str:
        theme, em = self._materials.theme, self._sizes.em
        match token.type:
            case "text":
                taken, self._stop = self._stop, ""
                return _escaped(token.content.removeprefix(taken))
            case "softbreak":
                return " "
            case "hardbreak":
                return "<br>"
            case "figure" if quoted := figures_in(token.content):
                return _escaped(self._figures[quoted[0]])
            case "formula":
                after = following.content if following and following.type == "text" else ""
                return self._formula(token, after)
            case "image":
                return self._image(token)
            case "code_inline":
                style = self._code_style(0.9 * em)
                return f'<span style="{style}">{html.escape(token.content)}</span>'
            case "fence" | "code_block":
                return self._code(token.content.rstrip("\n").expandtabs(4))
            case "strong_open":
                return self._coloured(
                    "font-weight: 600", theme.accent if len(self._colours) == 1 else ""
                )
            case "span_open":
                return self._coloured(position_of(token), self._materials.colour_of(token))
            case "strong_close" | "span_close":
                self._colours.pop()
                return "</span>"
        return self._structure(token) if token.nesting else html.escape(token.content)

    def _structure(self, token: "Token") -> str:
        tag, theme, em = token.tag, self._materials.theme, self._sizes.em
        if tag in ("ul", "ol", "blockquote"):
            self._depth += token.nesting
        tag = "p" if re.fullmatch(r"h\d", tag) else tag
        openings = {
            "p": f'style="{self._gap}; font-weight: {400 if token.tag == "p" else 600}"',
            "li": f'style="{self._gap}"',
            "ul": 'style="margin: 0"',
            "ol": f'style="margin: 0" start="{token.attrs.get("start", 1)}"',
            "blockquote": f'style="margin: 0 0 0 {INDENT * em:.0f}px; color: {theme.muted}"',
            "table": f'cellpadding="{em // 4}" style="{self._gap}; border-collapse: collapse"',
            **dict.fromkeys(
                ("th", "td"),
                f'valign="middle" '
                f'align="{str(token.attrs.get("style", "left")).removeprefix("text-align:")}" '
                f'style="padding-right: {em // 2}px; border-bottom: 1px solid {theme.rule}"',
            ),
        }
        if token.hidden or tag not in (*openings, *_PLAIN_TAGS):  # of a link, only its words
            return ""
        return f"<{tag} {openings.get(tag, '')}>" if token.nesting > 0 else f"</{tag}>"

    def _coloured(self, style: str, colour: str) -> str:
        self._colours.append(colour or self._colours[-1])
        return f'<span style="{style}; color: {self._colours[-1]}">'

    def _code_style(self, size: float) -> str:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        return f"font-family: '{family}'; font-size: {max(int(size), 1)}px"

    def _code(self, code: str) -> str:
        theme, em = self._materials.theme, self._sizes.em
        longest = max(map(len, code.split("\n"))) * _CODE_WIDTH + 1
        size = self._fitted(0.9 * em, longest)
        return (
            f'<table width="100%" cellspacing="0" cellpadding="{em // 3}" style="{self._gap}" '
            f'bgcolor="{mix(theme.paper, theme.ink, 0.07)}"><tr><td>'
            f'<pre style="margin: 0; {self._code_style(size)}">{html.escape(code)}</pre>'
            "</td></tr></table>"
        )

    def _fitted(self, em: float, ems_wide: float) -> float:
        shrinking = min(1, self._width / (em * ems_wide or 1))
        self.squeeze = min(self.squeeze, shrinking)
        return em * shrinking

    def _formula(self, token: "Token", after: str) -> str:
        tex = next(self._formulas)
        try:
            formula, figures = self._materials.formula(tex, self._figures)
        except FormulaError as error:
            warning = self._materials.theme.warning
            shown = f'<span style="color: {warning}">[{html.escape(str(error))}]</span>'
        else:
            if not (formula.shapes or formula.letters or tex.is_inline):  # it only defines macros
                return ""
            _, top, width, height = formula.box
            em = self._fitted(
                (_INLINE_SIZE if tex.is_inline else _DISPLAY_SIZE) * self._sizes.em,
                width + 1 if after else width,
            )
            self._stop = stop[0] if (stop := _STOPS.match(after)) else ""
            rect = QRectF(0, top * em, width * em, height * em)
            shown = self._inset(Inset(formula, rect, self._colours[-1], figures, self._stop))
        if tex.is_inline:
            return shown
        centred = f'<p align="center" style="{self._gap}">{shown}</p>'
        return centred if token.block else f'{centred}<p style="{self._gap}">'

    def _image(self, token: "Token") -> str:
        content = self._materials.images.get(str(token.attrs["src"]))
        if not content or not (picture := illustration(content)):
            description = token.content or tr("image")
            return html.escape(f"[{description}]")
        share = re.fullmatch(r"(\d\d?)%", str(token.attrs.get("width")))
        room = QSizeF(self._width * (int(share[1]) / 100 if share else 1), self._sizes.image_height)
        size = picture.size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        rect = QRectF(0, -size.height() / 2 - _AXIS * self._sizes.em, size.width(), size.height())
        inset = self._inset(Inset(picture, rect, ""))
        return f'<p align="center" style="{self._gap}">{inset}</p><p style="{self._gap}">'

    def _inset(self, inset: Inset) -> str:
        self.insets.append(inset)
        axis, font = _AXIS * self._sizes.em, slide_font(self._sizes.em)
        width = inset.rect.width() + QFontMetricsF(font).horizontalAdvance(inset.stop)
        half = max(-inset.rect.top() - axis, inset.rect.bottom() + axis, 1)
        return (
            f'<img src="{INSET}{len(self.insets) - 1}" width="{max(width, 1):.0f}" '
            f'height="{2 * half:.0f}" style="vertical-align: middle">'
        )
