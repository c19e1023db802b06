"""Every number in a caption is the model's, and the code on show computes what lrviz does."""

from dataclasses import replace

import numpy as np
import pytest

from lrviz.core.model.hypothesis import sigmoid
from lrviz.files.lessons import lessons
from tests.lessons import lecture_one, lecture_two
from tests.lessons.beats import CODE, Beat, beats_of

CHECKS = lecture_one.CHECKS | lecture_two.CHECKS


@pytest.mark.parametrize("lesson", lessons())
def test_every_number_is_checked_against_the_model(lesson):
    beats = beats_of(lesson)
    CHECKS[lesson](*beats)
    assert {beat.scene.title: beat.unchecked for beat in beats if beat.unchecked} == {}


@pytest.mark.parametrize(
    ("addition", "unchecked"),
    [("It takes 12 steps.", ["12"]), ("So $y = 0.5$.", ["0.5"]), ("It takes six.", ["six"])],
)
def test_a_number_added_without_a_check_is_noticed(addition, unchecked):
    first, *rest = beats_of("classification")
    edited = Beat(replace(first.scene, caption=f"{first.scene.caption} {addition}"))
    CHECKS["classification"](edited, *rest)
    assert edited.unchecked == unchecked


def test_a_wrong_last_digit_is_noticed():
    fit, unbounded, far, further = beats_of("straight-line")
    edited = Beat(replace(far.scene, caption=far.scene.caption.replace("5.5517", "5.5518")))
    with pytest.raises(AssertionError, match="cut moves to"):
        CHECKS["straight-line"](fit, unbounded, edited, further)


def test_the_code_runs_and_agrees_with_the_model():
    """As a student would run it: block after block, each free to use what came before."""
    blocks = [
        (lesson, Beat(scene), code)
        for lesson in lessons()
        for scene in lessons()[lesson].open().scenes
        for code in CODE.findall(scene.caption)
    ]
    assert {lesson for lesson, _, _ in blocks} == {"sigmoid", "example-cost", "gradient-descent"}

    computed = set()
    for index, (_, beat, code) in enumerate(blocks):
        assert max(map(len, code.splitlines())) <= 34, "longer lines are set too small"
        for model in (beat, beat.changed(3)):  # at θ = 0, too many mistakes would cancel
            given = {"np": np, "X": model.X, "y": model.y, "alpha": model.alpha}
            for _, _, earlier in blocks[:index]:
                exec(earlier, given := given | {"theta": model.theta})
            made = {}
            exec(code, given | {"theta": model.theta}, made)
            expected = {
                "g": sigmoid(model.z),
                "h": model.h,
                "cost": model.costs,
                "J": model.J,
                "grad": model.numbers.gradient,
                "theta": beat.changed(model.step + 1).theta,
            }
            for name, value in made.items():
                result = value(model.z) if callable(value) else value
                np.testing.assert_allclose(result, expected[name], err_msg=code)
            computed |= set(made)
    assert computed == set(expected)
