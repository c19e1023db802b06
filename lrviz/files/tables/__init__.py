"""Tables as people save them, and the labelled points in them. See docs/data-files.md."""

from lrviz.files.tables.choice import Choice, choose, guess
from lrviz.files.tables.encodings import ENCODINGS
from lrviz.files.tables.extraction import extract
from lrviz.files.tables.grouping import Cases
from lrviz.files.tables.in_memory import from_arrays
from lrviz.files.tables.reading import read_pasted, read_table
from lrviz.files.tables.table import Table

__all__ = [
    "ENCODINGS",
    "Cases",
    "Choice",
    "Table",
    "choose",
    "extract",
    "from_arrays",
    "guess",
    "read_pasted",
    "read_table",
]
