"""Block states, their shapes, their storage and their effects on entities."""
