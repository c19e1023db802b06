"""Labelled points: an immutable value that is cheap to edit."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrviz.core.arrays import GOLDEN, Floats, Indices, Labels, Mask
from lrviz.core.model.features import input_symbols
from lrviz.core.words import InputError, tr

MAX_CLASSES = 10
MAX_ROWS = 2_000_000
BLOCK_ROWS = 1024
_IMAGE_SIDES = range(5, 29)


@dataclass(frozen=True, eq=False)
class Block:
    """Some rows. An edit copies only the blocks it touches, so a long undo history is small."""

    x: Floats  # (rows, inputs)
    y: Labels  # (rows,), positions in Dataset.classes
    holdout_ranks: NDArray[np.uint8]  # 0 to 99; holding out p % takes the rows ranked below p

    def take(self, rows: Mask | Indices | slice) -> "Block":
        return Block(self.x[rows], self.y[rows], self.holdout_ranks[rows])


class Provenance(NamedTuple):
    """How to find a dataset's table again, and read it as before. It holds no other column."""

    table: str  # a file's name without its folder, or a built-in name
    fingerprint: str
    options: tuple[str, ...]  # as on the command line


@dataclass(frozen=True, eq=False)
class Dataset:
    blocks: tuple[Block, ...] = ()
    inputs: tuple[str, ...] = input_symbols(2)
    classes: tuple[str, ...] = ("0", "1")
    label: str = "y"
    name: str = ""
    credit: str = ""
    categories: tuple[tuple[int, tuple[str, ...]], ...] = ()  # with the levels that x numbers
    provenance: Provenance | None = None

    @classmethod
    def of(
        cls,
        x: ArrayLike,
        y: ArrayLike,
        inputs: Sequence[str] = (),
        classes: Sequence[str] = (),
        *,
        label: str = "y",
        name: str = "",
        credit: str = "",
    ) -> Self:
        """From finite inputs x, (m,) or (m, inputs), and class positions y, (m,)."""
        width = 1 if np.ndim(x) == 1 else np.shape(x)[1]
        classes = classes or [str(k) for k in range(max(2, int(np.asarray(y).max(initial=0)) + 1))]
        inputs = inputs or input_symbols(width)
        return cls((), tuple(inputs), tuple(classes), label, name, credit).added(x, y)

    def __len__(self) -> int:
        return int(self._starts[-1])

    @cached_property
    def _starts(self) -> Indices:
        return np.cumsum([0, *(len(block.y) for block in self.blocks)])

    @property
    def x(self) -> Floats:
        return _whole(self).x

    @property
    def y(self) -> Labels:
        return _whole(self).y

    @property
    def holdout_ranks(self) -> NDArray[np.uint8]:
        return _whole(self).holdout_ranks

    @cached_property
    def levels(self) -> dict[int, tuple[str, ...]]:
        """Of each input that is a category."""
        return dict(self.categories)

    @cached_property
    def typical(self) -> Floats:
        """Each input's mean, rounded to suit its spread; or its commonest level."""
        if not len(self):
            return np.zeros(len(self.inputs))
        spans = np.diff(self.bounds).ravel().tolist()
        typical = [
            round(mean, 2 - math.floor(math.log10(span))) if span else mean
            for mean, span in zip(self.x.mean(axis=0).tolist(), spans, strict=True)
        ]
        for j in self.levels:
            typical[j] = np.bincount(self.x[:, j].astype(np.intp)).argmax()
        return np.array(typical, dtype=np.float64)

    @cached_property
    def image_side(self) -> int | None:
        """If the inputs are the pixels of a square image: numbered alike, and none negative."""
        side = None if self.categories else side_of_image(self.inputs)
        return side if side and self.bounds.min() >= 0 else None

    def level_title(self, j: int, level: int) -> str:
        """With its input's name, if alone it could be taken for something else."""
        name = self.levels[j][level]
        others = [self.classes, *(levels for i, levels in self.categories if i != j)]
        is_clear = name[:1].isalpha() and not any(name in each for each in others)
        return name[:14] if is_clear else f"{self.inputs[j][:12]} = {name[:14]}"

    @cached_property
    def counts(self) -> Indices:
        """How many points each class has."""
        return np.bincount(self.y, minlength=len(self.classes))

    @cached_property
    def present(self) -> tuple[int, ...]:
        """The classes that have points."""
        return tuple(np.flatnonzero(self.counts).tolist())

    @cached_property
    def bounds(self) -> Floats:
        """(inputs, 2): each input's least and greatest value; ±1 where there are no points."""
        bounds = np.tile((-1.0, 1.0), (len(self.inputs), 1))
        if len(self):  # NumPy is slow down the columns of a narrow array, and along a wide one's
            x, is_narrow = self.x, len(self.inputs) < 8
            bounds = (
                np.array([(v.min(), v.max()) for v in x.T])
                if is_narrow
                else np.column_stack([x.min(axis=0), x.max(axis=0)])
            )
        for j, levels in self.categories:
            bounds[j] = 0, len(levels) - 1
        return bounds

    @cached_property
    def magnitudes(self) -> Floats:
        """Each input's greatest distance from zero."""
        magnitudes: Floats = np.abs(self.bounds).max(axis=1)
        return magnitudes

    @cached_property
    def two_valued(self) -> tuple[bool, ...]:
        """For each input, whether it takes just two values, as a yes or no does."""
        return tuple(
            len(values) > 2 and low < high and bool(((values == low) | (values == high)).all())
            for values, (low, high) in zip(self.x.T, self.bounds.tolist(), strict=True)
        )

    def is_like(self, other: "Dataset") -> bool:
        """Whether both come from one table, whatever has been done to their points."""
        return (self.inputs, self.name) == (other.inputs, other.name)

    def held_out(self, percent: int) -> Mask:
        return self.holdout_ranks < percent

    def take(self, rows: Mask | Indices) -> Self:
        return replace(self, blocks=_split(_whole(self).take(rows)))

    def added(self, x: ArrayLike, y: ArrayLike) -> Self:
        points = np.array(x, dtype=np.float64).reshape(-1, len(self.inputs))
        labels = np.array(np.broadcast_to(y, len(points)), dtype=np.int8)
        if len(self) + len(points) > MAX_ROWS:
            raise InputError(tr("lrviz takes at most {most:,} points.", most=MAX_ROWS))
        # A golden-ratio sequence within each class keeps any held-out share even across classes.
        holdout_ranks = np.empty(len(points), dtype=np.uint8)
        for k, count in enumerate(self.counts):
            members = np.flatnonzero(labels == k)
            turns = (count + 1 + np.arange(len(members))) * GOLDEN
            holdout_ranks[members] = 100 * (turns - np.floor(turns))
        tail = _joined([*self.blocks[-1:], Block(points, labels, holdout_ranks)])
        return replace(self, blocks=self.blocks[:-1] + _split(tail))

    def moved(self, row: int, to: ArrayLike) -> Self:
        return self._edited([row], lambda b, hit: replace(b, x=np.where(hit[:, None], to, b.x)))

    def relabelled(self, rows: ArrayLike, k: int) -> Self:
        return self._edited(rows, lambda b, hit: replace(b, y=np.where(hit, np.int8(k), b.y)))

    def erased(self, rows: ArrayLike) -> Self:
        return self._edited(rows, lambda b, hit: b.take(~hit))

    def with_classes(self, count: int) -> Self:
        """With at least `count` classes, the new ones named by number."""
        if count > MAX_CLASSES:
            raise InputError(tr("lrviz takes at most {most} classes.", most=MAX_CLASSES))
        names = list(self.classes)
        while len(names) < count:
            names.append(next(str(k) for k in range(len(names), 99) if str(k) not in names))
        return replace(self, classes=tuple(names)) if count > len(self.classes) else self

    def renamed(self, k: int, name: str) -> Self:
        name = " ".join(name.split())
        others = self.classes[:k] + self.classes[k + 1 :]
        if not name or name.casefold() in map(str.casefold, others):
            raise InputError(tr("Each class needs a name of its own."))
        return replace(self, classes=(*others[:k], name, *others[k:]))

    def with_inputs(self, names: Sequence[str]) -> Self:
        """With its inputs renamed."""
        inputs = tuple(" ".join(name.split()) for name in names)
        if not all(inputs) or not len(inputs) == len(set(inputs)) == len(self.inputs):
            raise InputError(tr("Each input needs a name of its own."))
        return self if inputs == self.inputs else replace(self, inputs=inputs)

    def z_scored(self) -> Self:
        """Each number less its mean, over its standard deviation."""
        if not len(self):
            return self
        low, high = self.bounds.T
        unit = (self.x - low) / np.where(high > low, high - low, 1)  # squares cannot overflow
        x = (unit - unit.mean(axis=0)) / np.where(high > low, unit.std(axis=0), 1)
        x[:, list(self.levels)] = self.x[:, list(self.levels)]
        inputs = tuple(
            name if j in self.levels else f"{name.removesuffix(' (z)')} (z)"
            for j, name in enumerate(self.inputs)
        )
        return replace(self, blocks=_split(replace(_whole(self), x=x)), inputs=inputs)

    def _edited(self, rows: ArrayLike, change: Callable[[Block, Mask], Block]) -> Self:
        hit = np.zeros(len(self), dtype=bool)
        hit[np.asarray(rows, dtype=np.intp)] = True
        blocks = list(self.blocks)
        for i in set(np.searchsorted(self._starts, np.flatnonzero(hit), side="right") - 1):
            blocks[i] = change(blocks[i], hit[self._starts[i] : self._starts[i + 1]])
        return replace(self, blocks=tuple(block for block in blocks if len(block.y)))


def _joined(blocks: Sequence[Block]) -> Block:
    return Block(
        np.concatenate([block.x for block in blocks]),
        np.concatenate([block.y for block in blocks]),
        np.concatenate([block.holdout_ranks for block in blocks]),
    )


def _split(rows: Block) -> tuple[Block, ...]:
    return tuple(rows.take(slice(i, i + BLOCK_ROWS)) for i in range(0, len(rows.y), BLOCK_ROWS))


@lru_cache(maxsize=4)  # not kept on the dataset, or every undo step would hold a full copy
def _whole(data: Dataset) -> Block:
    none = Block(np.empty((0, len(data.inputs))), np.empty(0, np.int8), np.empty(0, np.uint8))
    whole = _joined([none, *data.blocks])
    whole.x.flags.writeable = whole.y.flags.writeable = False
    return whole


def side_of_image(names: Sequence[str]) -> int | None:
    """If there is a square number of them, which differ only in their digits."""
    side, stems = math.isqrt(len(names)), {re.sub(r"[\d₀-₉]+", "", name) for name in names}
    return side if side**2 == len(names) and side in _IMAGE_SIDES and len(stems) == 1 else None
