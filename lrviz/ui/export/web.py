"""A lecture as one web page that needs no network. It holds pictures, and none of the maths."""

import base64
import hashlib
import html
import io
import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from string import Template

from lrviz.core.explain.caption_figures import Figures, caption_figures
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Lecture, Words
from lrviz.core.run.scene import Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import language, tr
from lrviz.ui.export.contents import pages, title_of
from lrviz.ui.export.studio import Shot, Studio, box_of
from lrviz.ui.export.web_text import WebText, data_address, figure_key
from lrviz.ui.plots.catalogue import VIEWS, known
from lrviz.ui.stage.footer import Footer
from lrviz.ui.stage.text_box import materials_of

_STILL_ZOOM, _MOVING_ZOOM = 1.5, 1.0
_STILL_QUALITY, _MOVING_QUALITY = 82, 62
_RATE, _MOST_FRAMES = 12, 32

Json = dict[str, object]


def write(studio: Studio, lecture: Lecture, path: Path, every_beat: bool) -> None:
    """Write the page, which always has every beat."""
    site = _Site(studio)
    for page in pages(lecture, every_beat=True):
        site.add(page)
    folder, theme = files("lrviz.assets") / "web", studio.theme
    template, style, script = (
        (folder / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    colours = ("paper", "ink", "muted", "accent", "rule", "good", "warning")
    data = {"pictures": site.pictures_not_in_the_text(), "beats": site.beats}
    words = {"back": tr("Previous beat"), "onward": tr("Next beat"), "play": tr("Play or pause")}
    words |= {"scene": tr("Scene"), "step": tr("Step"), "title": lecture.title or "lrviz"}
    text = Template(template).substitute(
        {name: html.escape(value) for name, value in words.items()},
        language=language().replace("_", "-"),
        colours="; ".join(f"--{name}: {getattr(theme, name)}" for name in colours),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        scenes="\n".join(site.sections),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    path.write_bytes(text.encode(errors="replace"))


class _Site:
    """With no script, as in a preview of an attachment, it reads as each scene's last beat."""

    def __init__(self, studio: Studio) -> None:
        self._studio, self._trainer = studio, Trainer()
        self.sections: list[str] = []
        self.beats: list[Json] = []
        self._numbers: dict[bytes, int] = {}  # of the pictures, by a digest of their pixels
        self._pictures: list[str] = []
        self._in_the_text: set[int] = set()
        self._last_views: list[str] = []

    def pictures_not_in_the_text(self) -> list[str]:
        return ["" if n in self._in_the_text else each for n, each in enumerate(self._pictures)]

    def add(self, page: Lecture) -> None:
        scene, words = page.on_screen.for_class(), page.words
        rest = Frame.of(self._trainer.played(scene), self._trainer)
        names = known(scene.display.visible)
        films = [self._film(scene, name, len(names) == 1) for name in names]
        shots = [shot for _, shot in films[0]] if films else [(rest, 0.0)]
        self.beats.append(
            {
                "scene": page.scene_index,
                "shown": words.shown,
                "views": [
                    {"name": tr(VIEWS[name].title), "frames": [number for number, _ in film]}
                    for name, film in zip(names, films, strict=True)
                ],
                "frames": [
                    {
                        "seconds": round(seconds, 3),
                        "figures": _keyed(_figures(page, frame)),
                        **_footer(frame, words, bool(films)),
                    }
                    for frame, seconds in shots
                ],
            }
        )
        self._last_views = names
        if page.position == page.span[-1]:
            stills = {
                tr(VIEWS[name].title): film[-1][0] for name, film in zip(names, films, strict=True)
            }
            self.sections.append(self._studio.call(self._section, page, rest, stills))

    def _film(
        self, scene: Scene, name: str, is_alone: bool
    ) -> list[tuple[int, tuple[Frame, float]]]:
        """Each view is a picture of its own, so that a phone can stack them."""
        scene = replace(scene.showing(enlarged=(name,)), goal=None)
        take = self._studio.turn_to(scene, Words(), name)
        may_move = is_alone and self._last_views == [name] and not scene.play_to
        moving = (
            take.arrival(None, _RATE, _MOVING_ZOOM, only_if_slow=True)
            if may_move
            else take.play(_RATE, _MOVING_ZOOM, _MOST_FRAMES)
        )

        def kept(shot: Shot, zoom: float, quality: int) -> tuple[int, tuple[Frame, float]]:
            image = shot.image.crop(box_of(take.page.panes[name], zoom))
            number = self._numbers.setdefault(
                hashlib.sha1(image.tobytes()).digest(), len(self._pictures)
            )
            if number == len(self._pictures):
                image.save(content := io.BytesIO(), "WEBP", quality=quality, method=2)
                self._pictures.append(data_address("webp", content.getvalue()))
            return number, (shot.frame, shot.seconds)

        film = [kept(shot, _MOVING_ZOOM, _MOVING_QUALITY) for shot in moving]
        return [*film, kept(take.shot(take.at_rest(), _STILL_ZOOM), _STILL_ZOOM, _STILL_QUALITY)]

    def _section(self, page: Lecture, rest: Frame, stills: dict[str, int]) -> str:
        words = page.words
        notes = page.notes
        every = words._replace(parts=(*words.parts, *notes.parts), macros=words.macros * 2)
        materials = materials_of(every, page.on_screen, self._studio.theme)
        figures = _figures(page, rest)

        def as_html(text: str, index: int) -> str:
            """The title is at index 0, and each beat's words and notes come after it."""
            own = WebText(materials, figures[index], index)
            return own.html(text, words.macros[max(index - 1, 0)], one_line=not index)

        parts = (
            f'<div class="part">{as_html(caption, index)}'
            + (f"<aside>{as_html(note, index)}</aside>" if note else "")
            + "</div>"
            for index, (caption, note) in enumerate(zip(words.parts, notes.parts, strict=True), 1)
        )
        self._in_the_text.update(stills.values())
        images = (
            f'<img data-picture="{n}" alt="{html.escape(name)}" src="{self._pictures[n]}">'
            for name, n in stills.items()
        )
        credits = dict.fromkeys(
            page.beats[i].setup.data.credit for i in page.span if page.beats[i].display.visible
        )
        return (
            f'<section data-title="{html.escape(title_of(page, rest))}">'
            f"<h2>{as_html(words.title, 0)}</h2>"
            f'<div class="words">{"".join(parts)}</div>'
            f'<figure><div class="views">{"".join(images)}</div></figure>'
            f"<small>{html.escape('; '.join(filter(None, credits)))}</small></section>"
        )


def _figures(page: Lecture, frame: Frame) -> list[Figures]:
    """Return the figures of a scene's title, and then those of each beat's words and notes."""
    words = page.words
    texts = [
        f"{caption} {note}" for caption, note in zip(words.parts, page.notes.parts, strict=True)
    ]
    return caption_figures([words.title], frame) + caption_figures(texts, frame, words.past)


def _keyed(figures: list[Figures]) -> dict[str, str]:
    return {
        figure_key(quoted, index): value
        for index, own in enumerate(figures)
        for quoted, value in own.items()
    }


def _footer(frame: Frame, words: Words, has_views: bool) -> Json:
    footer = Footer.of(frame, words.challenge) if has_views else Footer()
    readouts = [[each.caption, each.value] for each in footer.readouts]
    return {"readouts": readouts, "status": footer.sentence, "tone": footer.tone}
