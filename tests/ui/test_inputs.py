"""Many inputs in the window: the slice, categories, piles, and each scene's own table."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QComboBox, QListWidget
from pytest import approx
from scipy.special import expit

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.run.scene import Scene
from lrviz.files.opening import open_lecture, open_named
from lrviz.files.source import Columns
from lrviz.ui.plots.base.lettering import Pie, Text
from tests.core.oracles import survey, survey_text, textbook, wide
from tests.ui.drawn import in_order
from tests.ui.driver import at, points
from tests.ui.samples import images
from tests.ui.test_loading import drop, ready, written

X, Y = wide(3, m=40)
THETA = np.array([0.2, 1.0, -1.0, 2.0])


@pytest.fixture
def sliced(launch):
    return launch(at(points(X, Y), THETA))


def tick(ui, row):
    checklist = ui.find(QListWidget, "Inputs in the model")
    level = checklist.visualItemRect(checklist.item(row)).center().y()
    ui.click_on(checklist.viewport(), QPoint(9, level))
    ui.done()
    return checklist


def test_the_first_screen_has_nothing_for_more_inputs(ui):
    assert not [each for each in ui.window.side.findChildren(QListWidget) if each.isVisible()]
    assert not {"slice", "band"} & ui.drawn().marks()


def test_the_boundary_is_that_of_the_held_value_and_the_rings_are_the_full_models(sliced):
    sliced.type_into("x₃ held at", "0.5")
    drawn = sliced.drawn()
    assert drawn.texts("slice") == ["x₃ held at 0.5", "pale: far from this slice"]
    assert THETA[0] + drawn.line("boundary") @ THETA[1:3] + 0.5 * THETA[3] == approx(0, abs=1e-6)
    assert drawn.spots("mistakes") == approx(in_order(X[(THETA[0] + X @ THETA[1:] >= 0) != Y, :2]))


@pytest.mark.parametrize("view", ["surface", "lift"])
def test_a_picture_over_the_plane_says_what_is_held_too(look_at, view):
    ui, _ = look_at(view, points(X, Y), THETA)
    for value in ("0.5", "2"):
        ui.type_into("x₃ held at", value)
        remarks = ["pale: far from this slice"] if view == "surface" else []
        assert ui.drawn(view).texts("slice") == [f"x₃ held at {value}", *remarks]


def test_a_click_adds_a_point_at_the_held_values_and_a_drag_keeps_the_others(sliced):
    sliced.choose("Across", "x₃")
    sliced.type_into("x₁ held at", "-4")
    sliced.click((-1.4, -1.3))
    assert sliced.data.x[-1] == approx([-4, -1.3, -1.4], abs=0.03)
    sliced.drag(X[5, [2, 1]], (0, 2))
    assert sliced.data.x[5] == approx([X[5, 0], 2, 0], abs=0.03)


def test_an_input_is_ticked_off_and_the_run_goes_on(sliced):
    sliced.press("Right", "Right")
    theta, checklist = sliced.run.theta, tick(sliced, 1)
    assert (sliced.run.step, sliced.run.theta.tolist()) == (2, np.delete(theta, 2).tolist())
    assert checklist.visualItemRect(checklist.item(2)).bottom() <= checklist.viewport().height()


def test_the_checklist_is_of_the_table_on_show_even_before_its_first_frame(launch):
    ui = launch(points(*wide(5)))
    checklist = ui.find(QListWidget, "Inputs in the model")
    ui.session.document.commit(Scene.of(points(X, Y)))
    assert checklist.count() == 3
    ui.session.document.commit(Scene.of(points(X[:, :2], Y)))
    assert not checklist.isVisible()


def test_only_features_that_fit_are_offered_and_one_input_more_is_refused(launch):
    ui = launch(points(*wide(44)).with_input(0, False))
    assert ui.find(QComboBox, "Features").findText("Degree 3") < 0
    ui.choose("Features", "Degree 2")
    tick(ui, 0)
    assert "1,035 terms, and the limit is 1,000" in ui.message
    assert (len(ui.scene.setup.terms), tick(ui, 0).item(0).checkState().value) == (990, 0)


@pytest.mark.parametrize(("x", "first"), [(["age", "pay"], "boundary"), (None, "scores")])
def test_a_table_opens_on_the_scores_where_the_slice_would_mislead(launch, tmp_path, x, first):
    columns = Columns(x=x or ["age", "pay", "floor"], label="y")
    ui = launch(open_named(str(written(tmp_path, survey_text())), columns))
    assert ui.scene.display.visible[0] == first


def test_each_level_has_its_curve_and_an_axis_names_the_levels(look_at):
    setup, theta = survey().with_input(2, False), np.array([-2, 0.05, 1, -1])
    ui, _ = look_at("boundary", setup, theta)
    ui.choose("Up", "probability")
    curves = sorted(ui.drawn().lines("curve"), key=lambda line: line[0, 1])
    for curve, shift in zip(curves, (-1, 0, 1), strict=True):
        assert curve[:, 1] == approx(expit(-2 + 0.05 * curve[:, 0] + shift), abs=1e-3)
    assert ui.drawn().texts("curve") == ["Bonn", "Lyon", "Oslo"]
    ui.choose("Up", "town")
    assert ui.view().axes["left"].names == {0: "Bonn", 1: "Lyon", 2: "Oslo"}
    ui.click((33.3, 0.7))
    assert ui.data.x[-1, 1] == 1


@pytest.mark.parametrize("text", ["40, New York, 2.5", "(40; new york; 2,5)", "40,New York,2.5"])
def test_a_whole_case_can_be_typed_into_the_first_field(launch, text):
    setup = survey()
    data = replace(setup.data, categories=((1, ("Bonn", "New York", "Oslo")),))
    ui = launch(at(setup.with_data(data), np.zeros(5)))
    ui.press("T")
    ui.dialog.fields[0].setText(text)
    ui.press("Return")
    assert ui.scene.typed_cases == ((40, 1, 2.5),)


def test_the_names_of_the_levels_keep_apart(look_at):
    data, floors = survey().data, tuple(f"{n} floors or more" for n in range(6))
    x = np.column_stack([data.x[:, 0], np.arange(len(data)) % 6])
    setup = Setup.of(replace(Dataset.of(x, data.y), categories=((1, floors),)))
    ui, _ = look_at("boundary", setup, np.array([-0.3, 0.005, 0, 0, 0.3, 0.3, 0.3]))
    ui.choose("Up", "probability")
    names = [piece.backing for piece in ui.drawn().pieces("curve", Text)]
    assert len(names) == 6
    assert not any(a.intersects(b) for a, b in combinations(names, 2))


def test_coincident_points_show_their_number_and_mix(look_at):
    x = np.repeat([[0, 0], [0, 0], [1, 1], [1, 0]], [30, 10, 7, 5], axis=0)
    y = np.repeat([0, 1, 1, 0], [30, 10, 7, 5])
    _, drawn = look_at("boundary", points(x, y), [-1, 2, 0])
    (pie,) = drawn.pieces("points", Pie)
    assert [share for _, share in pie.parts] == [0.75, 0.25]
    assert drawn.texts("points") == ["30", "10", "7", "5"]
    assert (drawn.points(1).tolist(), drawn.spots("mistakes").tolist()) == ([[1, 1]], [[1, 0]])


@pytest.fixture
def saved(launch, tmp_path):
    """A lecture of one scene, from two columns of a table beside it."""
    ui = launch(open_named(str(written(tmp_path, survey_text())), Columns(x=["age", "town"])))
    ui.press("Ctrl+M", "Ctrl+S")
    ui.give_path(tmp_path / "talk")
    return tmp_path / "talk.lrviz"


def test_a_saved_lecture_holds_only_the_chosen_columns_and_the_tables_name(saved):
    text = saved.read_text(encoding="utf-8")
    assert "table.csv" in text
    assert not [word for word in ("pay", "floor", "Person", saved.parent.name) if word in text]


def ticked(dialog):
    ready(dialog)
    return [item.text(0) for item in dialog.inputs.items if item.checkState(0).value]


@pytest.mark.parametrize("moved", [False, True])
def test_the_table_is_found_again_or_asked_for(launch, saved, moved):
    table = saved.with_name("table.csv")
    if moved:
        table = table.rename(saved.with_name("elsewhere.csv"))
    ui = launch(open_lecture(saved))
    ui.press("Ctrl+I")
    if moved:
        ui.give_path(table)
    assert ticked(ui.dialog) == ["age", "town"]
    ui.tick_column("floor")
    ready(ui.dialog)
    ui.tick_column("floor", 1)
    ready(ui.dialog)
    ui.push("Use these columns")
    assert ui.data.levels == {1: ("Bonn", "Lyon", "Oslo"), 2: ("1", "2", "3")}


def test_each_scene_has_its_own_table(launch, saved):
    ui = launch(open_lecture(saved))
    ui.press("Ctrl+O")
    ui.give_path(written(saved.parent, "hours,y\n1.5,0\n2.5,1\n3.5,0\n", "other.csv"))
    ui.press("Ctrl+M", "PgUp", "Ctrl+I")
    assert ticked(ui.dialog) == ["age", "town"]


def test_the_slice_and_the_references_are_saved(launch, tmp_path):
    scene = Scene.of(survey().with_input(2, False)).with_axes((1,)).holding(0, 55)
    ui = launch(scene)
    ui.choose("town: reference", "Oslo")
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk")
    again = launch(open_lecture(tmp_path / "talk.lrviz"))
    assert again.scene.setup.model == scene.setup.with_reference(1, 2).model
    assert again.drawn().texts("slice") == ["age held at 55", "the counts are of all rows"]


def test_other_columns_keep_the_settings_and_the_same_ones_keep_the_run(launch, saved):
    ui = launch(open_lecture(saved))
    ui.type_into("λ", "3")
    ui.choose("town: reference", "Oslo")
    ui.press("Right", "Ctrl+I")
    run = ui.run
    ready(ui.dialog)
    ui.push("Use these columns")
    assert ui.run is run
    ui.press("Ctrl+I")
    ready(ui.dialog)
    ui.tick_column("age")
    ready(ui.dialog)
    ui.push("Use these columns")
    model = ui.scene.setup.model
    assert (ui.data.inputs, model.strength, model.references) == (("town",), 3, ((0, 2),))


@pytest.mark.parametrize("view", ["sigmoid", "log-odds"])
def test_points_of_like_inputs_show_their_mix_along_the_curve_too(look_at, view):
    _, drawn = look_at(view, points([0, 0, 0, 0, 1], [0, 0, 0, 1, 1]), [-1, 2])
    (pie,) = drawn.pieces("points", Pie)
    assert ([share for _, share in pie.parts], len(drawn.spots("points"))) == ([0.75, 0.25], 1)


def test_a_table_of_images_opens_with_every_pixel_ticked(ui, tmp_path):
    x, y = images()
    header = ",".join(["label", *(f"pixel{j}" for j in range(25))])
    np.savetxt(tmp_path / "a.csv", np.column_stack([y, x]), "%d", ",", header=header, comments="")
    drop(ui, tmp_path / "a.csv")
    assert len(ticked(ui.dialog)) == 25
    ui.push("Use these columns")
    assert ui.scene.display.visible[0] == "weight-images"


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_live_fit_keeps_a_wide_model_at_its_optimum(launch, penalty):
    ui = launch(points(*wide(120, 4), penalty=penalty, strength=8))
    ui.press("L", "Insert")
    assert (len(ui.data), ui.numbers.verdict.status) == (401, "converged")
    assert textbook(ui.scene.setup, ui.run.theta)[1] == approx(0, abs=1e-7)
