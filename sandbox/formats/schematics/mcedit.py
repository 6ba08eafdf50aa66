"""The `.schematic` of MCEdit, Schematica and old WorldEdit, in which blocks are numbers."""

from collections.abc import Iterator

import numpy as np

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import state_from_number
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import compounds, optional, required, whole_triple
from sandbox.formats.schematics.build import (
    CELLS_PER_BATCH,
    Build,
    Indices,
    Region,
    SavedEntity,
    dimensions,
    entity_offset,
    saved_tick,
    volume,
    wrong_block_count,
)
from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.text import tr


def read_mcedit(root: Compound, remarks: Remarks) -> Build:
    if optional(root, "Materials", str, "Alpha") != "Alpha":
        raise SceneError(tr("This build is from Bedrock Edition or Classic, whose block numbers differ."))
    build = Build(dimensions(root), None, numbered=True)
    count = volume(build.size)
    for key in ("Blocks", "Data"):
        if required(root, key, Array).code != "b" or len(root[key]) < count:
            raise wrong_block_count(key)
    build.regions.append(Region((0, 0, 0), build.size, _palette(root, count, remarks), lambda: _batches(root, count)))
    build.block_entities = [(whole_triple(nbt, "TileEntities"), nbt) for nbt in compounds(root, "TileEntities")]
    for tick in compounds(root, "TileTicks"):
        build.pending_ticks.append((whole_triple(tick, "TileTicks"), saved_tick(tick, numbered=True)))
    if "WEOriginX" in root:
        build.saved_origin = whole_triple([root.get(f"WEOrigin{axis}") for axis in "XYZ"], "WEOrigin")
    entities = compounds(root, "Entities")
    offset = entity_offset([nbt.get("Pos") for nbt in entities], build.size, build.saved_origin)
    build.entities = [SavedEntity(optional(nbt, "id", str, ""), nbt.get("Pos"), offset, nbt) for nbt in entities]
    return build


def _palette(root: Compound, count: int, remarks: Remarks) -> list[BlockState]:
    """Indexed by number << 4 | metadata. Only those that occur are looked up."""
    mapping = optional(root, "SchematicaMapping", dict, {})
    names = {number: name for name, number in mapping.items() if isinstance(number, int)}
    occurs = np.zeros(1 << 16, bool)
    for _, indices in _batches(root, count):
        occurs[indices] = True
    palette = [AIR] * (1 << 16)
    for index in np.flatnonzero(occurs).tolist():
        if index >> 4:
            palette[index] = state_from_number(index >> 4, index & 15, remarks, names.get(index >> 4, ""))
    return palette


def _batches(root: Compound, count: int) -> Iterator[tuple[int, Indices]]:
    for start in range(0, count, CELLS_PER_BATCH):
        yield start, _indices(root, start, min(start + CELLS_PER_BATCH, count))


def _indices(root: Compound, start: int, end: int) -> Indices:
    numbers, metadata = (np.frombuffer(root[key].data, np.uint8)[start:end] for key in ("Blocks", "Data"))
    indices = numbers.astype(np.uint16) << 4 | metadata & 15
    if "AddBlocks" in root:
        pairs = np.frombuffer(required(root, "AddBlocks", Array).data, np.uint8)[start // 2 : (end + 1) // 2]
        # Four more bits of each number, two cells to a byte. WorldEdit alone puts the first in the low half.
        halves = (pairs & 15, pairs >> 4) if "WEOriginX" in root else (pairs >> 4, pairs & 15)
        added = np.stack(halves, axis=1).reshape(-1)[: len(indices)].astype(np.uint16)
        indices[: len(added)] |= added << 12
    return indices
