"""Fenced code in a file: lrviz's own blocks, and the cells of Quarto and R Markdown.

No cell is run. Its code is shown only where those programs would show it.
"""

import re

from lrviz.core.words import tr
from lrviz.files.markdown.attributes import attributes_in
from lrviz.files.markdown.audience import PRIVATE, role_named
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.front_matter import is_true
from lrviz.files.markdown.node import Node

_BLOCK = re.compile(r"\{? *\.?lrviz *\}?", re.IGNORECASE)
_CELL = re.compile(r"\{ *(?P<language>[A-Za-z]\w*+)(?! ?=)(?: +[\w-]++(?! ?=))?(?P<options>.*)\}")
_OPTION_LINE = re.compile(r"[ \t]*(?:#|//|%%|--) ?\| ?(?P<option>.*)")
_SWITCH = re.compile(r"(?<![\w.-])(?:echo|include) *[:=] *[\"']?(?P<value>\w*)")
_KNITR_DEFAULTS = re.compile(r"opts_chunk\$set\((?P<options>(?:[^()]|\([^()]*\))*+)")
_INLINE_CODE = re.compile(r"(?P<r>r )[^=<>]|\{(?:r|python|julia)\} ")
_FENCE_IN_A_LINE = re.compile(r"```+ ?(\{\.?[a-z]|lrviz)")
_DIAGRAMS = ("mermaid", "dot", "tikz", "ojs", "css", "js")
_PRIVATE_MARKUP = re.compile(r"^\s*(:::|<!--|<aside)", re.MULTILINE)


class CellReader:
    """Goes through a tree in order, since one cell can set the options of those after it."""

    def __init__(self, findings: Findings, shows_code: bool, has_inline_r: bool) -> None:
        self._findings = findings
        self._shows_code = shows_code
        self._has_inline_r = has_inline_r

    def read(self, nodes: list[Node]) -> list[Node]:
        """Return the nodes with each lrviz block as a "block", and each cell as it is shown."""
        return [each for node in nodes for each in self._read(node)]

    def _read(self, node: Node) -> list[Node]:
        if node.kind == "fence":
            return self._fence(node)
        if node.kind == "code_inline" and _FENCE_IN_A_LINE.match(
            node.token.markup + node.token.content
        ):
            reason = tr("This block is indented too far. Begin it at the margin.")
            self._findings.mistake(node.line, reason)
            return []
        code = _INLINE_CODE.match(node.token.content) if node.kind == "code_inline" else None
        if code and (self._has_inline_r or not code["r"]):
            return [_never_run(node), Node.text("…", node.line)]
        return [node.holding(self.read(node.children))]

    def _fence(self, node: Node) -> list[Node]:
        info = node.token.info.strip()
        is_block = _BLOCK.fullmatch(info) is not None
        if _runs_on(node) and (is_block or _PRIVATE_MARKUP.search(node.token.content)):
            reason = tr("This block is never closed. End it with a line of ```.")
            self._findings.mistake(node.line, reason)
            return []
        if is_block:
            return [Node.of("block", node.line + 1, content=node.token.content, block=True)]
        cell = _CELL.fullmatch(info)
        if node.attribute("raw-format") or (cell and cell["language"] in _DIAGRAMS):
            return [Node.of("unsupported", node.line, content=f"```{info}", block=True)]
        if cell is None:
            return [node]
        kinds = (cell["language"], attributes_in(cell["options"]).get("type", ""))
        if any(role_named(kind) in PRIVATE for kind in kinds):  # as bookdown's ```{solution}
            return [Node.of("unsupported", node.line, content=f"```{info}", block=True)]
        return self._cell(node, cell)

    def _cell(self, node: Node, header: re.Match[str]) -> list[Node]:
        lines = [(line, _OPTION_LINE.match(line)) for line in node.token.content.split("\n")]
        options = "\n".join(option["option"] for _, option in lines if option)
        code = "\n".join(line for line, option in lines if not option).strip("\n")
        is_shown = _is_shown(f"{header['options']}\n{options}", self._shows_code)
        for defaults in _KNITR_DEFAULTS.finditer(code):
            self._shows_code = _is_shown(defaults["options"], self._shows_code)
        if not (is_shown and code):
            return [_never_run(node)]
        attributes = attributes_in(header["options"]) if " ." in header["options"] else {}
        token = node.token.copy(info=header["language"], content=code, attrs={**attributes})
        return [_never_run(node), Node(token, node.line)]


def _is_shown(options: str, usually: bool) -> bool:
    """Return whether a cell's code is shown. An option that only R could work out hides it."""
    switches = {switch[0][:4]: is_true(switch["value"]) for switch in _SWITCH.finditer(options)}
    return all(switches.values()) and switches.get("echo", usually)


def _runs_on(fence: Node) -> bool:
    """Return whether a fence lacks its end, so that it has taken in the text after it."""
    first, end = fence.token.map or (0, 0)
    content = fence.token.content
    is_closed = content.removesuffix("\n").count("\n") + bool(content) + 2 <= end - first
    return not is_closed or f"\n{fence.token.markup}" in f"\n{content}"


def _never_run(node: Node) -> Node:
    remark = tr("lrviz runs no code, so what this would print or draw is not shown.")
    return Node.of("remark", node.line, content=remark, block=node.token.block)
