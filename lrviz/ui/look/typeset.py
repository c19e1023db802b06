"""LaTeX formulas as outlines, which are sharp at any size and in any export."""

import math
import re
import threading
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

EM = 24  # the font size at which formulas are laid out
MOST_EFFORT = 8_000  # for one formula: about half a second
_GROUPS = {"mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose", "msqrt"}
_MACRO = re.compile(r"\\((re)?new(command|environment)|providecommand|def\b|let\b|DeclareMath)")
# Between \left and \right, ziamath stretches a sum that has only a lower limit to 80 lines high.
_LONE_LIMIT = re.compile(
    r"(\\(?:sum|prod)(?:\\limits)?_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]++|\w))(?!\s*\^)"
)
_INK = "#010203"
_one_at_a_time = threading.Lock()  # ziamath keeps its font's state in globals


@dataclass(frozen=True)
class Formula:
    svg: str
    box: tuple[float, ...]  # left, top, width and height, in ems, with the baseline at 0

    def draw(self, painter: QPainter, target: QRectF, colour: str) -> None:
        _renderer(self.svg, colour).render(painter, target)


@lru_cache(maxsize=512)
def effort(latex: str) -> float:
    """Its symbols, each doubled for every group round it, since ziamath sets a group twice."""
    from latex2mathml.converter import convert_to_element

    def of(element: Element) -> int:
        inner = sum(map(of, element)) or 1
        return 2 * inner if element.tag in _GROUPS else inner

    if _MACRO.search(latex):  # which can expand without end
        return math.inf
    try:
        return of(convert_to_element(latex))
    except RecursionError:
        return math.inf
    except Exception:  # `typeset` will fail as quickly
        return 1


@lru_cache(maxsize=512)
def typeset(latex: str, inline: bool = False) -> Formula | None:
    """None if it is not a formula that can be set. Safe to call from any thread."""
    with _one_at_a_time:
        import ziamath  # slow, and not needed for the first screen

        ziamath.config.svg2 = False  # Qt reads SVG 1.1
        latex = _LONE_LIMIT.sub(r"\1^{}", latex.replace(":=", "≔"))
        try:
            svg = ziamath.Latex(latex, size=EM, color=_INK, inline=inline).svg()
        except Exception:  # the parser has no one kind of error for what users may type
            return None
    box = re.search(r'viewBox="([^"]+)"', svg)
    return Formula(svg, tuple(float(n) / EM for n in box[1].split())) if box else None


@lru_cache(maxsize=64)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(_INK, colour).encode()))
