"""Block entities and pending ticks for a `.litematic`: what was carried, with the scene's edits."""

from typing import Any

from sandbox.features.game.litematic.region_layout import Regions
from sandbox.features.game.litematic.spelling import Spelling
from sandbox.formats.builds.contents import pending_ticks
from sandbox.formats.game_data.carried_tags import with_edits
from sandbox.formats.game_data.read_block_entities import block_entry, moving_block_entry
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.write_blocks import block_entities, block_entity_id, name_in, xyz
from sandbox.formats.nbt.tags import Compound, Long
from sandbox.formats.nbt.typed_values import compounds, optional, whole_triple
from sandbox.formats.schematics.build import Build, moved
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.setup import DETAILS
from sandbox.scene.build.layout import unlisted_hopper_order
from sandbox.scene.model import Scene
from sandbox.scene.schema.build_keys import PENDING_TICK


def add_block_entities(scene: Scene, regions: Regions, spelling: Spelling, remarks: Remarks) -> None:
    """Each keeps its place in its region's list, unless the hoppers now tick in another order."""
    saved = _block_entities(scene, spelling, remarks)
    listed = [
        (part, moved(whole_triple(nbt, "TileEntities"), part.low), nbt)
        for part in regions.parts
        for nbt in compounds(part.nbt, "TileEntities")
    ]
    hoppers = dict.fromkeys(scene.setup.hoppers)
    in_place = list(dict.fromkeys(cell for _, cell, _ in listed if cell in hoppers))
    in_order, rest = in_place == list(hoppers)[: len(in_place)], list(hoppers)[len(in_place) :]
    written: set[Cell] = set()
    if regions.carried_count and in_order and rest == sorted(rest, key=unlisted_hopper_order):
        # Hoppers that were saved without a block entity come back in this order by themselves.
        bare = {cell for cell in rest if not saved[cell] and cell not in scene.built.layout.tags}
        written = bare if len(bare) == len(rest) else set()
    for part in regions.parts:
        part.nbt.update({"TileEntities": []} if "TileEntities" in part.nbt else {})
    for part, cell, nbt in listed:
        if nbt.keys() != {"x", "y", "z"}:  # It is in air, or under another region's, so the scene never held it.
            part.nbt["TileEntities"].append(nbt)
        elif cell in saved and (in_order or cell not in hoppers):
            part.nbt["TileEntities"].append(saved[cell] | nbt)
            written.add(cell)
    for cell in saved:
        if cell not in written and (holder := regions.holding(cell)):
            named = {"id": block_entity_id(scene.setup.blocks.at(cell))} | saved[cell]
            holder.nbt.setdefault("TileEntities", []).append(named | xyz(moved(cell, holder.low, -1)))


def _block_entities(scene: Scene, spelling: Spelling, remarks: Remarks) -> dict[Cell, Compound]:
    """Hoppers first, in ticking order."""
    blocks, tags = scene.setup.blocks, scene.built.layout.tags
    ours = block_entities(scene.setup, spelling.version, remarks, stand_ins=True)
    unedited: dict[str, Any] = {"version": scene.version, "blocks": [], "moving_blocks": []}
    for cell, nbt in tags.items():
        entry = block_entry(cell, blocks.at(cell), nbt, Remarks())
        if entry.keys() & {"items", *DETAILS}:
            unedited["blocks"].append(entry)
        elif cell in scene.setup.moving_blocks:
            unedited["moving_blocks"].append(moving_block_entry(cell, nbt, spelling.data_version, Remarks()))
    before = block_entities(Scene(unedited).setup, spelling.version, Remarks(), stand_ins=True)
    edited = {cell: with_edits(nbt, before.get(cell, {}), ours.get(cell, {})) for cell, nbt in tags.items()}
    # A block that has no tags any more was placed anew.
    saved = {
        cell: {"id": block_entity_id(blocks.at(cell))} | nbt if nbt else nbt for cell, nbt in ours.items()
    } | edited
    if spelling.is_carried:
        return saved
    return {cell: nbt | ours.get(cell, {}) | _modern_id(nbt, scene, cell) for cell, nbt in saved.items()}


def _modern_id(nbt: Compound, scene: Scene, cell: Cell) -> Compound:
    """Before 1.11 the ids were such as "Trap", with no namespace."""
    return {} if ":" in optional(nbt, "id", str, ":") else {"id": block_entity_id(scene.setup.blocks.at(cell))}


def add_pending_ticks(scene: Scene, regions: Regions, version: str) -> None:
    """The file's own lists stay as long as they mean the scene's ticks."""
    keys, setup = ("PendingBlockTicks", "PendingFluidTicks"), scene.setup
    low, size = regions.enclosing_box()
    saved = [
        (moved(moved(whole_triple(nbt, key), part.low), low, -1), nbt)
        for part in regions.parts
        for key in keys
        for nbt in compounds(part.nbt, key)
    ]
    meant = pending_ticks(Build(size, None, pending_ticks=saved), low, None, Remarks())
    if tuple(PENDING_TICK.read(entry, ()) for entry in meant) == setup.pending_ticks:
        return
    for part in regions.parts:
        part.nbt.update({key: [] for key in keys})
    for order, tick in enumerate(setup.pending_ticks):
        part = regions.holding(tick.pos) or regions.parts[0]
        kind = "Fluid" if tick.block in ("water", "lava") else "Block"
        flowing = kind == "Fluid" and not setup.blocks.at(tick.pos).fluid_is_source
        name = name_in(version, f"flowing_{tick.block}" if flowing else tick.block)
        timing = {kind: name, "Time": tick.delay, "Priority": tick.priority, "SubTick": Long(order)}
        part.nbt[f"Pending{kind}Ticks"].append(timing | xyz(moved(tick.pos, part.low, -1)))
