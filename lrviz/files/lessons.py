"""The built-in lessons: ordinary lecture files, named `lecture-order-name.lrviz`."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import naming
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import later, tr
from lrviz.files.lectures.reader import decode

COURSE = {
    1: later("Lecture one: from a line to gradient descent"),
    2: later("Lecture two: likelihood and softmax"),
}


class _Cover(msgspec.Struct):
    title: str


@dataclass(frozen=True)
class Lesson:
    lecture: int
    file: Traversable

    @property
    def title(self) -> str:
        return tr(msgspec.json.decode(self.file.read_bytes(), type=_Cover).title)

    def open(self) -> Lecture:
        """In the user's language."""
        lecture = decode(self.file.read_bytes(), self.file.name)
        rename = naming(_with_translated_names)
        beats = tuple(_translated(beat).with_setups(rename) for beat in lecture.beats)
        return replace(lecture, title=tr(lecture.title), beats=beats)


def _translated(beat: Scene) -> Scene:
    return replace(beat, title=tr(beat.title), caption=tr(beat.caption), notes=tr(beat.notes))


def _with_translated_names(data: Dataset) -> Dataset:
    inputs, classes = (tuple(map(tr, names)) for names in (data.inputs, data.classes))
    return replace(data, inputs=inputs, classes=classes, label=tr(data.label), name=tr(data.name))


@cache
def lessons() -> dict[str, Lesson]:
    """By name, in teaching order."""
    found = sorted(files("lrviz.assets").joinpath("lessons").iterdir(), key=lambda file: file.name)
    named = ((re.fullmatch(r"(\d)-\d+-(.+)\.lrviz", file.name), file) for file in found)
    return {match[2]: Lesson(int(match[1]), file) for match, file in named if match}
