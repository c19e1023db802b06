"""Pictures from which a student could draw a wrong conclusion, against outside oracles."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter
from pytest import approx
from scipy.special import expit
from sklearn.calibration import calibration_curve

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.ui.plots.base.items import Spots
from lrviz.ui.plots.base.lettering import Pie, Text
from lrviz.ui.stage.transition import DURATION_MS
from tests.core.oracles import design, fitted, textbook, theta_of, wide
from tests.ui.drawn import in_order, number
from tests.ui.driver import points, until
from tests.ui.lectures import beats

X, Y = wide(3)
THETA = np.array([0.2, 1.0, -1.0, 2.0])
Z = THETA[0] + X @ THETA[1:]


def spots_of(drawn, mark):
    """Return pyqtgraph's record of each spot, in the order in which they are painted."""
    return np.concatenate([item.data for item in drawn.view.marks[mark] if isinstance(item, Spots)])


def whole_path(look_at, setup):
    ui, _ = look_at("penalty-path", setup, THETA, hidden=("train-cost", "test-cost"))
    until(lambda: ui.view("penalty-path").prepared.is_whole)
    ui.settle()
    return ui, ui.drawn("penalty-path")


def colours_by_name(drawn):
    return {text.text: text.colour for text in drawn.pieces("weights", Text)}


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_path_is_theta_to_a_pixel_between_its_stops_too(look_at, penalty):
    setup = points(X * (1, 2, 0.5), Y, penalty=penalty, strength=1)
    _, drawn = whole_path(look_at, setup)
    heights, labels = zip(*drawn.view.axes["left"].names.items(), strict=True)
    scale = np.polyfit(list(map(number, labels)), heights, 1)
    across = np.linspace(0, 2.3, 24)
    thetas = [theta_of(fitted(setup.with_model(strength=10**each))) for each in across]
    for j, name in enumerate(["x₁", "x₂", "x₃"], start=1):
        line = drawn.line("weights", colours_by_name(drawn)[name])
        true = np.column_stack([across, np.polyval(scale, np.array(thetas)[:, j])])
        assert drawn.strays(line, true) < 1


def test_a_weight_keeps_its_colour_when_the_penalty_or_the_other_inputs_change(look_at):
    ui, drawn = whole_path(look_at, points(X, Y, strength=1))
    before = colours_by_name(drawn)
    ui.session.editor.set_model(penalty="l1", inputs_off=(0,))
    ui.settle()
    until(lambda: ui.view("penalty-path").prepared.is_whole)
    assert len(set(before.values())) == 3
    assert colours_by_name(ui.drawn("penalty-path")) == {n: before[n] for n in ("x₂", "x₃")}


@pytest.mark.parametrize("steepness", [0.01, 1, 30])
def test_the_scores_fill_their_plot_however_narrow_or_wide_they_are(look_at, steepness):
    _, drawn = look_at("scores", points(X, Y), steepness * THETA)
    left, right = drawn.view.viewRange()[0]
    assert np.ptp(steepness * Z) > 0.5 * (right - left)
    assert drawn.spots("points")[:, 0] == approx(np.sort(steepness * Z))
    for k, outline in enumerate(drawn.sheets("histogram")):
        edges = np.linspace(outline[:, 0].min(), outline[:, 0].max(), 61)
        counts = np.histogram(steepness * Z[k == Y], edges)[0]
        heights = np.interp((edges[1:] + edges[:-1]) / 2, *outline.T) - outline[0, 1]
        assert heights / heights.max() == approx(counts / counts.max(), abs=0.01)


def test_far_scores_are_counted_at_the_edge_and_are_no_bar(look_at):
    x = np.vstack([X, [(9999, 0, 0)] * 3])
    _, drawn = look_at("scores", points(x, [*Y, 0, 0, 0]), THETA)
    assert drawn.view.viewRange()[0][1] < 3 * Z.max()
    assert drawn.texts("notice") == ["3 beyond →"]
    outline = drawn.sheets("histogram")[0]
    assert outline[outline[:, 1] > outline[0, 1], 0].max() < Z[Y == 0].max() + 1


