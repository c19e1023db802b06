"""Snapshots of unsaved work, to offer back at the next start.

A window has two: of what it has open, against a crash; and of what it has set aside. It holds a
lock beside each, so a snapshot whose lock can be taken has lost its window.
"""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from lrviz.core.run.lecture import Lecture
from lrviz.core.words import InputError, tr
from lrviz.files.atomic import clear_drafts
from lrviz.files.lectures.reader import SUFFIX, read_lecture
from lrviz.files.lectures.writer import write_lecture
from lrviz.ui import preferences
from lrviz.ui.state.notices import Notice
from lrviz.ui.state.session import Session
from lrviz.ui.state.worker import Worker

_DELAY_MS, _LONGEST_DELAY_MS = 700, 30_000
_ASIDE = "-aside"


class _Snapshot:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
        self._written: Lecture | None = None

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def hold(self, lecture: Lecture | None) -> None:
        """Write it; or, for None, remove the file."""
        if lecture is None:
            with suppress(OSError):
                self.path.unlink(missing_ok=True)
            self.release()
        elif lecture != self._written:
            with suppress(OSError):  # the write will say what is wrong
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self.claim()
            write_lecture(lecture, self.path)
        self._written = lecture


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._folder, name = preferences.home() / "recovery", os.urandom(8).hex()
        self._current = _Snapshot(self._folder / f"{name}{SUFFIX}")
        self._aside = _Snapshot(self._folder / f"{name}{_ASIDE}{SUFFIX}")
        self._offered: _Snapshot | None = None
        self._restored: list[_Snapshot] = []  # kept until this window's own hold their work
        self._writing = False
        self._failures = 0  # in a row
        self._worker = Worker(self._fail)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        session.document.listed.connect(self._schedule)
        clear_drafts(self._folder)

    def offer(self) -> None:
        """The latest lost work, if there is any that no other window is offering."""
        self._release_offer()
        with suppress(OSError):  # another window may be tidying the folder
            paths = sorted(self._folder.glob(f"[!.]*{SUFFIX}"), key=os.path.getmtime, reverse=True)
            self._offered = next(filter(_Snapshot.claim, map(_Snapshot, paths)), None)
        notice = None
        if offered := self._offered:
            restore = (tr("Restore it"), partial(self._restore, offered))
            discard = (tr("Discard it"), partial(self._discard, offered))
            if offered.path.stem.endswith(_ASIDE):
                text = tr("Last time you moved on from points or scenes that were not saved.")
                notice = Notice(text, (restore, discard))
            else:
                text = tr("lrviz did not close properly last time. Your unsaved work was kept.")
                notice = Notice(text, (restore, discard), "warning")
        self._session.notices.stand(notice)

    def keep_set_aside(self) -> bool:
        """Write what has been set aside, now. False if that cannot be done."""
        self._worker.wait()
        try:
            self._aside.hold(self._set_aside())
        except InputError:
            return False
        return True

    def shut_down(self) -> None:
        """On a proper close: the user has saved what is open, or has chosen not to."""
        self._timer.stop()
        self._timer.blockSignals(True)
        is_kept = self.keep_set_aside()
        self._worker.stop()
        self._release_offer()
        for snapshot in (self._current, *self._restored):
            if is_kept:
                snapshot.hold(None)
            snapshot.release()
        self._aside.release()

    def _set_aside(self) -> Lecture | None:
        scenes = self._session.document.set_aside
        return Lecture(scenes) if scenes else None

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, so a long drag is saved as it goes
            self._timer.start(min(_DELAY_MS * max(self._failures, 1), _LONGEST_DELAY_MS))

    def _save(self) -> None:
        if self._writing:
            self._schedule()
            return
        state, aside = self._session.document.state, self._set_aside()
        held = state.lecture if state.is_unsaved else None
        snapshots = [(self._aside, aside), (self._current, held)]

        def write() -> None:
            # Work moves between the two, so neither is removed before the other is written.
            for snapshot, lecture in sorted(snapshots, key=lambda pair: pair[1] is None):
                snapshot.hold(lecture)

        self._writing = True
        self._worker.submit(write, partial(self._saved, list(self._restored)))

    def _saved(self, restored: list[_Snapshot], _: None) -> None:
        self._writing, self._failures = False, 0
        for snapshot in restored:
            snapshot.hold(None)
            self._restored.remove(snapshot)

    def _fail(self, error: Exception) -> None:
        """It may pass: on Windows, a file cannot be replaced while a virus scanner reads it."""
        self._writing, self._failures = False, self._failures + 1
        self._schedule()
        if self._failures == 2:
            text = tr("Work is not being kept against a crash. {reason}", reason=error)
            self._session.notices.warn(text)

    def _restore(self, snapshot: _Snapshot) -> None:
        def done(lecture: Lecture) -> None:
            if self._offered and self._offered.path == snapshot.path:
                self._restored.append(self._offered)
                self._offered = None
                self._session.typing_must_end.emit()
                self._session.document.recover(lecture)
                self.offer()

        self._session.tasks.start(tr("Restoring…"), partial(read_lecture, snapshot.path), done)

    def _discard(self, snapshot: _Snapshot) -> None:
        snapshot.hold(None)
        self.offer()

    def _release_offer(self) -> None:
        if self._offered:
            self._offered.release()
            self._offered = None
