"""The set of lessons, and the form of each."""

import re
from pathlib import Path

import pytest

from lrviz.core.explain.caption_figures import caption_figures
from lrviz.core.explain.challenge import judged
from lrviz.core.explain.figures import ABSENT, UNTOLD
from lrviz.core.model.generators import GENERATORS
from lrviz.files.builtin_datasets import BUILTIN
from lrviz.files.lessons import COURSE, lessons
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.opening import open_lesson
from lrviz.ui.look.typeset import fault_of
from lrviz.ui.plots.catalogue import VIEWS
from tests.lessons.beats import frame_of

RELEASED = [
    "classification",
    "straight-line",
    "sigmoid",
    "decision-boundary",
    "curved-boundaries",
    "squared-error",
    "example-cost",
    "gradient-descent",
    "learning-rate",
    "odds",
    "likelihood",
    "strengths",
    "softmax",
    "redundancy",
    "regularisation",
    "overfitting",
]
BOARD = {
    "example-cost": [r"\begin{cases}", r"-y \log h"],
    "gradient-descent": [
        r"J(\theta) = -\frac{1}{m} \sum_{i=1}^{m} \left[ y^{(i)} \log h(x^{(i)}) + (1 - y^{(i)})",
        "def cost(theta, X, y):",
        r"\theta_j := \theta_j - \alpha \frac{\partial J}{\partial \theta_j}",
        r"\theta_j := \theta_j - \alpha \frac{1}{m} \sum_{i=1}^{m}",
    ],
    "odds": [
        r"P(Y = 1) = \frac{e^z}{1 + e^z}",
        r"P(Y = 0) = \frac{1}{1 + e^z}",
        r"\log \frac{P(Y = 1)}{P(Y = 0)}",
        "linear regression of the log-odds",
    ],
    "likelihood": [
        r"\prod_{i=1}^{m} P(",
        r"\prod_{i=1}^{m} f(",
        r"L = \prod_{i=1}^{m} h_i^{y_i} (1 - h_i)^{1 - y_i}",
        r"y_i \log h_i + (1 - y_i) \log(1 - h_i)",
        r"y_i \log \frac{h_i}{1 - h_i} + \log(1 - h_i)",
        r"y_i z_i - \log(1 + e^{z_i})",
        r"J = -\frac{1}{m} \log L",
    ],
    "softmax": [r"\begin{bmatrix}", r"\sum_{k=0}^{1}", r"\sum_{k=1}^{K}"],
    "redundancy": [r"_j - \psi)^T x", r"\exp(-\psi^T x)", "P(K) =", "P(j) =", "P(1) ="],
    "regularisation": [r"\frac{\lambda}{2m} \sum_{j=1}^{n}", "strictly convex"],
}
SHOWN_APART = re.compile(r"\$\$.*?\$\$|```.*?```", re.DOTALL)


@pytest.fixture(params=lessons())
def lecture(request):
    return open_lesson(request.param).lecture


def test_the_released_lessons_keep_their_names_and_lecture_three_follows():
    assert list(lessons())[: len(RELEASED)] == RELEASED
    assert [lesson.lecture for lesson in lessons().values()] == [
        name for name, count in zip(COURSE, (9, 7, 7), strict=True) for _ in range(count)
    ]
    assert not set(lessons()) & {*BUILTIN, *GENERATORS}


def test_each_lecture_ends_with_a_recap_before_its_last_challenge():
    last = {lesson.lecture: name for name, lesson in lessons().items()}
    assert [open_lesson(last[n]).lecture.scenes[-2].title for n in COURSE] == ["Recap"] * 3


@pytest.mark.parametrize("name", BOARD)
def test_the_lines_for_the_board_come_in_order_and_a_beat_at_a_time(name):
    captions = [beat.caption for beat in open_lesson(name).lecture.beats]
    found = [next(i for i, text in enumerate(captions) if line in text) for line in BOARD[name]]
    assert found == sorted(set(found))


def test_a_beat_has_few_words_and_one_picture_and_the_class_is_asked(lecture):
    for beat in lecture.beats:
        words = re.sub(r"\$[^$]+\$", "x", SHOWN_APART.sub("", beat.caption)).split()
        assert beat.title and beat.caption
        assert len(words) <= 25, beat.caption
        assert "Try:" not in beat.caption
        assert len(beat.display.visible) <= (2 if beat.goal else 1)
    assert any("?" in beat.caption for beat in lecture.beats if not beat.goal)


def test_it_ends_with_a_challenge_that_only_its_answer_meets(lecture):
    _, hint, answer = beats = lecture.beats_of(len(lecture.spans) - 1)
    assert [beat for beat in lecture.beats if beat.goal] == list(beats)
    assert hint.caption.startswith("**Hint:**") and answer.caption.startswith("**Answer:**")
    assert [beat.is_answer for beat in beats] == [False, False, True]
    assert [judged(frame_of(beat), beat).is_met for beat in beats] == [False, False, True]
    assert lecture.at(len(lecture.beats) - 3).turned_to(len(lecture.beats) - 2).unlisted


def test_no_figure_on_show_is_ever_missing(lecture):
    for position, beat in enumerate(lecture.beats):
        words, frame = lecture.at(position).words, frame_of(beat)
        for figures in caption_figures(words.parts[: words.shown], frame, words.past):
            assert not {ABSENT, UNTOLD} & set(figures.values()), (beat.title, figures)


def test_every_formula_typesets(lecture, qapp):
    for beat in lecture.beats:
        formulas = formulas_in(beat.caption)
        assert beat.caption.count("$") == sum(2 if tex.is_inline else 4 for tex in formulas)
        assert [fault for fault in map(fault_of, formulas) if fault] == []


def test_a_run_plays_for_a_few_seconds(lecture):
    for beat in lecture.beats:
        if beat.play_to is not None and beat.display.speed != "auto":
            assert 1.5 <= (beat.play_to - beat.run.step) / beat.display.speed <= 8, beat.title


def test_the_guide_names_every_lesson_and_view():
    guide = (Path(__file__).parents[2] / "docs/ideas.md").read_text(encoding="utf-8")
    assert [name for name in (*lessons(), *VIEWS) if f"`{name}`" not in guide] == []
