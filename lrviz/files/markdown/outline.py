"""Cutting a Markdown lecture into scenes and beats, by Pandoc's conventions for slides."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token

from lrviz.core.words import InputError, tr
from lrviz.files.markdown.syntax import parser

_PAUSE = re.compile(r" {0,3}\. \. \.\s*")
_DIV = re.compile(r" {0,3}:{3,}\s*(.*?)[\s:]*")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+ *:)(.*?)\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_TITLE = re.compile(r"^title *:[ \t]*([\"']?)(.*)\1[ \t]*$", re.MULTILINE)
_ATTRIBUTES = re.compile(r"\s+\{(?:[#.-]|[\w-]+=)[^{}]*\}$")
_BLOCK = re.compile(r"\{? *\.?lrviz *\}?")
_COMMENT = re.compile(r"(?:[^`\n]|`[^`\n]*`)*?(?=<!--)")  # up to one that is not in code
_HIDDEN = re.compile(r"\{[^{}]*(?:\.hidden\b|visibility *= *[\"']?hidden)[^{}]*\}$")
_NOTES, _UNSEEN = {"notes", "note", "speaker-notes"}, {"hidden", "content-hidden"}
_OF_A_CHALLENGE = {"hint", "answer", "solution"}
_VERBATIM = ("fence", "code_block", "formula")


class LineError(InputError):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(str(reason))
        self.line = line


class Line(NamedTuple):
    number: int  # from 1
    text: str


@dataclass
class Beat:
    words: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    blocks: list[Line] = field(default_factory=list)  # each whole, with its first line's number
    kind: str = ""  # "hint" or "answer", if it begins one

    @property
    def is_empty(self) -> bool:
        return not (text_of(self.words) or text_of(self.notes) or self.blocks)


@dataclass
class Section:
    title: Line
    is_lead: bool = False  # it comes before the first scene, and is one only if it has words
    is_hidden: bool = False
    beats: list[Beat] = field(default_factory=lambda: [Beat()])


def text_of(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines).strip("\n").rstrip()


def split_at_pauses(caption: str) -> list[str]:
    """The words of each beat."""
    verbatim = _verbatim(parser().parse(caption))
    parts: list[list[Line]] = [[]]
    for index, text in enumerate(caption.split("\n")):
        if _PAUSE.fullmatch(text) and index not in verbatim:
            parts.append([])
        else:
            parts[-1].append(Line(index + 1, text))
    return list(map(text_of, parts))


def outline(text: str) -> tuple[str, list[Section]]:
    """The lecture's title, and its scenes."""
    title = ""
    if front := _FRONT_MATTER.match(text):
        named = _TITLE.search(front[1])
        title, text = named[2] if named else "", "\n" * front[0].count("\n") + text[front.end() :]
    cutter = _Cutter(_without_comments(text), title)
    cutter.cut()
    shown = [section for section in cutter.sections if not section.is_hidden]
    return cutter.title, shown or [Section(Line(1, ""))]


def _without_comments(text: str) -> str:
    """They are the writer's own, so no class should see them. Lines keep their numbers."""
    if "<!--" not in text:
        return text
    lines, verbatim, index = text.split("\n"), _verbatim(parser().parse(text)), 0
    while index < len(lines):
        if index in verbatim or not (before := _COMMENT.match(lines[index])):
            index += 1
            continue
        lines[index] = lines[index][before.end() :]
        last = next((i for i in range(index, len(lines)) if "-->" in lines[i]), None)
        if last is None:
            raise LineError(index + 1, tr("This comment is never closed. End it with -->."))
        after = lines[last].partition("-->")[2]
        lines[index : last + 1] = [before[0] + after, *[""] * (last - index)]
    return "\n".join(lines)


def _verbatim(tokens: list[Token]) -> set[int]:
    spans = (token.map for token in tokens if token.type in _VERBATIM and token.map)
    return {index for start, end in spans for index in range(start, end)}


