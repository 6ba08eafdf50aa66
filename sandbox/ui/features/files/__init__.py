"""The scene's file: opening, saving, undo, following changes on disk, and recovery after a kill."""

from sandbox.ui.features.files.commands import FileCommands
from sandbox.ui.features.files.recovery import Recovery

__all__ = ["FileCommands", "Recovery"]
