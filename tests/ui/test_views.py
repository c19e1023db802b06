import numpy as np
import pytest
from PySide6.QtGui import QColor

from lrviz.core.model.hypothesis import sigmoid, softmax
from lrviz.core.model.setup import Setup
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.files.opening import Opened, open_named
from lrviz.files.origins import generated
from lrviz.files.source import Columns
from lrviz.ui.plots.boundary.field import Field
from lrviz.ui.plots.boundary.handles import LineHandles
from lrviz.ui.plots.catalogue import VIEWS
from tests.core.oracles import monomials, overlapping
from tests.ui.drawn import number
from tests.ui.driver import at, points, until

TUMOURS = points([1, 2, 3, 4, 5, 6, 7, 8, 12], [0, 0, 0, 0, 1, 1, 1, 1, 1])
TWO_BASINS = points([-6, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 6], [1, 0, 0, 0, 1, 0, 1, 1, 1, 0])


def colour_at(ui, xy, view="boundary"):
    return ui.window.grab().toImage().pixelColor(ui.pixel(xy, view))


def test_typed_weights_draw_the_textbook_line_and_descent_goes_on_from_them(launch):
    ui = launch(generated("line", size=10))
    ui.unfold("Set the weights")
    for term, weight in (("1", "-3"), ("x₁", "1"), ("x₂", "1")):
        ui.type_into(f"Weight of {term}", weight)
    assert ui.run.theta.tolist() == [-3, 1, 1]
    assert colour_at(ui, (1.5, 1.5)) == QColor(ui.session.look.theme.ink)
    ui.push("Contours")
    field = ui.view().field_of(ui.run, ui.scene.slice)
    assert field.contours(0.9)[0].sum(axis=1) == pytest.approx(5.1972, abs=1e-4)
    cost = ui.numbers.cost
    ui.press("Right")
    assert 0.9 * cost < ui.numbers.cost < cost
    ui.press("Home")
    assert ui.run.theta.tolist() == [-3, 1, 1]


def test_a_weights_slider_answers_at_once_and_a_term_can_be_switched_off(launch):
    ui = launch(at(generated("circle"), [-1, 0, 0, 1, 1]))
    (circle,) = ui.view().field_of(ui.run, ui.scene.slice).boundaries()
    assert np.hypot(*circle.T) == pytest.approx(1, abs=1e-3)
    ui.unfold("Set the weights")
    cost = ui.numbers.cost
    ui.slide("Weight of x₁", 0.5, 0.9)
    assert ui.run.theta[1] > 1
    assert ui.numbers.cost > cost
    ui.push("x₁")
    assert ui.run.theta.tolist() == [-1, 0, 1, 1]


def test_a_straight_boundary_slides_by_its_middle_and_turns_by_a_handle(launch):
    ui = launch(at(points([[-1, -1], [1, 1]], [0, 1]), [0, 2, 0]))
    ui.drag((0, 0), (0.5, 0.2))
    assert ui.run.theta == pytest.approx([-1, 2, 0], abs=0.03)
    top = 0.6 * ui.view().mapping.limits[3]
    ui.drag((0.5, top), (-0.3, top))
    for x in ((-0.3, top), (0.5, -top)):
        assert ui.run.theta @ (1, *x) == pytest.approx(0, abs=0.04)
    assert ui.run.theta[1] > 0


@pytest.mark.parametrize("ignored", [1, 2])
def test_a_line_turned_nearly_level_or_upright_ignores_an_input_exactly(launch, ignored):
    ui = launch(at(points([[-1, -1], [1, 1]], [0, 1]), [0, 2, 2]))
    held, pivot = LineHandles.of(ui.scene, ui.view().mapping).places
    ui.drag(held, (held[0], pivot[1] + 0.004) if ignored == 1 else (pivot[0] + 0.004, held[1]))
    assert (ui.run.theta[1:] == 0).tolist() == [ignored == 1, ignored == 2]
    assert ui.run.theta @ (1, *pivot) == pytest.approx(0, abs=1e-9)


def test_softmax_boundaries_are_where_the_two_best_scores_tie():
    setup, theta = generated("k-blobs", classes=5), np.random.default_rng(1).normal(size=(5, 3))
    lines = Field(setup, theta, Scene.of(setup).slice, (-2, 2, -2, 2)).boundaries()
    z = np.sort(setup.scores(theta, np.vstack(lines)), axis=0)
    assert len(lines) >= 3
    assert z[-1] == pytest.approx(z[-2], abs=1e-9)


def test_an_outlier_drags_the_lines_cut_but_not_the_sigmoids(launch):
    ui = launch(Scene.of(TUMOURS).showing(limits=(0, 32, 0, 1)))
    ui.show("Line against sigmoid", instead_of="boundary")
    ui.press("L")
    ui.drag((12, 1), (30, 1), view="line")
    _, (intercept, slope) = ui.view("line").prepared
    assert (0.5 - intercept) / slope == pytest.approx(5.5517, abs=0.01)
    assert 4 < -ui.run.theta[0] / ui.run.theta[1] < 5


