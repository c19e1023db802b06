"""Lectures written as text."""

import json
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from lrviz.cli import main
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import InputError
from lrviz.files.lectures.reader import decode
from lrviz.files.lectures.writer import encode
from lrviz.files.markdown import reader
from lrviz.files.markdown.block import Keys
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.markdown.syntax import plain_text
from lrviz.files.opening import open_lecture, open_lesson
from tests.core.oracles import overlapping, survey_text

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "docs/example/week5.md"
X, Y = overlapping(m=40)


def block(*lines):
    return "```lrviz\n" + "\n".join(lines) + "\n```\n"


def beats(*blocks):
    return "## A\n\n" + "\n. . .\n\n".join(block(*lines.split("; ")) for lines in blocks)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "talk"
    folder.mkdir()
    rows = "".join(f"{a},{b},{y}\n" for (a, b), y in zip(X.tolist(), Y.tolist(), strict=True))
    (folder / "exams.csv").write_text("a,b,y\n" + rows)
    return folder


@pytest.fixture
def opening(folder):
    def open_text(text, encoding="utf-8"):
        (folder / "w.md").write_bytes(text.encode(encoding))
        return open_lecture(folder / "w.md")

    return open_text


@pytest.fixture
def read(opening):
    return lambda *arguments: opening(*arguments).lecture


QUESTION = f"""# Week 5

## Where would you draw the line?

{block('data = "exams.csv"', 'views = ["boundary"]', 'show = ["points"]')}
Each point is an applicant.

. . .

{block('show = ["points", "boundary", "mistakes"]', "solve = true")}
The best line gets {{{{accuracy}}}} right.

::: notes
Ask for a show of hands first.
:::
"""


def solution(**options):
    model = LogisticRegression(**{"C": np.inf, "tol": 1e-12} | options).fit(X, Y)
    return approx([*model.intercept_, *model.coef_[0]], abs=1e-5)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_question_and_then_its_answer(read, encoding, newline):
    lecture = read(QUESTION.replace("\n", newline), encoding)
    question, answer = lecture.beats
    assert (lecture.title, len(lecture.spans)) == ("Week 5", 1)
    assert lecture.words[:3] == (
        "Where would you draw the line?",
        ("Each point is an applicant.", "The best line gets {{accuracy}} right."),
        1,
    )
    assert any("show of hands" in note for note in lecture.notes.parts)
    assert question.display.visible == answer.display.visible == ("boundary",)
    marks = ("points", "boundary", "mistakes", "field", "equation", "J", "status", "legend")
    shown = [[mark for mark in marks if beat.display.shows(mark)] for beat in lecture.beats]
    assert shown == [["points", "legend"], ["points", "boundary", "mistakes", "legend"]]
    assert (question.run.step, question.display.shows_model) == (0, False)
    assert answer.run.theta == solution()


def test_a_block_changes_only_what_it_names(read):
    first, second, third, fourth = read(
        beats('data = "exams.csv"; l2 = 2; solve = true', "l2 = 5", 'views = "roc"', 'data = "xor"')
    ).beats
    assert (first.run.theta, second.run.theta) == (solution(C=1 / 2), solution(C=1 / 5))
    assert (len(first.display.visible), third.run) == (3, second.run)
    assert (fourth.setup.model.strength, fourth.setup.model.features) == (5, "poly2")
    assert (fourth.display.visible, fourth.run.segment.cause) == (("roc",), "solve")


def test_beats_step_play_pin_and_start_again(read):
    start, step, play, rest, pinned, whole = read(
        beats(
            "points = [[1, 0], [2, 1], [3, 0], [4, 1]]; "
            "start = [0, 0]; rate = 0.5; no-scale = true",
            *("play = 1", "play = 9", 'views = "cost"'),
            *("pin = true; rate = 0.1", 'optimizer = "newton"; play = true'),
        )
    ).beats
    assert (start.run.theta.tolist(), start.setup.descent.scale) == ([0, 0], False)
    assert (step.play_to, step.run.theta) == (None, approx([0, 0.125]))
    assert [(b.run.step, b.play_to) for b in (play, rest, pinned)] == [
        (1, 10),
        (10, None),
        (0, None),
    ]
    assert (pinned.pinned[0].step, pinned.pinned[0].setup.descent.rate) == (10, 0.5)
    assert Trainer().played(whole).run.theta == approx([-2.270461, 0.908184], abs=1e-6)


