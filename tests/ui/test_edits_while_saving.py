"""What is done while a save is under way is not in the file, so it still counts as unsaved."""

import pytest

from lrviz.files.lectures.reader import read_lecture
from tests.ui.driver import until


def sizes(path):
    """Return the number of points in each scene of a saved lecture, with its what-if last."""
    lecture = read_lecture(path)
    scenes = [*lecture.scenes, *([lecture.what_if] if lecture.what_if else [])]
    return [len(scene.setup.data) for scene in scenes]


@pytest.mark.parametrize(
    ("key", "in_the_end"), [("Ctrl+M", [60, 60]), ("Insert", [60, 61])], ids=["scene", "point"]
)
def test_an_edit_made_during_a_save_is_asked_about_on_quitting(ui, tmp_path, key, in_the_end):
    talk = tmp_path / "talk.lrviz"
    ui.press("Ctrl+M", "Ctrl+S")
    ui.give_path(talk)
    with ui.exporting():  # which holds the save back until after the edit
        ui.press("Ctrl+S", key, wait=False)
    ui.settle()
    assert sizes(talk) == [60]
    assert ui.window.isWindowModified()

    ui.press("Ctrl+Q")
    assert ui.window.isVisible()
    ui.push("Save")
    until(lambda: not ui.window.isVisible())
    assert sizes(talk) == in_the_end
