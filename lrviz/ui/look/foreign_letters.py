"""Setting a formula that has letters which ziamath's one font lacks, such as Chinese.

Each run of them keeps its room in the formula, and is left in the SVG for Qt to draw.
"""

from itertools import groupby
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import ziamath
from PySide6.QtGui import QFontMetricsF
from ziafont.fonttypes import BBox
from ziamath.escapes import unescape
from ziamath.nodes import Mnode
from ziamath.zmath import denamespace, loadedfonts

from lrviz.ui.look.typeset import LETTERS_TAG, LIVE, letters_font

_ROW_GAP = "0.5em"  # ziamath measures it between the ink of two rows
_SIZE = 0.92  # of the formula's em, at which the interface's font looks as large
_ABOVE, _BELOW = 0.8, 0.14  # of the letters' em


class _Letters(Mnode, tag=LETTERS_TAG):
    def __init__(self, element: Element, parent: Mnode, **options: Any) -> None:
        super().__init__(element, parent, **options)
        self._is_drawn, font = not options.get("phantom"), letters_font()
        self._em, self._text = _SIZE * self.glyphsize, element.get("text", "")
        advance = QFontMetricsF(font).horizontalAdvance(
            self._text[2:] if self._text.startswith(LIVE) else self._text
        )
        width = self._em * advance / font.pixelSize()
        self.bbox = BBox(0, width, -_BELOW * self._em, _ABOVE * self._em)

    def draw(self, x: float, y: float, svg: Element) -> tuple[float, float]:
        if self._is_drawn:
            place = f"{x} {y} {self._em} {self.bbox.xmax}"
            colour = str(self.style.mathcolor)
            ElementTree.SubElement(svg, LETTERS_TAG, text=self._text, place=place, colour=colour)
        return x + self.bbox.xmax, y


def _is_foreign(letter: str) -> bool:
    return not (letter.isspace() or loadedfonts["default"].glyphindex(letter))


def _mark_foreign(leaf: Element) -> None:
    text = leaf.text or ""
    runs = (
        [(True, text)]
        if text.startswith(LIVE)
        else [(is_foreign, "".join(run)) for is_foreign, run in groupby(text, _is_foreign)]
    )
    if any(is_foreign for is_foreign, _ in runs):
        for is_foreign, run in runs:
            part = ElementTree.SubElement(
                leaf, LETTERS_TAG if is_foreign else leaf.tag, leaf.attrib
            )
            part.set("text", run)
            part.text = None if is_foreign else run
        leaf.tag, leaf.text = "mrow", None


class _Math(ziamath.Math):
    def __init__(self, mathml: str | Element, *arguments: Any, **options: Any) -> None:
        root = ElementTree.fromstring(unescape(mathml)) if isinstance(mathml, str) else mathml
        for leaf in [element for element in denamespace(root).iter() if not len(element)]:
            _mark_foreign(leaf)
        for table in root.iter("mtable"):
            table.set("rowspacing", _ROW_GAP)
        super().__init__(root, *arguments, **options)


class Latex(ziamath.Latex, _Math):
    """ziamath.Latex hands its MathML to the next class in line, which is the one above."""
