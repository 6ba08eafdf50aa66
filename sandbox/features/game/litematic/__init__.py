"""A scene's start as a `.litematic`. What came from a schematic goes back as it came, apart from the edits."""

from pathlib import Path

from sandbox.features.game.litematic.block_contents import add_block_entities, add_pending_ticks
from sandbox.features.game.litematic.entities import Entities
from sandbox.features.game.litematic.region_layout import Regions
from sandbox.features.game.litematic.spelling import choose_spelling
from sandbox.files.errors import in_file
from sandbox.files.writing import write_file
from sandbox.formats.builds.envelope import BLOCK_COUNT
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.game_data.write_blocks import xyz
from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.tags import Compound, Long
from sandbox.formats.nbt.typed_values import optional
from sandbox.formats.schematics.build import volume
from sandbox.formats.schematics.sections import id_counts
from sandbox.physics.core.rules import RELEASES
from sandbox.scene.build.dimension_rows import start_in_home
from sandbox.scene.model import Scene
from sandbox.text import point, tr


def write_litematic(scene: Scene, path: Path) -> list[str]:
    """Returns warnings."""
    remarks = Remarks()
    if scene.setup.elsewhere:
        for other in scene.setup.elsewhere:
            remarks.add(
                tr("A schematic holds one dimension. Look at these, or name them with --dimension, to export them:"),
                other.dimension,
            )
        scene = scene.with_data(start_in_home(scene.data, scene.dimension))
    with in_file(scene.path or path):
        content = write_nbt(_file(scene, scene.title[:200] or path.stem, remarks))
    write_file(path, content)
    return remarks.sentences()


def _file(scene: Scene, name: str, remarks: Remarks) -> Compound:
    spelling = choose_spelling(scene, remarks)
    version, regions = spelling.version, Regions(scene, spelling)
    entities = Entities(scene, regions, spelling, remarks)
    regions.cover(entities.cells(), name)
    regions.fill_blocks()
    add_block_entities(scene, regions, spelling, remarks)
    add_pending_ticks(scene, regions, version)
    entities.add_to_regions()

    root = dict(scene.carried[0].nbt) if scene.carried else {}
    count, (low, size) = sum(id_counts(scene.setup.blocks).values()), regions.enclosing_box()
    metadata = optional(root, "Metadata", dict, {})
    if not root.get("Regions"):
        corner = f"Minimum corner at {low[0]} {low[1]} {low[2]}"
        times = {"TimeCreated": Long(0), "TimeModified": Long(0)}
        metadata = {"Name": name, "Author": "", "Description": corner} | times | metadata | {"WorldOrigin": xyz(low)}
    if root.pop(BLOCK_COUNT, None) != count or len(regions.parts) != len(root["Regions"]):
        metadata = metadata | {
            "RegionCount": len(regions.parts), "TotalVolume": sum(volume(part.size) for part in regions.parts),
            "TotalBlocks": count, "EnclosingSize": xyz(size),
        }  # fmt: skip
        metadata |= {"WorldOrigin": xyz(low)} if "WorldOrigin" in metadata else {}
    if not (spelling.is_carried and "Version" in root):
        root["Version"] = 7 if since(version, "1.20.5") else 6 if since(version, "1.18") else 5
    if not spelling.is_carried:
        root["MinecraftDataVersion"] = RELEASES[version]
    if any(low):
        remarks.add(tr("Place its minimum corner at {pos} to keep the coordinates.", pos=point(low)))
    return (
        root
        | ({"Metadata": metadata} if metadata else {})
        | {"Regions": {part.name: part.nbt for part in regions.parts}}
    )
