"""Saving and opening lectures. The files in data/ must open for ever: never write them again."""

import io
import json
import random
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
from pytest import approx

from lrviz.core.model.setup import Descent, Model
from lrviz.core.run.frame import Frame
from lrviz.core.run.goal import Goal
from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Display, Image, Ink, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.solver.optimisers import OPTIMISERS
from lrviz.core.words import InputError
from lrviz.files.lectures.reader import decode, read_lecture
from lrviz.files.lectures.schema import StoredDescent, StoredDisplay, StoredModel
from lrviz.files.lectures.settings import program_fields
from lrviz.files.lectures.writer import encode, write_lecture
from lrviz.files.markdown.syntax import parsed, plain_text
from tests.core.oracles import TOY, monomials, overlapping, plain, setup_of, started, textbook

VERSION_1 = Path(__file__).parent / "data" / "version1.lrviz"

pytestmark = pytest.mark.filterwarnings("error")


def reopened(run):
    return decode(encode(Lecture((Scene(run),))), "talk").on_screen.run


def contents(run):
    """All that a run holds, as plain values."""

    found = [run.step, run.last, plain(run.state)]
    for segment, (first, costs) in zip(run.segments, run.curves(), strict=True):
        setup, data = segment.setup, segment.setup.data
        kept = segment.record.checkpoints_to(len(costs) - 1)
        found += [first, costs.tolist(), plain(segment.start), [(n, plain(s)) for n, s in kept]]
        found += [segment.cause, setup.model, setup.descent]
        found += [data.x.tolist(), data.y.tolist(), data.holdout_ranks.tolist()]
        found += astuple(replace(data, blocks=()))
    return found


def whole(lecture):
    beats = (*lecture.beats, lecture.on_screen)
    return [lecture.title, lecture.position, *map(whole_beat, beats)]


def whole_beat(beat):
    return [
        replace(beat, run=None, pinned=(), unanswered=None),
        *map(contents, (beat.run, *beat.pinned)),
        beat.unanswered and whole_beat(beat.unanswered),
    ]


