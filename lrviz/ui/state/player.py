"""Moves the cursor: by playing, stepping and scrubbing. It asks the worker for one frame at a time.

A thread that loops over small arrays starves the GUI thread of the GIL. So the worker is given a
burst of steps only once a frame has been painted, and must answer before the next is due.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from lrviz.core.run import endings
from lrviz.core.run.frame import Frame, Numbers, Prepared, Preparer
from lrviz.core.run.orders import Answer, Order
from lrviz.core.run.pace import FLAT_OUT, Pace, speed
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trace import MAX_STEPS, Run
from lrviz.core.run.trainer import Trainer
from lrviz.ui.state.document import Document
from lrviz.ui.state.worker import Worker

TICK = 1 / 60  # seconds, as are the next three
_TIMER_SLACK = 0.001
_HANDOVER = 0.0015  # for an answer to reach the GUI thread
_MOST_OVERHEAD = 0.05
_EVERY_ENDING = frozenset(Status)


@dataclass(frozen=True)
class _Paused:
    pass


@dataclass(frozen=True)
class _Seeking:
    to: int


@dataclass(frozen=True)
class _Playing:
    to: int | None
    stop_at: frozenset[Status]
    pace: Pace
    is_hurried: bool = False


_Motion = _Paused | _Seeking | _Playing


@dataclass(frozen=True)
class _Solving:
    adopt: Callable[[Scene], None]  # what to do with the solution
    then: _Motion


class Player(QObject):
    framed = Signal()  # `frame` and `prepared` are new
    toggled = Signal()  # `playing` changed
    began_solving = Signal()
    failed = Signal(object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._trainer = Trainer(is_hurried=True)
        self._worker = Worker(self._fail)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._subscriptions: dict[object, tuple[Preparer, ...]] = {}
        self.frame: Frame | None = None
        self.prepared: Prepared = {}

        self._state: _Motion | _Solving = _Paused()
        self._pending: Order | Answer | None = None  # with the worker, or waiting for its tick
        self._stale = True  # the frame on show is not of the present scene
        self._deferred: Callable[[], object] | None = None
        self._shown_at = self._overhead = 0.0
        self._ending: Frame | None = None  # the last frame at which the run had ended
        self._run: Run = document.scene.run  # as it was before the edit that is being announced

        document.edited.connect(self._on_edit)
        document.replaced.connect(self._on_replacement)
        document.displayed.connect(self.refresh)

    @property
    def playing(self) -> bool:
        return isinstance(self._motion, _Playing)

    @property
    def solving(self) -> bool:
        return isinstance(self._state, _Solving)

    @property
    def settled(self) -> bool:
        """Whether the frame on show is the last word."""
        return isinstance(self._state, _Paused) and not (self._stale or self._pending)

    def subscribe(self, owner: object, preparers: Iterable[Preparer]) -> None:
        """Have these worked out with every frame, in place of the owner's last."""
        wanted = tuple(preparers)
        if wanted != self._subscriptions.get(owner):
            self._subscriptions[owner] = wanted
            self.refresh()

    def unsubscribe(self, owner: object) -> None:
        self._subscriptions.pop(owner, None)

    def play(self, to: int | None = None) -> None:
        """Until the run ends by itself, or to the step `to`. From an ending, go on past it."""
        run, numbers = self._document.scene.run, self._numbers
        goal = self._document.scene.goal
        if to is None and goal and (goal.last_step or 0) > run.step:
            to = goal.last_step  # or the moment at which it was met would flash by
        stop_at = _EVERY_ENDING if to is None else frozenset([Status.DIVERGED])
        if to is None and numbers and numbers.verdict.ended and run.segment is run.segments[-1]:
            if numbers.verdict.status in (Status.CONVERGED, Status.DIVERGED):
                return
            stop_at -= {numbers.verdict.status}
        if run.latest.trainable and (to is None or to > run.step):
            # A press of Play is answered with a step at once; a scene shows its start first.
            self._move(_Playing(to, stop_at, Pace(perf_counter(), owed=1 if to is None else 0)))
            self._wake()

    def finish(self) -> bool:
        """Bring what is playing to its end at once. False if there is nothing left to hurry."""
        motion = self._motion
        if not isinstance(motion, _Playing) or motion.is_hurried:
            return False
        if motion.to is None:
            self._move(replace(motion, is_hurried=True))
            self._wake()
        else:
            self.seek(motion.to)
        return True

    def pause(self) -> None:
        if self.playing:
            self._move(_Paused())

    def toggle(self) -> None:
        run = self._document.scene.run
        if self.playing and endings.has_new_descent(run):  # Space has ended the typing of an α.
            self.play_again()
        elif self.playing:
            self.pause()
        elif self._ending and endings.is_finished(run, self._ending):
            self.play_again()
        else:
            self.play()

    def play_again(self) -> None:
        """Play from step 0, over a ghost of the old run if the settings for descent are new."""
        self._document.show(live_fit=False)
        self._document.commit(endings.started_again(self._document.scene, self._ending))
        self.play()

    def step(self, by: int) -> None:
        motion = self._motion
        self.seek(
            by + (motion.to if isinstance(motion, _Seeking) else self._document.scene.run.step)
        )

    def seek(self, step: int) -> None:
        self._move(_Seeking(max(step, 0)))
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
        if not (self._pending or self._stale):
            self.flush()

    def flush(self) -> None:
        edit, self._deferred = self._deferred, None
        if edit:
            edit()

    def shut_down(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._worker.stop()

    @property
    def _numbers(self) -> Numbers | None:
        """Unless the frame on show is of another run."""
        frame = self.frame
        return frame.numbers if frame and frame.scene.run is self._document.scene.run else None

    @property
    def _motion(self) -> _Motion:
        return self._state.then if isinstance(self._state, _Solving) else self._state

    def _move(self, motion: _Motion) -> None:
        """A solve that is under way goes first."""
        state, was_playing = self._state, self.playing
        self._state = replace(state, then=motion) if isinstance(state, _Solving) else motion
        if self.playing != was_playing:
            self.toggled.emit()

    def _on_edit(self) -> None:
        scene = self._document.scene
        was_solved = (self._run.is_solved or self.solving) and isinstance(self._motion, _Paused)
        stays_solved = was_solved and endings.stays_solved(self._run, scene)
        self._run = scene.run
        self._drop_order()
        if isinstance(self._state, _Playing) and self._state.to is None:
            self._state = replace(self._state, stop_at=_EVERY_ENDING)
        if stays_solved or scene.display.live_fit:
            self._begin_solving(lambda solved: self._move_cursor(solved.run))
        self.refresh()

    def _move_cursor(self, run: Run) -> None:
        self._run = run
        self._document.move(run)

    def _begin_solving(self, adopt: Callable[[Scene], None]) -> None:
        if self._document.scene.setup.trainable:
            self._state = _Solving(adopt, self._motion)
            self.began_solving.emit()
        self.refresh()

    def _on_replacement(self) -> None:
        self._run = self._document.scene.run
        self._ending = None
        self.pause()
        self.abandon()

    def _drop_order(self) -> None:
        """Play goes on, but a solve or a seek was for the scene as it was."""
        self._worker.cancel()
        self._state = self._motion if self.playing else _Paused()
        self._pending = self._deferred = None

    def _wake(self, delay: float = 0.0) -> None:
        self._timer.start(max(0, round(1000 * delay)))

    def _tick(self) -> None:
        if isinstance(self._pending, Answer):
            if (early := self._shown_at + TICK - perf_counter()) > 2 * _TIMER_SLACK:
                self._wake(early - _TIMER_SLACK)
                return
            self._show(self._pending)
        if not self._pending:
            self._ask()

    def _ask(self) -> None:
        scene, motion, now = self._document.scene, self._motion, perf_counter()
        step, stop_at = scene.run.step, frozenset[Status]()
        if isinstance(motion, _Playing):
            rate, stop_at = speed(scene, self._numbers), motion.stop_at
            rate = FLAT_OUT if motion.is_hurried else rate
            step = min(step + motion.pace.due(now, rate), motion.to or scene.run.last + MAX_STEPS)
            if step == scene.run.step and not self._stale:
                self._wake(motion.pace.wait(rate) + _TIMER_SLACK)
        elif isinstance(motion, _Seeking):
            step = motion.to
            if step == scene.run.step:
                self._move(_Paused())
        if step == scene.run.step and not self._stale:
            return
        # Where a frame's numbers take long, so should its burst, or few steps would be taken.
        next_frame = self._shown_at + TICK - self._overhead - _HANDOVER
        deadline = max(next_frame, now + 1.5 * self._overhead)
        preparers = tuple(dict.fromkeys(chain.from_iterable(self._subscriptions.values())))
        order = Order(scene, preparers, self.solving, step, deadline, stop_at)
        self._pending, self._stale = order, False
        self._worker.submit(partial(order.carry_out, self._trainer), partial(self._receive, order))

    def _receive(self, order: Order, answer: Answer) -> None:
        self._overhead = min(answer.overhead, _MOST_OVERHEAD)
        if order.solve and isinstance(self._state, _Solving):
            deferred = self._deferred
            self._state.adopt(replace(self._document.scene, run=answer.frame.scene.run))
            self._state, self._deferred = self._motion, deferred
        if answer.halted and order.stop_at:
            self.pause()
        elif answer.halted and self._motion == _Seeking(order.step):
            self._move(_Paused())
        self._pending = answer
        self._tick()

    def _show(self, answer: Answer) -> None:
        self._pending, self._shown_at = None, perf_counter()
        run, motion = answer.frame.scene.run, self._motion
        self._move_cursor(run)
        if answer.frame.numbers and answer.frame.numbers.verdict.ended:
            self._ending = answer.frame
        if not isinstance(motion, _Paused) and run.step == motion.to:
            self._move(_Paused())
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
