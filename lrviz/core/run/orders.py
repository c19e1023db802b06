"""One burst of the background worker's: what it is asked for, and what it answers."""

from dataclasses import dataclass, replace
from time import perf_counter

from lrviz.core.run.frame import Frame, Prepared, Preparer, prepared_frame
from lrviz.core.run.scene import Scene
from lrviz.core.run.status import Status
from lrviz.core.run.trainer import Trainer


@dataclass(frozen=True)
class Answer:
    frame: Frame
    prepared: Prepared
    halted: bool  # the run can go no further, or has met an ending to stop at
    overhead: float  # seconds spent on other things than steps


@dataclass(frozen=True)
class Order:
    scene: Scene
    preparers: tuple[Preparer, ...]
    solve: bool  # else, go towards `step`
    step: int
    deadline: float
    stop_at: frozenset[Status]

    def carry_out(self, trainer: Trainer) -> Answer:
        run, halted = self.scene.run, False
        if self.solve:
            run = trainer.solve(run)
        elif self.step != run.step:
            before = run.step
            run = trainer.seek(run, self.step, self.deadline, self.stop_at)
            halted = trainer.stepper(run).halted if run.setup.trainable else run.step == before
        began = perf_counter()
        frame, prepared = prepared_frame(replace(self.scene, run=run), trainer, self.preparers)
        return Answer(frame, prepared, halted, perf_counter() - began)
