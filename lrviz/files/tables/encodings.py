"""Which encoding a text file is in. Unless that is Unicode, the answer is only a guess."""

import locale
import os
import re
from dataclasses import dataclass

from lrviz.core import words

_UNICODE = ("utf-8", "utf-16-le", "utf-16-be")
# GB 18030 includes GBK, and cp932 Shift-JIS.
ENCODINGS = (*_UNICODE, "gb18030", "big5hkscs", "cp932", "cp949", "cp1251", "cp1252")

_ASCII = bytes(range(128))
_FEW_LETTERS = 8  # of two bytes each: so few can be read in several encodings
_EXCERPT_BYTES = 2**14
_FOREIGN_NAME = re.compile(r"[^\n\r\t,;|\"]*[^\0-\x7f][^\n\r\t,;|\"]*")


@dataclass(frozen=True)
class Encoding:
    name: str
    guessed: bool
    excerpt: bytes  # some lines that are not plain ASCII

    def names(self, encoding: str | None = None) -> str:
        """A few of the file's names, as this encoding or another reads them."""
        lines = self.excerpt.decode(encoding or self.name, errors="replace").split("\n")
        found = (name.strip()[:16] for line in lines for name in _FOREIGN_NAME.findall(line[:300]))
        return ", ".join(list(dict.fromkeys(found))[:5])


def encoding_of(data: bytes, given: str | None) -> Encoding | None:
    """None if the data is not text."""
    import chardet

    first = data.translate(None, _ASCII)[:1]
    start = data.rfind(b"\n", 0, data.find(first)) + 1
    excerpt = data[start : start + _EXCERPT_BYTES] if first else b""
    if given:
        return Encoding(given, guessed=False, excerpt=excerpt)
    candidates = _candidates(excerpt)
    name = chardet.detect(
        data,
        include_encodings=candidates,
        no_match_encoding=candidates[-1],
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    return Encoding(name, bool(excerpt) and not name.startswith("utf"), excerpt) if name else None


def _candidates(excerpt: bytes) -> tuple[str, ...]:
    """Where a file says too little, a Chinese user's is most likely in Chinese, if it can be."""
    local, letters = _chinese_encoding(), set(re.findall(rb"[\x80-\xff].", excerpt))
    if not local or len(letters) > _FEW_LETTERS:
        return ENCODINGS
    read = excerpt.decode(local, errors="replace")[:-1]  # the excerpt may end within a letter
    return ENCODINGS if "\ufffd" in read else (*_UNICODE, local)


def _chinese_encoding() -> str | None:
    system = (os.environ.get(name) for name in ("LC_ALL", "LANGUAGE", "LANG"))
    # Windows sets none of those, and calls its locale "Chinese (Simplified)_China".
    for language in (
        next(filter(None, system), locale.setlocale(locale.LC_CTYPE)),
        words.language(),
    ):
        if language.startswith(("zh", "Chinese")):
            return "big5hkscs" if re.search("TW|HK|Traditional", language) else "gb18030"
    return None
