"""Litematica's `.litematic`."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sandbox.formats.game_data.block_spellings import palette_from_nbt
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import compounds, optional, required, whole_triple, wrong_field
from sandbox.formats.schematics.build import (
    CELLS_PER_BATCH,
    Build,
    Indices,
    Region,
    SavedEntity,
    data_version_in,
    moved,
    volume,
    wrong_block_count,
)
from sandbox.physics.core.geometry import Cell

_LAST_FORMAT_OF_1_12, _DATA_VERSION_OF_1_12 = 4, 1343


def index_bits(palette_size: int) -> int:
    return max(2, (palette_size - 1).bit_length())


def read_litematic(root: Compound, remarks: Remarks) -> Build:
    listed = required(root, "Regions", dict)
    regions = [required(listed, name, dict) for name in listed]
    if not regions:
        raise wrong_field("Regions")
    boxes = [box_of(region) for region in regions]
    x0, y0, z0 = (min(low[axis] for low, _ in boxes) for axis in range(3))
    x1, y1, z1 = (max(low[axis] + size[axis] for low, size in boxes) for axis in range(3))
    corner = (x0, y0, z0)
    build = Build(moved((x1, y1, z1), corner, -1), data_version_in(root, "MinecraftDataVersion"))
    if build.data_version is None and optional(root, "Version", int, 5) <= _LAST_FORMAT_OF_1_12:
        build.data_version = _DATA_VERSION_OF_1_12
    for region, (low, _) in zip(regions, boxes, strict=True):
        low = moved(low, corner, -1)
        build.regions.append(read_region(region, low, build.data_version, remarks))
        for key in ("TileEntities", "PendingBlockTicks", "PendingFluidTicks"):
            target = build.block_entities if key == "TileEntities" else build.pending_ticks
            target += [(moved(whole_triple(nbt, key), low), nbt) for nbt in compounds(region, key)]
        # Entities count from `Position`, which need not be the minimum corner.
        offset = moved(whole_triple(region["Position"], "Position"), corner, -1)
        for nbt in compounds(region, "Entities"):
            build.entities.append(SavedEntity(optional(nbt, "id", str, ""), nbt.get("Pos"), offset, nbt))
    own = optional(root, "Metadata", dict, {}).get("WorldOrigin")
    build.saved_origin = None if own is None else whole_triple(own, "WorldOrigin")
    return build


def read_region(region: Compound, low: Cell, data_version: int | None, remarks: Remarks) -> Region:
    size, palette = box_of(region)[1], palette_from_nbt(region, "BlockStatePalette", data_version, remarks)
    longs, bits = required(region, "BlockStates", Array), index_bits(len(palette))
    if not palette or longs.code != "q" or len(longs) * 64 < volume(size) * bits:
        raise wrong_block_count("BlockStates")
    return Region(low, size, palette, partial(_unpacked, longs, bits, volume(size), palette[0].is_air))


def box_of(region: Compound) -> tuple[Cell, Cell]:
    position, size = whole_triple(region.get("Position"), "Position"), whole_triple(region.get("Size"), "Size")
    x, y, z = (min(extent + 1, 0) for extent in size)
    return moved(position, (x, y, z)), (abs(size[0]), abs(size[1]), abs(size[2]))


def packed(indices: Indices, bits: int) -> Array:
    stream = bytearray()
    for start in range(0, len(indices), CELLS_PER_BATCH):
        batch = indices[start : start + CELLS_PER_BATCH].astype("<u2").view(np.uint8).reshape(-1, 2)
        stream += np.packbits(np.unpackbits(batch, axis=1, count=bits, bitorder="little"), bitorder="little").tobytes()
    stream += bytes(-len(stream) % 8)
    return Array("q", np.frombuffer(stream, "<u8").astype(">u8").tobytes())


def _unpacked(array: Array, bits: int, count: int, zero_is_air: bool) -> Iterator[tuple[int, Indices]]:
    """Indices run from the low bits up and straddle longs, so every 64 of them fill exactly `bits` longs."""
    longs = np.frombuffer(array.data, ">u8")
    word, shift = np.divmod(np.arange(64) * bits, 64)
    low_shift = shift.astype(np.uint64)
    for start in range(0, count, CELLS_PER_BATCH):
        wanted = min(CELLS_PER_BATCH, count - start)
        groups = -(-wanted // 64)
        stored = longs[start // 64 * bits :][: groups * bits]
        if zero_is_air and not stored.any():
            continue
        rows = np.zeros((groups, bits), np.uint64)
        rows.reshape(-1)[: len(stored)] = stored
        values = rows[:, word] >> low_shift
        straddling = np.flatnonzero(shift + bits > 64)
        values[:, straddling] |= rows[:, word[straddling] + 1] << (np.uint64(64) - low_shift[straddling])
        yield start, (values & np.uint64((1 << bits) - 1)).astype(np.int64).reshape(-1)[:wanted]
