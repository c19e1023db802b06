"""What the views of scores, weights, uncertainty, λ and images draw."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import QPointF
from pytest import approx
from scipy.special import expit
from sklearn.calibration import calibration_curve

from lrviz.core.run.scene import Scene
from lrviz.files.opening import open_named
from lrviz.files.source import Columns
from lrviz.ui.plots.base.lettering import Tile
from tests.core.oracles import fitted, theta_of, wide
from tests.ui.drawn import number, pixels_of
from tests.ui.driver import points, until
from tests.ui.samples import images

X, Y = wide(3)
THETA = np.array([0.2, 1.0, -1.0, 2.0])
Z = THETA[0] + X @ THETA[1:]


def test_scores_put_each_point_at_its_z_in_its_classs_row(look_at):
    _, drawn = look_at("scores", points(X, Y), THETA, threshold=0.8)
    for k in (0, 1):
        assert drawn.points(k)[:, 0] == approx(np.sort(Z[k == Y]))
        assert (np.abs(drawn.points(k)[:, 1] - k) < 0.5).all()
    assert drawn.line("threshold")[:, 0] == approx(np.log(4))


def test_bars_follow_the_weights_and_gain_their_intervals_at_the_optimum(look_at):
    ui, drawn = look_at("weight-bars", points(X, Y), THETA)
    bars, (axis,) = drawn.boxes("bars"), drawn.boxes("labels")
    assert [bar.width() / bars[0].width() for bar in bars] == approx([1, 1, 2])
    assert [bar.center().x() > axis.center().x() for bar in bars] == [True, False, True]
    assert "band" not in drawn.marks()
    ui.press("S")
    theirs = sm.Logit(Y, sm.add_constant(X)).fit(disp=0)
    for j, row in enumerate(ui.drawn("weight-bars").rows("figures"), 1):
        cells = [number(cell) for cell in (*row[:-1], *row[-1].split(" – "))]
        odds = np.exp([theirs.params[j], *theirs.conf_int()[j]])
        assert cells == approx([theirs.params[j], theirs.bse[j], *odds], rel=0.006)
    assert len(ui.drawn("weight-bars").boxes("band")) == 3


def test_one_input_has_a_band_at_the_optimum_and_a_case_its_interval(look_at):
    ui, drawn = look_at("boundary", points(X[:, 0], Y), [0, 0.1])
    assert "band" not in drawn.marks()
    ui.press("S", "T")
    ui.dialog.fields[0].setText("1")
    ui.press("Return")
    theirs, outline = sm.Logit(Y, sm.add_constant(X[:, 0])).fit(disp=0), ui.drawn().line("band")
    ends = theirs.get_prediction(sm.add_constant(outline[:, 0])).conf_int()
    assert np.abs(ends - outline[:, 1:]).min(axis=1) == approx(0, abs=1e-6)
    low, high = theirs.get_prediction([[1, 1]]).conf_int()[0]
    assert ui.drawn().texts("cases")[1:] == [f"95 % interval: {low:.3f} to {high:.3f}"]


def test_calibration_is_scikit_learns(look_at):
    _, drawn = look_at("calibration", points(X, Y), THETA)
    seen, said = calibration_curve(Y, expit(Z), n_bins=10)
    assert drawn.spots("curve") == approx(np.column_stack([said, seen]))


def test_the_confusion_matrix_is_set_against_always_guessing_the_commonest(look_at):
    _, drawn = look_at("confusion", points([1, 2, 3, 4], [0, 0, 1, 0]), [-3.5, 1])
    assert drawn.texts("baseline") == ["50 % right; always guessing “0” gets 75 %"]


def test_a_drag_along_the_path_chooses_lambda_and_its_optimum_in_one_undo_step(look_at):
    setup = points(X, Y, penalty="l1", strength=1, holdout=30)
    ui, _ = look_at("penalty-path", setup, THETA)
    until(lambda: ui.view("penalty-path").prepared.is_whole)
    ui.drag((0, 0.5), (1, 0.5), view="penalty-path")
    assert ui.run.setup.model.strength == 10
    assert ui.run.theta == approx(theta_of(fitted(setup.with_model(strength=10))), abs=1e-5)
    drawn = ui.drawn("penalty-path")
    assert drawn.line("cursor")[:, 0] == approx(1)
    assert (np.diff(drawn.line("train-cost")[:, 1]) >= -1e-9).all()
    assert sorted(drawn.texts("weights")) == ["x₁", "x₂", "x₃"]
    ui.press("Ctrl+Z")
    assert ui.run.setup.model.strength == 1


@pytest.mark.parametrize("side", [5, 28])
def test_each_classs_weights_emerge_as_an_image(launch, side):
    ui = launch(Scene.of(points(*images(300, side), strength=100)).in_suitable_views())

    def warmth():
        tiles = ui.drawn("weight-images").pieces("images", Tile)
        return [np.subtract(*pixels_of(tile.image).astype(int).T[::2]).T for tile in tiles]

    assert [np.ptp(image) for image in warmth()] == [0, 0, 0]
    ui.press("S")
    assert [image.mean(axis=1).argmax() for image in warmth()] == [0, 1, 2]


def test_the_digits_read_a_drawn_one_and_show_their_mistakes(launch):
    ui = launch(open_named("digits", Columns()))
    ui.type_into("λ", "1000")
    ui.press("S")
    view = ui.view("drawing")

    def pixel(across, down):
        at = view.pad.topLeft() + view.pad.width() * QPointF(across, down)
        return view.viewport().mapTo(ui.window, at.toPoint())

    for stroke in (
        ((0.25, 0.08), (0.8, 0.08)),
        ((0.75, 0.1), (0.35, 0.95)),
        ((0.3, 0.55), (0.8, 0.55)),
    ):
        ui.drag_pixels(*(pixel(*end) for end in stroke))
    shares = [number(text.strip("<>")) for text in ui.drawn("drawing").texts("figures")]
    assert (np.argmax(shares), len(ui.data)) == (7, 1797)
    assert sum(shares) == approx(100, abs=1)

    ui.show("Images that it gets wrong", instead_of="weight-images")
    wrong = np.flatnonzero(ui.scene.predict(ui.data.x) != ui.data.y)
    pairs = {f"{ui.data.y[row]} → {ui.scene.predict(ui.data.x[[row]])[0]}" for row in wrong}
    drawn = ui.drawn("errors")
    assert f"{len(wrong)} of 1,797 wrong" in drawn.texts("heading")[0]
    assert set() < set(drawn.texts("labels")) <= pairs
