"""The regions of a `.litematic`: those that the scene carries, and one more for whatever lies outside them."""

from typing import Final, NamedTuple

import numpy as np

from sandbox.features.game.litematic.spelling import Spelling
from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import palette_from_nbt
from sandbox.formats.game_data.read_entities import unused_id
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.write_blocks import state_nbt, xyz
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import required, whole_triple
from sandbox.formats.schematics.build import Indices, Region, moved, volume
from sandbox.formats.schematics.litematic import box_of, index_bits, packed, read_region
from sandbox.formats.schematics.sections import bounds_of, store_of
from sandbox.physics.core.block_state import AIR, STATES
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.model import Scene
from sandbox.text import tr

MAX_VOLUME: Final = 100_000_000
_BLOCK_FIELDS: Final = ("BlockStatePalette", "BlockStates")
_LISTS: Final = ("TileEntities", "Entities", "PendingBlockTicks", "PendingFluidTicks")


class Part(NamedTuple):
    """A region, with its place in the world."""

    name: str
    low: Cell
    size: Cell
    position: Cell  # The corner that its entities count from.
    nbt: Compound

    @property
    def high(self) -> Cell:
        return moved(moved(self.low, self.size), (1, 1, 1), -1)

    def holds(self, cell: Cell) -> bool:
        return all(0 <= cell[axis] - self.low[axis] < self.size[axis] for axis in range(3))


class Regions:
    def __init__(self, scene: Scene, spelling: Spelling) -> None:
        self.parts: list[Part] = []
        self._blocks, self._spelling = scene.setup.blocks, spelling
        self._offset = next((wrapping.offset for wrapping in scene.carried if wrapping.nbt.get("Regions")), None)
        self._outside = self._blocks.copy()
        for index, (offset, root) in enumerate(scene.carried):
            listed = required(root, "Regions", dict)
            for name in listed:
                nbt = required(listed, name, dict)
                if index or not spelling.is_carried:
                    nbt = {key: value for key, value in nbt.items() if key not in _BLOCK_FIELDS}
                self._add(name, nbt, offset)
                self._outside.fill(self.parts[-1].low, self.parts[-1].high, AIR)
        self.carried_count = len(self.parts)

    def holding(self, cell: Cell) -> Part | None:
        return next((part for part in self.parts if part.holds(cell)), None)

    def enclosing_box(self) -> tuple[Cell, Cell]:
        return _box_round([corner for part in self.parts for corner in (part.low, part.high)])

    def cover(self, cells: list[Cell], name: str) -> None:
        """Add a region for the blocks, and for those of `cells`, that none holds."""
        if loose := [*(bounds_of(self._outside) or ()), *(cell for cell in cells if not self.holding(cell))]:
            low, size = _box_round(loose)
            self._add(name, {"Position": xyz(low), "Size": xyz(size)}, (0, 0, 0))
        if not self.parts:
            raise SceneError(tr("The scene has no blocks to save."))
        if sum(volume(part.size) for part in self.parts) > MAX_VOLUME:
            problem = tr("The scene spans more than the 100 million cells that can be saved as one schematic.")
            raise SceneError(problem, fix=tr("Remove what is far from the rest."))

    def fill_blocks(self) -> None:
        """A region that kept its own array changes only in the cells that were edited."""
        kept = {
            part.name: read_region(part.nbt, part.low, self._spelling.data_version, Remarks())
            for part in self.parts
            if "BlockStates" in part.nbt
        }
        opened = store_of(list(kept.values()), (0, 0, 0), None)
        for number, part in enumerate(self.parts):
            ids = _state_ids(self._blocks if number < self.carried_count else self._outside, part)
            if part.name not in kept:
                indices = self._indices(part, ids)
            elif (edited := ids != _state_ids(opened, part)).any():
                indices = _unpacked(kept[part.name])
                indices[edited] = self._indices(part, ids[edited])
            else:
                continue
            part.nbt["BlockStates"] = packed(indices, index_bits(len(part.nbt["BlockStatePalette"])))

    def _add(self, name: str, nbt: Compound, offset: Cell) -> None:
        low, size = box_of(nbt)
        position = moved(whole_triple(nbt["Position"], "Position"), offset)
        if self._offset is None:
            self._offset = position
        taken = [part.name for part in self.parts]
        lists = {} if "BlockStatePalette" in nbt else {key: list[Compound]() for key in _LISTS}
        nbt = lists | nbt | {"Position": xyz(moved(position, self._offset, -1))}
        self.parts.append(
            Part(unused_id(name, taken) if name in taken else name, moved(low, offset), size, position, nbt)
        )

    def _indices(self, part: Part, ids: Indices) -> Indices:
        """States that its palette lacks are added to it."""
        version, data_version, _ = self._spelling
        entries = part.nbt.setdefault("BlockStatePalette", [state_nbt(AIR, version)])
        palette = palette_from_nbt(part.nbt, "BlockStatePalette", data_version, Remarks())
        occurs = np.zeros(1 << 16, bool)
        occurs[ids] = True
        added = sorted({STATES[state_id] for state_id in np.flatnonzero(occurs).tolist()} - set(palette), key=str)
        part.nbt["BlockStatePalette"] = entries + [state_nbt(state, version) for state in added]
        index_of = np.zeros(1 << 16, np.uint16)
        for index, state in reversed(list(enumerate(palette + added))):
            index_of[state.id] = index
        return index_of[ids]


def _box_round(cells: list[Cell]) -> tuple[Cell, Cell]:
    (x0, x1), (y0, y1), (z0, z1) = ((min(values), max(values)) for values in zip(*cells, strict=True))
    return (x0, y0, z0), (x1 - x0 + 1, y1 - y0 + 1, z1 - z0 + 1)


def _state_ids(store: BlockStore, part: Part) -> Indices:
    """In the order of the file's cells."""
    grid = np.zeros((part.size[1], part.size[2], part.size[0]), np.uint16)
    for key in store.sections_in(part.low, part.high):
        starts = [(key[axis] * 16 - part.low[axis], part.size[axis]) for axis in (1, 2, 0)]
        target = tuple(slice(max(start, 0), start + 16) for start, _ in starts)
        source = tuple(slice(max(-start, 0), extent - start) for start, extent in starts)
        grid[target] = np.frombuffer(store.sections[key], np.uint16).reshape(16, 16, 16)[source]
    return grid.reshape(-1)


def _unpacked(region: Region) -> Indices:
    indices = np.zeros(volume(region.size), np.uint16)
    for start, batch in region.batches():
        indices[start : start + len(batch)] = batch
    return indices
