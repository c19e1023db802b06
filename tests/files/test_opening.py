from pathlib import Path

import pytest

from lrviz.core.model.generators import GENERATORS
from lrviz.core.words import InputError
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lessons import lessons
from lrviz.files.opening import first_sample, open_named
from lrviz.files.source import Columns
from tests.core.oracles import fitted, status_of

LECTURE = str(Path(__file__).parent / "data" / "version1.lrviz")


def test_every_built_in_name_means_one_thing():
    names = [*BUILTIN, *GENERATORS, *lessons()]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("name", GENERATORS)
def test_made_up_classes_overlap_by_default(name):
    frame = fitted(open_named(name, Columns()).scene.setup)
    assert status_of(frame) == "converged"
    assert 0.75 < frame.numbers.accuracy < 1


def test_the_first_sample_has_an_optimum():
    assert status_of(fitted(first_sample().scene.setup)) == "converged"


def test_a_file_comes_before_a_built_in_name_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("iris").write_text("x,y\n1.5,0\n2.5,1\n3.5,0\n")
    Path("wine").mkdir()
    assert [len(open_named(n, Columns()).scene.setup.data) for n in ("iris", "wine")] == [3, 178]


def test_a_built_in_dataset_keeps_the_choices_that_are_not_given():
    setup = open_named("breast-cancer", Columns(x=["mean nucleus texture"])).scene.setup
    assert setup.data.inputs == ("mean nucleus texture",)
    assert setup.outcome_names == ["benign", "malignant"]
    setup = open_named("iris", Columns(classes=["versicolor", "virginica"])).scene.setup
    assert (len(setup.data), setup.model.mode == "softmax", setup.data.inputs) == (
        100,
        False,
        BUILTIN["iris"].inputs,
    )


def test_changing_a_lectures_scene_leaves_its_list_alone():
    opened = open_named(LECTURE, Columns())
    changed = opened.with_scene(opened.scene.showing(contours=True))
    assert changed.scene.display.contours
    assert changed.lecture.scenes == opened.lecture.scenes


@pytest.mark.parametrize(
    ("name", "columns"),
    [(LECTURE, Columns(label="y")), ("moons", Columns(x=["1"])), ("iris", Columns(sheet="one"))],
)
def test_a_choice_that_cannot_apply_is_refused(name, columns):
    with pytest.raises(InputError, match=r"no columns or sheets|no sheets"):
        open_named(name, columns)
