"""How well a column suits each role: id, input or label."""

import re
from itertools import pairwise

import numpy as np

from lrviz.core.model.dataset import MAX_CLASSES
from lrviz.core.progress import report
from lrviz.files.tables import cells
from lrviz.files.tables.column import Column
from lrviz.files.tables.table import Table

_UNIT = (  # what a row stands for, or a cluster of rows
    "(row|record|obs|observation|case|subject|participant|individual|patient|student|customer|"
    "sample|serial|school|household|family|hospital|clinic|centre|center|batch|plate|dish|litter)"
)
_ENDINGS = "pa|medica|^a|o|flu|liqu|ac|lip|rap|val|sol|hum|cov|hybr|gr|ycer|[lu]or|ox|^[bkm]"
_SURE_ID_NAME = re.compile(  # SCHOOLID is one, but not a word with one of the _ENDINGS and "id"
    rf"(?!.*({_ENDINGS})id$).*id|(.* )?identifier|id ?({_UNIT}|code)|zip|(zip|postal|post) ?code|"
    rf"({_UNIT}|id)( code)? ?(number|num|no|nr|code|#)|.*(编号|序号|学号|代码)"
)
_ID_NAME = re.compile(
    rf"{_SURE_ID_NAME.pattern}|{_UNIT}|(.* )?(no|nr)|id .*|#|index|idx|row ?names?|unnamed 0"
)
_MOST_CODES = 30
_UNKNOWN = re.compile(r"unknown|missing|refused|not (known|stated)|no answer|未知|不详|缺失")
_TRAIT_NAME = re.compile(  # of what is known before any outcome
    r"(.* )?(sex[eo]?|gender|(fe)?male|geschlecht|geslacht|género|sesso|пол|性[别別]|성별|"
    r"race|ethnicity|marital status|region|smoker|smokes|smoking|married|treatment|treated|exposed)"
)
_SEXES = ({"m", "f"}, {"male", "female"}, {"man", "woman"}, {"boy", "girl"}, {"男", "女"})
_YES_OR_NO = {0, 1, "yes", "no", "y", "n", "true", "false", "ja", "nein", "oui", "non", "是", "否"}
_MOST_UNASKED_LEVELS = 60
_RANGE = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(\+|[-–] ?\d+|or (more|less|fewer))")
_RATIO = re.compile(r"\d+ ?(/|of|out of) ?\d+.*")
_DATE_NAME = re.compile(r"(.* )?(date|datum|timestamp|year)|.*日期")
# Alone these name a label, but "marital status" and "passenger class" are inputs.
_VAGUE_LABEL = "class|category|status|result|response|choice"
_LABEL_NAME = re.compile(
    r"(.* )?(label|target|outcome|species|variety|cultivar|diagnosis|disease|survived|survival|"
    r"died|admit|admitted|accepted|approved|pass|passed|purchased?|bought|clicked|churn|exited|"
    rf"default|fraud|spam|chd|diabetes)|{_VAGUE_LABEL}|.*(标签|类别|分类|结果|好瓜)|是否.*"
)


def name_words(name: str) -> str:
    """The same for PassengerId, passenger_id and "Passenger ID"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def is_whole(column: Column) -> bool:
    return all(isinstance(value, str) or value.is_integer() for value in column.sample)


def rarely_repeats(column: Column) -> bool:
    return len(column.sample) > 0.8 * column.sample.total()


def has_a_class_a_row(column: Column) -> bool:
    """Whether nearly every row would be a class of its own, as counts and shares are.

    A few points may well be, where their classes are words or codes such as 0, 1 and 2.
    """
    values = column.sample
    are_codes = all(
        abs(value) <= len(values) if isinstance(value, float) else not _RATIO.fullmatch(value)
        for value in values
    )
    return len(values) > 1 and rarely_repeats(column) and not (are_codes and is_whole(column))


def _is_id(table: Table, j: int) -> bool:
    """Whether the column's name, or its lack of one, says that it only tells the rows apart."""
    column = table.columns[j]
    if has_id_name(column) and len(column.sample) > MAX_CLASSES:
        return True
    row_names = j == 0 and table.unnamed == {0}
    named = row_names or bool(_ID_NAME.fullmatch(name_words(column.name)))
    return named and is_whole(column) and rarely_repeats(column)


def has_id_name(column: Column) -> bool:
    """Return whether it is named as an id is. If it has few values, it may still be the label."""
    return bool(_SURE_ID_NAME.fullmatch(name_words(column.name))) and is_whole(column)


