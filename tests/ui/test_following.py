"""The window follows a Markdown lecture, and the files that it names, as they are edited."""

import pytest

from tests.ui.driver import pause, until
from tests.ui.lectures import beats, block

TABLE = "x,y\n1,0\n2,1\n"
CHALLENGE = (
    "## First\n\nWords.\n\n## Your turn\n\n"
    + block('data = "blobs"; goal = "accuracy >= 90 %"')
    + "Try.\n\n::: hint\nA hint.\n:::\n\n::: answer\n"
    + block("solve = true")
    + "The answer.\n:::\n"
)


def rewrite(ui, path, text):
    before = ui.lecture.beats, ui.message
    path.write_text(text, encoding="utf-8")
    until(lambda: (ui.lecture.beats, ui.message) != before, 20)
    ui.settle()


def test_the_window_follows_the_file_and_outlives_a_mistake(lecturing, tmp_path):
    text = beats('data = "blobs"', "") + beats("", title="B")
    ui, path = lecturing(text, presenting=False), tmp_path / "talk.md"
    rewrite(ui, path, text.replace("Line 2", "Changed"))
    assert ui.words == ["A", "Line 1.", "Changed."]
    rewrite(ui, path, text.replace("data", "dta"))
    assert (ui.message[:15], ui.words[-1]) == ("talk.md, line 4", "Changed.")
    ui.window.appearance.set_presenting(True)
    rewrite(ui, path, "## New\n\n" + text)
    assert (ui.words, ui.message) == (["A", "Line 1.", "Line 2."], "")
    assert (ui.window.isWindowModified(), ui.session.document.set_aside) == (False, ())


def test_the_bar_shows_the_first_of_several_mistakes_and_a_button_lists_all(lecturing, tmp_path):
    ui = lecturing(beats('data = "blobs"'), presenting=False)
    rewrite(ui, tmp_path / "talk.md", beats('data = "blobs"; slove = true; theta = [1]'))
    assert ("“solve”" in ui.message, "“start”" in ui.message) == (True, False)
    ui.push("Show all 2")
    assert "line 6: “theta” is unknown. Is it “start”?" in ui.dialog.page.toPlainText()


