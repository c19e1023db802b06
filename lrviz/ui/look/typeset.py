"""LaTeX formulas as outlines, which are sharp at any size and in any export."""

import html
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.ui.look.theme import slide_font

EM = 24  # the font size at which formulas are laid out
LIVE = "\ue000"  # begins a figure's room; the next letter, counted from this one, says whose
LETTERS_TAG = "letters"

_REWRITES = (
    (":=", "≔"),
    (r"(?<=[(\[=,≔])\s*-", "{-}"),  # a sign, which ziamath would space as a subtraction
    (r"\\iff\b", r"\\;\\iff\\;"),
    (r"\\label\{[^{}]*\}|\\nonumber\b", ""),
    (r"\\bm\b", r"\\boldsymbol"),
    (r"(\\(?:math[a-z]+|boldsymbol))\s+(\\[a-zA-Z]+|\w)", r"\1{\2}"),
    (r"\\math(?:bb|bbm|ds)\{1\}", "𝟙"),
    (r"\\operatorname\*", r"\\operatorname"),
    (r"\\arg(max|min)(?![a-z])|\\operatorname\{arg\W*(max|min)\}", r"\\arg\\\1\2"),
    (r"\{align\}", "{align*}"),
    (r"\\tag\*?\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    # As notebooks write it. Else the colour would run on into a table's next cell, and fail.
    (r"\\color(?=\s*\{[^{}]*\}\{)", r"\\textcolor"),
    # Between \left and \right, ziamath stretches a sum with only a lower limit to 80 lines high.
    (
        r"(\\(?:sum|prod)(?:\\limits)?_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]++|\w))(?!\s*\^)",
        r"\1^{}",
    ),
)
_WORDS = re.compile(r"\\text\{[^{}]*\}")
_PLAIN = str.maketrans("%<>", "％+=")  # as wide, and not special to LaTeX or XML
_INK = "#010203"
_one_at_a_time = threading.Lock()  # ziamath keeps its font's state in globals


def letters_font() -> QFont:
    return slide_font(EM)


def room_for(index: int, figure: str) -> str:
    """LaTeX that keeps room for a live figure, so that new digits need no new typesetting."""
    like = re.sub(r"\d", "0", figure).translate(_PLAIN)
    return rf"\text{{{LIVE}{chr(ord(LIVE) + index)}{like}}}"


class Letters(NamedTuple):
    """A part of a formula that Qt draws. Its sizes are in ems."""

    text: str
    colour: str
    left: float
    baseline: float
    size: float
    width: float


@dataclass(frozen=True)
class Formula:
    svg: str
    box: tuple[float, ...]  # left, top, width and height, in ems, with the baseline at 0
    letters: tuple[Letters, ...] = ()

    def draw(
        self, painter: QPainter, target: QRectF, colour: str, figures: Sequence[str] = ()
    ) -> None:
        _renderer(self.svg, colour).render(painter, target)
        em, font, before = target.width() / self.box[2], letters_font(), painter.worldTransform()
        for each in self.letters:
            text = each.text
            if text.startswith(LIVE):
                text = "".join(figures[ord(text[1]) - ord(LIVE) :][:1])
            natural = QFontMetricsF(font).horizontalAdvance(text) / EM * each.size
            offset = QPointF(each.left - self.box[0], each.baseline - self.box[1])
            painter.translate(target.topLeft() + offset * em)
            painter.scale(em * each.size / EM * each.width / (natural or 1), em * each.size / EM)
            painter.setFont(font)
            painter.setPen(QColor(each.colour.replace(_INK, colour)))
            painter.drawText(QPointF(), text)
            painter.setWorldTransform(before)

    def for_the_web(self, label: str, figures: Sequence[tuple[str, str]]) -> str:
        """As SVG that sits in a line of HTML. `figures` are its live ones, each with its name."""
        left, top, width, height = self.box
        letters = []
        for each in self.letters:
            name, text = "", each.text
            if text.startswith(LIVE):
                name, text = figures[ord(text[1]) - ord(LIVE)]
            letters.append(
                f'<text data-figure="{name}" x="{EM * each.left:.2f}" y="{EM * each.baseline:.2f}" '
                f'font-size="{EM * each.size:.2f}" textLength="{EM * each.width:.2f}" '
                f'lengthAdjust="spacingAndGlyphs" fill="{html.escape(each.colour)}">'
                f"{html.escape(text)}</text>"
            )
        outlines = self.svg[self.svg.index(">") + 1 :].removesuffix("</svg>")
        return (
            f'<svg role="img" aria-label="{html.escape(label)}" '
            f'viewBox="{EM * left:.2f} {EM * top:.2f} {EM * width:.2f} {EM * height:.2f}" '
            f'style="width: {1.1 * width:.3f}em; vertical-align: {-1.1 * (top + height):.3f}em">'
            f"{outlines}{''.join(letters)}</svg>"
        ).replace(_INK, "currentColor")


@lru_cache(maxsize=512)
def typeset(latex: str, inline: bool = False) -> Formula | None:
    """None if it is not a formula that can be set. Safe to call from any thread."""
    with _one_at_a_time:
        import ziamath  # slow, and not needed for the first screen

        from lrviz.ui.look.foreign_letters import Latex

        ziamath.config.svg2 = False  # Qt reads SVG 1.1
        for pattern, replacement in _REWRITES:
            latex = re.sub(pattern, replacement, latex)
        latex = _WORDS.sub(_outside_the_words, latex)
        try:
            svg = Latex(latex, size=EM, color=_INK, inline=inline).svgxml()
        except Exception:  # the parser has no one kind of error for what users may type
            return None
    letters = []
    for each in svg.findall(LETTERS_TAG):
        svg.remove(each)
        sizes = (float(number) / EM for number in each.attrib["place"].split())
        letters.append(Letters(each.attrib["text"], each.attrib["colour"], *sizes))
    svg.set("stroke-width", "0")  # or, in a PDF, Qt outlines each letter
    box = tuple(float(number) / EM for number in svg.attrib["viewBox"].split())
    return Formula(ElementTree.tostring(svg, encoding="unicode"), box, tuple(letters))


def _outside_the_words(words: re.Match[str]) -> str:
    """As in \\text{if $x$}."""
    return re.sub(r"(?<!\\)\$([^$]+)\$", r"}\1\\text{", words[0]).replace(r"\text{}", "")


@lru_cache(maxsize=64)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(_INK, colour).encode()))
