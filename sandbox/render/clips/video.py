"""MP4 (H.264) and WebM (VP9), by PyAV."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import BinaryIO, Final

import av
import numpy as np
from av.video.stream import VideoStream

from sandbox.render.clips.stretch import Encoder, Stretch
from sandbox.scene import SceneError
from sandbox.text import tr

_BT709: Final = 1
# A fixed number of threads, because the bytes depend on it.
_CODECS: Final = {
    ".mp4": ("libx264", {"crf": "18", "preset": "veryfast", "threads": "4"}),
    ".webm": ("libvpx-vp9", {"crf": "26", "b": "0", "deadline": "realtime", "cpu-used": "7", "threads": "4"}),
}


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

            def add(stretch: Stretch) -> None:
                pixels = np.asarray(stretch.image)
                if spare_x or spare_y:
                    pixels = np.pad(pixels, ((0, spare_y), (0, spare_x), (0, 0)), "edge")
                frame = av.VideoFrame.from_ndarray(pixels, "rgba").reformat(
                    format=pixel_format, dst_colorspace="ITU709"
                )
                for index in stretch.frames:
                    frame.pts, frame.time_base = index, 1 / rate
                    container.mux(stream.encode(frame))

            yield add
            container.mux(stream.encode())
    except (av.FFmpegError, av.codec.codec.UnknownCodecError) as error:
        raise SceneError(tr("The video encoder failed: {reason}.", reason=error)) from None
