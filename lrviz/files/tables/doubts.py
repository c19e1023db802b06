"""Where a table can be read in more than one way, so that only its owner can say which."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from string import digits

import numpy as np

from lrviz.core.arrays import Indices
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.words import tr
from lrviz.files.tables import letter_case, roles
from lrviz.files.tables.cells import parse_number, tidy
from lrviz.files.tables.choice import Choice, likely_grouping
from lrviz.files.tables.column import Column, Value
from lrviz.files.tables.extraction import is_category
from lrviz.files.tables.grouping import is_named_as_trials
from lrviz.files.tables.lookup import listing
from lrviz.files.tables.table import Table

_NINES = re.compile(r"-?9+")
_ROWS_A_REAL_CLASS = 3  # with fewer in each class, a class of one row is no surprise
_MOST_SLIPS = 5  # times that one mistake is typed
_DWARFING = 20  # times as many rows, in each of two classes, as make a third look like a slip


@dataclass(frozen=True)
class Doubt:
    cause: str
    answers: tuple[tuple[str, ...], ...]  # the options that settle it, one way or another


def about_grouping(table: Table, grouped: Choice) -> Doubt:
    assert grouped.cases
    label, counts = table.names[grouped.label], table.names[grouped.cases.column]
    causes = {
        "count": tr("The table looks grouped: “{counts}” may say how many cases each row is."),
        "trials": tr("The table looks grouped: “{label}” may count successes out of “{counts}”."),
        "failures": tr(
            "The table looks grouped: “{label}” may count successes, and “{counts}” failures."
        ),
    }
    kinds = [grouped.cases.kind]
    if kinds == ["trials"] and not is_named_as_trials(counts):  # failures can outnumber too
        kinds.append("failures")
    answers = [("--label", label, f"--{kind}", counts) for kind in kinds]
    cause = causes[grouped.cases.kind].format(label=label, counts=counts)
    return Doubt(cause, (*answers, ("--ungrouped",)))


def about_label(table: Table, choice: Choice) -> Doubt | None:
    if choice.rival is None:
        return None
    one = table.names[choice.label]
    other = table.names[choice.rival]
    cause = tr("Either “{one}” or “{other}” could be the label.", one=one, other=other)
    return Doubt(cause, (("--label", one), ("--label", other)))


def about_weights(table: Table, choice: Choice) -> Doubt | None:
    if table.count is None or not choice.cases or choice.cases.column != table.count:
        return None
    if not (np.modf(table.columns[table.count].numbers)[0] > 0).any():
        return None
    cause = tr(
        "The file weights its rows by “{column}”, but lrviz takes only whole numbers of cases.",
        column=table.names[table.count],
    )
    return Doubt(cause, (("--ungrouped",),))


def about_row_numbers(table: Table, choice: Choice) -> Doubt | None:
    """Ask about a first column that counts the groups, as doses 1, 2, 3 also do."""
    is_named = 0 not in table.unnamed and roles.is_usable(table, 0)
    is_unused = 0 not in (*choice.inputs, choice.label)
    if not (choice.has_successes and is_named and is_unused and roles.may_be_id(table, 0)):
        return None
    inputs = [table.names[j] for j in choice.inputs]
    cause = tr("“{column}” could be an input, or just number the rows.", column=table.names[0])
    return Doubt(cause, (("--x", table.names[0], *inputs), ("--x", *inputs)))


def about_numbers(table: Table, choice: Choice) -> Doubt | None:
    counts = [choice.cases.column] if choice.cases else []
    for j in (*choice.inputs, *counts, *([choice.label] if choice.has_successes else [])):
        column = table.columns[j]
        if not is_category(table, choice, j) and (cell := column.undecided_cell):
            small, large = sorted((parse_number(cell, mark) or 0 for mark in ".,"), key=abs)
            cause = tr(
                "In column “{column}”, “{cell}” could mean {one:g} or {other:g}.",
                column=column.name,
                cell=tidy(cell),
                one=small,
                other=large,
            )
            return Doubt(cause, (("--decimal", "point"), ("--decimal", "comma")))
    return None


def about_levels(table: Table, choice: Choice) -> Doubt | None:
    for j in sorted(set(choice.inputs) - {*choice.categories, *choice.numbers}):
        column = table.columns[j]
        gap = roles.level_like_a_gap(column)
        words = [] if roles.holds_levels(column) else roles.words_among_codes(column)
        if words := [gap] if gap else words:
            cause = tr(
                "In column “{column}”, “{cell}” could be a level or a missing value.",
                column=column.name,
                cell=words[0],
            )
            return Doubt(cause, (("--category", column.name), ("--missing", *words)))
        # SPSS marks any column of a few dozen values as nominal, ages among them.
        distinct = len(column.sample)
        is_varied = distinct > MAX_CLASSES or roles.rarely_repeats(column)
        has_bare_codes = column.is_numeric and not (column.titles or column.order)
        is_mostly_titled = len(column.titles.keys() & column.sample) > max(2, distinct / 2)
        if (has_bare_codes and is_varied) if column.is_category else is_mostly_titled:
            cause = tr("“{column}” could hold numbers, or codes for levels.", column=column.name)
            return Doubt(cause, (("--category", column.name), ("--number", column.name)))
    return None


def about_classes(table: Table, choice: Choice, rows: Indices) -> Doubt | None:
    """`rows` are those that give points. Naming the classes leaves no doubt."""
    if choice.classes or choice.has_successes:
        return None
    label = table.columns[choice.label]
    found = label.categories
    codes = found.codes[rows]
    present = np.unique(codes).tolist()
    names = [found.names[k] for k in present]
    is_groups = roles.has_a_class_a_row(label) and not choice.cases and table.label is None
    # Where the table looks grouped, that has been asked about, and the user has answered.
    if is_groups and not likely_grouping(table, choice, has_inputs=False, has_label=False):
        cause = tr(
            "Nearly every row of “{column}” would be a class of its own. If each row is a group, "
            "its successes and its trials need a column each, of whole numbers: 5% or 1/20 "
            "will not do.",
            column=label.name,
        )
        grouped = ("--label", "SUCCESSES", "--trials", "TRIALS")
        return Doubt(cause, (grouped, ("--classes", *names)))
    if letter_case.is_unclear(label.words):
        cause = tr(
            "Some classes of “{column}” differ only in letter case: {names}.",
            column=label.name,
            names=listing(names),
        )
        merged = {name.casefold(): name for name in reversed(names)}
        return Doubt(cause, (("--classes", *names), ("--classes", *reversed(merged.values()))))
    gaps = [gap for gap in table.missing_labels(choice.label) if gap.isalpha() and label.words]
    if gap := roles.level_like_a_gap(label) or (len(names) == 1 and next(iter(gaps), None)):
        cause = tr(
            "In column “{column}”, “{cell}” could be a class or a missing value.",
            column=label.name,
            cell=gap,
        )
        return Doubt(cause, (("--classes", *names, gap), ("--missing", gap)))
    counts = dict(zip(present, np.bincount(codes)[present].tolist(), strict=True))
    strays = [k for k in present if _is_stray(label, k, counts, is_grouped=bool(choice.cases))]
    if not strays:
        return None
    cause = tr(
        "“{names}”, on line {line} of column “{column}”, does not look like the other classes.",
        names=found.names[strays[0]],
        line=table.lines[rows[np.argmax(codes == strays[0])]],
        column=label.name,
    )
    return Doubt(cause, (("--missing", *(found.names[k] for k in strays)), ("--classes", *names)))


def _is_stray(label: Column, k: int, counts: dict[int, int], is_grouped: bool) -> bool:
    """Return whether class k looks like a slip, or a code for missing. `counts` are of rows."""
    found = label.categories
    value = found.values[k]
    others = {found.values[i]: count for i, count in counts.items() if i != k}
    if len(others) < 2 or label.titles:
        return False
    unlike = sum(count for other, count in others.items() if _kind(other) != _kind(value))
    has_words = any(isinstance(each, str) for each in found.values)
    if unlike > sum(counts.values()) * (1 / 2 if has_words else 3 / 4) and not label.order:
        return True
    repeated = [count for count in others.values() if count > 1]
    are_real = len(repeated) > 1 and max(repeated) >= _ROWS_A_REAL_CLASS
    is_lone = counts[k] == 1 and are_real and not is_grouped
    if isinstance(value, str):
        stems = {str(each).rstrip(digits) for each in (value, *others)}
        if len(stems) == 1:  # as with "type 1", "type 2" and so on
            return is_lone and len(repeated) == 2
        commoner = [str(other) for other, count in others.items() if count >= 3 * counts[k]]
        is_dwarfed = len(repeated) == 2 and min(repeated) >= _DWARFING * counts[k]
        is_near = get_close_matches(value.casefold(), list(map(str.casefold, commoner)), cutoff=0.5)
        return is_lone or (counts[k] <= _MOST_SLIPS and bool(is_dwarfed or is_near))
    largest = max((abs(other) for other in others if not isinstance(other, str)), default=0)
    is_far = abs(value) > 2 * largest and (largest <= len(others) or abs(value) > 9)  # not 1, 4, 9
    ends_a_scale = len(repeated) > 2 and {value - 1, value + 1} & others.keys()
    return (is_far and bool(_NINES.fullmatch(found.names[k]))) or (is_lone and not ends_a_scale)


def _kind(value: Value) -> str:
    return "word" if isinstance(value, str) else "whole" if value.is_integer() else "fraction"
