"""Reading clips back."""

import numpy as np
from PIL import Image, ImageSequence


def decoded(path):
    """Every frame as an RGBA array, and the length in seconds. A PNG name stands for its numbered frames."""
    if path.suffix == ".png":
        files = sorted(path.parent.glob(f"{path.stem}-*.png"))
        return [np.asarray(Image.open(file).convert("RGBA")) for file in files], None
    if path.suffix in (".gif", ".webp"):
        with Image.open(path) as image:
            frames = [(np.asarray(f.convert("RGBA")), f.info["duration"]) for f in ImageSequence.Iterator(image)]
        return [pixels for pixels, _ in frames], sum(delay for _, delay in frames) / 1000
    import av

    with av.open(path) as container:
        stream = container.streams.video[0]
        # FFmpeg's own VP9 decoder drops the alpha channel.
        codec = av.CodecContext.create("libvpx-vp9", "r") if path.suffix == ".webm" else stream.codec_context
        frames = [frame for packet in container.demux(stream) for frame in codec.decode(packet)]
        return [frame.to_ndarray(format="rgba") for frame in frames], container.duration / av.time_base


def difference(first, second):
    """The share of the pixels that plainly differ."""
    return (np.abs(first.astype(int) - second).max(axis=2) > 40).mean()
