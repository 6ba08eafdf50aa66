"""Builds saved by Litematica, WorldEdit, MCEdit and structure blocks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.physics.blocks.store import BlockStore
from sandbox.physics.geometry import Cell

SUFFIXES = (".litematic", ".schem", ".schematic", ".nbt")


@dataclass(frozen=True)
class Schematic:
    blocks: BlockStore
    version: str | None  # None if the file gives none that can be believed.
    warnings: list[str]
    # In a scene's format: `entities`, `pending_ticks`, `moving_blocks`, and as `blocks` only the cells
    # that hold items or an output, and the hoppers, in ticking order.
    entries: dict[str, list[dict[str, Any]]]


class Outline(NamedTuple):
    size: Cell
    saved_origin: Cell | None  # Where its minimum corner was in the world, if the file says.


def read_schematic(path: Path | str, origin: Cell = (0, 0, 0), crop: tuple[Cell, Cell] | None = None) -> Schematic:
    """Place a build with its minimum corner at `origin`. `crop` is an inclusive box in world coordinates."""
    from sandbox.scene.schematics.placing import place_file  # Not at the top, since it needs numpy.

    return place_file(Path(path), origin, crop)


def read_outline(path: Path | str) -> Outline:
    """Places no block, so it also serves a build that is too large to open uncropped."""
    from sandbox.scene.schematics.placing import outline_of

    return outline_of(Path(path))
