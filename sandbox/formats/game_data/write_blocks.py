"""Blocks and their block entities, as a given version of the game spells them."""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import SIDES
from sandbox.formats.game_data.read_block_entities import FACINGS
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.formats.nbt.tags import Array, Byte, Compound, Float
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.data_tables import read_table
from sandbox.physics.core.geometry import Cell
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.level_parts.block_entities import Items, MovingBlock, Stack
from sandbox.physics.state.setup import Setup
from sandbox.text import tr

# Today's name, with the release that brought it and the name before.
_FORMER_NAMES = {
    "short_grass": ("1.20.3", "grass"), "dirt_path": ("1.17", "grass_path"), "iron_chain": ("1.21.9", "chain"),
    "water_cauldron": ("1.17", "cauldron"), "turtle_scute": ("1.20.5", "scute"),
}  # fmt: skip
_SINGLE_STACK_FIELDS = {"jukebox": "RecordItem", "decorated_pot": "item"}
_OTHER_IDS = {"moving_piston": "piston", "spawner": "mob_spawner", "bee_nest": "beehive"}
# Block entities whose id is the end of their block's name, the longest first.
_SHARED_IDS = (
    "trapped_chest",
    "ender_chest",
    "chest",
    "shulker_box",
    "chiseled_bookshelf",
    "shelf",
    "hanging_sign",
    "sign",
    "banner",
    "bed",
    "campfire",
    "command_block",
    "skull",
)


def xyz(cell: Cell) -> Compound:
    return dict(zip("xyz", cell, strict=True))


def name_in(version: str, name: str) -> str:
    """Of a block or an item."""
    release, former = _FORMER_NAMES.get(name, (version, name))
    return namespaced(name if since(version, release) else former)


def spelled_state(state: BlockState, version: str, defaults: bool) -> tuple[str, dict[str, str]]:
    """Commands leave out the `defaults`, since they refuse a property that their version lacks."""
    properties = {
        key: value for key, value in state.properties.items() if defaults or state.type.defaults.get(key) != value
    }
    if "walls" in state.type.tags and not since(version, "1.16"):
        properties |= {side: str(properties[side] != "none").lower() for side in SIDES if side in properties}
    if state.name == "water_cauldron":
        properties["level"] = state.properties["level"]
    return name_in(version, state.name), properties


def state_text(state: BlockState, version: str) -> str:
    """For a command. The block must be a known one."""
    name, properties = spelled_state(state, version, defaults=False)
    listed = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{listed}]" if listed else name


def state_nbt(state: BlockState, version: str) -> Compound:
    name, properties = spelled_state(state, version, defaults=True)
    name_key, properties_key = ("id", "properties") if since(version, "26.3") else ("Name", "Properties")
    return {name_key: name, properties_key: properties} if properties else {name_key: name}


def stack_nbt(item: str, count: int, version: str) -> Compound:
    count = min(count, 99)
    counted = {"count": count} if since(version, "1.20.5") else {"Count": Byte(count)}
    return {"id": name_in(version, item), **counted}


def _contents_nbt(stack: Stack, version: str, remarks: Remarks, verbatim: bool) -> Compound:
    """An item's own data can hold commands, so a data pack gets only a number that keeps unlike items apart."""
    field = "components" if since(version, "1.20.5") else "tag"
    try:
        text = json.loads(stack.contents)
        saved = parse_snbt(text) if verbatim and isinstance(text, str) else None
    except SceneError:
        saved = None
    if not (isinstance(saved, dict) and saved and saved.keys() <= {"components", "tag", "Damage"}):
        remarks.add(tr("The contents of these items are replaced by a mark that tells them apart:"), stack.item)
        saved = {}
    if field in saved:
        return saved
    mark = {"sandbox": zlib.crc32(stack.contents.encode()) >> 1}
    return saved | {field: {"minecraft:custom_data": mark} if field == "components" else mark}


def _moving_nbt(block: MovingBlock, version: str) -> Compound:
    return {
        "blockState": state_nbt(block.carried, version),
        "facing": FACINGS.index(block.facing.name),
        "progress": Float(block.progress),
        "extending": Byte(block.extending),
        "source": Byte(block.source),
    }


def items_nbt(items: Items, version: str, remarks: Remarks, stand_ins: bool) -> list[Compound]:
    stacks = []
    for slot, stack in items:
        if stand_ins or is_known_item(stack.item):
            contents = _contents_nbt(stack, version, remarks, stand_ins) if stack.contents else {}
            stacks.append({"Slot": Byte(slot % 128)} | stack_nbt(stack.item, stack.size, version) | contents)
        else:
            remarks.add(tr("Stand-ins are left out:"), stack.item)
    return stacks


def _details_nbt(details: Mapping[str, Any], version: str) -> Compound:
    nbt: Compound = {"OutputSignal": min(details["output"], 15)} if "output" in details else {}
    if "cooldown" in details:
        nbt["TransferCooldown"] = details["cooldown"]
    if "disabled_slots" in details:
        nbt["disabled_slots"] = Array.of("i", list(details["disabled_slots"]))
    if "pages" in details:
        text: Compound = {"tag": {"pages": [""] * details["pages"]}}
        if since(version, "1.20.5"):
            text = {"components": {"minecraft:writable_book_content": text["tag"]}}
        nbt |= {"Book": stack_nbt("writable_book", 1, version) | text, "Page": details.get("page", 1) - 1}
    return nbt


def block_entities(setup: Setup, version: str, remarks: Remarks, stand_ins: bool) -> dict[Cell, Compound]:
    """In ticking order, without `id` and position. Without `stand_ins`, items hold no text of the scene's."""
    entities: dict[Cell, Compound] = {cell: {} for cell in setup.hoppers}
    for cell, items in setup.containers.items():
        stacks = items_nbt(items, version, remarks, stand_ins)
        field = _SINGLE_STACK_FIELDS.get(setup.blocks.at(cell).name)
        entities[cell] = {field: stacks[0]} if field and stacks else {"Items": stacks}
    for cell, details in setup.details.items():
        entities[cell] = entities.get(cell, {}) | _details_nbt(details, version)
    return entities | {cell: _moving_nbt(block, version) for cell, block in setup.moving_blocks.items()}


def is_known_item(name: str) -> bool:
    return name in read_table("items")["stack_limits"]


def block_entity_id(state: BlockState) -> str:
    name = _OTHER_IDS.get(state.name) or state.name.replace("_head", "_skull")
    return namespaced(next((shared for shared in _SHARED_IDS if name.endswith(shared)), name))
