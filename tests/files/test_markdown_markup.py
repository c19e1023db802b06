"""Ordinary Quarto and Pandoc slides, and what is said about a file's mistakes."""

import pytest

from lrviz.core.words import InputError
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.markdown.syntax import plain_text
from tests.ui.lectures import block


@pytest.fixture
def seen(open_text):
    """The plain words of each beat of each scene, with the scene's title first."""

    def scenes(*arguments):
        lecture = open_text(*arguments).lecture
        return [
            [plain_text(beats[0].title, True), *(plain_text(beat.caption) for beat in beats)]
            for beats in map(lecture.beats_of, range(len(lecture.spans)))
        ]

    return scenes


@pytest.fixture
def mistakes(open_text):
    def told(text):
        with pytest.raises(InputError) as raised:
            open_text(text)
        return [line.removeprefix("w.md, line ") for line in str(raised.value).split("\n")]

    return told


@pytest.mark.parametrize(
    ("text", "beats"),
    [
        ("::: {.callout-tip}\n## Odds\nWords\n:::", ["Odds\nWords"]),
        ('::: {.callout-important title="Note"}\nWords\n:::', ["Note\nWords"]),
        ("::: {.callout-note title='The *hidden* layer'}\nWords\n:::", ["The hidden layer\nWords"]),
        ("::: callout-warning\nWords\n:::", ["Warning\nWords"]),
        ("> [!TIP]\n> Words", ["Tip\nWords"]),
        (
            ':::: columns\n::: {.column width="40%"}\n## Left\n:::\n::: column\nb\n:::\n::::',
            ["Left\nb"],
        ),
        ("a\n\n::: {.fragment .fade-in}\nb\n:::\n\n::: fragment\nc\n:::", ["a", "b", "c"]),
        ("It is [42]{.fragment}", ["It is", "42"]),
        ("- a\n- b {.fragment}", ["a", "b"]),
        ("> a\n>\n> . . .\n>\n> b", ["a", "b"]),
        ("a\n\\pause\nb", ["a", "b"]),
        ("::: incremental\n- a\n- b\n  :::\n- c", ["", "a", "b\nc"]),
        ('::: {.callout-tip collapse="true"}\nWords\n:::', ["", "Tip\nWords"]),
        ("$$\na\n- b\n$$ {#eq-cost}\n\nAfter", ["a\n- b\nAfter"]),
        ("$$a$$\n{#eq-cost}", ["a"]),
        ("### Small {#sec-a .unnumbered}\n\n### Other {-}", ["Small\nOther"]),
        ("The set {x=1}, {.5, .7} and {a, b}", ["The set {x=1}, {.5, .7} and {a, b}"]),
        (
            "Fisher[^iris] and[^b] ^[In place.]\n\n[^iris]: In 1936.\n[^b]: Two\n\n    parts.",
            ["Fisher¹ and² ³\n¹ In 1936.\n² Two\nparts.\n³ In place."],
        ),
        ("a<br>b <b>c</b> x<sup>2</sup> H~2~O", ["a\nb c x2 H2O"]),
        ("Text\n\n    $$\n    a\n    $$\n\n    words", ["Text\na\nwords"]),
        ("Text\n\n    x = a[1]\n\n    y = *b*", ["Text\nx = a[1]\n\ny = *b*"]),
        ("So:\n$$\na \\\\\n\nb\n$$", ["So:\na \\\\\nb"]),
        (r"\[ \text{if $y^{(i)} = 1$} \]", [r"\text{if $y^{(i)} = 1$}"]),
        (
            r"$\mbox{if $y^{(i)}$}$, $ odds $ and \[ a = b \] too",
            [r"\mbox{if $y^{(i)}$}, odds and a = b too"],
        ),
        (
            "\\begin{block}{Odds}\n\\begin{itemize}\n"
            "\\item a \\ldots\n\\item \\alpha\n\\end{itemize}\n\\end{block}",
            ["Odds\n• a …\n• α"],
        ),
        ("[TOC]\n\n==Key== if a == b == c ![](a b.png =40x) ![[c.png]]", ["Key if a == b == c"]),
        (
            "::: {.instructions .resolution .hide-logo .hidden-layer .footnotes}\nSeen\n:::",
            ["Seen"],
        ),
        ("Term\n: its meaning", ["Term\nits meaning"]),
        (
            r"\textbf{Bold} in C:\Users\data, with stats:::fit",
            [r"Bold in C:\Users\data, with stats:::fit"],
        ),
        ("A [link][home].\n\n[home]: https://example.org", ["A link."]),
        ("```{r fit, echo=TRUE}\n#| label: a\nglm(y ~ x)\n```", ["glm(y ~ x)"]),
        ("```{r solution}\nx\n```", ["x"]),
        ("````md\n```\n::: notes\n```\n````", ["```\n::: notes\n```"]),
    ],
)
def test_markup_is_read_as_its_own_programs_read_it(seen, text, beats):
    assert seen(f"## A{{.smaller}}\n\n{text}\n") == [["A", *beats]]