def test_steps_stands_so_that_settings_can_be_compared(read):
    slow, quick = read(beats('data = "blobs"; steps = 7; rate = 0.1', "rate = 1")).beats
    assert [(beat.run.step, len(beat.run.segments)) for beat in (slow, quick)] == [(7, 1)] * 2
    assert np.array_equal(slow.run.reset().theta, quick.run.reset().theta)


def test_points_names_cases_and_the_window(read):
    first, second = read(
        beats(
            'points = [[1, "no"], [8, "yes"]]; axes = "size"; window = [0, 9]; predict = 4.5',
            'add = [[30, "yes"]]; names = ["benign", "malignant"]; select = 3; predict = []',
        )
    ).beats
    assert (first.setup.data.inputs, first.cases.tolist()) == (("size",), [[4.5]])
    assert first.display.limits[:2] == (0, 9)
    data = second.setup.data
    assert (data.x.ravel().tolist(), data.classes) == ([1, 8, 30], ("benign", "malignant"))
    assert (second.display.limits[1] > 30, second.selected, len(second.cases)) == (True, 2, 0)


def test_marks_are_revealed_and_hidden_in_one_view_or_all(read):
    none, one, other, every = (
        beat.display
        for beat in read(
            beats(
                'data = "blobs"; hide = "model"',
                'reveal = ["sigmoid.curve", "lambda"]',
                'hide = ["boundary.points"]; reveal = "contours"',
                'show = "all"',
            )
        ).beats
    )
    assert (none.shows("points"), none.shows("curve"), none.shows("table")) == (True, False, False)
    assert (one.shows("curve", "sigmoid"), one.shows("curve", "boundary")) == (True, False)
    assert (one.shows("field"), one.settings) == (False, ("lambda",))
    assert (other.shows("points", "boundary"), other.shows("points", "sigmoid")) == (False, True)
    assert (other.contours, every.hidden, every.settings) == (True, (), ())


NOTES = r"""---
title: "Notes on J"
author: A lecturer
---

Some words first. <!-- inline -->

# Part one {#sec-one}

## The cost {.smaller}
<!-- private:
the exam asks this -->
$$
a
- b
$$

```python
## not a heading
. . .
```

![A plot](https://example.org/a.png) ![Lost](lost.png) {{template}}

### Smaller heading

---

More.

::: {.incremental}
1. one
1. two
   - within
:::
"""


