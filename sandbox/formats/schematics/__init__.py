"""Builds saved by Litematica, WorldEdit, MCEdit and structure blocks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple

from sandbox.files.errors import SceneError
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.text import phrase, tr

SUFFIXES = (".litematic", ".schem", ".schematic", ".nbt")

UNREAD: Final = {
    ".mcstructure": (
        phrase("This is a structure of Bedrock Edition, and only Java Edition is simulated."),
        phrase("Build it in Java Edition, and save it there."),
    ),
    ".snbt": (
        phrase("This is a structure written as text, for the game's own tests."),
        phrase("Load it in the game, and save it as .nbt with a structure block."),
    ),
    **dict.fromkeys(
        (".zip", ".7z", ".rar"),
        (phrase("This is an archive."), phrase("Unpack it, and open the world's folder or the schematic in it.")),
    ),
}


def refuse_unread_format(path: Path) -> None:
    if unread := UNREAD.get(path.suffix.lower()):
        raise SceneError(tr(unread[0]), str(path), fix=tr(unread[1]))


class Wrapping(NamedTuple):
    """What a file says besides its blocks and entities. `formats.builds.envelope` makes it."""

    offset: Cell  # From the file's coordinates to the world's.
    nbt: dict[str, Any]


@dataclass(frozen=True)
class Schematic:
    blocks: BlockStore
    version: str | None  # None if the file gives none that can be believed.
    warnings: list[str]
    # In a scene's format: `entities`, `pending_ticks`, `moving_blocks`, and as `blocks` only the cells
    # that hold items or an output, and the hoppers, in ticking order.
    entries: dict[str, list[dict[str, Any]]]
    tags: dict[Cell, dict[str, Any]]  # Of each block entity.
    wrapping: Wrapping


class Outline(NamedTuple):
    size: Cell
    saved_origin: Cell | None  # Where its minimum corner was in the world, if the file says.