def test_a_hovered_point_is_followed_in_every_view(launch):
    ui = launch(at(points([-2, 0.8473, 3], [0, 1, 0]), [0, 1]))
    ui.show("Follow one point", instead_of="cost")
    ui.hover((0.8473, 1))
    assert [ui.view(name).focus_row for name in ui.scene.display.views] == [1, 1, 1]
    rows, _ = ui.view("point").rows()
    assert [row.cells[1] for row in rows[1:]] == ["0.8473", "0.8473", "2.333", "0.7000", "0.3567"]
    ui.hover((-1, 0.6))
    assert ui.view("point").rows()[1] == pytest.approx(sigmoid(np.array(-1)), abs=0.005)
    ui.click((3, sigmoid(np.array(3.0))), view="sigmoid")
    assert ui.scene.selected == 2


def test_points_lie_on_the_sigmoid_and_the_cost_curves_in_softmax_too(launch):
    ui = launch(open_named("iris", Columns()))
    ui.show("Cost of one example", instead_of="cost")
    ui.press(*["Right"] * 30)
    rows, P = np.arange(150), softmax(ui.scene.setup.scores(ui.run.theta, ui.data.x))
    assert ui.view("sigmoid").places(rows)[:, 1] == pytest.approx(P[2])
    assert ui.view("example-cost").places(rows)[:, 1] == pytest.approx(-np.log(P[ui.data.y, rows]))
    ui.choose("Class whose probability is h", "setosa")
    assert ui.view("sigmoid").places(rows)[:, 1] == pytest.approx(P[0])


def test_from_one_click_squared_error_is_caught_and_cross_entropy_is_not(launch):
    ui = launch(at(TWO_BASINS, [0, 3], speed="max"))
    ui.unfold("Optimiser and cost")
    ui.choose("Cost", "Squared error")
    ui.show("Cost landscape")
    ui.push("Both costs")
    ui.click((0.3, 2), view="landscape")
    ui.settle()
    assert ui.run.segment.start.theta == pytest.approx([0.3, 2], abs=0.03)
    assert ui.run.theta == pytest.approx([0, 1.211], abs=1e-3)
    assert ui.readout("J") == "0.1496"
    assert ui.view("landscape").prepared.land.held == pytest.approx([0, -0.082], abs=1e-3)
    other_run = ui.view("other-landscape").prepared
    assert other_run.path[0] == pytest.approx(ui.run.segment.start.theta)
    assert other_run.path[-1] == pytest.approx(other_run.land.held, abs=1e-4)


def test_the_landscape_is_of_any_two_weights(ui):
    ui.show("Cost landscape")
    ui.choose("Weight across", "θ₀")
    ui.press("S")
    land = ui.view("landscape").prepared.land
    assert land.axes == (0, 2)
    assert land.held == pytest.approx(ui.run.theta)
    assert land.costs.min() == pytest.approx(ui.numbers.cost, rel=0.01)


@pytest.mark.parametrize("scaled", [True, False])
def test_the_written_step_can_be_checked_by_calculator(ui, scaled):
    ui.show("The step, written out", instead_of="boundary")
    if not scaled:
        ui.push("Scale features")
    view = ui.view("step")
    table = {
        r.cells[0]: np.array([number(c) for c in r.cells[1:]])
        for r in view.rows(view.mapping.rect)[1:]
    }
    name = "θ′" if scaled else "θ"
    by_hand = table[name] - ui.numbers.rate * table[f"∂J/∂{name}"]
    assert table[f"new {name}"] == pytest.approx(by_hand, abs=2e-5)
    ui.press("Right")
    assert ui.run.theta == pytest.approx(table["new θ"], rel=1e-5)


def test_likelihood_odds_ratios_and_notation(launch):
    ui = launch(points([1, 2, 3, 4], [0, 1, 0, 1]))
    ui.show("Likelihood")
    ui.show("Weights", instead_of="cost")
    ui.press("S")
    likelihood, log_likelihood, cost = (
        number(r.cells[1]) for r in ui.view("likelihood").rows(ui.numbers)
    )
    assert (cost, log_likelihood) == (0.586872, pytest.approx(-4 * cost, abs=1e-5))
    assert likelihood == pytest.approx(np.exp(log_likelihood), rel=1e-3)
    assert ui.view("weights").rows()[2].cells == ["θ₁   x", "0.9082", "2.480"]
    assert ui.view("weights").rows()[1].cells == ["θ₀   intercept", "−2.270", "–"]
    assert ui.view("weights").rows()[3].cells == ["odds at x = 0: 0.1033"]
    ui.press("W")
    assert [row.cells[0].split()[0] for row in ui.view("weights").rows()[1:3]] == ["b", "w₁"]
    ui.show("Odds and log-odds", instead_of="likelihood")
    assert np.diff(ui.view("log-odds").places([0, 1, 2, 3])[:, 1]) == pytest.approx(0.908184)


