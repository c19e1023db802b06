"""A lecture as PowerPoint: a picture on each slide, with its title and notes as text."""

import io
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pptx
from pptx.util import Emu

from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.run.scene import Scene
from lrviz.ui.export import films, pictures
from lrviz.ui.export.contents import notes_of, pages, title_of
from lrviz.ui.export.studio import Studio, Take
from lrviz.ui.stage.page import SIZE, Worked
from lrviz.ui.stage.plain_words import plain_parts, spoken

_EMUS = 9525  # in a pixel
_TITLE_ONLY = 5  # among the template's layouts
_STILL_ZOOM, _RUN_ZOOM = 1.5, 1.25
_RATE, _MOST_FRAMES = 10, 40
_REST = 2.5  # seconds


def write(studio: Studio, lecture: Lecture, path: Path, every_beat: bool) -> None:
    deck = pptx.Presentation()
    width, height = Emu(_EMUS * SIZE.width()), Emu(_EMUS * SIZE.height())
    deck.slide_width, deck.slide_height = width, height
    about = deck.core_properties
    about.author = about.last_modified_by = about.comments = ""
    for page in pages(lecture, every_beat):
        beat = page.on_screen if every_beat else _with_its_run(page)
        take = studio.turn_to(beat.for_class(), page.words)
        frame, _ = worked = take.at_rest()
        about.title = spoken(Words(lecture.title), frame)[:255]
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        slide.shapes.title.text = title_of(page, frame)
        picture = slide.shapes.add_picture(io.BytesIO(_picture(take, worked)), 0, 0, width, height)
        picture.element.nvPicPr.cNvPr.set("descr", spoken(page.words, frame))
        if notes := plain_parts(notes_of(page, every_beat), frame):
            slide.notes_slide.notes_text_frame.text = "\n\n".join(notes)
    deck.save(str(path))


def _with_its_run(page: Lecture) -> Scene:
    """The scene's last beat, set to play the run that led to it."""
    last = page.on_screen
    end = last.play_to or last.run.step
    for beat in (page.beats[position] for position in page.span):
        if beat.play_to and beat.run.segment.is_like(last.run.segment) and beat.run.step < end:
            return replace(last.showing(speed=beat.display.speed), run=beat.run, play_to=end)
    return last


def _picture(take: Take, worked: Worked) -> bytes:
    """A run is a GIF, which plays with no codec. It opens on its end, which an editor shows."""
    run = take.play(_RATE, _RUN_ZOOM, _MOST_FRAMES)
    if not (take.page.views and (opening := next(run, None))):
        return pictures.png(take, worked, _STILL_ZOOM)
    rest, content = take.shot(worked, _RUN_ZOOM, _REST), io.BytesIO()
    films.write_gif(chain([rest, opening._replace(seconds=0.7)], run), [rest, opening], content)
    return content.getvalue()
