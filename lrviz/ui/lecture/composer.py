"""Making a lecture in the window: adding, changing and arranging its scenes and beats."""

from collections.abc import Sequence
from dataclasses import replace

from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Image, Scene
from lrviz.core.run.trainer import Trainer
from lrviz.core.words import tr
from lrviz.ui.state.document_state import Work
from lrviz.ui.state.session import Session


class Composer:
    def __init__(self, session: Session) -> None:
        self._session, self._document = session, session.document

    @property
    def _listing(self) -> Lecture:
        return self._document.state.listing

    def add_scene(self) -> None:
        self._document.relist(_with_macros_carried(self._listing, self._listing.with_added()))

    def add_beat(self) -> None:
        """If the run has gone on since the beat before, the new one plays those steps."""
        listing, scene = self._listing, self._session.scene
        if not listing.beats:
            self.add_scene()
            return
        before, start = listing.beats[listing.position], scene.run.segment.first
        if scene.run.segment in before.run.segments:
            start = max(start, before.run.step, before.play_to or 0)
        added = listing.with_beat_added(_playing_from(start, scene))
        self._list(_with_macros_carried(listing, added), scene)

    def update(self) -> None:
        """A beat that played still does, up to the step on screen."""
        listing, scene = self._listing, self._session.scene
        old, updated = listing.beats[listing.position], listing.with_updated()
        if old.play_to is not None and scene.run.step > old.run.step:
            beat = _playing_from(old.run.step, updated.on_screen)
            updated = updated.with_beat_replaced([beat])
        self._list(updated, scene)
        self._session.notices.say(tr("“{title}” now holds what is on screen.", title=old.title))

    def describe(
        self,
        title: str,
        captions: Sequence[str],
        notes: str,
        images: tuple[Image, ...],
        steps: tuple[int, int] | None,
    ) -> None:
        """The current beat, which becomes one for each caption. `steps` are those that it plays."""
        listing = self._listing
        old = listing.beats[listing.position]
        run = Trainer().seek(old.run, min(steps[0], old.run.last)) if steps else old.run
        beat = replace(
            old,
            run=run,
            caption=captions[0],
            notes=notes,
            images=images,
            play_to=steps and steps[1],
        )
        rest = Trainer().played(beat) if captions[1:] else beat
        rest = replace(rest, notes="", images=(), play_to=None, follows_on=True)
        *beats, after = with_captions(rest, [*captions, ""])
        listing = listing.with_macros(after.macros.removeprefix(old.macros))
        listing = listing.with_beat_replaced([beat, *beats[1:]])
        self._document.relist(listing.with_title(listing.scene_index, title))

    def retitle(self, index: int, title: str) -> None:
        self._document.relist(self._listing.with_title(index, title))

    def move(self, index: int, to: int) -> None:
        if 0 <= to < len(self._listing.spans):
            self._document.relist(self._listing.with_moved(index, to))

    def shift(self, by: int) -> None:
        index = self._listing.scene_index
        self.move(index, index + by)

    def delete_scene(self) -> None:
        self._delete(self._listing.span)

    def delete_beat(self) -> None:
        self._delete(range(self._listing.position, self._listing.position + 1))

    def insert(self, beats: Sequence[Scene]) -> None:
        """Whole scenes of another lecture, after the current one."""
        state = self._document.state
        self._document.become(state.with_listing(state.listing_with_screen.with_inserted(beats)))

    def _delete(self, positions: range) -> None:
        state = self._document.state
        given_up = [Work(state.beats[i], is_listed=True) for i in state.listing.span]
        self._document.become(state.with_listing(state.listing.without(positions)), given_up)

    def _list(self, listing: Lecture, on_screen: Scene) -> None:
        """The cursor stays where it is, even if the beat begins earlier."""
        beat = listing.beats[listing.position]
        self._document.relist(replace(listing, unlisted=replace(beat, run=on_screen.run)))


def with_captions(scene: Scene, captions: Sequence[str]) -> list[Scene]:
    """Return a beat for each caption, with the macros that the captions before it define."""
    from lrviz.files.markdown.formulas import definitions_in  # slow to import

    beats = []
    macros = scene.macros
    for caption in captions:
        beats.append(replace(scene, caption=caption, macros=macros))
        macros += definitions_in(caption)
    return beats


def _with_macros_carried(before: Lecture, added: Lecture) -> Lecture:
    """Return a lecture whose new, current beat has the macros of the beat before it."""
    if not before.beats:
        return added
    earlier = added.beats[added.position - 1]
    macros = with_captions(earlier, [earlier.caption, ""])[-1].macros
    here = range(added.position, added.position + 1)
    return added.with_each(lambda beat: replace(beat, macros=macros), here)


def _playing_from(start: int, scene: Scene) -> Scene:
    """Up to its cursor. A single step is not played: the picture travels there."""
    if scene.run.step <= start + 1:
        return replace(scene, play_to=None)
    return replace(scene, run=Trainer().seek(scene.run, start), play_to=scene.run.step)
