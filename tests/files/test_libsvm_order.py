"""LIBSVM's inputs come in the order of their positions."""

import numpy as np
from sklearn.datasets import dump_svmlight_file

from lrviz.files.opening import open_named
from lrviz.files.source import Columns


def test_more_than_nine_inputs_open_as_scikit_learn_wrote_them(tmp_path):
    random = np.random.default_rng(0)
    x = random.normal(size=(40, 12)).round(3)
    x[random.random(x.shape) < 0.3] = 0
    y = np.arange(40) % 2
    path = tmp_path / "sparse.txt"
    dump_svmlight_file(x, y, str(path), zero_based=False)

    data = open_named(str(path), Columns(every=True)).scene.setup.data

    assert data.inputs == tuple(str(position) for position in range(1, 13))
    np.testing.assert_allclose(data.x, x)
    assert data.y.tolist() == y.tolist()
