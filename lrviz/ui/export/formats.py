"""Pictures and films of a scene."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from lrviz.core.progress import report
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.files.atomic import replacing
from lrviz.ui.plots.catalogue import VIEWS
from lrviz.ui.stage.page import SIZE, Page, Worked

PICTURES, FILMS = (".png", ".pdf", ".svg"), (".gif", ".mp4")
USUAL_ZOOM = {".png": 1.5, ".gif": 0.75, ".mp4": 1.5}
MOST_ZOOM = {".png": 8.0, ".gif": 2.0, ".mp4": 3.0}
_FRAMES = {".gif": 80, ".mp4": 160}
_SECONDS = 6.4

Frames = Callable[[list[int]], Iterator[NDArray[np.uint8]]]  # a picture of each step
OnGuiThread = Callable[[Callable[[], Any]], Any]


def check(path: Path, views: Sequence[str] = (), zoom: float | None = None) -> None:
    suffix = path.suffix.lower()
    if suffix not in PICTURES + FILMS:
        raise InputError(
            tr("{name} must end in .png, .pdf, .svg, .gif, .mp4 or .csv.", name=path.name)
        )
    if suffix == ".mp4" and not find_spec("av"):
        raise InputError(
            tr("MP4 needs the av package (lrviz's “video” extra). A GIF needs nothing more.")
        )
    if zoom and zoom > MOST_ZOOM.get(suffix, zoom):
        raise InputError(
            tr(
                "The scale of a {kind} can be at most {most:g}.",
                kind=suffix,
                most=MOST_ZOOM[suffix],
            )
        )
    if len(set(views)) < len(views) or len(views) > 2 or not VIEWS.keys() >= set(views):
        raise InputError(tr("Choose one or two of these views: {names}.", names=", ".join(VIEWS)))


def write(
    page: Page,
    scene: Scene,
    path: Path,
    zoom: float | None = None,
    on_gui_thread: OnGuiThread = lambda call: call(),
) -> None:
    """A film runs from step 0 to the cursor or, if that is still at 0, to the last step."""
    suffix = path.suffix.lower()
    zoom = zoom or USUAL_ZOOM.get(suffix, 1)
    with replacing(path) as draft:
        if suffix in FILMS:
            last = scene.run.step or scene.run.last
            if not last:
                raise InputError(tr("There is no run to film yet. Play first, then export."))
            frames = partial(_frames, page, scene, zoom, on_gui_thread)
            write = _write_gif if suffix == ".gif" else _write_mp4
            write(frames, last, draft)
            return
        # Through memory, since Qt's writers do not report a full disk.
        worked, buffer = page.work_out(scene), QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        if suffix == ".png":
            on_gui_thread(lambda: page.image(worked, zoom)).save(buffer, "PNG")
        else:
            on_gui_thread(lambda: _paint_vector(page, worked, suffix, buffer))
        report(1.0)
        content = bytes(buffer.data().data())
        if suffix == ".svg":
            content = on_gui_thread(partial(_with_known_fonts, content))
        draft.write_bytes(content)


def _with_known_fonts(svg: bytes) -> bytes:
    """Qt may write an alias such as "Sans Serif", for which a browser would show Times."""

    def known(named: re.Match[bytes]) -> bytes:
        font = QFontInfo(QFont(named[2].decode()))
        kind = "monospace" if font.fixedPitch() or "Mono" in font.family() else "sans-serif"
        return named[1] + f'font-family="{html.escape(repr(font.family()))}, {kind}"'.encode()

    return re.sub(rb'(<text [^>]*?)font-family="([^"]*)"', known, svg)


def _paint_vector(page: Page, worked: Worked, suffix: str, buffer: QBuffer) -> None:
    device: QPdfWriter | QSvgGenerator
    if suffix == ".pdf":
        device = QPdfWriter(buffer)
        device.setResolution(96)
        device.setPageSize(QPageSize(QSizeF(SIZE) * 72 / 96, QPageSize.Unit.Point))
        device.setPageMargins(QMarginsF())
    else:
        device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default has no clipping
        device.setOutputDevice(buffer)
        device.setResolution(96)
        device.setSize(SIZE)
        device.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
        device.setDescription("lrviz")
    device.setTitle(worked[0].scene.title or "lrviz")
    with QPainter(device) as painter:
        page.paint(painter, worked)


def film_steps(last: int, frames: int) -> list[int]:
    """A step for each frame: one at a time while the boundary swings, then ever faster."""
    knee = frames / 6
    steps = (
        np.geomspace(knee, knee + last, frames) - knee
        if last > frames
        else np.linspace(0, last, frames)
    )
    return [round(step) for step in steps]


def _frames(
    page: Page, scene: Scene, zoom: float, on_gui_thread: OnGuiThread, steps: list[int]
) -> Iterator[NDArray[np.uint8]]:
    for done, step in enumerate(steps):
        report(done / len(steps))
        worked = page.work_out(scene, step)
        image = on_gui_thread(partial(page.image, worked, zoom))
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        yield pixels[
            : image.height() // 2 * 2, : image.width() // 2 * 2, :3
        ].copy()  # H.264 wants even


def _write_gif(frames: Frames, last: int, path: Path) -> None:
    from PIL import Image

    # One palette for all: colours hold still, and what does not move is stored only once.
    pixels = frames([last, *film_steps(last, _FRAMES[".gif"])])
    ending, opening = next(pixels), next(pixels)
    palette = Image.fromarray(np.vstack([opening, ending])).quantize(255)
    first, *rest = (
        Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in chain([opening], pixels)
    )
    # Pillow matches colours to six bits, which would leave a white page a visible grey.
    colours, paper = np.reshape(first.getpalette() or (), (-1, 3)), np.asarray(first)[0, 0]
    colours[paper] = opening[0, 0]
    for frame in (first, *rest):
        frame.putpalette(colours.ravel().tolist())
    durations = [700, *[round(1000 * _SECONDS / (len(rest) + 1))] * (len(rest) - 1), 2000]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def _write_mp4(frames: Frames, last: int, path: Path) -> None:
    import av

    rate = round(_FRAMES[".mp4"] / _SECONDS)
    with av.open(str(path), "w") as film:
        stream = film.add_stream("libx264", rate, {"crf": "18", "preset": "veryfast"})
        stream.pix_fmt = "yuv420p"
        for pixels in frames(film_steps(last, _FRAMES[".mp4"])):
            if not stream.codec_context.is_open:
                stream.height, stream.width = pixels.shape[:2]
            film.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        for _ in range(rate):  # a second's rest on the ending
            film.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        film.mux(stream.encode())
