"""The Sponge format, `.schem`, which WorldEdit writes: versions 1 to 3."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sandbox.formats.game_data.block_spellings import FLATTENING, split_state, upgraded_state
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import compounds, optional, required, whole_triple
from sandbox.formats.schematics.build import (
    CELLS_PER_BATCH,
    Build,
    Indices,
    Region,
    SavedEntity,
    data_version_in,
    dimensions,
    entity_offset,
    moved,
    volume,
    wrong_block_count,
)
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.text import tr

_LARGEST_INDEX = (1 << 21) - 1  # Three bytes of a varint.


def read_sponge(root: Compound, remarks: Remarks) -> Build:
    build = Build(dimensions(root), data_version_in(root, "DataVersion"))
    if build.data_version is not None and build.data_version < FLATTENING:
        remarks.add(tr("The file claims a version before 1.13, but names its blocks as later versions do."))
        build.data_version = None
    nested = optional(root, "Version", int, 2) >= 3
    blocks = optional(root, "Blocks", dict, {}) if nested else root
    if blocks:
        palette = _palette(required(blocks, "Palette", dict), build.data_version, remarks)
        data = required(blocks, "Data" if nested else "BlockData", Array)
        if data.code != "b" or len(data) < volume(build.size):
            raise wrong_block_count("BlockData")
        batches = partial(_varints, data, volume(build.size), _ranks(blocks["Palette"]))
        build.regions.append(Region((0, 0, 0), build.size, palette, batches))
    for nbt in compounds(blocks, "BlockEntities") + compounds(blocks, "TileEntities"):
        build.block_entities.append((whole_triple(nbt.get("Pos"), "BlockEntities"), _fields_of(nbt)))
    build.saved_origin = _saved_origin(root, nested)
    entities = compounds(root, "Entities")
    offset = entity_offset([nbt.get("Pos") for nbt in entities], build.size, None if nested else build.saved_origin)
    for nbt in entities:
        build.entities.append(SavedEntity(optional(nbt, "Id", str, ""), nbt.get("Pos"), offset, _fields_of(nbt)))
    return build


def _fields_of(nbt: Compound) -> Compound:
    """Version 3 keeps the game's fields under `Data`. Some writers of version 2 keep them under `Extra`."""
    nested = [key for key in ("Extra", "Data") if isinstance(nbt.get(key), dict)]
    fields = {"id" if key == "Id" else key: value for key, value in nbt.items() if key not in nested}
    if not isinstance(fields.get("Pos"), list):  # That of a block entity.
        fields.pop("Pos", None)
    for key in nested:
        fields |= nbt[key]
    return fields


def _saved_origin(root: Compound, nested: bool) -> Cell | None:
    if "Offset" not in root:
        return None
    offset = whole_triple(root["Offset"], "Offset")
    if not nested:
        return offset if any(offset) else None
    copied_from = optional(optional(root, "Metadata", dict, {}), "WorldEdit", dict, {}).get("Origin")
    return None if copied_from is None else moved(whole_triple(copied_from, "Origin"), offset)


def _palette(listed: Compound, data_version: int | None, remarks: Remarks) -> list[BlockState]:
    return [upgraded_state(*split_state(text), data_version, remarks) for text in listed]


def _ranks(listed: Compound) -> Indices:
    """Each stored index's place in the palette. Gaps, and the last element, point beyond it."""
    indices = [required(listed, text, int) for text in listed]
    if not indices or not 0 <= min(indices) <= max(indices) <= _LARGEST_INDEX:
        raise wrong_block_count("Palette")
    ranks = np.full(max(indices) + 2, len(indices))
    ranks[indices] = np.arange(len(indices))
    return ranks


def _varints(data: Array, count: int, ranks: Indices) -> Iterator[tuple[int, Indices]]:
    stream = np.frombuffer(data.data, np.uint8)
    done = 0
    while done < count:
        batch = stream[:CELLS_PER_BATCH]
        if len(batch) and batch.max() < 0x80:
            values, used = batch.astype(np.int64), len(batch)
        else:
            ends = np.flatnonzero(batch < 0x80)
            lengths = np.diff(ends, prepend=-1)
            if not len(ends) or lengths.max() > 5:
                raise wrong_block_count("BlockData")
            values, used = batch[ends].astype(np.int64), int(ends[-1]) + 1
            for back in range(1, lengths.max()):
                longer = lengths > back
                values[longer] = values[longer] << 7 | batch[ends[longer] - back] & 0x7F
        yield done, ranks.take(values[: count - done], mode="clip")
        done, stream = done + len(values), stream[used:]
