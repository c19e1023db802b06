"""Short lectures for the window's tests."""

from lrviz.files.opening import open_lecture


def block(lines):
    return "```lrviz\n" + lines.replace("; ", "\n") + "\n```\n"


def beats(*blocks, title="A"):
    """A scene with a numbered line of words for each block."""
    parts = (f"{block(lines)}Line {n}.\n" for n, lines in enumerate(blocks, start=1))
    return f"## {title}\n\n" + "\n. . .\n\n".join(parts)


def written(folder, text):
    (folder / "talk.md").write_text(text, encoding="utf-8")
    return open_lecture(folder / "talk.md")
