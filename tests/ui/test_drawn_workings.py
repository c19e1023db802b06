"""The marks and views that explain: sticks, pulls, bars, the coin, the parabola and the odds."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, softmax

from lrviz.core.run.lecture import Words
from lrviz.core.run.marks import Role, with_role
from lrviz.ui.stage.page import Page
from lrviz.ui.stage.transition import SLOW_MS
from tests.ui.drawn import in_order
from tests.ui.driver import points
from tests.ui.lectures import beats
from tests.ui.samples import THETA, THETA3, X3, Y3, Z3, X, Y, Z

HOURS, PASSED = np.array([[1.0], [2], [3], [4], [5]]), np.array([0, 1, 0, 1, 1])
H = expit(HOURS[:, 0] - 3)
FLIPS = points(np.arange(10.0)[:, None], [1, 1, 0, 1, 1, 1, 0, 1, 0, 1], inputs_off=(0,))


def test_the_extras_are_off_until_the_eye_turns_them_on_and_go_with_the_model(ui):
    assert not ui.drawn().marks() & with_role(Role.EXTRA)
    ui.tick("boundary", "Each point's pull")
    assert ui.drawn().marks() & with_role(Role.EXTRA) == {"pull"}
    ui.press("M")
    assert "pull" not in ui.drawn().marks()


@pytest.mark.parametrize("mark", ["residuals", "pull", "weight-arrow", "likelihoods"])
@pytest.mark.parametrize(
    ("setup", "theta"),
    [(points(X, Y), THETA), (points(HOURS, PASSED), [-3, 1]), (points(X3, Y3), THETA3)],
    ids=["plane", "line", "softmax"],
)
def test_each_moves_with_descent_and_exports(look_at, setup, theta, mark):
    ui, before = look_at("boundary", setup, theta, extras=(mark,), hidden=("field", "boundary"))
    shapes = np.vstack([*before.lines(mark), *before.sheets(mark)]).tolist()
    ui.press("Right", "Right")
    assert np.vstack([*ui.drawn().lines(mark), *ui.drawn().sheets(mark)]).tolist() != shapes
    page = Page(ui.scene, Words(), before.theme)
    with_it, without = (
        page.image(page.work_out(s), 0.5) for s in (ui.scene, ui.scene.showing(extras=()))
    )
    assert with_it != without
    page.dispose()


def test_with_one_input_sticks_and_bars_end_on_the_curve(look_at):
    _, drawn = look_at(
        "boundary", points(HOURS, PASSED), [-3, 1], extras=("likelihoods", "residuals")
    )
    sticks = np.array(drawn.lines("residuals"))
    assert sticks[:, :, 1] == approx(np.column_stack([PASSED, H]))
    bars = np.vstack(drawn.sheets("likelihoods")).reshape(-1, 4, 2)
    found = in_order(np.column_stack([bars[..., 0].mean(axis=1), np.ptp(bars[..., 1], axis=1)]))
    assert found == approx(np.column_stack([HOURS, np.where(PASSED, H, 1 - H)]))


def test_a_pull_starts_on_the_boundary_and_is_as_long_as_the_error(look_at):
    _, drawn = look_at("boundary", extras=("pull",), equal_aspect=True)
    errors = expit(Z) - Y
    for k in (0, 1):
        lines = drawn.lines("pull", drawn.look.colour_of(k))
        own = (k == Y) & (np.abs(errors) > 0.04)
        ties, shafts = np.array(lines[: own.sum()]), np.array(lines[own.sum() :][: own.sum()])
        assert ties[:, 0] == approx(X[own])
        assert THETA[0] + shafts[:, 0] @ THETA[1:] == approx(0, abs=1e-6)
        # A point with too high an h pushes the boundary up the slope of z.
        pulls = (shafts[:, 1] - shafts[:, 0]) / errors[own, None]
        assert pulls / np.hypot(*pulls[0]) == approx(
            np.tile(THETA[1:] / np.hypot(*THETA[1:]), (own.sum(), 1))
        )


def test_in_softmax_a_gauge_is_filled_by_the_true_classs_probability(look_at):
    _, drawn = look_at("boundary", points(X3, Y3), THETA3, extras=("likelihoods",))
    full = np.ptp(drawn.lines("likelihoods")[0][:, 1])
    for k in range(3):
        (bars,) = drawn.sheets("likelihoods", drawn.look.colour_of(k))
        heights = np.ptp(bars.reshape(-1, 4, 2)[..., 1], axis=1)
        assert heights / full == approx(softmax(Z3, axis=1)[k == Y3, k])


@pytest.mark.parametrize("equal_aspect", [True, False])
def test_the_weights_arrow_is_square_to_the_boundary_and_points_uphill(look_at, equal_aspect):
    _, drawn = look_at("boundary", extras=("weight-arrow",), equal_aspect=equal_aspect)
    shaft = drawn.lines("weight-arrow")[0]
    arrow, along = (
        np.subtract(*drawn.pixels(line[[-1, 0]])) for line in (shaft, drawn.line("boundary"))
    )
    assert arrow @ along / np.hypot(*arrow) / np.hypot(*along) == approx(0, abs=1e-6)
    assert (shaft[1] - shaft[0]) @ THETA[1:] > 0
    name = "(θ₁, θ₂) = (−0.400, 1.50)" if equal_aspect else "z rises"  # stretched, it is not θ
    assert drawn.texts("weight-arrow") == [name]


def test_the_line_has_its_own_mistakes_ringed(look_at):
    sizes = np.array([[1.0], [2], [3], [4], [5], [6], [7], [8], [30]])
    _, drawn = look_at("line", points(sizes, sizes[:, 0] > 4), [-9, 2])
    assert (drawn.spots("least-squares").tolist(), len(drawn.spots("mistakes"))) == ([[5, 1]], 0)


def test_the_coins_likelihood_peaks_at_the_share_of_heads_and_descent_climbs_it(look_at):
    ui, drawn = look_at("coin", FLIPS, [0])
    p, height = drawn.line("curve", drawn.theme.accent).T
    assert height == approx(p**7 * (1 - p) ** 3 / (0.7**7 * 0.3**3))
    assert drawn.texts("position") == ["p = 0.50:  L = 0.000977"]
    ui.drag((0.5, 0.5), (0.2, 0.5), "coin")
    assert expit(ui.run.theta[0]) == approx(0.2, abs=0.005)
    ui.play_to_the_end()
    assert ui.drawn("coin").spots("position") == approx(np.array([[0.7, 1]]), abs=1e-3)


def test_newtons_step_goes_to_the_bottom_of_the_parabola_that_is_drawn(look_at):
    ui, drawn = look_at("parabola", FLIPS.with_descent(optimizer="newton"), [-1])
    b, J = drawn.line("cost").T
    assert approx(np.logaddexp(0, b) - 0.7 * b) == J
    h = expit(-1)
    a, slope, _ = np.polyfit(*drawn.line("parabola").T, 2)
    assert (2 * a, -slope / (2 * a)) == approx(
        (h * (1 - h), -1 - (h - 0.7) / h / (1 - h)), rel=1e-4
    )
    ((bottom, _),) = drawn.spots("parabola")
    ui.press("Right")
    assert ui.drawn("parabola").spots("position")[0, 0] == approx(bottom, rel=1e-4)


def test_probability_stretches_into_odds_and_log_odds(look_at):
    ui, _ = look_at("log-odds", points(HOURS, PASSED), [-3, 1])
    for title, heights in {"Probability": H, "Odds": H / (1 - H), "Log-odds": HOURS - 3}.items():
        ui.choose("Height", title)
        assert ui.drawn("log-odds").spots("points") == approx(np.column_stack([HOURS, heights]))


def test_the_line_is_squashed_by_degrees(lecturing):
    first = 'points = [[1, 0], [5, 1]]; start = [-3, 1]; views = "log-odds"; height = "score"'
    ui = lecturing(beats(first, 'height = "probability"'))
    ui.turn_part_way("PgDown", SLOW_MS // 2)
    z = np.array([-2, 2])
    assert ui.drawn("log-odds").spots("points")[:, 1] == approx((z + expit(z)) / 2)


def test_under_psi_the_scores_slide_while_the_probabilities_stand_still(lecturing):
    first = 'data = "iris"; start = [[0, 0, 0], [1, 0, 0], [2, 0, 0]]; views = "softmax"'
    ui = lecturing(beats(first, "psi = [2, 0, 0]"))

    def ends():
        drawn = ui.drawn("softmax")
        return np.array(
            [[bar[1, 0] for bar in drawn.sheets("bars", drawn.look.colour_of(k))] for k in range(3)]
        )

    before = ends()
    ui.turn_part_way("PgDown", SLOW_MS // 2)
    moved = ends() - before
    assert moved[:, 0] == approx(moved[0, 0])
    assert moved[0, 0] < -0.01
    assert moved[:, 2] == approx(0)