def eventful(classes, optimizer):
    """Two edits, a long last segment, and the cursor short of the end."""
    trainer, setup = Trainer(), setup_of(*overlapping(classes), holdout=20)
    run = trainer.seek(started(setup, optimizer=optimizer, start="wrong"), 9)
    run = trainer.seek(run, 5)
    run = trainer.seek(run.edited(run.setup.with_data(setup.data.erased([1]))), 8)
    run = run.edited(run.setup.with_model(features="poly2", strength=0.1))
    last = 12 if optimizer == "newton" else 300
    return trainer.seek(trainer.seek(run, last), last - 1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("optimizer", OPTIMISERS)
def test_going_on_after_opening_is_as_if_it_had_never_closed(classes, optimizer):
    run = eventful(classes, optimizer)
    opened = reopened(run)
    assert contents(opened) == contents(run)
    for step in (run.step + 20, run.step - 2, 6, 0, 8):
        run, opened = Trainer().seek(run, step), Trainer().seek(opened, step)
        assert contents(opened) == contents(run)


def test_runs_that_ended_badly_or_never_began_open_again():
    toy, trainer = setup_of(TOY, [0, 0, 1, 1], strength=10), Trainer()
    run = trainer.seek(started(toy), 3)
    lone = run.edited(toy.with_data(toy.data.erased([0, 1])))
    for saved in (
        started(toy),
        lone,
        lone.edited(toy.with_data(toy.data.erased([0, 1, 2, 3]))),
        trainer.solve(started(toy)),
        trainer.seek(started(toy, optimizer="momentum", rate=20, scale=False), 99),
        trainer.seek(started(toy, [0, 1e100], optimizer="momentum", rate=1e5), 99),
        trainer.seek(started(setup_of(TOY, [0, 0, 1, 1]), rate=1e100), 9),
    ):
        assert contents(reopened(saved)) == contents(saved)


def test_scenes_share_their_points_in_the_file():
    setup = setup_of(*overlapping(m=20_000))
    edits = [setup.with_data(setup.data.moved(0, (move, 0))) for move in range(5)]
    one, five = (len(encode(Lecture(tuple(map(Scene.of, edits[:n]))))) for n in (1, 5))
    assert five < 1.3 * one


def test_a_version_1_file_opens_with_every_field():
    lecture = read_lecture(VERSION_1)
    first, second = lecture.scenes
    assert (lecture.title, lecture.position) == ("Week 3", 1)
    assert (first.title, first.caption, first.play_to) == ("One step", "Watch $J$ fall. 看", 3)
    data = first.setup.data
    assert (data.inputs, data.classes, data.label) == (("hours",), ("fail", "pass"), "result")
    assert (data.name, data.credit) == ("Four students", "Made up")
    assert (data.x.ravel().tolist(), data.y.tolist()) == (TOY, [0, 1, 0, 1])
    assert data.holdout_ranks.tolist() == [61, 61, 23, 23]
    assert first.setup.descent == Descent(rate=0.5, scale=False, start="zeros")
    assert (first.run.step, first.run.last, *first.run.theta) == approx((1, 3, 0, 0.125))
    assert first.run.segment.record.costs[0, 0] == approx(np.log(2))

    views, enlarged = ("boundary", "roc", "cost"), ("boundary", "cost")
    assert second.display == Display(
        views, enlarged, (-4, 6, -3, 1), False, True, True, 0.25, "w", 3, (1, 2), True, 12.5
    ).with_marks(["band", "baseline"], False)
    run = second.run
    assert run.setup.model == Model(
        "squares",
        monomials((0, 2)),
        "softmax",
        1,
        strength=0.5,
        penalise_intercepts=True,
        holdout=30,
    )
    assert run.setup.descent == Descent("momentum", momentum=0.8, seed=5)
    assert [(s.first, len(s.setup.data)) for s in run.segments] == [(0, 15), (4, 16)]
    assert [s.cause for s in run.segments] == ["edit", "solve"]
    assert [costs.shape for _, costs in run.curves()] == [(5, 2), (6, 2)]
    assert run.segment.record.costs[2, 0] == approx(textbook(run.setup, run.theta)[0])
    fresh = Trainer().seek(started(run.segments[0].setup, start="wrong"), 4)
    fresh = Trainer().seek(fresh.edited(run.setup), 6)
    assert np.array(plain(fresh.state)) == approx(np.array(plain(run.state)))
    assert plain(run.segment.record.checkpoints[1][1]) == plain(run.state)

    (pinned,) = second.pinned
    assert (pinned.setup.model.loss, pinned.segment.start.theta.tolist()) == ("squared", [1, -1])
    assert pinned.setup.descent == Descent("minibatch", batch=2, start="given")
    assert (len(lecture.on_screen.setup.data), lecture.on_screen.display.speed) == (0, "max")


def test_version_1_runs_go_on_as_they_did_in_the_release_that_wrote_them():
    """Each caption holds what commit 18b0a41 worked out for its scene."""
    scenes = read_lecture(VERSION_1.with_stem("version1-optimisers")).scenes
    assert len(scenes) == 10
    for scene in scenes:
        then = json.loads(plain_text(scene.caption))
        assert Frame.of(scene, Trainer()).numbers.cost == approx(then["J"], rel=1e-12)
        for step, theta in then["theta"].items():
            assert Trainer().seek(scene.run, int(step)).theta.ravel() == approx(theta, abs=1e-9)
        assert Trainer().seek(scene.pinned[0], 5).theta.ravel() == approx(then["pinned"], abs=1e-9)


def test_a_version_2_file_opens_with_its_plain_text_still_plain():
    """Commit 36e2fc3 wrote it."""
    content = VERSION_1.with_stem("version2").read_bytes()
    first, second = decode(content, "talk").scenes
    assert first.display.hidden == ("field", "grid", "band", "baseline")
    assert second.setup.model.strength == 0.5
    assert plain_text(first.title, one_line=True) == "a*b*c <i>"
    pieces = [(leaf.type, leaf.content) for leaf in parsed(first.caption) if leaf.content]
    assert pieces == [
        ("text", r"# 1 is x_1_ * y * [z](u) {{cost}} &amp; \* `a`"),
        ("text", "- not a list"),
        ("text", "1. nor this"),
        *(("formula", "a_1*b_2*"), ("text", " and  "), ("text", "bold"), ("text", " , ")),
        *(("text", "试："), ("text", "拖"), ("formula", "x^2"), ("fence", "h = a*b*c\n")),
        *(("text", ". . ."), ("text", "---")),
    ]
    assert [leaf.type for leaf in parsed(first.caption)].count("strong_open") == 2


def test_a_version_3_file_opens_with_its_beats():
    """Commit c1b5aa4 wrote it."""
    lecture = read_lecture(VERSION_1.with_stem("version3"))
    first, second = lecture.beats
    assert (lecture.title, lecture.position, first.title) == ("Week 7", 1, "Who defaults?")
    assert (second.caption, second.notes) == ("Now $h = {{probability}}$. 看", "Ask first.")
    assert (second.follows_on, second.play_to, second.typed_cases) == (True, 5, ((1500, 0),))
    assert second.ink == (Ink("boundary", ((1000, 0.5), (1200, 0.7))),)
    assert (second.setup.model.penalty, second.setup.data.levels) == ("l1", {1: ("No", "Yes")})
    display = second.display
    assert (display.axes, display.held, display.shares) == ((0,), ((1, 1),), (0.3, None, None))
    marks = ("curve", "mirror", "lambda", "field", "pull")
    assert [display.shows(mark) for mark in marks] == [True, True, True, False, False]
    assert not first.display.shows_model


@pytest.mark.parametrize("seed", range(5))
def test_any_old_caption_without_markup_keeps_every_letter(seed):
    chance, stored = random.Random(seed), json.loads(VERSION_1.read_bytes())
    pieces = [*"\\*_[]()<>&#-+=|~!.:{}1a试", "\n", " ", "{{cost}}", "1. ", "&lt;", "`", "$ "]
    for _ in range(60):
        text = "".join(chance.choices(pieces, k=25)).replace("**", "* ").replace("```", "`")
        stored["scenes"][0]["caption"] = text
        caption = decode(json.dumps(stored).encode(), "talk").scenes[0].caption
        assert plain_text(caption).split() == text.split()


def test_version_4_opens_whole_but_for_what_its_image_gave_away():
    lecture = read_lecture(VERSION_1.with_stem("version4"))
    question, answer = lecture.beats
    assert (question.goal.conditions, question.display.camera) == (("cost < 0.6",), (10, 40))
    assert (answer.is_answer, answer.play_to, answer.run.last) == (True, 20, 20)
    assert question.run.last == 0
    assert plain_text(question.caption) == "Keep <b> and  in mind."
    ((name, content),) = question.images
    assert f"![]({name})" in question.caption
    picture = PIL.Image.open(io.BytesIO(content))
    assert (picture.size, picture.getpixel((3, 3))) == ((16, 8), pytest.approx((255, 0, 0), abs=3))
    assert (b"taken at home" in content, b"/srv" in encode(lecture)) == (False, False)


def full_lecture():
    old = read_lecture(VERSION_1)
    first, second = old.beats
    image = Image("a.png", b"\x89PNG")
    later = replace(
        first.showing(text_only=True, settings=("alpha",), shares=(0.4, None, 0.2)).showing(
            extras=("pull",), camera=(170, 5), height="odds", landscape_limits=(0, 1, -2, 3)
        ),
        caption="![](a.png)",
        notes="Slowly.",
        images=(image,),
        follows_on=True,
        ink=(Ink("words", ((0.5, 1.0), (2.0, 1.0)), 3), Ink("cost", ((1.0, 2.0),))),
        typed_cases=((2.5,),),
        goal=Goal(("accuracy >= 90 %", "step < 9"), ("points",)),
        is_answer=True,
        unanswered=Scene(first.run, typed_cases=((1.5,),)),
        macros="\\def\\a{b}\n",
    )
    return Lecture((first, later, replace(second, images=(image,))), 1, old.title)


def test_beats_notes_images_ink_and_cases_are_saved():
    content = encode(full_lecture())
    assert whole(decode(content, "talk")) == whole(full_lecture())
    stored = json.loads(content)
    assert (len(stored["scenes"]), stored["beat"], len(stored["images"])) == (2, 1, 1)


@pytest.mark.parametrize(
    ("settings", "stored"),
    [(Model, StoredModel), (Descent, StoredDescent), (Display, StoredDisplay)],
)
def test_the_file_has_a_place_for_every_setting(settings, stored):
    assert program_fields(stored()) == vars(settings())


def test_saving_what_was_opened_loses_nothing(tmp_path):
    write_lecture(read_lecture(VERSION_1), tmp_path / "again.lrviz")
    assert whole(read_lecture(tmp_path / "again.lrviz")) == whole(read_lecture(VERSION_1))


def test_a_newer_version_is_refused_whatever_it_holds():
    with pytest.raises(InputError, match=r"newer lrviz \(format 6\)"):
        decode(b'{"format": "lrviz", "version": 6, "scenes": 7}', "talk")


@pytest.mark.parametrize(
    "content",
    [b"", b"x,y\n1,0", b"[]", b'{"format": "other", "version": 1}', b"\xff\xfe", b'{"a":' * 9999],
    ids=range(6),
)
def test_another_kind_of_file_is_refused(content):
    with pytest.raises(InputError, match="talk is damaged, or is not a lecture file"):
        decode(content, "talk")


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from places(value[key])


def mutated(content, seed):
    chance = random.Random(seed)
    if seed % 4 == 0:
        at = chance.randrange(len(content))
        return content[:at] + chance.choice([b"", b"7", b"A", b"\xff", b"-"]) + content[at + 1 :]
    stored = json.loads(content)
    every = list(places(stored))
    holder, key = chance.choice(every)
    alike = [other[name] for other, name in every if name == key]
    odd = [
        None,
        [],
        "",
        True,
        -1,
        0,
        1,
        2,
        9,
        80,
        10**12,
        10**30,
        1e-320,
        1e-99,
        1e99,
        1e149,
        1e308,
    ]
    words = [*OPTIMISERS, "softmax", "binary", "poly8", "squared"]
    if seed % 4 == 1:
        holder[key] = json.loads(json.dumps(chance.choice(alike)))
    elif chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(words if isinstance(holder[key], str) else odd)
    return json.dumps(stored).encode()


def use(lecture):
    trainer = Trainer()
    for scene in (*lecture.beats, lecture.on_screen):
        for run in (scene.run, *scene.pinned):
            for step in (run.step, run.last + 2, 0, 3):
                run = trainer.seek(run, step)
                numbers = Frame.of(replace(scene, run=run), trainer).numbers
                assert numbers is None or np.isfinite([numbers.cost, *numbers.gradient.flat]).all()
    decode(encode(lecture), "again")


@pytest.mark.parametrize("resaved", [False, True])
def test_a_mutated_file_is_refused_or_works(resaved):
    refused, content = 0, encode(full_lecture()) if resaved else VERSION_1.read_bytes()
    for seed in range(600):
        try:
            lecture = decode(mutated(content, seed), "talk")
        except InputError:
            refused += 1
        else:
            use(lecture)
    assert 150 < refused < 450


def test_the_example_in_the_docs_opens():
    page = (Path(__file__).parents[2] / "docs/lecture-format.md").read_text(encoding="utf-8")
    scene = decode(page.split("```json")[1].split("```")[0].encode(), "example").on_screen
    assert scene.run.theta.tolist() == [-3, 1, 1]
    assert Frame.of(scene, Trainer()).numbers.cost == approx(np.log1p(np.exp(-1)))


def test_a_file_past_the_limit_is_neither_read_nor_written(tmp_path, monkeypatch):
    lecture, path = read_lecture(VERSION_1), tmp_path / "huge.lrviz"
    monkeypatch.setattr("lrviz.files.lectures.writer.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="over 2 GB"):
        write_lecture(lecture, path)
    assert not path.exists()
    monkeypatch.setattr("lrviz.files.lectures.schema.MAX_BYTES", 1000)
    with pytest.raises(InputError, match="limit for a lecture"):
        read_lecture(VERSION_1)
