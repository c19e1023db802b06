import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit

from lrviz.core.run.marks import MARKS
from lrviz.files.lessons import lessons
from lrviz.files.opening import open_lecture, open_lesson
from lrviz.ui import preferences
from lrviz.ui.look.theme import THEMES, Look
from tests.ui.drawn import Drawn
from tests.ui.driver import pause, until


def titles(ui):
    return [scene.title for scene in ui.session.document.state.beats]


def test_a_saved_canvas_opens_exactly_as_it_was(launch, tmp_path):
    ui = launch()
    ui.press(*["Right"] * 9)
    ui.press("P")
    ui.press(*["Right"] * 5)
    ui.click((-1.2, 1.2))
    ui.press(*["Right"] * 7, "C")
    ui.press("Left", "Left")
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk")
    assert ui.message == "Saved talk.lrviz."
    assert not ui.window.isWindowModified()
    ui.hover((0, 5))
    picture = ui.window.stage.grab().toImage()
    again = launch(open_lecture(tmp_path / "talk.lrviz"))
    assert (again.run.step, again.run.last) == (10, 12)
    assert again.window.stage.grab().toImage() == picture


def test_scenes_are_added_described_reordered_and_deleted(launch, tmp_path):
    ui = launch()
    ui.press(*["Right"] * 6)
    ui.press("Ctrl+M", "Ctrl+T")
    ui.dialog.title.setText("Blobs")
    ui.dialog.caption.setPlainText("Watch $J$ fall.")
    ui.push("Play on arrival, from step")
    ui.push("OK")
    ui.menu("File", "Datasets", "Iris flowers")
    ui.press("Ctrl+M", "Ctrl+N", "Ctrl+M", "Ctrl+Up")
    assert titles(ui) == ["Blobs", "Scene 3", "Scene 2"]
    ui.push("Delete the scene")
    assert (titles(ui), ui.data.name) == (["Blobs", "Scene 2"], "Iris flowers")
    ui.press("Ctrl+Z")
    assert len(titles(ui)) == 3

    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk.lrviz")
    again = launch(open_lecture(tmp_path / "talk.lrviz"))
    again.press("Ctrl+Home", wait=False)
    assert (again.run.step, again.session.player.playing) == (0, True)
    again.settle()
    assert (again.run.step, again.scene.caption) == (6, "Watch $J$ fall.")


def test_a_what_if_leaves_the_scene_alone_until_it_is_updated(ui):
    ui.press("Ctrl+M", "Ctrl+M")
    ui.click((-1.2, 1.2))
    ui.press("PgUp", "PgDown")
    assert len(ui.data) == 60
    ui.press("Ctrl+Z", "Ctrl+Z", "Ctrl+U", "PgUp", "PgDown")
    assert len(ui.data) == 61


def test_other_data_is_never_saved_over_the_last_canvas(ui, tmp_path):
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk.lrviz")
    ui.press("Ctrl+N", "Ctrl+S")
    ui.give_path(tmp_path / "other.lrviz")
    assert len(open_lecture(tmp_path / "talk.lrviz").scene.setup.data) == 60


def test_adding_the_ending_to_a_name_never_replaces_a_file_unasked(ui, tmp_path):
    (tmp_path / "week.2.lrviz").write_text("last year's")
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "week.2")
    assert ui.dialog.selectedFiles()[0].endswith("week.2.lrviz")
    assert (tmp_path / "week.2.lrviz").read_text() == "last year's"


def test_saving_asks_before_it_replaces_another_windows_changes(launch, tmp_path):
    first = launch()
    first.press("Ctrl+M", "Ctrl+S")
    first.give_path(tmp_path / "talk.lrviz")
    second = launch(open_lecture(tmp_path / "talk.lrviz"))
    second.press("Ctrl+M", "Ctrl+S")
    first.press("Ctrl+S")
    assert "changed elsewhere" in first.message
    assert len(open_lecture(tmp_path / "talk.lrviz").lecture.scenes) == 2
    assert "scene 2" in launch(open_lecture(tmp_path / "talk.lrviz")).message
    first.push("Replace it")
    assert len(open_lecture(tmp_path / "talk.lrviz").lecture.scenes) == 1


def test_closing_asks_only_when_work_would_be_lost(launch, tmp_path):
    untouched = launch()
    untouched.press("Space")
    untouched.press("Ctrl+Q", wait=False)
    assert not untouched.window.isVisible()

    ui = launch()
    ui.click((-1.2, 1.2))
    ui.press("Ctrl+Q")
    ui.push("Cancel")
    assert ui.window.isVisible()
    ui.press("Ctrl+Q")
    ui.push("Save")
    ui.give_path(tmp_path / "kept.lrviz")
    assert not ui.window.isVisible()
    assert len(open_lecture(tmp_path / "kept.lrviz").scene.setup.data) == 61


