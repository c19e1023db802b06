"""A weight that is typed in leaves the weights before it as they were."""

from pytest import approx

from tests.ui.driver import at, points
from tests.ui.samples import X, Y


def test_undo_brings_back_the_line_from_before_a_weight_was_typed(launch):
    ui = launch(at(points(X, Y), [0.7, -0.4, 1.5]))
    ui.unfold("Set the weights")
    ui.type_into("Weight of x₁", "2")
    assert 0.7 + ui.drawn().line("boundary") @ (2, 1.5) == approx(0, abs=1e-3)

    ui.menu("Edit", "Undo")

    assert 0.7 + ui.drawn().line("boundary") @ (-0.4, 1.5) == approx(0, abs=1e-3)
    assert ui.run.theta.tolist() == [0.7, -0.4, 1.5]
