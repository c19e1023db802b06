"""The scene on screen, the lecture it belongs to, and the history of both.

Unsaved work that leaves the screen is set aside, so that it can be offered back.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.core.run.lecture import Lecture, apart
from lrviz.core.run.scene import Display, Scene
from lrviz.core.run.trace import Run
from lrviz.files.opening import Opened
from lrviz.ui.state.document_state import DocumentState, Origin, Work

UNDO_DEPTH = 1000


class Document(QObject):
    edited = Signal()  # the run was changed by the user
    replaced = Signal()  # another scene took its place: by undo, loading, or moving in a lecture
    displayed = Signal()  # only what is on view changed
    listed = Signal()  # the lecture, or its saved state, may have changed

    def __init__(self, opened: Opened) -> None:
        super().__init__()
        self.state = DocumentState.opening(opened)
        # With each, whether the change was to the whole scene, so that its views come back too.
        self._past: deque[tuple[DocumentState, bool]] = deque(maxlen=UNDO_DEPTH)
        self._future: deque[tuple[DocumentState, bool]] = deque()
        self._gesture: object = None
        self._aside: list[Work] = []

    @property
    def scene(self) -> Scene:
        return self.state.scene

    def continues(self, gesture: object) -> bool:
        """Whether the last change was part of this same drag."""
        return gesture is not None and gesture is self._gesture

    def commit(self, scene: Scene, gesture: object = None) -> None:
        """An edit. All those of one gesture are undone together."""
        if not self.continues(gesture):
            self._remember(whole=False)
        self._gesture = gesture
        self._enter(replace(self.state, scene=scene), whole=False)
        self.edited.emit()
        self.listed.emit()

    def move(self, run: Run) -> None:
        """The cursor moved, which is no edit."""
        if run is not self.scene.run:
            self.state = replace(self.state, scene=replace(self.scene, run=run))

    def show(self, **changes: object) -> None:
        scene = self.scene.showing(**changes)
        if scene.display != self.scene.display:
            self.state = replace(self.state, scene=scene)
            self.displayed.emit()

    def show_display(self, display: Display) -> None:
        self.show(**vars(display))

    def load(self, scene: Scene) -> None:
        """Other data. The user's own list of scenes stays, since this may be the next of them."""
        state = self.state
        is_lesson = state.origin.lesson and not state.has_unsaved_scenes
        if is_lesson or not state.beats:
            state = DocumentState(scene, Origin())
        self.become(replace(state, scene=scene, loaded=scene.setup))

    def open(self, opened: Opened, given_up: Sequence[Work] = ()) -> None:
        self.become(DocumentState.opening(opened), given_up)

    def recover(self, lecture: Lecture) -> None:
        """In place of what is here, unless that has unsaved scenes: then, after them."""
        if self.state.has_unsaved_scenes:
            what_if = [apart(lecture.what_if)] if lecture.what_if else []
            self._append([*lecture.beats, *what_if])
        else:
            self.become(DocumentState.of(lecture, Origin()))

    def become(self, state: DocumentState, given_up: Sequence[Work] = ()) -> None:
        """`given_up` is the work that the user has chosen to lose."""
        self._remember(whole=True)
        self._enter(state, whole=True, given_up=given_up)
        self._announce_arrival()

    def relist(self, listing: Lecture) -> None:
        """An edit to the list of scenes, or to a title or caption, which leaves the run alone."""
        self._remember(whole=False)
        self.state = self.state.with_listing(listing)
        self.displayed.emit()
        self.listed.emit()

    def revise(self, listing: Lecture) -> None:
        """An edit to the runs of many beats, and of what is on screen."""
        self._remember(whole=False)
        self.state = self.state.with_listing(listing)
        self.edited.emit()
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
        what_if = self.state.left_what_if
        if not what_if or not Lecture(self.state.beats, unlisted=what_if).what_if:
            return False
        self.relist(self.state.listing.with_appended([apart(what_if)]))
        self.state = replace(self.state, left_what_if=None)
        return True

    def saved(self, state: DocumentState, path: Path) -> None:
        origin = state.origin
        origin.path, origin.lesson, origin.beats = path, None, state.beats
        origin.on_screen = state.scene.run.latest
        self.listed.emit()

    @property
    def set_aside(self) -> tuple[Scene, ...]:
        scenes = [work.as_scene() for work in self._aside]
        return Lecture().with_appended(scenes).beats if len(scenes) > 1 else tuple(scenes)

    def set_all_aside(self) -> None:
        self._aside += self.state.work

    def take_back(self) -> None:
        """List what was set aside, after the other scenes."""
        scenes, self._aside = [work.as_scene() for work in self._aside], []
        self._append(scenes)

    def _append(self, more: Sequence[Scene]) -> None:
        state, listing = self.state, self.state.listing_with_screen
        self.become(state.with_listing(listing.with_appended(more).at(len(listing.beats))))

    def _remember(self, whole: bool) -> None:
        self._past.append((self.state, whole))
        self._future.clear()
        self._gesture = None

    def _travel(
        self, source: deque[tuple[DocumentState, bool]], sink: deque[tuple[DocumentState, bool]]
    ) -> None:
        if not source:
            return
        state, whole = source.pop()
        sink.append((self.state, whole))
        if not whole:  # undoing a point must not also change the views or the zoom
            display = replace(self.scene.display, selected=state.scene.display.selected)
            state = replace(state, scene=replace(state.scene, display=display))
        self._enter(state, whole)
        self._announce_arrival()

    def _enter(self, state: DocumentState, whole: bool, given_up: Sequence[Work] = ()) -> None:
        run, at_stake = self.scene.run, []
        if whole:
            at_stake = self.state.work
            if state.origin is self.state.origin and self.state.lecture.what_if:
                state = replace(state, left_what_if=state.origin.what_if or state.left_what_if)
        elif run.setup.data.blocks != run.latest.data.blocks:
            # An edit after scrubbing back drops the later points, and the next save would too.
            at_stake = [Work(self.scene, is_listed=False)]
        if work := [*self._aside, *(each for each in at_stake if each not in given_up)]:
            self._aside = state.lacking(work)
        self.state = state

    def _announce_arrival(self) -> None:
        self._gesture = None
        self.replaced.emit()
        self.listed.emit()
