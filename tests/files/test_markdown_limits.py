"""A lecture's limits count all that it copies, and its images hold nothing but their pictures."""

import base64
import io

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from lrviz.core.words import InputError
from lrviz.files.lectures.writer import encode
from lrviz.files.markdown import reader
from tests.ui.lectures import block


def copies(name, count):
    return f"## A\n\n{block(f'copy = {name!r}')}\n" * count


@pytest.fixture
def files_read(monkeypatch):
    names = []
    original = reader.Path.open

    def noting(path, mode="r", *arguments, **options):
        if mode == "rb" and path.suffix in (".md", ".png"):
            names.append(path.name)
        return original(path, mode, *arguments, **options)

    monkeypatch.setattr(reader.Path, "open", noting)
    return names


def test_copied_beats_count_towards_the_limit(open_text, files_read):
    open_text("## Long\n\n" + "a\n\n. . .\n\n" * 150, "long.md")
    assert len(open_text(copies("long.md", 13)).lecture.beats) == 1950
    assert files_read.count("long.md") == 2
    with pytest.raises(InputError, match=r"line 82: .*2,000 beats"):
        open_text(copies("long.md", 20))


def test_copied_words_count_too(open_text):
    open_text("## Long\n\n. . .\n\n" + "word " * 50_000, "long.md")
    with pytest.raises(InputError, match="2 MB of words"):
        open_text(copies("long.md", 20))


def test_copies_of_copies_are_each_read_once(open_text, tmp_path, files_read):
    (tmp_path / "0.md").write_text("## A\n\nWords")
    for level in range(1, 9):
        (tmp_path / f"{level}.md").write_text(copies(f"{level - 1}.md", 30))
    assert open_text(copies("8.md", 1)).lecture.beats[0].caption == "Words"
    assert sorted(files_read) == [*(f"{level}.md" for level in range(9)), "w.md"]


def test_an_image_in_many_scenes_is_held_once_and_all_images_are_counted(
    open_text, tmp_path, files_read, monkeypatch
):
    for name in "ab":
        noise = np.random.default_rng(ord(name)).integers(256, size=(100, 100, 3), dtype=np.uint8)
        Image.fromarray(noise).save(tmp_path / f"{name}.png")
    monkeypatch.setattr(reader, "MAX_IMAGES_BYTES", 40_000)
    opened = open_text("## A\n\n![](a.png) ![](./a.png)\n\n" * 100)
    opened.manuscript.read()
    held = {id(image.content) for beat in opened.lecture.beats for image in beat.images}
    assert (len(held), files_read.count("a.png")) == (1, 1)
    with pytest.raises(InputError, match="of images in all"):
        open_text("![](a.png) ![](b.png)")


def photograph(kind):
    """Its left half is red, and it is stored on its side, so red belongs at the top."""
    picture = Image.new("RGB", (64, 32), "blue")
    picture.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x010E] = "SECRET"
    exif[0x0112] = 6
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "SECRET")
    picture.save(
        content := io.BytesIO(), kind, exif=exif, comment=b"SECRET", xmp=b"SECRET", pnginfo=text
    )
    return content.getvalue() + b"SECRET"


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp"])
def test_a_photograph_loses_its_metadata_and_its_folder_but_stays_upright(
    open_text, tmp_path, kind
):
    path = tmp_path / f"a b.{kind}"
    path.write_bytes(photograph(kind))
    elsewhere = tmp_path.parent.as_posix()
    text = f"![](<{path.as_posix()}>) ![](<{elsewhere}/b.png>) [a link](<{elsewhere}/c.pdf>)"
    lecture = open_text(text).lecture
    ((name, content),) = lecture.beats[0].images
    assert (name, b"SECRET" in content, b"Exif" in content) == (f"a%20b.{kind}", False, False)
    assert tmp_path.parent.name.encode() not in encode(lecture)
    kept = Image.open(io.BytesIO(content))
    assert (kept.size, kept.getpixel((16, 8))) == ((32, 64), pytest.approx((255, 0, 0), abs=4))


def test_a_drawing_loses_its_comments_and_its_editors_notes(open_text, tmp_path):
    inner = base64.b64encode(photograph("jpeg")).decode()
    (tmp_path / "a.svg").write_text(
        '<?xml version="1.0"?><!-- SECRET --><svg xmlns="http://www.w3.org/2000/svg" '
        'xmlns:e="urn:editor" e:saved-as="/SECRET/a.svg" viewBox="0 0 9 9" content="SECRET">'
        "<e:view>SECRET</e:view>"
        "<metadata>SECRET</metadata><title>SECRET</title><style>/* SECRET */</style>"
        f'<image href="/SECRET/b.png"/><image href="data:image/jpeg;base64,{inner}"/>'
        '<g style="display: none"><text>SECRET</text></g>'
        "<text><!-- SECRET -->Seen</text></svg>"
    )
    ((_, content),) = open_text("![](a.svg)").lecture.beats[0].images
    kept = base64.b64decode(content.partition(b"base64,")[2].partition(b'"')[0])
    assert (b"SECRET" in content + kept, b"Seen" in content) == (False, True)
    assert Image.open(io.BytesIO(kept)).size == (32, 64)
