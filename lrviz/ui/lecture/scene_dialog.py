"""A beat's words and notes, previewed as they are typed, and whether it plays."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from lrviz.core.run.lecture import Words
from lrviz.core.run.scene import Image
from lrviz.core.run.trace import MAX_STEPS
from lrviz.core.words import InputError, tr
from lrviz.files.images import IMAGE_SUFFIXES, damaged, read_image
from lrviz.ui.controls import boxed, button, column, label, row
from lrviz.ui.dialogs.base import Dialog, ask_for_path, spin_box
from lrviz.ui.lecture.composer import Composer, with_captions
from lrviz.ui.lecture.preview import Preview
from lrviz.ui.state.session import Session

_PREVIEW_DELAY_MS = 80


class SceneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, composer: Composer) -> None:
        super().__init__(parent, tr("Words and notes"))
        self._session, self._composer = session, composer
        self._listing = listing = session.document.state.listing
        beat = listing.beats[listing.position]
        run, played = beat.run, beat.play_to is not None
        self._images = dict(beat.images)
        self.title = QLineEdit(beat.title)
        self.title.selectAll()
        self.caption, self.notes = (QPlainTextEdit(tabChangesFocus=True) for _ in range(2))
        self.caption.setPlainText(beat.caption)
        self.notes.setPlainText(beat.notes)
        self.notes.setFixedHeight(session.look.px(70))
        self.plays = QCheckBox(tr("Play on arrival, from step"))
        self.plays.setChecked(played)
        self._first = spin_box(run.step if played else 0, 0, run.last)
        self._last = spin_box(beat.play_to or run.last or 100, 1, run.last + MAX_STEPS)
        self._first.setAccessibleName(tr("First step"))
        self._last.setAccessibleName(tr("Last step"))
        self.preview = Preview(session, tr("Preview"))
        self._hint = label("", "note", wrap=True)
        image = button(tr("Add an image…"), self._ask_for_image)
        image.setAutoDefault(False)

        self.add(tr("Title"), self.title)
        self.add(tr("Caption"), self.caption)
        self.add(tr("Notes"), self.notes)
        self.form.addRow("", boxed(row(self.plays, self._first, label(tr("to")), self._last, None)))
        content = row(spacing=14)
        content.addLayout(self.form, 1)
        content.addLayout(column(self.preview, self._hint, row(image, None)), 1)
        self.lay_out(tr("OK"), content)
        self.resize(parent.width() * 9 // 10, min(session.look.px(480), parent.height()))

        self._untouched = self._entries()
        self._typed = QTimer(self, singleShot=True, interval=_PREVIEW_DELAY_MS)
        self._typed.timeout.connect(self._show_preview)
        self.title.textChanged.connect(lambda: self._typed.start())
        self.caption.textChanged.connect(self._typed.start)
        self.accepted.connect(self._describe)
        self.finished.connect(self.preview.shut_down)
        self._show_preview()

    def reject(self) -> None:
        """Esc and the close box keep what was typed. Only the Cancel button throws it away."""
        self.accept()

    def _entries(self) -> tuple[str, list[str], str, tuple[Image, ...], tuple[int, int] | None]:
        from lrviz.files.markdown.syntax import split_at_pauses  # slow to import

        caption = self.caption.toPlainText()
        images = tuple(Image(*each) for each in self._images.items())
        steps = int(self._first.value()), int(self._last.value())
        notes = self.notes.toPlainText().strip()
        plays = steps if self.plays.isChecked() else None
        return self.title.text(), split_at_pauses(caption), notes, images, plays

    def _describe(self) -> None:
        if (entries := self._entries()) != self._untouched:
            self._composer.describe(*entries)

    def _show_preview(self) -> None:
        listing, (title, captions, _, images, _) = self._listing, self._entries()
        self._hint.setText(_hint_for("\n\n".join([title, *captions]), self._session.scene.macros))
        scene, index = self._session.scene, listing.position - listing.span.start
        beats = list(listing.beats_of(listing.scene_index))
        beats[index : index + 1] = with_captions(replace(scene, images=images), captions)
        beats[0] = replace(beats[0], title=title)
        self.preview.show_beat(replace(scene, play_to=None), Words.of(beats, index + len(captions)))

    def _ask_for_image(self) -> None:
        kinds = tr("Images") + f" ({' '.join(f'*{suffix}' for suffix in IMAGE_SUFFIXES)})"
        ask_for_path(self, tr("Add an image"), kinds, self._add_image)

    def _add_image(self, path: Path) -> None:
        try:
            if not (content := read_image(path)):
                raise damaged(path.name)
        except InputError as error:
            self._hint.setText(str(error))
            return
        taken = dict(self._listing.words.images) | self._images
        name = quote(path.name)
        while taken.get(name, content) != content:
            name = f"_{name}"
        self._images[name] = content
        self.caption.insertPlainText(f"\n\n![]({name})\n\n")
        self.caption.setFocus()


def _hint_for(text: str, macros: str) -> str:
    """Return a caption's first mistake or, if it has none, what it may hold."""
    from lrviz.files.markdown.captions import first_fault_in  # slow to import

    if fault := first_fault_in(text, macros):
        return fault
    return tr(
        "Markdown, with $formulas$ and live figures such as {{accuracy}}, {{cost}} and "
        "{{theta}}. A line of . . . waits for a click."
    ).replace(". . .", ".\xa0.\xa0.")
