"""Finding a dataset's table again. A lecture holds only its name: the rest may be private."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lrviz.core.model.dataset import Provenance
from lrviz.core.words import InputError
from lrviz.files import options
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.origins import builtin_source, table_source
from lrviz.files.source import Columns, Source


def found_again(
    provenance: Provenance, known: Iterable[Source], paths: Iterable[Path]
) -> Source | None:
    """Among the tables already read, the built-in ones, and the paths that have its name."""
    for source in _candidates(provenance, known, paths):
        with suppress(InputError):
            again = source.setup.data.provenance
            if again and again.fingerprint == provenance.fingerprint:
                return source
    return None


def read_as_before(provenance: Provenance, path: Path) -> Source:
    """A file that the user points to, with the same columns if it still has them."""
    try:
        return table_source(path, options.remembered(provenance))
    except InputError:
        return table_source(path, Columns())


def _candidates(
    provenance: Provenance, known: Iterable[Source], paths: Iterable[Path]
) -> Iterator[Source]:
    columns = options.remembered(provenance)
    for each in known:
        if each.origin == provenance.table:
            with suppress(InputError):
                yield replace(Source.of(each.table, each.path, columns), builtin=each.builtin)
    if provenance.table in BUILTIN:
        with suppress(InputError):
            yield builtin_source(provenance.table, columns)
    for path in dict.fromkeys(paths):
        if path.name == provenance.table:
            with suppress(InputError):
                yield table_source(path, columns)
