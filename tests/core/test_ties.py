"""Rows that the model ranks alike are ties, whatever rounding does to their scores."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score, roc_curve

from lrviz.core.model import metrics
from tests.core.oracles import design, fitted, setup_of, theta_of


@pytest.mark.parametrize("seed", range(40))
def test_equal_rows_give_scikit_learn_s_area_and_corners(seed):
    random = np.random.default_rng(seed)
    classes, m, inputs = random.choice([2, 2, 3]), random.integers(50, 400), random.integers(2, 6)
    x = random.integers(2, size=(m, inputs)) * random.choice([1, 30, 0.1], inputs) + seed % 3 * 100
    setup = setup_of(x, random.integers(classes, size=m), strength=0.1)
    theta = theta_of(fitted(setup))
    X, y = design(setup)
    distinct, which = np.unique(X, axis=0, return_inverse=True)
    z = theta @ distinct.T
    scores = (z if classes == 2 else z[2] - np.logaddexp(z[0], z[1]))[which]
    false, true, area = metrics.chosen_roc(setup, theta)
    assert area == approx(roc_auc_score(y == classes - 1, scores), abs=1e-12)
    corners = roc_curve(y == classes - 1, scores, drop_intermediate=False)[:2]
    assert np.array([false, true]) == approx(np.array(corners))


@pytest.mark.parametrize("seed", range(20))
def test_unlike_groups_with_the_same_share_are_tied_too(seed):
    random = np.random.default_rng(seed)
    shares = random.choice([0.2, 0.5, 0.7], 5)
    sizes = 10 * random.integers(1, 9, 5)
    group = np.repeat(range(5), sizes)
    y = np.concatenate([np.arange(n) < round(p * n) for n, p in zip(sizes, shares, strict=True)])
    order = random.permutation(len(y))
    setup = setup_of(np.eye(5)[group[order], 1:], y[order])
    theta = theta_of(fitted(setup))
    assert metrics.chosen_roc(setup, theta)[2] == approx(roc_auc_score(y, shares[group]))


def test_scores_that_a_strong_penalty_has_shrunk_are_still_ranked():
    x = np.random.default_rng(0).normal(size=300)
    y = x + np.random.default_rng(1).normal(size=300) > 0
    area = metrics.chosen_roc(setup_of(x, y), np.array([0.1, 1e-9]))[2]
    assert area == approx(roc_auc_score(y, x), abs=1e-4)


def test_thinning_keeps_both_ends_of_a_large_tie():
    random = np.random.default_rng(0)
    z = np.where(random.random(50_000) < 0.4, 0.123, random.normal(size=50_000))
    y = z + random.normal(size=len(z)) > 0
    false, true, _ = metrics.roc(z[y], z[~y])
    theirs = np.array(roc_curve(y, z)[:2])
    assert len(false) < 5000
    along = np.interp(theirs.sum(axis=0), false + true, true)
    assert along == approx(theirs[1], abs=1 / 1000)


def test_a_group_that_is_exactly_at_the_threshold_is_called_positive():
    assert setup_of([0, 1], [0, 1]).family.predict(
        np.array([-2e-16, 0, 2e-16, -1e-9])
    ).tolist() == [1, 1, 1, 0]
