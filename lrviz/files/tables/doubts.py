"""Where a table can be read in more than one way, so that only its owner can say which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lrviz.core.arrays import Indices
from lrviz.core.words import tr
from lrviz.files.tables import closing, letter_case, roles
from lrviz.files.tables.cells import parse_number, tidy
from lrviz.files.tables.choice import Choice, as_grouped
from lrviz.files.tables.column import Column, Value
from lrviz.files.tables.extraction import is_category
from lrviz.files.tables.grouping import is_named_as_trials
from lrviz.files.tables.lookup import listing
from lrviz.files.tables.table import Table

_NINES = re.compile(r"-?9+")
_ROWS_A_REAL_CLASS = 3  # with fewer in each class, a class of one row is no surprise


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
    for j in choice.inputs:
        if j not in choice.categories and (gap := roles.level_like_a_gap(table.columns[j])):
            cause = tr(
                "In column “{column}”, “{cell}” could be a level or a missing value.",
                column=table.names[j],
                cell=gap,
            )
            return Doubt(cause, (("--category", table.names[j]), ("--missing", gap)))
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
    if _holds_no_classes(table, choice):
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
    for gap in table.missing_labels(choice.label):
        if _passes_for_class(gap, names):
            cause = tr(
                "In column “{column}”, “{cell}” could be a class or a missing value.",
                column=label.name,
                cell=gap,
            )
            return Doubt(cause, (("--classes", *names, gap), ("--missing", gap)))
    strays = _of_another_kind(label, codes, present)
    if not strays and table.label is None and not choice.cases:
        strays = _only_at_an_end(codes, has_header=choice.label not in table.unnamed)
    if not strays:
        return None
    cause = tr(
        "“{names}”, on line {line} of column “{column}”, does not look like the other classes.",
        names=found.names[strays[0]],
        line=table.lines[rows[np.argmax(codes == strays[0])]],
        column=label.name,
    )
    return Doubt(cause, (("--missing", *(found.names[k] for k in strays)), ("--classes", *names)))


def _holds_no_classes(table: Table, choice: Choice) -> bool:
    """Where the table looks grouped, that has been asked about, and the user has answered."""
    if choice.cases or not roles.has_a_class_a_row(table.columns[choice.label]):
        return False
    return table.label is None and not as_grouped(table, choice, has_inputs=False, has_label=False)


def _passes_for_class(gap: str, classes: Sequence[str]) -> bool:
    """Whether it is needed for a second class or, as NA beside EU, is a code like the others."""
    if not gap.isalpha() or not all(name.isalpha() for name in classes):
        return False
    return roles.are_like_codes([gap, *classes]) or len(classes) == 1


def _kind(value: Value) -> str:
    return "word" if isinstance(value, str) else "whole" if value.is_integer() else "fraction"


def _of_another_kind(label: Column, codes: np.ndarray, present: list[int]) -> list[int]:
    """Words among numbers, a few fractions among whole numbers, or 999 beside 0 and 1."""
    found, counts = label.categories, np.bincount(codes)
    if len(present) < 3 or label.titles or label.order:
        return []
    kinds = {k: _kind(found.values[k]) for k in present}
    usual = max(kinds.values(), key=lambda kind: sum(counts[k] for k in kinds if kinds[k] == kind))
    others = [k for k in present if kinds[k] != usual]
    if "word" not in kinds.values() and 4 * counts[others].sum() > len(codes):
        return []
    sizes = {k: abs(value) for k in present if not isinstance(value := found.values[k], str)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    if others or largest is None or not _NINES.fullmatch(found.names[largest]):
        return others
    return [largest] if _ends_in_a_leap(sorted(sizes.values())) else []


def _ends_in_a_leap(sizes: Sequence[float]) -> bool:
    """As 1, 2, 9 does. The steps of 1, 4, 9 are too much alike."""
    *steps, last = np.diff(sizes).tolist()
    return sizes[-1] > 2 * sizes[-2] and last > 2 * max(steps, default=0)


def _only_at_an_end(codes: np.ndarray, has_header: bool) -> list[int]:
    """Classes of one row each, which stand where a summary or a header would."""
    counts = np.bincount(codes)
    if np.count_nonzero(counts > 1) < 2 or counts.max() < _ROWS_A_REAL_CLASS:
        return []
    lone: list[int] = np.flatnonzero(counts == 1).tolist()
    ends = codes[-min(len(lone), closing.MOST_ROWS) :].tolist() if lone else []
    if lone and not has_header and codes[0] in lone:
        ends = [codes[0], *ends[1:]]
    return lone if sorted(ends) == lone else []
