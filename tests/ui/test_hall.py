"""Presenting on one screen. `two_screens.py` has the tests that need two."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import wakepy
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLabel, QLineEdit
from pytest import approx

from lrviz.files.opening import open_lecture, open_lesson
from tests.ui.drawn import count_of, pixels_of
from tests.ui.driver import pause, until
from tests.ui.lectures import beats, written

TALK = beats('data = "blobs"', "", "") + beats("", title="B")


@pytest.fixture
def hall(launch, tmp_path):
    ui = launch(written(tmp_path, TALK))
    ui.press("F5")
    pause(0.1)
    ui.done()
    return ui


def test_with_two_screens(tmp_path, pytestconfig):
    """Qt takes its screens as it starts, so these tests have a process of their own."""
    sizes = {"laptop": (0, 1366, 768), "projector": (1366, 1024, 768)}
    screens = [{"name": n, "x": x, "width": w, "height": h} for n, (x, w, h) in sizes.items()]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", pytestconfig.rootpath / "tests/ui/two_screens.py"],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("onward", "back"), [("Right", "Left"), ("Down", "Up"), ("PgDown", "PgUp")]
)
def test_any_clicker_moves_through_the_beats(hall, onward, back):
    hall.press(onward, onward, onward, back)
    assert (hall.lecture.position, hall.run.step) == (2, 0)
    hall.press("Ctrl+Right")
    assert hall.run.step == 1
    hall.press("F5", "Right")
    assert (hall.lecture.position, hall.run.step) == (2, 2)


def test_a_maximised_window_stays_so_under_the_full_screen(ui):
    """To maximise it anew on leaving the full screen ends the program under Weston."""
    ui.window.showMaximized()
    ui.press("F5")
    assert (ui.window.isFullScreen(), ui.window.isMaximized()) == (True, True)
    ui.press("F5")
    assert (ui.window.isFullScreen(), ui.window.isMaximized()) == (False, True)


@pytest.mark.parametrize("key", ["B", "."])
def test_the_screen_is_blanked_and_a_click_only_brings_it_back(hall, key):
    hall.press(key)
    assert not pixels_of(hall.window).any()
    hall.press("PgDown")
    assert (pixels_of(hall.window).any(), hall.lecture.position) == (True, 0)
    hall.press(key)
    hall.click((0, 0))
    assert (hall.window.presenter.is_blank, len(hall.data), hall.scene.selected) == (
        False,
        120,
        None,
    )


def test_escape_closes_the_innermost_thing_first(hall):
    hall.press("Ctrl+2", ",", "I", "B")

    def open_things():
        presenter, scene = hall.window.presenter, hall.scene
        things = presenter.is_blank, hall.session.hand.is_up, scene.selected, scene.display.enlarged
        return [bool(each) for each in (*things, hall.window.isFullScreen())]

    for closed in range(6):
        assert open_things() == [False] * closed + [True] * (5 - closed)
        hall.press("Esc")


def test_escape_leaves_a_beats_own_layout_alone(launch, tmp_path):
    ui = launch(written(tmp_path, beats('data = "blobs"; views = "cost"; select = 2')))
    ui.press("F5", "Esc")
    assert (ui.window.presenter.is_on, ui.scene.display.visible) == (False, ("cost",))


def test_leaving_full_screen_through_the_system_leaves_presenter_mode(hall):
    hall.window.setWindowState(Qt.WindowState.WindowNoState)
    until(hall.window.toolbar.isVisible, 20)
    assert not hall.window.presenter.is_on


def test_the_screen_stays_awake_while_presenting(hall):
    until(
        lambda: [mode.name for mode in wakepy.global_modes() if mode.active] == ["keep.presenting"],
        20,
    )
    hall.press("Esc")
    until(lambda: not wakepy.modecount(), 20)


def test_the_class_sees_nothing_that_only_the_lecturer_needs(launch, tmp_path):
    (tmp_path / "private.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n")
    text = beats('data = "private.csv"; views = ["boundary", "roc", "softmax"]', "solve = true")
    ui = launch(written(tmp_path, text + "::: notes\nMine.\n:::"))
    assert ui.window.notes.isVisible()
    ui.press("F5")
    for status in ("", "Converged", "Converged"):
        kinds = (QAbstractButton, QAbstractSlider, QComboBox, QLabel, QLineEdit)
        assert [w for kind in kinds for w in ui.window.findChildren(kind) if w.isVisible()] == []
        assert (ui.window.stage.footer.status, ui.window.notes.isVisible()) == (status, False)
        ui.press("PgDown")
    ui.session.notices.warn("Something is wrong.")
    assert ui.window.notice_bar.label.isVisible()


def test_the_pen_and_the_pointer_never_touch_the_data(hall):
    run, pen = hall.run, hall.session.look.theme.pen
    point = tuple(hall.data.x[0])
    hall.press("O")
    hall.click(point)
    hall.drag(point, (1, -1))
    assert hall.drawn().colour((1, -1)).name() == pen
    hall.press("I")
    assert hall.drawn().ink() == []
    hall.drag(point, (1, -1))
    hall.drag((5, 0.5), (10, 0.5), "cost")
    assert (hall.run, hall.scene.selected) == (run, None)
    assert [stroke.surface for stroke in hall.scene.ink] == ["boundary", "cost"]
    assert hall.scene.ink[0].points[-1] == approx((1, -1), abs=0.02)
    assert hall.drawn("cost").colour((7, 0.5)).name() == pen
    hall.press("Ctrl+Z", "A")
    assert (len(hall.scene.ink), hall.drawn("cost").ink()) == (1, [])
    hall.click((-1.5, 1.5))
    assert len(hall.data) == 121


def test_ink_stays_for_the_rest_of_its_scene_and_is_saved(hall, tmp_path):
    hall.press("PgDown", "I")
    hall.drag((0, 0), (1, 1))
    hall.press("Ctrl+S")
    hall.give_path(tmp_path / "talk.lrviz")
    assert [len(beat.ink) for beat in open_lecture(tmp_path / "talk.lrviz").lecture.beats] == [
        0,
        1,
        1,
        0,
    ]
    hall.press("PgDown")
    assert len(hall.drawn().ink()) == 1
    hall.press("Shift+I")
    assert not any(beat.ink for beat in hall.lecture.beats)


def test_ink_on_a_word_stays_on_it_at_another_size(lecturing):
    ui = lecturing(beats('data = "blobs"') + "Many words come before the last. " * 3)
    stage, pen = ui.window.stage, ui.session.look.theme.pen

    def word():
        return (stage.slide.caption.place_of(90) * stage.slide.unit).toPoint()

    ui.press("I")
    first = word()
    ui.drag_pixels(*(stage.mapTo(ui.window, first + QPoint(x, -3)) for x in (1, 40)))
    ui.window.resize(1024, 768)
    pause(0.2)
    ui.done()
    rows, columns = np.nonzero((pixels_of(stage) == (224, 20, 60)).all(axis=2))
    assert (count_of(pen, pixels_of(stage)) > 40, (word() - first).manhattanLength() > 30) == (
        True,
        True,
    )
    assert (columns.min(), rows.mean()) == approx((word().x(), word().y() - 3), abs=4)


def test_a_lesson_with_ink_on_it_runs_on_and_the_ink_is_set_aside(launch):
    ui = launch(open_lesson("classification"))
    ui.window.navigator.go_to(len(ui.lecture.beats) - 1, plays=False)
    ui.press("I")
    ui.click_on(ui.window.stage.shown_panels[0].view)
    ui.press("PgDown")
    assert ui.session.document.state.origin.lesson == "straight-line"
    assert any(scene.ink for scene in ui.session.document.set_aside)


def test_the_sheet_of_keys_is_grouped(ui):
    ui.press("?")
    text = ui.dialog.page.toPlainText()
    order = ["Training", "Play or pause", "Lectures", "Next beat", "While presenting", "Blank the"]
    assert sorted(order, key=text.index) == order
    assert ui.dialog.page.verticalScrollBar().maximum() == 0


def test_ink_stays_when_its_scenes_heading_is_edited(lecturing, tmp_path):
    text = beats('data = "blobs"') + beats("", title="B")
    ui = lecturing(text)
    ui.press("I")
    ui.drag((0, 0), (1, 1))
    (tmp_path / "talk.md").write_text(text.replace("## A", "## Another"))
    until(lambda: ui.scene.title == "Another")
    assert [len(beat.ink) for beat in ui.lecture.beats] == [1, 0]


def test_a_clicker_goes_on_while_a_field_has_the_focus(lecturing):
    ui = lecturing(beats('data = "blobs"', ""))
    ui.press("F9")
    ui.click_on(ui.find(QLineEdit, "λ"))
    ui.press("Down")
    assert ui.lecture.position == 1


@pytest.mark.parametrize("size", [(1280, 720), (1366, 747), (1600, 900), (1920, 1080)])
def test_the_sheet_of_keys_never_scrolls_sideways(launch, size):
    ui = launch(size=size)
    ui.press("?")
    for narrower in range(4):  # its columns' widths round in different ways
        ui.dialog.resize(ui.dialog.width() - narrower, ui.dialog.height())
        pause(0.02)
        assert ui.dialog.page.horizontalScrollBar().maximum() == 0
