"""What the plots draw, against maths that owes nothing to lrviz's own code."""

import numpy as np
import pytest
from PySide6.QtGui import QColor
from pytest import approx
from scipy.special import expit, logit, softmax
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve

from tests.core.oracles import TOY, design, textbook
from tests.ui.drawn import in_order, number
from tests.ui.driver import points
from tests.ui.samples import THETA, THETA3, X3, Y3, Z3, X, Y, Z, crowd


def descent(setup, theta, rate, steps):
    path = [np.array(theta, dtype=float)]
    for _ in range(steps):
        path.append(path[-1] - rate * textbook(setup, path[-1])[1])
    return np.array(path)


def warmth(colour):
    return colour.red() - colour.blue()


@pytest.mark.parametrize("threshold", [0.5, 0.3])
def test_the_boundary_the_points_and_the_ringed_mistakes(look_at, threshold):
    _, drawn = look_at("boundary", threshold=threshold)
    line = drawn.line("boundary")
    assert THETA[0] + line @ THETA[1:] == approx(logit(threshold))
    assert all(np.isclose(end, np.transpose(drawn.view.viewRange())).any() for end in line[[0, -1]])
    for k in (0, 1):
        assert drawn.points(k) == approx(in_order(X[k == Y]))
    wrong = (expit(Z) >= threshold) != Y
    assert 0 < wrong.sum() < len(Y) / 2
    assert drawn.spots("mistakes") == approx(in_order(X[wrong]))
    assert drawn.texts("equation") == ["h(x) = g(0.700 − 0.400 x₁ + 1.50 x₂)"]
    assert [(s.shape, s.colour) for s in drawn.swatches("legend")] == [
        (k, drawn.look.colour_of(k)) for k in (0, 1)
    ]


def test_the_field_has_the_predicted_class_s_colour_and_deepens_with_its_probability(look_at):
    _, drawn = look_at("boundary", hidden=("points", "mistakes", "grid", "boundary"))
    order = np.argsort(Z)[::5]
    warmths = np.array([warmth(drawn.colour(x)) for x in X[order]])
    assert warmth(QColor(drawn.look.colour_of(1))) > 0 > warmth(QColor(drawn.look.colour_of(0)))
    assert (np.diff(warmths) >= 0).all()
    assert np.sign(warmths).tolist() == np.sign(Z[order]).tolist()


def test_each_contour_is_where_h_has_its_label_s_value(look_at):
    _, drawn = look_at("boundary", theta=4 * THETA, contours=True)
    labelled = zip(drawn.lines("contours"), drawn.texts("contours"), strict=True)
    for (line, label), h in zip(labelled, (0.1, 0.3, 0.7, 0.9), strict=True):
        assert number(label) == h
        assert expit(4 * (THETA[0] + line @ THETA[1:])) == approx(h)


def test_a_curved_boundary_goes_all_the_way_round(look_at):
    setup = points([[0, 0], [2, 2], [-2, -2]], [0, 1, 1], features="squares")
    _, drawn = look_at("boundary", setup, [-1, 0, 0, 1, 1])
    turn = np.linspace(0, 2 * np.pi, 400)
    assert drawn.follows(drawn.line("boundary"), np.column_stack([np.cos(turn), np.sin(turn)]))


def test_softmax_s_boundaries_mistakes_and_equation(look_at):
    _, drawn = look_at("boundary", points(X3, Y3), THETA3)
    lines = drawn.lines("boundary")
    z = np.sort(THETA3[:, 0] + np.vstack(lines) @ THETA3[:, 1:].T)
    assert len(lines) == 3
    assert z[:, -1] == approx(z[:, -2])
    assert drawn.spots("mistakes") == approx(in_order(X3[Z3.argmax(axis=1) != Y3]))
    assert drawn.texts("equation") == ["P(2) ∝ exp(−1.00 − 0.200 x₁ − 1.50 x₂)"]


def test_held_out_points_are_hollow(look_at):
    ui, drawn = look_at("boundary", points(X, Y, holdout=30))
    test_x = design(ui.scene.setup, held_out=True)[0][:, 1:]
    assert len(test_x) == 12
    assert drawn.spots("points", drawn.theme.paper) == approx(in_order(test_x))


def test_with_one_input_the_sigmoid_and_the_least_squares_line_have_their_cuts(look_at):
    x, y = np.array([1.0, 2, 3, 4, 9]), [0, 0, 1, 1, 1]
    _, drawn = look_at("line", points(x, y), [-5, 2])
    across = np.linspace(*drawn.view.viewRange()[0], 500)
    assert drawn.follows(drawn.line("curve"), np.column_stack([across, expit(2 * across - 5)]))
    assert drawn.line("boundary")[:, 0] == approx(2.5)
    assert drawn.texts("boundary") == ["x = 2.500"]
    assert drawn.spots("points") == approx(np.column_stack([x, y]))
    fit = LinearRegression().fit(x[:, None], y)
    line, cut = drawn.lines("least-squares", drawn.theme.warning)
    assert line[:, 1] == approx(fit.predict(line[:, :1]))
    assert fit.predict(cut[:, :1]) == approx(0.5)


