"""Orange's headers, which declare what each column is for."""

import re

from lrviz.files.tables.layout import Layout
from lrviz.files.tables.splitting import Row

_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
_FLAG = re.compile(r"c|class|m|meta|w|weight|i|ignore|\S+=\S*")
_PREFIX = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(?=\S)")


def orange_layout(head: list[Row]) -> Layout | None:
    """Names, types (or lists of values), then flags such as "class"; or all in one: cD#name."""
    rows = dict(head[:3])
    names, types, flags = (rows.get(line, []) for line in (1, 2, 3))
    prefixes = [found[0] if (found := _PREFIX.match(name)) else "" for name in names]
    if sum(map(bool, prefixes)) > 1 or set("".join(prefixes)) & set("ciw"):
        bare = [name.removeprefix(prefix) for name, prefix in zip(names, prefixes, strict=True)]
        discrete = [j for j, prefix in enumerate(prefixes) if "D" in prefix]
        return _layout(bare, 2, [set(prefix) for prefix in prefixes], discrete)
    kinds = [cell.strip() for cell in types if cell.strip() and " " not in cell.strip()]
    marks = [cell.split() for cell in flags]
    if not (names and kinds and _TYPES.issuperset(kinds)):
        return None
    if not all(_FLAG.fullmatch(mark) for cell in marks for mark in cell):
        return None
    initials = [{mark[0] for mark in cell if "=" not in mark} for cell in marks]
    discrete = [j for j, kind in enumerate(types) if kind.strip() in ("d", "discrete")]
    return _layout(names, 4, initials, discrete)


def _layout(
    names: list[str], first_line: int, flags: list[set[str]], discrete: list[int]
) -> Layout:
    """`flags` has, for each column, the initials of class, meta, ignore and weight that apply."""

    def flagged(initials: str) -> list[int]:
        return [j for j, own in enumerate(flags) if own & set(initials)]

    label, count = (next(iter(flagged(initial)), None) for initial in "cw")
    ignored = tuple(flagged("mi"))
    declared = {j: {"is_category": True} for j in discrete}
    return Layout(names, first_line, label=label, count=count, ignored=ignored, declared=declared)
