"""Putting pasted blocks and entities into a scene."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sandbox.features.game.pasted_text import Pasted, PastedBlock, PastedEntity
from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import split_state, upgraded_state
from sandbox.formats.game_data.carried_tags import block_tags, entity_tags
from sandbox.formats.game_data.read_block_entities import Entry, block_entry, moving_block_entry
from sandbox.formats.game_data.read_entities import (
    entity_keys,
    entity_type_name,
    motion_keys,
    numbers,
    rider_pos,
    unused_id,
)
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.geometry import UP, Cell, Vec3
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.edits.block_list import placed
from sandbox.scene.edits.cell_box import Region, offset_cell
from sandbox.scene.edits.entity_edits import change_origin, origin_of
from sandbox.scene.edits.positions import face_snap, moved_entry, specimen
from sandbox.scene.edits.rows import without_keys
from sandbox.scene.flattening import box_entries
from sandbox.scene.model import Scene
from sandbox.scene.schema.names import read_pattern
from sandbox.text import point, tr

_MOST_FILTERED = 1_000_000
_ROUNDING = 0.00501
# Pasted text with no more than these is said in full by a scene's own keys.
_SIMULATED = {
    "id", "Items", "OutputSignal", "Pos", "Motion", "Rotation", "OnGround", "NoGravity", "Invulnerable", "Passengers",
    "fall_distance", "FallDistance", "fuse", "Fuse", "BlockState", "TileID", "Data", "Time", "Item", "PickupDelay",
    "Health", "Marker", "Invisible", "Small", "NoAI", "IsBaby", "Age", "Size", "PersistenceRequired", "Type",
    "active_effects", "ActiveEffects", "attributes", "Attributes", "LeftOwner", "inGround", "acceleration_power",
    "power", "direction",
}  # fmt: skip


class Paste(NamedTuple):
    data: dict[str, Any]  # For `Scene.with_data`.
    subject: str | Cell | None  # The last thing placed.
    warnings: list[str]


def paste_into(scene: Scene, things: Iterable[Pasted], onto: str | None = None) -> Paste:
    """Add the things to the scene's start. With `onto`, that entity takes the pasted state instead."""
    data, remarks = dict(scene.data), Remarks()
    subject: str | Cell | None = None
    pasted: list[str] = []
    for thing in things:
        if isinstance(thing, PastedBlock):
            (_fill if thing.corner else _add_block)(scene, data, thing, remarks)
            subject = thing.cell
            continue
        if thing.rounded:
            remarks.add(
                tr("The position was rounded to two decimals by the game. For the exact one, paste the answer to "
                   "/data get entity … Pos onto the entity.")
            )  # fmt: skip
        if onto:
            data, subject = _changed_entity(scene.with_data(data), onto, thing, remarks), onto
        else:
            subject = _add_entity(scene, data, thing, remarks)
        pasted += (
            [subject] if "OnGround" not in thing.nbt and "Motion" not in thing.nbt and thing.type == "player" else []
        )
    for name in pasted:
        data = _set_down(scene.with_data(data), name)
    return Paste(data, subject, remarks.sentences())


def _add_block(scene: Scene, data: dict[str, Any], block: PastedBlock, remarks: Remarks) -> None:
    cell = block.cell
    state = upgraded_state(*split_state(block.state), None, remarks) if block.state else scene.setup.blocks.at(cell)
    if state.is_air and not block.state:
        problem = tr("The text does not name the block, and the scene has none at {pos}.", pos=point(cell))
        raise SceneError(problem, fix=tr("Copy the block with F3+I instead."))
    entry = block_entry(cell, state, block.nbt, remarks)
    tags = block_tags(block.nbt, entry.get("items", []), scene.version)
    data["blocks"] = [*data.get("blocks", []), entry | ({"nbt": to_snbt(tags)} if tags.keys() - _SIMULATED else {})]
    moving = [row for row in data.get("moving_blocks", []) if tuple(row["pos"]) != cell or not scene.holds(row)]
    if state.name == "moving_piston" and block.nbt:
        moving.append(moving_block_entry(cell, block.nbt, None, remarks))
    if moving or "moving_blocks" in data:
        data["moving_blocks"] = moving