def test_captions_keep_their_structure_and_their_escapes(open_text):
    text = (
        "A \\*star\\*, &lt;b>, *em*, **strong**, ~~gone~~, `` a`b `` and [red]{.positive}"
        "  \nnext\n\n"
        "3. one\n4. two\n   - inner\n\n- loose\n\n- list\n\n> quoted\n\n"
        "| a | b |\n| :-: | --: |\n| x\\|y | 2 |"
    )
    assert open_text(f"## A\n\n{text}").lecture.beats[0].caption == text


@pytest.mark.parametrize(
    "options",
    [
        "incremental: true",
        "format:\n  revealjs:\n    incremental: true",
        "output:\n  ioslides_presentation:\n    incremental: yes\nparams:\n  day: !r Sys.Date()",
    ],
)
def test_front_matter_makes_lists_incremental(seen, options):
    text = (
        f"\n---\n# a comment\ntitle: Five\n{options}\n---\n\n# Part\n\n## A\n\n1. a\n1. b\n\n"
        "## B {.nonincremental}\n\n- c\n- d\n\n## C\n\n::: nonincremental\n- e\n- f\n:::"
    )
    assert seen(text, "deck.Rmd") == [
        ["Part", ""],
        ["A", "", "a", "b"],
        ["B", "c\nd"],
        ["C", "e\nf"],
    ]


@pytest.mark.parametrize(
    "top",
    [
        '---\ntitle: "Week 5: *odds*"\n---',
        "---\ntitle: >\n  Week 5:\n  odds\n...",
        "---\ntitle: Week 5: odds\n---",
        "% Week 5: odds\n% The group",
        "# Week 5: odds",
        "---\ntitle: 'Week 5: odds'\n---\n\n# Week 5: odds",
    ],
)
def test_the_title_is_found_however_it_is_given(open_text, top):
    lecture = open_text(f"{top}\n\n## A\n\nWords").lecture
    assert (lecture.title, [scene.title for scene in lecture.scenes]) == ("Week 5: odds", ["A"])


def test_a_footnote_goes_under_the_beat_that_cites_it_wherever_it_is_defined(seen):
    text = "## A\n\na[^x]\n\nb\n\n. . .\n\nc[^x]\n\n## B\n\nd[^y]\n\n[^x]: Ex.\n[^y]: Why."
    assert seen(text) == [["A", "a¹\nb\n¹ Ex.", "c¹"], ["B", "d¹\n¹ Why."]]


