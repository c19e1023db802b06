import numpy as np
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn import metrics as theirs
from sklearn.linear_model import LinearRegression

from lrviz.core.model import metrics
from lrviz.core.model.family import Softmax
from lrviz.core.model.hypothesis import log_odds, sigmoid
from lrviz.core.run.landscape import GRID, Landscape
from tests.core.oracles import overlapping, setup_of, textbook


@pytest.mark.parametrize("classes", [2, 10])
def test_accuracy_and_confusion_match_scikit_learn(classes):
    x, y = overlapping(classes, 30_000)
    setup = setup_of(x, y)
    theta = np.random.default_rng(0).normal(size=setup.shape)
    z = theta @ np.column_stack([np.ones(len(x)), x]).T
    guesses = z.argmax(axis=0) if setup.model.mode == "softmax" else 1 / (1 + np.exp(-z)) >= 0.3
    assert metrics.accuracy(setup, theta, x, y, 0.3) == theirs.accuracy_score(y, guesses)
    counts = metrics.confusion(setup.data.y, setup.family.predict(z, 0.3), classes)
    assert np.array_equal(counts, theirs.confusion_matrix(y, guesses))


def test_a_tie_in_softmax_goes_to_the_first_class():
    z = np.random.default_rng(0).integers(3, size=(4, 200)).astype(float)
    assert np.array_equal(Softmax((0, 1, 2, 3), 0).predict(z), z.argmax(axis=0))


@pytest.mark.parametrize(("m", "digits"), [(60, 0), (60, 9), (20_000, 9)])
def test_roc_matches_scikit_learn(m, digits):
    x, y = overlapping(m=m)
    z = np.round(-x[:, 0], digits)
    false, true, area = metrics.roc(z[y == 1], z[y == 0])
    every = set(zip(*np.round(theirs.roc_curve(y, z, drop_intermediate=False)[:2], 9), strict=True))
    assert area == approx(theirs.roc_auc_score(y, z))
    assert set(zip(np.round(false, 9), np.round(true, 9), strict=True)) <= every
    assert np.trapezoid(true, false) == approx(area, abs=1e-3)


def test_the_straight_line_matches_scikit_learn():
    x, y = overlapping()
    line = LinearRegression().fit(x, y)
    assert metrics.least_squares(x, y) == approx([line.intercept_, *line.coef_])


def test_a_class_against_the_rest_lies_exactly_on_the_sigmoid():
    z = np.random.default_rng(0).normal(0, 30, (4, 50))
    assert sigmoid(log_odds(z, 2)) == approx(softmax(z, axis=0)[2], rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("classes", "model"),
    [(2, {"strength": 2, "holdout": 20}), (2, {"loss": "squared"}), (3, {"strength": 2})],
)
def test_the_landscape_is_j(classes, model):
    setup = setup_of(*overlapping(classes), **model)
    held = np.random.default_rng(0).normal(size=setup.shape)
    land = Landscape.of(setup, (1, held.size - 1), held, (-1, 2, -3, 4))
    assert land.costs[0, GRID - 1] == approx(textbook(setup, land.theta_at(2, -3))[0])
    assert land.costs[GRID // 2, 0] == approx(textbook(setup, land.theta_at(-1, 0.5))[0])
