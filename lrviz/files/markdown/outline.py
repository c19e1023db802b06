"""Making scenes and beats from the tree of a Markdown file, by Pandoc's conventions for slides."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token

from lrviz.core.words import tr
from lrviz.files.markdown import filters
from lrviz.files.markdown.audience import (
    PRIVATE,
    Role,
    is_spelt_exactly,
    role_named,
    role_of,
    unmet_condition,
)
from lrviz.files.markdown.cells import CellReader
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.footnotes import Definitions, take_definitions
from lrviz.files.markdown.front_matter import FrontMatter, front_matter_of
from lrviz.files.markdown.latex import split_definitions
from lrviz.files.markdown.node import Node
from lrviz.files.markdown.syntax import file_tree
from lrviz.files.markdown.writer import line_of

_MOST_MACRO_LETTERS = 20_000
_LISTS = ("bullet_list", "ordered_list")
_NEVER_CUT = ("table", "heading", "image", "inline_note")
_DIVS_ROUND_SCENES = {"content-visible", "incremental", "nonincremental"}


@dataclass
class Beat:
    """One click. Its words are a tree with nothing private in it."""

    line: int
    words: list[Node] = field(default_factory=list)
    notes: list[Node] = field(default_factory=list)
    blocks: list[Node] = field(default_factory=list)
    begins: Role = Role.PLAIN  # a hint or an answer, if this is its first beat
    is_answer: bool = False
    macros: str = ""  # the definitions in force, but for those that its own words make

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.notes or self.blocks)


@dataclass
class Section:
    """The text of one scene."""

    line: int
    title: list[Node]
    beats: list[Beat]
    is_lead: bool = False  # it comes before the first scene, and is one only if it has words


class Outline(NamedTuple):
    title: list[Node]
    sections: list[Section]
    footnotes: Definitions


class _Event(NamedTuple):
    """Something among the words that is not shown as words."""

    kind: str  # "pause", "enter" or "leave" (a hint, an answer or a fragment), "notes" or "block"
    node: Node

    @property
    def may_end_a_beat(self) -> bool:
        return self.kind in ("pause", "enter", "leave")


def outline(text: str, findings: Findings, has_inline_r: bool = False) -> Outline:
    """Return the title, scenes and footnotes of a file's text, and note what is wrong with it."""
    root = file_tree(text, findings)
    front = front_matter_of(root, findings)
    footnotes: Definitions = {}
    root = root.holding(CellReader(findings, front.shows_code, has_inline_r).read(root.children))
    root = take_definitions(filters.with_callouts_as_quotations(root), footnotes)
    title = filters.without(file_tree(front.title, Findings(), one_line=True).children, PRIVATE)
    outliner = _Outliner(front, filters.simplified(title), findings)
    outliner.take_all(root.children)
    for section in outliner.sections:
        section.beats[1:] = [beat for beat in section.beats[1:] if not beat.is_empty]
    return Outline(outliner.title, outliner.sections, footnotes)


