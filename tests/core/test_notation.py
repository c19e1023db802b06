import numpy as np
import pytest

from lrviz.core import notation
from lrviz.core.features import term_name, terms_of
from lrviz.core.scene import Scene
from tests.core.oracles import overlapping, setup_of


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0.00"),
        (-25.161, "−25.2"),
        (0.9996, "1.00"),
        (0.000123, "0.000123"),
        (-1.5e-9, "−1.50e−9"),
        (999_999, "1.00e6"),
        (1e100, "1.00e100"),
        (np.inf, "∞"),
    ],
)
def test_number(value, text):
    assert notation.number(value) == text


def test_a_number_reads_back_to_its_digits():
    random = np.random.default_rng(0)
    for value in random.normal(size=500) * 10.0 ** random.integers(-120, 120, 500):
        assert float(notation.number(value, 5).replace("−", "-")) == float(f"{value:.5g}")


def test_odds_beyond_any_float():
    texts = [notation.exponential(power) for power in (1, 1000, -1000)]
    assert texts == ["2.72", "1.97e434", "5.08e−435"]


def test_a_share_is_never_rounded_to_all_or_none():
    texts = [notation.percent(share) for share in (0, 1e-6, 0.89, 0.99999, 1)]
    assert texts == ["0 %", "<0.1 %", "89 %", ">99.9 %", "100 %"]


def test_terms_go_by_degree_then_by_falling_power_of_x1():
    assert " ".join(map(term_name, terms_of("squares", 2))) == "1 x₁ x₂ x₁² x₂²"
    assert " ".join(map(term_name, terms_of("poly3", 2)[3:])) == "x₁² x₁x₂ x₂² x₁³ x₁²x₂ x₁x₂² x₂³"
    assert term_name((2, 1), ("age", "height")) == "age²·height"


def test_the_equation_in_both_notations():
    scene, theta = Scene.of(setup_of(*overlapping())), np.array([-3.0, 1, -1])
    in_w = scene.showing(notation="w")
    assert notation.weighted_sum(scene, theta) == "−3.00 + 1.00 x₁ − 1.00 x₂"
    assert notation.weighted_sum(in_w, theta) == "1.00 x₁ − 1.00 x₂ − 3.00"
    assert notation.weight_names(in_w) == ["b", "w₁", "w₂"]


def test_weights_are_numbered_from_1_without_an_intercept():
    scene = Scene.of(setup_of(*overlapping(), terms_off=((0, 0),), mode="softmax"))
    assert notation.weight_names(scene) == ["θ₀,₁", "θ₀,₂", "θ₁,₁", "θ₁,₂"]
