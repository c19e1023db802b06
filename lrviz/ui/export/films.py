"""GIF and MP4, of a run or of a whole scene."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lrviz.core.progress import report
from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError, tr
from lrviz.ui.export.formats import last_filmed_step
from lrviz.ui.export.studio import RUN_SECONDS, Shot, Studio, film_steps

_RATES = {".gif": 12.5, ".mp4": 25}  # frames a second
_OPENING, _ENDING = 0.7, 2.0  # seconds for which a run's first and last frames are held
_LEAST_REST, _BYTES_A_SECOND = 1.5, 18  # for reading a beat's words
_MOST_GIF_BEATS = 40  # since Pillow holds every frame in memory
_BT709, _SRGB, _STUDIO_RANGE = 1, 13, 1  # as H.264 numbers them


def write_run(studio: Studio, scene: Scene, words: Words, path: Path, zoom: float) -> None:
    last = last_filmed_step(scene)
    take = studio.turn_to(scene, words)
    steps = film_steps(last, round(RUN_SECONDS * _RATES[path.suffix.lower()]))
    ending, opening = take.run([last, 0], 0, zoom)

    def shots() -> Iterator[Shot]:
        yield opening._replace(seconds=_OPENING)
        for shot in take.run(steps, RUN_SECONDS, zoom):
            report(steps.index(shot.frame.scene.run.step) / len(steps))
            yield shot
        yield ending._replace(seconds=_ENDING)

    _write(shots(), [opening, ending], path)


def write_scene(studio: Studio, lecture: Lecture, path: Path, zoom: float) -> None:
    """Write a film in which each beat arrives, plays, and is held to be read."""
    rate = _RATES[path.suffix.lower()]
    beats = [lecture.at(position) for position in lecture.span]
    is_gif = path.suffix.lower() == ".gif"
    if is_gif and len(beats) > _MOST_GIF_BEATS:
        raise InputError(tr("A GIF may have {most} beats. Choose MP4.", most=_MOST_GIF_BEATS))

    def shots() -> Iterator[Shot]:
        rest = None
        for done, beat in enumerate(beats):
            report(done / len(beats))
            take = studio.turn_to(beat.on_screen.for_class(), beat.words)
            if rest:
                yield from take.arrival(rest.image, rate, zoom)
            yield from take.play(rate, zoom)
            seconds = _LEAST_REST + len(beat.on_screen.caption.encode()) / _BYTES_A_SECOND
            yield (rest := take.shot(take.at_rest(), zoom, seconds))

    takes = (studio.turn_to(beat.on_screen, beat.words) for beat in beats if is_gif)
    _write(shots(), [take.shot(take.at_rest(), zoom) for take in takes], path)


def _write(shots: Iterable[Shot], samples: Sequence[Shot], path: Path) -> None:
    if path.suffix.lower() == ".gif":
        write_gif(shots, samples, path)
    else:
        _write_mp4(shots, path)


def write_gif(shots: Iterable[Shot], samples: Sequence[Shot], file: Path | IO[bytes]) -> None:
    """The samples' colours serve for all, so that what does not move is stored only once."""
    pixels = np.vstack([np.asarray(shot.image) for shot in samples])
    palette = _palette(pixels)
    frames, durations = [], []
    for shot in shots:
        frames.append(shot.image.quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(round(1000 * shot.seconds))
    # Pillow matches colours to six bits, which would leave a white page a visible grey.
    colours = np.reshape(frames[0].getpalette() or (), (-1, 3))
    colours[np.asarray(frames[0])[0, 0]] = pixels[0, 0]
    for frame in frames:
        frame.putpalette(colours.ravel().tolist())
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)


def _palette(pixels: NDArray[np.uint8]) -> Image.Image:
    """Colours count by the root of their area, or a thin line would lose its own to the shading."""
    counts, colours = zip(*Image.fromarray(pixels).getcolors(pixels.size) or (), strict=True)
    weighed = np.repeat(np.array(colours, np.uint8), np.sqrt(counts).astype(int), axis=0)
    return Image.fromarray(weighed[np.newaxis]).quantize(255, kmeans=1)


def _write_mp4(shots: Iterable[Shot], path: Path) -> None:
    """Its colour space is named: players would guess, and the classes' colours would shift."""
    import av

    rate, shots = round(_RATES[".mp4"]), iter(shots)
    first = next(shots)
    with av.open(str(path), "w", options={"movflags": "faststart"}) as film:
        stream = film.add_stream("libx264", rate, {"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context
        codec.width, codec.height = (side // 2 * 2 for side in first.image.size)  # as H.264 wants
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = _BT709
        codec.color_trc, codec.color_range = _SRGB, _STUDIO_RANGE
        codec.thread_type = "FRAME"  # so that it encodes while the next frames are drawn
        clock, written = 0.0, 0
        for shot in chain([first], shots):
            pixels = np.asarray(shot.image)[: codec.height, : codec.width]
            frame = av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(pixels))
            frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709")
            clock += shot.seconds
            while written < round(rate * clock):
                frame.pts, frame.time_base = written, Fraction(1, rate)
                film.mux(stream.encode(frame))
                written += 1
        film.mux(stream.encode())
