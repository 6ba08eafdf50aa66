"""From the blocks of a world to meshes, a section at a time."""
