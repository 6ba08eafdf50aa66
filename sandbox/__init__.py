"""A bit-exact debugger for the entity physics of Minecraft Java Edition."""