def test_ordinary_notes_open_as_they_are(opening):
    opened = opening(NOTES)
    lecture = opened.lecture
    assert lecture.title == "Notes on J"
    assert [scene.title for scene in lecture.scenes] == ["", "Part one", "The cost", ""]
    assert all(not beat.display.visible for beat in lecture.beats)
    caption = lecture.scenes[2].caption
    assert ("exam asks" in caption, "## not a heading\n. . ." in caption) == (False, True)
    assert "### Smaller" in caption
    assert [beat.caption for beat in lecture.beats_of(3)] == [
        "More.",
        "1. one",
        "2. two\n   - within",
    ]
    assert [remark[:27] for remark in opened.manuscript.remarks] == [
        "w.md, line 23: lrviz fetche",
        "w.md, line 23: There is no ",
        "w.md, line 23: “template” i",
    ]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (block('data = "blobs"', "slove = true"), 5, "Is it “solve”"),
        (block("data = blobs"), 4, "as in data = "),
        (block('data = "blobs"', 'views = ["bondary"]'), 5, "Is it “boundary”"),
        (block('data = "blobs"', "", 'show = ["pionts"]'), 6, "Is it “points”"),
        (block('data = "blobs"', "l2 = -1"), 5, "l2: '-1' is not a number from 0"),
        (block('data = "blobs"', 'solve = "yes"'), 5, "solve: Expected `bool"),
        (block('data = "blobs"', 'features = "cubic"'), 5, "invalid choice"),
        (block('data = "blobs"', "start = [1, 2]"), 5, "θ has 3"),
        (block('data = "blobs"', "predict = [1, 2, 3]"), 5, "a value for each"),
        (block('data = "blobs"', "window = [1, 0]"), 5, "left, right"),
        (block('data = "blobs"', 'positive = "2"'), 5, "“2” is unknown"),
        (block("l2 = 1", 'data = "nothing.csv"'), 5, "no file “nothing.csv”"),
        (block('data = "exams.csv"', 'label = "result"'), 5, "result"),
        (block("solve = true"), 4, "nothing to train"),
        (block('copy = "sigmoid"', "scene = 40"), 5, "has only"),
        (block('copy = "w.md"'), 4, "without end"),
        (block('data = "blobs"') + "\nIt gets\n{{acuracy}}.", 8, "Is it “accuracy”"),
        (block('data = "blobs"') + "\n![](lost.png)", 7, "no image"),
        ('```lrviz\ndata = "blobs"\n\n## B\n', 3, "never closed"),
        (block('goal = "accuracy is good"'), 4, "a figure, a sign and a number"),
        (block('goal = "__import__(1) > 0"'), 4, "a figure, a sign and a number"),
        (block('goal = "acuracy >= 90 %"'), 4, "Is it “accuracy”?"),
        (block('goal = "cost < 1"', 'allow = "wieghts"'), 5, "Is it “weights”?"),
        (block('goal = "accuracy >= 90"'), 4, "write %"),
        (block('hint = "Turn it"'), 4, "::: hint"),
        (block('allow = "weights"'), 4, "Only a goal"),
        (block('data = "blobs"', "psi = [1, 0, 0]"), 5, "Only softmax"),
        (block('data = "iris"', "psi = [1, 0]"), 5, "3 numbers"),
        (block('data = "blobs"', "landscape = [1, 3]"), 5, "from 0 to 2"),
        (block("camera = [0, 120]"), 4, "camera"),
        (block("landscape-window = [1, 0, 0, 1]"), 4, "left, right"),
        ("::: notes\nprivate\n\n## B\n", 3, "never closed"),
    ],
)
def test_a_mistake_names_its_line(read, text, line, says):
    with pytest.raises(InputError, match=f"^w.md, line {line}: ") as raised:
        read("## A\n\n" + text)
    assert says in str(raised.value)


def test_only_files_in_or_below_its_folder_are_read(read, folder):
    outside = folder.parent / "private.csv"
    outside.write_bytes((folder / "exams.csv").read_bytes())
    (folder.parent / "private.png").write_bytes(b"secret")
    names = ["../private.csv", outside.as_posix(), "below/../../private.csv"]
    try:
        (folder / "link.csv").symlink_to(outside)
        names += ["link.csv"] if (folder / "link.csv").is_symlink() else []
    except OSError:  # Windows may not allow links
        pass
    for text in [*(block(f'data = "{name}"') for name in names), block("") + "![](../private.png)"]:
        with pytest.raises(InputError, match="outside the lecture's folder"):
            read(text)
    (folder / "below").mkdir()
    outside.rename(folder / "below/ok.csv")
    assert len(read(block('data = "below/ok.csv"')).on_screen.setup.data) == 40


def test_skipped_rows_are_told_of(opening, folder):
    with (folder / "exams.csv").open("a") as table:
        table.write("1,,0\n")
    (remark,) = opening(QUESTION).manuscript.remarks
    assert remark.startswith("w.md, line 6: Rows used: 40. Skipped")


def test_a_scene_is_copied_from_a_lesson_or_a_lecture(read, folder):
    (folder / "old.lrviz").write_bytes(encode(read(QUESTION)))
    lecture = read(
        "## Mine\n" + block('copy = "sigmoid"', "scene = 2") + "And more.\n\n. . .\n\n"
        + block("l2 = 3") + "\n---\n" + block('copy = "old.lrviz"')
    )  # fmt: skip
    *first, source = open_lesson("sigmoid").lecture.beats_of(1)
    *earlier, copied, later = lecture.beats_of(0)
    assert [beat.caption for beat in earlier] == [beat.caption for beat in first]
    assert (copied.title, copied.caption) == ("Mine", f"{source.caption}\n\nAnd more.")
    assert (copied.display, copied.run.theta.tolist()) == (
        source.display,
        source.run.theta.tolist(),
    )
    assert (later.caption, later.setup.model.strength) == ("", 3)
    assert [beat.title for beat in lecture.beats_of(1)] == ["Where would you draw the line?"] * 2


def test_the_positive_class_stays_while_the_data_does(read):
    first = 'data = "breast-cancer"; positive = "benign"'
    lecture = read(beats(first, 'x = ["worst nucleus area"]', 'data = "iris"', first[:22]))
    assert [b.chosen_name for b in lecture.beats] == ["benign", "benign", "virginica", "malignant"]


