"""How a column's cells are stored: in blocks of rows, which are unpacked one at a time."""

import marshal
from collections.abc import Sequence

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.files.tables import cells
from lrviz.files.tables.cells import Cell


class Blocks:
    starts: list[int]  # each block's first row, then the number of rows

    def block(self, index: int) -> Sequence[Cell]:
        raise NotImplementedError

    def numbers(self, index: int, decimal: str) -> Floats:
        """Each cell's value, or NaN."""
        return np.array(
            [cells.parse_number(cell, decimal) for cell in self.block(index)], np.float64
        )


class PackedCells(Blocks):
    """It holds a cell in a few bytes. As separate Python objects, each would take 30 to 60."""

    def __init__(self) -> None:
        self.starts = [0]
        self.packed: list[bytes] = []

    def append(self, block: Sequence[Cell]) -> None:
        self.starts.append(self.starts[-1] + len(block))
        self.packed.append(self.pack(block))

    @staticmethod
    def pack(block: Sequence[Cell]) -> bytes:
        return marshal.dumps(list(block))

    def block(self, index: int) -> Sequence[Cell]:
        block: list[Cell] = marshal.loads(self.packed[index])
        return block

    def drop_last(self, rows: int) -> None:
        """Drop rows from the last block, which must be longer than that."""
        self.starts[-1] -= rows
        self.packed[-1] = self.pack(self.block(-1)[:-rows])


class PackedText(PackedCells):
    """Cells that are all text, whose numbers can be read a block at a time."""

    @staticmethod
    def pack(block: Sequence[Cell]) -> bytes:
        return "\0".join(block).encode()  # type: ignore[arg-type]

    def block(self, index: int) -> Sequence[Cell]:
        return self.packed[index].decode().split("\0")

    def numbers(self, index: int, decimal: str) -> Floats:
        return cells.numbers(self.packed[index].decode(), decimal)
