"""The peers, each at its best. Each runs in a process of its own, and prints JSON."""

import json
import sys
import time

import numpy as np

WINDOW = (1600, 900)


def two_classes(count):
    y = np.arange(count) % 2
    return np.random.default_rng(11).normal(2.0 * y[:, None] - 1, size=(count, 2)), y


def pyplot():
    import matplotlib

    matplotlib.use("QtAgg")
    matplotlib.rcParams["toolbar"] = "none"
    import matplotlib.pyplot as plt

    return plt


def matplotlib_frame(count):
    """Blitting, with the axes and the points cached. It draws no sigmoid, and takes no step."""
    from PySide6.QtWidgets import QApplication

    plt = pyplot()
    figure, (plane, history) = plt.subplots(
        1, 2, figsize=np.divide(WINDOW, 100), width_ratios=(2, 1)
    )
    x, y = two_classes(count)
    for k in (0, 1):
        plane.scatter(*x[y == k].T, s=20)
    plane.set(xlim=(-5, 5), ylim=(-5, 5))
    history.set(xlim=(0, 60), ylim=(0, 1))
    curve = history.plot([], animated=True)[0]
    plt.pause(0.3)
    canvas = figure.canvas
    canvas.draw()
    still, grid = canvas.copy_from_bbox(figure.bbox), np.mgrid[-5:5:100j, -5:5:100j]
    times = []
    for step in range(60):
        began = time.thread_time()
        h = 1 / (1 + np.exp(-2 * (np.cos(step / 40) * grid[0] + np.sin(step / 40) * grid[1])))
        moving = (
            plane.contourf(*grid, h, 10, alpha=0.5, animated=True),
            plane.contour(*grid, h, [0.5], animated=True),
        )
        curve.set_data(range(step), 0.95 ** np.arange(step))
        canvas.restore_region(still)
        for artist in (*moving, curve):
            figure.draw_artist(artist)
        canvas.blit(figure.bbox)
        QApplication.sync()
        for artist in moving:
            artist.remove()
        times.append(time.thread_time() - began)
    return {"cpu_ms": 1000 * np.median(times)}


def matplotlib_surface(side):
    """A mesh of the same size, with the same points."""
    plt, (x, y) = pyplot(), two_classes(100)
    axes = plt.figure(figsize=np.divide(WINDOW, 100)).add_subplot(projection="3d")
    axes.scatter(*x.T, y, c=y)
    plt.pause(0.3)
    grid, times = np.mgrid[-5 : 5 : side * 1j, -5 : 5 : side * 1j], []
    for step in range(30):
        began = time.thread_time()
        h = 1 / (1 + np.exp(-2 * (np.cos(step / 40) * grid[0] + np.sin(step / 40) * grid[1])))
        surface = axes.plot_surface(*grid, h, rcount=side, ccount=side, cmap="coolwarm")
        axes.figure.canvas.draw()
        axes.figure.canvas.blit(axes.figure.bbox)
        surface.remove()
        times.append(time.thread_time() - began)
    return {"cpu_ms": 1000 * np.median(times)}


def pandas_read(path):
    import pandas as pd

    began = time.perf_counter()
    pd.read_csv(path, sep=None, engine="python")
    return {"ms": 1000 * (time.perf_counter() - began)}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