def test_show_leaves_hidden_furniture_hidden_and_turns_the_extras_off(read):
    first, second = read(beats('hide = "title"; reveal = "pull"', 'show = "boundary"')).beats
    assert [first.display.shows(mark) for mark in ("title", "pull", "residuals")] == [0, 1, 0]
    assert [second.display.shows(mark) for mark in ("title", "pull", "boundary")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("goal", "answer", "remark"),
    [
        ("Test accuracy ＞ 90％", "", "no test-accuracy yet"),
        ("accuracy > 1 %", "", "before anything is done"),
        ("J < .001", "solve = true", "does not meet"),
    ],
)
def test_a_challenge_that_cannot_work_is_remarked_on(opening, goal, answer, remark):
    text = beats(f'data = "blobs"; goal = "{goal}"') + f"\n::: solution\n{block(answer)}So.\n:::\n"
    opened = opening(text)
    assert opened.lecture.beats[-1].is_answer
    assert [remark in each for each in opened.manuscript.remarks] == [True]


def test_z_scores_and_psi(read):
    plain, scored, shifted, referred = read(
        beats('data = "iris"', "z-score = true", "psi = [1, 2, 3]", 'psi = "setosa"')
    ).beats
    x = plain.setup.data.x
    assert scored.setup.data.x == approx((x - x.mean(axis=0)) / x.std(axis=0))
    assert shifted.run.theta == approx(scored.run.theta - (1, 2, 3))
    assert referred.run.theta == approx(scored.run.theta - scored.run.theta[0])


def test_a_change_of_words_keeps_every_run(opening, folder):
    opened = opening(QUESTION)
    (folder / "w.md").write_text(QUESTION.replace("applicant", "candidate"))
    again = opened.manuscript.read()
    assert [beat.run for beat in again.beats] == [beat.run for beat in opened.lecture.beats]
    assert "candidate" in again.beats[0].caption


def test_past_the_limits_it_is_refused(read):
    with pytest.raises(InputError, match="over 1 MB"):
        read("word " * 220_000)
    with pytest.raises(InputError, match="2,000 beats"):
        read("## A\n" * (reader.MAX_BEATS + 1))


