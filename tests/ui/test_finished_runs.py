"""What the window shows of a finished run, and what Space and edits then do."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from pytest import approx

from lrviz.core.run.scene import Scene
from lrviz.files.lectures.writer import write_lecture
from lrviz.files.opening import open_lecture
from lrviz.files.origins import generated
from tests.core.oracles import fitted, textbook, theta_of, wide
from tests.ui.driver import RIGHT, at, points, until
from tests.ui.lectures import beats
from tests.ui.samples import THETA, X, Y
from tests.ui.test_inputs import tick


@pytest.fixture
def converged(launch):
    ui = launch(Scene.of(generated("blobs")))
    ui.play_to_the_end()
    assert ui.readout("status") == "Converged"
    return ui


def costs_of(ui):
    return ui.run.segments[0].record.costs[:, 0]


def assert_solved(ui):
    assert ui.readout("status") == "Converged"
    assert ui.run.theta == approx(theta_of(fitted(ui.scene.setup)), abs=1e-4)


def test_the_descent_takes_a_good_part_of_the_finished_plot_and_slider(converged):
    ui = converged
    costs = costs_of(ui)
    nearly = costs[-1] + 0.01 * (costs[0] - costs[-1])
    assert np.argmax(costs < nearly) < 0.05 * ui.run.step
    drawn = ui.drawn("cost")
    line = drawn.line("cost")
    assert line[line[:, 1] > nearly, 0].max() > 0.3 * drawn.view.viewRange()[0][1]
    ui.slide("Step", 1, 0.25)
    assert ui.numbers.cost > nearly
    ui.slide("Step", 0.25, 1)
    assert ui.run.step == len(costs) - 1


def test_each_label_of_the_squeezed_axis_is_at_its_step(converged):
    ui = converged
    view = ui.view("cost")
    line = ui.drawn("cost").line("cost")
    ((_, ticks),) = view.axes["bottom"].tickValues(*view.viewRange()[0], view.mapping.rect.width())
    steps = {place: int(view.axes["bottom"].names[place].replace(",", "")) for place in ticks}
    assert {0, 100, 1000} <= set(steps.values())
    assert ui.drawn("cost").texts("axis-names") == ["step (squeezed where shaded)", "cost J"]
    for place, step in steps.items():
        if 0 < step < len(costs_of(ui)):
            assert np.interp(place, *line.T) == approx(costs_of(ui)[step], abs=0.01)
            ui.click((place, 1), view="cost")
            assert ui.run.step == approx(step, rel=0.03)


def test_a_quick_runs_squeezed_tail_is_drawn_as_finely_as_its_start(launch):
    ui = launch(Scene.of(generated("blobs").with_descent(rate=40.0)))
    ui.play_to_the_end()
    curves = ui.view("cost").prepared
    tail = curves.scale.places(curves.train.steps[curves.train.steps > 200])
    assert np.diff(tail).max() < curves.scale.width / 200


def test_ink_on_the_cost_plot_is_kept_by_step(converged):
    ui = converged
    names = ui.view("cost").axes["bottom"].names
    (place,) = [place for place, name in names.items() if name == "1,000"]
    ui.press("I")
    ui.drag((place, 1), (place, 2), view="cost")
    assert ui.scene.ink[0].points[0][0] == approx(1000, rel=0.03)
    drawn = ui.drawn("cost")
    assert drawn.ink()[0].points[0].x() == approx(drawn.pixels([(place, 1)])[0, 0], abs=1.5)


@pytest.mark.parametrize("keys", [("Return", "Space"), ("Space",)])
def test_space_after_a_new_rate_runs_again_over_a_ghost(converged, keys, tmp_path):
    ui = converged
    old = ui.run
    field = ui.find(QLineEdit, "α")
    ui.click_on(field)
    ui.press("Ctrl+A", wait=False)
    QTest.keyClicks(field, "1000")
    ui.press(*keys)
    until(lambda: ui.readout("status") == "Oscillating")
    ui.session.player.pause()
    ui.settle()
    (segment,) = ui.run.segments
    assert segment.setup.descent.rate == 1000
    assert np.array_equal(segment.start.theta, old.segments[0].start.theta)
    assert old.theta[0] + ui.drawn().line("pins") @ old.theta[1:] == approx(0)
    assert ui.drawn("cost").texts("legend") == ["A: automatic α"]
    write_lecture(ui.session.document.state.lecture, tmp_path / "a.lrviz")
    assert open_lecture(tmp_path / "a.lrviz").scene.pinned[0].step == old.step
    ui.press("Ctrl+Z")
    assert (ui.run.step, ui.scene.pinned) == (old.step, ())


def test_space_with_nothing_changed_runs_again_with_no_ghost(converged):
    ui = converged
    end = ui.run.step
    ui.session.document.show(speed=20)
    ui.press("Space")
    assert ui.session.player.playing
    assert 0 <= ui.run.step < end
    assert ui.scene.pinned == ()


def test_space_after_a_new_point_goes_on_from_there(converged):
    ui = converged
    end = ui.run.step
    ui.click((-1.5, -1.2), RIGHT)
    ui.press("Space")
    ui.settle()
    assert [segment.first for segment in ui.run.segments] == [0, end]
    assert ui.run.step > end
    assert ui.scene.pinned == ()


def test_a_ghost_that_diverged_leaves_the_plot_to_the_new_run(launch):
    setup = points([1, 2, 3, 4], [0, 0, 1, 1], strength=10).with_descent(rate=1.0, scale=False)
    ui = launch(setup)
    ui.play_to_the_end()
    assert ui.readout("status") == "Diverged"
    ui.type_into("α", "0.1")
    ui.press("Space")
    ui.settle()
    assert (ui.readout("status"), len(ui.run.segments)) == ("Converged", 1)
    drawn = ui.drawn("cost")
    top = drawn.view.viewRange()[1][1]
    assert top < 2 * costs_of(ui)[0]
    assert np.vstack(drawn.lines("pins"))[:, 1].max() == approx(top)


def test_separated_points_play_on_unless_there_is_a_new_rate_to_try(launch):
    ui = launch(points([1, 2, 3, 4], [0, 0, 1, 1]))
    ui.play_to_the_end()
    end = ui.run.step
    ui.press("Space")
    until(lambda: ui.run.step > end)
    ui.press("Space")
    assert ui.scene.pinned == ()
    ui.type_into("α", "2")
    ui.press("Space")
    ui.settle()
    assert (len(ui.run.segments), len(ui.scene.pinned)) == (1, 1)


def test_a_solved_model_stays_solved_through_every_kind_of_edit(launch):
    ui = launch(points(*wide(3, m=60)))
    ui.press("S")
    solved = ui.run.theta
    tick(ui, 2)
    assert len(ui.run.theta) == 3
    assert_solved(ui)
    ui.type_into("α", "3")
    ui.type_into("λ", "2")
    assert_solved(ui)
    ui.click((0.5, 0.5), RIGHT)
    assert len(ui.data) == 61
    start = tuple(ui.data.x[-1, :2])
    ui.drag(start, (-1, 0.5), each=lambda: assert_solved(ui))
    assert not ui.scene.display.live_fit
    ui.press(*["Ctrl+Z"] * 5)
    assert np.array_equal(ui.run.theta, solved)


@pytest.mark.parametrize("leave", ["Right", "Left", "Home", "Space", "by hand"])
def test_stepping_playing_resetting_or_setting_the_weights_ends_that(launch, leave):
    ui = launch(at(points(X, Y), THETA, speed=5))
    ui.press("S")
    if leave == "by hand":
        ui.session.editor.set_theta(2 * THETA)
        ui.settle()
        assert np.array_equal(ui.run.theta, 2 * THETA)
    else:
        ui.press(leave)
        ui.session.player.pause()
        ui.settle()
    theta = ui.run.theta
    ui.type_into("λ", "5")
    assert np.array_equal(ui.run.theta, theta)
    assert np.abs(textbook(ui.scene.setup, theta)[1]).max() > 0.01
    assert ui.scene.pinned == ()


def test_a_challenge_that_forbids_training_is_not_solved_for_the_student(lecturing):
    block = 'data = "blobs"; solve = true; goal = "cost >= 5"; allow = "points"'
    ui = lecturing(beats(block), presenting=False)
    theta = ui.run.theta
    ui.click((-1.5, -1.2), RIGHT)
    assert len(ui.data) == 121
    assert np.array_equal(ui.run.theta, theta)
