"""Tables as people save them, and the labelled points in them. See docs/data-files.md."""

from lrviz.files.tables.choice import Choice, as_grouped, choose, guess, left_out, usable_inputs
from lrviz.files.tables.encodings import ENCODINGS
from lrviz.files.tables.extraction import Extract, extract, is_category
from lrviz.files.tables.grouping import Cases
from lrviz.files.tables.in_memory import from_arrays
from lrviz.files.tables.reading import read_pasted, read_table
from lrviz.files.tables.table import Table

__all__ = [
    "ENCODINGS",
    "Cases",
    "Choice",
    "Extract",
    "Table",
    "as_grouped",
    "choose",
    "extract",
    "from_arrays",
    "guess",
    "is_category",
    "left_out",
    "read_pasted",
    "read_table",
    "usable_inputs",
]