def test_it_follows_the_data_too(lecturing, tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n1,0\n2,1\n")
    ui = lecturing(beats('data = "d.csv"'))
    rewrite(ui, tmp_path / "d.csv", "x,y\n1,0\n2,1\n3,1\n")
    assert len(ui.data) == 3


def test_following_the_file_keeps_ink_and_asks_before_replacing_edits(lecturing, tmp_path):
    text, path = beats('data = "blobs"'), tmp_path / "talk.md"
    ui = lecturing(text, presenting=False)
    ui.press("I")
    ui.drag((0, 0), (1, 1))
    rewrite(ui, path, text + "More.")
    assert (len(ui.scene.ink), ui.window.isWindowModified()) == (1, True)
    assert ui.session.document.set_aside == ()
    ui.press("Ctrl+M")
    rewrite(ui, path, text + "Yet more.")
    assert ("has changed" in ui.message, len(ui.lecture.beats)) == (True, 2)
    ui.push("Take the file's")
    assert ("Yet more" in ui.words[1], len(ui.session.document.set_aside)) == (True, 2)


def test_a_table_that_changes_during_a_mistake_is_read_once_that_is_mended(lecturing, tmp_path):
    (tmp_path / "d.csv").write_text(TABLE)
    text = beats('data = "d.csv"')
    ui = lecturing(text, presenting=False)
    rewrite(ui, tmp_path / "talk.md", text.replace("data =", "data"))
    (tmp_path / "d.csv").write_text(TABLE + "3,1\n")
    rewrite(ui, tmp_path / "talk.md", text + "Mended.")
    assert (len(ui.data), ui.message) == (3, "")


def test_a_table_that_changed_while_it_was_not_in_use_is_read_again(lecturing, tmp_path):
    (tmp_path / "d.csv").write_text(TABLE)
    text = beats('data = "d.csv"')
    ui = lecturing(text, presenting=False)
    rewrite(ui, tmp_path / "talk.md", text.replace("d.csv", "moons"))
    (tmp_path / "d.csv").write_text(TABLE + "3,1\n")
    rewrite(ui, tmp_path / "talk.md", text)
    assert len(ui.data) == 3


def test_an_error_goes_when_a_copied_lectures_table_comes_back(lecturing, tmp_path):
    (tmp_path / "d.csv").write_text(TABLE)
    (tmp_path / "other.md").write_text(beats('data = "d.csv"'))
    ui = lecturing(beats('copy = "other.md"'), presenting=False)
    (tmp_path / "d.csv").unlink()
    until(lambda: "no file “d.csv”" in ui.message, 20)
    rewrite(ui, tmp_path / "d.csv", TABLE + "3,1\n")
    assert (len(ui.data), ui.message) == (3, "")


@pytest.mark.parametrize("meanwhile", ["", "## First\n", None])
def test_a_save_that_empties_the_file_first_keeps_the_place_and_the_ink(
    lecturing, tmp_path, meanwhile
):
    ui = lecturing(CHALLENGE)
    path = tmp_path / "talk.md"
    ui.press("PgDown", "I")
    ui.drag((0, 0), (1, 1))
    if meanwhile is None:
        path.unlink()
    else:
        path.write_text(meanwhile)
    pause(0.3)
    rewrite(ui, path, CHALLENGE.replace("Try.", "Try it."))
    assert (ui.words, len(ui.scene.ink), ui.message) == (["Your turn", "Try it."], 1, "")


def test_a_file_that_stays_empty_leaves_the_lecture_on_screen(lecturing, tmp_path):
    ui = lecturing(CHALLENGE)
    rewrite(ui, tmp_path / "talk.md", "")
    assert (ui.words, "is empty" in ui.message) == (["First", "Words."], True)


@pytest.mark.parametrize("presenting", [True, False])
@pytest.mark.parametrize("instead", ["", "::: answer\nA hint.\n:::\n\n"])
def test_deleting_the_hint_on_show_does_not_reveal_the_answer(
    lecturing, tmp_path, presenting, instead
):
    ui = lecturing(CHALLENGE, presenting=presenting)
    ui.press("PgDown", "PgDown")
    assert ui.words[-1] == "Hint: A hint."
    rewrite(ui, tmp_path / "talk.md", CHALLENGE.replace("::: hint\nA hint.\n:::\n\n", instead))
    is_editing_the_answer = instead and not presenting
    assert ui.words[-1] == ("Answer: A hint." if is_editing_the_answer else "Try.")


def test_nor_does_moving_the_answer_above_the_hint(lecturing, tmp_path):
    ui = lecturing(CHALLENGE)
    ui.press("PgDown", "PgDown")
    hint = "::: hint\nA hint.\n:::\n\n"
    rewrite(ui, tmp_path / "talk.md", CHALLENGE.replace(hint, "") + hint)
    assert ui.words[-1] == "Try."


def test_deleting_the_scene_on_show_goes_to_the_start_of_the_next(lecturing, tmp_path):
    earlier = beats("", "", "", title="Zero")
    ui = lecturing(earlier + CHALLENGE.partition("Words.")[2])
    ui.press("PgDown", "PgDown")
    rewrite(ui, tmp_path / "talk.md", CHALLENGE.partition("Words.")[2])
    assert ui.words == ["Your turn", "Try."]


def test_a_formula_that_cannot_be_set_is_told_with_its_line(lecturing, tmp_path):
    ui = lecturing("## A\n\nFine.\n\n## B\n\n$\\foo$", presenting=False)
    until(lambda: ui.message.startswith("talk.md, line 7") and "\\foo" in ui.message)
    rewrite(ui, tmp_path / "talk.md", "## A\n\n$\\baz$ is new.\n\n## B\n\n$x$")
    assert (ui.message[:15], ui.words) == ("talk.md, line 3", ["A", "Fine."])
