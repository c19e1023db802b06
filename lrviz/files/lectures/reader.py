"""Opening a lecture. It is data alone, and every value is checked before it is used."""

import hashlib
from dataclasses import replace
from itertools import chain, pairwise, starmap
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.arrays import Floats
from lrviz.core.explain.measures import measure
from lrviz.core.model.dataset import MAX_ROWS, Block, Dataset, Provenance
from lrviz.core.model.family import FAMILIES
from lrviz.core.model.features import FEATURES, Factor
from lrviz.core.model.penalty import PENALTIES
from lrviz.core.model.setup import MAX_WEIGHT, Descent, Model, Setup
from lrviz.core.progress import report
from lrviz.core.run.class_copy import with_answers_apart
from lrviz.core.run.goal import Condition, Goal
from lrviz.core.run.lecture import Beats, Lecture, as_scene
from lrviz.core.run.scene import Display, Image, Ink, Scene
from lrviz.core.run.trace import MAX_STEPS, Run, Segment, State
from lrviz.core.solver.optimisers import OPTIMISERS, optimiser_of
from lrviz.core.words import InputError, tr
from lrviz.files.access import contents, too_little_memory
from lrviz.files.lectures import schema
from lrviz.files.lectures.migrations import migrated
from lrviz.files.lectures.settings import program_fields

SUFFIX = ".lrviz"
_WIDEST = 1e110  # of a view's limits: the largest input, zoomed out


def read_lecture(path: Path) -> Lecture:
    return decode(lecture_bytes(path), path.name)


def lecture_bytes(path: Path) -> bytes:
    return contents(path, schema.MAX_BYTES, too_large(path))


def too_large(path: Path) -> InputError:
    return InputError(
        tr(
            "{name} is over {most} GB, the limit for a lecture. Use fewer or smaller tables.",
            name=path.name,
            most=schema.MAX_BYTES // 2**30,
        )
    )


def digest(content: bytes) -> bytes:
    """What tells one version of a file from another. Times of change can be coarse, or be reset."""
    return hashlib.sha256(content).digest()


def decode(content: bytes, name: str) -> Lecture:
    content = content.removeprefix(b"\xef\xbb\xbf")  # which Notepad adds
    try:
        version = msgspec.json.decode(content, type=schema.Header).version
        if version <= schema.VERSION:
            content = migrated(content, version)
            return _lecture(msgspec.json.decode(content, type=schema.StoredLecture[msgspec.Raw]))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            tr("{name} is damaged, or is not a lecture file: {reason}", name=name, reason=error)
        ) from error
    except MemoryError:
        raise too_little_memory(name) from None
    raise InputError(
        tr(
            "{name} was saved by a newer lrviz (format {version}). Upgrade lrviz to open it.",
            name=name,
            version=version,
        )
    )


def _require(condition: object, field: str) -> None:
    if not condition:
        raise ValueError(tr("“{field}” has an impossible value.", field=field))


def _lecture(stored: schema.StoredLecture[msgspec.Raw]) -> Lecture:
    blocks: list[Block] = []
    for raw in stored.blocks:
        report(len(blocks) / len(stored.blocks))
        blocks.append(_block(msgspec.json.decode(raw, type=schema.StoredBlock)))
    datasets = [_dataset(data, blocks) for data in stored.datasets]
    _require(stored.position < len(stored.scenes), "position")
    _require(stored.beat <= len(stored.scenes[stored.position].beats), "beat")

    def beats_of(scene: schema.StoredScene) -> Beats:
        beats = (_beat(beat, datasets, stored.images) for beat in (scene, *scene.beats))
        return as_scene(replace(beat, title=scene.title) for beat in beats)

    scenes = list(map(beats_of, stored.scenes))
    unlisted = None
    if stored.unlisted:
        unlisted = replace(beats_of(stored.unlisted)[0], follows_on=stored.beat > 0)
    position = sum(map(len, scenes[: stored.position])) + stored.beat
    beats = with_answers_apart(tuple(chain.from_iterable(scenes)))
    return Lecture(beats, position, stored.title, unlisted)


def _block(stored: schema.StoredBlock) -> Block:
    _require(stored.y and {len(stored.lots), *map(len, stored.x)} == {len(stored.y)}, "blocks")
    x = np.array(stored.x).reshape(-1, len(stored.y)).T.copy()
    return Block(x, np.array(stored.y, np.int8), np.array(stored.lots, np.uint8))


def _dataset(stored: schema.StoredData, every: list[Block]) -> Dataset:
    _require(max(stored.blocks, default=-1) < len(every), "blocks")
    blocks = tuple(every[index] for index in stored.blocks)
    table, categories = stored.table, tuple(sorted(stored.categories.items()))
    provenance = Provenance(table.name, table.fingerprint, table.options) if table else None
    names = stored.inputs, stored.classes, stored.label, stored.name, stored.credit
    data = Dataset(blocks, *names, categories, provenance)
    _require(len(data) <= MAX_ROWS, "blocks")
    _require(all(block.x.shape[1] == len(data.inputs) for block in blocks), "x")
    _require(all(block.y.max() < len(data.classes) for block in blocks), "y")
    for j, levels in categories:
        _require(
            j < len(data.inputs) and np.isin(data.x[:, j], range(len(levels))).all(), "categories"
        )
    return data


