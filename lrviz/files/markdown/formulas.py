"""Whether a formula can be set, and how long that would take."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from lrviz.core.words import tr
from lrviz.files.markdown.syntax import leaves, parsed

MOST_EFFORT = 8_000  # for one formula: about half a second
_MOST_SCENE_EFFORT = 2.0 * MOST_EFFORT
_GROUPS = {"mrow", "mtd", "mstyle", "mpadded", "mphantom", "menclose", "msqrt"}
_MACRO = re.compile(r"\\((re)?new(command|environment)|providecommand|def\b|let\b|DeclareMath)")


@lru_cache(maxsize=512)
def effort(latex: str) -> float:
    """Its symbols, each doubled for every group round it, since ziamath sets a group twice.

    0 if it is not LaTeX.
    """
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
    except Exception:  # the parser has no one kind of error for what users may type
        return 0


def fault_of(latex: str) -> str | None:
    if 0 < effort(latex) <= MOST_EFFORT:
        return None
    return tr("This formula cannot be drawn. Check its braces, and use no macros.")


def formulas_in(title: str, captions: Iterable[str]) -> list[tuple[str, bool]]:
    """Those of a scene that can be set quickly enough, and whether each is inline."""
    found, left = [], _MOST_SCENE_EFFORT
    for tokens in (parsed(title, True), *map(parsed, captions)):
        for leaf in leaves(tokens):
            if leaf.type == "formula" and effort(leaf.content) <= min(left, MOST_EFFORT):
                left -= effort(leaf.content)
                found.append((leaf.content, leaf.markup == "$"))
    return found
