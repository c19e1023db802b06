"""Long jobs that the user starts, such as loading and exporting: with progress, and Cancel."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from lrviz.core.words import tr
from lrviz.ui.state.notices import Notice, Notices
from lrviz.ui.state.worker import Worker

Result = TypeVar("Result")


class _Task(NamedTuple):
    text: str
    submit: Callable[[], None]
    tidy: Callable[[], None] | None
    writes: bool


class Tasks(QObject):
    """They run in turn, so that opening a file never abandons a save or an export."""

    failed = Signal()
    ended = Signal()  # one task, however that came about

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self.worker = Worker(self._fail)
        self._queue: deque[_Task] = deque()
        self._running = False
        self._stay: Callable[[], None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def writing(self) -> bool:
        return any(task.writes for task in self._queue)

    def start(
        self,
        text: str,
        job: Callable[[], Result],
        done: Callable[[Result], None],
        tidy: Callable[[], None] | None = None,
        writes: bool = False,
    ) -> None:
        """`tidy` is called however the job ends. Quitting waits for a job that `writes`."""
        submit = partial(self.worker.submit, job, lambda result: self._end(partial(done, result)))
        self._queue.append(_Task(text, submit, tidy, writes))
        self._go_on()

    def cancel(self) -> None:
        if self._running:
            self.worker.cancel()
            self._end(partial(self._notices.say, tr("Cancelled.")))

    def tell_of_closing(self, stay: Callable[[], None] | None) -> None:
        """Say that the window closes after these tasks, unless `stay` is called; or unsay it."""
        self._stay = stay
        self._go_on()

    def shut_down(self) -> None:
        self.worker.stop()
        while self._queue:
            if tidy := self._queue.popleft().tidy:
                tidy()

    def _go_on(self) -> None:
        if not self._queue:
            self._notices.work(None)
            return
        task, cancel = self._queue[0], (tr("Cancel"), self.cancel)
        if self._stay:
            text = tr("{task} The window will close when this is done.", task=task.text)
            self._notices.work(Notice(text, ((tr("Stay open"), self._stay), cancel)))
        else:
            self._notices.work(Notice(task.text, (cancel,)))
        if not self._running:
            self._running = True
            task.submit()

    def _end(self, then: Callable[[], None]) -> None:
        """The next task begins only after `then`, whose effects it may need."""
        if tidy := self._queue.popleft().tidy:
            tidy()
        self._running = False
        try:
            then()
        finally:
            self._go_on()
            self.ended.emit()

    def _fail(self, error: Exception) -> None:
        self.failed.emit()
        self._end(partial(self._notices.report, error))
