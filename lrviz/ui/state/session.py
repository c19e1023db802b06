"""The parts that one window's controls and views share."""

from PySide6.QtCore import QObject, Signal

from lrviz.core.run.frame import Preparer
from lrviz.core.run.scene import Scene
from lrviz.files.opening import Opened
from lrviz.ui.look.theme import Look
from lrviz.ui.state.document import Document
from lrviz.ui.state.editor import Editor
from lrviz.ui.state.hand import Hand
from lrviz.ui.state.notices import Notices
from lrviz.ui.state.player import Player
from lrviz.ui.state.tasks import Tasks

Hover = int | tuple[float, ...] | None  # a row of the data, or a place in the inputs' space


class Session(QObject):
    restyled = Signal()
    hovered = Signal()
    turned = Signal()  # the next frame is of another beat, so the stage may move to it
    axes_clicked = Signal()
    typing_must_end = Signal()  # what is being typed belongs to the scene as it is now

    def __init__(self, opened: Opened, look: Look) -> None:
        super().__init__()
        self.look = look
        self.hover: Hover = None
        self.notices = Notices()
        self.document = Document(opened)
        self.player = Player(self.document)
        self.editor = Editor(self.document, self.player, self.notices)
        self.tasks = Tasks(self.notices)
        self.hand = Hand(self.document, self.editor)
        # By view. Every stage shares them, and what they keep belongs to one scene.
        self.preparers: dict[str, Preparer | None] = {}

        self.player.failed.connect(self.notices.report)
        self.player.toggled.connect(self._on_toggle)
        self.document.edited.connect(self.notices.clear)
        self.document.replaced.connect(self._on_replacement)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def point_at(self, hover: Hover) -> None:
        if hover != self.hover:
            self.hover = hover
            self.hovered.emit()

    def shut_down(self) -> None:
        self.player.shut_down()
        self.tasks.shut_down()

    def _on_toggle(self) -> None:
        if self.player.playing:
            self.notices.clear()

    def _on_replacement(self) -> None:
        self.hover = None
        self.preparers.clear()
        self.notices.clear()
