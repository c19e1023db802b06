from dataclasses import fields, replace

import numpy as np
import pytest

from lrviz.core.explain import notation
from lrviz.core.explain.comparison import differences
from lrviz.core.model.dataset import Dataset
from lrviz.core.model.setup import Descent, Model, Setup
from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from tests.core.oracles import monomials, overlapping, setup_of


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
    assert notation.significant(value) == text


def test_a_number_reads_back_to_its_digits():
    random = np.random.default_rng(0)
    for value in random.normal(size=500) * 10.0 ** random.integers(-120, 120, 500):
        assert float(notation.significant(value, 5).replace("−", "-")) == float(f"{value:.5g}")


def test_odds_beyond_any_float():
    texts = [notation.exponential(power) for power in (1, 1000, -1000)]
    assert texts == ["2.72", "1.97e434", "5.08e−435"]


def test_a_share_is_never_rounded_to_all_or_none():
    texts = [notation.percent(share) for share in (0, 1e-6, 0.89, 0.99999, 1)]
    assert texts == ["0 %", "<0.1 %", "89 %", ">99.9 %", "100 %"]


def test_terms_go_by_degree_then_by_falling_power_of_x1():
    setup = Setup(Dataset(inputs=("age", "height")))
    squares, cubic = (setup.with_model(features=name).terms for name in ("squares", "poly3"))
    assert " ".join(map(setup.symbol_of, squares)) == "1 x₁ x₂ x₁² x₂²"
    assert " ".join(map(setup.symbol_of, cubic[3:])) == "x₁² x₁x₂ x₂² x₁³ x₁²x₂ x₁x₂² x₂³"
    assert setup.name_of(*monomials((2, 1))) == "age²·height"


def test_the_equation_in_both_notations():
    scene, theta = Scene.of(setup_of(*overlapping())), np.array([-3.0, 1, -1])
    in_w = scene.showing(notation="w")
    assert notation.weighted_sum(scene, theta) == "−3.00 + 1.00 x₁ − 1.00 x₂"
    assert notation.weighted_sum(in_w, theta) == "1.00 x₁ − 1.00 x₂ − 3.00"
    assert notation.weight_names(in_w) == ["b", "w₁", "w₂"]


def test_weights_are_numbered_from_1_without_an_intercept():
    scene = Scene.of(setup_of(*overlapping(), terms_off=monomials((0, 0)), mode="softmax"))
    assert notation.weight_names(scene) == ["θ₀,₁", "θ₀,₂", "θ₁,₁", "θ₁,₂"]


def test_a_weight_keeps_its_name_when_another_term_is_off():
    scene = Scene.of(
        setup_of(*overlapping(), features="squares", terms_off=monomials((1, 0), (2, 0)))
    )
    assert notation.weight_names(scene) == ["θ₀", "θ₂", "θ₄"]


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0.7, "0.700"),
        (0.9999, "0.9999"),
        (0.999_996, "0.999996"),
        (1.0, ">0.999999"),
        (0.0004, "0.00040"),
        (3e-12, "3.0e−12"),
        (0.0, "<1e−300"),
    ],
)
def test_a_probability_is_never_written_as_0_or_1(p, text):
    assert notation.probability(p, 3) == text


def test_p_values_and_proportions():
    assert list(map(notation.p_value, (0.0, 4.59e-29, 0.01234, 0.9999))) == [
        *("<1e−300", "4.59e−29", "0.0123", "0.9999")
    ]
    assert [notation.proportion(share, 3) for share in (0.9999, 1)] == ["0.9999", "1.000"]
    assert notation.equation("P", ">0.99") == "P > 0.99"


OTHER_VALUES = {
    "features": "poly2",
    "terms_off": monomials((1, 0)),
    "mode": "softmax",
    "positive": 0,
    "loss": "squared",
    "penalty": "l1",
    "strength": 1,
    "penalise_intercepts": True,
    "holdout": 10,
    "inputs_off": (0,),
    "references": ((1, 1),),
    "base": 1,
    "optimizer": "sgd",
    "rate": 1,
    "scale": False,
    "batch": 2,
    "momentum": 0.5,
    "seed": 1,
    "start": "zeros",
}


@pytest.mark.parametrize("name", [field.name for field in (*fields(Model), *fields(Descent))])
def test_runs_that_differ_in_any_setting_are_not_said_to_have_the_same(name):
    x, y = overlapping()
    data = Dataset.of(np.column_stack([x[:, 0], x[:, 1] > -1]), y)
    setup = Setup.of(replace(data, categories=((1, ("low", "high")),)))
    change = setup.with_model if hasattr(setup.model, name) else setup.with_descent
    run, other = Run.starting(setup), Run.starting(change(**{name: OTHER_VALUES[name]}))
    assert differences(run, run) == "same settings"
    assert differences(other, run) != "same settings"


def test_a_case_has_three_digits_unless_more_tell_it_from_another():
    data = Dataset.of([[0, 0]], [0])
    assert notation.case_text(data, np.array([1.92365, 4321.5])) == "(1.92, 4322)"
    assert notation.digits_for_cases(np.array([[1.921, 5], [1.924, 6]])) == 3
    assert notation.digits_for_cases(np.array([[1.921, 5], [1.924, 5], [1.924, 5]])) == 4
