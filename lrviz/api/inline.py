"""Pictures for a notebook.

Another process draws them. In this one, Qt set up to draw with no display could never again open a
window, and a fault in it would take the notebook's work with it.
"""

import base64
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from lrviz.api.wording import in_pythons_words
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
        if Path(path).suffix.lower() != f".{self.kind}":
            raise InputError(
                f"This is a {self.kind.upper()}, so its name must end in .{self.kind}."
            )
        with replacing(Path(path)) as draft:
            draft.write_bytes(self.content)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {f"image/{self.kind}": base64.b64encode(self.content).decode()}


@in_pythons_words()
def drawn(scene: Scene, kind: str, views: Sequence[str], zoom: float, theme: str) -> Inline:
    with TemporaryDirectory() as folder:
        lecture, picture = Path(folder, "fit.lrviz"), Path(folder, f"fit.{kind}")
        lecture.write_bytes(encode(Lecture((scene,))))
        command = [sys.executable, "-P", "-m", "lrviz", "export", str(lecture), "-o", str(picture)]
        command += [f"--zoom={zoom}", f"--theme={theme}", *(["--view", *views] if views else [])]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise InputError(re.sub(r"^lrviz: (argument )?| \(see .*", "", done.stderr.strip()))
        return Inline(kind, picture.read_bytes())
