"""Everything inside a box of a save, at its true coordinates."""

import itertools
from array import array
from functools import partial
from pathlib import Path
from typing import Any, Final

import numpy as np

from sandbox.files.errors import SceneError, in_file
from sandbox.files.limits import MAX_BLOCKS
from sandbox.formats.game_data.read_entities import numbers
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import compounds, optional, whole_triple
from sandbox.formats.saves.chunk_layouts import Chunk, Palettes, StateIds
from sandbox.formats.saves.folders import find_dimension
from sandbox.formats.saves.level_dat import entities_with_players, read_level
from sandbox.formats.saves.regions import ChunkPos, Regions, chunk_name
from sandbox.formats.schematics.build import Build, SavedEntity, moved, saved_tick
from sandbox.formats.schematics.legacy_states import complete_legacy_states
from sandbox.formats.schematics.sections import MAX_SECTIONS, id_counts
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.text import tr

MAX_CHUNKS: Final = 40_000
_CHUNKS_NAMED: Final = 9  # One more than a remark lists, so that it ends in an ellipsis.


def read_world_box(
    world: Path, dimension: str | None, low: Cell, high: Cell, remarks: Remarks
) -> tuple[Build, BlockStore]:
    """The build counts from `low`. Its blocks come apart from it, already in world coordinates."""
    name, folder = find_dimension(world, dimension)
    box = _Box(low, high, remarks)
    with in_file(world):
        box.read_chunks(Regions(folder / "region"))
    regions = Regions(folder / "entities")
    for pos in regions.stored(*box.chunk_corners(0)):
        box.add_entities(regions.read(pos, partial(compounds, key="Entities")))
    box.add_entities(list(entities_with_players(world, name, remarks)))
    box.build.data_version = read_level(world, remarks).data_version or box.newest_version
    return box.build, box.store()


def _too_large(problem: str) -> SceneError:
    return SceneError(problem, fix=tr("Choose a smaller box."))


