"""When rows are held out, each view draws the rows that it says it does."""

import numpy as np
from pytest import approx
from scipy.special import expit
from sklearn.dummy import DummyClassifier

from lrviz.ui.plots.base.lettering import Box, Tile
from tests.ui.drawn import in_order, number, pixels_of
from tests.ui.driver import points
from tests.ui.samples import THETA, X, Y, Z, images

HOLDOUT = 30


def test_the_baseline_guesses_the_commonest_class_of_the_training_rows(look_at):
    x = np.arange(9.0)[:, None]
    y = np.array([0, 0, 0, 0, 1, 1, 1, 1, 1])
    setup = points(x, y, holdout=HOLDOUT)
    is_test = setup.data.held_out(HOLDOUT)
    guesser = DummyClassifier(strategy="most_frequent").fit(x[~is_test], y[~is_test])
    guess = guesser.predict(x)[0]
    assert guess != np.bincount(y).argmax(), "the test rows must tip the balance"

    _, drawn = look_at("confusion", setup, [-3.5, 1])

    (sentence,) = drawn.texts("baseline")
    words, share = sentence.split(" gets ")
    assert words.endswith(f"always guessing “{guess}”")
    assert number(share) == approx(100 * guesser.score(x[is_test], y[is_test]), abs=0.05)


def test_each_bar_of_the_likelihood_is_a_training_row_in_its_own_colour(look_at):
    y = np.random.default_rng(0).permutation(Y)  # classes that take turns hide a shift of rows
    setup = points(X, y, holdout=HOLDOUT)
    is_training = ~setup.data.held_out(HOLDOUT)

    _, drawn = look_at("likelihood", setup)

    whole, *bars = drawn.pieces("bars", Box)
    heights = [abs(bar.rect.height()) / whole.rect.height() for bar in bars]
    assert heights == approx(np.where(y, expit(Z), expit(-Z))[is_training])
    assert [bar.colour for bar in bars] == [drawn.look.colour_of(k) for k in y[is_training]]


def test_only_training_rows_have_residuals(look_at):
    setup = points(X, Y, holdout=HOLDOUT)
    is_training = ~setup.data.held_out(HOLDOUT)

    _, drawn = look_at("boundary", setup, THETA, extras=("residuals",))

    feet = [stick[0] for stick in drawn.lines("residuals")]
    assert in_order(feet) == approx(in_order(X[is_training]))


def test_the_wrong_images_are_the_test_rows_that_are_misread(look_at):
    x, y = images()
    setup = points(x, y, holdout=HOLDOUT)
    theta = np.random.default_rng(1).normal(size=(3, 26))
    guesses = (theta[:, 0] + x @ theta[:, 1:].T).argmax(axis=1)
    is_test = setup.data.held_out(HOLDOUT)
    wrong = np.flatnonzero(is_test & (guesses != y))

    _, drawn = look_at("errors", setup, theta)

    heading = f"Test: {len(wrong)} of {is_test.sum()} wrong (true → predicted)"
    assert drawn.texts("heading") == [heading]
    assert drawn.texts("labels") == [f"{y[row]} → {guesses[row]}" for row in wrong]
    for tile, row in zip(drawn.pieces("images", Tile), wrong, strict=True):
        brightness = pixels_of(tile.image).mean(axis=2).ravel()
        assert np.corrcoef(brightness, x[row])[0, 1] == approx(-1, abs=0.01)
