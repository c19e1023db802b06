"""Snapshots of unsaved work, to offer back after a crash.

Each window holds a lock beside its snapshot. One whose lock can be taken has lost its window.
"""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from lrviz.core.scene import Lecture
from lrviz.core.words import tr
from lrviz.files.lecture_reader import SUFFIX, read_lecture
from lrviz.files.lecture_writer import write_lecture
from lrviz.ui import preferences
from lrviz.ui.notices import Notice
from lrviz.ui.session import Session
from lrviz.ui.worker import Worker

_DELAY_MS = 700


def _lock_for(snapshot: Path) -> QLockFile:
    lock = QLockFile(str(snapshot.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its owner's death frees it, however long the lecture
    return lock


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._folder = preferences.home() / "recovery"
        self._snapshot = self._folder / f"{os.urandom(8).hex()}{SUFFIX}"
        self._lock = _lock_for(self._snapshot)
        self._offered: tuple[Path, QLockFile] | None = None
        self._adopted: list[tuple[Path, QLockFile]] = []
        self._writing = self._warned = False
        self._worker = Worker(self._fail)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save)
        session.document.listed.connect(self._schedule)

    def offer(self) -> None:
        """The latest lost work, if there is any that no other window is offering."""
        self._release_offer()
        with suppress(OSError):  # another window may be tidying the folder
            for snapshot in sorted(self._folder.glob(f"[!.]*{SUFFIX}"), key=os.path.getmtime)[::-1]:
                if (lock := _lock_for(snapshot)).tryLock(0):
                    self._offered = snapshot, lock
                    break
        text = tr("lrviz did not close properly last time. Your unsaved work was kept.")
        buttons = ((tr("Restore it"), self._restore), (tr("Discard it"), self._discard))
        self._session.notices.stand(Notice(text, buttons, "warning") if self._offered else None)

    def shut_down(self) -> None:
        """On a proper close: the user has saved, or chosen not to."""
        self._timer.stop()
        self._worker.stop()
        self._release_offer()
        self._drop_adopted()
        _remove(self._snapshot, self._lock)

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, so a long drag is saved as it goes
            self._timer.start()

    def _save(self) -> None:
        if self._writing:
            self._schedule()
        elif self._session.document.unsaved:
            with suppress(OSError):  # the write will say what is wrong
                self._folder.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            self._writing = True
            write = partial(write_lecture, self._session.document.lecture, self._snapshot)
            self._worker.submit(write, partial(self._saved, len(self._adopted)))
        else:
            _remove(self._snapshot, self._lock)

    def _saved(self, adopted: int, _: None) -> None:
        self._writing = False
        if adopted == len(self._adopted):  # this window's snapshot now holds the restored work
            self._drop_adopted()

    def _fail(self, error: Exception) -> None:
        self._writing = False
        if not self._warned:
            self._warned = True
            text = tr("Work is not being kept against a crash. {reason}", reason=error)
            self._session.notices.warn(text)

    def _restore(self) -> None:
        if self._offered:
            read = partial(read_lecture, self._offered[0])
            self._session.tasks.start(tr("Restoring…"), read, self._restored)

    def _restored(self, lecture: Lecture) -> None:
        if self._offered:
            self._adopted.append(self._offered)
            self._offered = None
        self._session.document.recover(lecture)
        self.offer()

    def _discard(self) -> None:
        if self._offered:
            _remove(*self._offered)
        self.offer()

    def _release_offer(self) -> None:
        if self._offered:
            self._offered[1].unlock()
            self._offered = None

    def _drop_adopted(self) -> None:
        while self._adopted:
            _remove(*self._adopted.pop())


def _remove(snapshot: Path, lock: QLockFile) -> None:
    with suppress(OSError):
        snapshot.unlink(missing_ok=True)
    lock.unlock()
