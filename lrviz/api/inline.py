"""Pictures for a notebook.

Another process draws them. In this one, Qt set up to draw with no display could never again open a
window, and a fault in it would take the notebook's work with it.
"""

import base64
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from lrviz.core.run.lecture import Lecture
from lrviz.core.run.scene import Scene
from lrviz.core.words import InputError
from lrviz.files.atomic import replacing
from lrviz.files.lectures.writer import encode


@dataclass(frozen=True)
class Inline:
    kind: str  # "png" or "gif"
    content: bytes = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        with replacing(Path(path)) as draft:
            draft.write_bytes(self.content)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {f"image/{self.kind}": base64.b64encode(self.content).decode()}


def drawn(scene: Scene, kind: str, views: Sequence[str], zoom: float, theme: str) -> Inline:
    with TemporaryDirectory() as folder:
        lecture, picture = Path(folder, "fit.lrviz"), Path(folder, f"fit.{kind}")
        lecture.write_bytes(encode(Lecture((scene,))))
        command = [sys.executable, "-P", "-m", "lrviz", "export", str(lecture), "-o", str(picture)]
        command += [f"--zoom={zoom}", f"--theme={theme}", *(["--view", *views] if views else [])]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise InputError(done.stderr.strip().removeprefix("lrviz: "))
        return Inline(kind, picture.read_bytes())
