"""NBT, the game's data format, as bytes and as text (SNBT)."""
