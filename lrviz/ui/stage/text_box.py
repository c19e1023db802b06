"""Passages one below another, as large as their room allows.

Room is kept for those still to be revealed, so nothing moves when they are.
"""

from bisect import bisect_left
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from lrviz.core.explain.caption_figures import Figures, caption_figures
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Scene
from lrviz.files.markdown.formulas import formulas_in
from lrviz.ui.look.theme import Theme
from lrviz.ui.stage.markup import GAP, Materials, Sizes, colours_of
from lrviz.ui.stage.passage import Passage

_MOST_LATEX = 8000  # letters in one scene, which bounds the time to set them
_SMALLEST = 3  # an em, in the slide's units
_IMAGES_SHARE = 0.45  # of the room, at least
_MOST_SQUEEZE, _READABLE = 0.72, 20  # a wide formula shrinks the text with it, down to that em


def typical_figure(name: str) -> str:
    """Return a value that is as long as this figure's usually is, to lay a scene out by."""
    return "(−0.000, −0.000, −0.000)" if name == "theta" else "0.000"


def materials_of(words: Words, scene: Scene, theme: Theme) -> Materials:
    formulas = formulas_in(words.title, scene.macros, one_line=True)
    for part, macros in zip(words.parts, words.macros, strict=True):
        formulas += formulas_in(part, macros)
    totals = accumulate(len(tex.latex) for tex in dict.fromkeys(formulas))
    pairs = zip(dict.fromkeys(formulas), totals, strict=True)
    affordable = frozenset(tex.latex for tex, total in pairs if total <= _MOST_LATEX)
    return Materials(theme, colours_of(theme, scene), dict(words.images), affordable)


class TextBox:
    def __init__(
        self,
        words: Words,
        materials: Materials,
        room: QRectF,
        largest: int,
        is_title: bool = False,
        lift: float = 0.0,
    ) -> None:
        """It holds the title of `words` if it `is_title`, or else their parts.

        `lift` is the share of any spare height that goes above the text.
        """
        texts = [words.title] if is_title else words.parts
        self.passages = [
            Passage(text, macros, materials, is_title)
            for text, macros in zip(texts, words.macros, strict=False)
        ]
        self.room = room
        self._largest = largest
        self._lift = lift
        self._is_title = is_title
        self._images = sum(text.count("![") for text in texts)
        self._has_figures = any(passage.quoted for passage in self.passages)
        self._figures: list[Figures] | None = None
        self._sizes = Sizes(largest, room.width(), 0)
        self._top = room.top()

    @property
    def em(self) -> int:
        return self._sizes.em

    def reserve(self, em: int) -> float:
        """Height kept free, since a longer figure may need another line, if there are many."""
        return 1.4 * em if self._has_figures and self.room.height() > 8 * em else 0

    def centre(self) -> None:
        for passage in self.passages:
            passage.align(Qt.AlignmentFlag.AlignHCenter)

    def follow(self, frame: Frame, words: Words) -> bool:
        """Take up the figures of this frame and of the beats before. Return whether any changed."""
        texts = [passage.source if passage.quoted else "" for passage in self.passages]
        figures = caption_figures(texts, frame, () if self._is_title else words.past)
        if figures == self._figures:
            return False
        is_new, self._figures = self._figures is None, figures
        if is_new or self._height_at(self._sizes) > self.room.bottom() - self._top:
            self._fit()
        return True

    @property
    def rects(self) -> list[QRectF]:
        """Of each passage."""
        heights = [each.height and each.height + GAP * self.em for each in self.passages]
        tops = accumulate(heights, initial=self._top)
        left, width = self.room.left(), self.room.width()
        return [
            QRectF(left, top, width, height) for top, height in zip(tops, heights, strict=False)
        ]

    @property
    def height(self) -> float:
        return max(sum(rect.height() for rect in self.rects) - GAP * self.em, 0)

    @property
    def squeeze(self) -> float:
        """How far its widest formula or code had to shrink."""
        return min(passage.squeeze for passage in self.passages)

    def full_height(self) -> float:
        """At its largest, with typical figures."""
        for passage in self.passages:
            typical = {each: typical_figure(each.name) for each in passage.quoted}
            passage.lay_out(self._sizes, typical)
        return self.height

    def draw(self, painter: QPainter, shown: int) -> None:
        for passage, rect in zip(self.passages[:shown], self.rects, strict=False):
            painter.translate(rect.topLeft())
            passage.draw(painter)
            painter.translate(-rect.topLeft())

    def letter_at(self, at: QPointF, shown: int) -> int | None:
        """The one that is within reach of a pen there, counted through the passages."""
        first = 0
        for passage, rect in zip(self.passages[:shown], self.rects, strict=False):
            if rect.adjusted(-self.em, 0, self.em, 0).contains(at):
                return first + passage.letter_at(at - rect.topLeft())
            first += passage.length
        return None

    def place_of(self, letter: int) -> QPointF:
        for passage, rect in zip(self.passages, self.rects, strict=True):
            if letter < passage.length:
                return rect.topLeft() + passage.place_of(letter)
            letter -= passage.length
        return self.room.topLeft()

    def _height_at(self, sizes: Sizes) -> float:
        self._sizes = sizes
        for passage, figures in zip(self.passages, self._figures or (), strict=True):
            passage.lay_out(sizes, figures)
        return self.height

    def _fit(self) -> None:
        width, height, images = self.room.width(), self.room.height(), max(self._images, 1)
        least_image = _IMAGES_SHARE * height / images

        def overflows(em: int) -> bool:
            is_tall = self._height_at(Sizes(em, width, least_image)) + self.reserve(em) > height
            is_squeezed = em > _READABLE and self.squeeze < _MOST_SQUEEZE
            return is_tall or is_squeezed or any(p.width > width + 1 for p in self.passages)

        ems = range(_SMALLEST + 1, self._largest + 1)
        em = (
            self._largest
            if not overflows(self._largest)
            else _SMALLEST + bisect_left(ems, True, key=overflows)
        )
        spare = max(height - self._height_at(Sizes(em, width, least_image)), 0)
        if self._images:
            larger = Sizes(em, width, least_image + spare / images - 2)
            spare = max(height - self._height_at(larger), 0)
        self._top = self.room.top() + self._lift * spare