@pytest.mark.parametrize(
    ("markup", "named", "left"),
    [
        ("{{< video a.mp4 >}}", "{{< video >}}", ""),
        ("\\vspace{2em}", "\\vspace", ""),
        ("\\underline{kept}", "\\underline", "kept"),
        ("\\begin{tikzpicture}\n- a\n\\end{tikzpicture}", "\\begin{tikzpicture}", ""),
        ("```{=html}\n<p>a</p>\n```", "```{=html}", ""),
        ("```{mermaid}\na --> b\n```", "```{mermaid}", ""),
        ("<center>kept</center>", "<center>", "kept"),
        ("<style>\n.a { color: red }\n</style>", "<style>", ""),
        ("See [@fisher, p. 3]", "[@…]", "See"),
        ("See @fig-roc", "@fig-…", "See the figure"),
        ("+---+---+\n| a | b |\n+---+---+", "+---+", "a\u2003b"),
        ("It is `r 1 + 1`", "runs no code", "It is …"),
        ("{{template}}", "“template” is unknown", "…"),
    ],
)
def test_unsupported_markup_is_named_once_with_its_line_and_never_shown(
    open_text, markup, named, left
):
    opened = open_text(f"## A\n\n{markup}\n\n## B\n\n{markup}\n", "w.qmd")
    (remark,) = opened.manuscript.remarks
    assert remark.startswith("w.qmd, line 3: ")
    assert named in remark
    assert [plain_text(beat.caption) for beat in opened.lecture.beats] == [left, left]


@pytest.mark.parametrize(
    "definition",
    [
        "$$\\newcommand{\\x}{\\mathbf{x}}$$\n",
        "\\newcommand{\\x}{\\mathbf{x}}\n",
        "::: hidden\n$$\n\\newcommand{\\x}{\\mathbf{x}}\n$$\n:::\n",
        "---\nheader-includes:\n- \\newcommand{\\x}{\\mathbf{x}}\n---\n",
    ],
)
def test_a_macro_lasts_for_the_lecture_and_makes_no_scene(open_text, definition):
    (beat,) = open_text(f"{definition}\n## A\n\n$\\def\\y{{y}}\\x$ $\\y$").lecture.beats
    first, second = formulas_in(beat.caption, beat.macros)
    assert first.macros == "\\newcommand{\\x}{\\mathbf{x}}\n"
    assert second.macros == first.macros + "\\def\\y{y}\n"


def test_all_of_a_files_mistakes_are_told_at_once(mistakes):
    text = (
        "## A\n\n"
        + block('data = "blobs"; theta = [1, 2, 3]; height = "tall"; views = [“cost”]; l2 -1')
        + "\n$J = {{cots}}$ $\\frac{{ab}}{c} \\mathrm{{abc}}$ ![](lost.png)\n\n## B\n\n"
        + block('predict = [1, 2, 3]; optimizer = "adam"')
        + block('data = "lost.csv"')
        + block("solve = true; start = [1]")
        + ":::\n"
    )
    told = mistakes(text)
    assert [line.partition(":")[0] for line in told] == [
        "5",
        "6",
        "7",
        "8",
        "11",
        "11",
        "16",
        "17",
        "20",
        "26",
    ]
    says = ("“start”", "score, probability, odds, log-odds", "curly", "key = value", "“cost”")
    says += ("lost.png", "a value for each", "newton", "lost.csv", "closes nothing")
    assert [words for words, line in zip(says, told, strict=True) if words not in line] == []


@pytest.mark.parametrize(
    "text", ["::: a\n" * 500 + ":::\n" * 500, "*a " * 900 + " a*" * 900], ids="ab"
)
def test_deep_nesting_is_a_mistake_and_no_crash(mistakes, text):
    assert "nested too deep" in mistakes(text)[-1]


def test_a_mistake_is_not_told_again_as_the_later_ones_that_it_causes(mistakes):
    later = block("solve = true") + block("predict = [1, 2]")
    assert len(mistakes("## A\n\n" + block('dta = "blobs"') + later)) == 1


@pytest.mark.parametrize(
    "opener", ["<!--", "::: notes", '<aside class="notes">', "$$ x", "\\note{", "```r\n::: notes"]
)
def test_what_is_never_closed_is_a_mistake_at_its_line(mistakes, opener):
    (told,) = mistakes(f"## A\n\n{opener}\nprivate\n\n## B\n")
    assert told.startswith("3: ")
    assert "never closed" in told