def test_psi_and_a_reference_class_move_weights_but_no_probability(launch):
    ui = launch(open_named("wine", Columns()))
    ui.show("Scores to probabilities")
    ui.press("S")

    def probabilities():
        return softmax(ui.scene.setup.scores(ui.run.theta, ui.data.x))

    theta, before = ui.run.theta, probabilities()
    ui.slide("ψ", 0.5, 1)
    assert ui.run.theta == pytest.approx(theta - 10, abs=1e-6)
    assert probabilities() == pytest.approx(before)
    ui.choose("Reference class", ui.data.classes[2])
    assert not ui.run.theta[2].any()
    assert probabilities() == pytest.approx(before)


def test_two_class_softmax_stands_beside_the_binary_model_at_half_the_lambda(launch):
    ui = launch(points([1, 2, 3, 4], [0, 0, 1, 1], mode="softmax", strength=2))
    ui.show("Weights")
    ui.press("S")
    assert [row.cells[3:] for row in ui.view("weights").rows()[1:]] == [
        ["−2.396"] * 2,
        ["0.9583"] * 2,
    ]


def test_different_starts_meet_only_if_the_intercepts_are_penalised(launch):
    ui = launch(generated("k-blobs", size=40, classes=3).with_model(strength=5))

    def gap():
        ui.play_to_the_end()
        ui.press("P", "N")
        ui.play_to_the_end()
        return np.abs(ui.run.theta - ui.scene.pinned[-1].theta).max()

    assert gap() > 0.01
    ui.unfold("Set the weights")
    ui.push("Penalise intercepts")
    assert gap() < 1e-4


@pytest.mark.parametrize("name", ["Stochastic", "Mini-batch", "Momentum", "Newton's method"])
def test_each_optimiser_steps_back_and_replays_alike(ui, name):
    ui.unfold("Optimiser and cost")
    ui.choose("Optimiser", name)
    start = ui.numbers.cost
    ui.press(*["Right"] * 6)
    theta, batch = ui.run.theta, ui.numbers.batch
    assert ui.numbers.cost < start
    assert (batch is None) == (name in ("Momentum", "Newton's method"))
    ui.press(*["Left"] * 4)
    ui.press(*["Right"] * 4)
    assert np.array_equal(ui.run.theta, theta)
    assert np.array_equal(ui.numbers.batch, batch)


def test_the_batch_lights_up(launch):
    ui = launch(points([[-1, -1], [1, 1]], [0, 1]).with_descent(optimizer="sgd", start="zeros"))
    (lit,) = ui.numbers.batch
    beside = [colour_at(ui, x) for x in ui.data.x + np.array([0.05, 0.02])]
    assert (
        beside[lit].blue() - beside[lit].green()
        > beside[1 - lit].blue() - beside[1 - lit].green() + 15
    )


def test_a_pinned_run_stays_as_a_ghost_from_the_same_start(ui):
    start = ui.run.theta
    ui.press(*["Right"] * 12)
    ui.unfold("Compare runs")
    ui.push("Pin this run")
    ui.type_into("α", "2")
    assert np.array_equal(ui.run.theta, start)
    ui.press(*["Right"] * 12)
    curves = ui.view("cost").prepared
    assert curves.pinned[0].low[-1] > curves.train.low[-1]
    ui.push("Clear")
    assert ui.scene.pinned == ()


def test_degree_8_opens_a_gap_between_train_and_test_and_lambda_closes_it(launch):
    ui = launch(generated("moons"))
    ui.unfold("Judge the model")
    ui.type_into("Held out, %", "40")
    ui.choose("Features", "Degree 8")
    ui.press("S")
    assert ui.numbers.test_cost > ui.numbers.cost + 1
    ui.type_into("λ", "1")
    ui.press("S")
    assert ui.numbers.test_cost < ui.numbers.cost + 0.15


def test_powers_of_a_two_valued_input_are_left_out_until_it_has_a_third_value(launch):
    x, y = overlapping()
    ui = launch(points(np.column_stack([x[:, 0], x[:, 1] > -1]), y))
    ui.choose("Features", "Degree 2")
    assert ui.scene.setup.terms == monomials((0, 0), (1, 0), (0, 1), (2, 0), (1, 1))
    assert ui.message.startswith("Left out x₂²")
    ui.click((1, 0.5))
    assert len(ui.scene.setup.terms) == 6