class _Outliner:
    def __init__(self, front: FrontMatter, title: list[Node], findings: Findings) -> None:
        self._findings = findings
        self._macros = front.macros
        self._is_incremental = front.is_incremental  # throughout the scene
        self._is_usually_incremental = front.is_incremental
        self._open_answers = 0
        self._entered: set[int] = set()  # the ids of tokens, since the parts of a div share one
        self.title = title
        self.sections = [Section(1, [], [Beat(1, macros=self._macros)], is_lead=True)]

    def take_all(self, blocks: list[Node], is_incremental: bool | None = None) -> None:
        """Take the blocks among which a heading or a rule begins a scene."""
        for node in blocks:
            is_plain = role_of(node) is Role.PLAIN
            if node.kind == "hr" or node.token.tag in ("h1", "h2"):
                self._begin_scene(node)
            elif node.kind == "div" and is_plain and _DIVS_ROUND_SCENES & set(node.classes):
                self.take_all(node.children, _increments(node, is_incremental))
            else:
                increments = self._is_incremental if is_incremental is None else is_incremental
                self._take(self._flow([node], increments))

    def _begin_scene(self, heading: Node) -> None:
        last = self.sections[-1]
        if not last.title and len(last.beats) == 1 and last.beats[0].is_empty:
            self.sections.pop()  # as where a rule comes just before a heading
        is_at_top = heading.token.tag == "h1" and all(each.is_lead for each in self.sections)
        section = Section(heading.line, [], [Beat(heading.line, macros=self._macros)])
        self.sections.append(section)
        self._is_incremental = bool(_increments(heading, self._is_usually_incremental))
        flow = self._flow_whole(heading)
        title = next(flow)
        assert isinstance(title, Node)
        self._note_words(title)
        section.title = filters.trimmed(filters.simplified(title.children))
        self._take(flow)
        if is_at_top and line_of(self.title) in ("", line_of(section.title)):
            section.is_lead = True
            self.title = section.title

    def _flow(self, nodes: list[Node], increments: bool) -> Iterator[Node | _Event]:
        """Yield the public words of these nodes, cut wherever an event comes between them."""
        for node in nodes:
            role = role_of(node)
            self._remark_on(node)
            if role is Role.HIDDEN:
                self._note_macros(node)
                self.sections[-1].beats[-1].macros = self._macros
            elif role is Role.NOTES:
                yield _Event("notes", node)
            elif role is not Role.PLAIN:
                yield _Event("enter", node)
                yield from self._flow_inside(node, increments)
                yield _Event("leave", node)
            elif node.kind in ("pause", "block"):
                yield _Event(node.kind, node)
            else:
                yield from self._flow_inside(node, increments)

    def _flow_inside(self, node: Node, increments: bool) -> Iterator[Node | _Event]:
        if node.kind in _NEVER_CUT or not node.children:
            yield from self._flow_whole(node)
            return
        node = _without_role(node)
        increments = bool(_increments(node, increments))
        if node.kind in _LISTS:
            inside = self._flow_items(node, increments)
        else:
            inside = self._flow(node.children, increments and node.kind != "list_item")
        run: list[Node] = []
        is_cut = False
        for each in inside:
            if isinstance(each, Node):
                run.append(each)
                continue
            if each.may_end_a_beat and filters.simplified(run):
                yield from _part_of(node, run, is_cut)
                run = []
                is_cut = True
            yield each
        yield from _part_of(node, run, is_cut)

    def _flow_items(self, node: Node, increments: bool) -> Iterator[Node | _Event]:
        items = [item for item in node.children if item.children]
        for index, item in enumerate(items):
            if item.token.info:  # it keeps its number in a beat of its own
                number = int(items[0].token.info) + index
                item = Node(item.token.copy(info=str(number)), item.line, item.children)
            if increments:
                yield _Event("pause", item)
            yield from self._flow([item], increments)

    def _flow_whole(self, node: Node) -> Iterator[Node | _Event]:
        """Yield a node that cannot be cut, and after it whatever is private within it."""
        private: list[Node] = []

        def public(parent: Node) -> Node:
            kept = []
            for child in parent.children:
                if role_of(child) in PRIVATE:
                    private.append(child)
                else:
                    kept.append(public(child))
            return parent.holding(kept)

        yield public(_without_role(node))
        yield from self._flow(private, increments=False)

    def _take(self, flow: Iterator[Node | _Event]) -> None:
        for each in flow:
            if isinstance(each, _Event):
                self._take_event(each)
                continue
            self._note_words(each)
            words = filters.simplified([each])
            if any(_is_seen(node.token) for word in words for node in word.walk()):
                self._beat_for(each).words += words
            else:
                self.sections[-1].beats[-1].macros = self._macros

    def _take_event(self, event: _Event) -> None:
        node = event.node
        role = role_of(node)
        if event.kind == "pause":
            self._begin_beat(node)
        elif event.kind == "block":
            self._beat_for(node).blocks.append(node)
        elif event.kind == "notes":
            self._note_macros(node)
            notes = filters.without([_without_role(node)], [Role.HIDDEN])
            self.sections[-1].beats[-1].notes += filters.simplified(notes)
        elif event.kind == "leave":
            self._open_answers -= role is Role.ANSWER
        else:
            self._open_answers += role is Role.ANSWER
            if id(node.token) not in self._entered:
                self._entered.add(id(node.token))
                self._begin_beat(node, role)

    def _begin_beat(self, node: Node, role: Role = Role.PLAIN) -> None:
        beats = self.sections[-1].beats
        is_answer = self._open_answers > 0
        begins: Role = role if role in (Role.HINT, Role.ANSWER) else Role.PLAIN
        if beats[-1].is_empty and begins is Role.PLAIN and beats[-1].is_answer == is_answer:
            begins = beats[-1].begins  # so that the first of an answer's items still says so
        beats.append(Beat(node.line, begins=begins, is_answer=is_answer, macros=self._macros))

    def _beat_for(self, node: Node) -> Beat:
        """Return the beat for more words. Those after an answer's end begin one that is public."""
        if self.sections[-1].beats[-1].is_answer != (self._open_answers > 0):
            self._begin_beat(node)
        return self.sections[-1].beats[-1]

    def _note_words(self, node: Node) -> None:
        """Take up the remarks and the macros in some words."""
        for each in node.walk():
            if each.kind in ("unsupported", "environment"):
                self._findings.unsupported(each.line, each.token.content)
            elif each.kind == "remark":
                self._findings.remark(each.line, each.token.content)
        self._note_macros(node)

    def _note_macros(self, node: Node) -> None:
        for each in node.walk():
            if each.kind == "formula":
                self._macros += split_definitions(each.token.content)[0]
                if len(self._macros) > _MOST_MACRO_LETTERS:
                    reason = tr(
                        "Macros may have {most:,} letters in all.", most=_MOST_MACRO_LETTERS
                    )
                    self._findings.mistake(each.line, reason)
                    self._macros = ""

    def _remark_on(self, node: Node) -> None:
        """Say why a passage is kept from the class, if the writer may not have meant that."""
        if key := unmet_condition(node):
            remark = tr("A passage with {condition} is left out.", condition=key)
            self._findings.remark(node.line, remark)
        tags = [child.token.tag for child in node.children]
        if tags[:1] == ["h1"] and "h2" in tags and role_of(node) in PRIVATE:
            self._findings.remark(node.line, tr("The scenes under this heading are left out too."))
        for name in node.classes:
            role = role_named(name)
            if role is not Role.PLAIN and not (is_spelt_exactly(name) or name.startswith("sol-")):
                remark = tr("“{name}” is taken to mean “{kind}”.", name=name[:40], kind=role.value)
                self._findings.remark(node.line, remark)


def _is_seen(token: Token) -> bool:
    if token.type == "formula":
        return bool(split_definitions(token.content)[1].strip())
    return not token.nesting and (token.type == "image" or bool(token.markup or token.content))


def _increments(node: Node, usually: bool | None) -> bool | None:
    """Return whether the lists in a div, or under a heading, wait for a click at each item."""
    if "nonincremental" in node.classes:
        return False
    return "incremental" in node.classes or usually


def _without_role(node: Node) -> Node:
    """Return a node whose role has been acted on, so that a caption does not hide it again."""
    if role_of(node) is Role.PLAIN:
        return node
    kept = {key: value for key, value in node.token.attrs.items() if key in ("src", "width")}
    classes = " ".join(name for name in node.classes if role_named(name) is Role.PLAIN)
    return Node(node.token.copy(attrs=kept | {"class": classes}), node.line, node.children)


def _part_of(node: Node, run: list[Node], is_cut: bool) -> list[Node]:
    """Return a part of a node. An item that goes on in a later beat gets no second bullet."""
    return run if is_cut and node.kind == "list_item" else [node.holding(run)]
