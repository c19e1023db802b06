"""What a writer keeps back is in no class's copy, and what they do not is in every one."""

import re

import pytest

from lrviz.core.run.class_copy import Extras, class_copy
from lrviz.core.run.scene import Ink
from lrviz.core.words import InputError
from lrviz.files.lectures.reader import decode
from lrviz.files.lectures.writer import encode
from lrviz.files.markdown.syntax import plain_text
from tests.private_words import lecture_with_secrets
from tests.ui.lectures import block


def marked_words(text):
    return set(re.findall(r"(?:SECRET|SEEN)\w*", text))


def shown(lecture, **extras):
    beats = class_copy(lecture, Extras(**extras)).beats
    return " ".join(plain_text(text) for b in beats for text in (b.title, b.caption, b.notes))


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_no_private_word_is_in_the_copy_and_every_public_one_is_shown(open_text, first_seed):
    for seed in range(first_seed, first_seed + 100):
        text = lecture_with_secrets(seed)
        lecture = open_text(text).lecture
        public = {word for word in marked_words(text) if word.startswith("SEEN")}
        assert marked_words(encode(class_copy(lecture, Extras())).decode()) == public, seed
        assert marked_words(shown(lecture)) == public, seed
        assert not re.search(r":::|\$\$|\{[.#]|<[a-z!/]", shown(lecture, notes=True, answers=True))


@pytest.mark.parametrize(
    "text",
    [
        "- SEEN\n::: notes\nSECRET\n:::",
        "- SEEN\n  ::: notes\nSECRET\n:::",
        "- SEEN\n\n        ::: notes\n        SECRET\n        :::",
        "SEEN\n      ::: notes\n      SECRET\n      :::",
        "SEEN\n\n：：： 备注\nSECRET\n：：：",
        'SEEN <aside class="notes">SECRET\n\n- SECRET</aside>',
        '<section>\n\n    <aside class="notes">\n    SECRET\n    </aside>\n\nSEEN',
        '<div class="notes"><div>SECRET</div>SECRET</div> SEEN',
        "SEEN\n\n::: notes\nSECRET[^a]\n:::\n\n[^a]: SECRET",
        "SEEN\n\n    words [SECRET]{.notes}",
        "SEEN\n\n\\note{\n- SECRET\n\n- SECRET\n}",
        "SEEN ![a [SECRET]{.notes}](lost.png)",
    ],
)
def test_notes_are_notes_however_they_are_indented_or_written(open_text, text):
    lecture = open_text(f"## A\n\n{text}\n").lecture
    assert marked_words(shown(lecture)) == {"SEEN"}
    assert "SECRET" in lecture.beats[0].notes


@pytest.mark.parametrize(
    ("top", "is_shown"),
    [
        ("", True),
        ("---\nexecute:\n  echo: false\n---", False),
        ("---\nknitr:\n  opts_chunk:\n    include: false\n---", False),
        ("---\nformat: revealjs\n---", False),
        ("---\nformat:\n  revealjs:\n    echo: true\n---", True),
        (
            "```{r setup, include=FALSE}\nknitr::opts_chunk$set(fig.dim = c(3, 4), echo = F)\n```",
            False,
        ),
    ],
)
def test_a_cell_with_no_option_of_its_own_follows_the_documents(open_text, top, is_shown):
    cells = (
        "```{r}\nusual\n```\n\n```{r}\n#| echo: true\nasked\n```\n\n```{r, echo=key}\nSECRET\n```"
    )
    words = shown(open_text(f"{top}\n\n## A\n\n{cells}", "w.qmd").lecture).split()
    assert words == ["A", *["usual"] * is_shown, "asked"]


@pytest.mark.parametrize(
    "text",
    [
        "    ```{r, include=FALSE}\n    SECRET\n    ```",
        "\twords <!-- SECRET -->",
        "```{solution}\nSECRET\n```",
        '```{block, type="solution"}\nSECRET\n```',
        "> [!NOTE]- Solution\n> SECRET",
        "> [!answer]\n> SECRET",
        "\\iffalse\n\n## SECRET\n\\fi",
        "%% SECRET %%\n[//]: # (SECRET)",
        "$$ x^2% SECRET\n+ 1 $$",
        "## Worked {.answer}\n\nSECRET\n\n---\n\nSECRET",
    ],
)
def test_other_ways_to_keep_words_back_are_honoured(open_text, text):
    lecture = open_text(f"## A\n\nWords.\n\n{text}\n\n## SEEN\n").lecture
    assert marked_words(encode(class_copy(lecture, Extras())).decode()) == {"SEEN"}


def test_a_cell_that_is_indented_into_a_paragraph_is_a_mistake(open_text):
    with pytest.raises(InputError, match=r"line 2: .*indented"):
        open_text("Words\n    ```{r, echo=FALSE}\n    SECRET\n    ```")


def test_a_near_spelling_is_private_and_is_remarked_on(open_text):
    opened = open_text("## A\n\n::: answers\nSECRET\n:::\n\n::: notice\nSEEN\n:::")
    assert marked_words(shown(opened.lecture)) == {"SEEN"}
    assert "Answer: SECRET" in shown(opened.lecture, answers=True)
    assert opened.manuscript.remarks == ["w.md, line 3: “answers” is taken to mean “answer”."]


ANSWERED = (
    "## A\n\n"
    + block('data = "blobs"; start = [0, 0, 0]; views = "boundary"')
    + f"Ask.\n\n::: answer\n{block('solve = true')}## Worked\n\n---\n\nSo.\n:::\n\n"
    + "::: notes\nA note.\n:::\n\nDue on Friday.\n\n. . .\n\n"
    + block('views = "cost"')
)


def test_words_after_an_answer_are_public_and_a_handout_shows_them_unanswered(open_text):
    lecture = open_text(ANSWERED).lecture
    assert [beat.is_answer for beat in lecture.beats] == [False, True, False, False]
    assert [beat.run.theta.any() for beat in lecture.beats] == [False, True, True, True]
    for each in (lecture, decode(encode(lecture), "saved")):
        copy = class_copy(each, Extras()).beats
        assert [beat.caption for beat in copy] == ["Ask.", "Due on Friday.", ""]
        assert [beat.run.theta.any() for beat in copy] == [False, False, False]
        assert copy[-1].display.visible == ("cost",)


def test_a_run_after_an_answer_is_played_in_a_handout_from_before_the_answer(open_text):
    *_, last = class_copy(open_text(ANSWERED + block("play = 30")).lecture, Extras()).beats
    assert (last.run.theta.any(), last.play_to) == (False, 30)


def test_ink_on_an_answer_is_not_in_the_beats_after_it(open_text):
    question, answer = (Ink("words", ((x, x),)) for x in (0.1, 0.2))
    lecture = open_text(ANSWERED).lecture.with_ink(question).at(1).with_ink(answer)
    assert class_copy(lecture, Extras()).beats[-1].ink == (question,)
    assert class_copy(lecture, Extras(answers=True)).beats[-1].ink == (question, answer)


def test_a_copied_answer_and_a_copy_within_an_answer_stay_answers(open_text):
    open_text(ANSWERED.partition("::: notes")[0], "other.md")
    copy = block('copy = "other.md"')
    first = open_text(f"## A\n\n{copy}SEEN\n\n## B\n\n{{{{theta}}}}").lecture
    assert shown(first).split() == ["A", "Ask.", "A", "SEEN", "B", "{{theta}}"]
    assert not any(beat.run.theta.any() for beat in class_copy(first, Extras()).beats)
    assert "Ask." not in shown(open_text(f"## A\n\n::: answer\n{copy}:::").lecture)