class _Box:
    """Before 1.13 a block's state depends on its neighbours, so one more block is read all round."""

    def __init__(self, low: Cell, high: Cell, remarks: Remarks) -> None:
        self.low, self.high, self.remarks = low, high, remarks
        self.build = Build(moved(moved(high, low, -1), (1, 1, 1)), None, saved_origin=low)
        self.newest_version = 0
        self._palettes = Palettes(remarks)
        self._sections: dict[Cell, StateIds] = {}
        self._numbered: set[ChunkPos] = set()
        self._block_count = 0
        self._uuids: set[object] = set()

    def chunk_corners(self, margin: int) -> tuple[ChunkPos, ChunkPos]:
        (x0, _, z0), (x1, _, z1) = self.low, self.high
        return ((x0 - margin) >> 4, (z0 - margin) >> 4), ((x1 + margin) >> 4, (z1 + margin) >> 4)

    def read_chunks(self, regions: Regions) -> None:
        stored = list(itertools.islice(regions.stored(*self.chunk_corners(0)), MAX_CHUNKS + 1))
        if len(stored) > MAX_CHUNKS:
            raise _too_large(tr("The box is over the limit of 40,000 chunks."))
        if not stored:
            fix = tr("Check the coordinates and the dimension. In the game, press Esc to save.")
            raise SceneError(tr("The game has saved no chunk inside this box."), fix=fix)
        self._name_missing(set(stored))
        for pos in stored:
            chunk, sections, held = regions.read(pos, partial(self._parsed, pos))
            self._add_blocks(chunk, sections)
            self._add_contents(chunk, held)
        if self._numbered:
            self._read_margin(regions, set(stored))

    def add_entities(self, entities: list[Compound]) -> None:
        for nbt in map(_vehicle_first, entities):
            pos, uuid = numbers(nbt.get("Pos"), 3), nbt.get("UUID")
            inside = pos is None or all(self.low[axis] <= pos[axis] < self.high[axis] + 1 for axis in range(3))
            identity = bytes(uuid.data) if isinstance(uuid, Array) else object()
            if inside and identity not in self._uuids:  # Single player saves its player twice.
                self._uuids.add(identity)
                offset = moved((0, 0, 0), self.low, -1)
                self.build.entities.append(SavedEntity(optional(nbt, "id", str, ""), pos, offset, nbt))

    def store(self) -> BlockStore:
        if self._numbered:
            whole = _store_of(self._sections)
            block_entities = {moved(cell, self.low): nbt for cell, nbt in self.build.block_entities}
            complete_legacy_states(whole, [STATES[one] for one in id_counts(whole)], block_entities, self.remarks)
            for key, section in whole.sections.items():
                if (key[0], key[2]) in self._numbered:
                    self._sections[key] = np.frombuffer(section, np.uint16).reshape(16, 16, 16)
        return _store_of({key: self._cut(key, ids, 0) for key, ids in self._sections.items()})

    def _parsed(self, pos: ChunkPos, root: Compound) -> tuple[Chunk, dict[Cell, StateIds], list[list[Any]]]:
        """All that can find the chunk damaged. It changes nothing, since it may be tried twice."""
        chunk = Chunk(root, pos, self._palettes)
        layers = (y for y in chunk.sections if (self.low[1] - 1) >> 4 <= y <= (self.high[1] + 1) >> 4)
        sections = {(pos[0], y, pos[1]): ids for y in layers if (ids := chunk.blocks(y)) is not None}
        placed = [
            [(cell, nbt) for nbt in listed if self._holds(cell := whole_triple(nbt, "x, y, z"))]
            for listed in (chunk.block_entities(), chunk.ticks())
        ]
        return chunk, sections, [*placed, chunk.entities()]

    def _add_blocks(self, chunk: Chunk, sections: dict[Cell, StateIds]) -> None:
        for key, ids in sections.items():
            if (kept := self._cut(key, ids, 1)).any():
                self._sections[key] = kept
                self._block_count += int(np.count_nonzero(self._cut(key, kept, 0)))
        if self._block_count > MAX_BLOCKS:
            raise _too_large(tr("The build is over the limit of 20 million blocks."))
        if len(self._sections) > MAX_SECTIONS:
            raise _too_large(tr("The blocks are spread over more than the limit of 40,000 sections of 16×16×16."))

    def _add_contents(self, chunk: Chunk, held: list[list[Any]]) -> None:
        block_entities, ticks, entities = held
        self.newest_version = max(self.newest_version, chunk.data_version)
        if chunk.is_numbered:
            self._numbered.add(chunk.pos)
        if not chunk.is_finished:
            self.remarks.add(
                tr("The game has not finished making these, so blocks may be missing:"), chunk_name(chunk.pos)
            )
        self.build.block_entities += [(moved(cell, self.low, -1), nbt) for cell, nbt in block_entities]
        self.build.pending_ticks += [
            (moved(cell, self.low, -1), saved_tick(nbt, chunk.is_numbered)) for cell, nbt in ticks
        ]
        self.add_entities(entities)

    def _read_margin(self, regions: Regions, inside: set[ChunkPos]) -> None:
        try:
            for pos in set(regions.stored(*self.chunk_corners(1))) - inside:
                self._add_blocks(*regions.read(pos, partial(self._parsed, pos))[:2])
        except SceneError as error:
            self.remarks.add(
                tr("Fences and dust at the box's edge may lack a join, as this is unreadable:"), error.place
            )

    def _name_missing(self, stored: set[ChunkPos]) -> None:
        (x0, z0), (x1, z1) = self.chunk_corners(0)
        count = (x1 - x0 + 1) * (z1 - z0 + 1) - len(stored)
        missing = ((x, z) for z in range(z0, z1 + 1) for x in range(x0, x1 + 1) if (x, z) not in stored)
        for pos in itertools.islice(missing, _CHUNKS_NAMED):
            sentence = tr("The game has never saved {count} of the box's chunks, which are empty here:", count=count)
            self.remarks.add(sentence, chunk_name(pos))

    def _holds(self, cell: Cell) -> bool:
        return all(self.low[axis] <= cell[axis] <= self.high[axis] for axis in range(3))

    def _cut(self, key: Cell, ids: StateIds, margin: int) -> StateIds:
        x, y, z = (
            slice(max(low - margin - part * 16, 0), max(high + margin + 1 - part * 16, 0))
            for low, high, part in zip(self.low, self.high, key, strict=True)
        )
        kept = np.zeros_like(ids)
        kept[y, z, x] = ids[y, z, x]
        return kept


def _store_of(sections: dict[Cell, StateIds]) -> BlockStore:
    store = BlockStore()
    for key, ids in sections.items():
        if ids.any():
            store.put_section(key, array("H", ids.tobytes()))
    return store


def _vehicle_first(nbt: Compound) -> Compound:
    """1.8.9 saves the rider, with its vehicle inside it."""
    while isinstance(vehicle := nbt.get("Riding"), dict):
        nbt = vehicle | {"Passengers": [{key: value for key, value in nbt.items() if key != "Riding"}]}
    return nbt
