"""Moving through a lecture's scenes, and editing their list."""

from collections.abc import Sequence
from dataclasses import replace

from lrviz.core.progress import report
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import tr
from lrviz.files.lessons import lessons
from lrviz.files.opening import Opened, open_lesson
from lrviz.ui.lecture.caption import formulas_in
from lrviz.ui.look.typeset import typeset
from lrviz.ui.state.document_state import Work
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker


class Navigator:
    def __init__(self, session: Session) -> None:
        self._session, self._document = session, session.document
        self._typesetter = Worker(session.notices.report)

    def open(self, opened: Opened, given_up: Sequence[Work] = ()) -> None:
        self._document.open(opened, given_up)
        self.arrive()

    def arrive(self) -> None:
        state = self._document.state
        if state.scene.play_to is not None:
            self._session.player.play(state.scene.play_to)
        self._typesetter.cancel()
        ahead = state.scenes[state.position + 1 :][:2]
        self._typesetter.submit(lambda: _typeset_captions(ahead), lambda _: None)

    def go_to(self, index: int) -> None:
        state = self._document.state
        self._document.become(state.with_listing(state.listing.at(index)))
        self.arrive()

    def turn(self, by: int) -> None:
        """To the next or the previous scene. The built-in lessons run on into one another."""
        state, names = self._document.state, list(lessons())
        if 0 <= state.position + by < len(state.scenes):
            self.go_to(state.position + by)
            return
        if state.origin.lesson and not state.has_unsaved_scenes:
            index = names.index(state.origin.lesson) + by
            if 0 <= index < len(names):
                opened = open_lesson(names[index])
                position = 0 if by > 0 else len(opened.lecture.scenes) - 1
                self.open(replace(opened, lecture=replace(opened.lecture, position=position)))
                return
        if state.scenes:
            self._session.notices.say(
                tr("This is the last scene.") if by > 0 else tr("This is the first scene.")
            )

    def add(self) -> None:
        self._document.relist(self._document.state.listing.with_added())

    def update(self) -> None:
        self._document.relist(self._document.state.listing.with_updated())
        title = self._document.scene.title
        self._session.notices.say(tr("“{title}” now holds what is on screen.", title=title))

    def describe(self, index: int, from_step: int | None = None, **changes: object) -> None:
        """Change a scene's title, caption or `play_to`, and the step at which it opens."""
        listing = self._document.state.listing
        scene = replace(listing.scenes[index], **changes)  # type: ignore[arg-type]
        if from_step is not None:
            scene = replace(scene, run=Trainer().seek(scene.run, min(from_step, scene.run.last)))
        self._document.relist(listing.with_scene(index, scene))

    def move(self, index: int, to: int) -> None:
        listing = self._document.state.listing
        if 0 <= to < len(listing.scenes):
            self._document.relist(listing.with_moved(index, to))

    def shift(self, by: int) -> None:
        position = self._document.state.position
        self.move(position, position + by)

    def delete(self) -> None:
        state = self._document.state
        deleted = Work(state.scenes[state.position], is_listed=True)
        self._document.become(state.with_listing(state.listing.without_current()), [deleted])

    def retranslate(self) -> None:
        """Put a built-in lesson into the new language, leaving what is on screen as it is."""
        state = self._document.state
        if state.origin.lesson and not state.has_unsaved_scenes:
            opened = open_lesson(state.origin.lesson)
            words = opened.lecture.scenes[state.position]
            scene = replace(state.scene, title=words.title, caption=words.caption)
            lecture = replace(opened.lecture, position=state.position, unlisted=scene)
            self._document.open(replace(opened, lecture=lecture))

    def shut_down(self) -> None:
        self._typesetter.stop()


def _typeset_captions(scenes: tuple[Scene, ...]) -> None:
    """Ahead of time, so that turning to a scene is instant."""
    for scene in scenes:
        for latex, inline in formulas_in(scene.caption):
            report()
            typeset(latex, inline)
