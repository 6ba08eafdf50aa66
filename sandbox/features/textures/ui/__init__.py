"""View › Textures."""

from sandbox.features.textures.ui.texture_menu import Textures

FEATURES = [Textures]