def test_a_failed_save_says_so_and_the_work_stays_unsaved(ui, tmp_path):
    ui.click((-1.2, 1.2))
    ui.window.saver.save_to(tmp_path / "no such folder" / "talk.lrviz")
    ui.settle()
    assert "Could not write" in ui.message
    assert ui.window.isWindowModified()


def test_a_living_windows_work_is_not_offered_to_another(launch, home):
    first = launch()
    first.click((-1.2, 1.2))
    until(lambda: list(home.glob("recovery/[!.]*.lrviz")))
    assert "did not close" not in launch().message
    first.window.quitter.close_without_asking()
    assert not list(home.glob("recovery/*"))


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_page_down_alone_carries_the_whole_course(launch, language):
    ui = launch(language=language)
    ui.window.loader.lesson(next(iter(lessons())))
    preferences.toggle("motion")
    ui.window.appearance.set_presenting(True)
    for name in lessons():
        for beat in open_lesson(name).lecture.beats:
            assert (ui.session.document.state.origin.lesson, ui.scene.title) == (name, beat.title)
            assert ui.session.player.playing == (beat.play_to is not None)
            if beat.play_to:
                ui.press("PgDown", wait=False)
            ui.settle()
            assert ui.run.step == (beat.play_to or beat.run.step)
            stage = ui.window.stage
            assert stage.slide.caption.height <= stage.slide.caption.room.height(), beat.title
            assert stage.slide.caption.em >= 26, beat.title
            drawn = {mark for panel in stage.shown_panels for mark in Drawn(panel.view).marks()}
            named = {
                "pins" if n in "ABCD" else n for n in re.findall(r"\{\.([\w-]+)", beat.caption)
            }
            named = {"position" if mark == "path" else mark for mark in named} & MARKS.keys()
            assert named <= drawn or not stage.shown_panels, beat.caption
            ui.press("PgDown", wait=False)
    assert ui.session.notices.posted


def test_f5_presents_and_escape_leaves(ui):
    ui.press("F5")
    pause(0.1)
    assert ui.window.isFullScreen()
    assert not ui.window.side.isVisible()
    assert ui.session.look.scale > 1.15 * ui.window.width() / 1280
    ui.press("Right", "F9")
    assert (ui.run.step, ui.window.side.isVisible()) == (1, True)
    ui.press("Esc")
    assert (ui.window.isFullScreen(), ui.window.side.isVisible()) == (True, False)
    ui.press("Esc")
    assert not ui.window.isFullScreen()
    assert ui.window.toolbar.isVisible()


def test_the_theme_the_scale_and_the_layout_are_remembered(launch):
    ui = launch()
    ui.menu("View", "Theme", "High contrast")
    ui.press("Ctrl+=", "Ctrl+=", "Ctrl+-")
    ui.show("ROC curve")
    ui.press("F9")
    ui.window.close()
    again = launch()
    assert again.session.look == Look(THEMES["contrast"], 1.1)
    assert (again.view("roc").isVisible(), again.window.side.isVisible()) == (True, False)


def test_the_language_changes_at_once_and_the_run_stays(launch):
    ui = launch(open_lesson(next(iter(lessons()))))
    ui.settle()
    theta, title = ui.run.theta, ui.scene.title
    ui.menu("View", "Language / 语言", "简体中文")
    assert ui.window.menuBar().actions()[0].text().startswith("文件")
    assert ui.scene.title != title
    assert np.array_equal(ui.run.theta, theta)
    assert preferences.recall("language") == "zh_CN"
    ui.press("Ctrl+N")
    assert len(ui.data) == 0


def test_the_question_mark_lists_the_keys(ui):
    ui.press("?")
    assert "Play or pause" in ui.dialog.page.toPlainText()


def test_every_control_has_an_accessible_name(launch):
    ui = launch(open_lesson(next(iter(lessons()))))
    for title in ("Judge the model", "Compare runs", "Optimiser and cost", "Set the weights"):
        ui.unfold(title)
    kinds = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
    controls = [
        w for k in kinds for w in ui.window.centralWidget().findChildren(k) if w.isVisible()
    ]
    unnamed = [
        type(w).__name__
        for w in controls
        if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
    ]
    assert len(controls) > 40
    assert set(unnamed) <= {"QScrollBar"}


def test_another_scene_than_the_saved_one_is_not_called_that(launch, tmp_path):
    first = launch()
    first.press("Ctrl+M", "Ctrl+M", "Ctrl+M", "Ctrl+S")
    first.give_path(tmp_path / "talk.lrviz")
    opened = open_lecture(tmp_path / "talk.lrviz")
    assert (
        "was saved"
        not in launch(replace(opened, lecture=replace(opened.lecture, position=1))).message
    )
