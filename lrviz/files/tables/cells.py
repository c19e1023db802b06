"""What one cell means: a number, a missing value, or a word."""

import math
import re
import unicodedata

import numpy as np

from lrviz.core.arrays import Floats

Cell = str | float  # workbooks and arrays hold numbers as numbers; an empty cell is ""

LARGEST = 1e150  # so that the square of any input is finite
OTHER_MARK = {".": ",", ",": "."}  # beside each decimal mark, the one that groups thousands

_MISSING = re.compile(
    r"|na|n/a|n\.a\.|<na>|-?nan|nat|null|\?+|~|\.[a-z_]?|[-–—]+"  # .a is Stata's, and ~ Orange's
    r"|#n/a|#nv|#name\?|#[a-z/0]+!|err:\d+",
    re.IGNORECASE,
)
_TO_ASCII = str.maketrans(
    "０１２３４５６７８９．，＋－％−–’\u00a0\u2009\u202f", "0123456789.,+-%--'   ", "$€£¥￥"
)
_WRITTEN_WITH = {
    decimal: re.compile(
        rf"[-+]?(?:inf(?:inity)?|(?=[{decimal}]?\d)"
        rf"(?:[1-9]\d{{0,2}}(?:(?:[{group} ']\d{{3}})+|(?:,\d\d)+,\d{{3}})|\d*)"
        rf"(?:[{decimal}]\d*)?(?:e[-+]?\d+| ?%)?)",
        re.IGNORECASE | re.ASCII,
    )
    for decimal, group in OTHER_MARK.items()
}
_TO_PLAIN = {
    decimal: str.maketrans({decimal: ".", group: "", " ": "", "'": "", "%": "e-2"})
    for decimal, group in OTHER_MARK.items()
}
_NOT_PLAIN = {  # a cell, after a NUL, that has more to it than a sign, digits and the mark
    decimal: re.compile(
        rf"\0(?![-+]?\d++[{decimal}]?+\d*+(?:[eE][-+]?\d++)?+ *+(?:\0|\Z))([^\0]*)", re.ASCII
    )
    for decimal in OTHER_MARK
}
_BARE = re.compile(r"-?\d+(\.\d+)?", re.ASCII)  # as most cells are, so that they skip the rest
_DEBIT = re.compile(r"\((\d.*)\)|(\d.*)-")  # as accountants write negative numbers
_FORMULA_STARTS = tuple("=+-@\t\r")


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_MISSING.fullmatch(cell.strip()))


def _plain(cell: str, *decimals: str) -> str:
    """The number as Python writes it, by the first decimal mark that fits it; else "nan"."""
    if decimals[0] == "." and _BARE.fullmatch(cell):
        return cell
    written = cell.translate(_TO_ASCII).strip()
    if debit := _DEBIT.fullmatch(written):
        written = f"-{debit[1] or debit[2]}"
    for decimal in decimals:
        if _WRITTEN_WITH[decimal].fullmatch(written):
            return written.translate(_TO_PLAIN[decimal])
    return "nan"


def parse_number(cell: Cell, decimal: str = ".") -> float | None:
    """The cell's value. `decimal` decides only where it could be read both ways, as 1,234 can."""
    value = float(_plain(cell, decimal, OTHER_MARK[decimal]) if isinstance(cell, str) else cell)
    return None if math.isnan(value) else value


def numbers(cells: str, decimal: str) -> Floats:
    """`parse_number`, or NaN, for each of many cells joined by NULs."""
    plain = _NOT_PLAIN[decimal].sub(
        lambda found: "\0" + _plain(found[1], decimal, OTHER_MARK[decimal]), "\0" + cells
    )
    return np.array(plain.replace(",", ".").split("\0")[1:], dtype=np.float64)


def possible_marks(cell: Cell) -> list[str]:
    """The decimal marks with which the cell is a number. None, if it shows no point or comma."""
    if not isinstance(cell, str) or not ("." in cell or "," in cell):
        return []
    return [mark for mark in OTHER_MARK if _plain(cell, mark) != "nan"]


def is_number(cell: Cell) -> bool:
    return parse_number(cell) is not None


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and not is_missing(cell)


def text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell + 0.0).removesuffix(".0")


def _needs_guard(name: str) -> bool:
    bare = name.lstrip("'")
    return bool(bare) and (bare.startswith(_FORMULA_STARTS) or not is_word(bare))


def guarded(name: str) -> str:
    """With an apostrophe in front, if it would be taken for a formula, a number or a gap."""
    return f"'{name}" if _needs_guard(name) else name


def tidy(cell: Cell) -> str:
    """A name as it is shown: without padding, or the apostrophe that `guarded` gives it."""
    name = " ".join(text(cell).split())
    return name[1:] if name.startswith("'") and _needs_guard(name) else name


def normalised(cell: Cell) -> str:
    """The same for all spellings of a name in one letter case."""
    return unicodedata.normalize("NFKC", tidy(cell)).removesuffix(".")


def folded(cell: Cell) -> str:
    """The same for all spellings of a name."""
    return normalised(cell).casefold()


def class_name(cell: Cell, decimal: str = ".") -> str:
    """The name as it was typed, but 1 for 1.0 or 1.000e+00."""
    value = parse_number(cell, decimal)
    is_decorated = value is not None and abs(value) <= LARGEST and set(text(cell)) & set(".,eE")
    return text(value) if value is not None and is_decorated else tidy(cell)
