"""Marks are pyqtgraph's items, kept between frames, and they reach the screen and the exports."""

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from lrviz.core.run.lecture import Words
from lrviz.files.opening import open_lecture
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.plots.images.base import ImageView
from lrviz.ui.stage.marks_menu import marks_button
from lrviz.ui.stage.page import Page
from lrviz.ui.stage.stage import Stage
from tests.ui.drawn import Drawn
from tests.ui.driver import pause, points
from tests.ui.samples import THETA, X, Y, crowd, images

BUSY = points(X, Y, holdout=20, strength=1).with_descent(optimizer="minibatch", batch=4)


def shown(view):
    return [name for name in (*view.mark_names, "axis-names") if view.marks[name]]


def test_the_three_main_plots_are_pyqtgraph_items_updated_in_place(ui):
    kinds = {
        ("boundary", "field"): pg.ImageItem,
        ("boundary", "boundary"): pg.PlotCurveItem,
        ("boundary", "points"): pg.ScatterPlotItem,
        ("sigmoid", "curve"): pg.PlotCurveItem,
        ("sigmoid", "points"): pg.ScatterPlotItem,
        ("cost", "cost"): pg.PlotCurveItem,
    }

    def items():
        ui.press("Right", "Right")
        return [ui.view(view).marks[mark][0] for view, mark in kinds]

    first = items()
    count = len(ui.view().scene().items())
    for (view, _), kind, item, later in zip(kinds, kinds.values(), first, items(), strict=True):
        assert isinstance(item, kind)
        assert item in ui.view(view).plotItem.items
        assert later is item
    assert len(ui.view().scene().items()) == count


@pytest.mark.parametrize("name", VIEWS)
def test_every_mark_shows_on_screen_and_in_an_export_until_a_scene_hides_it(look_at, name):
    setup = points(*images(), holdout=20) if issubclass(VIEWS[name], ImageView) else BUSY
    ui, _ = look_at(name, setup, np.resize(THETA, setup.shape), contours=True, selected=3)
    ui.press(*["Right"] * 3, "P", "Right", "Right")
    page = Page(ui.scene, Words(), ui.session.look.theme)

    def pictures(*hidden):
        ui.session.document.show(hidden=hidden)
        ui.settle()
        return ui.drawn(name).image, page.image(page.work_out(ui.scene), 0.5)

    whole, marks = pictures(), shown(ui.view(name))
    assert marks
    for mark in marks:
        for with_it, without in zip(whole, pictures(mark), strict=True):
            assert with_it != without, mark
        assert shown(ui.view(name)) == [other for other in marks if other != mark]
    assert pictures() == whole
    page.dispose()


@pytest.mark.parametrize("zoom", [1, 3])
def test_an_export_puts_each_mark_where_the_screen_does_at_any_zoom(look_at, zoom):
    ui, _ = look_at("boundary")
    page = Page(ui.scene, Words(), ui.session.look.theme)
    exported = page.image(page.work_out(ui.scene), zoom)
    view = page.views["boundary"]
    corner = QPointF(page.plot_rects["boundary"].topLeft())
    middle = (0.5, (0.4 * 0.5 - 0.7) / 1.5)
    expected = [(middle, view.look.theme.ink), (X[X[:, 0].argmax()], view.look.colour_of(0))]
    for xy, colour in expected:
        assert ui.drawn().colour(xy) == QColor(colour)
        assert exported.pixelColor(((corner + view.mapping.point(*xy)) * zoom).toPoint()) == QColor(
            colour
        )
    page.dispose()


def test_hidden_marks_are_saved_with_their_scene(look_at, launch, tmp_path):
    ui, _ = look_at("boundary", hidden=("boundary", "mistakes"))
    ui.press("Ctrl+S")
    ui.give_path(tmp_path / "talk")
    marks = shown(launch(open_lecture(tmp_path / "talk.lrviz")).view())
    assert marks == ["field", "grid", "points", "equation", "legend", "axis-names"]


def test_a_second_view_area_follows_the_same_player(ui, qtbot):
    second = Stage(ui.session)
    qtbot.addWidget(second)
    second.resize(ui.window.stage.size())
    second.show()
    pause(0.05)
    ui.press("Right", "Right", "Right")
    assert second.panels["cost"].view.frame.scene.run.step == 3
    assert Drawn(second.panels["cost"].view).spots("cost") == pytest.approx(
        np.array([[3, ui.numbers.cost]])
    )


@pytest.mark.parametrize(
    ("unit", "origin"),
    [(1e-40, 0), (1e-13, 0), (1e-7, 0), (1e9, 0), (1e15, 0), (1e40, 0), (1, 1e9)],
)
@pytest.mark.parametrize("copies", [1, 20])  # many points are drawn through a pixmap
def test_marks_reach_the_screen_in_any_units(look_at, unit, origin, copies):
    slopes = THETA[1:] / unit
    theta = [THETA[0] - slopes.sum() * origin, *slopes]
    setup = points(crowd(copies) * unit + origin, np.tile(Y, copies))
    ui, drawn = look_at("boundary", setup, theta)
    page = Page(ui.scene, Words(), drawn.theme)
    exported, view = page.image(page.work_out(ui.scene), 1), page.views["boundary"]
    corner = QPointF(page.plot_rects["boundary"].topLeft())
    expected = {
        (0.5, (0.4 * 0.5 - 0.7) / 1.5): drawn.theme.ink,
        tuple(X[X[:, 0].argmax()]): drawn.look.colour_of(0),
    }
    for xy, colour in expected.items():
        place = np.array(xy) * unit + origin
        assert drawn.image.pixelColor(drawn.view.mapping.point(*place).toPoint()) == QColor(colour)
        assert exported.pixelColor((corner + view.mapping.point(*place)).toPoint()) == QColor(
            colour
        )
    near_top = drawn.view.mapping.rect.topLeft() + QPointF(3, 3)
    assert drawn.image.pixelColor(near_top.toPoint()) != QColor(drawn.theme.paper)
    page.dispose()


@pytest.mark.parametrize("unit", [1e-40, 1e-13, 1e-7, 1e9, 1e40])
def test_curved_and_dashed_lines_look_the_same_in_any_units(look_at, unit):
    def picture(unit):
        setup = points(np.array([[0, 0], [2, 2], [-2, -2]]) * unit, [0, 1, 1], features="squares")
        theta = [-3, 0, 0, 1 / unit**2, -1 / unit**2]
        limits = tuple(unit * np.array([-3.0, 3, -3, 3]))
        _, drawn = look_at(
            "boundary", setup, theta, contours=True, limits=limits, equal_aspect=False
        )
        plot = drawn.image.copy(drawn.view.mapping.rect.toRect())
        return np.frombuffer(plot.constBits(), np.uint8).reshape(-1, 4)[:, :3].max(axis=1)

    ink, usual = ((picture(each) < 150).sum() for each in (unit, 1))
    assert ink == pytest.approx(usual, rel=0.05)
    assert usual > 2000


def test_the_menu_of_marks_opens_before_its_view_has_had_a_frame(ui):
    button = marks_button(ui.session, VIEWS["boundary"](ui.session.look))
    button.menu().aboutToShow.emit()
    assert [each.text() for each in button.menu().actions() if each.text()] == [
        "The model",
        "Readouts",
    ]