def test_a_landscapes_axes_do_not_depend_on_the_scenes_before(launch):
    setup = points([1, 2, 3, 4], [0, 1, 0, 1])
    scenes = tuple(at(setup, theta, enlarged=("landscape",)) for theta in ([5, -3], [0, 0]))
    direct, by_way = (launch(Opened(Lecture(scenes, position))) for position in (1, 0))
    by_way.press("PgDown")
    assert by_way.view("landscape").mapping.limits == direct.view("landscape").mapping.limits


def test_the_threshold_moves_the_confusion_matrix_and_the_roc_point_together(ui):
    ui.show("Confusion matrix")
    ui.show("ROC curve", instead_of="cost")
    ui.press("S")
    ui.slide("Threshold", 0.5, 0.03)
    threshold = ui.scene.display.threshold
    called = sigmoid(ui.scene.setup.scores(ui.run.theta, ui.data.x)) >= threshold
    counts, _ = ui.view("confusion").prepared
    assert threshold < 0.1
    assert counts[:, 1].tolist() == np.bincount(ui.data.y[called]).tolist()
    assert ui.view("roc").prepared[0].operating == pytest.approx(counts[:, 1] / 30)
    assert ui.numbers.accuracy == np.trace(counts) / 60


def test_z_scoring_is_an_undoable_edit(launch):
    ui = launch(open_named("wine", Columns()))
    scene = ui.scene
    ui.unfold("Judge the model")
    ui.push("Z-score the inputs")
    assert ui.data.x.std(axis=0) == pytest.approx(1)
    assert ui.view().viewRange()[0][0] < 0
    ui.press("Ctrl+Z")
    assert ui.scene == scene


def test_a_view_can_fill_the_window_and_hidden_views_get_no_frames(ui):
    ui.push("Enlarge this view", within=ui.window.stage.panels["sigmoid"])
    assert ui.view("sigmoid").width() > 0.95 * ui.window.stage.width()
    ui.press("Right")
    assert (ui.view("sigmoid").frame.scene.run.step, ui.view("cost").frame.scene.run.step) == (1, 0)
    assert ui.session.player.prepared == {}
    ui.press("Esc")
    assert ui.view("cost").isVisible()


def test_the_cost_goes_on_a_log_scale(ui):
    ui.play_to_the_end()
    ui.push("Log scale")
    assert ui.view("cost").viewRange()[1] == [-1, 1]
    ui.click((1, 0), view="cost")
    assert ui.run.step == 10


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (-0.6, 0.6, ["−0.5", "0", "0.5"]),
        (0, 120_000, ["0", "50k", "100k"]),
        (1e-9, 3.1e-9, ["1e−9", "2e−9", "3e−9"]),
        (2006.5, 2009.4, ["2007", "2008", "2009"]),
        (1e9 - 5, 1e9 + 24, ["1e9", "1.00000001e9", "1.00000002e9"]),
    ],
)
def test_tick_labels_are_short_but_distinct(ui, low, high, labels):
    axis = ui.view().axes["left"]
    assert axis.labels(low, high, 3 * axis.spacing) == labels


def test_long_tick_labels_stand_further_apart(ui):
    axis = ui.view().axes["bottom"]
    labels = axis.labels(1.7e9, 1.7e9 + 40, 500)
    assert len(labels) >= 2
    assert sum(map(ui.view().marks.width_of, labels[1:])) < 500
    assert len(axis.labels(0, 40, 500)) > len(labels)


def test_large_data_draws_a_sample_that_holds_the_newest_point(launch):
    ui = launch(generated("blobs", size=30_000))
    ui.click((-2, 2))
    rows = ui.view().shown_rows()
    assert (len(rows), rows[-1], ui.numbers.m) == (10_000, 30_000, 30_001)


AWKWARD = {
    "empty": Setup(),
    "one point": points([[1, 1]], [0]),
    "one term": points([1, 2, 3], [0, 1, 0], terms_off=monomials((0,))),
    "constant": points([[1, 5], [1, 5], [1, 5]], [0, 1, 0]),
    "huge": points([[1e9, 1e-9], [2e9, 3e-9], [4e9, 2e-9]], [0, 1, 0], features="poly8"),
    "ten classes": generated("k-blobs", classes=10).with_model(features="poly3", holdout=30),
    "one input, softmax": points([1, 2, 3, 4, 5, 6], [0, 1, 0, 2, 1, 2]),
    "runaway": generated("xor")
    .with_model(strength=1e4)
    .with_descent(rate=1e6, optimizer="momentum"),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_draws_awkward_data(launch, name):
    ui = launch(AWKWARD[name])
    ui.press("Right", "Right", "P", "C", "Right")
    for view in VIEWS:
        ui.session.document.show(enlarged=(view,))
        until(lambda: ui.session.player.settled)
        image = ui.view(view).grab().toImage()
        assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 10, view
