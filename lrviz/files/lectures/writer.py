"""Saving a lecture."""

from pathlib import Path
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from lrviz.core.model.dataset import Block, Dataset
from lrviz.core.progress import report
from lrviz.core.run.lecture import Beats, Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run, State
from lrviz.files.atomic import replacing
from lrviz.files.lectures.reader import digest, lecture_bytes, too_large
from lrviz.files.lectures.schema import (
    MAX_BYTES,
    VERSION,
    StoredBeat,
    StoredBlock,
    StoredData,
    StoredDescent,
    StoredDisplay,
    StoredGoal,
    StoredInk,
    StoredLecture,
    StoredModel,
    StoredRun,
    StoredScene,
    StoredSegment,
    StoredState,
    StoredTable,
)
from lrviz.files.lectures.settings import stored_fields

# Recovery saves after every edit, and most blocks are the same as last time.
_encoded: WeakKeyDictionary[Block, msgspec.Raw] = WeakKeyDictionary()


class ChangedElsewhereError(Exception):
    """The file is not the one that was read or written last."""


def write_lecture(lecture: Lecture, path: Path, expected: bytes | None = None) -> bytes:
    """Gives what it wrote. `expected` is the digest of the only version that it may replace."""
    content = encode(lecture)
    if len(content) > MAX_BYTES:
        raise too_large(path)
    with replacing(path) as draft:
        draft.write_bytes(content)
        if expected and path.exists() and digest(lecture_bytes(path)) != expected:
            raise ChangedElsewhereError
    return content


def encode(lecture: Lecture) -> bytes:
    numbered: dict[Dataset, int] = {}
    images: dict[bytes, int] = {}
    scenes = [_scene(lecture.beats_of(i), numbered, images) for i in range(len(lecture.spans))]
    unlisted = _scene((lecture.unlisted,), numbered, images) if lecture.unlisted else None
    blocks: dict[Block, int] = {}
    datasets = [
        StoredData(
            data.inputs,
            data.classes,
            [blocks.setdefault(block, len(blocks)) for block in data.blocks],
            data.label,
            data.name,
            data.credit,
            data.levels,
            StoredTable(*data.provenance) if data.provenance else None,
        )
        for data in numbered
    ]
    stored = StoredLecture(
        "lrviz",
        VERSION,
        title=lecture.title,
        position=lecture.scene_index,
        beat=lecture.position - lecture.span.start,
        scenes=scenes,
        unlisted=unlisted,
        datasets=datasets,
        blocks=list(map(_block, blocks)),
        images=tuple(images),
    )
    return msgspec.json.encode(stored) + b"\n"


def _block(block: Block) -> msgspec.Raw:
    if block not in _encoded:
        report()
        stored = StoredBlock(block.x.T.tolist(), block.y.tolist(), block.holdout_ranks.tolist())
        _encoded[block] = msgspec.Raw(msgspec.json.encode(stored))
    return _encoded[block]


def _scene(beats: Beats, datasets: dict[Dataset, int], images: dict[bytes, int]) -> StoredScene:
    first, *later = (_beat(beat, datasets, images) for beat in beats)
    return StoredScene(title=beats[0].title, beats=tuple(later), **msgspec.structs.asdict(first))


def _beat(beat: Scene, datasets: dict[Dataset, int], images: dict[bytes, int]) -> StoredBeat:
    return StoredBeat(
        caption=beat.caption,
        notes=beat.notes,
        images={name: images.setdefault(content, len(images)) for name, content in beat.images},
        play_to=beat.play_to,
        display=StoredDisplay(**stored_fields(beat.display)),
        run=_run(beat.run, datasets),
        pinned=tuple(_run(run, datasets) for run in beat.pinned),
        ink=tuple(StoredInk(*stroke) for stroke in beat.ink),
        cases=beat.typed_cases,
        goal=StoredGoal(*beat.goal) if beat.goal else None,
        is_answer=beat.is_answer,
        unanswered=_beat(beat.unanswered, datasets, images) if beat.unanswered else None,
        macros=beat.macros,
    )


def _run(run: Run, datasets: dict[Dataset, int]) -> StoredRun:
    segments = []
    for segment, (_, costs) in zip(run.segments, run.curves(), strict=True):
        kept = segment.record.checkpoints_to(len(costs) - 1)
        states = [part for _, state in kept for part in (state.theta, *state.memory)]
        setup = segment.setup
        segments.append(
            StoredSegment(
                datasets.setdefault(setup.data, len(datasets)),
                StoredModel(**stored_fields(setup.model)),
                StoredDescent(**stored_fields(setup.descent)),
                segment.first,
                _state(segment.start),
                costs.astype("<f8").tobytes(),
                tuple(offset for offset, _ in kept),
                np.array(states, "<f8").tobytes(),
                segment.cause,
            )
        )
    return StoredRun(segments, run.step, _state(run.state))


def _state(state: State) -> StoredState:
    theta, *memory = (part.ravel().tolist() for part in (state.theta, *state.memory))
    return StoredState(theta, tuple(memory))
