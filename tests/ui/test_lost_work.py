"""Whatever a user made is saved, asked about, or offered back; a save removes nothing unasked."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from lrviz.files.lectures.reader import read_lecture
from lrviz.files.opening import open_lecture
from tests.ui.driver import pause, until


@pytest.fixture
def talk(tmp_path):
    return tmp_path / "talk.lrviz"


@pytest.fixture
def lecture(ui, talk):
    """A window with two scenes of 60 points, saved, on the first of them."""
    ui.press("Ctrl+M", "Ctrl+M", "PgUp", "Ctrl+S")
    ui.give_path(talk)
    return ui


def sizes(lecture):
    return [len(scene.setup.data) for scene in lecture.scenes]


def scenes(ui):
    return ui.session.document.state.beats


def type_in(ui, name, text):
    field = ui.find(QLineEdit, name)
    ui.click_on(field)
    ui.press("Ctrl+A", wait=False)
    QTest.keyClicks(field, text)


def test_a_file_that_is_saved_on_the_way_to_opening_it_opens_as_saved(lecture, talk):
    lecture.press("Ctrl+M", "Ctrl+O")
    lecture.give_path(talk)
    lecture.push("Save")
    lecture.press("Ctrl+S")
    assert len(scenes(lecture)) == len(read_lecture(talk).scenes) == 3


def test_a_save_behind_an_export_spares_another_windows_changes(lecture, launch, talk):
    other = launch(open_lecture(talk))
    with lecture.exporting():
        lecture.press("Ctrl+S", "Ctrl+S", wait=False)
        other.press("Ctrl+M", "Ctrl+S")
    lecture.settle()
    assert "changed elsewhere" in lecture.message
    assert len(read_lecture(talk).scenes) == 3


def test_saves_in_a_queue_do_not_conflict_with_each_other(lecture, talk):
    with lecture.exporting():
        lecture.press("Ctrl+M", "Ctrl+S", "Ctrl+M", "Ctrl+S", wait=False)
    lecture.settle()
    assert (lecture.message, len(read_lecture(talk).scenes)) == ("Saved talk.lrviz.", 4)


@pytest.mark.parametrize("leave", ["new", "lesson", "dataset", "scrub back and edit"])
def test_points_that_leave_the_screen_are_offered_back(leave, launch, home):
    ui = launch()
    ui.press("Right", "Right")
    ui.press("Insert")
    if leave == "new":
        ui.press("Ctrl+N")
    elif leave == "lesson":
        ui.window.loader.lesson("sigmoid")
    elif leave == "dataset":
        ui.menu("File", "Datasets", "Iris flowers")
    else:
        ui.press("Left")
        ui.type_into("λ", "1")
    until(lambda: list(home.glob("recovery/[!.]*.lrviz")))
    ui.press("Ctrl+Q", wait=False)
    assert not ui.window.isVisible()
    again = launch()
    again.push("Restore it")
    assert len(again.run.latest.data) == 61
    assert again.window.isWindowModified()


def test_work_that_comes_back_by_undo_is_not_offered_as_well(ui, home):
    ui.press("Insert", "Ctrl+N", "Ctrl+Z", "Ctrl+Q")
    ui.push("Don't save")
    assert not list(home.glob("recovery/*"))


def test_work_set_aside_can_be_brought_back_at_once(lecture):
    lecture.press("Insert", "PgDown")
    lecture.menu("Lecture", "Bring back unsaved work")
    assert (lecture.scene.title, len(lecture.data)) == ("What if: Scene 1", 61)


def test_a_snapshot_that_fails_is_tried_again_with_no_further_edit(launch, home):
    home.mkdir()
    (home / "recovery").touch()
    ui = launch()
    ui.press("Insert")
    until(lambda: "not being kept" in ui.message)
    (home / "recovery").unlink()
    until(lambda: list(home.glob("recovery/[!.]*.lrviz")), seconds=10)


def test_work_that_cannot_be_kept_is_asked_about(launch, home):
    home.mkdir()
    (home / "recovery").touch()
    ui = launch()
    ui.press("Insert", "Ctrl+N", "Ctrl+Q")
    assert "Save your work" in ui.dialog.text()
    assert len(ui.data) == 61


@pytest.mark.parametrize("reopened", [None, "as saved", "at a scene"])
def test_a_saved_what_if_stays_in_the_file(lecture, launch, talk, reopened):
    ui = lecture
    ui.press("Insert", "Ctrl+S", "Insert", "Ctrl+S")
    assert sizes(read_lecture(talk)) == [60, 60]
    if opened := reopened and open_lecture(talk):
        bare = replace(opened, lecture=replace(opened.lecture, unlisted=None))
        ui = launch(opened if reopened == "as saved" else bare)
    ui.press("PgDown", "Ctrl+M", "Ctrl+S")
    assert sizes(read_lecture(talk)) == [60, 60, 60, 62]
    assert "now the last scene" in ui.message
    ui.press("PgUp", "Ctrl+S")
    assert sizes(read_lecture(talk)) == [60, 60, 60, 62]


@pytest.mark.parametrize(
    "keys",
    ["Insert Ctrl+S PgDown Ctrl+S Ctrl+Z Ctrl+S", "Insert PgDown Ctrl+Z Ctrl+S Ctrl+Y Ctrl+S"],
)
def test_undo_and_redo_do_not_take_a_saved_what_if_out_of_the_file(lecture, talk, keys):
    for key in keys.split():
        lecture.press(key)
    assert sizes(read_lecture(talk)) == [60, 60, 61]


def test_saved_points_that_an_edit_cuts_off_are_set_aside(ui, talk):
    ui.press("Right", "Right")
    ui.press("Insert", "Ctrl+S")
    ui.give_path(talk)
    ui.press("Left")
    ui.type_into("λ", "1")
    ui.press("Ctrl+S")
    assert [len(scene.run.latest.data) for scene in ui.session.document.set_aside] == [61]


def test_a_what_if_that_became_a_scene_is_not_listed_again(lecture, talk):
    lecture.press("Insert", "Ctrl+S", "Insert", "Ctrl+U", "PgDown", "Ctrl+S")
    assert sizes(read_lecture(talk)) == [62, 60]


def test_quitting_waits_for_a_film_and_the_save_behind_it(lecture, talk, tmp_path):
    lecture.press("Right", "Right")
    lecture.window.exporter.write(tmp_path / "film.gif", zoom=0.25)
    lecture.press("Ctrl+M", "Ctrl+S", "Ctrl+Q", wait=False)
    assert lecture.window.isVisible()
    assert "will close" in lecture.message
    until(lambda: not lecture.window.isVisible())
    assert (tmp_path / "film.gif").exists()
    assert len(read_lecture(talk).scenes) == 3


def test_the_window_stays_if_asked_to_or_if_the_export_fails(ui, tmp_path):
    with ui.exporting():
        ui.press("Ctrl+Q", wait=False)
        ui.window.notice_bar.buttons[0].click()
    ui.settle()
    with ui.exporting():
        ui.window.exporter.write(tmp_path / "no such folder" / "a.png")
        ui.press("Ctrl+Q", wait=False)
    ui.settle()
    assert ui.window.isVisible()
    assert "Could not write" in ui.message


def test_restoring_adds_to_unsaved_scenes_and_undoing_it_loses_nothing(launch):
    first = launch()
    first.press("Insert", "Ctrl+N", "Ctrl+Q", wait=False)
    ui = launch()
    ui.press("Ctrl+M")
    ui.push("Restore it")
    assert [len(scene.setup.data) for scene in scenes(ui)] == [60, 61]
    ui.press("Ctrl+Z", "Ctrl+Q")
    ui.push("Don't save")
    again = launch()
    again.push("Restore it")
    assert 61 in [len(scene.setup.data) for scene in scenes(again)]


def test_no_box_interrupts_a_lecture_and_the_scenes_are_still_kept(ui):
    ui.press("Ctrl+M", "F5")
    ui.window.loader.lesson("sigmoid")
    assert QApplication.activeModalWidget() is None
    assert [scene.title for scene in ui.session.document.set_aside] == ["Scene 1"]


@pytest.mark.parametrize(("way", "caption"), [("Esc", "Typed"), ("Cancel", "")])
def test_only_cancel_throws_a_caption_away(lecture, way, caption):
    lecture.press("Ctrl+T")
    QTest.keyClicks(lecture.dialog.caption, "Typed")
    (lecture.press if way == "Esc" else lecture.push)(way)
    assert scenes(lecture)[0].caption == caption


def test_a_typed_number_takes_effect_where_it_was_typed(lecture):
    type_in(lecture, "λ", "5")
    lecture.press("PgDown")
    lecture.click((5, 5))
    assert (lecture.scene.title, lecture.scene.setup.model.strength) == ("Scene 2", 0)
    lecture.press("Ctrl+Z")
    assert (lecture.scene.title, lecture.scene.setup.model.strength) == ("Scene 1", 5)


@pytest.mark.parametrize("keys", [["Ctrl+S"], ["Esc", "Ctrl+S"]])
def test_a_title_being_typed_is_saved(lecture, talk, keys):
    listing = lecture.window.lecture_panel.scenes
    listing.editItem(listing.item(0))
    pause(0.02)
    QTest.keyClicks(lecture.window.focusWidget(), "Typed")
    lecture.press(*keys)
    assert read_lecture(talk).scenes[0].title == "Typed"