def may_be_id(table: Table, j: int) -> bool:
    """Whether a first column counts the rows or, having no name, holds long serial numbers."""
    column = table.columns[j]
    if j > 0 or not (column.is_numeric and is_whole(column) and rarely_repeats(column)):
        return False
    first = [column.number(cell) or 0.0 for cell in column.cells(range(min(len(table), 50)))]
    counts_rows = len(first) > 2 and all(b == a + 1 for a, b in pairwise(first))
    return counts_rows or (j in table.unnamed and sorted(first)[len(first) // 2] >= 100_000)


def holds_levels(column: Column) -> bool:
    """Text; a declared category; or a few numbers among which, as in 0, 1, 2, 3+, is a range."""
    values = column.sample
    ranges = (n for value, n in values.items() if _RANGE.fullmatch(cells.text(value)))
    has_ranges = len(values) <= MAX_CLASSES and sum(ranges) > 1
    return column.is_category or has_ranges or (bool(values) and not column.is_numeric)


def words_among_codes(column: Column) -> list[str]:
    """Return the words, such as crew or 3a, that recur among codes or fill 5 % of a column."""
    worded = sum(count for value, count in column.sample.items() if isinstance(value, str))
    are_codes = len(column.sample) <= _MOST_CODES or 20 * worded >= column.sample.total()
    has_words = are_codes and np.isnan(column.numbers).any()
    if not (has_words and is_whole(column)) or rarely_repeats(column):
        return []
    found = column.categories
    words = [k for k, value in enumerate(found.values) if isinstance(value, str)]
    words = [k for k in words if not _UNKNOWN.fullmatch(cells.folded(found.names[k]))]
    return [found.names[k] for k in words] if found.counts[words].sum() > 1 else []


def level_like_a_gap(column: Column) -> str | None:
    """Such as NA, beside EU and AS."""
    if not column.words or column.is_numeric:
        return None
    for cell in filter(cells.is_missing, column.spellings):
        gap = cells.tidy(cell)
        are_alike = all(len(name) == len(gap) and name.isupper() for name in (gap, *column.words))
        if are_alike and gap.isalpha() and gap not in column.conventions.missing:
            return gap
    return None


def is_usable(table: Table, j: int) -> bool:
    """As an input that no one has named: a number, or text with a few values that repeat."""
    column = table.columns[j]
    if is_aside(table, j) or _is_mostly_empty(column) or has_id_name(column):
        return False
    levels = len(column.sample)
    are_levels = levels == 2 or (levels <= _MOST_UNASKED_LEVELS and not rarely_repeats(column))
    return not _are_codes(column) if column.is_numeric else are_levels and levels > 0


def _are_codes(column: Column) -> bool:
    """Return whether only some of its cells look like numbers, as with ticket numbers."""
    return column.is_numeric and len(column.words) > MAX_CLASSES


def is_aside(table: Table, j: int) -> bool:
    """Whether the column is an id, is declared to be no data, or holds remarks beside a table."""
    report()  # the first look at a column takes a while
    are_remarks = j in table.unnamed and _is_mostly_empty(table.columns[j])
    return j in table.ignored or j == table.count or are_remarks or _is_id(table, j)


def _is_mostly_empty(column: Column) -> bool:
    return 2 * column.sample.total() < sum(column.spellings.values())


def input_rank(column: Column) -> float:
    """Lower is better: measurements, then grades and dates, then yes or no, then constants."""
    if _DATE_NAME.fullmatch(name_words(column.name)):
        return 1.5
    if _are_codes(column):
        return 2.5
    fewness = sum(len(column.sample) <= most for most in (MAX_CLASSES, 2, 1))
    return fewness if column.is_numeric else fewness + 1


def is_continuous(values: list[float | str], rows: int) -> bool:
    numbers = [value for value in values if isinstance(value, float)]
    has_fractions = not all(value.is_integer() for value in numbers)
    return has_fractions and len(numbers) > max(2, min(MAX_CLASSES, rows / 2))


def is_named_as_label(table: Table, j: int) -> bool:
    words = name_words(table.columns[j].name)
    is_coordinate = "x" in map(str.casefold, table.names)
    return not is_coordinate if words == "y" else bool(_LABEL_NAME.fullmatch(words))


def is_trait(column: Column) -> bool:
    """Return whether it is such as sex or treatment, which is seldom what a model predicts."""
    return bool(_TRAIT_NAME.fullmatch(name_words(column.name))) or set(column.sample) in _SEXES


def reads_as_outcome(column: Column) -> bool:
    """Return whether it holds yes and no, or has a name such as "loan status"."""
    is_yes_or_no = len(column.sample) == 2 and _YES_OR_NO.issuperset(column.sample)
    return is_yes_or_no or _has_vague_name(column)


def _has_vague_name(column: Column) -> bool:
    return bool(re.fullmatch(rf".* ({_VAGUE_LABEL})", name_words(column.name)))


def label_score(table: Table, j: int, first: int, last: int) -> float | None:
    """The evidence that this is the label, if it can be. `first` is no id, and `last` no count."""
    column = table.columns[j]
    classes, rows = len(column.sample), column.sample.total()
    if not 0 < classes <= MAX_CLASSES or is_continuous(list(column.sample), rows):
        return None
    name = 4 if is_named_as_label(table, j) else 0.75 if _has_vague_name(column) else 0
    spread = -1 if classes == 1 else 3 if classes == 2 else 2 if 2 * classes <= rows else -1
    position = 2.5 if j == last else 1 if j == first else 0.5 if j == first + 1 else 0
    kind = -3 if not is_whole(column) else 0 if column.is_numeric else 1
    emptiness = -4 if _is_mostly_empty(column) else 0
    return name + spread + position + kind + emptiness
