"""One idea at a time: hidden marks, beats, layouts, and building them in the window."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from pytest import approx

from lrviz.core.explain.notation import percent
from lrviz.core.model.hypothesis import sigmoid
from lrviz.core.run.lecture import Words
from lrviz.core.run.marks import MARKS, VIEW_NAMES
from lrviz.files.lessons import lessons
from lrviz.files.opening import open_lecture
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.stage.page import Page
from tests.core.oracles import textbook
from tests.ui.drawn import pixels_of
from tests.ui.driver import LEFT, PLAIN, at, pause, points, until
from tests.ui.lectures import beats, block
from tests.ui.samples import THETA, X, Y


def footer(ui):
    return {each.caption: each.value for each in ui.window.stage.footer.readouts}


def test_the_names_that_a_lecture_may_use_are_the_views_own():
    assert tuple(VIEWS) == VIEW_NAMES
    assert {name for view in VIEWS.values() for name in view.mark_names} <= MARKS.keys()


def test_a_plots_menu_hides_a_mark_there_alone_and_brings_it_back(ui):
    ui.tick("sigmoid", "Points")
    assert ("points" in ui.drawn("sigmoid").marks(), "points" in ui.drawn().marks()) == (
        False,
        True,
    )
    ui.tick("boundary", "Readouts", "Cost J")
    assert (ui.readout("J"), ui.readout("step")) == ("", "0")
    ui.tick("sigmoid", "Points")
    assert "points" in ui.drawn("sigmoid").marks()


@pytest.mark.parametrize("view", VIEWS)
def test_a_hidden_model_leaves_no_trace(launch, view):
    """Whatever θ is, not one pixel differs."""
    pictures = []
    for theta in (THETA, -3 * THETA):
        ui = launch(at(points(X, Y), theta, enlarged=(view,), contours=True, selected=3))
        ui.press("M")
        ui.hover(np.reshape(ui.view(view).mapping.limits, (2, 2)).mean(axis=1), view)
        pictures.append(pixels_of(ui.view(view)))
        assert [ui.readout(name) for name in ("J", "accuracy", "status")] == [""] * 3
        assert ui.message == ""
    assert np.array_equal(*pictures)


def test_settings_and_test_accuracy_can_be_shown_and_are_exported(launch):
    setup = points(X, Y, strength=2, holdout=30).with_descent(rate=0.25)
    ui = launch(at(setup, THETA))

    def exported():
        page = Page(ui.scene, Words(), ui.session.look.theme)
        image = page.image(page.work_out(ui.scene), 1)
        page.dispose()
        return pixels_of(image)

    before = exported()
    for title in ("Penalty λ", "Rate α", "Degree", "Test accuracy"):
        ui.tick("boundary", "Readouts", title)
    x, y = setup.examples(held_out=True)
    right = percent(np.mean((THETA[0] + x @ THETA[1:] >= 0) == y))
    assert footer(ui) == {"degree": "1", "λ": "2", "α": "0.25", "test acc.": right}
    assert np.flatnonzero((exported() != before).any(axis=(1, 2))).min() > 660


def test_a_click_finishes_a_run_and_page_up_goes_back_exactly(lecturing):
    ui = lecturing(beats('data = "blobs"; speed = 1', "play = 500", "play = 1", 'hide = "field"'))
    seen = [pixels_of(ui.window.stage)]
    ui.press("PgDown")
    assert (ui.session.player.playing, ui.words) == (True, ["A", "Line 1.", "Line 2."])
    for position, step in ((1, 500), (2, 501), (3, 501)):
        ui.press("PgDown")
        assert (ui.lecture.position, ui.run.step) == (position, step)
        seen.append(pixels_of(ui.window.stage))
    ui.click((1.5, 1.5))
    for picture in seen[-2::-1]:
        ui.press("PgUp")
        assert not ui.session.player.playing
        assert np.array_equal(pixels_of(ui.window.stage), picture)


def test_a_click_hurries_a_run_begun_by_hand_to_its_end(lecturing):
    ui = lecturing(beats('data = "blobs"; speed = 1', ""))
    ui.press("Space", "PgDown")
    ui.settle()
    assert (ui.lecture.position, ui.window.stage.footer.status) == (0, "Converged")


def test_the_class_is_not_shown_steps_that_are_still_to_come(lecturing):
    ui = lecturing(beats('data = "blobs"', "play = 50"))
    assert (ui.run.last, ui.drawn("cost").lines("ahead")) == (50, [])


def test_a_lecture_is_built_in_the_window_alone(launch, tmp_path):
    ui = launch()
    ui.press("M")
    ui.push("Add scene")
    ui.press("Ctrl+T")
    ui.dialog.title.setText("Guess")
    ui.dialog.caption.setPlainText("One.\n\n. . .\n\nTwo.")
    ui.dialog.notes.setPlainText("Wait.")
    ui.press("Esc")
    ui.press("PgDown", "M", "Ctrl+B", "Right")
    ui.press("Ctrl+B", *["Right"] * 8)
    ui.press("Ctrl+B")
    assert ui.run.step == 9
    ui.menu("View", "Layout", "Text alone")
    ui.press("Ctrl+M", "Ctrl+Up", "Ctrl+S")
    ui.give_path(tmp_path / "talk")

    lecture = open_lecture(tmp_path / "talk.lrviz").lecture
    assert [len(span) for span in lecture.spans] == [1, 5]
    assert lecture.beats[0].display.visible == ()
    assert [
        (beat.caption, beat.display.shows_model, beat.run.step, beat.play_to)
        for beat in lecture.beats_of(1)
    ] == [
        *(("One.", False, 0, None), ("Two.", False, 0, None), ("", True, 0, None)),
        *(("", True, 1, None), ("", True, 1, 9)),
    ]
    assert (lecture.beats[1].title, lecture.beats[1].notes) == ("Guess", "Wait.")


def test_updating_a_beat_that_has_played_keeps_it_playing(lecturing):
    ui = lecturing(beats('data = "blobs"; speed = "max"; play = 9'), presenting=False)
    ui.settle()
    ui.press("Right", "C")
    ui.press("Ctrl+U")
    (beat,) = ui.lecture.beats
    assert (beat.run.step, beat.play_to, beat.display.contours, ui.run.step) == (0, 10, True, 10)


def test_deleting_a_first_beat_leaves_the_rest_a_scene(lecturing):
    ui = lecturing(beats("", title="A") + beats("", "", "", title="A"), presenting=False)
    ui.press("Ctrl+PgDown", "Shift+Del")
    assert ([len(span) for span in ui.lecture.spans], ui.words) == ([1, 2], ["A", "Line 2."])
    ui.press("Ctrl+Del")
    assert len(ui.lecture.beats) == 1


def test_scenes_are_copied_from_a_lesson_and_from_a_file(lecturing, tmp_path):
    ui = lecturing(beats("", title="Mine"), presenting=False)
    (tmp_path / "old.md").write_text(beats("", "", title="Old"))

    def copy(row):
        listing = ui.dialog.scenes
        corner = listing.visualItemRect(listing.item(row)).topLeft()
        ui.click_on(listing.viewport(), corner + QPoint(10, 10))
        ui.push("Copy")

    ui.menu("Lecture", "Copy scenes from", "Another lecture…")
    ui.give_path(tmp_path / "old.md")
    copy(0)
    course = "Lecture one: from a line to gradient descent"
    ui.menu("Lecture", "Copy scenes from", course, lessons()["sigmoid"].title)
    copy(1)
    titles = ["Mine", "Old", "Old", *["The sigmoid"] * 3]
    assert [beat.title for beat in ui.lecture.beats] == titles


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("caption", ["", "Short.", "Some words to read. " * 12])
def test_no_layout_is_clipped_or_squeezed_at_1024_by_768(lecturing, presenting, caption):
    ui = lecturing("## A title\n" + block('data = "iris"') + caption, (1024, 768), presenting)
    stage = ui.window.stage
    for count in (0, 1, 2, 3):
        ui.window.commands.actions[f"layout-{count}"].trigger()
        ui.done()
        rects = [panel.geometry() for panel in stage.shown_panels]
        assert len(rects) == count == sum(panel.isVisible() for panel in stage.panels.values())
        if box := stage.slide.caption:
            assert box.height <= box.room.height()
            assert box.em * stage.slide.unit >= 14
            rects.append(stage.slide.pixels(box.room))
        assert all(stage.rect().contains(rect) for rect in rects)
        assert not any(one.intersects(other) for one, other in combinations(rects, 2))
        plots = [panel.view.mapping.rect for panel in stage.shown_panels]
        assert all(plot.width() >= 200 and plot.height() >= 100 for plot in plots)
        assert all(plot.width() >= 270 and plot.height() >= 160 for plot in plots[:1])
    assert ui.window.size().toTuple() == (1024, 768)


def test_panes_are_resized_by_their_gaps_and_stay_so_with_the_beat(lecturing):
    ui = lecturing(beats('data = "blobs"', ""), presenting=False)
    stage, before = ui.window.stage, ui.window.stage.panels["boundary"].geometry()
    gap = stage.mapTo(ui.window, QPoint(before.right() + 4, before.center().y()))
    ui.drag_pixels(gap, gap - QPoint(90, 0))
    narrower = stage.panels["boundary"].geometry()
    assert (narrower.topLeft(), narrower.width()) == (
        before.topLeft(),
        approx(before.width() - 90, abs=4),
    )
    ui.press("Ctrl+U", "PgDown")
    assert stage.panels["boundary"].geometry() == before
    ui.press("PgUp")
    assert stage.panels["boundary"].geometry() == narrower


def test_the_axes_are_renamed_in_every_scene_and_no_step_is_lost(lecturing):
    ui = lecturing(
        beats('data = "blobs"; steps = 5', "l2 = 1") + beats('data = "iris"'), presenting=False
    )
    below = ui.pixel(ui.view().mapping.limits[1:3]) + QPoint(-10, 34)
    QTest.mouseDClick(ui.window.windowHandle(), LEFT, PLAIN, below)
    pause(0.05)
    for field in ui.dialog.fields:
        field.setText("Exam <b>1")
    ui.press("Return")
    assert "name of its own" in ui.dialog.mistake.text()
    ui.dialog.fields[1].setText("Exam 2")
    ui.press("Return")
    assert ui.drawn().texts("axis-names") == ["x₁: Exam <b>1", "x₂: Exam 2"]
    assert [beat.setup.data.inputs[1][:5] for beat in ui.lecture.beats] == [
        "Exam ",
        "Exam ",
        "petal",
    ]
    assert (ui.run.step, ui.lecture.what_if) == (5, None)
    ui.press("Ctrl+Z")
    assert (ui.data.inputs, ui.window.isWindowModified()) == (("x₁", "x₂"), False)


@pytest.mark.parametrize("text", ["(4.5, -8)", "4.5 -8", "4.5,-8", "4,5; −8", "（4.5，-8）"])
def test_a_typed_case_stays_with_its_probability(launch, text):
    ui = launch(at(points(X, Y), THETA / 10))
    ui.press("T")
    ui.dialog.fields[0].setText(text)
    ui.press("Return")
    ui.press("Right")
    h = sigmoid(ui.run.theta @ (1, 4.5, -8))
    assert ui.drawn().texts("cases") == [f"(4.5, −8):  P(1) = {h:.3f}", "outside the data"]
    assert (ui.drawn().spots("cases").tolist(), len(ui.data)) == ([[4.5, -8]], 40)
    assert ui.drawn("sigmoid").spots("cases")[0, 1] == approx(h)
    ui.press("M")
    assert ui.drawn().texts("cases") == ["(4.5, −8):  ?"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("45", "value for each"),
        ("a, b", "must be a number"),
        ("1,200; 3", "two ways"),
        ("1e200 1", "too far"),
    ],
)
def test_a_case_that_cannot_be_read_says_why(ui, text, says):
    ui.press("T")
    ui.dialog.fields[0].setText(text)
    ui.press("Return")
    assert (says in ui.dialog.mistake.text(), ui.scene.typed_cases) == (True, ())


def test_each_pinned_run_has_a_colour_of_its_own_in_every_view(ui):
    ui.show("Cost landscape")
    for steps in (3, 6, 9, 12):
        ui.press(*["Right"] * steps)
        ui.press("P")
    colours = ui.session.look.theme.pins
    assert len({*colours, *ui.session.look.theme.classes, ui.session.look.theme.accent}) == 15
    for view in ("boundary", "cost", "landscape"):
        assert [len(ui.drawn(view).lines("pins", colour)) for colour in colours] == [1] * 4
    assert [ui.drawn("cost").line("pins", colour)[-1, 0] for colour in colours] == [3, 6, 9, 12]


def test_after_solve_the_cost_plot_shows_the_level_and_the_descent_that_it_saved(look_at):
    setup = points(X, Y).with_descent(rate=0.05, scale=False)
    ui, _ = look_at("cost", setup, -THETA)
    ui.press("S")
    drawn, theta = ui.drawn("cost"), -THETA
    for _ in range(100):
        theta = theta - 0.05 * textbook(setup, theta)[1]
    least, after = textbook(setup, ui.run.theta)[0], textbook(setup, theta)[0]
    assert drawn.line("optimum", drawn.theme.good)[:, 1] == approx(least)
    assert drawn.line("optimum", drawn.theme.muted)[-1] == approx((100, after))
    assert drawn.texts("legend") == [f"Solve: J = {least:.4f}", f"100 steps: J = {after:.4f}"]


def test_a_run_after_a_solved_beat_is_played_at_its_own_pace(lecturing):
    ui = lecturing(beats('data = "blobs"; solve = true', "reset = true; play = 60"))
    ui.press("PgDown", wait=False)
    until(lambda: ui.run.step > 1)
    assert ui.run.step < 10


def test_the_views_that_follow_a_point_follow_a_typed_case(look_at):
    ui, _ = look_at("point")
    ui.press("T")
    ui.dialog.fields[0].setText("3 -1")
    ui.press("Return")
    assert ui.view("point").followed()[0].tolist() == [[3, -1]]
