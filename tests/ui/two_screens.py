"""A laptop and a projector. `test_hall.py` runs these, on a platform that has both."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QSlider
from pytest import approx

from lrviz.files.opening import open_lecture
from lrviz.ui import preferences
from tests.ui.drawn import Drawn, pixels_of
from tests.ui.driver import pause, until
from tests.ui.lectures import beats, written

TALK = (
    beats('data = "blobs"; views = ["boundary", "roc"]', "solve = true")
    + "::: notes\nAsk first.\n:::\n"
    + beats("views = []", title="B")
)


def presenting(ui):
    ui.press("F5")
    pause(0.15)
    ui.done()
    return ui, ui.window.presenter.projector


@pytest.fixture
def hall(launch, tmp_path):
    return presenting(launch(written(tmp_path, TALK)))


def test_the_projector_shows_the_scene_alone_and_the_laptop_a_console(hall):
    ui, projector = hall
    console = ui.window.console
    assert (projector.screen().name(), projector.isFullScreen()) == ("projector", True)
    assert (ui.window.screen().name(), ui.window.side.isVisible()) == ("laptop", True)
    kinds = (QAbstractButton, QSlider, QComboBox, QLabel)
    assert [widget for kind in kinds for widget in projector.findChildren(kind)] == []
    assert Drawn.words(projector.stage) == ui.words == ["A", "Line 1."]
    assert [each.text for each in console.notes.text.box.passages if each.text] == ["Ask first."]
    assert console.elapsed.text().startswith("0:")
    assert ui.window.stage.width() / ui.window.stage.height() == approx(4 / 3, abs=0.01)

    until(lambda: console.next.image)
    promised = console.next.image
    ui.press("Right")
    shown = (
        projector.grab()
        .toImage()
        .scaled(promised.size(), mode=Qt.TransformationMode.SmoothTransformation)
    )
    assert np.abs(pixels_of(shown).astype(int) - pixels_of(promised)).mean() < 4
    ui.press("Right")
    until(lambda: console.next.accessibleDescription() == "The end")


def test_what_is_done_on_the_console_shows_on_the_projector(hall):
    ui, projector = hall
    view = projector.stage.panels["boundary"].view
    ui.click((-1.5, 1.5))
    assert len(Drawn(view).spots("points")) == 121
    ui.slide("Threshold", 0.5, 0.9)
    assert view.frame.scene.display.threshold > 0.8
    ui.push("Draw in ink")
    ui.drag((-1, -1), (1, -1))
    assert Drawn(view).colour((0, ui.scene.ink[0].points[0][1])).name() == view.look.theme.pen
    ui.press("B")
    assert (pixels_of(projector).any(), pixels_of(ui.window).any()) == (False, True)
    assert ui.window.console.blank.isVisible()


def test_the_clicker_works_whichever_window_has_the_focus(hall):
    ui, projector = hall
    projector.activateWindow()
    until(projector.isActiveWindow)
    QTest.keyClick(projector.windowHandle(), Qt.Key.Key_Right)
    assert ui.lecture.position == 1
    QTest.keyClick(projector.windowHandle(), Qt.Key.Key_Escape)
    ui.done()
    assert (ui.window.presenter.is_on, ui.window.console.isVisible()) == (False, False)


def test_unplugging_the_projector_loses_nothing(hall, qapp):
    ui, projector = hall
    ui.press("Right")
    ui.click((-1.5, 1.5))
    scene, screen, began = ui.scene, projector.screen(), ui.window.presenter.began
    qapp.screenRemoved.emit(screen)
    pause(0.5)
    assert (ui.window.presenter.projector, ui.window.isFullScreen()) == (None, True)
    assert (ui.scene, ui.window.console.isVisible()) == (scene, False)
    qapp.screenAdded.emit(screen)
    pause(0.5)
    assert Drawn.words(ui.window.presenter.projector.stage) == ["A", "Line 1.", "Line 2."]
    assert (ui.scene, ui.window.presenter.began) == (scene, began)


def test_the_screens_can_be_swapped_or_only_one_used(hall):
    ui, _ = hall
    ui.push("Swap the screens")
    pause(0.5)
    assert ui.window.presenter.projector.screen().name() == "laptop"
    assert ui.window.screen().name() == "projector"
    ui.menu("Lecture", "Present on a second screen")
    assert (ui.window.presenter.projector, ui.window.isFullScreen()) == (None, True)


@pytest.mark.parametrize("how", ["close", "showNormal"])
def test_closing_the_projector_or_its_full_screen_ends_presenting(hall, how):
    ui, projector = hall
    getattr(projector, how)()
    until(lambda: not ui.window.presenter.is_on, 20)


def test_the_language_can_change_in_the_hall(hall):
    ui, _ = hall
    ui.menu("View", "Language / 语言", "简体中文")
    pause(0.2)
    ui.press("Right")
    assert Drawn.words(ui.window.presenter.projector.stage)[-1] == "Line 2."


def test_one_button_gives_the_whole_example(launch):
    preferences.toggle("motion")
    ui, projector = presenting(
        launch(open_lecture(Path(__file__).parents[2] / "docs/example/week5.md"))
    )
    for position, beat in enumerate(ui.lecture.beats):
        if ui.session.player.playing:
            ui.press("PgDown")
            ui.settle()
        assert (ui.lecture.position, ui.run.step) == (position, beat.play_to or beat.run.step)
        assert Drawn.words(projector.stage) == ui.words
        assert not any("$" in text or "{{" in text for text in ui.words)
        ui.press("PgDown")
