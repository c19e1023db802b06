"""A scene's words as plain text, for a screen reader, a bookmark or PowerPoint's notes."""

from lrviz.core.explain.caption_figures import Figures, caption_figures
from lrviz.core.explain.figures import FIGURE, figures_in
from lrviz.core.run.frame import Frame
from lrviz.core.run.lecture import Words


def spoken(words: Words, frame: Frame) -> str:
    """Return the title and the parts that are on show, a line for each."""
    (figures,) = caption_figures([words.title], frame)
    title = _plain(words.title, figures, one_line=True)
    return "\n".join(filter(None, [title, *plain_parts(words, frame)]))


def plain_parts(words: Words, frame: Frame) -> list[str]:
    """Return each part that is on show and has any words."""
    parts = words.parts[: words.shown]
    plain = map(_plain, parts, caption_figures(parts, frame, words.past))
    return list(filter(None, plain))


def _plain(text: str, figures: Figures, one_line: bool = False) -> str:
    """Return text with its figures filled in, and no letter that XML could not hold."""
    if not text:
        return ""
    from lrviz.files.markdown.syntax import plain_text  # slow, and not for the first screen

    def value(figure: str) -> str:
        return next((figures[quoted] for quoted in figures_in(figure) if quoted in figures), figure)

    filled = FIGURE.sub(lambda figure: value(figure[0]), plain_text(text, one_line))
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in filled)
