"""The scene on screen, the lecture it belongs to, and the history of both."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.core.scene import Lecture, Scene
from lrviz.core.setup import Setup
from lrviz.core.trace import Run
from lrviz.files.opening import Opened

UNDO_DEPTH = 1000


@dataclass(eq=False)
class Home:
    """Where a lecture came from, and what is kept there. Undo does not take a save back."""

    path: Path | None = None
    lesson: str | None = None
    scenes: tuple[Scene, ...] = ()
    on_screen: Setup | None = None
    stamp: object = None  # of the file, when it was last read or written here

    @property
    def changed_elsewhere(self) -> bool:
        return self.path is not None and _stamp(self.path) not in (None, self.stamp)


def _stamp(path: Path | None) -> object:
    try:
        return path and (path.stat().st_mtime_ns, path.stat().st_size)
    except OSError:
        return None


@dataclass(frozen=True)
class Desk:
    """One step of the history."""

    scene: Scene
    home: Home
    scenes: tuple[Scene, ...] = ()
    position: int = 0
    title: str = ""
    loaded: Setup | None = None  # as it came from a table or a generator, so not the user's work


class Document(QObject):
    edited = Signal()  # the run was changed by the user
    replaced = Signal()  # another scene took its place: by undo, loading, or moving in a lecture
    displayed = Signal()  # only what is on view changed
    listed = Signal()  # the lecture, or its saved state, may have changed

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.desk = _desk_for(opened)
        # With each, whether the change was to the whole scene, so that its views come back too.
        self._past: deque[tuple[Desk, bool]] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[tuple[Desk, bool]] = deque()
        self._gesture: object = None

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
        self.desk = replace(self.desk, scene=scene)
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
        if not desk.scenes or (desk.home.lesson and desk.scenes is desk.home.scenes):
            desk = Desk(scene, Home())
        self.become(replace(desk, scene=scene, loaded=scene.setup))

    def open(self, opened: Opened) -> None:
        self.become(_desk_for(opened))

    def recover(self, lecture: Lecture) -> None:
        self.become(replace(_desk_of(lecture, Home()), loaded=None))

    def become(self, desk: Desk) -> None:
        self._remember(whole=True)
        self._arrive(desk)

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

    @property
    def lecture(self) -> Lecture:
        """What saving writes."""
        desk = self.desk
        if not desk.scenes:
            return Lecture((desk.scene,), title=desk.title)
        unlisted = None if desk.scene == desk.scenes[desk.position] else desk.scene
        return Lecture(desk.scenes, desk.position, desk.title, unlisted)

    def saved(self, desk: Desk, path: Path) -> None:
        home = desk.home
        home.path, home.lesson, home.scenes = path, None, desk.scenes
        home.on_screen, home.stamp = desk.scene.run.latest, _stamp(path)
        self.listed.emit()

    @property
    def unsaved_scenes(self) -> bool:
        return self.desk.scenes != self.desk.home.scenes

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose points, scenes or, in a lecture file, settings."""
        desk, setup = self.desk, self.scene.run.latest
        listed = [scene.run.latest for scene in desk.scenes]
        if desk.home.path:
            return self.unsaved_scenes or setup not in [desk.home.on_screen, *listed]
        known = [each.data.blocks for each in (desk.loaded, *listed) if each]
        return self.unsaved_scenes or setup.data.blocks not in [(), *known]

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
        self._arrive(desk)

    def _arrive(self, desk: Desk) -> None:
        self.desk, self._gesture = desk, None
        self.replaced.emit()
        self.listed.emit()


def _desk_for(opened: Opened) -> Desk:
    desk = _desk_of(opened.lecture, Home(opened.path, opened.lesson, stamp=_stamp(opened.path)))
    desk.home.scenes, desk.home.on_screen = desk.scenes, desk.scene.run.latest
    return desk


def _desk_of(lecture: Lecture, home: Home) -> Desk:
    scene = lecture.opening
    # One untitled scene is a canvas that was saved, not a list of one.
    bare = lecture.scenes == (scene,) and not (scene.title or scene.caption)
    scenes = () if bare else lecture.scenes
    return Desk(scene, home, scenes, lecture.position, lecture.title, scene.run.latest)
