"""How large a table may be. Together these keep reading within 2 GiB of memory."""

from lrviz.core.model.dataset import MAX_ROWS
from lrviz.core.words import InputError, tr

MAX_BYTES = 200 * 2**20
MAX_COLUMNS = 2_000
MAX_ROW_CHARACTERS = 4_000_000
MAX_CELL_CHARACTERS = 250  # longer cells are cut: they are neither numbers nor class names


def too_many_bytes() -> InputError:
    return InputError(
        tr(
            "The data takes more than {most} MB, the most that lrviz reads. "
            "Save fewer rows or columns.",
            most=MAX_BYTES // 2**20,
        )
    )


def too_many_rows() -> InputError:
    return InputError(
        tr(
            "The table has more than {most:,} rows, the most that lrviz reads. "
            "Use a sample of them.",
            most=MAX_ROWS,
        )
    )


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_many_rows()
    if columns > MAX_COLUMNS:
        raise InputError(
            tr(
                "The table has more than {most:,} columns, the most that lrviz reads. "
                "Keep only the columns you need.",
                most=MAX_COLUMNS,
            )
        )
    if rows * columns > MAX_BYTES:  # even an empty cell takes a byte
        raise too_many_bytes()