def test_a_pinned_run_s_boundary_stays_where_it_was(look_at):
    ui, _ = look_at("boundary")
    ui.press(*["Right"] * 5)
    theta = ui.run.theta
    ui.press("P")
    assert theta != approx(ui.run.theta)
    assert theta[0] + ui.drawn().line("pins") @ theta[1:] == approx(0)


def test_the_sigmoid_rises_and_carries_each_point_at_its_own_z(look_at):
    _, drawn = look_at("sigmoid", threshold=0.3)
    z = np.linspace(-8, 8, 500)
    assert drawn.follows(drawn.line("curve"), np.column_stack([z, expit(z)]))
    for k in (0, 1):
        assert drawn.points(k) == approx(in_order(np.column_stack([Z, expit(Z)])[k == Y]))
    level, upright = drawn.lines("threshold")
    assert (*level[:, 1], *upright[:, 0]) == approx([0.3] * 2 + [logit(0.3)] * 2)


def test_in_softmax_the_sigmoid_carries_the_chosen_class_s_probability(look_at):
    _, drawn = look_at("sigmoid", points(X3, Y3, positive=1), THETA3)
    P = softmax(Z3, axis=1)[:, 1]
    assert drawn.spots("points") == approx(in_order(np.column_stack([logit(P), P])))


@pytest.mark.parametrize("log", [False, True])
def test_the_cost_curve_is_j_at_each_step_of_plain_descent(look_at, log):
    setup = points(X, Y).with_descent(rate=0.2, scale=False)
    ui, _ = look_at("cost", setup, -THETA, log_cost=log)
    ui.press(*["Right"] * 12)
    ui.press("Left", "Left")
    drawn = ui.drawn("cost")
    costs = [textbook(setup, theta)[0] for theta in descent(setup, -THETA, 0.2, 12)]
    curve = np.column_stack([np.arange(13), costs])
    curve = np.log10(curve.clip((0.5, 0))) if log else curve
    ahead, so_far = drawn.line("ahead"), drawn.line("cost")
    assert drawn.follows(so_far, curve[:11])
    assert drawn.follows(ahead, curve[10:])
    assert drawn.spots("cost") == approx(curve[[10]])
    assert drawn.line("cursor")[:, 0] == approx(curve[10, 0])


def test_the_test_cost_is_drawn_beside_a_training_cost_that_has_no_penalty(look_at):
    setup = points(X, Y, strength=20, holdout=30).with_descent(rate=0.2, scale=False)
    ui, _ = look_at("cost", setup, -THETA)
    ui.press(*["Right"] * 9)
    drawn, path = ui.drawn("cost"), descent(setup, -THETA, 0.2, 9)
    test_X, test_y = design(setup, held_out=True)
    expected = {
        "cost": [textbook(setup, theta)[0] for theta in path],
        "train-cost": [textbook(setup.with_model(strength=0), theta)[0] for theta in path],
        "test-cost": [np.mean(np.logaddexp(0, z) - test_y * z) for z in path @ test_X.T],
    }
    titles = ("J, with the penalty", "train", "test")
    for (mark, costs), title in zip(expected.items(), titles, strict=True):
        assert drawn.follows(drawn.line(mark), np.column_stack([np.arange(10), costs]))
        assert f"{title} {costs[-1]:.4f}" in drawn.texts("legend")


def test_each_example_lies_on_its_own_label_s_cost_curve(look_at):
    _, drawn = look_at("example-cost")
    for k, own in ((1, lambda h: h), (0, lambda h: 1 - h)):
        curve, h = drawn.line("curve", drawn.look.colour_of(k)), expit(Z[k == Y])
        assert curve[:, 1] == approx(-np.log(own(curve[:, 0])), abs=1e-9)
        assert np.ptp(curve[:, 0]) > 0.99
        assert drawn.points(k) == approx(in_order(np.column_stack([h, -np.log(own(h))])))


def test_the_log_odds_are_a_line_whose_rise_is_the_weight(look_at):
    _, drawn = look_at("log-odds", points(TOY, [0, 1, 0, 1]), [-2, 0.9])
    line = drawn.line("curve")
    assert line[:, 1] == approx(-2 + 0.9 * line[:, 0])
    assert drawn.spots("points") == approx(np.array([(x, -2 + 0.9 * x) for x in TOY]))
    start, _, end = drawn.line("rise")
    assert end - start == approx([1, 0.9])
    assert drawn.texts("rise") == [f"x + 1:  z +0.9000,  odds × {np.exp(0.9):.3f}"]


