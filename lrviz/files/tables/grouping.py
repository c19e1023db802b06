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


class _Strength(IntEnum):
    """Of the evidence that a pair of columns are counts, the weakest first."""

    NONE = 0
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
        if self._is_named(j, _COUNT_NAME):  # as a pivot table's "Count of ID"
            return j in self._table.ignored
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
            is_other = roles.is_named_as_label(self._table, j) or self._is_one_of_a_series(j)
            if np.nanmax(values) > 1 and not is_other:
                yield j

    def _is_one_of_a_series(self, j: int) -> bool:
        """Whether it is named as x2 is beside x1. R calls the last of any three columns V3."""
        stems = [name.rstrip("0123456789") for name in self._table.names]
        return 1 < stems.count(stems[j]) < len(stems) and j not in self._table.unnamed

    def counts_cases(self, j: int, label: int) -> bool:
        """Whether its name says so, or the other columns read like a table of every combination."""
        columns, counts = self._table.columns, self._counts[j]
        if roles.has_a_class_a_row(columns[label]):
            return False
        if self._is_named(j, _COUNT_NAME) or columns[j].name == "n":
            return len(columns) > 2
        others = [k for k in self._useful if k not in (j, label)]
        keys = [k for k in others if not roles.rarely_repeats(columns[k])]
        has_classes = 1 < self._kinds(label) <= MAX_CLASSES
        if not (has_classes and self._kinds(j) > 1 and set(keys) & set(self._inputs or keys)):
            return False
        *inputs, classes = (columns[k].blocks.block(0) for k in (*keys, label))
        patterns = list(zip(*inputs, strict=True))
        if len(set(zip(patterns, classes, strict=True))) < len(counts):
            return False
        crossed = sum(count for count in Counter(patterns).values() if count > 1) / len(counts)
        is_listed = any(map(_is_in_runs, (*inputs, classes))) or bool((np.diff(counts) <= 0).all())
        if self._is_named(j, _VAGUE_COUNT_NAME):  # combinations with no cases are often left out
            return crossed == 1 or (crossed >= 1 / 2 and is_listed)
        is_varied = self._kinds(j) >= max(3, min(len(counts) / 2, MAX_CLASSES + 1))
        spare = len(others) - len(keys)  # one may be a percentage
        return is_varied and spare <= 1 and crossed >= 2 / 3 and is_listed

    def rather_a_pair(self, j: int, label: int) -> tuple[int, Cases] | None:
        """Where the counts in j have others beside them, and the label may be just an input."""
        if self._is_named(j, _COUNT_NAME) or roles.is_named_as_label(self._table, label):
            return None
        return self._pair_with_neighbour(
            j, lambda k: self._kinds(k) == 1 or roles.rarely_repeats(self._table.columns[k])
        )

    def _pair_with_neighbour(
        self, j: int, suits: Callable[[int], bool]
    ) -> tuple[int, Cases] | None:
        """Counts stand side by side, after the inputs."""
        k = next((k for k in (j + 1, j - 1) if k > 0 and k in self._counts and suits(k)), None)
        if k is None or j == 0:
            return None
        first, second = sorted(
            (j, k), key=lambda each: (self._is_named(each, _FAILURES_NAME), each)
        )
        if not self._is_named(second, _FAILURES_NAME):
            for s, t in (first, second), (second, first):
                if self._share(s, t) is not None and self._kinds(s) > 1:
                    return s, Cases("trials", t)
        return (first, Cases("failures", second)) if self._kinds(k) > 1 else None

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
        if found:
            return max(found, key=lambda each: each[0])[1:]
        pair = self._pair_with_neighbour(label, lambda k: self._are_both_counts(label, k))
        if pair and is_given and pair[0] != label:
            return label, Cases("failures", pair[0])
        return pair

    def _are_both_counts(self, label: int, other: int) -> bool:
        """Whether the label has too many values to be classes, and its neighbour has as many."""
        if label not in self._counts:
            return False
        if roles.has_a_class_a_row(self._table.columns[label]):
            return self._kinds(other) != 2 or len(self._table) == 2
        is_thin = len(self._table) <= 2 * self._kinds(label) and not self._is_plain_label(label)
        are_varied = min(self._kinds(label), self._kinds(other)) > 3
        return is_thin and are_varied and self._lists_groups(but=(label, other))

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
        is_marked = roles.is_named_as_label(self._table, j) or (is_last and holds_classes)
        return is_marked and not roles.has_a_class_a_row(column)

    def _is_binary(self, s: int) -> bool:
        return self._kinds(s) == 2 and not roles.has_a_class_a_row(self._table.columns[s])

    def _has_shares_of(self, t: int) -> bool:
        """Whether some column holds fractions that make whole numbers of column t."""
        fractions = (c for c in self._table.columns if c.is_numeric and not roles.is_whole(c))
        return any(
            ((shares >= 0) & (shares <= 1)).all()
            and np.allclose(counts := shares * self._counts[t], counts.round())
            for shares in (c.blocks.numbers(0, c.decimal or ".") for c in fractions)
        )

    def _for_trials(self, s: int, t: int, label: int) -> _Strength:
        """How strongly column s looks like successes out of t trials."""
        share, name = self._share(s, t), self._table.names[t]
        if share is None or self._is_named(s, _FAILURES_NAME) or self._is_named(t, _FAILURES_NAME):
            return _Strength.NONE
        if s == 0 and not self._is_named(s, _SUCCESSES_NAME) and self._has_shares_of(t):
            return _Strength.NONE  # it is the input, and the successes are given only as shares
        is_label, has_successes = label in (s, t), self._is_named(s, _SUCCESSES_NAME)
        is_close = share >= (0.25 if self._kinds(t) == 1 else 0.5)
        has_trials = self._is_named(t, _SURE_TRIALS_NAME)
        if self._is_binary(s):  # 0 and 1 are within any number, and n may count the row's cases
            is_outcome = roles.is_named_as_label(self._table, s) and not self._lists_groups((s, t))
            may_count = is_label and not is_outcome and name.lower() != "n"
            return _Strength.ONE_NAME.if_(has_trials and may_count)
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
        if self._is_binary(s) or (is_plain and label not in (s, f)):
            return _Strength.NONE
        if self._is_named(s, _SUCCESSES_NAME) and self._is_named(f, _FAILURES_NAME):
            return _Strength.FAILURES_NAMES
        if is_plain:
            return _Strength.NONE
        totals = self._counts[s] + self._counts[f]
        return _Strength.EQUAL_TOTALS.if_(len(np.unique(totals[np.isfinite(totals)])) == 1)

    def _lists_groups(self, but: Collection[int]) -> bool:
        """Whether the other columns name each group once, and in order, as rising doses do."""
        others = [column for j, column in enumerate(self._table.columns) if j not in but]
        cells = [column.blocks.block(0) for column in others]
        is_each_once = len(set(zip(*cells, strict=True))) == len(cells[0])
        return is_each_once and any(map(_is_in_order, others))


def is_named_as_trials(name: str) -> bool:
    return bool(_TRIALS_NAME.fullmatch(roles.name_words(name)))


def _is_in_order(column: Column) -> bool:
    if not column.is_numeric:
        return _is_in_runs(column.blocks.block(0))
    steps = np.diff(column.blocks.numbers(0, column.decimal or "."))
    return len(set(np.sign(steps).tolist()) - {0}) == 1


def _is_in_runs(cells: Sequence[Cell]) -> bool:
    """Whether its equal cells stand together, as they do in a sorted table."""
    return 1 < len(set(cells)) == len(list(groupby(cells)))
