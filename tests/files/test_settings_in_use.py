"""Settings go on to other data, and an edit in mid-run goes into the exported script."""

from dataclasses import replace

import numpy as np
from pytest import approx

from lrviz.core.run.scene import Scene
from lrviz.core.run.trace import Run
from lrviz.core.run.trainer import Trainer
from lrviz.files.opening import open_lecture
from lrviz.files.script import script
from tests.core.oracles import overlapping, setup_of, textbook, wide


def test_a_lectures_held_out_share_goes_on_to_its_next_data(tmp_path):
    blocks = ['data = "blobs"\nholdout = 25', 'data = "moons"\nsize = 200']
    text = "".join(f"## Scene\n\n```lrviz\n{block}\n```\n\n" for block in blocks)
    (tmp_path / "talk.md").write_text(text, encoding="utf-8")
    assert open_lecture(tmp_path / "talk.md").lecture.beats[-1].setup.m == approx(150, abs=2)


def test_the_held_out_share_goes_on_to_other_columns():
    old = setup_of(*wide(4, m=200), holdout=25)
    assert setup_of(*wide(3, m=200)).with_settings_of(old).m == approx(150, abs=2)


def test_a_script_ends_where_a_run_did_that_was_edited_on_the_way():
    before = setup_of(*overlapping()).with_descent(rate=0.1, scale=False, start="zeros")
    after = before.with_model(strength=5).with_descent(rate=0.02)
    run = Trainer().seek(Trainer().seek(Run.starting(before), 10).edited(after), 25)
    theta = np.zeros(3)
    for setup in [before] * 10 + [after] * 15:
        theta -= setup.descent.rate * textbook(setup, theta)[1]
    names = {}
    exec(script(replace(Scene.of(before), run=run)), names)
    assert names["theta"] == approx(theta)


def test_a_script_takes_newtons_step_from_where_descent_had_got_to():
    before = setup_of(*overlapping()).with_descent(rate=0.1, start="zeros")
    run = Trainer().seek(Run.starting(before), 10)
    run = Trainer().seek(run.edited(before.with_descent(optimizer="newton")), 11)
    names = {}
    exec(script(replace(Scene.of(before), run=run)), names)
    assert names["theta"] == approx(run.theta)
