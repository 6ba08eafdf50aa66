"""Changing the scene from the window. The changes themselves are in `sandbox.scene.edits`."""

from sandbox.features.editor.ui.block_finder import BlockFinder
from sandbox.features.editor.ui.editor import Editor

FEATURES = [BlockFinder, Editor]
