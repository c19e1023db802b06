"""What the text of one cell means: a number, a missing value, or a word."""

import math
import re
import unicodedata

LARGEST = 1e150  # so that the square of any input is finite

_MISSING = re.compile(
    r"|na|n/a|n\.a\.|<na>|-?nan|nat|null|\?+|\.|[-–—]+|#n/a|#nv|#name\?|#[a-z/0]+!|err:\d+",
    re.IGNORECASE,
)
_TO_ASCII = str.maketrans(
    "０１２３４５６７８９．，＋－％−–’\u00a0\u2009\u202f", "0123456789.,+-%--'   ", "$€£¥￥"
)
_GROUP_MARKS = {".": ",", ",": "."}  # for each decimal mark
_WRITTEN_WITH = {
    decimal: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:(?:[{group} ']\d{{3}})+|(?:,\d\d)+,\d{{3}})|\d*)"
        rf"(?:[{decimal}]\d*)?(?:[eE][-+]?\d+| ?%)?"
    )
    for decimal, group in _GROUP_MARKS.items()
}
_TO_PLAIN = {
    decimal: str.maketrans({decimal: ".", group: "", " ": "", "'": "", "%": "e-2"})
    for decimal, group in _GROUP_MARKS.items()
}
_DEBIT = re.compile(r"\((\d.*)\)|(\d.*)-")  # as accountants write negative numbers
_FORMULA_GUARD = re.compile(r"^'(?='*[-=+@])")


def is_missing(cell: str) -> bool:
    return bool(_MISSING.fullmatch(cell.strip()))


def number_with(cell: str, decimal: str) -> float | None:
    """The cell's value if `decimal`, a point or a comma, is its decimal mark."""
    text = cell.translate(_TO_ASCII).strip()
    if debit := _DEBIT.fullmatch(text):
        text = f"-{debit[1] or debit[2]}"
    if not _WRITTEN_WITH[decimal].fullmatch(text):
        return None
    try:
        return float(text.translate(_TO_PLAIN[decimal]))
    except ValueError:  # a sign or a mark with no digits
        return None


def number(cell: str, decimal: str = ".") -> float | None:
    """The cell's value. `decimal` decides only where it could be read both ways, as 1,234 can."""
    if decimal == "." and "_" not in cell:
        try:
            value = float(cell)
        except ValueError:
            pass
        else:
            return None if math.isnan(value) else value
    preferred = number_with(cell, decimal)
    return number_with(cell, _GROUP_MARKS[decimal]) if preferred is None else preferred


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def tidy(cell: str) -> str:
    """A name as it is shown: without padding, or the apostrophe that tells Excel it is text."""
    return _FORMULA_GUARD.sub("", " ".join(cell.split()))


def folded(cell: str) -> str:
    """The same for all spellings of a name."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().removesuffix(".")
