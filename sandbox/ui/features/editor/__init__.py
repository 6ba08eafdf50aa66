"""Changing the scene from the window. The changes themselves are in `sandbox.scene.edits`."""

from sandbox.ui.features.editor.editor import Editor
from sandbox.ui.features.editor.finding import BlockFinder

__all__ = ["BlockFinder", "Editor"]
