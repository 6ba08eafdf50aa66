"""A save from above: what a person needs to choose a box."""

import itertools
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.saves.chunk_layouts import Chunk, Palettes
from sandbox.formats.saves.folders import find_dimension
from sandbox.formats.saves.level_dat import LevelInfo, Place, read_level
from sandbox.formats.saves.regions import ChunkPos, Regions
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Cell
from sandbox.text import point, tr

NO_HEIGHT: Final = -(2**15)
_MACHINE_PARTS: Final = (
    "piston", "piston_head", "redstone_wire", "redstone_block", "redstone_torch", "redstone_wall_torch", "repeater",
    "comparator", "observer", "dispenser", "dropper", "hopper", "lever", "tnt", "slime_block", "honey_block",
    "note_block", "powered_rail", "detector_rail", "activator_rail",
)  # fmt: skip
_SUGGESTED_REACH: Final = 16
_SEA_LEVEL: Final = 64


class Columns(NamedTuple):
    """A chunk's 16 by 16 columns, indexed [z, x]. A height is `NO_HEIGHT` where there is no such block."""

    top_state: NDArray[np.uint16]
    top: NDArray[np.int16]
    highest_part: NDArray[np.int16]  # Of a machine: a piston, dust, TNT and so on, at any depth.
    lowest_part: NDArray[np.int16]
    finished: bool


class Survey:
    """Reads the columns of one dimension, a chunk at a time. Their tops are those at or below `ceiling`."""

    def __init__(self, folder: Path, ceiling: int) -> None:
        self.regions, self.ceiling = Regions(folder / "region", waits=False), ceiling
        self._palettes = Palettes(Remarks())

    def columns(self, pos: ChunkPos) -> Columns | None:
        """None if the game has not saved it. Raises `SceneError` if it is damaged."""
        return self.regions.read(pos, partial(self._columns, pos)) if any(self.regions.stored(pos, pos)) else None

    def _columns(self, pos: ChunkPos, root: Compound) -> Columns:
        chunk = Chunk(root, pos, self._palettes)
        top, highest, lowest = (np.full((16, 16), NO_HEIGHT, np.int16) for _ in range(3))
        top_state = np.zeros((16, 16), np.uint16)
        for y in sorted(chunk.sections, reverse=True):
            parts = [state_id for state_id in chunk.palette(y) if _is_machine_part(state_id)]
            ids = chunk.blocks(y) if parts or not top_state.all() else None
            if ids is None:
                continue
            is_part = np.isin(ids, parts)
            ids[max(self.ceiling + 1 - y * 16, 0) :] = 0
            layer = 15 - (ids[::-1] != 0).argmax(axis=0)
            first = ids.any(axis=0) & (top_state == 0)
            top[first], top_state[first] = (y * 16 + layer)[first], np.take_along_axis(ids, layer[None], 0)[0][first]
            has_part = is_part.any(axis=0)
            highest = np.maximum(highest, np.where(has_part, y * 16 + 15 - is_part[::-1].argmax(axis=0), NO_HEIGHT))
            lowest[has_part] = (y * 16 + is_part.argmax(axis=0))[has_part]
        return Columns(top_state, top, highest.astype(np.int16), lowest, chunk.is_finished)


@cache
def _is_machine_part(state_id: int) -> bool:
    return STATES[state_id].name.endswith(_MACHINE_PARTS)


def centre_of(level: LevelInfo, dimension: str, folder: Path) -> Cell:
    """Where to start looking: at the player, at the spawn, or at any chunk that has been saved."""
    regions = Regions(folder / "region")
    for place in (level.player, level.spawn, Place(dimension, (0, _SEA_LEVEL, 0))):
        if place and place.dimension == dimension:
            chunk = (place.cell[0] >> 4, place.cell[2] >> 4)
            with suppress(SceneError):
                if not any(regions.stored(chunk, chunk)):
                    continue
            return place.cell
    nearest_first = sorted(regions.regions(), key=lambda region: abs(region[0]) + abs(region[1]))
    in_regions = (list(regions.stored((x * 32, z * 32), (x * 32 + 31, z * 32 + 31))) for x, z in nearest_first)
    chunks = next(itertools.dropwhile(lambda stored: not stored, in_regions), [(0, 0)])
    x, z = chunks[len(chunks) // 2]
    return (x * 16 + 8, _SEA_LEVEL, z * 16 + 8)


def advice_on_a_box(world: Path, dimension: str | None) -> str:
    """How to choose a crop, with one that works."""
    level = read_level(world)
    name, folder = find_dimension(world, None)
    if dimension is not None or level.player:
        with suppress(SceneError):
            name, folder = find_dimension(world, dimension or (level.player.dimension if level.player else None))
    centre = centre_of(level, name, folder)
    low, high = (",".join(str(part + sign * _SUGGESTED_REACH) for part in centre) for sign in (-1, 1))
    example = f"--crop={low}:{high}" + ("" if name == OVERWORLD else f" --dimension {name}")
    advice = tr(
        "Give two opposite corners of a box, as F3 shows them, such as {example}. "
        'Or run "sandbox" and drag a box on the map of File › Open a world.',
        example=example,
    )
    if level.player == Place(name, centre):
        advice += " " + tr("The player is at {pos}.", pos=point(centre))
    return advice
