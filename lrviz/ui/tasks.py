"""Long jobs that the user starts, such as loading and exporting: with progress, and Cancel."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject

from lrviz.core.words import tr
from lrviz.ui.notices import Notice, Notices
from lrviz.ui.worker import Worker

Result = TypeVar("Result")


class Tasks(QObject):
    """They run in turn, so that opening a file never abandons a save or an export."""

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self.worker = Worker(self._fail)
        self._queue: deque[tuple[str, Callable[[], None], Callable[[], None] | None]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def start(
        self,
        text: str,
        job: Callable[[], Result],
        done: Callable[[Result], None],
        tidy: Callable[[], None] | None = None,
    ) -> None:
        """`tidy` is called however the job ends."""

        def finish(result: Result) -> None:
            self._end()
            done(result)

        self._queue.append((text, partial(self.worker.submit, job, finish), tidy))
        if len(self._queue) == 1:
            self._begin()

    def cancel(self) -> None:
        if self._queue:
            self.worker.cancel()
            self._end()

    def shut_down(self) -> None:
        self.worker.stop()
        while self._queue:
            self.cancel()

    def _begin(self) -> None:
        text, submit, _ = self._queue[0]
        self._notices.work(Notice(text, ((tr("Cancel"), self.cancel),)))
        submit()

    def _end(self) -> None:
        if tidy := self._queue.popleft()[2]:
            tidy()
        self._begin() if self._queue else self._notices.work(None)

    def _fail(self, error: Exception) -> None:
        self._end()
        self._notices.report(error)