def test_calibration_under_the_word_test_is_of_the_test_rows(look_at):
    ui, drawn = look_at("calibration", points(X, Y, holdout=30), THETA)
    test_x, test_y = design(ui.scene.setup, held_out=True)
    seen, said = calibration_curve(test_y, expit(test_x @ THETA), n_bins=5)
    assert drawn.texts("legend") == ["Test"]
    assert drawn.spots("curve") == approx(np.column_stack([said, seen]))


def test_a_calibration_dot_grows_with_its_count_and_a_lone_case_is_off_the_line(look_at):
    x = np.repeat([-2, -0.8, 3], [120, 30, 1])
    _, drawn = look_at("calibration", points(x, np.arange(151) % 4 == 0), [0, 1])
    full, quarter, lone = spots_of(drawn, "curve")["size"]
    assert (quarter, lone) == approx((full / 4**0.25, full / 120**0.25), abs=0.5)
    assert drawn.line("curve")[:, 0] == approx(expit([-2, -0.8]))
    assert drawn.texts("counts") == ["120", "30", "1"]


def test_on_the_sigmoid_no_class_is_painted_over_the_other(look_at):
    _, drawn = look_at("sigmoid", points(X, np.sort(Y)), THETA)
    colours = [brush.color().name() for brush in spots_of(drawn, "points")["brush"]]
    on_top = np.equal(colours[-100:], drawn.look.colour_of(1))
    assert on_top.mean() == approx(Y.mean(), abs=0.1)


def test_a_piles_area_on_the_sigmoid_goes_with_its_count(look_at):
    x = np.repeat([-2, 2], [862, 145])
    _, drawn = look_at("sigmoid", points(x, np.arange(1007) % 3 == 0), [0, 1])
    large, small = drawn.pieces("points", Pie)
    assert (large.radius / small.radius) ** 2 == approx(862 / 145, rel=0.05)
    assert drawn.texts("points") == ["862", "145"]
    assert drawn.texts("notice") == []


def test_the_sigmoid_says_when_points_wait_at_its_end(look_at):
    _, drawn = look_at("sigmoid", points([-3, 0, 30], [0, 1, 1]), [0, 1])
    assert drawn.texts("notice") == ["z ≥ 8"]


def test_points_and_their_rings_fade_with_their_distance_from_the_slice(look_at):
    _, drawn = look_at("boundary", points(X, Y), THETA, held=((2, 1.0),))
    distances = np.abs(X[:, 2] - 1) / X[:, 2].std()
    for mark, part in (("points", "brush"), ("mistakes", "pen")):
        spots = spots_of(drawn, mark)
        rows = [np.flatnonzero(X[:, 0] == x)[0] for x in spots["x"]]
        opacities = np.array([each.color().alphaF() for each in spots[part]])
        opacities = opacities[np.argsort(distances[rows])]
        assert (np.diff(opacities) <= 0).all()
        assert opacities[0] > 3 * opacities[-1]


def test_a_pie_counts_the_rows_at_the_held_level_over_a_pale_one_of_all(look_at):
    x = np.repeat([(0, 0), (0, 1), (1, 0), (1, 1)], [40, 20, 30, 10], axis=0)
    y = np.concatenate([np.arange(n) < k for n, k in ((40, 4), (20, 19), (30, 21), (10, 1))])
    levels = ((0, ("crew", "first")), (1, ("male", "female")))
    setup = Setup.of(replace(Dataset.of(x, y), categories=levels))
    _, drawn = look_at("boundary", setup, [-2, 3, 0], axes=(0,))
    assert sorted(map(int, drawn.texts("points"))) == [4, 9, 21, 36]
    assert drawn.texts("slice")[1:] == ["pale pies add the rows at other levels"]


