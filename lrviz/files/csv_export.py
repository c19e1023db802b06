"""The points, the weights and the trace as CSV, for a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from lrviz.core.progress import report
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import later
from lrviz.files.atomic import replacing
from lrviz.files.tables.cells import class_name, guarded

Rows = Iterator[Iterable[object]]


def _class_cell(name: str) -> str:
    """A class that is a number stays one, if it reads back with the same name."""
    is_plain = re.fullmatch(r"[+-]?\d+(\.\d+)?", name) and class_name(name) == name
    return name if is_plain else guarded(name)


def _points(scene: Scene) -> Rows:
    data = scene.setup.data
    classes = np.array([_class_cell(name) for name in data.classes], dtype=object)
    yield map(guarded, (*data.inputs, data.label))
    for done, block in enumerate(data.blocks):
        report(done / len(data.blocks))
        columns = block.x.T.tolist()
        for j, levels in data.categories:
            columns[j] = [_class_cell(levels[int(level)]) for level in columns[j]]
        yield from zip(*columns, classes[block.y], strict=True)


def _weights(scene: Scene) -> Rows:
    setup = scene.setup
    classes = [_class_cell(setup.data.classes[k]) for k in setup.family.row_classes]
    yield ["term", *(classes or ["theta"])]
    for term, weights in zip(setup.terms, np.atleast_2d(scene.run.theta).T.tolist(), strict=True):
        yield [guarded(setup.name_of(term)) if any(term) else "intercept", *weights]


def _trace(scene: Scene) -> Rows:
    if scene.setup.trainable and not scene.run.segment.record.length:
        Trainer().stepper(scene.run)  # J at step 0 is recorded only when it is first looked at
    yield ["step", "segment", "cost", "test_cost"]
    for segment, (first, costs) in enumerate(scene.run.curves(), start=1):
        for step, row in enumerate(costs, start=first):
            if step % 4096 == 0:
                report(step / (scene.run.last + 1))
            yield [step, segment, *row.tolist(), ""][:4]


TABLES: dict[str, tuple[str, Callable[[Scene], Rows]]] = {
    "points": (later("Points as CSV…"), _points),
    "weights": (later("Weights as CSV…"), _weights),
    "trace": (later("Cost by step as CSV…"), _trace),
}


def write_csv(scene: Scene, table: str, path: Path) -> None:
    # Excel reads UTF-8 as such only after a byte-order mark.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(TABLES[table][1](scene))
