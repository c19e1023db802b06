"""Background work: one thread that runs jobs in turn, and drops those that have gone stale."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lrviz.core.progress import Cancelled, listening

Result = TypeVar("Result")


class Worker(QObject):
    """Each job carries the generation at which it was submitted; `cancel` starts a new one."""

    progressed = Signal(float)
    _answered = Signal(int, object)  # a generation, and a call to make

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        super().__init__()
        self._failed = failed
        self._generation = self._job_generation = 0
        self._reported_at = 0.0
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._serve, name="lrviz worker", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Result], done: Callable[[Result], None]) -> None:
        """Run `job` in the background, then `done` with its result on the GUI thread."""
        if self._thread.is_alive():
            self._jobs.put(partial(self._run, self._generation, job, done))

    def on_gui_thread(self, call: Callable[[], Result]) -> Result:
        """For use inside a job: have the GUI thread make a call, and wait for its result."""
        generation, results, finished = self._job_generation, [], threading.Event()

        def make() -> None:
            try:
                results.append(call())
            finally:
                finished.set()

        self._answered.emit(generation, make)
        while not finished.wait(0.02):
            self._check(generation, None)
        if not results:
            raise RuntimeError("The GUI thread's part of the job failed.")
        return results[0]

    def wait(self) -> None:
        """Until the jobs submitted so far have run. None of them may need the GUI thread."""
        if self._thread.is_alive():
            reached = threading.Event()
            self._jobs.put(reached.set)
            reached.wait()

    def cancel(self) -> None:
        self._generation += 1

    def stop(self) -> None:
        self.cancel()
        self._jobs.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()
            del job  # or its data would be held while idle

    def _run(
        self, generation: int, job: Callable[[], Result], done: Callable[[Result], None]
    ) -> None:
        self._job_generation = generation
        try:
            self._check(generation, None)
            with listening(partial(self._check, generation)):
                answer = partial(done, job())
        except Cancelled:
            return
        except Exception as error:
            answer = partial(self._failed, error)
        self._answered.emit(generation, answer)

    def _check(self, generation: int, fraction: float | None) -> None:
        if generation != self._generation:
            raise Cancelled
        # Seldom: each report wakes the GUI thread, which must then wait for the GIL.
        if fraction is not None and monotonic() > self._reported_at + 0.05:
            self._reported_at = monotonic()
            self.progressed.emit(fraction)

    def _deliver(self, generation: int, answer: Callable[[], None]) -> None:
        if generation == self._generation:
            answer()
