"""The Markdown of lectures: CommonMark, with Pandoc's divs, spans, formulas and footnotes.

A caption is read as a file is, except that its HTML and LaTeX outside formulas are only text.
"""

from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import heading, lheading, paragraph
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from lrviz.files.markdown import block_rules, filters, foreign_rules, inline_rules
from lrviz.files.markdown.audience import PRIVATE
from lrviz.files.markdown.findings import Findings
from lrviz.files.markdown.node import Node, beginning_with
from lrviz.files.markdown.tree import tree_of

_INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
_PLAIN_BREAKS = {
    **dict.fromkeys(("softbreak", "th_close", "td_close"), " "),
    **dict.fromkeys(("hardbreak", "paragraph_close", "heading_close", "tr_close"), "\n"),
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@cache
def _parser(is_file: bool) -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": 40})
    markdown.enable(["table", "strikethrough"])
    markdown.disable("text_join")  # which would lose how an escaped sign was typed
    markdown.core.ruler.before("block", "mask_bars", block_rules.mask_bars)
    markdown.core.ruler.after("block", "unmask_bars", block_rules.unmask_bars)

    block = markdown.block.ruler
    for each in (block_rules.div_fence, block_rules.pause, block_rules.enclosed_lines):
        block.before("table", each.__name__, each, _INTERRUPTS)
    block.before("reference", "footnote_def", footnote_def, {"alt": ["paragraph", "reference"]})
    block.at("code", block_rules.indented_code)
    block.at("heading", block_rules.going_on_to_closers(heading), _INTERRUPTS)
    block.at("lheading", block_rules.going_on_to_closers(lheading))
    block.at("paragraph", block_rules.going_on_to_closers(paragraph))

    rules = [
        inline_rules.comment,
        inline_rules.div_fence,
        inline_rules.display_formula,
        inline_rules.environment,
        inline_rules.inline_formula,
        inline_rules.figure,
        inline_rules.footnote,
        inline_rules.span,
        inline_rules.attributes,
        inline_rules.bold,
        inline_rules.html_tag,
    ]
    if is_file:
        block.before("div_fence", "front_matter", foreign_rules.front_matter)
        block.before("div_fence", "title_block", foreign_rules.title_block)
        block.before("hr", "ruled_table", foreign_rules.ruled_table)
        block.before("heading", "definition", foreign_rules.definition, {"alt": ["paragraph"]})
        rules += [
            foreign_rules.latex_command,
            foreign_rules.shortcode,
            foreign_rules.citation,
            foreign_rules.inline_footnote,
            foreign_rules.styled_words,
            foreign_rules.loose_image,
        ]
    for rule in rules:
        markdown.inline.ruler.before("escape", rule.__name__, rule)
    return markdown


def file_tree(text: str, findings: Findings, one_line: bool = False) -> Node:
    """Return the tree of a Markdown file, or of `one_line` from its front matter."""
    return _tree(text, findings, one_line, is_file=True)


def caption_tree(text: str, findings: Findings, one_line: bool = False) -> Node:
    """Return the tree of a caption or of notes, or of a title, which is `one_line`."""
    return _tree(text, findings, one_line, is_file=False)


def _tree(text: str, findings: Findings, one_line: bool, is_file: bool) -> Node:
    parser = _parser(is_file)
    tokens = parser.parseInline(text) if one_line else parser.parse(text)
    return filters.with_sections(tree_of(tokens, findings, is_file))


@lru_cache(maxsize=512)
def parsed(text: str, one_line: bool = False) -> list[Token]:
    """Return the tokens of a caption that a class sees. Nothing private is among them."""
    root = filters.with_callouts_as_quotations(caption_tree(text, Findings(), one_line))
    public = filters.without(root.children, PRIVATE)
    nodes = filters.simplified(list(map(_with_raised_numbers, public)))
    return list(root.holding(filters.trimmed(nodes)).tokens())


def _with_raised_numbers(node: Node) -> Node:
    """Return the tree with each footnote, and each mark that cites one, as plain words."""
    children = list(map(_with_raised_numbers, node.children))
    if node.kind == "footnote_mark":
        return Node.text(_raised(node.token.info), node.line)
    if node.kind == "footnote_reference" and children:
        number = Node.text(f"{_raised(node.token.meta['label'])} ", node.line)
        return Node.of("div", node.line, beginning_with(number, children), block=True)
    return node.holding(children)


def _raised(label: str) -> str:
    return label.translate(_RAISED) if label.isdigit() else "*"


def plain_text(text: str, one_line: bool = False) -> str:
    """Return a caption without its markup, for a list or a screen reader."""
    pieces = []
    for token in parsed(text, one_line):
        pieces.append(_PLAIN_BREAKS.get(token.type, token.content))
        if token.type == "formula" and token.block:
            pieces.append("\n")
    return "".join(pieces).strip()


def split_at_pauses(caption: str) -> list[str]:
    """Return the words of each beat of a caption, as they were typed."""
    lines = caption.split("\n")
    root = caption_tree(caption, Findings())
    pauses = [node.line for node in root.children if node.kind == "pause"]
    bounds = zip([0, *pauses], [*pauses, len(lines) + 1], strict=True)
    return ["\n".join(lines[start : end - 1]).strip("\n").rstrip() for start, end in bounds]
