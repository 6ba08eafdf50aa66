"""Recording clips in the viewer."""

from sandbox.ui.features.record.recorder import Recorder

__all__ = ["Recorder"]
