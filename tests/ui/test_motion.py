"""What happens between two beats."""

from dataclasses import replace

import numpy as np
from pytest import approx

from lrviz.core.run.journey import Journey
from lrviz.core.run.scene import Scene
from lrviz.ui.stage.transition import DURATION_MS
from tests.core.oracles import survey
from tests.ui.drawn import pixels_of
from tests.ui.driver import at, pause, points, until
from tests.ui.lectures import beats
from tests.ui.samples import THETA, X, Y

HALF = DURATION_MS // 2
PLANE = 'data = "line"; views = "boundary"; equal-aspect = false; window = [0, 4, 0, 4]'


def test_it_takes_under_half_a_second():
    assert DURATION_MS < 500


def test_the_boundary_travels_while_every_number_is_true(lecturing):
    ui = lecturing(beats(f"{PLANE}; start = [-1, 1, 0]", "start = [-3, 1, 0]") + "{{theta}}")
    ui.turn_part_way("PgDown", HALF)
    drawn = ui.drawn()
    assert 1.5 < drawn.line("boundary")[0, 0] < 2.5
    assert drawn.texts("equation") == ["h(x) = g(−3.00 + 1.00 x₁ + 0.00 x₂)"]
    assert ui.words[-1].endswith("(−3.00, 1.00, 0.00)")
    ui.window.stage.transition.resume()
    ui.settle()
    assert ui.drawn().line("boundary")[:, 0] == approx(3)


def test_marks_fade_and_a_leaving_model_does_not_show_the_next_one(lecturing):
    ui = lecturing(
        beats(
            f'{PLANE}; start = [-1, 1, 0]; show = "boundary"',
            'show = "points"; start = [-3, 0, 1]',
        )
    )
    ui.turn_part_way("PgDown", HALF)
    drawn = ui.drawn()
    assert (drawn.opacities("points"), drawn.opacities("boundary")) == ([0.5], [0.5])
    (ghost,) = [i for i in drawn.view.plotItem.items if i.objectName() == "boundary"]
    assert ghost.getData()[0] == approx(1)
    ui.window.stage.transition.resume()
    ui.settle()
    assert (ui.drawn().opacities("points"), ui.drawn().opacities("boundary")) == ([1], [])


def test_axes_glide_and_panes_move(lecturing):
    ui = lecturing(beats(PLANE, 'window = [0, 16, 0, 4]; views = ["boundary", "cost"]'))
    panel = ui.window.stage.panels["boundary"]
    wide = panel.width()
    ui.turn_part_way("PgDown", HALF)
    assert ui.drawn().view.mapping.limits == approx((0, 8, 0, 4))
    assert panel.width() == approx(
        (wide + ui.window.stage.slide.views["boundary"].width()) / 2, abs=1
    )


def test_points_travel_to_other_columns(lecturing):
    ui = lecturing(beats('data = "iris"; views = "boundary"; x = [1, 2]', "x = [3, 4]"))

    def mean_place():
        drawn = ui.drawn()
        return drawn.pixels(drawn.points(0)).mean(axis=0)

    start = mean_place()
    ui.turn_part_way("PgDown", HALF)
    middle = mean_place()
    ui.window.stage.transition.resume()
    ui.settle()
    assert np.hypot(*(mean_place() - start)) > 100
    assert middle == approx((start + mean_place()) / 2, abs=2)


def test_in_other_units_the_boundary_sets_off_from_the_same_pixels():
    old = at(points(X, Y, features="poly3"), np.linspace(-1, 1, 10))
    new = at(points(1000 + 50 * X, Y), THETA)
    journey = Journey.between(old, new, old.display.limits, new.display.limits)
    start, end = (journey.at(share, new) for share in (0, 1))
    assert start.scores(start.setup.data.x) == approx(old.scores(X), abs=1e-6)
    assert end.scores(end.setup.data.x) == approx(new.scores(1000 + 50 * X))


def test_a_new_line_fades_in_and_all_else_holds_still(lecturing):
    ui = lecturing(beats('data = "blobs"', ""))
    stage = ui.window.stage
    before = pixels_of(stage)
    ui.turn_part_way("PgDown", HALF)
    between = pixels_of(stage)
    stage.transition.resume()
    ui.settle()
    after, line = pixels_of(stage), stage.slide.reach_of(stage.slide.caption.rects[1])
    rows, columns = np.nonzero((after != before).any(axis=2))
    assert line.contains(columns.min(), rows.min()) and line.contains(columns.max(), rows.max())
    assert after[rows, columns].min() + 50 < between[rows, columns].min() < 220


def test_hurried_clicks_never_queue(lecturing):
    ui = lecturing(beats(PLANE, *(f"start = [-{n}, 1, 0]" for n in range(1, 9))))
    for _ in range(8):
        ui.press("PgDown", wait=False)
        pause(0.02)
    assert ui.lecture.position == 8
    assert ui.window.stage.transition.totalDuration() == DURATION_MS
    ui.settle()
    assert (ui.words[-1], ui.drawn().opacities("points")) == ("Line 9.", [1])


def test_other_data_ends_the_motion_that_it_interrupts(lecturing):
    ui = lecturing(beats(PLANE, "start = [-3, 1, 0]"))
    ui.turn_part_way("PgDown", DURATION_MS // 2)
    other = survey().with_data(replace(survey().data, name=ui.data.name))  # so the layout stays
    scene = replace(ui.scene, run=Scene.of(other).run)
    ui.session.document.become(replace(ui.session.document.state, scene=scene))
    until(lambda: ui.session.player.settled)
    assert not ui.moving
    assert ui.drawn().texts("slice") == ["town held at Bonn"]


def test_the_cost_can_go_to_log_scales_in_mid_motion(lecturing):
    ui = lecturing(beats('data = "moons"; views = "cost"; steps = 3000', "steps = 9000"))
    ui.turn_part_way("PgDown", DURATION_MS // 4)
    ui.press("G", wait=False)
    until(lambda: ui.session.player.settled)
    ui.window.stage.transition.resume()
    ui.settle()
    assert ui.drawn("cost").line("cost")[-1, 0] == approx(np.log10(9000))


def test_motion_can_be_turned_off_and_ends_in_the_same_picture(lecturing):
    text = beats(
        'data = "blobs"; show = "points"',
        'show = "all"; solve = true',
        'data = "moons"; views = "line"',
    )
    moving = lecturing(text, presenting=False)
    moving.press("PgDown")
    moving.press("PgDown")
    still = lecturing(text, presenting=False)
    still.menu("View", "Motion between beats")
    started = []
    still.window.stage.transition.stateChanged.connect(started.append)
    still.press("PgDown")
    still.press("PgDown")
    assert started == []
    assert np.array_equal(pixels_of(moving.view("line")), pixels_of(still.view("line")))


def test_a_click_during_the_motion_ends_it_and_adds_a_point_under_the_mouse(lecturing):
    ui = lecturing(beats(PLANE, "window = [0, 16, 0, 4]"))
    ui.turn_part_way("PgDown", HALF)
    ui.drawn()
    mouse = ui.pixel((6, 1))
    ui.click((6, 1))
    assert not ui.moving
    assert (ui.pixel(ui.data.x[-1]) - mouse).manhattanLength() <= 1
