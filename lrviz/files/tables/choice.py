"""Which columns are the inputs and the label: as the user says, and guessed where they do not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lrviz.core.model.features import MAX_TERMS
from lrviz.core.words import InputError, tr
from lrviz.files.tables import roles
from lrviz.files.tables.column import Column
from lrviz.files.tables.grouping import Cases, Evidence, Kind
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

    @property
    def has_successes(self) -> bool:
        """Whether the label column counts successes, and so holds no classes."""
        return self.cases is not None and self.cases.kind != "count"


def guess(table: Table) -> tuple[Choice, bool]:
    """The likeliest choice, and whether it is the only reasonable one."""
    label, label_is_clear = _guess_label(table, (), ())
    inputs, inputs_are_clear = _guess_inputs(table, [label])
    is_plain = label_is_clear and inputs_are_clear and 2 * len(table.misfits) < len(table)
    return Choice(inputs, label, cases=_declared_cases(table)), is_plain


def choose(
    table: Table,
    x: Sequence[str] = (),
    label: str | None = None,
    classes: Sequence[str] = (),
    positive: str | None = None,
    cases: tuple[Kind, str] | None = None,
    categories: Sequence[str] = (),
    every: bool = False,
) -> Choice:
    """Columns go by name, or by position from 1. What is not given is guessed."""
    inputs = tuple(_find_column(table, name) for name in x)
    grouped = Cases(cases[0], _find_column(table, cases[1])) if cases else _declared_cases(table)
    counts = [grouped.column] if grouped else []
    index = None if label is None else _find_column(table, label)
    if index is None and grouped and grouped.kind != "count":
        index = _guess_successes(table, inputs, grouped)
    if index is None:
        named = [*classes, positive] if positive else classes
        index, _ = _guess_label(table, inputs, named, counts)
    levelled = tuple(_find_column(table, name) for name in categories)
    if every:
        inputs = tuple(sorted({*usable_inputs(table, [index, *counts]), *levelled}))
    inputs = inputs or _guess_inputs(table, [index, *counts])[0]
    choice = Choice(inputs, index, tuple(classes) or None, positive, grouped, levelled)
    for j in set(levelled) - set(inputs):
        raise InputError(
            tr("“{name}” is a category, but not among the inputs.", name=table.names[j])
        )
    check_columns(table, choice)
    return choice


def as_grouped(table: Table, choice: Choice, has_inputs: bool, has_label: bool) -> Choice | None:
    """The choice to make instead, if the table looks grouped. What the user gave is kept."""
    inputs, label = choice.inputs if has_inputs else (), choice.label
    has_label |= table.label is not None
    named = [choice.positive] if choice.positive else []
    evidence = Evidence(table, inputs)
    found = evidence.successes(label, has_label)
    for j in () if found else evidence.count_columns():
        if j == label and has_label:
            continue
        other = label if has_label else _guess_label(table, inputs, named, [j])[0]
        if evidence.counts_cases(j, other):
            pair = None if has_label else evidence.rather_a_pair(j, other)
            found = pair or (other, Cases("count", j))
            break
    if not found:
        return None
    label, cases = found
    inputs = inputs or _guess_inputs(table, [label, cases.column])[0]
    grouped = Choice(inputs, label, cases=cases, categories=choice.categories)
    same_classes = label == choice.label and not grouped.has_successes
    return replace(choice, inputs=grouped.inputs, cases=cases) if same_classes else grouped


def usable_inputs(table: Table, taken: Sequence[int]) -> tuple[int, ...]:
    """Every column but the ids, free text, and those that are mostly empty."""
    usable = [j for j in range(len(table.columns)) if j not in taken and roles.is_usable(table, j)]
    counts_rows = len(usable) > 1 and table.label is None and roles.may_be_id(table, usable[0])
    return tuple(usable[1:] if counts_rows else usable)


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


def _declared_cases(table: Table) -> Cases | None:
    return None if table.count is None else Cases("count", table.count)


def _guess_successes(table: Table, inputs: Sequence[int], cases: Cases) -> int:
    found = Evidence(table, inputs).successes_beside(cases)
    if found is None:
        raise InputError(
            tr(
                "No column looks like the successes that go with “{name}”. Choose it as the label.",
                name=table.names[cases.column],
            )
        )
    return found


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
) -> tuple[int, bool]:
    taken = [*inputs, *counts]
    if table.label is not None and table.label not in taken:
        return table.label, True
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
        return (holding or free)[-1], False
    best, label = ranked[0]
    leads = best >= _LEAST_SCORE and all(best - score >= _CLEAR_LEAD for score, _ in ranked[1:])
    one_kind = len({type(value) for value in table.columns[label].sample}) == 1
    return label, leads and one_kind


def _holds(column: Column, classes: Sequence[str]) -> bool:
    titles = column.titles.values()
    return all(column.value(name) in column.sample or name in titles for name in classes)


def _guess_inputs(table: Table, taken: Sequence[int]) -> tuple[tuple[int, ...], bool]:
    others = [j for j in range(len(table.columns)) if j not in taken]
    possible = [j for j in others if roles.can_be_input(table.columns[j])]
    usable = [j for j in possible if not roles.is_aside(table, j)]
    if not usable:
        return tuple(possible or others)[:1], False
    clear = len(usable) <= 2 and set(usable_inputs(table, taken)) <= set(usable)
    if len(usable) > 1 and table.label is None and roles.may_be_id(table, usable[0]):
        clear = len(usable) == 3
        if len(usable) > 2 or len(table) >= _LONG_COUNT:
            del usable[0]
    best = sorted(usable, key=lambda j: roles.input_rank(table.columns[j]))[:2]
    return tuple(sorted(best)), clear
