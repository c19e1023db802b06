"""Making the Chinese in a PDF searchable.

Qt names each glyph by the lowest character that the font draws with it. For a common character
such as 一 or 长 that is a dictionary's radical, which looks the same but matches no search.
"""

import io
import re
import unicodedata
from functools import cache

from pypdf import PdfWriter
from PySide6.QtGui import QTextLayout

from lrviz.ui.look.theme import slide_font

_RADICALS = range(0x2E80, 0x2FE0)
_IDEOGRAPHS = range(0x4E00, 0xA000)
# A line of a PDF's table from glyphs to characters: a range of glyphs, and their characters or
# the first of them.
_GLYPH_RANGE = re.compile(r"^<(\w{4})> <(\w{4})> (\[[^]]*\]|<\w{4}>)", re.MULTILINE)


def with_ideographs(pdf: bytes) -> bytes:
    """Return a page of PDF from Qt, with each radical in its text named as the ideograph."""
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    is_changed = False
    for reference in writer.pages[0].get("/Resources", {}).get("/Font", {}).values():
        font = reference.get_object()
        table = font["/ToUnicode"].get_data().decode("latin-1") if "/ToUnicode" in font else ""
        if (mended := _GLYPH_RANGE.sub(_mended, table)) != table:
            font["/ToUnicode"].set_data(mended.encode("latin-1"))
            is_changed = True
    if not is_changed:
        return pdf
    writer.write(written := io.BytesIO())
    return written.getvalue()


def _mended(line: re.Match[str]) -> str:
    first, last, characters = line.groups()
    codes = [int(code, 16) for code in re.findall(r"\w{4}", characters)]
    if not characters.startswith("["):
        codes = [codes[0] + offset for offset in range(int(last, 16) - int(first, 16) + 1)]
    if not any(code in _RADICALS for code in codes):
        return line[0]
    codes = [_ideograph_like(code) if code in _RADICALS else code for code in codes]
    return f"<{first}> <{last}> [{' '.join(f'<{code:04X}>' for code in codes)}]"


@cache
def _ideograph_like(radical: int) -> int:
    """Return the ideograph that the slides' font draws with the same glyph as this radical."""
    layout = QTextLayout(chr(radical), slide_font(24))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    for run in layout.glyphRuns():
        glyphs = run.rawFont().glyphIndexesForString("".join(map(chr, _IDEOGRAPHS)))
        if (own := run.glyphIndexes()[0]) and own in glyphs:
            return _IDEOGRAPHS[glyphs.index(own)]
    return ord(unicodedata.normalize("NFKC", chr(radical)))
