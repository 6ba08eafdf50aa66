"""The game's own structure files, `.nbt`."""

import numpy as np

from sandbox.formats.game_data.block_spellings import palette_from_nbt
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import compounds, optional, required, whole_triple
from sandbox.formats.schematics.build import Build, Region, SavedEntity, data_version_in, volume, wrong_block_count
from sandbox.text import tr


def read_structure(root: Compound, remarks: Remarks) -> Build:
    build = Build(whole_triple(root.get("size"), "size"), data_version_in(root, "DataVersion"))
    if variants := optional(root, "palettes", list, []):
        remarks.add(tr("The game picks one of this structure's palettes at random. The first is used."))
        root = root | {"palette": variants[0]}
    palette = palette_from_nbt(root, "palette", build.data_version, remarks)
    width, height, length = build.size
    if min(build.size) < 0 or volume(build.size) >= 1 << 63:
        raise wrong_block_count("size")
    cells, indices = [], []
    for block in compounds(root, "blocks"):
        x, y, z = whole_triple(block.get("pos"), "pos")
        index = required(block, "state", int)
        if not (0 <= x < width and 0 <= y < height and 0 <= z < length and 0 <= index < len(palette)):
            raise wrong_block_count("blocks")
        cells.append((y * length + z) * width + x)
        indices.append(index)
        if isinstance(block.get("nbt"), dict):
            build.block_entities.append(((x, y, z), block["nbt"]))
    batch = (np.array(cells, np.int64), np.array(indices, np.int64))
    build.regions.append(Region((0, 0, 0), build.size, palette, lambda: iter([batch])))
    for entity in compounds(root, "entities"):
        nbt = required(entity, "nbt", dict)
        build.entities.append(SavedEntity(optional(nbt, "id", str, ""), entity.get("pos"), (0, 0, 0), nbt))
    return build
