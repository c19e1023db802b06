import pytest

from lrviz.files.opening import open_lecture


@pytest.fixture
def open_text(tmp_path):
    """Opens some Markdown as the file of this name."""

    def opened(text, name="w.md"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return open_lecture(tmp_path / name)

    return opened
