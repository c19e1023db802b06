import numpy as np
import pytest
from sklearn import datasets

from lrviz.core.words import InputError
from lrviz.files.builtin_datasets import BUILTIN, open_builtin
from lrviz.files.origins import builtin_source


@pytest.mark.parametrize(
    ("name", "counts", "skipped", "positive"),
    [
        ("breast-cancer", [357, 212], 0, "malignant"),
        ("iris", [50, 50, 50], 0, "virginica"),
        ("wine", [59, 71, 48], 0, "3"),
        ("penguins", [151, 68, 123], 2, "Gentoo"),
    ],
)
def test_default_points(name, counts, skipped, positive):
    found, entry = builtin_source(name).extract, BUILTIN[name]
    data = found.data
    assert (data.counts.tolist(), found.skipped) == (counts, skipped)
    assert data.classes[found.positive] == positive
    assert (data.name, data.credit, data.inputs) == (entry.title, entry.credit, entry.inputs)


@pytest.mark.parametrize("name", ["breast-cancer", "iris", "wine"])
def test_every_column_matches_its_source(name):
    table = open_builtin(name)
    source = getattr(datasets, f"load_{name.replace('-', '_')}")()
    assert np.array_equal([column.numbers for column in table.columns[:-1]], source.data.T)


def test_unknown_name():
    with pytest.raises(InputError, match="breast-cancer, iris, wine, penguins"):
        open_builtin("titanic")
