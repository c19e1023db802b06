"""The names in the data that comes with lrviz, in the user's language."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib.resources import files

from lrviz.core.model.dataset import Dataset
from lrviz.core.words import language


@cache
def _dictionary(code: str) -> dict[str, str]:
    file = files("lrviz.assets") / "translations" / f"names_{code}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def translated(data: Dataset) -> Dataset:
    if not (dictionary := _dictionary(language())):
        return data

    def each(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(dictionary.get(name, name) for name in names)

    name, label = each((data.name, data.label))
    return replace(
        data,
        name=name,
        label=label,
        inputs=each(data.inputs),
        classes=each(data.classes),
        categories=tuple((j, each(levels)) for j, levels in data.categories),
    )
