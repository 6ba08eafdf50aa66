"""Changing the scene from the window. The changes themselves are in `sandbox.scene.edits`."""

from sandbox.ui.features.editor.editor import Editor

__all__ = ["Editor"]
