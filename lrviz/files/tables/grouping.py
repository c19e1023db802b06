"""Tables in which a row stands for many cases, and the evidence that a table is one."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import groupby, permutations
from typing import Literal

import numpy as np

from lrviz.core.arrays import Floats
from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.files.tables import roles
from lrviz.files.tables.cells import Cell
from lrviz.files.tables.column import Column
from lrviz.files.tables.table import Table

Kind = Literal["count", "trials", "failures"]

_MOST_COLUMNS = 30  # a wider table is not one of counts
_ROWS_A_THIN_CLASS = 5
_COUNT_NAME = re.compile(
    r"(cell |case )?(freq|frequency|frequencies|counts?)|number of cases|anzahl|häufigkeit|"
    r"effectifs?|frecuencia|频数|频次|人数|例数|度数"
)
_SURE_TRIALS_NAME = re.compile(r"n|(n |number of )?(trials|attempts)|(sample|group) size|样本量")
_TRIALS_NAME = re.compile(
    r"(.* )?(total|tested|exposed|treated|at risk)|total .*|size|cases|number|m|ni|patients|"
    rf"subjects|population|总数|总人数|{_COUNT_NAME.pattern}|{_SURE_TRIALS_NAME.pattern}"
)
_SUCCESSES_NAME = re.compile(
    r"(n|num |number (of )?|n )?(success(es)?|events|yes|dead|deaths|died|killed|cured|cases|"
    r"positives?|admitted|passed|affected|responders|wins|hits)|阳性数?|死亡数?|成功数?"
)
_FAILURES_NAME = re.compile(
    r"(n|num |number (of )?|n )?(failures?|failed|no|alive|survived|controls|negatives?|rejected|"
    r"unaffected|losses|misses|no[nt] .*)|阴性数?|存活数?|失败数?"
)


@dataclass(frozen=True)
class Cases:
    """A column of counts: of each row's cases; or of the trials or failures beside the label's."""

    kind: Kind
    column: int


class _Strength(IntEnum):
    """Of the evidence that a pair of columns are counts, the weakest first."""

    NONE = 0
    NEIGHBOURS = auto()
    SHAPE = auto()
    EQUAL_TOTALS = auto()
    ONE_NAME = auto()
    FAILURES_NAMES = auto()
    TRIALS_NAMES = auto()

    def if_(self, condition: bool) -> "_Strength":
        return self if condition else _Strength.NONE


class Evidence:
    """What a table's first rows show. `inputs` are those that the user has named."""

    def __init__(self, table: Table, inputs: Collection[int]) -> None:
        self._table, self._inputs = table, inputs
        few = range(len(table.columns) if len(table.columns) <= _MOST_COLUMNS else 0)
        self._useful = [j for j in few if not self._is_id(j)]
        self._counts = {
            j: values
            for j in self._useful
            if j not in inputs and (values := self._whole_numbers(j)) is not None
        }

    def _is_id(self, j: int) -> bool:
        if j > 0 and self._is_named(j, _FAILURES_NAME):  # "no" beside "yes" numbers no rows
            return False
        return roles.is_aside(self._table, j) or roles.may_be_id(self._table, j)

    def _whole_numbers(self, j: int) -> Floats | None:
        column = self._table.columns[j]
        if not (column.is_numeric and roles.is_whole(column)):
            return None
        values = column.blocks.numbers(0, column.decimal or ".")
        known = values[np.isfinite(values)]
        return values if len(known) and known.min() >= 0 else None

    def _is_named(self, j: int, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(roles.name_words(self._table.columns[j].name)))

    def _kinds(self, j: int) -> int:
        return len(self._table.columns[j].sample)

    def count_columns(self) -> Iterator[int]:
        """Those that could hold frequencies, from the last."""
        for j, values in reversed(self._counts.items()):
            if np.nanmax(values) > 1 and not roles.is_named_as_label(self._table, j):
                yield j

    def counts_cases(self, j: int, label: int) -> bool:
        """Whether its name says so, or the other columns read like a table of every combination."""
        columns, counts = self._table.columns, self._counts[j]
        if self._is_named(j, _COUNT_NAME) or columns[j].name == "n":
            return len(columns) > 2
        others = (k for k in self._useful if k not in (j, label))
        keys = [k for k in others if not roles.rarely_repeats(columns[k])]
        if sum(k not in (j, label, *keys) for k in self._useful) > 1:  # one may be a percentage
            return False
        is_varied = self._kinds(j) >= max(3, min(len(counts) / 2, MAX_CLASSES + 1))
        has_classes = 1 < self._kinds(label) <= MAX_CLASSES
        if not (is_varied and has_classes and set(keys) & set(self._inputs or keys)):
            return False
        *inputs, classes = (columns[k].blocks.block(0) for k in (*keys, label))
        patterns = list(zip(*inputs, strict=True))
        is_each_once = len(set(zip(patterns, classes, strict=True))) == len(counts)
        crossed = sum(count for count in Counter(patterns).values() if count > 1)
        is_listed = any(map(_is_in_runs, (*inputs, classes))) or (np.diff(counts) <= 0).all()
        return is_each_once and 3 * crossed >= 2 * len(counts) and bool(is_listed)

    def successes(self, label: int, is_given: bool) -> tuple[int, Cases] | None:
        """A column of successes, and that of the trials or failures. `label` may be a guess."""
        if len(self._table.columns) < 3:
            return None
        found = [
            ((strength, self._share(s, other) or 0, -s), s, Cases(kind, other))
            for s, other in permutations(self._counts, 2)
            if (s == label or not is_given) and self._kinds(s) > 1
            for kind, weigh in self._tests().items()
            if (strength := weigh(s, other, label))
        ]
        return max(found, key=lambda each: each[0])[1:] if found else None

    def _tests(self) -> dict[Kind, Callable[[int, int, int], _Strength]]:
        return {"trials": self._for_trials, "failures": self._for_failures}

    def successes_beside(self, cases: Cases) -> int | None:
        """The column that is likeliest to count the successes, given the trials or failures."""
        others = [s for s in self._counts if s != cases.column]
        if cases.kind == "trials":
            others = [s for s in others if self._share(s, cases.column) is not None]
        return max(
            others,
            key=lambda s: (self._is_named(s, _SUCCESSES_NAME), -abs(s - cases.column), s),
            default=None,
        )

    def _share(self, s: int, t: int) -> float | None:
        """The most that column s is of column t, unless it is ever more, or is never less."""
        if t not in self._counts:
            return None
        successes, trials = self._counts[s], self._counts[t]
        if (successes > trials).any() or not (successes < trials).any() or np.nanmax(trials) < 2:
            return None
        return float(np.nanmax(successes / np.maximum(trials, 1)))

    def _is_thin(self, s: int) -> bool:
        """Whether its values are too many, for so few rows, to be classes."""
        is_sparse = len(self._table) <= _ROWS_A_THIN_CLASS * self._kinds(s)
        return self._kinds(s) > 2 and (is_sparse or self._kinds(s) > MAX_CLASSES)

    def _is_plain_label(self, j: int) -> bool:
        """Whether the column holds classes for sure, so that only names can say otherwise."""
        column, is_last = self._table.columns[j], j == len(self._table.columns) - 1
        holds_classes = self._kinds(j) == 2 or not column.is_numeric
        return roles.is_named_as_label(self._table, j) or (is_last and holds_classes)

    def _for_trials(self, s: int, t: int, label: int) -> _Strength:
        """How strongly column s looks like successes out of t trials."""
        share, name = self._share(s, t), self._table.names[t]
        if share is None:
            return _Strength.NONE
        is_label, has_successes = label in (s, t), self._is_named(s, _SUCCESSES_NAME)
        is_close = share >= (0.25 if self._kinds(t) == 1 else 0.5)
        has_trials = self._is_named(t, _SURE_TRIALS_NAME)
        if self._kinds(s) == 2:  # 0 and 1 are within any number, and n may count the row's cases
            return _Strength.ONE_NAME.if_(has_trials and is_label and name.lower() != "n")
        may_have_trials = self._is_named(t, _TRIALS_NAME)
        if may_have_trials and has_successes:
            return _Strength.TRIALS_NAMES.if_(is_label or not self._is_plain_label(label))
        if has_trials and name != "N":  # which is also nitrogen
            return _Strength.ONE_NAME.if_(is_label or is_close)
        if self._is_plain_label(label) and not (s == label and has_successes):
            return _Strength.NONE
        if may_have_trials and is_label:
            return _Strength.ONE_NAME.if_(is_close or self._is_thin(s))
        is_count = has_successes or (self._is_thin(s) and self._lists_groups(but=(s, t)))
        return _Strength.SHAPE.if_(is_close and (self._kinds(t) == 1 or (is_label and is_count)))

    def _for_failures(self, s: int, f: int, label: int) -> _Strength:
        is_plain = self._is_plain_label(label)
        if self._kinds(s) < 3 or (is_plain and label not in (s, f)):
            return _Strength.NONE
        if self._is_named(s, _SUCCESSES_NAME) and self._is_named(f, _FAILURES_NAME):
            return _Strength.FAILURES_NAMES
        if is_plain:
            return _Strength.NONE
        totals = self._counts[s] + self._counts[f]
        if len(np.unique(totals[np.isfinite(totals)])) == 1:
            return _Strength.EQUAL_TOTALS
        # Nearly every row with a class of its own, beside another column of counts.
        is_count = s == label and len(self._table) <= 2 * self._kinds(s)
        is_pair = abs(s - f) == 1 and min(self._kinds(s), self._kinds(f)) > 3
        return _Strength.NEIGHBOURS.if_(is_count and is_pair and self._lists_groups(but=(s, f)))

    def _lists_groups(self, but: Collection[int]) -> bool:
        """Whether the other columns name each group once, and in order, as rising doses do."""
        others = [column for j, column in enumerate(self._table.columns) if j not in but]
        cells = [column.blocks.block(0) for column in others]
        is_each_once = len(set(zip(*cells, strict=True))) == len(cells[0])
        return is_each_once and any(map(_is_in_order, others))


def _is_in_order(column: Column) -> bool:
    if not column.is_numeric:
        return _is_in_runs(column.blocks.block(0))
    steps = np.diff(column.blocks.numbers(0, column.decimal or "."))
    return len(set(np.sign(steps).tolist()) - {0}) == 1


def _is_in_runs(cells: Sequence[Cell]) -> bool:
    """Whether its equal cells stand together, as they do in a sorted table."""
    return 1 < len(set(cells)) == len(list(groupby(cells)))
