"""The command line and Python's calls, each timed from the start of its process to the end."""

import os
import subprocess
import sys
import time
from pathlib import Path

import av

from lrviz.core.run.lecture import Lecture
from lrviz.files.lectures.writer import write_lecture
from lrviz.files.opening import open_lesson

FIT = """
import numpy as np
random = np.random.default_rng(3)
y = random.integers({classes}, size={rows})
centres = random.normal(size=({classes}, {inputs})) / {inputs}**0.5
X = centres[y] + random.normal(size=({rows}, {inputs}))
"""
OURS = """
import lrviz
lrviz.fit(X, y, l2=1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
THEIRS = "from sklearn.linear_model import LogisticRegression as L; L(tol=1e-7).fit(X, y)"


def timed(*arguments, turns=1):
    """The least seconds, and what it printed."""
    seconds = []
    for _ in range(turns):
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, *map(str, arguments)], capture_output=True, check=True
        )
        seconds.append(time.perf_counter() - began)
    return min(seconds), done.stdout


def export(*arguments, turns=1):
    return timed("-m", "lrviz", "export", *arguments, turns=turns)[0]


def commands():
    folder = Path(os.environ["LRVIZ_HOME"])
    yield "From the command line", "Time", "Beside", "Ratio"
    picture = ("moons", "-o", folder / "a.png")
    whole, one = export(*picture, turns=2), export(*picture, "--steps=1", turns=2)
    yield (
        "`export moons -o moons.png`",
        f"{whole:.1f} s",
        "`--steps 1`",
        f"{whole / one:.1f}× as long",
    )
    films = {"a run": ("blobs", "--steps=300"), "a 3-D scene": ("decision-boundary", "--scene=2")}
    for name, source in films.items():
        seconds = export(*source, "-o", folder / "a.mp4", turns=2)
        with av.open(str(folder / "a.mp4")) as film:
            ratio = film.duration / av.time_base / seconds
        yield f"MP4 of {name}", f"{seconds:.1f} s", "its length", f"{ratio:.1f}× as fast"


def handouts():
    folder, lesson = Path(os.environ["LRVIZ_HOME"]), open_lesson("gradient-descent").lecture
    yield "Handouts", "A lesson of 7 scenes", "Ten of it", "`lecture-one`, 56 scenes", "Its size"
    write_lecture(Lecture(lesson.beats * 10), folder / "ten.lrviz")
    for kind in ("pdf", "pptx", "html"):
        sources, path = (
            ("gradient-descent", folder / "ten.lrviz", "lecture-one"),
            folder / f"a.{kind}",
        )
        times = [f"{export(source, '-o', path):.1f} s" for source in sources]
        yield f"`.{kind}`", *times, f"{path.stat().st_size / 1e6:.0f} MB"


def python():
    yield "A script that fits", "`lrviz.fit`", "scikit-learn", "Ratio", "lrviz's peak memory"
    for rows, inputs, classes in ((100, 2, 2), (500_000, 12, 2), (10_000, 784, 10)):
        data = FIT.format(rows=rows, inputs=inputs, classes=classes)
        (ours, memory), (theirs, _) = (timed("-c", data + call, turns=2) for call in (OURS, THEIRS))
        figures = (
            f"{ours:.2f} s",
            f"{theirs:.2f} s",
            f"{theirs / ours:.1f}×",
            f"{int(memory) >> 10} MiB",
        )
        yield f"{rows:,} × {inputs}, {classes} classes", *figures
