"""How a column's cells are stored: in blocks of rows, which are unpacked one at a time."""

import marshal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.files.tables import cells
from lrviz.files.tables.cells import Cell


class Blocks:
    starts: Sequence[int]  # each block's first row, then the number of rows

    def block(self, index: int) -> Sequence[Cell]:
        raise NotImplementedError

    def numbers(self, index: int, decimal: str) -> Floats:
        """Each cell's value, or NaN."""
        return np.array(
            [cells.parse_number(cell, decimal) for cell in self.block(index)], np.float64
        )


@dataclass(frozen=True, eq=False)
class PackedCells(Blocks):
    """In a few bytes a cell. As separate Python objects, each would take 30 to 60."""

    starts: Sequence[int]
    packed: Sequence[bytes]

    @staticmethod
    def pack(block: Sequence[Cell]) -> bytes:
        return marshal.dumps(list(block))

    def block(self, index: int) -> Sequence[Cell]:
        block: list[Cell] = marshal.loads(self.packed[index])
        return block

    def without_last(self, rows: int) -> Self:
        """The last block must be longer than that."""
        starts = [*self.starts[:-1], self.starts[-1] - rows]
        return type(self)(starts, [*self.packed[:-1], self.pack(self.block(-1)[:-rows])])


class PackedText(PackedCells):
    """Cells that are all text, whose numbers can be read a block at a time."""

    @staticmethod
    def pack(block: Sequence[Cell]) -> bytes:
        return "\0".join(block).encode()  # type: ignore[arg-type]

    def block(self, index: int) -> Sequence[Cell]:
        return self.packed[index].decode().split("\0")

    def numbers(self, index: int, decimal: str) -> Floats:
        return cells.numbers(self.packed[index].decode(), decimal)
