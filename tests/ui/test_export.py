import csv
import threading
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractSpinBox, QApplication

from lrviz.ui.export.studio import film_steps
from lrviz.ui.look import shapes
from tests.ui.drawn import pixels_of
from tests.ui.driver import until


def export(ui, keys, path, **choices):
    ui.press(keys)
    for name, text in choices.items():
        ui.choose(name, text)
    if path.suffix in (".png", ".gif", ".mp4"):
        ui.find(QAbstractSpinBox, "Scale").setValue(0.5 if path.suffix == ".png" else 0.25)
    ui.push("Export")
    ui.give_path(path)
    assert ui.message == f"Saved {path.name}."


def share_of(image, colour):
    return np.mean(np.all(np.abs(np.asarray(image.convert("RGB"), int) - colour) < 12, axis=-1))


def test_png_of_all_views_or_of_one(ui, tmp_path):
    ui.press("S")
    export(ui, "Ctrl+E", tmp_path / "all.png")
    export(ui, "Ctrl+E", tmp_path / "one.png", Views="Decision boundary")
    everything, one = Image.open(tmp_path / "all.png"), Image.open(tmp_path / "one.png")
    blue_field = (178, 213, 232)
    assert everything.size == (640, 360)
    assert share_of(one, blue_field) > 1.5 * share_of(everything, blue_field) > 0.1


def test_svg_and_pdf_are_vector(ui, tmp_path):
    export(ui, "Ctrl+E", tmp_path / "a.svg", Format="SVG")
    fonts = {
        x.get("font-family") for x in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")
    }
    assert {font.rpartition(", ")[2] for font in fonts} == {"sans-serif"}
    tags = [node.tag.split("}")[1] for node in ElementTree.parse(tmp_path / "a.svg").iter()]
    assert (tags.count("image"), tags.count("path") > 120) == (1, True)  # the field, and the points
    export(ui, "Ctrl+E", tmp_path / "a.pdf", Format="PDF")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert (pdf[:5], pdf.count(b"/Subtype /Image"), b"/Font" in pdf) == (b"%PDF-", 1, True)


def test_the_picture_goes_to_the_clipboard(ui):
    ui.press("Ctrl+C")
    assert QApplication.clipboard().image().size().toTuple() == (1920, 1080)


def test_a_film_runs_from_step_0_to_the_cursor(ui, tmp_path):
    ui.press(*["Right"] * 20)
    export(ui, "Ctrl+Shift+E", tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.n_frames, gif.convert("RGB").getpixel((0, 0))) == (21, (255, 255, 255))
    export(ui, "Ctrl+Shift+E", tmp_path / "run.mp4", Format="MP4")
    with av.open(str(tmp_path / "run.mp4")) as film:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in film.decode(video=0)]
    assert np.abs(frames[0] - frames[-1]).mean() > 3


@pytest.mark.parametrize("last", [1, 79, 81, 5000, 1_000_000])
def test_a_films_steps_begin_singly_and_reach_the_end(last):
    steps = film_steps(last, 80)
    assert (steps[0], steps[-1], steps) == (0, last, sorted(steps))
    assert steps[5] <= 15


def test_a_cancelled_film_leaves_no_file(ui, tmp_path):
    ui.press(*["Right"] * 40)
    (tmp_path / "out").mkdir()
    ui.window.exporter.write(tmp_path / "out" / "run.gif")
    until(lambda: list((tmp_path / "out").iterdir()))
    ui.push("Cancel")
    ui.drain()
    assert not list((tmp_path / "out").iterdir())


def test_a_film_needs_a_run(ui, tmp_path):
    ui.window.exporter.write(tmp_path / "run.gif")
    ui.settle()
    assert "Play first" in ui.message


def test_the_weights_go_to_csv(ui, tmp_path):
    ui.menu("File", "Export numbers", "Weights as CSV…")
    ui.give_path(tmp_path / "weights.csv")
    _, *rows = csv.reader((tmp_path / "weights.csv").read_text("utf-8-sig").splitlines())
    assert [float(weight) for _, weight in rows] == ui.run.theta.tolist()


def test_a_cancelled_job_gets_no_more_turns_on_the_gui_thread(ui):
    tasks, turns = ui.session.tasks, []
    started, cancelled = threading.Event(), threading.Event()

    def job():
        started.set()
        cancelled.wait()
        tasks.worker.on_gui_thread(lambda: turns.append("its views are gone"))

    tasks.start("", job, turns.append)
    started.wait()
    tasks.cancel()
    cancelled.set()
    ui.drain()
    assert turns == []


def test_no_clip_in_an_svg_cuts_off_anything_but_a_plot_s_own_marks(ui, tmp_path):
    ui.window.exporter.write(tmp_path / "a.svg")
    ui.settle()
    svg = ElementTree.parse(tmp_path / "a.svg")
    clipped = [group for group in svg.iter() if "clip-path" in group.attrib]
    inside = {text.text for group in clipped for text in group.iterfind(".//{*}text")}
    every = {text.text for text in svg.iterfind(".//{*}text")}
    assert {"Sigmoid", "step", "x₁", "Cost J"} <= every - inside
    assert any(group.find(".//{*}image") is not None for group in clipped)


@pytest.mark.parametrize("zoom", [0.5, 1.5, 8])
@pytest.mark.parametrize("shape", range(10))
def test_a_stamped_marker_is_the_drawn_one(qapp, shape, zoom):
    symbol, images = shapes.Symbol(shape, 17, "#0072b2", "#000000", 3), []
    for is_stamped in (True, False):
        images.append(image := QImage(400, 400, QImage.Format.Format_RGB32))
        image.fill("white")
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(30.25, 20.5)
            painter.scale(zoom, zoom)
            if is_stamped:
                places = np.array([(20.5, 21), (np.nan, 0), (1e30, 0)])
                shapes.draw_all(painter, places, [symbol] * 3)
            else:
                shapes.draw(painter, QPointF(20.5, 21), *symbol)
    stamped, drawn = (pixels_of(image).astype(int) for image in images)
    assert drawn.min() < 100
    assert np.abs(stamped - drawn).max() <= 8