def test_fit_and_export_take_a_scenes_last_beat(opening, folder, capsys):
    opening("## Title\n\n" + beats('data = "exams.csv"', "l2 = 4; solve = true"))
    path, weights = str(folder / "w.md"), folder / "weights.csv"
    assert main(["fit", path, "--scene", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["theta"] == solution(C=1 / 4)
    assert main(["export", path, "--scene", "2", "--table", "weights", "-o", str(weights)]) == 0
    assert np.loadtxt(weights, delimiter=",", skiprows=1, usecols=1, encoding="utf-8") == solution(
        C=1 / 4
    )
    assert main(["fit", path, "--scene", "1"]) == 2
    assert "page of text" in capsys.readouterr().err
    assert main(["fit", path, "--json"]) == 0, "with no --scene, the first that has data"


def test_the_example_has_twelve_scenes_and_saves_whole():
    opened = open_lecture(EXAMPLE)
    again = decode(encode(opened.lecture), "week5")
    assert (len(again.spans), opened.manuscript.remarks) == (12, [])
    original, kept = (
        [(part.tag, part.attrib) for part in ElementTree.fromstring(drawing).iter()]
        for drawing in (
            EXAMPLE.with_name("pipeline.svg").read_bytes(),
            again.beats_of(2)[0].images[0].content,
        )
    )
    assert kept == original


def test_the_manual_has_every_key():
    manual = (ROOT / "docs/markdown.md").read_text(encoding="utf-8")
    assert [key for key in Keys.__struct_encode_fields__ if f"`{key}" not in manual] == []


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_mutated_lecture_is_refused_with_its_line_or_saves(read):
    keys = [*Keys.__struct_encode_fields__, "x", "l2", "start", "steps", "rate", "holdout", "speed"]
    values = [
        *(
            "true",
            "false",
            "0",
            "1",
            "3",
            "-1",
            "0.5",
            "1e99",
            "nan",
            "inf",
            '""',
            '"all"',
            '"xor"',
        ),
        *("[]", "[[]]", "[1, 2]", "[[1, 2, 1]]", '["a", "b"]', '[["a"]]', "{a = 1}", "2020-01-01"),
    ]
    lines, refused = QUESTION.split("\n"), 0
    for seed in range(400):
        chance, text = random.Random(seed), list(lines)
        for _ in range(2):
            text.insert(chance.choice([6, 16]), f"{chance.choice(keys)} = {chance.choice(values)}")
        if seed % 2:
            text = list(lines)
            text[chance.randrange(len(text))] = chance.choice(
                ["", "```", ":::", "---", "$$", "<!--"]
            )
        try:
            lecture = read("\n".join(text))
        except InputError as error:
            refused += 1
            assert str(error).startswith("w.md, line "), text
        else:
            assert len(decode(encode(lecture), "saved").beats) == len(lecture.beats)
    assert 150 < refused < 350


@pytest.mark.parametrize(
    "private",
    [
        "::: Notes\nSECRET\n:::",
        "::: note\nSECRET\n:::",
        "::: {.content-hidden}\nSECRET\n:::",
        "Seen <!-- SECRET --> and <!-- SECRET\n\n## SECRET -->",
        "## B <!-- SECRET -->",
        '## SECRET {visibility="hidden"}\n\nSECRET',
        "## SECRET {.hidden}",
    ],
)
def test_what_the_writer_kept_back_is_never_shown(read, private):
    lecture = read(f"## A\n\n`<!-- code -->`\n\n{private}\n\n## Z\n\nEnd")
    shown = "".join(beat.title + beat.caption for beat in lecture.beats)
    assert ("SECRET" in shown, "<!-- code -->" in shown, shown[-4:]) == (False, True, "ZEnd")


def test_a_long_page_of_notes_goes_on_under_its_title_and_keeps_headings_with_their_words(read):
    parts = [f"### Part {n}\n\n{'Some words. ' * 11}The end.\n\n$$x_{n}$$" for n in range(9)]
    lecture = read("## Long\n\n" + "\n\n".join(parts))
    assert [scene.title for scene in lecture.scenes] == ["Long"] * 5
    assert all(beat.caption.startswith("### Part") for beat in lecture.beats)
    assert "\n\n".join(beat.caption for beat in lecture.beats) == "\n\n".join(parts)


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"A \(h_\theta\) and $ x + y $", [r"h_\theta", "x + y"]),
        ("\\[\na = 1\n\\]", ["a = 1"]),
        (r"$\text{if $x$}$ or $y$", [r"\text{if $x$}", "y"]),
        ("| a | b |\n|-|-|\n| $P(y|x)$ | 2 |", ["P(y|x)"]),
        ("设 $ x $ 为输入，$ f(x) $、$ 0.5 $ 或 $\\theta $。", ["x", "f(x)", "0.5", r"\theta"]),
        ("It costs 5 $ or 10 $ each, in US$ and $x$", ["x"]),
        ("| 5 $ | 10 $ |\n|-|-|\n| 1 | 2 |", []),
        ("So $$\na\n- b\n$$ and $$\nc\n=\nd\n$$", ["a\n- b", "c\n=\nd"]),
        ("$$\na = 70% % private\n\n+ b\n$$", ["a = 70% \n\n+ b"]),
        (r"$ 5 + tax or $ 10, see \[1\]", []),
    ],
)
def test_formulas_are_found_as_notebooks_write_them(text, formulas):
    assert [tex.latex for tex in formulas_in(text)] == formulas


def test_a_footnote_stays_on_the_page():
    assert plain_text("Fisher[^1]\n\n[^1]: Iris") == "Fisher¹\n¹ Iris"


def test_a_block_chooses_the_slice_and_switches_inputs_off(read, folder):
    (folder / "survey.csv").write_text(survey_text())
    first, second = read(
        beats(
            'data = "survey.csv"; all = true; without = ["floor"]; reference = ["town=Oslo"]',
            'plane = ["pay"]; hold = {town = "Lyon", age = 55}; predict = [40, "Bonn", 30, 1]',
        )
    ).beats
    assert (first.setup.model.inputs_off, first.setup.reference(1)) == ((3,), 2)
    assert (second.slice.axes, second.slice.values[:2].tolist()) == ((2,), [55, 1])
    assert second.cases.tolist() == [[40, 0, 30, 1]]
