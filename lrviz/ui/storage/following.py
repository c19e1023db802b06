"""Following a Markdown lecture, and the files that it names, as they are edited."""

from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import tr
from lrviz.files.markdown.folder import stamp_of
from lrviz.files.opening import Opened
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.look.appearance import Appearance
from lrviz.ui.state.document_state import DocumentState, Work
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker

if TYPE_CHECKING:
    from lrviz.files.markdown.reader import Manuscript

# By polling, since editors replace a file to save it, and network drives send no word of changes.
_POLL_MS = 60


class Follower(QObject):
    def __init__(self, session: Session, navigator: Navigator, appearance: Appearance) -> None:
        super().__init__()
        self._session, self._navigator, self._appearance = session, navigator, appearance
        self._worker = Worker(self._fail)
        self._is_reading = False
        self._seen: object = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        session.document.listed.connect(self._follow_origin)

    def tell_of(self, manuscript: "Manuscript") -> None:
        if manuscript.remarks:
            self._session.notices.say(" ".join(manuscript.remarks))

    def shut_down(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._worker.stop()

    @property
    def _manuscript(self) -> "Manuscript | None":
        return self._session.document.state.origin.manuscript

    def _follow_origin(self) -> None:
        if not self._manuscript:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        """A file is read once it has held still, so not while it is half written."""
        if self._is_reading or not (manuscript := self._manuscript):
            return
        seen, self._seen = self._seen, list(map(stamp_of, manuscript.changed_files))
        if self._seen and self._seen == seen:
            self._is_reading = True
            self._worker.submit(manuscript.read, partial(self._read, manuscript))

    def _fail(self, error: Exception) -> None:
        """What was last good stays on screen."""
        self._is_reading = False
        self._session.notices.report(error)

    def _read(self, manuscript: "Manuscript", lecture: Lecture) -> None:
        self._is_reading = False
        if manuscript is not self._manuscript:
            return
        self._session.typing_must_end.emit()
        if self._session.document.state.has_edited_scenes:
            text = tr("{name} has changed, and so have the scenes here.", name=manuscript.path.name)
            reload = (tr("Take the file's"), partial(self._adopt, manuscript, lecture))
            self._session.notices.warn(text, reload)
        else:
            self._adopt(manuscript, lecture)

    def _adopt(self, manuscript: "Manuscript", lecture: Lecture) -> None:
        state = self._session.document.state
        old, new = _by_place(state.listing, lecture), _by_place(lecture, lecture)
        inks = {place: beat.ink for place, beat in old.items() if beat.ink}
        inked = (replace(beat, ink=inks.get(place, beat.ink)) for place, beat in new.items())
        lecture = replace(lecture, beats=tuple(inked))
        # All else is in the file. Ink whose scene has gone is set aside.
        kept = [] if state.has_edited_scenes else [old[p] for p in old if p in new or p not in inks]
        opened = Opened(lecture.at(self._position(state, lecture)), manuscript=manuscript)
        self._navigator.open(opened, [Work(beat, True) for beat in kept], plays=False)
        self._session.document.state.origin.beats = tuple(new.values())  # the ink is not saved
        self._session.document.listed.emit()
        self.tell_of(manuscript)

    def _position(self, state: DocumentState, lecture: Lecture) -> int:
        """Of what was just edited; but in front of a class, of the beat that was on show."""
        pairs = enumerate(zip(state.beats, lecture.beats, strict=False))
        edited = [i for i, (old, new) in pairs if _written(old) != _written(new)]
        edited += range(len(state.beats), len(lecture.beats))
        if edited and not self._appearance.presenting and state.position not in edited:
            return edited[0]
        places = list(_by_place(lecture, lecture))
        here = [*_by_place(state.listing, lecture), None][state.position]
        return places.index(here) if here in places else min(state.position, len(places) - 1)


def _written(beat: Scene) -> object:
    return beat.title, beat.caption, beat.notes, beat.display, beat.setup.model, beat.setup.descent


def _by_place(lecture: Lecture, now: Lecture) -> dict[tuple[str, int, int], Scene]:
    """Each beat, by its scene's title now, how many scenes had that before, and its own number."""
    titles, latest = ([scene.title for scene in each.scenes] for each in (lecture, now))
    for kind, start, end, first, last in SequenceMatcher(None, titles, latest, False).get_opcodes():
        is_new = not set(latest[first:last]) & set(titles)
        if kind == "replace" and end - start == last - first and is_new:
            titles[start:end] = latest[first:last]
    return {
        (title, titles[:index].count(title), number): beat
        for index, title in enumerate(titles)
        for number, beat in enumerate(lecture.beats_of(index))
    }