def _classes(div: str) -> set[str]:
    return set(re.findall(r"[\w-]+", div.lower()))


class _Cutter:
    def __init__(self, text: str, title: str) -> None:
        self.title, self.sections = title, [Section(Line(1, ""), is_lead=True)]
        self._lines, tokens = text.split("\n"), parser().parse(text)
        self._verbatim = _verbatim(tokens)
        self._divs: list[Line] = []  # those that are open, each with its kind
        self._item = 0  # the number of the last item of an incremental list
        # By its first line, each token that may begin something, with the one after it.
        self._starts = {
            token.map[0]: (token, following)
            for token, following in zip(tokens, [*tokens[1:], None], strict=False)
            if token.map and (token.level == 0 or (token.level, token.tag) == (1, "li"))
        }

    def cut(self) -> None:
        index = 0
        while index < len(self._lines):
            index = self._take(index)
        for div in self._divs:
            raise LineError(div.number, tr("This ::: is never closed. End it with a line of :::."))
        for section in self.sections:
            section.beats[1:] = [beat for beat in section.beats[1:] if not beat.is_empty]

    def _within(self, kinds: set[str]) -> bool:
        return any(kinds & _classes(div.text) for div in self._divs)

    def _take(self, index: int) -> int:
        """Take what begins at this line. Gives the next line to look at."""
        line, beats = Line(index + 1, self._lines[index]), self.sections[-1].beats
        token, following = self._starts.get(index, (None, None))
        is_text = index not in self._verbatim
        if is_text and (div := _DIV.fullmatch(line.text)):
            self._divs = [*self._divs, Line(line.number, div[1])] if div[1] else self._divs[:-1]
            if kinds := _classes(div[1]) & _OF_A_CHALLENGE:
                beats.append(Beat(kind="hint" if "hint" in kinds else "answer"))
            beats[-1].words.append(Line(line.number, ""))
        elif self._within(_UNSEEN):
            pass
        elif self._within(_NOTES):
            beats[-1].notes.append(line)
        elif is_text and _PAUSE.fullmatch(line.text):
            beats.append(Beat())
        elif token and token.map and following and token.tag in ("h1", "h2"):
            self._begin(Line(line.number, _ATTRIBUTES.sub("", following.content)), token.tag)
            self.sections[-1].is_hidden = bool(_HIDDEN.search(following.content))
            return token.map[1]
        elif token and token.map and token.type == "fence":
            return self._take_fence(token, *token.map)
        elif token and token.type == "hr":
            self._begin(Line(line.number, ""), token.tag)
        elif token and token.tag == "li" and self._within({"incremental"}):
            self._item = self._item + 1 if token.info else 0
            numbered = (
                line.text.replace(token.info, str(self._item), 1) if token.info else line.text
            )
            beats.append(Beat([Line(line.number, numbered)]))
        else:
            beats[-1].words.append(line)
        return index + 1

    def _begin(self, title: Line, tag: str) -> None:
        last = self.sections[-1]
        if not last.title.text and last.beats[0].is_empty and len(last.beats) == 1:
            self.sections.pop()  # as where a rule comes just before a heading
        is_lead = tag == "h1" and all(section.is_lead for section in self.sections)
        if is_lead:
            self.title = self.title or title.text
        self.sections.append(Section(title, is_lead))
        self._item = 0

    def _take_fence(self, token: Token, start: int, end: int) -> int:
        beat, is_block = self.sections[-1].beats[-1], _BLOCK.fullmatch(token.info.strip())
        is_closed = end - start > 1 and self._lines[end - 1].strip().startswith(token.markup)
        if is_block and not (is_closed and token.markup not in token.content):
            raise LineError(start + 1, tr("This block is never closed. End it with a line of ```."))
        if is_block:
            beat.blocks.append(Line(start + 2, token.content))
            beat.words.append(Line(start + 1, ""))
        else:
            beat.words += [Line(i + 1, self._lines[i]) for i in range(start, end)]
        return end
