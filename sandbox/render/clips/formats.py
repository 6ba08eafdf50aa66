"""The kinds of file that a clip can be, and what each can hold."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from sandbox.scene import SceneError
from sandbox.text import tr

FRAME_NUMBER: Final = re.compile(r"%(0[1-9])?d")


class Format(NamedTuple):
    name: str
    suffix: str
    size: tuple[int, int] = (1280, 720)
    fps: float = 30.0
    glide: float = 0.8  # Seconds that the camera takes from shot to shot.
    highest_fps: float = 1000.0
    has_alpha: bool = True
    is_video: bool = False

    @property
    def available(self) -> bool:
        return not self.is_video or find_spec("av") is not None

    def require(self, transparent: bool) -> None:
        if not self.available:
            fix = tr('Install it with "pip install av", or write a GIF, a WebP or PNG frames.')
            raise SceneError(tr("{format} needs PyAV, which is not installed.", format=self.name), fix=fix)
        if transparent and not self.has_alpha:
            fix = tr("Write a WebM, a WebP, a GIF or PNG frames.")
            raise SceneError(tr("{format} cannot have a transparent background.", format=self.name), fix=fix)


FORMATS: Final = {
    kind.suffix: kind
    for kind in (
        Format("MP4", ".mp4", has_alpha=False, is_video=True),
        Format("WebM", ".webm", is_video=True),
        # A moving camera changes every pixel, which a GIF cannot compress. Browsers slow down frames of 10 ms or less.
        Format("GIF", ".gif", (800, 450), 20.0, glide=0.0, highest_fps=50.0),
        Format("WebP", ".webp", (960, 540), 25.0, highest_fps=90.0),
        Format("PNG", ".png"),
    )
}


def format_of(path: Path) -> Format:
    if path.suffix.lower() not in FORMATS:
        fix = tr("End the name in one of: {suffixes}.", suffixes=" ".join(FORMATS))
        raise SceneError(tr("The name does not say which format to write."), str(path), fix=fix)
    return FORMATS[path.suffix.lower()]


def frame_path(pattern: Path, index: int) -> Path:
    """`%04d` in the name stands for the number. A name without one gets it before the suffix."""
    name = pattern.name if FRAME_NUMBER.search(pattern.name) else f"{pattern.stem}-%04d{pattern.suffix}"
    return pattern.with_name(FRAME_NUMBER.sub(lambda match: match[0] % index, name))