def test_the_landscape_s_rings_path_minimum_and_downhill_arrow(look_at):
    setup = points(TOY, [0, 1, 0, 1]).with_descent(rate=0.3, scale=False)
    ui, _ = look_at("landscape", setup, [2, 1.5])
    ui.press("Right", "Right")
    drawn, path = ui.drawn("landscape"), descent(setup, [2, 1.5], 0.3, 2)
    assert drawn.follows(drawn.line("path"), path)
    assert drawn.spots("position") == approx(path[[-1]])
    best = LogisticRegression(C=1e12, tol=1e-12).fit(np.c_[TOY], [0, 1, 0, 1])
    assert drawn.spots("optimum")[0] == approx([*best.intercept_, *best.coef_[0]], abs=1e-4)
    rings = drawn.lines("contours")
    assert len(rings) >= 18
    for ring in rings:
        costs = np.array([textbook(setup, theta)[0] for theta in ring])
        assert costs == approx(costs.mean(), rel=0.02)
    cost, gradient = textbook(setup, path[-1])
    tail, tip = drawn.lines("arrow")[0]
    assert tail == approx(path[-1])
    assert (tip - tail) / np.hypot(*(tip - tail)) == approx(-gradient / np.hypot(*gradient))
    assert drawn.texts("heading") == [f"Cross-entropy   J = {cost:.3f}"]
    ui.session.document.show(hidden=("contours", "optimum", "path", "position", "arrow"))
    ui.settle()
    drawn = ui.drawn("landscape")
    assert drawn.colour((-2.27, 0.91)).lightness() < drawn.colour(path[0]).lightness() - 30


def test_the_arrow_never_reaches_past_the_minimum(look_at):
    ui, _ = look_at("landscape", points(TOY, [0, 1, 0, 1]), [3, -2])
    lengths = []
    for step in range(0, 400, 16):
        ui.session.player.seek(step)
        ui.settle()
        drawn = ui.drawn("landscape")
        here, minimum = drawn.pixels([ui.run.theta, (-2.270461, 0.908184)])
        tip = drawn.pixels(arrow[0])[1] if (arrow := drawn.lines("arrow")) else here
        lengths.append(np.hypot(*(tip - here)))
        assert lengths[-1] <= np.hypot(*(minimum - here)) + 0.01
    assert lengths[0] > 50
    assert lengths[-1] == 0


def test_the_other_landscape_descends_the_other_cost(look_at):
    setup = points(TOY, [0, 1, 0, 1]).with_descent(rate=2.0, scale=False)
    ui, _ = look_at("other-landscape", setup, [1, 0.2])
    ui.press("Right", "Right", "Right")
    drawn = ui.drawn("other-landscape")
    path = descent(setup.with_model(loss="squared"), [1, 0.2], 2, 3)
    assert drawn.follows(drawn.line("path"), path)
    assert drawn.texts("heading")[0].startswith("Squared error")


def test_the_roc_curve_its_area_and_the_threshold_s_point(look_at):
    _, drawn = look_at("roc", threshold=0.3)
    assert drawn.follows(drawn.line("curve"), np.column_stack(roc_curve(Y, Z)[:2]))
    called = expit(Z) >= 0.3
    assert drawn.spots("threshold")[0] == approx([called[Y == 0].mean(), called[Y == 1].mean()])
    assert drawn.texts("legend") == [f"Training  AUC {roc_auc_score(Y, Z):.3f}"]


def test_the_batch_and_the_selected_point_are_marked_where_they_are(look_at):
    setup = points(X, Y).with_descent(optimizer="minibatch", batch=3, rate=0.5, scale=False)
    ui, drawn = look_at("boundary", setup, selected=7)
    assert drawn.spots("focus") == approx(X[[7, 7]])
    rows = [np.abs(X - x).sum(axis=1).argmin() for x in drawn.spots("batch")]
    ui.press("Right")
    assert ui.run.theta == approx(THETA - 0.5 * textbook(setup, THETA, rows)[1])


@pytest.mark.parametrize(
    ("y", "notes"), [(Y, ["Too many points to ring the mistakes"]), (0 * Y, [])]
)
def test_a_crowd_is_said_to_hide_its_mistakes_only_if_there_is_a_model(look_at, y, notes):
    _, drawn = look_at("boundary", points(crowd(50), np.tile(y, 50)), np.zeros(3))
    assert drawn.texts("notice") == notes
