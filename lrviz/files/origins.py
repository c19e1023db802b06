"""Where points come from: a table on disk, a built-in one, or a generator."""

from dataclasses import replace
from pathlib import Path

from lrviz.core.model.generators import GENERATORS, generate
from lrviz.core.model.setup import Setup
from lrviz.core.words import InputError
from lrviz.files import tables
from lrviz.files.builtin_datasets import BUILTIN, open_builtin
from lrviz.files.source import Columns, Source


def table_source(path: Path, given: Columns) -> Source:
    table = tables.read_table(path, sheet=given.sheet, encoding=given.encoding)
    return Source.of(table, path, given)


def builtin_source(name: str, given: Columns | None = None) -> Source:
    """With the user's columns in place of the usual ones, where any are given."""
    entry, given = BUILTIN[name], given or Columns()
    if given.sheet or given.encoding:
        raise InputError(f"{name} is built in, so it has no sheets or encodings to choose from.")
    own_classes = given.label or given.classes
    columns = replace(
        given,
        x=given.x or (() if given.every else entry.inputs),
        every=given.every or not (given.x or entry.inputs),
        label=given.label or entry.label,
        positive=given.positive or (None if own_classes else entry.positive),
        ungrouped=not given.cases,
    )
    return replace(Source.of(open_builtin(name), given=columns), builtin=name)


def generated(
    name: str, size: int = 120, noise: float = 1.0, seed: int = 0, classes: int | None = None
) -> Setup:
    setup = Setup.of(generate(name, size, noise, seed, classes))
    return setup.with_model(features=GENERATORS[name].features)
