"""GIF with one palette and no dithering, so that nothing flickers. A frame holds only the pixels that changed.

Pillow compresses each frame. Its own writer would keep them all in memory.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, Final

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from sandbox.render.clips.stretch import Encoder, Stretch, bounds_of

_CLEAR: Final = 255  # The index of a pixel that leaves the screen as it is.
_KEEP, _ERASE = 1, 2  # What becomes of a frame when the next is due.
_LOOP_FOR_EVER: Final = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_SAMPLED_PIXELS: Final = 20_000
_CENTRING_ROUNDS: Final = 6
Pixels = NDArray[np.uint8]


def sample_colors(image: Image.Image) -> Pixels:
    """Each colour in less than proportion to its area, or a thin red arrow would count for nothing."""
    packed = np.asarray(image).view("<u4").ravel()
    colors, counts = np.unique(packed[packed >= 1 << 31] & 0xFFFFFF, return_counts=True)
    weighted = np.repeat(colors, np.rint(counts**0.7).astype(int)).astype("<u4")
    return weighted[:: len(weighted) // _SAMPLED_PIXELS + 1].copy().view(np.uint8).reshape(-1, 4)[:, :3]


def _palette(samples: Sequence[Pixels]) -> bytes:
    """Half goes by area, which keeps the sky smooth, and half by difference, which keeps small things their colour."""
    pixels = np.concatenate([np.zeros((1, 3), np.uint8), *samples])
    image, methods = Image.fromarray(pixels[np.newaxis]), (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE)
    halves = [(image.quantize(_CLEAR // 2, method).getpalette() or [])[: _CLEAR // 2 * 3] for method in methods]
    colors = np.array(halves[0] + halves[1], np.float32).reshape(-1, 3)
    return _centred(colors, pixels[:: len(pixels) // _SAMPLED_PIXELS + 1]).tobytes()


def _centred(colors: NDArray[np.float32], pixels: Pixels) -> Pixels:
    """Each moves to the mean of the pixels that it serves. Those chosen by difference are extremes, and would tint."""
    for _ in range(_CENTRING_ROUNDS):
        nearest = _nearest(colors, pixels)
        counts = np.bincount(nearest, minlength=len(colors))
        sums = np.stack([np.bincount(nearest, channel, len(colors)) for channel in pixels.T], axis=1)
        colors[counts > 0] = sums[counts > 0] / counts[counts > 0, None]
    return np.rint(colors).astype(np.uint8)


def _nearest(colors: NDArray[np.float32], pixels: Pixels) -> NDArray[np.intp]:
    nearest: NDArray[np.intp] = ((colors**2).sum(axis=1) - 2 * pixels.astype(np.float32) @ colors.T).argmin(axis=1)
    return nearest


class _Matcher:
    """The nearest entry for every colour met so far. Pillow's own matching is coarse enough to band a sky."""

    def __init__(self, colors: Pixels) -> None:
        self._colors = colors.astype(np.float32)
        self._nearest = np.full(1 << 24, _CLEAR, np.uint8)

    def indices(self, image: Image.Image) -> Pixels:
        packed = np.asarray(image).view("<u4")[..., 0]
        keys = packed & 0xFFFFFF
        new = np.unique(keys[self._nearest[keys] == _CLEAR]).astype("<u4")
        for part in np.array_split(new, len(new) // 8192 + 1):
            self._nearest[part] = _nearest(self._colors, part.view(np.uint8).reshape(-1, 4)[:, :3])
        return np.where(packed >= 1 << 31, self._nearest[keys], np.uint8(_CLEAR))


@contextmanager
def gif_encoder(
    file: BinaryIO, size: tuple[int, int], fps: float, transparent: bool, samples: Sequence[Pixels]
) -> Iterator[Encoder]:
    palette = _palette(samples)
    matcher = _Matcher(np.frombuffer(palette, np.uint8).reshape(-1, 3))
    blank = np.full(size[::-1], _CLEAR, np.uint8)
    on_screen = blank

    def write(pixels: Pixels, delay: int, disposal: int, corner: tuple[int, int] = (0, 0)) -> None:
        patch = Image.frombytes("P", pixels.shape[::-1], pixels.tobytes())
        # The first frame of an opaque clip has no clear pixel, and saying so would make decoders add an alpha channel.
        clear = {"transparency": _CLEAR} if transparent or on_screen is not blank else {}
        file.writelines(GifImagePlugin.getdata(patch, corner, duration=delay * 10, disposal=disposal, **clear))

    def add(stretch: Stretch) -> None:
        nonlocal on_screen
        indices = matcher.indices(stretch.image)
        first, *repeats = stretch.delays(fps, 100)
        if transparent:
            # Only erasing a whole frame can make a pixel clear again.
            write(indices, first, _KEEP if repeats else _ERASE)
        else:
            changed = indices != on_screen
            left, top, right, bottom = bounds_of(changed) or (0, 0, 1, 1)
            write(np.where(changed, indices, blank)[top:bottom, left:right], first, _KEEP, (left, top))
            on_screen = indices
        for count, delay in enumerate(repeats, 1):
            erases = transparent and count == len(repeats)
            write(blank if erases else blank[:1, :1], delay, _ERASE if erases else _KEEP)

    file.write(b"GIF89a" + struct.pack("<HHBBB", *size, 0xF7, _CLEAR, 0) + palette.ljust(768, b"\0") + _LOOP_FOR_EVER)
    yield add
    file.write(b";")
