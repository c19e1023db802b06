"""The scene on screen, the lecture it belongs to, and the history of both.

Unsaved work that leaves the screen is set aside, so that it can be offered back.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.core.scene import Lecture, Scene
from lrviz.core.trace import Run
from lrviz.core.words import tr
from lrviz.files.opening import Opened
from lrviz.ui.desk import Desk, Home, Work, apart

UNDO_DEPTH = 1000


class Document(QObject):
    edited = Signal()  # the run was changed by the user
    replaced = Signal()  # another scene took its place: by undo, loading, or moving in a lecture
    displayed = Signal()  # only what is on view changed
    listed = Signal()  # the lecture, or its saved state, may have changed

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.desk = Desk.opening(opened)
        # With each, whether the change was to the whole scene, so that its views come back too.
        self._past: deque[tuple[Desk, bool]] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[tuple[Desk, bool]] = deque()
        self._gesture: object = None
        self._aside: list[Work] = []

    @property
    def scene(self) -> Scene:
        return self.desk.scene

    def continues(self, gesture: object) -> bool:
        """Whether the last change was part of this same drag."""
        return gesture is not None and gesture is self._gesture

    def commit(self, scene: Scene, gesture: object = None) -> None:
        """An edit. All those of one gesture are undone together."""
        if not self.continues(gesture):
            self._remember(whole=False)
        self._gesture = gesture
        self._enter(replace(self.desk, scene=scene), whole=False)
        self.edited.emit()
        self.listed.emit()

    def move(self, run: Run) -> None:
        """The cursor moved, which is no edit."""
        if run is not self.scene.run:
            self.desk = replace(self.desk, scene=replace(self.scene, run=run))

    def show(self, **changes: object) -> None:
        scene = self.scene.showing(**changes)
        if scene.display != self.scene.display:
            self.desk = replace(self.desk, scene=scene)
            self.displayed.emit()

    def load(self, scene: Scene) -> None:
        """Other data. The user's own list of scenes stays, since this may be the next of them."""
        desk = self.desk
        is_lesson = desk.home.lesson and not desk.has_unsaved_scenes
        if is_lesson or not desk.scenes:
            desk = Desk(scene, Home())
        self.become(replace(desk, scene=scene, loaded=scene.setup))

    def open(self, opened: Opened, given_up: Sequence[Work] = ()) -> None:
        self.become(Desk.opening(opened), given_up)

    def recover(self, lecture: Lecture) -> None:
        """In place of what is here, unless that has unsaved scenes: then, after them."""
        if self.desk.has_unsaved_scenes:
            what_if = [apart(lecture.what_if)] if lecture.what_if else []
            self._append([*lecture.scenes, *what_if])
        else:
            self.become(Desk.of(lecture, Home()))

    def become(self, desk: Desk, given_up: Sequence[Work] = ()) -> None:
        """`given_up` is the work that the user has chosen to lose."""
        if desk.home is self.desk.home and self.desk.lecture.what_if:
            desk = replace(desk, left_what_if=desk.home.what_if)
        self._remember(whole=True)
        self._enter(desk, whole=True, given_up=given_up)
        self._announce_arrival()

    def relist(self, desk: Desk) -> None:
        """An edit to the list of scenes, or to a title or caption, which leaves the run alone."""
        self._remember(whole=False)
        self.desk = desk
        self.displayed.emit()
        self.listed.emit()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def list_saved_what_if(self) -> bool:
        """A file holds one what-if. Before a save would drop it, it becomes the last scene."""
        desk, what_if = self.desk, self.desk.home.what_if
        if not what_if or desk.left_what_if is not what_if:
            return False
        if not Lecture(desk.scenes, unlisted=what_if).what_if:
            return False
        self.relist(replace(desk, scenes=_titled([*desk.scenes, apart(what_if)], len(desk.scenes))))
        return True

    def saved(self, desk: Desk, path: Path) -> None:
        home = desk.home
        home.path, home.lesson, home.scenes = path, None, desk.scenes
        home.on_screen = desk.scene.run.latest
        self.listed.emit()

    @property
    def set_aside(self) -> tuple[Scene, ...]:
        scenes = [work.as_scene() for work in self._aside]
        return _titled(scenes) if len(scenes) > 1 else tuple(scenes)

    def set_all_aside(self) -> None:
        self._aside += self.desk.work

    def take_back(self) -> None:
        """List what was set aside, after the other scenes."""
        scenes, self._aside = [work.as_scene() for work in self._aside], []
        self._append(scenes)

    def _append(self, more: Sequence[Scene]) -> None:
        desk, first = self.desk, len(self.desk.scenes)
        own = desk.scenes or ([desk.scene] if desk.work or desk.home.path else [])
        scenes = _titled([*own, *more], first)
        position = len(scenes) - len(more)
        self.become(replace(desk, scenes=scenes, scene=scenes[position], position=position))

    def _remember(self, whole: bool) -> None:
        self._past.append((self.desk, whole))
        self._future.clear()
        self._gesture = None

    def _travel(self, source: deque[tuple[Desk, bool]], sink: deque[tuple[Desk, bool]]) -> None:
        if not source:
            return
        desk, whole = source.pop()
        sink.append((self.desk, whole))
        if not whole:  # undoing a point must not also change the views or the zoom
            display = replace(self.scene.display, selected=desk.scene.display.selected)
            desk = replace(desk, scene=replace(desk.scene, display=display))
        self._enter(desk, whole)
        self._announce_arrival()

    def _enter(self, desk: Desk, whole: bool, given_up: Sequence[Work] = ()) -> None:
        run = self.scene.run
        # An edit made after scrubbing back drops the points that were placed later.
        is_cut = run.setup.data.blocks != run.latest.data.blocks
        at_stake = self.desk.work if whole or is_cut else []
        if work := [*self._aside, *(each for each in at_stake if each not in given_up)]:
            self._aside = desk.lacking(work)
        self.desk = desk

    def _announce_arrival(self) -> None:
        self._gesture = None
        self.replaced.emit()
        self.listed.emit()


def _titled(scenes: Sequence[Scene], first: int = 0) -> tuple[Scene, ...]:
    """With a title for each from `first` on, so that it can be found in the list."""
    return tuple(
        scene
        if scene.title or number <= first
        else replace(scene, title=tr("Scene {number}", number=number))
        for number, scene in enumerate(scenes, 1)
    )
