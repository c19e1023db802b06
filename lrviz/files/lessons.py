"""The built-in lessons: ordinary lecture files, named `lecture-order-name.lrviz`."""

import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

import msgspec

from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Segment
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
        return replace(
            lecture, title=tr(lecture.title), scenes=tuple(map(_translated, lecture.scenes))
        )


def _translated(scene: Scene) -> Scene:
    run, *pinned = (
        replace(run, segments=tuple(map(_with_translated_names, run.segments)))
        for run in (scene.run, *scene.pinned)
    )
    words = replace(scene, title=tr(scene.title), caption=tr(scene.caption))
    return replace(words, run=run, pinned=tuple(pinned))


def _with_translated_names(segment: Segment) -> Segment:
    data = segment.setup.data
    inputs, classes = (tuple(map(tr, names)) for names in (data.inputs, data.classes))
    data = replace(data, inputs=inputs, classes=classes, label=tr(data.label), name=tr(data.name))
    return replace(segment, setup=replace(segment.setup, data=data))


@cache
def lessons() -> dict[str, Lesson]:
    """By name, in teaching order."""
    found = sorted(files("lrviz.assets").joinpath("lessons").iterdir(), key=lambda file: file.name)
    named = ((re.fullmatch(r"(\d)-\d+-(.+)\.lrviz", file.name), file) for file in found)
    return {match[2]: Lesson(int(match[1]), file) for match, file in named if match}
