"""A lesson's beats, found by their words, each with the model's numbers once it has played."""

import re

import numpy as np

from lrviz.core.explain.figures import figure, reading
from lrviz.core.model.features import expand
from lrviz.core.run.frame import Frame
from lrviz.core.run.trainer import Trainer
from lrviz.files.opening import open_lesson

DECIMAL = re.compile(r"[-−]?\d+\.\d+")


def frame_of(scene):
    return Frame.of(Trainer().played(scene), Trainer(), final=True)


class Beat:
    def __init__(self, scene):
        self.frame = frame_of(scene)
        self.scene, self.numbers, self.start = self.frame.scene, self.frame.numbers, scene.run
        self.setup, self.theta, self.J = scene.setup, self.scene.run.theta, self.numbers.cost
        self.x, self.y = self.setup.examples()
        self.X = expand(self.setup.terms, self.x).T
        self.accuracy, self.status = self.numbers.accuracy, self.numbers.verdict.status
        self.costs = self.scene.run.segment.record.costs[: self.scene.run.step + 1, 0]
        self.words = " ".join(f"{scene.title} {scene.caption} {scene.notes}".split())

    def __getitem__(self, name):
        return figure(name, self.frame)

    def to_digits(self, name, digits):
        return reading(name, self.frame).text(digits)

    def h(self, *inputs):
        return self.scene.probability(np.array([inputs], dtype=float))[0]

    def z(self, *inputs):
        return self.scene.log_odds(np.array([inputs], dtype=float))[0]


class Lesson:
    """It keeps a tally of the decimals, typed and not live, that have been checked."""

    def __init__(self, name):
        self.beats = list(map(Beat, open_lesson(name).lecture.beats))
        self._checked = set()

    def __call__(self, quote):
        return next(beat for beat in self.beats if quote in beat.words)

    def says(self, quote, *values):
        """The decimals in the quote are these values, to their last digit."""
        assert self(quote)
        for typed, value in zip(DECIMAL.findall(quote), np.hstack(values), strict=True):
            slack = 0.5 * 10.0 ** -len(typed.partition(".")[2])
            assert abs(float(typed.replace("−", "-")) - value) <= slack, f"{quote}: it is {value}"
            self._checked.add(typed)

    @property
    def unchecked(self):
        """A half is the usual threshold, and a challenge may repeat its goal."""
        return {
            typed
            for beat in self.beats
            for typed in DECIMAL.findall(beat.words)
            if typed not in (*self._checked, "0.5") and typed not in str(beat.scene.goal)
        }
