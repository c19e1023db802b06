"""Moves the cursor: by playing, stepping and scrubbing. It asks the worker for one frame at a time.

A thread that loops over small arrays starves the GUI thread of the GIL. So the worker is given a
burst of steps only once a frame has been painted, and must answer before the next is due.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from lrviz.core.frame import Frame
from lrviz.core.scene import Scene
from lrviz.core.status import Status
from lrviz.core.trace import MAX_STEPS
from lrviz.core.training import Trainer
from lrviz.ui.document import Document
from lrviz.ui.worker import Worker

TICK = 1 / 60
_EVERY_ENDING = frozenset(Status)

# Works out, on the worker's thread, what one view needs beyond the frame itself.
Preparer = Callable[[Frame, Trainer], object]


@dataclass(frozen=True)
class _Order:
    scene: Scene
    preparers: dict[str, Preparer]
    solve: bool
    step: int
    deadline: float
    stop_at: frozenset[Status]


@dataclass(frozen=True)
class _Answer:
    frame: Frame
    prepared: dict[str, object]
    halted: bool
    overhead: float  # seconds spent on other things than steps


class Player(QObject):
    framed = Signal()  # `frame` and `prepared` are new
    toggled = Signal()  # `playing` changed
    began_solving = Signal()
    failed = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._trainer = Trainer()
        self._worker = Worker(self._fail)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self.preparers: Callable[[], dict[str, Preparer]] = dict
        self.frame: Frame | None = None
        self.prepared: dict[str, object] = {}
        self.playing = False

        self._asked = False  # the worker has an order
        self._answer: _Answer | None = None  # waiting for the next tick
        self._stale = True  # the frame on show is not of the present scene
        self._target: int | None = None  # the step to reach: at once or, if playing, to pause at
        self._solve: Callable[[Scene], None] | None = None  # what to do with a solution
        self._stop_at = _EVERY_ENDING
        self._deferred: Callable[[], object] | None = None
        self._owed = self._clock = self._shown_at = self._overhead = 0.0

        document.edited.connect(self._on_edit)
        document.replaced.connect(self._on_replacement)
        document.displayed.connect(self.refresh)

    @property
    def settled(self) -> bool:
        """Whether the frame on show is the last word."""
        waiting = self._asked or self._answer or self._solve or self._target is not None
        return not (self.playing or self._stale or waiting)

    @property
    def solving(self) -> bool:
        return self._solve is not None

    def play(self, to: int | None = None) -> None:
        """Until the run ends by itself, or to the step `to`. From an ending, go on past it."""
        run = self._document.scene.run
        numbers = self.frame.numbers if self.frame and self.frame.scene.run is run else None
        self._stop_at = _EVERY_ENDING if to is None else frozenset([Status.DIVERGED])
        if to is None and numbers and numbers.verdict.ended and run.segment is run.segments[-1]:
            if numbers.verdict.status in (Status.CONVERGED, Status.DIVERGED):
                return
            self._stop_at -= {numbers.verdict.status}
        if run.latest.trainable and (to is None or to > run.step):
            self._target, self._owed, self._clock = to, float(to is None), perf_counter()
            self._set_playing(True)
            self._wake()

    def pause(self) -> None:
        if self.playing:
            self._target = None
            self._set_playing(False)

    def toggle(self) -> None:
        self.pause() if self.playing else self.play()

    def step(self, by: int) -> None:
        self.pause()
        self.seek((self._document.scene.run.step if self._target is None else self._target) + by)

    def seek(self, step: int) -> None:
        self.pause()
        self._target = max(step, 0)
        self._wake()

    def solve(self) -> None:
        self.pause()
        self._drop_order()
        self._begin_solving(self._document.commit)

    def abandon(self) -> None:
        """Give up a long solve."""
        self._drop_order()
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        self._wake()

    def throttle(self, edit: Callable[[], object]) -> None:
        """Make a drag's latest edit once the one before is on screen, so that none starves."""
        self._deferred = edit
        if not (self._asked or self._answer or self._stale):
            self.flush()

    def flush(self) -> None:
        edit, self._deferred = self._deferred, None
        if edit:
            edit()

    def shut_down(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._worker.stop()

    def _speed(self) -> float:
        """Steps a second. "auto" quickens as the slope flattens and as the run grows long."""
        scene, numbers = self._document.scene, self.frame and self.frame.numbers
        if scene.display.speed != "auto":
            return 1e12 if scene.display.speed == "max" else scene.display.speed
        if scene.setup.descent.optimizer == "newton":
            return 1.5
        slope = numbers.slope if numbers else 1.0
        return max(
            10, 1.4 / max(slope, 1e-6), (scene.run.step - scene.run.segment.first - 20) / 1.5
        )

    def _set_playing(self, playing: bool) -> None:
        self.playing = playing
        self.toggled.emit()

    def _on_edit(self) -> None:
        playing_to = self._target if self.playing else None
        self._drop_order()
        self._target = playing_to
        if playing_to is None:
            self._stop_at = _EVERY_ENDING
        if self._document.scene.display.live_fit:
            self._begin_solving(lambda scene: self._document.move(scene.run))
        self.refresh()

    def _begin_solving(self, adopt: Callable[[Scene], None]) -> None:
        if self._document.scene.setup.trainable:
            self._solve = adopt
            self.began_solving.emit()
        self.refresh()

    def _on_replacement(self) -> None:
        self.pause()
        self._drop_order()
        self.refresh()

    def _drop_order(self) -> None:
        self._worker.cancel()
        self._asked, self._answer = False, None
        self._target = self._solve = self._deferred = None

    def _wake(self, delay: float = 0.0) -> None:
        self._timer.start(max(0, round(1000 * delay)))

    def _tick(self) -> None:
        if self._answer:
            if (early := self._shown_at + TICK - perf_counter()) > 0.002:
                self._wake(early - 0.001)
                return
            self._show(self._answer)
        if not self._asked:
            self._ask()

    def _ask(self) -> None:
        scene, now = self._document.scene, perf_counter()
        step, stop_at = scene.run.step, frozenset[Status]()
        if self.playing:
            speed = self._speed()
            self._owed += speed * min(now - self._clock, max(0.1, 1 / speed))
            due, self._owed = divmod(self._owed, 1)
            self._clock, stop_at = now, self._stop_at
            step = min(step + int(due), self._target or scene.run.last + MAX_STEPS)
            if step == scene.run.step and not self._stale:
                self._wake((1 - self._owed) / speed + 0.001)
        elif self._target is not None:
            step = self._target
            if step == scene.run.step:
                self._target = None
        if step == scene.run.step and not self._stale:
            return
        # Where a frame's numbers take long, so should its burst, or few steps would be taken.
        deadline = max(self._shown_at + TICK - self._overhead - 0.0015, now + 1.5 * self._overhead)
        order = _Order(scene, self.preparers(), self.solving, step, deadline, stop_at)
        self._asked, self._stale = True, False
        self._worker.submit(partial(_work, self._trainer, order), partial(self._receive, order))

    def _receive(self, order: _Order, answer: _Answer) -> None:
        self._asked, self._overhead = False, min(answer.overhead, 0.05)
        if order.solve and self._solve:
            adopt, self._solve = self._solve, None
            deferred = self._deferred
            adopt(replace(self._document.scene, run=answer.frame.scene.run))
            self._solve, self._deferred = None, deferred
        if answer.halted and order.stop_at:
            self.pause()
        elif answer.halted and self._target == order.step:
            self._target = None
        self._answer = answer
        self._tick()

    def _show(self, answer: _Answer) -> None:
        self._answer, self._shown_at = None, perf_counter()
        run = answer.frame.scene.run
        self._document.move(run)
        if run.step == self._target:
            self.pause()
            self._target = None
        # With the display as it is now, or a zoom made meanwhile would flick back.
        self.frame = replace(answer.frame, scene=self._document.scene)
        self.prepared = answer.prepared
        self.framed.emit()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        self.flush()

    def _fail(self, error: Exception) -> None:
        self.pause()
        self._drop_order()
        self.failed.emit(error)


def _work(trainer: Trainer, order: _Order) -> _Answer:
    run, halted = order.scene.run, False
    if order.solve:
        run = trainer.solve(run)
    elif order.step != run.step:
        before = run.step
        run = trainer.seek(run, order.step, order.deadline, order.stop_at)
        halted = trainer.walk(run).halted if run.setup.trainable else run.step == before
    began = perf_counter()
    frame, prepared = prepared_frame(replace(order.scene, run=run), trainer, order.preparers)
    return _Answer(frame, prepared, halted, perf_counter() - began)


def prepared_frame(
    scene: Scene, trainer: Trainer, preparers: dict[str, Preparer]
) -> tuple[Frame, dict[str, object]]:
    frame = Frame.of(scene, trainer)
    wanted = preparers.items() if frame.numbers else ()
    return frame, {name: prepare(frame, trainer) for name, prepare in wanted}
