"""Writing clips. Frames are asked for one at a time and go straight to the encoder, so memory does not grow."""

from sandbox.render.clips.formats import FORMATS, Format, format_of, frame_path
from sandbox.render.clips.writer import write_clip, write_still

__all__ = ["FORMATS", "Format", "format_of", "frame_path", "write_clip", "write_still"]
