"""What was left out or merged in reading a table, for the user to be told."""

from collections.abc import Iterator
from functools import partial

from lrviz.core.words import tr
from lrviz.files.tables.cells import is_word, normalised
from lrviz.files.tables.choice import Choice
from lrviz.files.tables.column import Column
from lrviz.files.tables.extraction import is_category
from lrviz.files.tables.lookup import listing
from lrviz.files.tables.table import Table

_few = partial(listing, most=6)


def remarks(table: Table, choice: Choice) -> Iterator[str]:
    if table.footer:
        yield tr("Left out as a summary or a note: line {lines}.", lines=_few(table.footer))
    if table.suspect:
        yield tr("Kept as data, though it could be a summary: line {line}.", line=table.suspect)
    if table.commented:
        yield tr("Left out as a comment: line {lines}.", lines=_few(table.commented))
    if choice.cases and choice.cases.column == table.count:
        yield tr("The file weights its rows by {name}.", name=table.names[choice.cases.column])
    label = table.columns[choice.label].naming(choice.classes or ())
    if not choice.has_successes and (merged := _merged(label)):
        yield tr("Counted as one class: {names}.", names=_few(merged))
    levelled = [table.columns[j] for j in choice.inputs if is_category(table, choice, j)]
    if coded := [c.name for c in levelled if c.is_category and c.is_numeric and not c.order]:
        yield tr("The file marks as categories: {names}.", names=_few(coded))
    if merged := [names for column in levelled for names in _merged(column)]:
        yield tr("Counted as one level: {names}.", names=_few(merged))


def _merged(column: Column) -> list[str]:
    return [
        " = ".join(words)
        for spellings in column.categories.spellings
        if len(words := dict.fromkeys(map(normalised, filter(is_word, spellings)))) > 1
    ]
