"""A challenge, as a student meets it."""

import pytest

from lrviz.files.opening import open_lecture, open_lesson
from tests.ui.lectures import block

POINTS = "points = [[1, 0], [2, 0], [3, 1], [4, 1]]; views = 'boundary'; start = [-3, 2]"


def challenge(goal):
    return (
        f"## Try\n\n{block(f'{POINTS}; {goal}')}Split them.\n\n::: hint\nGo right.\n:::\n\n"
        f"::: answer\n{block('solve = true')}Like this.\n:::\n\n## Next\n\nOnward.\n"
    )


def verdict(ui):
    return ui.window.stage.footer.sentence


@pytest.mark.parametrize("presenting", [False, True])
def test_it_is_judged_as_the_line_is_dragged_and_a_hint_keeps_the_attempt(lecturing, presenting):
    ui = lecturing(challenge('goal = "accuracy >= 90 %"; allow = "weights"'), presenting=presenting)
    assert verdict(ui) == "Goal: accuracy ≥ 90 % (now 75 %)"
    ui.drag((1.5, 0.3), (3.5, 0.3))
    attempt = ui.run
    ui.press("PgDown")
    assert (ui.run, ui.words[-1], ui.window.stage.footer.tone) == (
        attempt,
        "Hint: Go right.",
        "accent",
    )
    ui.drag((3.5, 0.3), (2.5, 0.3))
    assert verdict(ui) == "✓ Goal met: accuracy ≥ 90 % (now 100 %)"
    ui.press("PgDown")
    assert (ui.run.is_solved, ui.words[-1]) == (True, "Answer: Like this.")
    assert ui.window.stage.footer.tone == "good"
    ui.press("PgDown")
    stage = ui.window.stage
    assert ui.scene.goal is None
    assert not stage.footer.is_goal if presenting else stage.slide.placement.footer is None


@pytest.mark.parametrize(
    ("allowed", "act", "rule"),
    [
        ("weights", lambda ui: ui.press("S"), "with no training"),
        ("weights", lambda ui: ui.press("Right"), "with no training"),
        ("weights", lambda ui: ui.press("Insert"), "Leave the points"),
        ("training", lambda ui: ui.drag((1.5, 0.3), (2.5, 0.3)), "weights by hand"),
        ("training", lambda ui: ui.choose("Features", "Degree 3"), "Leave the model"),
        ("model", lambda ui: ui.session.document.show(threshold=0.8), "Leave the threshold"),
    ],
)
def test_a_move_that_is_not_allowed_does_not_count(lecturing, allowed, act, rule):
    ui = lecturing(challenge(f'goal = "accuracy >= 50 %"; allow = "{allowed}"'), presenting=False)
    assert ui.window.stage.footer.tone == "good"
    act(ui)
    ui.settle()
    assert rule in verdict(ui)
    assert ui.window.stage.footer.tone != "good"


def test_a_slip_of_the_mouse_moves_no_point_and_the_hint_is_offered(lecturing):
    ui = lecturing(challenge('goal = "accuracy >= 90 %"'), presenting=False)
    data = ui.data
    ui.click((2.5, 0.8))
    assert "points stay" in ui.message
    ui.drag((3, 1), (3.5, 1))
    assert ui.data is data
    assert ui.window.stage.footer.aside == "PageDown: a hint"
    ui.press("PgDown")
    assert ui.window.stage.footer.aside == "PageDown: the answer"


def test_play_stops_at_the_last_step_that_counts(lecturing):
    ui = lecturing(challenge('goal = "J < .01 and steps < 8"'), presenting=False)
    ui.play_to_the_end()
    assert (ui.run.step, verdict(ui).endswith("Home starts again.")) == (7, True)


def test_solve_is_no_number_of_steps(lecturing):
    ui = lecturing(challenge('goal = ["mistakes = 0", "step <= 5"]'), presenting=False)
    ui.press("S")
    assert verdict(ui) == "Goal: ✓ mistakes = 0 (now 0)  ·  step ≤ 5 (now Solve)"


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_an_attempt_at_a_lesson_is_saved_with_its_goal(launch, tmp_path, language):
    ui = launch(language=language)
    ui.window.loader.lesson("likelihood")
    ui.window.navigator.go_to_scene(len(open_lesson("likelihood").lecture.spans) - 1)
    ui.settle()
    ui.drag((1.5, 0.5), (4, 0.5))
    assert ui.window.stage.footer.tone == "good"
    ui.window.saver.save_to(tmp_path / "mine.lrviz")
    ui.settle()
    again = launch(open_lecture(tmp_path / "mine.lrviz"), language=language)
    again.press("PgDown")
    assert verdict(again) == verdict(ui)
