"""LaTeX formulas as outlines, which are sharp at any size and in any export. MathJax sets them."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from types import MappingProxyType
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.core.explain.figures import FIGURE, figures_in
from lrviz.core.words import InputError, later, tr
from lrviz.files.markdown.latex import Tex, split_definitions
from lrviz.ui.look.mathjax_client import mathjax
from lrviz.ui.look.theme import slide_font

_UNITS = 1000  # of the shapes, in an em
_FONT_PIXELS = 24  # at which Qt's letters are measured and drawn, before they are scaled
_LETTERS_SIZE = 0.9  # of the formula's em, at which the interface's font looks as large
_WEB_SIZE = 1.1  # of the text's em
_FIRST_FIGURE = 0xE000  # each live figure stands in a formula as one letter, counted from this
_NO_COLOURS: Mapping[str, str] = MappingProxyType({})
_CAUSES = {
    "size": later("it is too long, or its groups or macros are nested too deep"),
    "break": later("\\\\ cannot end a line inside braces; put \\begin{gathered} round the lines"),
    "width": later("it would fill the width of a page"),
}


class FormulaError(InputError):
    """A formula cannot be set. The message says why."""


class Shape(NamedTuple):
    colour: str  # as the formula names it
    outline: int  # the width of its line, or 0 if it is filled
    path: str


class Letters(NamedTuple):
    """A run that Qt draws: a live figure, or a script that MathJax's font lacks."""

    text: str
    colour: str
    left: float
    baseline: float
    size: float
    width: float


@dataclass(frozen=True)
class Formula:
    shapes: tuple[Shape, ...]
    box: tuple[float, ...]  # left, top, width and height, in ems, with the baseline at 0
    letters: tuple[Letters, ...] = ()

    def draw(
        self,
        painter: QPainter,
        target: QRectF,
        ink: str,
        figures: Sequence[str] = (),
        colours: Mapping[str, str] = _NO_COLOURS,
    ) -> None:
        """Draw it with these values for its live figures, and these colours for marks' names."""
        left, top, width, height = (_UNITS * length for length in self.box)
        paths = self._paths(ink, colours)
        _renderer(f'<svg viewBox="{left} {top} {width} {height}">{paths}</svg>').render(
            painter, target
        )
        font = slide_font(_FONT_PIXELS)
        scale = target.width() / width
        before = painter.worldTransform()
        for each in self.letters:
            text = "".join(_letter_or_figure(letter, figures) for letter in each.text)
            natural_width = QFontMetricsF(font).horizontalAdvance(text) or 1
            offset = QPointF(each.left - left, each.baseline - top)
            painter.translate(target.topLeft() + offset * scale)
            painter.scale(
                scale * each.width / natural_width, scale * each.size * _LETTERS_SIZE / _FONT_PIXELS
            )
            painter.setFont(font)
            painter.setPen(QColor(_colour(each.colour, ink, colours)))
            painter.drawText(QPointF(), text)
            painter.setWorldTransform(before)

    def for_the_web(
        self, label: str, figures: Sequence[tuple[str, str]], colours: Mapping[str, str]
    ) -> str:
        """Return SVG that sits in a line of HTML. `figures` are its live ones, with their keys."""
        _, top, width, height = self.box
        texts = []
        for each in self.letters:
            spans = []
            for letter in each.text:
                index = ord(letter) - _FIRST_FIGURE
                key, value = figures[index] if index in range(len(figures)) else ("", letter)
                escaped = html.escape(value)
                spans.append(f'<tspan data-figure="{key}">{escaped}</tspan>' if key else escaped)
            texts.append(
                f'<text x="{each.left:.0f}" y="{each.baseline:.0f}" '
                f'font-size="{_LETTERS_SIZE * each.size:.0f}" textLength="{each.width:.0f}" '
                f'lengthAdjust="spacingAndGlyphs" '
                f'fill="{_colour(each.colour, "currentColor", colours)}">{"".join(spans)}</text>'
            )
        return (
            f'<svg role="img" aria-label="{html.escape(label)}" '
            f'viewBox="{" ".join(f"{_UNITS * length:.0f}" for length in self.box)}" '
            f'style="width: {_WEB_SIZE * width:.3f}em; '
            f'vertical-align: {-_WEB_SIZE * (top + height):.3f}em">'
            f"{self._paths('currentColor', colours)}{''.join(texts)}</svg>"
        )

    def _paths(self, ink: str, colours: Mapping[str, str]) -> str:
        groups = []
        for (name, outline), shapes in groupby(self.shapes, lambda shape: shape[:2]):
            colour = _colour(name, ink, colours)
            paint = f'fill="{colour}" stroke-width="0"'  # or, in a PDF, Qt outlines each letter
            if outline:
                paint = f'fill="none" stroke="{colour}" stroke-width="{outline}"'
            paths = "".join(f'<path d="{shape.path}"/>' for shape in shapes)
            groups.append(f"<g {paint}>{paths}</g>")
        return "".join(groups)


