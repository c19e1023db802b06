"""Terms that earlier ones add up to are switched off, while no penalty fixes their weights."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from lrviz.core.model.dataset import Dataset, Provenance
from lrviz.core.model.setup import Setup
from tests.core.estimates import standard_errors
from tests.core.oracles import design, exam_scores, fitted, overlapping, setup_of, theta_of

pytestmark = pytest.mark.filterwarnings("error")
PRIME = 2**31 - 1


def table_of(x, y, categories=()):
    data = Dataset.of(x, y, "abcdefgh"[: np.shape(x)[1]])
    return Setup.of(replace(data, categories=categories, provenance=Provenance("t.csv", "", ())))


def dropped(setup):
    return [setup.name_of(term) for term in setup.dropped_terms]


def exact_repeats(setup):
    """By elimination in whole numbers, modulo a prime, so that nothing is rounded."""
    columns = design(setup.with_model(terms_off=()))[0].T.astype(np.int64) % PRIME
    repeats = []
    for j, term in enumerate(setup.every_term):
        if not columns[j].any():
            repeats.append(term)
            continue
        row = columns[j].argmax()
        unit = columns[j] * pow(int(columns[j, row]), -1, PRIME) % PRIME
        columns[j + 1 :] = (columns[j + 1 :] - np.outer(columns[j + 1 :, row], unit)) % PRIME
    return tuple(repeats)


def with_repeats(seed, m=600):
    """Two numbers, and then a sum, a copy, a constant or dummies, in any order."""
    random = np.random.default_rng(seed)
    a, b, site = random.integers(0, 12, m), random.integers(-9, 9, m), random.integers(0, 3, m)
    extras = [[a + b], [a], [3 * b - 7], [0 * a + 5], [site == k for k in range(3)], [a * a]]
    x = np.column_stack([a, b, *extras[seed % 6]])
    y = (a / 9 - b / 9 + random.logistic(size=m) > 0.5).astype(int)
    return x[:, random.permutation(x.shape[1])], y


@pytest.mark.parametrize("features", ["linear", "squares", "poly2", "poly3"])
@pytest.mark.parametrize("seed", range(12))
def test_the_terms_left_out_are_those_of_exact_arithmetic_in_any_units(seed, features):
    x, y = with_repeats(seed)
    whole = table_of(x, y).with_features(features)
    assert whole.dropped_terms == exact_repeats(whole)
    units = 10 ** np.random.default_rng(seed).uniform(-6, 6, x.shape[1])
    assert table_of(x * units, y).with_features(features).terms == whole.terms


@pytest.mark.parametrize("features", ["linear", "poly2"])
@pytest.mark.parametrize("seed", range(6))
def test_the_rest_have_statsmodels_weights_and_errors(seed, features):
    setup = table_of(*with_repeats(seed)).with_features(features)
    X, y = design(setup)
    theirs, frame = sm.Logit(y, X).fit(disp=0), fitted(setup)
    assert theta_of(frame) == approx(theirs.params, abs=1e-6)
    assert standard_errors(frame)[0] == approx(theirs.bse)


def test_dummies_beside_their_category_and_a_level_with_no_rows_are_left_out():
    x, y = overlapping()
    site = np.arange(len(y)) % 3
    setup = table_of(np.column_stack([site, x[:, 0], site == 1]), y, ((0, tuple("ABCD")),))
    assert dropped(setup) == ["a = D", "c"]


@pytest.mark.parametrize(
    ("change", "features"),
    [
        (lambda x: x, "poly8"),
        (lambda x: x + 1.7e9, "poly4"),
        (lambda x: np.exp(x / 12), "poly6"),
        (lambda x: np.vstack([x[1:], [1e7, 1e7]]), "poly3"),
        (lambda x: np.column_stack([x[:, 0], x[:, 0] + 1e-3 * x[:, 1]]), "linear"),
    ],
)
def test_awkward_inputs_are_not_taken_for_repeats(change, features):
    x, y = exam_scores(400)
    assert dropped(table_of(change(x), y).with_features(features)) == []


def test_one_row_among_many_tells_two_columns_apart():
    x, y = overlapping(m=30_000)
    x[:, 1] = x[:, 0]
    assert dropped(table_of(x, y)) == ["b"]
    x[12_345, 1] += 1
    assert dropped(table_of(x, y)) == []


def test_among_many_rows_rare_levels_are_kept_and_their_copies_are_not():
    x, y = overlapping(m=30_000)
    site = np.zeros(len(y))
    site[[7, 20_001, 29_998]] = 1, 2, 3
    columns = np.column_stack([site, x[:, 0], site == 2, x[:, 0] + (site == 3)])
    assert dropped(table_of(columns, y, ((0, tuple("ABCDE")),))) == ["a = E", "c", "d"]


def test_a_term_comes_back_when_it_says_something_and_goes_again():
    x, y = overlapping()
    setup = table_of(np.column_stack([x, x.sum(axis=1)]), y)
    assert dropped(setup) == ["c"]
    for edit in (setup.with_model(strength=1), setup.with_input(0, False)):
        changed = edit.following(setup)
        assert changed.model.terms_off == ()
        back = changed.with_model(strength=0, inputs_off=()).following(changed)
        assert back.terms == setup.terms
    assert dropped(setup.with_data(setup.data.added([0, 0, 1], 0))) == []
    by_hand = setup.with_terms_off([*setup.model.terms_off, setup.terms[1]]).following(setup)
    assert list(map(by_hand.name_of, by_hand.terms)) == ["1", "b", "c"]
    asked_for = setup.with_terms_off([]).following(setup)
    assert len(asked_for.with_model(holdout=10).following(asked_for).terms) == 4


def test_points_placed_by_hand_keep_every_term():
    line = setup_of([(1, 1), (2, 2), (3, 3), (4, 4), (5, 5)], [0, 1, 0, 1, 1])
    assert len(line.with_features("linear").terms) == 3
    assert not np.isfinite(standard_errors(fitted(line))[0, 1:]).any()
