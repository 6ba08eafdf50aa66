"""NBT, the game's data format, as bytes and as text (SNBT)."""

from sandbox.scene.nbt.binary import read_nbt, write_nbt
from sandbox.scene.nbt.fields import compounds, optional, required, whole_triple
from sandbox.scene.nbt.snbt import parse_snbt, parse_snbt_at, to_snbt
from sandbox.scene.nbt.tags import Array, Byte, Compound, Float, Long, Short

__all__ = [
    "Array", "Byte", "Compound", "Float", "Long", "Short", "compounds", "optional", "parse_snbt", "parse_snbt_at",
    "read_nbt", "required", "to_snbt", "whole_triple", "write_nbt",
]  # fmt: skip
