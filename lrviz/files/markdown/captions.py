"""From the tree of a beat's words to its caption and notes, with their images read and checked."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple
from urllib.parse import quote, unquote

from lrviz.core.explain.figures import FIGURE, FIGURES, is_figure
from lrviz.core.run.scene import Image
from lrviz.core.words import InputError, later, tr
from lrviz.files.images import damaged
from lrviz.files.markdown.audience import PRIVATE, Role, role_of
from lrviz.files.markdown.block import unknown
from lrviz.files.markdown.filters import simplified
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.folder import Folder, Version
from lrviz.files.markdown.footnotes import Footnotes
from lrviz.files.markdown.formula_check import fault_of
from lrviz.files.markdown.formulas import formulas_in
from lrviz.files.markdown.latex import Tex
from lrviz.files.markdown.node import Node, beginning_with, in_paragraphs
from lrviz.files.markdown.outline import Beat
from lrviz.files.markdown.syntax import caption_tree
from lrviz.files.markdown.writer import line_of, markdown_of

_LABELS = {Role.HINT: later("Hint:"), Role.ANSWER: later("Answer:")}
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]+:|//")
_INDEXED = re.compile(r"._")
_TAKES_AN_ARGUMENT = re.compile(r"[\w}^]")


class BeatWords(NamedTuple):
    title: str
    caption: str
    notes: str
    images: tuple[Image, ...]


def _unknown_figures(node: Node) -> list[str]:
    """Return the names in double braces, in text or a formula, that are meant for figures.

    LaTeX has double braces of its own, as in `\\frac{{ab}}{c}` or `e^{{z}}`.
    """
    if node.kind == "figure":
        return [] if is_figure(node.token.info) else [node.token.info]
    latex = node.token.content if node.kind == "formula" else ""
    names = []
    for match in FIGURE.finditer(latex):
        name = match["name"]
        is_argument = match.start() > 0 and _TAKES_AN_ARGUMENT.match(latex, match.start() - 1)
        is_meant = not is_argument or _is_like_a_figure(name)
        if len(name) > 2 and is_meant and not is_figure(name) and not _INDEXED.match(name):
            names.append(name)
    return names


def _is_like_a_figure(name: str) -> bool:
    return len(name) > 3 and bool(get_close_matches(name, FIGURES, 1, cutoff=0.75))


def first_fault_in(caption: str, macros: str) -> str | None:
    """Return the first thing that is wrong with a caption that was typed in the window."""
    findings = Findings()
    root = caption_tree(caption, findings)
    faults = [str(mistake) for mistake in findings.mistakes]
    for node in root.walk():
        faults += [unknown(name, list(FIGURES)) for name in _unknown_figures(node)]
        if role_of(node) in (Role.NOTES, Role.ANSWER):
            faults.append(tr("Notes and answers in a caption are shown to no one."))
    faults += filter(None, map(fault_of, formulas_in(caption, macros)))
    return next(iter(faults), None)


class CaptionWriter:
    """This writes each beat's words as Markdown, and reads the images in them.

    In a file that `is_strict`, a missing image or figure is a mistake; elsewhere, a remark.
    """

    def __init__(
        self,
        folder: Folder,
        read_image: Callable[[Version], bytes],
        findings: Findings,
        is_strict: bool,
    ) -> None:
        self._folder = folder
        self._read_image = read_image
        self._findings = findings
        self._complain = findings.mistake if is_strict else findings.remark
        self._images: dict[str, bytes] = {}
        self.formula_lines: dict[Tex, int] = {}

    def words_of(self, beat: Beat, title: list[Node], footnotes: Footnotes) -> BeatWords:
        """Return a beat's words as Markdown. Only a scene's first beat is given its `title`."""
        self._images = {}
        unseen = (Role.HIDDEN, Role.NOTES) if beat.is_answer else PRIVATE
        title, under_title = footnotes.cited_in(title, unseen)
        words, under_words = footnotes.cited_in(beat.words, unseen)
        words = [*_labelled(beat, words), *under_title, *under_words]
        written_title = self._written(title, beat, one_line=True)
        caption = self._written(words, beat)
        images = tuple(Image(name, content) for name, content in self._images.items())
        notes, under_notes = footnotes.cited_in(beat.notes, [Role.HIDDEN])
        return BeatWords(written_title, caption, self._written(notes + under_notes, beat), images)

    def _written(self, nodes: list[Node], beat: Beat, one_line: bool = False) -> str:
        nodes = list(map(self._checked, simplified(nodes)))
        text = line_of(nodes) if one_line else markdown_of(nodes)
        lines = [each.line for node in nodes for each in node.walk() if each.kind == "formula"]
        formulas = formulas_in(text, beat.macros, one_line) if lines else []
        for tex, line in zip(formulas, lines, strict=False):
            self.formula_lines.setdefault(tex, line)
        return text

    def _checked(self, node: Node) -> Node:
        for name in _unknown_figures(node):
            may_be_latex = node.kind == "formula" and not _is_like_a_figure(name)
            complain = self._findings.remark if may_be_latex else self._complain
            complain(node.line, unknown(name, list(FIGURES)))
            if node.kind == "figure":
                return Node.text("…", node.line)
        children = list(map(self._checked, node.children))
        if node.kind == "image":
            attributes = node.token.attrs | {"src": self._image_name(node)}
            return Node(node.token.copy(attrs=attributes), node.line, children)
        return node.holding(children)

    def _image_name(self, image: Node) -> str:
        """Read an image, and return its path in the lecture's folder, or "" if there is none."""
        name = unquote(image.attribute("src"))
        if _ADDRESS.match(name):
            remark = tr("lrviz fetches nothing. Put the image beside the lecture.")
            self._findings.remark(image.line, remark)
            return ""
        try:
            if not self._folder.has(name):
                reason = tr("There is no image “{name}” beside the lecture.", name=name[:200])
                raise InputError(reason)
            version = self._folder.version(name)
            content = self._read_image(version)
        except InputError as error:
            complain = self._findings.remark if image.token.info == "foreign" else self._complain
            complain(image.line, error)
            return ""
        if not content:
            self._findings.remark(image.line, damaged(version.path.name))
            return ""
        relative = quote(version.path.relative_to(self._folder.path).as_posix())
        self._images[relative] = content
        return relative


def _labelled(beat: Beat, words: list[Node]) -> list[Node]:
    """Return a beat's words as blocks. A hint or an answer opens by saying that it is one."""
    blocks = in_paragraphs(words)
    if beat.begins not in _LABELS:
        return blocks
    label = Node.text(f"**{tr(_LABELS[beat.begins])}** ", beat.line)
    return beginning_with(label, blocks)
