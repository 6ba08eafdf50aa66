"""MP4 (H.264) and WebM (VP9), by PyAV."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import BinaryIO, Final

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from sandbox.render.clips.stretch import Encoder, Stretch
from sandbox.scene import SceneError
from sandbox.text import tr

_BT709: Final = 1
_FRAMES_PER_TRIM: Final = 16
# A fixed number of threads, because the bytes depend on it.
_CODECS: Final = {
    ".mp4": ("libx264", {"crf": "18", "preset": "veryfast", "threads": "4"}),
    ".webm": ("libvpx-vp9", {"crf": "26", "b": "0", "deadline": "realtime", "cpu-used": "7", "threads": "4"}),
}


def _trim_heap() -> None:
    """Between the encoder's allocations glibc keeps the holes that frames leave, and a long clip collects them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def video_encoder(
    file: BinaryIO, suffix: str, size: tuple[int, int], fps: float, transparent: bool
) -> Iterator[Encoder]:
    codec, options = _CODECS[suffix]
    # H.264 needs even sides, so an odd one repeats its last pixels.
    spare_x, spare_y = (side % 2 if suffix == ".mp4" else 0 for side in size)
    pixel_format, rate = "yuva420p" if transparent else "yuv420p", Fraction(fps).limit_denominator(1001)
    try:
        with av.open(file, "w", suffix[1:], container_options={"fflags": "+bitexact"}) as container:
            stream = container.add_stream(codec, rate, options)
            assert isinstance(stream, VideoStream)
            stream.width, stream.height, stream.pix_fmt = size[0] + spare_x, size[1] + spare_y, pixel_format
            context = stream.codec_context
            context.colorspace = context.color_primaries = context.color_trc = _BT709
            converter = VideoReformatter()

            def add(stretch: Stretch) -> None:
                pixels = np.asarray(stretch.image)
                if spare_x or spare_y:
                    pixels = np.pad(pixels, ((0, spare_y), (0, spare_x), (0, 0)), "edge")
                rgba = av.VideoFrame.from_ndarray(pixels, "rgba")
                frame = converter.reformat(rgba, format=pixel_format, dst_colorspace=_BT709)
                for index in stretch.frames:
                    frame.pts, frame.time_base = index, 1 / rate
                    container.mux(stream.encode(frame))
                    if index % _FRAMES_PER_TRIM == 0:
                        _trim_heap()

            yield add
            container.mux(stream.encode())
    except (av.FFmpegError, av.codec.codec.UnknownCodecError) as error:
        raise SceneError(tr("The video encoder failed: {reason}.", reason=error)) from None
