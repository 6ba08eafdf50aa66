"""Reading a file of any of the formats, and placing its build in the world."""

from collections.abc import Callable
from pathlib import Path

from sandbox.files.errors import SceneError, in_file
from sandbox.files.limits import MAX_COORDINATE
from sandbox.files.reading import read_bytes
from sandbox.formats.builds.contents import furnished, placed_entities
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.binary import read_nbt
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.formats.saves.world_box import read_world_box
from sandbox.formats.schematics import Outline, Schematic, refuse_unread_format
from sandbox.formats.schematics.build import Build, moved
from sandbox.formats.schematics.legacy_states import complete_legacy_states
from sandbox.formats.schematics.litematic import read_litematic
from sandbox.formats.schematics.mcedit import read_mcedit
from sandbox.formats.schematics.sections import Crop, id_counts, store_of
from sandbox.formats.schematics.sponge import read_sponge
from sandbox.formats.schematics.structure import read_structure
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.geometry import Cell
from sandbox.text import tr


def read_schematic(path: Path, origin: Cell = (0, 0, 0), crop: Crop = None) -> Schematic:
    """Place a build with its minimum corner at `origin`. `crop` is a box's lowest and highest cell, in the world."""
    remarks = Remarks()
    with in_file(path):
        return _placed(_read_build(path, remarks), origin, crop, remarks)


def read_world(folder: Path, dimension: str | None, crop: tuple[Cell, Cell]) -> Schematic:
    """The inclusive box `crop` of a save."""
    remarks, (low, high) = Remarks(), crop
    build, store = read_world_box(folder, dimension, low, high, remarks)
    with in_file(folder):
        return furnished(build, store, placed_entities(build, low, (low, high), remarks), low, (low, high), remarks)


def read_outline(path: Path) -> Outline:
    """Places no block, so it also serves a build that is too large to open uncropped."""
    with in_file(path):
        build = _read_build(path, Remarks())
    return Outline(build.size, build.saved_origin)


def _read_build(path: Path, remarks: Remarks) -> Build:
    refuse_unread_format(path)
    root = read_nbt(read_bytes(path))
    root = optional(root, "Schematic", dict, root)
    build = _reader_for(root)(root, remarks)
    build.root = root
    return build


def _reader_for(root: Compound) -> Callable[[Compound, Remarks], Build]:
    """By content, since `.schem` and `.schematic` are often confused."""
    if "Regions" in root:
        return read_litematic
    if "blocks" in root and "size" in root:
        return read_structure
    if "Width" in root:
        return read_sponge if "Version" in root or "Palette" in root else read_mcedit
    raise SceneError(
        tr("This NBT file holds no build."), fix=tr("Open a .litematic, .schem, .schematic or structure .nbt file.")
    )


def _placed(build: Build, origin: Cell, crop: Crop, remarks: Remarks) -> Schematic:
    if max(map(abs, origin + moved(moved(origin, build.size), (1, 1, 1), -1))) > MAX_COORDINATE:
        raise SceneError(tr("The build reaches beyond the limit of ±30 million."), fix=tr("Choose another origin."))
    entities = placed_entities(build, origin, crop, remarks)
    store = store_of(build.regions, origin, crop)
    if build.is_before_flattening:
        block_entities = {moved(cell, origin): nbt for cell, nbt in build.block_entities}
        complete_legacy_states(store, [STATES[state_id] for state_id in id_counts(store)], block_entities, remarks)
    return furnished(build, store, entities, origin, crop, remarks)
