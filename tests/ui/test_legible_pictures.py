"""Ghosts, slices and labels say what they are, and do not cover one another."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit
from pytest import approx

from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Setup
from lrviz.core.run.scene import Scene
from lrviz.files.origins import generated
from lrviz.ui.plots.base.lettering import Pie, Text
from tests.core.oracles import wide
from tests.ui.drawn import Drawn
from tests.ui.driver import LEFT, points, until
from tests.ui.test_true_pictures import spots_of


def type_rate(ui, text):
    field = ui.find(QLineEdit, "α")
    QTest.mouseClick(field, LEFT)
    field.selectAll()
    QTest.keyClicks(field, text)


def test_a_new_rate_is_tried_in_mid_run_and_the_ghost_is_seen_to_leave_the_scale(launch):
    ui = launch(Scene.of(generated("blobs").with_descent(rate=1000.0)))
    ui.session.document.show(speed=20)
    ui.press("Space", wait=False)
    until(lambda: ui.run.step > 10)
    highest = ui.run.segment.record.costs[:10, 0].max()
    type_rate(ui, "1")
    ui.press("Space", wait=False)
    assert ui.session.player.playing
    ui.session.player.finish()
    ui.settle()
    (segment,) = ui.run.segments
    assert (segment.setup.descent.rate, ui.readout("status")) == (1, "Converged")
    drawn = ui.drawn("cost")
    top = drawn.view.viewRange()[1][1]
    name, remark = drawn.texts("legend")
    assert name == "A: α = 1000"
    assert remark.startswith("▲ off the scale, to ")
    assert float(remark.split()[-1]) > 0.9 * highest > top
    assert set(drawn.spots("pins")[:, 1]) == {top}
    (tag,) = drawn.pieces("pins", Text)
    assert not any(tag.backing.intersects(line.backing) for line in drawn.pieces("legend", Text))


@pytest.mark.parametrize("way", ["typed", "entered", "pinned"])
def test_the_ghost_of_solve_is_called_solve(launch, way):
    ui = launch(Scene.of(generated("blobs")))
    ui.press("S")
    if way == "pinned":
        ui.press("P")
    type_rate(ui, "2")
    if way == "entered":
        ui.press("Return")
    ui.press("Space")
    assert ui.drawn("cost").texts("legend") == ["A: Solve"]


def test_a_crowd_of_uncounted_piles_explains_its_fading_and_speaks_of_no_counts(look_at):
    rng = np.random.default_rng(0)
    x = np.column_stack([np.arange(280) % 2, np.arange(280) // 4, rng.normal(size=280)])
    _, drawn = look_at("boundary", points(x, rng.integers(2, size=280)), [0, 1, 0, 1])
    assert drawn.texts("points") == []
    assert drawn.texts("slice")[1:] == ["pale: far from this slice"]


def test_points_of_another_level_are_pale_though_it_has_a_line(look_at):
    x, y = wide(3)
    x[:, 2] = np.arange(len(x)) % 3 == 0
    setup = Setup.of(replace(Dataset.of(x, y), categories=((2, ("No", "Yes")),)))
    _, drawn = look_at("boundary", setup, [0, 1, 1, 1])
    spots = spots_of(drawn, "points")
    pale = [spot["x"] for spot in spots if spot["brush"].color().alphaF() < 0.7]
    assert sorted(pale) == approx(sorted(x[::3, 0]))
    assert drawn.texts("slice")[-1] == "pale: far from this slice"


def test_log_odds_says_what_is_held_fades_the_rest_and_counts_clear_of_piles(look_at):
    sizes = [400, 2, 300, 2]
    x = np.repeat([(0, 0), (0, 1), (1, 0), (1, 1)], sizes, axis=0)
    levels = ((0, ("crew", "first")), (1, ("male", "female")))
    setup = Setup.of(replace(Dataset.of(x, np.arange(len(x)) % 2), categories=levels))
    _, drawn = look_at("log-odds", setup, [0, 1, -1.8], height="log-odds")
    assert drawn.texts("slice") == ["x₂ held at male", "pale: far from this slice"]
    pies = drawn.pieces("points", Pie)
    solid = [(pie.at.x(), pie.at.y()) for pie in pies if QColor(pie.parts[0][0]).alphaF() == 1]
    assert np.array(solid) == approx(drawn.pixels([(0, 0), (1, 1)]))
    assert drawn.texts("points") == ["400", "300"]
    for count in drawn.pieces("points", Text):
        assert not any(count.backing.contains(pie.at) for pie in pies)


def test_the_path_names_eleven_weights_in_colours_of_their_own_and_off_other_lines(look_at):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(300, 11))
    y = x @ np.r_[1, 1, 0, np.linspace(-1, 1, 8)] + rng.logistic(size=300) > 0
    ui, _ = look_at("penalty-path", points(x, y, strength=1), np.zeros(12))
    until(lambda: ui.view("penalty-path").prepared.is_whole)
    ui.settle()
    drawn = ui.drawn("penalty-path")
    names = drawn.pieces("weights", Text)
    assert len({name.text for name in names}) == len({name.colour for name in names}) == 11
    for name in names:
        for other in {each.colour for each in names} - {name.colour}:
            across, down = drawn.pixels(drawn.line("weights", other)).T
            under = np.linspace(name.left, name.left + name.width)
            assert np.abs(np.interp(under, across, down) - name.level).min() > 7


def test_the_column_dialogs_preview_has_its_caption_above_the_points(ui, tmp_path):
    table = tmp_path / "moths.csv"
    table.write_text("shade,km,y\npale,0,1\ndark,1,0\npale,2,0\ndark,3,1\ndark,4,1\n")
    ui.press("Ctrl+O")
    ui.give_path(table)
    ui.press("Ctrl+I")
    preview = ui.dialog.preview
    until(lambda: Drawn(preview).texts("slice"))
    (caption,) = Drawn(preview).pieces("slice", Text)
    assert caption.backing.bottom() <= preview.mapping.rect.top()
