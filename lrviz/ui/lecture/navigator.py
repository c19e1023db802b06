"""Moving through a lecture, a click at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import tr
from lrviz.files.lessons import lessons
from lrviz.files.opening import Opened, open_lesson
from lrviz.ui.state.document_state import Work
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker


class Navigator:
    def __init__(self, session: Session) -> None:
        self._session, self._document = session, session.document
        self._typesetter = Worker(session.notices.report)

    def open(self, opened: Opened, given_up: Sequence[Work] = (), plays: bool = True) -> None:
        self._document.open(opened, given_up)
        self.arrive(plays)

    def arrive(self, plays: bool = True) -> None:
        """Unless it `plays`, a beat is shown as it stands once it has played."""
        state, player = self._document.state, self._session.player
        if (end := state.scene.play_to) is not None and end > state.scene.run.step:
            move = player.play if plays else player.seek
            move(end)
        self._typesetter.cancel()
        job = partial(_work_ahead, state.listing, self._neighbour(1))
        self._typesetter.submit(job, lambda _: None)

    def go_to(self, position: int, plays: bool = True) -> None:
        state = self._document.state
        self._document.become(state.with_listing(state.listing.turned_to(position)))
        self._session.turned.emit()
        self.arrive(plays)

    def go_to_scene(self, index: int) -> None:
        spans = self._document.state.listing.spans
        if 0 <= index < len(spans):
            self.go_to(spans[index].start)

    def skip(self, by: int) -> None:
        self.go_to_scene(self._document.state.listing.scene_index + by)

    def turn(self, by: int) -> None:
        """To the next beat or the one before. But first, a click finishes a run."""
        state = self._document.state
        if by > 0 and self._session.player.finish():
            return
        if 0 <= state.position + by < len(state.beats):
            self.go_to(state.position + by, plays=by > 0)
        elif lesson := self._next_lesson(by):
            position = 0 if by > 0 else len(lesson.lecture.beats) - 1
            self.open(replace(lesson, lecture=lesson.lecture.at(position)), plays=by > 0)
            self._session.turned.emit()
        elif state.beats:
            self._session.notices.say(
                tr("This is the last scene.") if by > 0 else tr("This is the first scene.")
            )

    def upcoming(self) -> Lecture | None:
        """At the next beat."""
        state = self._document.state
        if state.position + 1 < len(state.beats):
            return state.listing.turned_to(state.position + 1)
        lesson = self._next_lesson(1)
        return lesson.lecture if lesson else None

    def retranslate(self) -> None:
        """Put a built-in lesson into the new language, leaving what is on screen as it is."""
        state = self._document.state
        if state.origin.lesson and not state.has_unsaved_scenes:
            opened = open_lesson(state.origin.lesson)
            words = opened.lecture.beats[state.position]
            scene = replace(
                state.scene, title=words.title, caption=words.caption, notes=words.notes
            )
            if state.scene == state.beat:  # then the data's names can change too
                scene = words
            lecture = replace(opened.lecture, position=state.position, unlisted=scene)
            self._document.open(replace(opened, lecture=lecture))

    def shut_down(self) -> None:
        self._typesetter.stop()

    def _next_lesson(self, by: int) -> Opened | None:
        name = self._neighbour(by)
        return open_lesson(name) if name else None

    def _neighbour(self, by: int) -> str | None:
        """The built-in lessons run on into one another."""
        state, names = self._document.state, list(lessons())
        if state.origin.lesson not in names or state.has_edited_scenes:
            return None
        index = names.index(state.origin.lesson) + by
        return names[index] if 0 <= index < len(names) else None


def _work_ahead(lecture: Lecture, next_lesson: str | None) -> None:
    """Set the formulas and work out the figures of every beat, nearest first, so no click waits."""
    if not lecture.beats:
        return
    from lrviz.ui.stage.ahead import prepare_words  # slow, and only lectures need it

    here = lecture.scene_index
    order = sorted(range(len(lecture.spans)), key=lambda i: i - here if i >= here else here - i + 1)
    for index in order:
        prepare_words(lecture.beats_of(index))
    if next_lesson:
        prepare_words(open_lesson(next_lesson).lecture.beats_of(0))
