"""Where a beat's title, caption, views and readouts stand."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRectF

from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Display

CAPTION, MAIN, UPPER = range(3)  # positions in Display.shares

_GAP, _CAPTION_GAP, _TITLE, _FOOTER = 10, 22, 62, 38  # in the slide's units
_LEAST_PANE = 170
_WIDE = 1.65  # the shape from which a caption and three views fit in three columns
_OBLONG = 1.35  # and from which two views beside a caption stand side by side
_BAND_ROWS, _BAND_LETTERS, _BAND_ROW = 5, 62, 40  # of a caption that can stand above the views
_PARAGRAPH_GAP, _THETA = 0.3, 30  # in rows, and in letters
_BROAD = 38  # symbols of a formula, or letters of code, that a column cannot hold
_DISPLAYED = re.compile(r"\$\$([^$]+)\$\$|```[^`]+```")
_UNSEEN = re.compile(r"\\(?:left|right|frac|text|begin\{\w+\}|end\{\w+\})|[_^]\{[^{}]*\}|[\s{}^_&]")
_PAGE_MARGIN = 0.06  # of the width, on each side of text that stands alone


class Divider(NamedTuple):
    """A gap between two panes, which can be dragged."""

    share: int
    gap: QRectF
    room: QRectF  # of both panes


@dataclass
class Placement:
    title: QRectF | None = None
    caption: QRectF | None = None
    footer: QRectF | None = None
    views: list[QRectF] = field(default_factory=list)
    dividers: list[Divider] = field(default_factory=list)


def placed(area: QRectF, words: Words, display: Display, count: int, footer: bool) -> Placement:
    """For `count` views."""
    found, body = Placement(), QRectF(area)

    def split(room: QRectF, share: int, usual: float) -> tuple[QRectF, QRectF]:
        gap, wanted = _CAPTION_GAP if share == CAPTION else _GAP, display.shares[share] or usual
        first, between, second = QRectF(room), QRectF(room), QRectF(room)
        if share == UPPER:
            first.setHeight(_part(wanted, room.height() - gap))
            second.setTop(first.bottom() + gap)
            between.setCoords(room.left(), first.bottom(), room.right(), second.top())
        else:
            first.setWidth(_part(wanted, room.width() - gap))
            second.setLeft(first.right() + gap)
            between.setCoords(first.right(), room.top(), second.left(), room.bottom())
        found.dividers.append(Divider(share, between, room))
        return first, second

    if not count:
        margin = _PAGE_MARGIN * area.width()
        body.adjust(margin, margin / 4, -margin, -margin / 4)
    if words.title:
        height = _TITLE if count else 1.5 * _TITLE if words.has_caption else body.height()
        found.title = QRectF(body.left(), body.top(), body.width(), height - _GAP)
        body.setTop(body.top() + height)
    if not count:
        found.caption = body if words.has_caption else None
        return found
    if footer:
        body.setBottom(body.bottom() - _FOOTER)
        found.footer = QRectF(body.left(), body.bottom(), body.width(), _FOOTER)

    is_wide = body.width() >= _WIDE * body.height()
    rows, is_broad = _shape_of(words)
    has_column = words.has_caption
    if 0 < rows <= _BAND_ROWS and (is_broad or (count > 1 and not is_wide)):
        height = min(_BAND_ROW * (rows + 0.3), body.height() / 2)
        found.caption = QRectF(body.left(), body.top(), body.width(), height)
        body.setTop(found.caption.bottom() + _GAP)
        has_column = False
    if has_column and count == 3 and not is_wide:
        upper, lower = split(body, UPPER, 0.63)
        found.caption, main = split(upper, CAPTION, 0.38)
        found.views = [main, *split(lower, MAIN, 0.5)]
        return found
    if has_column:
        usual = 0.28 if count > 1 and is_wide else 0.48 if is_broad and count == 1 else 0.36
        found.caption, body = split(body, CAPTION, usual)
    if count == 3:
        main, side = split(body, MAIN, 0.58)
        found.views = [main, *split(side, UPPER, 0.5)]
    elif count == 2:
        is_upright = has_column and body.width() < _OBLONG * body.height()
        found.views = list(split(body, UPPER if is_upright else MAIN, 0.5))
    else:
        found.views = [body]
    return found


def _part(share: float, length: float) -> float:
    least = min(_LEAST_PANE, length / 2)
    return min(max(share * length, least), length - least)


def _shape_of(words: Words) -> tuple[float, bool]:
    """About how many rows of a band the caption would take, and whether it needs the width."""
    text, rows, widest = "\n\n".join(words.parts), 0.0, 0
    for shown in _DISPLAYED.finditer(text):
        if formula := shown[1]:
            lines = [re.sub(r"\\[a-zA-Z]+", "x", _UNSEEN.sub("", x)) for x in formula.split("\\\\")]
        else:
            lines = shown[0].splitlines()[1:-1]
        rows += (2 if formula else 0.9) * len(lines) + _PARAGRAPH_GAP
        widest = max([widest, *map(len, lines)])
    for paragraph in re.split(r"\n\s*\n|\n(?=\s*[-*|\d])", _DISPLAYED.sub("\n\n", text)):
        if letters := len(paragraph.strip().encode()) + _THETA * paragraph.count("{{theta}}"):
            rows += math.ceil(letters / _BAND_LETTERS) + _PARAGRAPH_GAP
    return math.inf if words.images else rows, widest > _BROAD
