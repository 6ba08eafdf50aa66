"""Animated WebP. Pillow compresses the part of each frame that changed; its own writer keeps all in memory."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sandbox.render.clips.stretch import Encoder, Stretch, bounds_of

_QUALITY: Final = 85
_ANIMATED, _HAS_ALPHA = 0x02, 0x10
_BLEND, _REPLACE = 0, 2
_MACROBLOCK: Final = 16  # A patch on this grid is compressed as it would be in the whole frame, so it shows no seam.


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def _triples(*values: int) -> bytes:
    return b"".join(value.to_bytes(3, "little") for value in values)


def _compressed(image: Image.Image, lossless: bool = False) -> bytes:
    """The chunks of a still, without its headers."""
    buffer = io.BytesIO()
    image.save(buffer, "WEBP", quality=_QUALITY, method=2, lossless=lossless)
    chunks = buffer.getvalue()[12:]
    return chunks[18:] if chunks.startswith(b"VP8X") else chunks


@contextmanager
def webp_encoder(file: BinaryIO, size: tuple[int, int], fps: float, transparent: bool) -> Iterator[Encoder]:
    nothing = _compressed(Image.new("RGBA", (1, 1)), lossless=True)
    on_screen: NDArray[np.uint32] | None = None

    def write(box: tuple[int, int, int, int], delay: int, mode: int, content: bytes) -> None:
        left, top, right, bottom = box
        header = _triples(left // 2, top // 2, right - left - 1, bottom - top - 1, delay) + bytes([mode])
        file.write(_chunk(b"ANMF", header + content))

    def add(stretch: Stretch) -> None:
        nonlocal on_screen
        pixels = np.asarray(stretch.image).view(np.uint32)[..., 0]
        changed = (0, 0, *size) if on_screen is None else bounds_of(pixels != on_screen)
        delays, on_screen = stretch.delays(fps, 1000), pixels
        if changed:
            left, top = (edge - edge % _MACROBLOCK for edge in changed[:2])
            right, bottom = (
                min(edge + -edge % _MACROBLOCK, side) for edge, side in zip(changed[2:], size, strict=True)
            )
            patch = stretch.image.crop((left, top, right, bottom)).convert("RGBA" if transparent else "RGB")
            write((left, top, right, bottom), delays.pop(0), _REPLACE, _compressed(patch))
        for delay in delays:
            write((0, 0, 1, 1), delay, _BLEND, nothing)

    flags = struct.pack("<I", _ANIMATED | _HAS_ALPHA * transparent)
    file.write(b"RIFF\0\0\0\0WEBP" + _chunk(b"VP8X", flags + _triples(size[0] - 1, size[1] - 1)))
    file.write(_chunk(b"ANIM", bytes(6)))
    yield add
    length = file.tell() - 8
    file.seek(4)
    file.write(struct.pack("<I", length))
