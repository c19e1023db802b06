"""A lecture as one PDF, with a bookmark for each scene."""

import io
from pathlib import Path

from pypdf import PdfReader, PdfWriter

from lrviz.core.run.lecture import Lecture
from lrviz.ui.export import pictures
from lrviz.ui.export.contents import notes_of, pages, title_of
from lrviz.ui.export.studio import Studio


def write(studio: Studio, lecture: Lecture, path: Path, every_beat: bool) -> None:
    """Page by page, so that no painter is left open if the work is cancelled."""
    whole = PdfWriter()
    for page in pages(lecture, every_beat):
        take = studio.turn_to(page.on_screen.for_class(), page.words)
        worked = take.at_rest()
        content = studio.call(pictures.pdf, take, worked, notes_of(page, every_beat))
        whole.add_page(PdfReader(io.BytesIO(content)).pages[0])
        if not every_beat or page.position == page.span.start:
            whole.add_outline_item(
                title=title_of(page, worked[0]), page_number=len(whole.pages) - 1
            )
    whole.add_metadata({"/Title": lecture.title or "lrviz", "/Creator": "lrviz"})
    whole.page_mode = "/UseOutlines"
    whole.write(path)
