"""Tables in which a row stands for many cases, and the evidence that a table is one."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations
from typing import Literal

import numpy as np

from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.words import InputError, tr
from lrviz.files.tables import roles
from lrviz.files.tables.column import Column
from lrviz.files.tables.table import Table

Kind = Literal["count", "trials", "failures"]

_MOST_COLUMNS = 30  # a wider table is not one of counts
_FEW_CLASSES = 5
_HALF_A_PER_CENT = 0.0051  # and a little more, for rounding
_COUNT_NAME = re.compile(
    r"(cell |case )?(freq|frequency|frequencies|counts?)|number of cases|anzahl|häufigkeit|"
    r"effectifs?|frecuencia|频数|频次|人数|例数|度数|(count of|anzahl von|计数项) .*"
)
# These name measurements too, so the other columns must bear them out.
_VAGUE_COUNT_NAME = re.compile(
    r"n|w|wt|weights?|num|(number|no)( of .*)?|total|cases|patients|subjects|people|persons"
)
_SURE_TRIALS_NAME = re.compile(r"n|(n |number of )?(trials|attempts)|(sample|group) size|样本量")
_TRIALS_NAME = re.compile(
    r"(.* )?(total|tested|exposed|treated|at risk)|total .*|size|cases|number|m|ni|patients|"
    rf"subjects|population|总数|总人数|{_COUNT_NAME.pattern}|{_SURE_TRIALS_NAME.pattern}"
)
_SUCCESSES_NAME = re.compile(
    r"(n|num |number (of )?|n )?(success(es)?|events|yes|dead|deaths|died|killed|cured|cases|"
    r"positives?|admitted|passed|affected|present|pass|sick|ill|disease|responders|wins|hits)|阳性数?|死亡数?|成功数?"
)
_FAILURES_NAME = re.compile(
    r"(n|num |number (of )?|n )?(failures?|failed|no|alive|survived|controls|negatives?|rejected|"
    r"unaffected|absent|fail|well|healthy|losses|misses|no[nt] .*)|阴性数?|存活数?|失败数?"
)


@dataclass(frozen=True)
class Cases:
    """A column of counts: of each row's cases; or of the trials or failures beside the label's."""

    kind: Kind
    column: int


def restating(table: Table, label: int, cases: Cases) -> list[int]:
    """Return the columns that give the counts again: as the third of them, or as a share."""
    if len(table.columns) > _MOST_COLUMNS:
        return []
    given = table.columns[cases.column].first_numbers
    parts = [given]
    whole = np.full_like(given, np.nansum(given))
    if cases.kind != "count":
        successes = table.columns[label].first_numbers
        whole = given if cases.kind == "trials" else successes + given
        parts = [successes, whole - successes]
    shares = parts / np.maximum(whole, 1)
    found = []
    for j, column in enumerate(table.columns):
        if column.is_numeric and j not in (label, cases.column):
            values = column.first_numbers
            errors = np.vstack([values - [*parts, whole], values - shares, values / 100 - shares])
            if (np.fmax.reduce(np.abs(errors), axis=1) < _HALF_A_PER_CENT).any():
                found.append(j)
    return found


class Evidence:
    """What a table's first rows show. `inputs` are those that the user has named."""

    def __init__(self, table: Table, inputs: Collection[int]) -> None:
        self._table = table
        few = range(len(table.columns) if 2 < len(table.columns) <= _MOST_COLUMNS else 0)
        useful = {j: table.columns[j] for j in few if not self._is_id(j)}
        self._repeating = [j for j, column in useful.items() if not roles.rarely_repeats(column)]
        counting = (j for j, column in useful.items() if j not in inputs and _may_count(column))
        self._counts = {j: useful[j].first_numbers for j in counting}

    def _is_id(self, j: int) -> bool:
        # Neither a pivot table's "Count of ID", nor "no" beside "yes", numbers the rows.
        if self._is_named(j, _COUNT_NAME) or (j > 0 and self._is_named(j, _FAILURES_NAME)):
            return j in self._table.ignored
        return roles.is_aside(self._table, j) or roles.may_be_id(self._table, j)

    def _is_named(self, j: int, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(roles.name_words(self._table.columns[j].name)))

    def _kinds(self, j: int) -> int:
        return len(self._table.columns[j].sample)

    def count_columns(self) -> Iterator[int]:
        """Yield the columns that could hold frequencies, from the last. x2 beside x1 does not."""
        stems = [name.rstrip("0123456789") for name in self._table.names]
        for j, values in reversed(self._counts.items()):
            is_in_series = 1 < stems.count(stems[j]) < len(stems) and j not in self._table.unnamed
            is_other = is_in_series or roles.is_named_as_label(self._table, j)
            if np.nanmax(values) > 1 and not is_other:
                yield j

    def counts_cases(self, j: int, label: int) -> bool:
        """Return whether its name says so, or the other columns list every combination once."""
        columns = self._table.columns
        if roles.has_a_class_a_row(columns[label]):
            return False
        if self._is_named(j, _COUNT_NAME) or columns[j].name == "n":
            return True
        if self._is_named(j, _VAGUE_COUNT_NAME):  # combinations with no cases are often left out
            return self._kinds(j) > 1 and self._crosses(j, fullness=1 / 2)
        is_varied = self._kinds(j) >= max(3, min(len(self._table) / 2, MAX_CLASSES + 1))
        return is_varied and self._crosses(j) and any(map(_is_in_order, columns))

    def successes(self, label: int, is_given: bool) -> tuple[int, Cases] | None:
        """Return the successes, and the trials or failures, if any. `label` may be a guess."""
        pairs = [
            (s, other)
            for s, other in permutations(self._counts, 2)
            if (s == label or not is_given) and self._may_be_pair(s, other, label)
        ]
        if not pairs:
            return None
        s, other = max(pairs, key=lambda pair: self._rank(*pair))
        are_trials = self._share(s, other) and not self._is_named(other, _FAILURES_NAME)
        return s, Cases("trials" if are_trials else "failures", other)

    def successes_beside(self, cases: Cases) -> int:
        """Return the column that is likeliest to count the successes that go with `cases`."""
        t = cases.column
        others = [
            s for s in self._counts if s != t and (cases.kind != "trials" or self._share(s, t))
        ]
        if not others:
            raise InputError(tr("No column looks like the successes. Choose it as the label."))
        return max(others, key=lambda s: self._rank(s, t))

    def _may_be_pair(self, s: int, other: int, label: int) -> bool:
        """Return whether column s may count successes, and `other` the trials or the failures."""
        table = self._table
        share = self._share(s, other)
        is_label = label in (s, other)
        has_trials = bool(share) and self._is_named(other, _SURE_TRIALS_NAME)
        if self._kinds(s) < 2:
            return False
        if s == 0 and not self._is_named(s, _SUCCESSES_NAME) and _is_in_order(table.columns[0]):
            return False  # it is the dose
        if self._is_binary(s):  # 0 and 1 are within any number, and n may count the row's cases
            is_outcome = roles.is_named_as_label(table, s) and not self._lists_groups(s, other)
            return has_trials and is_label and not is_outcome and table.names[other].lower() != "n"
        if s in self._repeating and self._crosses(other):
            return False  # it holds classes, and `other` their frequencies
        if has_trials and table.names[other] != "N" and (is_label or share >= 1 / 2):  # or nitrogen
            return True
        has_names = self._names(s, other) == 2
        are_neighbours = abs(s - other) == 1
        if are_neighbours and self._crosses(s, other) and not roles.is_named_as_label(table, label):
            return True
        if self._is_plain_label(label):
            return is_label and has_names
        has_one_sum = np.ptp(self._counts[s] + self._counts[other]) == 0
        is_fixed = has_one_sum or (self._kinds(other) == 1 and share >= 1 / 4)
        if has_names or is_fixed or (is_label and share and self._is_named(other, _TRIALS_NAME)):
            return True
        if not are_neighbours or min(s, other) == 0 or self._is_binary(other):
            return self._is_restated(s, other)
        if roles.has_a_class_a_row(table.columns[label]) or self._is_restated(s, other):
            return True
        if not is_label:  # it may be a dose, if each is given to several groups
            return bool(share) and len(table.columns) == 3 and self._kinds(label) > 3
        has_many_values = self._kinds(label) > _FEW_CLASSES
        is_thin = len(table) <= self._kinds(label) * (5 if has_many_values or share >= 1 / 2 else 2)
        return is_thin and (has_many_values or self._lists_groups(s, other))

    def _rank(self, s: int, other: int) -> tuple[float, ...]:
        """Return the evidence for a pair of counts, with what matters most first."""
        strongest = (self._names(s, other), min(s, other) > 0, self._is_restated(s, other))
        if strongest[-1]:
            return *strongest, -s
        is_within = bool(self._share(s, other))
        return *strongest, self._crosses(s, other), abs(s - other) == 1, is_within, s + other, -s

    def _names(self, s: int, other: int) -> int:
        """Return how many of the two names suit their columns, less one if they are reversed."""
        has_trials = bool(self._share(s, other)) and self._is_named(other, _TRIALS_NAME)
        suits = has_trials or self._is_named(other, _FAILURES_NAME)
        return suits + self._is_named(s, _SUCCESSES_NAME) - self._is_named(s, _FAILURES_NAME)

    def _share(self, s: int, t: int) -> float:
        """Return the most that column s is of column t, or 0 if it is ever more, or never less."""
        if t not in self._counts:
            return 0
        successes = self._counts[s]
        trials = self._counts[t]
        if (successes > trials).any() or not (successes < trials).any() or np.nanmax(trials) < 2:
            return 0
        return float(np.nanmax(successes / np.maximum(trials, 1)))

    def _is_restated(self, s: int, t: int) -> bool:
        """Return whether another column holds the failures or the share, if t holds the trials."""
        return bool(self._share(s, t) and restating(self._table, s, Cases("trials", t)))

    def _is_plain_label(self, j: int) -> bool:
        """Return whether the column surely holds classes, so that only names can say otherwise."""
        column = self._table.columns[j]
        holds_classes = self._kinds(j) == 2 or not column.is_numeric
        is_last = j == len(self._table.columns) - 1
        is_marked = roles.is_named_as_label(self._table, j) or (is_last and holds_classes)
        return is_marked and not roles.has_a_class_a_row(column)

    def _is_binary(self, s: int) -> bool:
        return self._kinds(s) == 2 and not roles.has_a_class_a_row(self._table.columns[s])

    def _crosses(self, *counts: int, fullness: float = 3 / 4) -> bool:
        """Return whether the other columns list most combinations of their values, each once."""
        keys = [self._table.columns[j] for j in self._repeating if j not in counts]
        combinations = math.prod(len(column.sample) for column in keys)
        return len(keys) > 1 and fullness * combinations <= len(self._table) and _are_distinct(keys)

    def _lists_groups(self, *counts: int) -> bool:
        """Return whether the rest name each group once, and in order, as rising doses do."""
        others = [column for j, column in enumerate(self._table.columns) if j not in counts]
        return _are_distinct(others) and any(map(_is_in_order, others))


def _may_count(column: Column) -> bool:
    is_whole = column.is_numeric and roles.is_whole(column) and not column.titles
    return is_whole and bool(np.fmin.reduce(column.first_numbers) >= 0)


def _are_distinct(columns: Sequence[Column]) -> bool:
    cells = [column.blocks.block(0) for column in columns]
    return len(set(zip(*cells, strict=True))) == len(cells[0])


def is_named_as_trials(name: str) -> bool:
    return bool(_TRIALS_NAME.fullmatch(roles.name_words(name)))


def _is_in_order(column: Column) -> bool:
    """Return whether its numbers only rise or only fall, or its equal words stand together."""
    if column.is_numeric:
        return len(set(np.sign(np.diff(column.first_numbers)).tolist()) - {0}) == 1
    cells = column.blocks.block(0)
    return 1 < len(set(cells)) == len(list(groupby(cells)))
