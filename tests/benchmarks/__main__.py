"""Measure lrviz beside its peers, on virtual displays, and print Markdown tables.

python run.py benchmark [SECTION ...]
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the peers too, so that CPU and wall time compare

import numpy as np

from lrviz.ui.plots.space.over_plane import SIDE
from tests.benchmarks.commands import commands, handouts, python
from tests.benchmarks.peers import WINDOW, two_classes


def ask(module, probe, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", probe, json.dumps(arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def frames():
    yield "A frame's GUI-thread CPU", "lrviz", "matplotlib", "Ratio", "lrviz's peak memory"
    cases = {
        f"{count:,} points": (("frame", count), ("matplotlib_frame", count))
        for count in (100, 10_000, 100_000)
    }
    cases["`surface`, beside `plot_surface`"] = ("surface_frame",), ("matplotlib_surface", SIDE)
    for name, (own, peer) in cases.items():
        pairs = [(ask("probes", *own), ask("peers", *peer)) for _ in range(3)]
        ours, theirs = (np.median([r["cpu_ms"] for r in side]) for side in zip(*pairs, strict=True))
        yield (
            name,
            f"{ours:.1f} ms",
            f"{theirs:.1f} ms",
            f"{theirs / ours:.1f}×",
            f"{pairs[0][0]['mib']:.0f} MiB",
        )


def views():
    yield "1,000 points, in play", "GUI-thread CPU", "Frames a second"
    cases = {"10 classes": (10,), "degree 8": (2, "poly8"), "10 classes, degree 8": (10, "poly8")}
    for name, case in cases.items():
        result = ask("probes", "frame", 1000, *case)
        yield name, f"{result['cpu_ms']:.1f} ms", f"{result['fps']:.0f}"
    images = {"digits": (0, 8), "2,000 images of 28 × 28": (2000, 28)}
    for (name, case), view in product(images.items(), ("drawing", "errors", "scores")):
        result = ask("probes", "image_frame", *case, view)
        yield f"{name}, with `{view}`", f"{result['cpu_ms']:.1f} ms", f"{result['fps']:.0f}"


def hall():
    yield "On a projector", "1920 × 1080", "3840 × 2160"
    columns = []
    for projector in ((1920, 1080), (3840, 2160)):
        with screens((1920, 1080), projector):
            views, turns = ask("hall", "views"), ask("hall", "turns")
        rates = [turn["rate"] for turn in turns if turn["rate"]]
        waits, slowest = [turn["wait"] for turn in turns], min(views, key=views.get)
        columns.append(
            (
                f"{np.median([*views.values()]):.0f}; {views[slowest]:.0f} (`{slowest}`)",
                "{:.0f}; {:.0f}; {:.0f}".format(*np.percentile(rates, [50, 5, 0])),
                "{:.0f}; {:.0f}; {:.0f}".format(*np.percentile(waits, [50, 95, 100])),
            )
        )
    names = (
        "frames a second, each view in play: median; worst",
        "frames a second between beats: median; worst twentieth; worst",
        "ms from a click to the next beat's first frame: the same",
    )
    yield from zip(names, *columns, strict=True)


def flat_out():
    yield (
        "Flat out",
        "Gap between frames, 95th percentile",
        "Event loop, 95th percentile",
        "Share of the speed with no window",
    )
    for count in (100, 10_000, 100_000, 1_000_000):
        result = ask("probes", "flat_out", count)
        yield (
            f"{count:,} points",
            f"{result['gap_ms']:.0f} ms",
            f"{result['late_ms']:.0f} ms",
            f"{result['share']:.0%}",
        )


def maths():
    from tests.benchmarks.maths import measure

    yield "The maths", "lrviz", "scikit-learn", "Ratio"
    yield from measure()


def gestures():
    yield "From the event to the painted answer", "Median"
    for name, ms in ask("probes", "gestures", 100_000).items():
        yield f"{name}, 100,000 points", f"{ms:.0f} ms"
    yield "drag with live fit, degree 2, 1,000 points", f"{ask('probes', 'live_fit')['ms']:.0f} ms"
    yield "a saved change to the example lecture", f"{np.median(ask('probes', 'saves')):.0f} ms"


def starting():
    yield "Starting and loading", "lrviz", "Peer", "lrviz ÷ peer"

    def first_paint(which):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "tests.benchmarks.first_paint", which], check=True)
        return time.perf_counter() - began

    ours, bare = np.median([[first_paint("lrviz"), first_paint("bare")] for _ in range(9)], axis=0)
    yield (
        "to first paint; a bare pyqtgraph window",
        f"{ours:.2f} s",
        f"{bare:.2f} s",
        f"{ours / bare:.2f}",
    )
    path = Path(os.environ["LRVIZ_HOME"], "million.csv")
    np.savetxt(
        path, np.column_stack(two_classes(1_000_000)), "%.6f,%.6f,%d", header="a,b,y", comments=""
    )
    ours, pandas = ask("probes", "open_table", str(path)), ask("peers", "pandas_read", str(path))
    yield (
        "a CSV of 1,000,000 rows, to its first frame; pandas, sniffing",
        f"{ours['ms'] / 1000:.2f} s (longest stall {ours['worst_ms']:.0f} ms)",
        f"{pandas['ms'] / 1000:.2f} s",
        f"{ours['ms'] / pandas['ms']:.2f}",
    )


def endurance():
    yield "Long use", "Memory gained", "Scrubbing"
    run, edits = ask("probes", "long_run"), ask("probes", "many_edits")
    scrub = f"{run['late_ms']:.0f} ms ({run['early_ms']:.0f} ms at step 100)"
    yield "1,000,000 steps at degree 8", f"{run['mib']:.0f} MiB", scrub
    yield "1,000 edits at 100,000 points", f"{edits['mib']:.0f} MiB", f"{edits['scrub_ms']:.0f} ms"
    yield f"paused: {ask('probes', 'paused')['percent']:.2f} % of a core", "", ""


def files():
    yield "From the window", "300 points, 10 scenes", "3,000 points, 100 scenes"
    usual, large = ask("probes", "files", 300, 10), ask("probes", "files", 3000, 100)
    for name in usual:
        yield name, f"{usual[name]:,.0f} ms", f"{large[name]:,.0f} ms"


SECTIONS = [frames, views, hall, flat_out, maths, gestures, starting, endurance, files]
SECTIONS += [commands, handouts, python]


@contextmanager
def screens(*sizes):
    """Side by side, on a display of their own."""
    whole = f"{sum(w for w, _ in sizes)}x{max(h for _, h in sizes)}x24"
    command, before = (
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", whole],
        os.environ.copy(),
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        os.environ["DISPLAY"], left = f":{display.stdout.readline().strip()}", 0
        try:
            for n, (w, h) in enumerate(sizes if len(sizes) > 1 else ()):
                place, output = f"{w}/{w // 4}x{h}/{h // 4}+{left}+0", "none" if n else "screen"
                setting = ["xrandr", "--setmonitor", f"monitor{n}", place, output]
                subprocess.run(setting, check=True, capture_output=True)
                left += w
            yield
        finally:
            display.terminate()
            os.environ.update(before)


def main(wanted):
    compileall.compile_dir("lrviz", quiet=1)  # as pip does for the peers
    with screens(WINDOW), tempfile.TemporaryDirectory() as home:
        os.environ |= {"QT_QPA_PLATFORM": "xcb", "LRVIZ_HOME": home}
        for section in SECTIONS:
            if not wanted or section.__name__ in wanted:
                for i, row in enumerate(section()):
                    rule = f"\n{'|---' * len(row)}|" * (i == 0)
                    print(f"| {' | '.join(row)} |{rule}", flush=True)
                print()


if __name__ == "__main__":
    main(sys.argv[1:])
