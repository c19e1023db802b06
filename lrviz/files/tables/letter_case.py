"""Whether Aa is another spelling of AA, as Yes is of YES, or another class."""

import re
from collections import Counter
from collections.abc import Collection

_ALLELES = re.compile(r"(?:([a-z])\1)+")  # as in AA, Aa or AaBb
_CODE_LETTERS = 2


def _varied(words: Collection[str]) -> list[str]:
    """Those that occur in more than one case."""
    counts = Counter(word.casefold() for word in set(words))
    return [word for word, count in counts.items() if count > 1]


def _are_genotypes(words: Collection[str]) -> bool:
    return any(map(_ALLELES.fullmatch, _varied(words)))


def is_unclear(words: Collection[str]) -> bool:
    """Short codes may differ by case alone, unless without it they make a pair, such as M and F."""
    caseless = {word.casefold() for word in words}
    are_codes = len(caseless) != 2 and all(len(word) <= _CODE_LETTERS for word in caseless)
    return are_codes and bool(_varied(words)) and not _are_genotypes(words)


def matters(words: Collection[str], named: Collection[str]) -> bool:
    """`named` are the classes that the user has asked for, if any."""
    return _are_genotypes(words) or (bool(_varied(named)) if named else is_unclear(words))