def _fill(scene: Scene, data: dict[str, Any], block: PastedBlock, remarks: Remarks) -> None:
    whole = Region.between(block.cell, block.corner or block.cell)
    inside = Region(offset_cell(whole.low, (1, 1, 1)), offset_cell(whole.high, (-1, -1, -1)))
    has_inside = block.mode in ("hollow", "outline") and min(whole.size) > 2
    regions = whole.without(inside) if has_inside else [whole]
    if block.mode == "keep" or block.only:
        regions = _boxes_holding(scene.with_data(data), whole, block.only or "air")
    added: dict[str, Any] = {}
    _add_block(scene, added, block, remarks)
    rows = [placed(region, added["blocks"][0]) for region in regions]
    rows += [inside.keys | {"state": "air"}] if has_inside and block.mode == "hollow" else []
    data["blocks"] = [*data.get("blocks", []), *rows]


def _boxes_holding(scene: Scene, region: Region, wanted: str) -> list[Region]:
    if wanted.startswith("#") or region.volume > _MOST_FILTERED:
        problem = tr("A /fill that replaces only some blocks cannot name a tag, nor cover over a million cells.")
        raise SceneError(problem, fix=tr("Name one block, or fill a smaller box."))
    pattern, chosen = read_pattern(wanted, (), False), BlockStore()
    for cell in region.cells():
        if pattern.matches(scene.setup.blocks.at(cell)):
            chosen.put(cell, block_state("stone"))
    return [Region.of(entry) for entry in box_entries(chosen)]


def _set_down(scene: Scene, name: str) -> dict[str, Any]:
    """F3+C gives a place alone, to two decimals. On a floor, or within its rounding of one, the player stands."""
    origin, blocks, rules = origin_of(scene, name), scene.setup.blocks, scene.setup.rules
    if origin is None:
        return scene.data
    entity, pos = specimen(origin.entry, rules), Vec3(*origin.entry["pos"])
    snap = face_snap(blocks, rules, entity, pos, UP, _ROUNDING)
    entry = moved_entry(blocks, rules, entity, without_keys(origin.entry, "pos"), snap.pos if snap else pos)
    return change_origin(scene, origin, origin.entry | entry) if snap else scene.data


def _add_entity(scene: Scene, data: dict[str, Any], entity: PastedEntity, remarks: Remarks) -> str:
    position = numbers(entity.nbt.get("Pos"), 3)
    if entity.type is None or position is None:
        problem = tr("A new entity needs a type and a position, and the text lacks one of them.")
        raise SceneError(problem, fix=tr("Choose the type, or paste onto an entity that exists."))
    entities = data["entities"] = list(data.get("entities", []))
    taken = {*scene.kinds, *(entry["id"] for entry in entities)}

    def add(name: str, nbt: Compound, pos: list[float], riding: Entry) -> str:
        entity_id = unused_id(name, taken)
        taken.add(entity_id)
        entities.append({"id": entity_id, "type": name, "pos": pos} | entity_keys(name, nbt, None, remarks) | riding)
        has_item_data = optional(nbt, "Item", dict, {}).keys() & {"components", "tag"}
        if nbt.keys() - _SIMULATED or nbt.get("Items") or has_item_data:
            entities[-1]["nbt"] = entity_tags({"id": namespaced(name)} | nbt)
        for rider in optional(nbt, "Passengers", list, []):
            if isinstance(rider, dict):
                rider_type = entity_type_name(optional(rider, "id", str, ""), rider)
                add(rider_type, rider, rider_pos(rider, nbt, pos), {"vehicle": entity_id})
        return entity_id

    return add(entity.type, entity.nbt, position, {})


def _changed_entity(scene: Scene, onto: str, entity: PastedEntity, remarks: Remarks) -> dict[str, Any]:
    origin = origin_of(scene, onto)
    if origin is None or "pos" not in origin.entry:
        problem = tr("{id} is made during the run, so it has no start of its own to change.", id=onto)
        raise SceneError(problem, fix=tr("Paste it as a new entity."))
    name = scene.kinds[onto].name
    keys = motion_keys(entity.nbt, name, remarks)
    if entity.type == name:
        keys |= entity_keys(name, entity.nbt, None, remarks)
    if position := numbers(entity.nbt.get("Pos"), 3):
        keys["pos"] = position
    return change_origin(scene, origin, origin.entry | keys)
