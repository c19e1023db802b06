"""Where a beat's title, caption, views and readouts stand."""

from collections.abc import Callable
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
_MOST_BAND = 0.42  # of the height, that a caption above the views may take
_COLUMN, _BROAD_COLUMN = 0.36, 0.48  # of the width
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


class Bulk(NamedTuple):
    """Of a caption, at its full size in a given width."""

    height: float
    is_squeezed: bool  # a formula or some code is too wide


def placed(
    area: QRectF,
    words: Words,
    display: Display,
    count: int,
    footer: bool,
    bulk_in: Callable[[float], Bulk],
) -> Placement:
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
    has_column = words.has_caption
    is_broad = (
        has_column and bulk_in((display.shares[CAPTION] or _COLUMN) * body.width()).is_squeezed
    )
    if has_column and not words.images and (is_broad or (count > 1 and not is_wide)):
        height = bulk_in(body.width()).height
        if height <= _MOST_BAND * body.height():
            found.caption = QRectF(body.left(), body.top(), body.width(), height)
            body.setTop(found.caption.bottom() + _GAP)
            has_column = False
    if has_column and count == 3 and not is_wide:
        upper, lower = split(body, UPPER, 0.63)
        found.caption, main = split(upper, CAPTION, 0.38)
        found.views = [main, *split(lower, MAIN, 0.5)]
        return found
    if has_column:
        usual = (
            0.28 if count > 1 and is_wide else _BROAD_COLUMN if is_broad and count == 1 else _COLUMN
        )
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