def _colour(name: str, ink: str, colours: Mapping[str, str]) -> str:
    colour = QColor.fromString(colours.get(name, name))
    return colour.name() if colour.isValid() else ink


def _letter_or_figure(letter: str, figures: Sequence[str]) -> str:
    index = ord(letter) - _FIRST_FIGURE
    return figures[index] if index in range(len(figures)) else letter


@lru_cache(maxsize=64)
def _renderer(svg: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.encode()))


def typeset(tex: Tex, figures: Sequence[str] = ()) -> Formula:
    """Return a formula with room for these values of its live figures, or raise FormulaError.

    It is safe to call from any thread. A formula is set once, and again only when a figure
    changes its length.
    """
    formula = _set(tex, tuple(re.sub(r"\d", "0", figure) for figure in figures))
    if isinstance(formula, str):
        cause = tr(_CAUSES[formula]) if formula in _CAUSES else formula[:200]
        raise FormulaError(tr("This formula cannot be set: {cause}.", cause=cause))
    return formula


def fault_of(tex: Tex) -> str | None:
    """Return why a formula cannot be set, or None if it can."""
    try:
        typeset(tex, ["0.000"] * len(figures_in(tex.latex)))
    except FormulaError as error:
        return str(error)
    return None


@lru_cache(maxsize=4096)
def _set(tex: Tex, rooms: tuple[str, ...]) -> Formula | str:
    """Return a formula, or the cause of its failure."""
    keys = figures_in(tex.latex)

    def stand_in(figure: re.Match[str]) -> str:
        key = figures_in(figure[0])
        return "{" + chr(_FIRST_FIGURE + keys.index(key[0])) + "}" if key else figure[0]

    texts = {letter: letter for letter in tex.latex + tex.macros if not letter.isascii()}
    texts |= {chr(_FIRST_FIGURE + index): room for index, room in enumerate(rooms)}
    metrics = QFontMetricsF(slide_font(_FONT_PIXELS))
    scale = _LETTERS_SIZE / _FONT_PIXELS
    answer = mathjax().ask(
        {
            "latex": FIGURE.sub(stand_in, tex.latex),
            "is_inline": tex.is_inline,
            "macros": tex.macros,
            "defines": bool(split_definitions(tex.latex)[0]),
            "widths": {key: scale * metrics.horizontalAdvance(text) for key, text in texts.items()},
        }
    )
    return str(answer["error"]) if "error" in answer else _formula_of(answer)


def _formula_of(answer: dict[str, Any]) -> Formula:
    left, top, width, height = (length / _UNITS for length in answer["box"])
    return Formula(
        tuple(Shape(*shape) for shape in answer["shapes"]),
        (left, top, max(width, 0.001), max(height, 0.001)),
        tuple(Letters(*letters) for letters in answer["letters"]),
    )
