import gc
import weakref
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtWidgets import QSlider

from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.files.opening import first_sample, open_named
from lrviz.files.origins import generated
from lrviz.files.source import Columns
from lrviz.ui.window import Window
from tests.ui.driver import RIGHT, pause, points, until

TOY = [1, 2, 3, 4]


def test_a_step_is_one_textbook_step_and_stepping_back_returns_exactly(launch):
    ui = launch(points(TOY, [0, 1, 0, 1]).with_descent(start="zeros"))
    ui.push("Scale features")
    ui.type_into("α", "0,1")
    ui.press("Right")
    assert ui.run.theta == pytest.approx([0, 0.025])
    first = ui.run.theta
    ui.press("Right", "Right", "Right")
    assert ui.readout("step") == "4"
    ui.press("Left", "Left", "Left")
    assert np.array_equal(ui.run.theta, first)
    ui.press("End")
    assert ui.run.step == 4
    ui.press("Home")
    assert (ui.run.step, ui.run.last, ui.readout("J")) == (0, 0, "0.6931")


def test_space_starts_slowly_enough_to_follow_and_pauses(ui):
    steps = []
    ui.session.player.framed.connect(lambda: steps.append(ui.run.step))
    ui.press("Space")
    until(lambda: ui.run.step >= 8)
    assert ui.readout("status") == "Running"
    ui.press("Space")
    paused = ui.run.step
    pause(0.2)
    assert (ui.run.step, ui.readout("status")) == (paused, "Paused")
    assert np.diff(steps).max() <= 2


@pytest.mark.parametrize("name", ["blobs", "circle", "penguins"])
def test_a_run_ends_by_itself_at_the_optimum(launch, name):
    ui = launch(open_named(name, Columns()))
    assert ui.numbers.accuracy <= 0.5
    ui.play_to_the_end()
    reached = ui.numbers.cost
    assert ui.readout("status") == "Converged"
    assert ui.numbers.accuracy > 0.85
    ui.press("S")
    assert ui.numbers.cost == pytest.approx(reached, abs=1e-7)


def test_six_clicked_points_end_separated_and_offer_the_way_on(ui):
    ui.press("Ctrl+N")
    for xy in ((-1, -0.5), (-0.6, 0.4), (-0.3, -0.9)):
        ui.click(xy)
        ui.click((-xy[0], -xy[1]), RIGHT)
    assert ui.numbers.accuracy <= 0.5
    ui.play_to_the_end()
    assert ui.message == "All points separated; the weights would grow for ever."
    ended = ui.run.step
    ui.push("Continue")
    until(lambda: ui.run.step > ended + 200)
    ui.press("Space")
    ui.push("Add λ")
    ui.settle()
    assert (ui.readout("status"), ui.numbers.accuracy) == ("Converged", 1)


def test_edits_while_playing_go_on_from_the_same_theta(ui):
    ui.press("Space")
    until(lambda: ui.run.step >= 2)
    ui.click((-1.2, 1.2))
    until(lambda: ui.run.step >= ui.run.segment.first + 2)
    ui.type_into("λ", "2")
    assert ui.session.player.playing
    ui.press("Space")
    _, clicked, penalised = ui.run.segments
    assert (len(clicked.setup.data), penalised.setup.model.strength) == (61, 2)
    assert np.array_equal(
        clicked.start.theta, dict(ui.run.segments[0].record.checkpoints)[clicked.first].theta
    )


def test_steps_taken_during_a_drag_all_count_under_one_mark(launch):
    ui = launch(Scene.of(generated("blobs", size=30)).showing(speed=200))
    ui.session.player.play(to=400)
    start = tuple(ui.data.x[0])
    ui.drag(start, (start[0] + 0.3, start[1]))
    ui.settle()
    assert ui.run.step == 400
    assert [segment.cause for segment in ui.run.segments[1:3]] == ["edit", "none"]
    for before, after in pairwise(ui.run.segments):
        replayed = Trainer().seek(Run((before,), before.first, before.start), after.first)
        assert np.array_equal(replayed.theta, after.start.theta)


def test_solve_is_a_jump_on_the_cost_curve(ui):
    ui.press("Right", "Right")
    before = ui.numbers.cost
    ui.press("S")
    curve = ui.view("cost").prepared.train
    assert curve.low[curve.steps == 2][:2].tolist() == [before, ui.numbers.cost]


def test_garbage_is_collected_only_from_the_event_loop(ui):
    class Knot:
        def __init__(self):
            self.itself = self

    knots = [weakref.ref(Knot()) for _ in range(20_000)]
    assert all(knot() for knot in knots)
    until(lambda: not any(knot() for knot in knots), seconds=10)