def test_rings_are_left_off_while_most_points_are_wrong(look_at):
    _, drawn = look_at("boundary", points(X[:, :2], Z > 0), [0, -1, 1])
    assert "mistakes" not in drawn.marks()
    assert drawn.texts("notice") == ["Too many mistakes to ring"]
    _, drawn = look_at("boundary", points(X[:10, :2], X[:10, 0] > 0), [0, -1, 0])
    assert drawn.spots("mistakes") == approx(in_order(X[:10, :2]))


def test_an_odds_ratio_on_a_curve_says_where_it_holds(look_at):
    _, drawn = look_at("log-odds", points(range(6), [0, 1] * 3, features="squares"), [-4, 0, 1])
    assert drawn.texts("rise") == [f"x = 2 → 3:  z +5.000,  odds × {np.exp(5):.1f}"]


def test_pictures_of_j_from_a_sample_have_their_bottom_at_the_optimum(look_at):
    setup = points(*wide(3, m=20_000))
    best = theta_of(fitted(setup))
    cost = textbook(setup, best)[0]
    _, drawn = look_at("parabola", setup, best)
    assert drawn.spots("position")[0, 1] == approx(cost, abs=1e-5)
    assert drawn.spots("parabola") == approx(drawn.spots("position"), abs=1e-3)
    window = (best[1] - 0.2, best[1] + 0.2, best[2] - 0.2, best[2] + 0.2)
    _, drawn = look_at("landscape", setup, best, landscape_limits=window)
    assert drawn.view.prepared.land.costs.min() == approx(cost, abs=1e-6)
    innermost = drawn.lines("contours")[0]
    assert (innermost.min(axis=0) + innermost.max(axis=0)) / 2 == approx(best[1:3], abs=0.003)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_class_has_axes_lettered_at_two_thirds_of_the_caption_or_more(lecturing, size):
    ui = lecturing(beats('data = "blobs"; views = "boundary"'), size)
    slide = ui.window.stage.slide
    drawn = ui.drawn()
    fonts = [axis.style["tickFont"] for axis in drawn.view.axes.values()]
    fonts += [text.font for text in drawn.pieces("axis-names", Text)]
    assert min(font.pixelSize() for font in fonts) >= 2 / 3 * slide.caption.em * slide.unit


def test_the_labels_at_the_ends_of_an_axis_are_drawn_for_a_class(lecturing):
    ui = lecturing(beats('data = "blobs"; views = "cost"; steps = 20'), (1920, 1080))
    image = QImage(9, 9, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        specs = [axis.generateDrawSpecs(painter) for axis in ui.view("cost").axes.values()]
    up, across = ([text for *_, text in labels] for *_, labels in specs)
    assert (up[0], up[-1], across[0], across[-1]) == ("0", "2.5", "0", "20")


def test_in_a_narrow_pane_the_axis_and_the_classes_keep_their_whole_names(lecturing):
    ui = lecturing(beats('data = "breast-cancer"; views = ["boundary", "cost"]'))
    drawn = ui.drawn()
    name, _ = drawn.pieces("axis-names", Text)
    assert name.text == f"x₁: {ui.data.inputs[0]}"
    assert drawn.texts("legend") == list(ui.data.classes)
    assert not any(name.backing.contains(t.backing.center()) for t in drawn.pieces("legend", Text))


def test_the_threshold_glides_from_the_old_one_to_the_new(lecturing):
    first = 'data = "line"; views = "boundary"; start = [0, 1, 0]; window = [-4, 4, -4, 4]'
    ui = lecturing(beats(f"{first}; threshold = 0.2", "threshold = 0.8"))
    ui.turn_part_way("PgDown", DURATION_MS // 10)
    thresholds = []
    for tenths in (1, 5, 9):
        ui.window.stage.transition.setCurrentTime(tenths * DURATION_MS // 10)
        thresholds.append(expit(ui.drawn().line("boundary")[0, 0]))
    assert thresholds == approx([0.2, 0.5, 0.8], abs=0.06)
