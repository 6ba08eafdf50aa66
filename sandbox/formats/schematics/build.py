"""What the readers of all four formats produce. Cells count from the build's minimum corner."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import FLATTENING, state_from_nbt, state_from_number
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import required
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.text import tr

Indices = NDArray[np.integer[Any]]
CELLS_PER_BATCH = 1 << 19


class Region(NamedTuple):
    """A box of blocks. Its cells are numbered x fastest, then z, then y.

    `batches` yields cell numbers, or only the first if they are consecutive, with the palette index of each.
    It may leave out air. Decoding a batch at a time keeps a large file within little memory.
    """

    low: Cell
    size: Cell
    palette: list[BlockState]
    batches: Callable[[], Iterator[tuple[int | Indices, Indices]]]


class SavedEntity(NamedTuple):
    """It is at `stored` + `offset`. The two stay apart so that placing the build rounds only once."""

    type: str
    stored: Any
    offset: Cell
    nbt: Compound


@dataclass
class Build:
    size: Cell
    data_version: int | None
    regions: list[Region] = field(default_factory=list)
    block_entities: list[tuple[Cell, Compound]] = field(default_factory=list)
    entities: list[SavedEntity] = field(default_factory=list)
    pending_ticks: list[tuple[Cell, Compound]] = field(default_factory=list)
    saved_origin: Cell | None = None
    numbered: bool = False  # Blocks are numbers, as before 1.13.
    root: Compound = field(default_factory=dict)  # The whole file.

    @property
    def is_before_flattening(self) -> bool:
        return self.numbered or (self.data_version or FLATTENING) < FLATTENING


def moved(cell: Cell, by: Cell, sign: int = 1) -> Cell:
    return (cell[0] + sign * by[0], cell[1] + sign * by[1], cell[2] + sign * by[2])


def volume(size: Cell) -> int:
    return size[0] * size[1] * size[2]


def data_version_in(parent: Compound, key: str) -> int | None:
    value = parent.get(key)
    return int(value) if isinstance(value, int) else None


def dimensions(root: Compound) -> Cell:
    """Of the Sponge and MCEdit formats, which store unsigned shorts."""
    width, height, length = (required(root, key, int) & 0xFFFF for key in ("Width", "Height", "Length"))
    return (width, height, length)


def saved_tick(tick: Compound, numbered: bool) -> Compound:
    """A pending tick as the game saves it, in Litematica's fields. Its only order is that of its list."""
    block = tick.get("i")
    if isinstance(block, int):
        block = state_from_number(block, 0, Remarks()).name
    elif numbered and isinstance(block, str):
        block = state_from_nbt({"Name": block}, 0, Remarks()).name
    return {"Block": block, "Time": tick.get("t"), "Priority": tick.get("p")}


def wrong_block_count(place: str) -> SceneError:
    problem = tr("The block data does not match the size or the palette of the build.")
    return SceneError(problem, place=place, fix=tr("Save or download the file again."))


def entity_offset(positions: list[Any], size: Cell, saved_origin: Cell | None) -> Cell:
    """WorldEdit long saved entities in world coordinates and other tools do not. See which fits the box."""
    if saved_origin is None:
        return (0, 0, 0)
    back = moved((0, 0, 0), saved_origin, -1)
    as_world, as_local = (sum(is_near_box(pos, offset, size) for pos in positions) for offset in (back, (0, 0, 0)))
    return back if as_world >= max(as_local, 1) else (0, 0, 0)


def is_near_box(pos: Any, offset: Cell, size: Cell) -> bool:
    return (
        isinstance(pos, list)
        and len(pos) == 3
        and all(isinstance(pos[a], int | float) and -2 <= pos[a] + offset[a] <= size[a] + 2 for a in range(3))
    )
