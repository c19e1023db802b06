import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from tests.ui.driver import LEFT, PLAIN, RIGHT, points

PIXEL = 0.012  # about one, on the empty canvas
FOUR = points([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1])


def test_it_opens_ready_to_play_and_clears_to_an_empty_canvas(ui):
    assert "Space" in ui.message
    assert ui.view().hasFocus()
    assert ui.numbers.accuracy < 0.5
    ui.press("Ctrl+N")
    assert len(ui.data) == 0
    assert "Click to place" in ui.message
    ui.press("Ctrl+Z")
    assert len(ui.data) == 60


def test_clicks_add_points_where_they_land_and_the_view_holds_still(ui):
    ui.press("Ctrl+N")
    before = ui.view().viewRange()
    ui.click((-1, 0.5))
    assert "Only one class" in ui.message
    ui.click((1.4, -1.4), RIGHT)
    assert ui.data.x == pytest.approx(np.array([[-1, 0.5], [1.4, -1.4]]), abs=PIXEL)
    assert ui.data.y.tolist() == [0, 1]
    assert ui.view().viewRange() == before


def test_two_clicks_within_one_frame_both_count(ui):
    ui.press("Ctrl+N")
    for x in (-1, 1):
        QTest.mouseClick(ui.window.windowHandle(), LEFT, PLAIN, ui.pixel((x, 0)))
    assert len(ui.data) == 2


def test_a_third_class_switches_to_softmax_and_says_so(launch):
    ui = launch(FOUR)
    ui.press("2")
    assert ui.scene.setup.model.mode == "binary"
    ui.click((0, 0.4))
    assert ui.run.theta.shape == (3, 3)
    assert "softmax" in ui.message
    ui.press("Ctrl+Z")
    assert ui.scene.setup.model.mode == "binary"


def test_a_drag_moves_a_point_and_is_undone_as_one(launch):
    ui = launch(FOUR)
    ui.press("Right", "Right")
    ui.drag((1, 1), (0.3, 0.2))
    assert ui.data.x[3] == pytest.approx([0.3, 0.2], abs=PIXEL)
    assert [segment.first for segment in ui.run.segments] == [0, 2]
    ui.press("Ctrl+Z")
    assert ui.data.x[3].tolist() == [1, 1]
    ui.press("Ctrl+Y")
    assert ui.data.x[3] == pytest.approx([0.3, 0.2], abs=PIXEL)


def test_a_selected_point_is_relabelled_by_a_digit_and_removed_by_delete(launch):
    ui = launch(FOUR)
    ui.click((-1, 1))
    assert (len(ui.data), ui.scene.selected) == (4, 1)
    ui.press("1")
    assert ui.data.y.tolist() == [0, 1, 1, 1]
    ui.press("Del")
    assert ui.data.x.tolist() == [[-1, -1], [1, -1], [1, 1]]
    assert ui.scene.selected is None


def test_spray_relabel_and_erase_strokes_are_one_undo_each(ui):
    ui.press("Ctrl+N")
    ui.push("Spray points")
    ui.drag((-1, 0), (1, 0))
    sprayed = ui.data
    assert len(sprayed) >= 12
    assert np.abs(sprayed.x[:, 1]).max() < 0.7
    ui.press("1", "R")
    ui.drag((0.2, 0), (1.1, 0))
    assert ui.data.y.any()
    assert not ui.data.y[ui.data.x[:, 0] < -0.2].any()
    ui.press("E")
    ui.drag((-1, 0), (-0.2, 0))
    assert len(ui.data) < len(sprayed)
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert ui.data is sprayed
    ui.press("Ctrl+Z")
    assert len(ui.data) == 0


def test_the_wheel_zooms_about_the_mouse_a_drag_pans_and_f_fits(launch):
    ui = launch(FOUR.with_descent(start="zeros"))
    fitted, anchor = np.array(ui.view().viewRange()), ui.pixel((0.5, 0.5))
    ui.wheel((0.5, 0.5), 3)
    assert np.ptp(ui.view().viewRange()[0]) < 0.7 * np.ptp(fitted[0])
    assert (ui.pixel((0.5, 0.5)) - anchor).manhattanLength() <= 2
    target = ui.pixel((0, 0.1))
    ui.drag((0.5, 0.5), (0, 0.1))
    assert (ui.pixel((0.5, 0.5)) - target).manhattanLength() <= 2
    assert len(ui.data) == 4
    ui.press("F")
    assert np.array(ui.view().viewRange()) == pytest.approx(fitted)


def test_a_circle_is_round(ui):
    origin, across, up = (ui.pixel(xy) for xy in ((0, 0), (1, 0), (0, 1)))
    assert across.x() - origin.x() == pytest.approx(origin.y() - up.y(), abs=1)


def test_with_one_input_the_height_of_a_click_is_its_label(ui):
    ui.press("Ctrl+Shift+N")
    ui.click((-1, 0.2))
    ui.click((1, 0.8))
    assert ui.data.x.ravel() == pytest.approx([-1, 1], abs=PIXEL)
    assert ui.data.y.tolist() == [0, 1]


def test_classes_are_added_up_to_ten_and_renamed_without_cutting_the_run(ui):
    ui.press("Right")
    ui.press("9", "F2")
    assert len(ui.data.classes) == 10
    QTest.keyClicks(ui.find(QLineEdit, "Class name"), "<b>R&D</b>")
    ui.press("Return")
    assert ui.data.classes[9] == "<b>R&D</b>"
    assert "&lt;b&gt;" in ui.window.toolbar.classes.chips[9].toolTip()
    assert (ui.run.step, len(ui.run.segments)) == (1, 1)
    assert ui.view().hasFocus()


def test_points_can_be_placed_and_moved_from_the_keyboard(ui):
    ui.press("Ctrl+N", "Insert", "Shift+Right", "Shift+Up", "Esc", "1", "Insert")
    assert ui.data.x == pytest.approx(np.array([[0.06, 0.06], [0, 0]]))
    ui.press(".", "Del")
    assert ui.data.y.tolist() == [1]