def test_the_collector_is_automatic_again_when_the_last_window_has_gone(qapp):
    first, second = Window(first_sample()), Window(first_sample())
    for window in (first, second):
        assert not gc.isenabled()
        window.quitter.close_without_asking()
        window.dispose()
    assert gc.isenabled()


def test_scrubbing_back_shows_that_segments_points_and_undo_restores_the_cursor(ui):
    ui.press(*["Right"] * 10)
    before = ui.run
    ui.click((-1.2, 1.2))
    ui.press(*["Right"] * 10)
    ui.click((4, 0.5), view="cost")
    assert (ui.run.step, len(ui.data)) == (4, 60)
    ui.drag((4, 0.5), (15, 0.5), view="cost")
    assert (ui.run.step, len(ui.data)) == (15, 61)
    ui.slide("Step", 0.7, 0)
    assert (ui.run.step, ui.run.last) == (0, 20)
    ui.press("Ctrl+Z")
    assert ui.run is before


def test_divergence_stops_where_it_can_be_plotted_and_one_click_mends_it(launch):
    setup = points(TOY, [0, 0, 1, 1], strength=10).with_descent(rate=1.0, scale=False)
    ui = launch(setup)
    ui.play_to_the_end()
    assert ui.readout("status") == "Diverged"
    assert ui.numbers.cost < 1e6
    ui.push("Lower α")
    ui.settle()
    assert ui.readout("status") == "Converged"


def test_a_crawl_on_raw_inputs_is_told_to_scale(launch):
    random = np.random.default_rng(0)
    x = random.uniform(30, 100, (100, 2))
    setup = points(x, x.sum(axis=1) + random.normal(0, 12, 100) > 130)
    ui = launch(setup.with_descent(rate=0.0003, scale=False, start="zeros"))
    ui.press(*["]"] * 10, "Space")
    until(lambda: "scale the features" in ui.message)
    ui.push("Scale the features")
    ui.settle()
    assert ui.readout("status") == "Converged"


def test_rounding_is_named_and_one_click_z_scores(launch):
    random = np.random.default_rng(0)
    ui = launch(
        points(random.uniform(1998, 2002, 80), random.integers(2, size=80), features="poly5")
    )
    ui.push("Solve")
    assert "Rounding" in ui.message
    ui.push("Z-score the inputs")
    assert ui.readout("status") == "Converged"


def test_oscillation_is_named(launch):
    ui = launch(generated("blobs", noise=2).with_descent(rate=40.0))
    ui.play_to_the_end()
    assert ui.readout("status") == "Oscillating"
    assert "α is too large" in ui.message


def test_solve_is_undone_and_live_fit_solves_during_a_drag(launch):
    ui = launch(points(TOY, [0, 1, 0, 1]))
    start = ui.run
    ui.push("Solve")
    assert ui.run.theta == pytest.approx([-2.270461, 0.908184], abs=1e-6)
    ui.press("Ctrl+Z")
    assert ui.run is start
    ui.push("Live fit")
    seen = []
    ui.drag((4, 1), (3.3, 1), each=lambda: seen.append((ui.run.theta[1], ui.readout("status"))))
    assert len(set(seen)) == 6
    assert {status for _, status in seen} == {"Converged"}


def test_changing_the_features_or_the_mode_keeps_the_boundary(ui):
    ui.press(*["Right"] * 5)
    theta, cost = ui.run.theta, ui.numbers.cost
    ui.choose("Features", "Degree 8")
    assert ui.run.theta == pytest.approx([*theta, *[0] * 42])
    ui.choose("Mode", "Softmax")
    assert ui.numbers.cost == pytest.approx(cost)
    assert ui.window.focusWidget() is ui.view()


def test_a_senseless_number_is_refused_with_the_reason(ui):
    ui.type_into("λ", "-3")
    assert "λ must be a number from 0" in ui.message
    assert ui.scene.setup.model.strength == 0


def test_a_control_reached_by_tab_keeps_its_keys_and_a_click_gives_them_back(ui):
    slider = ui.find(QSlider, "λ")
    for _ in range(60):
        if not slider.hasFocus():
            ui.press("Tab", wait=False)
    ui.press("Right")
    assert (ui.scene.setup.model.strength, ui.run.step) == (1e-4, 0)
    ui.push("Scale features")
    ui.press("Right")
    assert (ui.scene.setup.model.strength, ui.run.step) == (1e-4, 1)


def test_a_paused_window_draws_nothing(ui):
    frames = []
    ui.session.player.framed.connect(lambda: frames.append(1))
    pause(0.3)
    assert frames == []
