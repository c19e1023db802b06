"""Which columns are the inputs and the label: as the user says, and guessed where they do not."""

from collections.abc import Sequence
from dataclasses import dataclass

from lrviz.core.words import InputError, tr
from lrviz.files.tables import roles
from lrviz.files.tables.lookup import find_name, listing
from lrviz.files.tables.table import Table

_CLEAR_LEAD = 1.5  # in roles.label_score, over the next best column
_LEAST_SCORE = 3
_LONG_COUNT = 20  # a column that counts up this far is seldom a measurement


@dataclass(frozen=True)
class Choice:
    inputs: tuple[int, ...]  # one or two columns, from 0
    label: int
    classes: tuple[str, ...] | None = None  # None keeps them all
    positive: str | None = None  # None is the last in sort order


def guess(table: Table) -> tuple[Choice, bool]:
    """The likeliest choice, and whether it is the only reasonable one."""
    label, label_is_clear = _guess_label(table, (), ())
    inputs, inputs_are_clear = _guess_inputs(table, label)
    plain = label_is_clear and inputs_are_clear and len(table.sheets) < 2
    return Choice(inputs, label), plain and not _looks_misread(table, label)


def _looks_misread(table: Table, label: int) -> bool:
    # A GBK file whose only Chinese is its class names passes for cp1252.
    garbled = table.encoding == "cp1252" and not "".join(table.columns[label].spellings).isascii()
    return garbled or 2 * len(table.misfits) >= len(table) or _has_stray_end(table, label)


def _has_stray_end(table: Table, label: int) -> bool:
    """Whether the first or last row alone makes a third class, as a header or a summary would."""
    column = table.columns[label]
    lone = [value for value, count in column.sample.items() if count == 1]
    ends = [0, len(table) - 1] if label in table.unnamed else [len(table) - 1]
    return (
        table.label is None
        and len(lone) == 1 < len(column.sample) - 1
        and lone[0] in map(column.value, column.cells(ends))
    )


def choose(
    table: Table,
    x: Sequence[str] = (),
    label: str | None = None,
    classes: Sequence[str] = (),
    positive: str | None = None,
) -> Choice:
    """Columns go by name, or by position from 1. What is not given is guessed."""
    inputs = tuple(_find_column(table, name) for name in x)
    if label is None:
        index, _ = _guess_label(table, inputs, [*classes, positive] if positive else classes)
    else:
        index = _find_column(table, label)
    choice = Choice(
        inputs or _guess_inputs(table, index)[0], index, tuple(classes) or None, positive
    )
    check_columns(table, choice)
    return choice


def check_columns(table: Table, choice: Choice) -> None:
    if not 1 <= len(choice.inputs) <= 2:
        raise InputError(tr("Choose one or two input columns."))
    if len(set(choice.inputs)) < len(choice.inputs):
        raise InputError(
            tr(
                "Column “{name}” is on both axes. Choose two different inputs, or only one.",
                name=table.names[choice.inputs[0]],
            )
        )
    if choice.label in choice.inputs:
        raise InputError(
            tr(
                "Column “{name}” is both an input and the label. Choose another for one of them.",
                name=table.names[choice.label],
            )
        )


def _find_column(table: Table, name: str) -> int:
    index = find_name(name, table.names)
    if index is None:
        raise InputError(
            tr(
                "There is no column “{name}”. Give a position from 1 to {count}, "
                "or one of: {names}.",
                name=name,
                count=len(table.names),
                names=listing(table.names),
            )
        )
    return index


def _guess_label(table: Table, inputs: Sequence[int], classes: Sequence[str]) -> tuple[int, bool]:
    if table.label is not None and table.label not in inputs:
        return table.label, True
    everything = range(len(table.columns))
    useful = [j for j in everything if not roles.is_aside(table, j)]
    free = [j for j in useful if j not in inputs] or [j for j in everything if j not in inputs]
    if not free:
        raise InputError(tr("No column is left for the label. Choose fewer inputs."))
    holding = [
        j
        for j in free
        if all(table.columns[j].value(name) in table.columns[j].sample for name in classes)
    ]
    first = min(useful, default=0)
    scores = {j: roles.label_score(table, j, first) for j in holding or free}
    ranked = sorted(((score, j) for j, score in scores.items() if score is not None), reverse=True)
    if not ranked:
        return (holding or free)[-1], False
    best, label = ranked[0]
    leads = best >= _LEAST_SCORE and all(best - score >= _CLEAR_LEAD for score, _ in ranked[1:])
    one_kind = len({type(value) for value in table.columns[label].sample}) == 1
    return label, leads and one_kind


def _guess_inputs(table: Table, label: int) -> tuple[tuple[int, ...], bool]:
    others = [j for j in range(len(table.columns)) if j != label]
    possible = [j for j in others if roles.can_be_input(table.columns[j])]
    usable = [j for j in possible if not roles.is_aside(table, j)]
    if not usable:
        return tuple(possible or others)[:1], False
    clear = len(usable) <= 2
    if len(usable) > 1 and table.label is None and roles.may_be_id(table, usable[0]):
        clear = len(usable) == 3
        if len(usable) > 2 or len(table) >= _LONG_COUNT:
            del usable[0]
    best = sorted(usable, key=lambda j: roles.input_rank(table.columns[j]))[:2]
    return tuple(sorted(best)), clear
