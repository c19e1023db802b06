"""Whom a passage is for, by its classes and other attributes. The rule is the same at any depth."""

import re
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache

from lrviz.files.markdown.node import Node


class Role(Enum):
    """A passage with several classes takes the first of these that any of them names."""

    HIDDEN = "hidden"
    NOTES = "notes"
    ANSWER = "answer"
    HINT = "hint"
    FRAGMENT = "fragment"  # it waits for a click
    PLAIN = "plain"


PRIVATE = (Role.HIDDEN, Role.NOTES, Role.ANSWER)

_NAMES = {
    **dict.fromkeys(("hidden", "content-hidden", "comment", "隐藏"), Role.HIDDEN),
    **dict.fromkeys(("notes", "note", "speaker-notes", "备注", "笔记"), Role.NOTES),
    **dict.fromkeys(("answer", "solution", "答案", "解答"), Role.ANSWER),
    "hint": Role.HINT,
    "fragment": Role.FRAGMENT,
}
# What a name may hold that nearly spells a role. Its words are in lower case, with - between them.
_LIKE_NAMES = {
    Role.HIDDEN: r"^hide$|\bhidden$|\b(private|secret|invisible|phantom|comments)\b|隐藏",
    Role.NOTES: r"(?<!foot)(?<!side)(?<!end)(?<!key)notes\b|\bnote\b|备注|笔记|教师"
    r"|\b(speaker|teacher|instructor|lecturer|presenter)",
    Role.ANSWER: r"answer|(?<!re)(?<!dis)solution|\b(ans|sol|soln|spoiler)\b|答案|解答",
    Role.HINT: r"\bhints\b",
}
_MISSPELT = ("hidden", "notes", "answer", "solution")  # those that are known by a near spelling too
_PUBLIC_CLASS = re.compile(r"callout-note|content-visible")
_SLIDE_FORMATS = {"html", "html:js", "revealjs"}  # lrviz stands for these, in Quarto's conditions
_UNSEEN_STYLE = re.compile(r"display *: *none|visibility *: *hidden", re.IGNORECASE)
_ANSWER_TITLE = re.compile(r"\b(answer|solution)s?\b|答案|解答", re.IGNORECASE)


def role_of(node: Node) -> Role:
    if not node.token.attrs:
        return Role.PLAIN
    roles = {role_named(name) for name in node.classes}
    visibility = node.attribute("visibility") or node.attribute("data-visibility")
    is_styled_away = _UNSEEN_STYLE.search(node.attribute("style"))
    if visibility.lower() == "hidden" or is_styled_away or unmet_condition(node):
        roles.add(Role.HIDDEN)
    if node.attribute("collapse").lower() == "true":
        is_answer = _ANSWER_TITLE.search(node.attribute("summary"))
        roles.add(Role.ANSWER if is_answer else Role.FRAGMENT)
    return next((role for role in Role if role in roles), Role.PLAIN)


@lru_cache(maxsize=256)
def role_named(name: str) -> Role:
    """Return the role that a class names, or nearly names: `answers` is an answer too."""
    if is_spelt_exactly(name) or _PUBLIC_CLASS.fullmatch(name.lower()):
        return _NAMES.get(name.lower(), Role.PLAIN)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_:\d]+", "-", name).lower()
    alike = [each for each in _MISSPELT if each[0] == words[:1] and len(words) <= len(each) + 1]
    if near := get_close_matches(words, alike, 1, cutoff=0.8):
        return _NAMES[near[0]]
    roles = (role for role, pattern in _LIKE_NAMES.items() if re.search(pattern, words))
    return next(roles, Role.PLAIN)


def is_spelt_exactly(name: str) -> bool:
    return name.lower() in _NAMES


def unmet_condition(node: Node) -> str | None:
    """Return the attribute by which Quarto shows this passage only elsewhere, if it has one.

    lrviz cannot know which profile is the class's, so it meets no condition on one.
    """
    for key in node.token.attrs:
        when, _, subject = key.partition("-")
        if when in ("when", "unless"):
            is_for_slides = node.attribute(key) in _SLIDE_FORMATS
            if subject != "format" or is_for_slides != (when == "when"):
                return key
    return None
