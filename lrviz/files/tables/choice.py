"""Which columns are the inputs and the label: as the user says, and guessed where they do not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lrviz.core.model.features import MAX_TERMS
from lrviz.core.words import InputError, tr
from lrviz.files.tables import roles
from lrviz.files.tables.column import Column
from lrviz.files.tables.grouping import Cases, Evidence, Kind, restating
from lrviz.files.tables.lookup import find_name, listing
from lrviz.files.tables.table import Table

_CLEAR_LEAD = 1.5  # in roles.label_score, over the next best column
_LEAST_SCORE = 3
_LONG_COUNT = 20  # a column that counts up this far is seldom a measurement


@dataclass(frozen=True)
class Choice:
    inputs: tuple[int, ...]  # columns, from 0
    label: int
    classes: tuple[str, ...] | None = None  # None keeps them all
    positive: str | None = None  # None is the last in sort order
    cases: Cases | None = None  # None if each row is one case
    categories: tuple[int, ...] = ()  # the inputs whose numbers are levels
    numbers: tuple[int, ...] = ()  # the inputs that are numbers, whatever their source declares
    rival: int | None = field(default=None, compare=False)  # it could as well be the label

    @property
    def has_successes(self) -> bool:
        """Whether the label column counts successes, and so holds no classes."""
        return self.cases is not None and self.cases.kind != "count"


def guess(table: Table) -> tuple[Choice, bool]:
    """Return the likeliest choice, and whether it is the only reasonable one."""
    choice = choose(table)
    _, _, label_is_clear = _guess_label(table, (), ())
    _, inputs_are_clear = _guess_inputs(table, choice.label, choice.cases)
    return choice, label_is_clear and inputs_are_clear and 2 * len(table.misfits) < len(table)


def choose(
    table: Table,
    x: Sequence[str] = (),
    label: str | None = None,
    classes: Sequence[str] = (),
    positive: str | None = None,
    cases: tuple[Kind, str] | None = None,
    categories: Sequence[str] = (),
    numbers: Sequence[str] = (),
    every: bool = False,
) -> Choice:
    """Columns go by name, or by position from 1. What is not given is guessed."""
    inputs = _find_columns(table, x)
    levelled = _find_columns(table, categories)
    numbered = _find_columns(table, numbers)
    grouped = None if table.count is None else Cases("count", table.count)
    if cases:
        grouped = Cases(cases[0], _find_column(table, cases[1]))
    rival = None
    if label is not None:
        index = _find_column(table, label)
    elif grouped and grouped.kind != "count":
        index = Evidence(table, inputs).successes_beside(grouped)
    else:
        named = [*classes, positive] if positive else classes
        counts = [grouped.column] if grouped else []
        index, rival, _ = _guess_label(table, (*inputs, *levelled, *numbered), named, counts)
    if every:
        inputs = tuple(sorted({*usable_inputs(table, index, grouped), *levelled, *numbered}))
    inputs = inputs or _guess_inputs(table, index, grouped)[0]
    for j in set(levelled) - set(inputs):
        raise InputError(
            tr("“{name}” is a category, but not among the inputs.", name=table.names[j])
        )
    kept = tuple(classes) or None
    return Choice(inputs, index, kept, positive, grouped, levelled, numbered, rival)


def likely_grouping(
    table: Table, choice: Choice, has_inputs: bool, has_label: bool
) -> tuple[int, Cases] | None:
    """Return the label and the counts if the table looks grouped. What the user gave is kept."""
    inputs = choice.inputs if has_inputs else ()
    has_label |= table.label is not None
    evidence = Evidence(table, inputs)
    if found := evidence.successes(choice.label, has_label):
        return found
    named = [choice.positive] if choice.positive else []
    for j in evidence.count_columns():
        counts = [j, *restating(table, j, Cases("count", j))]
        label = choice.label if has_label else _guess_label(table, inputs, named, counts)[0]
        if j != label and evidence.counts_cases(j, label):
            return label, Cases("count", j)
    return None


def usable_inputs(table: Table, label: int, cases: Cases | None) -> tuple[int, ...]:
    """Return the columns but for the label, counts, ids, free text and what is mostly empty."""
    usable = [j for j in free_columns(table, label, cases) if roles.is_usable(table, j)]
    counts_rows = len(usable) > 1 and table.label is None and roles.may_be_id(table, usable[0])
    return tuple(usable[1:] if counts_rows else usable)


def free_columns(table: Table, label: int, cases: Cases | None) -> list[int]:
    """Return the columns that give away neither the label nor the counts."""
    others = [j for j in range(len(table.columns)) if j not in (label, cases and cases.column)]
    restated = restating(table, label, cases) if cases else []
    return [j for j in others if j not in restated] or others


def left_out(table: Table, choice: Choice) -> list[str]:
    used = {*choice.inputs, choice.label, choice.cases and choice.cases.column}
    return [name for j, name in enumerate(table.names) if j not in used]


def check_columns(table: Table, choice: Choice) -> None:
    if not 1 <= len(choice.inputs) < MAX_TERMS:
        raise InputError(tr("Choose from 1 to {most} input columns.", most=MAX_TERMS - 1))
    for j, count in Counter(choice.inputs).most_common(1):
        if count > 1:
            raise InputError(
                tr("Column “{name}” is an input twice. Name it once.", name=table.names[j])
            )
    if choice.label in choice.inputs:
        raise InputError(
            tr(
                "Column “{name}” is both an input and the label. Choose another for one of them.",
                name=table.names[choice.label],
            )
        )
    if choice.cases and choice.cases.column in (*choice.inputs, choice.label):
        raise InputError(
            tr(
                "Column “{name}” holds the counts, so it cannot also be an input or the label.",
                name=table.names[choice.cases.column],
            )
        )
    if choice.has_successes and choice.classes:
        raise InputError(tr("The label counts successes, so it has no classes to choose from."))


def _find_columns(table: Table, names: Sequence[str]) -> tuple[int, ...]:
    return tuple(_find_column(table, name) for name in names)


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


def _guess_label(
    table: Table, inputs: Sequence[int], classes: Sequence[str], counts: Sequence[int] = ()
) -> tuple[int, int | None, bool]:
    """Return the likeliest label, any that is as likely, and whether there is no other."""
    taken = [*inputs, *counts]
    if table.label is not None and table.label not in taken:
        return table.label, None, True
    everything = range(len(table.columns))
    useful = [j for j in everything if not roles.is_aside(table, j)]
    free = [j for j in useful if j not in taken] or [j for j in everything if j not in taken]
    if not free:
        raise InputError(tr("No column is left for the label. Choose fewer inputs."))
    holding = [j for j in free if _holds(table.columns[j].naming(classes), classes)]
    first, last = min(useful, default=0), max(j for j in everything if j not in counts)
    scores = {j: roles.label_score(table, j, first, last) for j in holding or free}
    ranked = sorted(((score, j) for j, score in scores.items() if score is not None), reverse=True)
    if not ranked:
        return (holding or free)[-1], None, False
    best, label = ranked[0]
    outcomes = [j for n, j in ranked if n >= _LEAST_SCORE and not roles.is_trait(table.columns[j])]
    if outcomes and label not in outcomes:
        is_sure = outcomes[0] == last or roles.is_named_as_label(table, outcomes[0])
        return outcomes[0], None if is_sure else label, False
    column = table.columns[label]
    is_marked = roles.is_named_as_label(table, label) or roles.reads_as_outcome(column)
    rivals = [j for j in outcomes if roles.reads_as_outcome(table.columns[j])]
    if rivals and not (is_marked or column.is_numeric or label in table.unnamed):
        return label, rivals[0], False
    leads = best >= _LEAST_SCORE and all(best - score >= _CLEAR_LEAD for score, _ in ranked[1:])
    return label, None, leads and len(set(map(type, column.sample))) == 1


def _holds(column: Column, classes: Sequence[str]) -> bool:
    titles = column.titles.values()
    return all(column.value(name) in column.sample or name in titles for name in classes)


def _guess_inputs(table: Table, label: int, cases: Cases | None) -> tuple[tuple[int, ...], bool]:
    columns = table.columns
    others = free_columns(table, label, cases)
    possible = [j for j in others if columns[j].is_numeric or len(columns[j].sample) == 2]
    usable = [j for j in possible if not roles.is_aside(table, j)]
    usable = [j for j in usable if not roles.has_id_name(columns[j])]
    if not usable:
        return tuple(possible or others)[:1], False
    clear = len(usable) <= 2 and set(usable_inputs(table, label, cases)) <= set(usable)
    if len(usable) > 1 and table.label is None and roles.may_be_id(table, usable[0]):
        clear = len(usable) == 3
        if len(usable) > 2 or len(table) >= _LONG_COUNT:
            del usable[0]
    best = sorted(usable, key=lambda j: roles.input_rank(columns[j]))[:2]
    return tuple(sorted(best)), clear
