"""Following a Markdown lecture, and the files that it names, as they are edited."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import InputError, tr
from lrviz.files.markdown.folder import Stamp, stamp_of
from lrviz.files.opening import Opened
from lrviz.ui.lecture.navigator import Navigator
from lrviz.ui.look.appearance import Appearance
from lrviz.ui.state.document_state import Work
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker
from lrviz.ui.storage import matching

if TYPE_CHECKING:
    from lrviz.files.markdown.reader import Manuscript

# By polling, since editors replace a file to save it, and network drives send no word of changes.
_POLL_MS = 60
_POLLS_FOR_A_LOSS = 20  # for which a file that has gone or shrunk must stay so, to be believed


class Follower(QObject):
    def __init__(self, session: Session, navigator: Navigator, appearance: Appearance) -> None:
        super().__init__()
        self._session, self._navigator, self._appearance = session, navigator, appearance
        self._worker = Worker(self._fail)
        self._checker = Worker(session.notices.report)
        self._is_reading = False
        self._seen: list[Stamp] = []  # of the files that have changed
        self._polls_unchanged = 0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        session.document.listed.connect(self._follow_origin)

    def tell_of(self, manuscript: "Manuscript") -> None:
        """Tell of the remarks on a lecture that has just opened, and later of its bad formulas."""
        self._tell_of_remarks(manuscript)
        self._checker.cancel()
        self._checker.submit(manuscript.check_formulas, lambda _: None)

    def _tell_of_remarks(self, manuscript: "Manuscript") -> None:
        if manuscript.remarks:
            self._session.notices.say("\n".join(manuscript.remarks))

    def shut_down(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._worker.stop()
        self._checker.stop()

    @property
    def _manuscript(self) -> "Manuscript | None":
        return self._session.document.state.origin.manuscript

    def _follow_origin(self) -> None:
        if not self._manuscript:
            self._checker.cancel()
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        """A file is read once it has held still, so not while it is half written."""
        if self._is_reading or not (manuscript := self._manuscript):
            return
        changed = manuscript.changed_files
        seen = list(map(stamp_of, changed))
        self._polls_unchanged = self._polls_unchanged + 1 if seen == self._seen else 0
        self._seen = seen
        pairs = zip(changed, seen, strict=True)
        has_lost = any(_size(now) <= _size(manuscript.stamps[path]) / 2 for path, now in pairs)
        if changed and self._polls_unchanged >= (_POLLS_FOR_A_LOSS if has_lost else 1):
            self._is_reading = True
            self._checker.cancel()
            self._worker.submit(partial(_read_again, manuscript), partial(self._read, manuscript))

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
        old = state.listing
        # All else is in the file. Ink whose scene has gone is set aside.
        staying = matching.matched_beats(old, lecture)
        inked = matching.with_ink_of(old, lecture)
        strokes = {stroke for beat in inked.beats for stroke in beat.ink}
        given_up = [
            Work(beat, True)
            for position, beat in enumerate(old.beats)
            if not state.has_edited_scenes and (position in staying or strokes >= set(beat.ink))
        ]
        opened = Opened(inked.at(self._position(old, lecture)), manuscript=manuscript)
        self._navigator.open(opened, given_up, plays=False)
        self._session.document.state.origin.beats = lecture.beats  # the ink is not saved
        self._session.document.listed.emit()
        self._tell_of_remarks(manuscript)

    def _position(self, old: Lecture, new: Lecture) -> int:
        """Return the beat that was just edited or, in front of a class, the one on show."""
        here = matching.same_place(old, new)
        edited = [] if self._appearance.presenting else matching.edited_beats(old, new)
        return edited[0] if edited and here not in edited else here


def _size(stamp: Stamp) -> int:
    return stamp[1] if stamp else 0


def _read_again(manuscript: "Manuscript") -> Lecture:
    lecture = manuscript.read()
    if not _size(manuscript.stamps[manuscript.path]):
        raise InputError(
            tr("{name} is empty, so the lecture stays as it was.", name=manuscript.path.name)
        )
    manuscript.check_formulas()
    return lecture
