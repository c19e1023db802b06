"""The pointer and the pen. Every stage shows them, whichever screen the mouse is on."""

from PySide6.QtCore import QObject, Signal

from lrviz.core.run.scene import Ink
from lrviz.ui.state.document import Document
from lrviz.ui.state.editor import Editor
from lrviz.ui.state.tools import Pen, Pointer


class Hand(QObject):
    """A place is given as a stroke of one point."""

    moved = Signal()

    def __init__(self, document: Document, editor: Editor) -> None:
        super().__init__()
        self._document, self._editor = document, editor
        self.spot: Ink | None = None  # where the pointer is
        self.wet: Ink | None = None  # the stroke being drawn
        editor.picked.connect(self.leave)
        document.replaced.connect(self._drop)

    @property
    def is_up(self) -> bool:
        """Whether the mouse is the pointer or the pen."""
        return not self._editor.tool.edits

    def press(self, place: Ink) -> None:
        if isinstance(self._editor.tool, Pen):
            self.wet = place
        self.move(place)

    def move(self, place: Ink) -> None:
        if isinstance(self._editor.tool, Pointer):
            self.spot = place
        elif not self.wet:
            return
        elif place.surface == self.wet.surface and place.points[0] != self.wet.points[-1]:
            self.wet = self.wet._replace(points=(*self.wet.points, *place.points))
        self.moved.emit()

    def lift(self) -> None:
        if self.wet:
            self._document.relist(self._document.state.listing.with_ink(self.wet))
            self._drop()

    def leave(self) -> None:
        if self.spot:
            self.spot = None
            self.moved.emit()

    def wipe(self) -> None:
        self._document.relist(self._document.state.listing.without_ink())

    def strokes_on(self, surface: str) -> tuple[tuple[Ink, ...], Ink | None]:
        """The ink there, wet or dry, and the pointer if it is there."""
        every = (*self._document.scene.ink, *filter(None, [self.wet]))
        spot = self.spot if self.spot and self.spot.surface == surface else None
        return tuple(stroke for stroke in every if stroke.surface == surface), spot

    def _drop(self) -> None:
        self.wet = None
        self.moved.emit()