def _beat(stored: schema.StoredBeat, datasets: list[Dataset], images: tuple[bytes, ...]) -> Scene:
    display = Display(**program_fields(stored.display))
    for limits in filter(None, (display.limits, display.landscape_limits)):
        left, right, bottom, top = limits
        _require(left < right and bottom < top and max(map(abs, limits)) < _WIDEST, "window")
    _require(len(set(display.axes)) == len(display.axes), "axes")
    _require(len(set(display.views)) == 3, "views")
    _require(len(set(display.enlarged)) == len(display.enlarged), "enlarged")
    run, *pinned = (_run(run, datasets) for run in (stored.run, *stored.pinned))
    _require(max(stored.images.values(), default=-1) < len(images), "images")
    if goal := stored.goal:
        _require(all(measure(Condition.of(text).figure) for text in goal.conditions), "goal")
    return Scene(
        run,
        display,
        tuple(pinned),
        caption=stored.caption,
        play_to=stored.play_to,
        notes=stored.notes,
        images=tuple(Image(name, images[index]) for name, index in stored.images.items()),
        ink=tuple(Ink(each.surface, each.points, each.anchor) for each in stored.ink),
        typed_cases=stored.cases,
        goal=Goal(goal.conditions, goal.allowed) if goal else None,
        is_answer=stored.is_answer,
        unanswered=_beat(stored.unanswered, datasets, images) if stored.unanswered else None,
        macros=stored.macros,
    )


def _run(stored: schema.StoredRun, datasets: list[Dataset]) -> Run:
    segments = tuple(_segment(segment, datasets) for segment in stored.segments)
    _require(segments[0].first == 0, "first")
    for before, after in pairwise(segments):
        _require(before.first < after.first < before.first + before.record.length, "first")
    at_cursor = [segment for segment in segments if segment.first <= stored.step][-1]
    _require(stored.step - at_cursor.first < max(at_cursor.record.length, 1), "step")
    return Run(segments, stored.step, _state(stored.state, at_cursor.setup))


def _segment(stored: schema.StoredSegment, datasets: list[Dataset]) -> Segment:
    model, descent = (
        Model(**program_fields(stored.model)),
        Descent(**program_fields(stored.descent)),
    )
    _require(stored.data < len(datasets), "data")
    data = datasets[stored.data]
    model = replace(
        model, terms_off=tuple(tuple(starmap(Factor, term)) for term in model.terms_off)
    )
    _require(max(model.inputs_off, default=0) < len(data.inputs), "inputs_off")
    _require(
        all(level < len(data.levels.get(j, ())) for j, level in model.references), "references"
    )
    _require(model.features in FEATURES, "features")
    _require(model.mode in FAMILIES, "mode")
    _require(any(model.loss == loss.name for f in FAMILIES.values() for loss in f.losses), "loss")
    _require(model.penalty in PENALTIES, "penalty")
    _require(descent.optimizer in OPTIMISERS, "optimizer")
    setup = Setup(data, model, descent).checked()
    segment = Segment(setup, stored.first, _state(stored.start, setup), cause=stored.mark)

    columns = 2 if setup.m < len(setup.data) else 1  # with the test cost
    costs = np.frombuffer(stored.costs, "<f8")
    _require(len(costs) % columns == 0 and len(costs) <= columns * (MAX_STEPS + 1), "costs")
    _require(((costs >= 0) & (costs < np.inf)).all(), "costs")
    segment.record.append(costs.reshape(-1, columns))
    steps = stored.checkpoint_steps
    _require(all(a < b < segment.record.length for a, b in pairwise((0, *steps))), "checkpoints")
    if steps:
        shape = (len(steps), 1 + len(optimiser_of(descent).memory_names), *setup.shape)
        states = _weights(np.frombuffer(stored.checkpoints, "<f8"), shape)
        for step, (theta, *memory) in zip(steps, states, strict=True):
            segment.record.checkpoints.append((step, State(theta, tuple(memory))))
    return segment


def _state(stored: schema.StoredState, setup: Setup) -> State:
    _require(len(stored.memory) in (0, len(optimiser_of(setup.descent).memory_names)), "memory")
    memory = tuple(_weights(part, setup.shape) for part in stored.memory)
    return State(_weights(stored.theta, setup.shape), memory)


def _weights(values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    weights = np.array(values, dtype=np.float64)
    _require(weights.size == np.prod(shape) and (np.abs(weights) <= MAX_WEIGHT).all(), "theta")
    return weights.reshape(shape)
