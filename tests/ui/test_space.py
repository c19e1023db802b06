"""The 3-D views."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from pytest import approx
from scipy.spatial.transform import Rotation

from lrviz.core.run.scene import FROM_ABOVE, USUAL_CAMERA
from lrviz.ui.plots.space.camera import Camera
from lrviz.ui.plots.space.terrain import Terrain, unit_mesh
from lrviz.ui.stage.transition import SLOW_MS
from tests.core.oracles import textbook
from tests.ui.drawn import in_order
from tests.ui.driver import points
from tests.ui.lectures import beats
from tests.ui.samples import THETA, X, Y

RING = np.random.default_rng(0).uniform(-1.5, 1.5, (50, 2))
SQUARES = (RING**2).sum(axis=1)


def oracle(drawn, shape=None):
    """Return where places in the unit cube should be drawn, by SciPy's rotations.

    The box is spun against the camera's turn, and tipped towards the eye. Only the size and the
    place of the whole picture are read from the view, by the extent of its floor.
    """
    display = drawn.view.frame.scene.display
    turn, tilt = display.camera
    left, right, bottom, top = display.limits
    shape = shape or ((right - left) / (top - bottom) if display.equal_aspect else 1.35)
    sides = (shape, 1, 0.72 * min(shape, 1))
    rotation = Rotation.from_euler("zx", [-turn, tilt - 90], degrees=True)

    def seen(places):
        return rotation.apply(np.multiply(places, sides))[..., :2]

    floor = seen([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
    (outline,) = [line for line in drawn.lines("grid") if len(line) == 5]
    size = np.ptp(outline[:, 0]) / np.ptp(floor[:, 0])
    shift = outline.min(axis=0) - size * floor.min(axis=0)
    return lambda places: size * seen(places) + shift


def shares_of(xy, limits):
    return (xy - limits[::2]) / np.subtract(limits[1::2], limits[::2])


def floor_of(drawn, flat, height):
    """The inputs that are drawn at those places, if they are at that height in the cube."""
    project = oracle(drawn)
    limits = drawn.view.frame.scene.display.limits
    origin = project((0, 0, height))
    shares = (flat - origin) @ np.linalg.inv(project([(1, 0, height), (0, 1, height)]) - origin)
    return limits[::2] + shares * np.subtract(limits[1::2], limits[::2])


@pytest.mark.parametrize("camera", [USUAL_CAMERA, (40, 60), (160, 15), FROM_ABOVE])
def test_the_surface_has_the_points_at_0_and_1_and_is_cut_at_the_boundary(look_at, camera):
    _, drawn = look_at("surface", threshold=0.7, camera=camera)
    for k in (0, 1):
        assert in_order(floor_of(drawn, drawn.points(k), k)) == approx(in_order(X[k == Y]))
    cut = floor_of(drawn, np.vstack(drawn.lines("boundary")), 0.7)
    assert THETA[0] + cut @ THETA[1:] == approx(np.log(7 / 3), abs=1e-6)


def test_from_above_it_is_the_flat_plot(look_at):
    ui, solid = look_at("surface", camera=FROM_ABOVE, hidden=("points",))
    _, flat = look_at("boundary", hidden=("points", "grid", "mistakes"))
    limits = ui.scene.display.limits
    places = limits[::2] + np.random.default_rng(0).uniform(0.05, 0.95, (60, 2)) * np.subtract(
        limits[1::2], limits[::2]
    )
    seen = oracle(solid)(np.column_stack([shares_of(places, limits), [0.3] * 60]))
    gaps = [
        np.abs(np.subtract(solid.colour(a).getRgb(), flat.colour(b).getRgb())).max()
        for a, b in zip(seen, places, strict=True)
    ]
    assert np.quantile(gaps, 0.8) < 8


def test_a_drag_and_the_keys_turn_it(look_at):
    ui, drawn = look_at("surface")
    before, middle = drawn.points(1), ui.pixel((0, 0), "surface")
    ui.drag_pixels(middle, middle + QPoint(100, 40))
    turn, tilt = ui.scene.display.camera
    assert (turn, tilt) == approx((USUAL_CAMERA[0] - 35, USUAL_CAMERA[1] + 14))
    assert ui.drawn("surface").points(1) != approx(before)
    ui.press("Alt+Left", *["Alt+Down"] * 9)
    assert ui.scene.display.camera == approx((turn + 10, 5))
    ui.push("From above")
    assert ui.scene.display.camera == FROM_ABOVE


def test_a_dragged_picture_follows_the_hand():
    near = [Camera(turn, 0.5, 1, (-1, 1, -1, 1)).project((0.5, 0, 0))[0] for turn in (0, -0.2)]
    assert near[1] > near[0]


@pytest.mark.parametrize("angles", [(-0.4, 0.5), (2.5, 1.1)])
def test_the_eye_lies_along_the_ray_that_is_drawn_as_one_point_and_is_above_the_floor(angles):
    camera = Camera(*angles, 1, (-1, 1, -1, 1))
    eye = Rotation.from_euler("zx", [-angles[0], angles[1] - np.pi / 2]).inv().apply((0, 0, 1))
    assert camera.towards * (1, 1, 0.72) == approx(eye)
    assert camera.project(camera.towards) == approx(camera.project((0, 0, 0)))


def test_a_near_wall_hides_what_is_behind_it():
    wall = Terrain(np.exp(-(((unit_mesh(41)[1] - 0.3) / 0.1) ** 2)))
    places = np.array([(0.5, 0.05, 0.01), (0.5, 0.6, 0.01), (0.5, 0.6, 0.99)])
    low, high = (Camera(0, tilt, 1, (-1, 1, -1, 1)).towards for tilt in (0.3, 1.5))
    assert wall.hides(places, low).tolist() == [False, True, False]
    assert not wall.hides(places, high).any()


def test_the_near_side_of_a_hill_is_painted_over_the_floor_behind_it(look_at):
    setup = points(RING, SQUARES < 1, features="squares")
    hidden = ("points", "level", "boundary")
    _, drawn = look_at("surface", setup, [30, 0, 0, -30, -30], camera=(0, 20), hidden=hidden)
    top = drawn.colour(oracle(drawn)((0.52, 0.52, 1)))
    side = drawn.colour(oracle(drawn)((0.52, 0.85, 0)))
    assert top.hue() == approx(QColor(drawn.look.colour_of(1)).hue(), abs=12)
    assert side.saturation() < top.saturation()  # the pale waist, and not the floor


@pytest.mark.parametrize("theta", [[-1, 0, 0, 1, 1], [2, 0.7, -0.3, -2, -1]])
def test_the_lifts_plane_splits_the_points_as_the_model_does(look_at, theta):
    ui, drawn = look_at("lift", points(RING, SQUARES > 1, features="squares"), theta, camera=(0, 5))
    view, lifts = drawn.view, RING**2 @ theta[3:] / theta[3]
    cube = view.in_cube(RING, SQUARES > 1)
    assert np.corrcoef(cube[:, 2], lifts)[0, 1] == approx(1)
    assert cube[:, :2] == approx(shares_of(RING, ui.scene.display.limits))
    project = oracle(drawn)
    assert drawn.spots("points") == approx(in_order(project(cube)))
    assert drawn.texts("axis-names")[0] in ("x₁² + x₂²", "x₁² + 0.50 x₂²")

    # z is affine in the cube, so the plane is right if z is 0 all round its outline.
    z = np.linalg.lstsq(np.column_stack([np.ones(50), cube]), ui.scene.scores(RING))[0]
    for corner in drawn.sheets("level")[0]:
        rows = np.vstack([project(np.eye(3)).T - project([0] * 3)[:, None], z[1:]])
        place = np.linalg.solve(rows, [*corner - project([0] * 3), -z[0]])
        assert (np.isclose(place, 0, atol=1e-6) | np.isclose(place, 1, atol=1e-6)).sum() >= 2


def test_the_ring_rises_slowly_as_its_surface_is_revealed(lecturing):
    first = 'data = "circle"; start = [-1, 0, 0, 1, 1]; views = "lift"; show = "points"'
    ui = lecturing(beats(first, 'reveal = "surface"'))
    flat = ui.drawn("lift").spots("points")
    ui.turn_part_way("PgDown", SLOW_MS // 2)
    half = ui.drawn("lift").spots("points")
    ui.window.stage.transition.resume()
    ui.settle()
    whole = ui.drawn("lift").spots("points")
    assert half == approx((flat + whole) / 2)
    assert (whole - flat)[:, 1].max() > 0.5


def test_the_ball_rolls_down_the_bowl_at_the_height_of_j(look_at):
    setup = points(X[:, :1], Y)
    ui, drawn = look_at("landscape-3d", setup, [2, 1.0])
    heights, costs = [], []
    for _ in range(3):
        drawn = ui.drawn("landscape-3d")
        project = oracle(drawn, shape=1.35)
        u, v = shares_of(ui.run.theta, drawn.view.prepared.land.limits)
        (ball,), foot, top = drawn.spots("position"), project((u, v, 0)), project((u, v, 1))
        assert ball[0] == approx(foot[0])
        heights.append((ball - foot)[1] / (top - foot)[1])
        costs.append(textbook(setup, ui.run.theta)[0])
        ui.press(*["Right"] * 12)
    assert heights == sorted(heights, reverse=True)
    assert np.corrcoef(heights, costs)[0, 1] == approx(1, abs=1e-3)
