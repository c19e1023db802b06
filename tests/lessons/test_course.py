"""The set of lessons, and the form of each."""

import re
from pathlib import Path

import pytest

from lrviz.core.model.generators import GENERATORS
from lrviz.core.run.trainer import Trainer
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lessons import lessons
from lrviz.files.markdown.formulas import formulas_in
from lrviz.ui.look.typeset import typeset
from lrviz.ui.plots.catalogue import VIEWS
from tests.lessons import lecture_one, lecture_two
from tests.lessons.beats import CODE


@pytest.fixture(params=lessons())
def scenes(request):
    return lessons()[request.param].open().scenes


def test_the_two_lectures_are_complete_and_in_order():
    taught = [(lesson.lecture, name) for name, lesson in lessons().items()]
    assert taught == [(1, n) for n in lecture_one.CHECKS] + [(2, n) for n in lecture_two.CHECKS]
    assert len({lesson.title for lesson in lessons().values()}) == 16


def test_no_dataset_hides_a_lesson_of_the_same_name():
    assert not set(lessons()) & {*BUILTIN, *GENERATORS}


def test_the_files_are_small():
    assert sum(len(lesson.file.read_bytes()) for lesson in lessons().values()) < 500_000


def test_each_lesson_has_three_to_six_beats_with_something_to_try(scenes):
    assert 3 <= len(scenes) <= 6
    for scene in scenes:
        assert scene.title and scene.caption
        assert re.fullmatch(r"\*\*Try:\*\* .+[.?]", scene.notes)


def test_every_formula_typesets(scenes):
    for scene in scenes:
        formulas = formulas_in("", [scene.caption, scene.notes])
        dollars = sum(2 if inline else 4 for _, inline in formulas)
        assert CODE.sub("", scene.caption + scene.notes).count("$") == dollars, (
            "a $ would show as text"
        )
        for latex, inline in formulas:
            assert typeset(latex, inline), latex


def test_every_view_and_selected_point_exists(scenes):
    for scene in scenes:
        assert {*scene.display.views, *scene.display.enlarged} <= set(VIEWS)
        assert scene.selected == scene.display.selected


def test_beats_hold_their_record_and_play_for_a_few_seconds(scenes):
    for scene in scenes:
        assert all(run.segment.record.length for run in (scene.run, *scene.pinned))
        if scene.play_to is not None:
            assert 3 <= (scene.play_to - scene.run.step) / scene.display.speed <= 8
            assert Trainer().seek(scene.run, scene.play_to).step == scene.play_to


def test_the_guide_names_every_lesson_and_view():
    guide = (Path(__file__).parents[2] / "docs/ideas.md").read_text(encoding="utf-8")
    assert [name for name in (*lessons(), *VIEWS) if f"`{name}`" not in guide] == []
