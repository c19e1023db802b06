"""What the views of numbers write, against maths that owes nothing to lrviz's own code."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, softmax
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from lrviz.files.markdown.latex import Tex
from lrviz.ui.look.typeset import typeset
from tests.core.oracles import textbook
from tests.ui.drawn import number
from tests.ui.driver import points
from tests.ui.samples import THETA, THETA3, X3, Y3, Z3, X, Y, Z

SLOPE = r"\frac{1}{m}\sum (h - y)\,x_j"
RULES = {
    "gd": rf"\theta_{{j}} := \theta_{{j}} - \alpha\,{SLOPE}",
    "momentum": rf"v_j := \beta v_j + \alpha\,{SLOPE}, \quad \theta_j := \theta_j - v_j",
    "sgd": r"\theta_j := \theta_j - \alpha\,\frac{1}{|B|}\sum_B (h - y)\,x_j",
    "newton": r"\theta := \theta - t\,H^{-1}\nabla J, \quad t \le 1",
}


def numbers(cells):
    return np.array([number(cell) for cell in cells])


@pytest.mark.parametrize("optimizer", RULES)
def test_each_optimiser_s_rule_is_the_textbook_s(look_at, optimizer):
    _, drawn = look_at("step", points(X, Y).with_descent(optimizer=optimizer, scale=False))
    assert drawn.formulas("rule") == [typeset(Tex(RULES[optimizer]))]


def test_the_written_step_has_the_penalty_s_pull_and_the_true_gradient(look_at):
    setup = points(X, Y, strength=4).with_descent(rate=0.5, scale=False)
    _, drawn = look_at("step", setup)
    rule = rf"\theta_j := \theta_j - \alpha\,\left[{SLOPE} + \frac{{\lambda}}{{m}}\theta_j\right]"
    assert drawn.formulas("rule") == [typeset(Tex(rule))]
    assert drawn.texts("givens")[0].split("    ") == ["step 0 → 1", "α = 0.5", "λ = 4", "m = 40"]
    table, gradient = drawn.table(), textbook(setup, THETA)[1]
    assert numbers(table["θ"]) == approx(THETA)
    assert numbers(table["∂J/∂θ"]) == approx(gradient, rel=1e-5)
    assert numbers(table["new θ"]) == approx(THETA - 0.5 * gradient, rel=1e-5)


def test_the_scaled_step_gives_the_means_and_spreads_that_it_uses(look_at):
    _, drawn = look_at("step")
    table, scaled = drawn.table(), (X - X.mean(axis=0)) / X.std(axis=0)
    assert numbers(table["μ"])[1:] == approx(X.mean(axis=0), rel=1e-5)
    assert numbers(table["θ′"])[1:] == approx(X.std(axis=0) * THETA[1:], rel=1e-5)
    assert numbers(table["∂J/∂θ′"])[1:] == approx((expit(Z) - Y) @ scaled / 40, rel=1e-5)


@pytest.mark.parametrize("row", [4, 5])
def test_one_point_is_followed_from_its_inputs_to_its_cost(look_at, row):
    _, drawn = look_at("point", selected=row)
    heading, x, *steps = drawn.rows()
    h = expit(Z[row])
    assert heading == [f"Point {row + 1}, class {Y[row]}"]
    assert numbers(x[1].split(", ")) == approx(X[row], rel=1e-3)
    cost, rule = (-np.log(h), "−log h") if Y[row] else (-np.log(1 - h), "−log(1 − h)")
    assert [step[0] for step in steps] == ["z = θᵀx", "odds = exp(z)", "h = g(z)", f"cost = {rule}"]
    expected = [Z[row], np.exp(Z[row]), h, cost]
    assert numbers(step[1] for step in steps) == approx(expected, rel=1e-3)
    (whole,), (positive,) = (drawn.boxes("bar", drawn.look.colour_of(k)) for k in (0, 1))
    assert positive.width() / whole.width() == approx(h)
    assert drawn.texts("bar") == [f"P(1) = {100 * h:.1f} %", f"P(0) = {100 * (1 - h):.1f} %"]


def test_the_likelihood_is_the_product_of_its_bars(look_at):
    _, drawn = look_at("likelihood")
    own = np.where(Y, expit(Z), expit(-Z))
    expected = [own.prod(), np.log(own).sum(), -np.log(own).mean()]
    assert numbers(row[1] for row in drawn.rows()) == approx(expected, rel=1e-3, abs=0)
    whole, *bars = drawn.boxes("bars")
    assert [bar.height() / whole.height() for bar in bars] == approx(own)


def test_the_weights_stand_beside_their_odds_ratios(look_at):
    _, drawn = look_at("weights")
    heading, intercept, *slopes, odds = drawn.rows()
    assert (heading, intercept) == (["θ", "odds ratio"], ["θ₀   intercept", "0.7000", "–"])
    for row, weight in zip(slopes, THETA[1:], strict=True):
        assert numbers(row[1:]) == approx([weight, np.exp(weight)], rel=1e-3)
    assert odds == [f"odds at x = 0: {np.exp(0.7):.3f}"]


def test_softmax_s_weights_have_a_column_for_each_class(look_at):
    _, drawn = look_at("weights", points(X3, Y3), THETA3)
    columns = np.array([numbers(row[1:]) for row in drawn.rows()[1:]]).T
    assert columns == approx(np.array([*THETA3, THETA3[2] - THETA3[0]]))


def test_scores_become_exponentials_and_then_probabilities(look_at):
    _, drawn = look_at("softmax", points(X3, Y3), THETA3, selected=3)
    z, P = Z3[3], softmax(Z3[3])
    figures = np.array([numbers(row) for row in drawn.rows("figures")])
    assert figures == approx(np.column_stack([z, np.exp(z), P]), rel=1e-3)
    track = drawn.sheets("bars")[0][:, 0]
    for k in range(3):
        score, _, share = (bar[:, 0] for bar in drawn.sheets("bars", drawn.look.colour_of(k)))
        assert np.ptp(share) / np.ptp(track) == approx(P[k])
        assert np.sign(score.mean() - track.mean()) == np.sign(z[k])


def test_the_confusion_matrix_has_a_row_for_each_true_class(look_at):
    _, drawn = look_at("confusion", threshold=0.2)
    called = expit(Z) >= 0.2
    counts = confusion_matrix(Y, called)
    assert counts[0, 1] != counts[1, 0]
    assert [numbers(row).tolist() for row in drawn.rows("counts")] == counts.tolist()
    precision, recall = (
        f"{100 * score(Y, called):.1f}".removesuffix(".0")
        for score in (precision_score, recall_score)
    )
    assert drawn.texts("figures")[0] == f"Training: precision {precision} %, recall {recall} %"


@pytest.mark.parametrize("limit", ["", "_i", "_{B}", r"_\ell", "_{x_{i}}", "_{i=1}^m", r"_\ell ^n"])
@pytest.mark.parametrize("operator", ["sum", "prod", "int", "max"])
def test_a_sum_in_brackets_is_a_few_lines_high(operator, limit):
    assert typeset(Tex(rf"\left[\{operator}{limit} x\right]")).box[3] < 4
