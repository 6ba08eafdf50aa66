"""What a file says besides its blocks and entities: the author, the regions, the data version and all unknown tags.

It is kept in the shape of a `.litematic`, less what the scene itself holds, so that an export only fills it in again.
"""

from sandbox.files.limits import MAX_COORDINATE
from sandbox.formats.game_data.read_entities import numbers
from sandbox.formats.game_data.write_blocks import xyz
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import compounds, optional, whole_triple
from sandbox.formats.schematics import Wrapping
from sandbox.formats.schematics.build import Build, Region, moved, volume
from sandbox.formats.schematics.litematic import box_of, index_bits
from sandbox.formats.schematics.sections import Crop
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore

BLOCK_COUNT = "BlocksWhenOpened"  # Tells an export whether the file's own totals still hold.
# The fields of the other formats that the scene holds.
_READ_FIELDS = {
    "size", "blocks", "palette", "entities", "Width", "Height", "Length", "Version", "DataVersion", "Blocks", "Data",
    "AddBlocks", "BlockData", "Palette", "PaletteMax", "BlockEntities", "TileEntities", "Entities", "Materials",
    "TileTicks",
}  # fmt: skip


def wrapping_of(build: Build, store: BlockStore, block_count: int, origin: Cell, crop: Crop) -> Wrapping:
    versioned = {} if build.data_version is None else {"MinecraftDataVersion": build.data_version}
    if "Regions" not in build.root:
        return Wrapping(origin, versioned | {"Metadata": _metadata(build.root), "Regions": {}})
    saved = build.root["Regions"]
    offset = moved(moved(build.regions[0].low, origin), box_of(next(iter(saved.values())))[0], -1)
    if crop:
        clipped = {name: _clipped(region, offset, crop) for name, region in saved.items()}
        return Wrapping(offset, build.root | {"Regions": {name: part for name, part in clipped.items() if part}})
    kept = dict(build.block_entities)
    regions = {
        name: _emptied(saved[name], region, build.regions, kept, store, origin)
        for name, region in zip(saved, build.regions, strict=True)
    }
    return Wrapping(offset, build.root | {"Regions": regions, BLOCK_COUNT: block_count})


def _metadata(root: Compound) -> Compound:
    """Litematica has no place for biomes or WorldEdit's offsets, so they go under a tag that it ignores."""
    rest = {key: value for key, value in root.items() if key not in _READ_FIELDS}
    said = optional(root, "Metadata", dict, {}) | ({"Author": root["author"]} if "author" in root else {})
    named = {key: said[key] for key in ("Name", "Author", "Description") if isinstance(said.get(key), str)}
    return named | ({"SourceFile": rest} if rest else {})


def _clipped(region: Compound, offset: Cell, crop: tuple[Cell, Cell]) -> Compound | None:
    low, size = box_of(region)
    x0, y0, z0 = (max(low[axis], crop[0][axis] - offset[axis]) for axis in range(3))
    x1, y1, z1 = (min(low[axis] + size[axis], crop[1][axis] - offset[axis] + 1) for axis in range(3))
    size = (x1 - x0, y1 - y0, z1 - z0)
    return {"Position": xyz((x0, y0, z0)), "Size": xyz(size)} if min(size) > 0 else None


def _emptied(
    saved: Compound, region: Region, regions: list[Region], kept: dict[Cell, Compound], store: BlockStore, origin: Cell
) -> Compound:
    """Of a block entity that the scene holds, only its position stays, which keeps its place in the list."""

    def stub(nbt: Compound) -> Compound:
        within = whole_triple(nbt, "")
        cell = moved(within, region.low)
        is_held = kept[cell] is nbt or kept[cell] | xyz(within) == nbt
        return xyz(within) if is_held and not store.at(moved(cell, origin)).is_air else nbt

    rest = dict(saved)
    if "TileEntities" in saved:
        rest["TileEntities"] = list(map(stub, saved["TileEntities"]))
    if "Entities" in saved:
        rest["Entities"] = [nbt for nbt in compounds(saved, "Entities") if not _has_usable_position(nbt)]
    # The scene cannot tell cave air from air, nor which of two regions a block came from.
    is_plain = len(set(region.palette)) == len(region.palette)
    is_plain &= len(saved["BlockStates"]) == -(-volume(region.size) * index_bits(len(region.palette)) // 64)
    if is_plain and not any(other is not region and _overlap(region, other) for other in regions):
        del rest["BlockStates"]
    return rest


def _has_usable_position(nbt: Compound) -> bool:
    pos = numbers(nbt.get("Pos"), 3)
    return pos is not None and all(abs(part) <= MAX_COORDINATE for part in pos)


def _overlap(one: Region, other: Region) -> bool:
    return all(
        one.low[axis] < other.low[axis] + other.size[axis] and other.low[axis] < one.low[axis] + one.size[axis]
        for axis in range(3)
    )
