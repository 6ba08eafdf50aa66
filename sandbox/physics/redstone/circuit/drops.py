"""The items that broken blocks leave."""

import json
import math
from itertools import product
from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.data_tables import read_table
from sandbox.physics.core.geometry import Cell, Vec3, grown
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.redstone.circuit.queues import Memory
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Items, Stack

_OTHER_ITEMS: Final = {
    "redstone_wire": "redstone", "tripwire": "string", "stone": "cobblestone", "deepslate": "cobbled_deepslate",
    "grass_block": "dirt", "dirt_path": "dirt", "farmland": "dirt", "cobweb": "string",
}  # fmt: skip
_NO_ITEM: Final = (
    "glass", "glass_pane", "piston_head", "moving_piston", "fire", "water", "lava", "powder_snow", "ice", "_coral",
    "_portal",
    "_fan", "vine", "seagrass", "lichen", "bubble_column",
)  # fmt: skip
# The endings of the blocks that always drop themselves. For any other, that is a guess.
_OWN_ITEM: Final = (
    "torch", "repeater", "comparator", "lever", "button", "plate", "hook", "rail", "door", "piston", "observer",
    "dropper", "dispenser", "hopper", "chest", "barrel", "shulker_box", "lamp", "bulb", "target", "note_block",
    "redstone_block", "slime_block", "honey_block", "carpet", "sign", "ladder", "sand", "anvil", "concrete", "powder",
    "wool", "terracotta", "planks", "log", "stairs", "slab", "fence", "gate", "wall", "cobblestone", "dirt", "bricks",
    "scaffolding", "smooth_stone", "sandstone", "cactus", "sugar_cane", "bamboo", "lantern", "_sapling", "bell",
)  # fmt: skip


def spawn_item(level: Level, memory: Memory, stack: Stack, pos: Vec3, velocity: Vec3) -> None:
    item = level.spawn("item", pos, vel=velocity, item=stack.item, count=stack.size, contents=stack.contents)
    wake_hoppers_under(level, memory, item)


def wake_hoppers_under(level: Level, memory: Memory, item: Entity, reach: float = 0.0) -> None:
    margin = reach + (2.0 if level.moving else 0.0)  # Pistons may move the item before a hopper's turn.
    x0, y0, z0, x1, y1, z1 = [math.floor(face) for face in grown(item.box, margin, margin, margin)]
    memory.idle_hoppers.difference_update(product(range(x0, x1 + 1), range(y0 - 1, y1 + 1), range(z0, z1 + 1)))


def _pop(level: Level, memory: Memory, cell: Cell, stack: Stack) -> None:
    random = level.random()
    x, y, z = [cell[axis] + 0.25 + random.next_double() * 0.5 for axis in range(3)]
    toss(level, memory, stack, Vec3(x, y - 0.125, z))


def toss(level: Level, memory: Memory, stack: Stack, pos: Vec3) -> None:
    random = level.random()
    spawn_item(level, memory, stack, pos, Vec3(random.next_double() * 0.2 - 0.1, 0.2, random.next_double() * 0.2 - 0.1))


def drop_block(level: Level, memory: Memory, cell: Cell, state: BlockState) -> None:
    name = state.name
    if state.is_air or state.type.inert or name.endswith(_NO_ITEM):
        return
    if state.properties.get("half") == "upper" or state.properties.get("part") == "foot":
        return
    item = _OTHER_ITEMS.get(name, name.replace("wall_", ""))
    if name not in _OTHER_ITEMS and not name.endswith(_OWN_ITEM):
        if state.type.replaceable or name.endswith("_leaves") or item not in read_table("items")["stack_limits"]:
            level.warn("Loot tables are not simulated: {block} drops nothing.", block=name)
            return
        level.warn("Loot tables are not simulated: {block} drops itself.", block=name)
    contents = _packed(level.containers.get(cell, ())) if name.endswith("shulker_box") else ""
    is_double_slab = name.endswith("_slab") and state.properties["type"] == "double"
    _pop(level, memory, cell, Stack(item, 2 if is_double_slab else 1, contents))


def spill(level: Level, memory: Memory, cell: Cell) -> None:
    """A container is about to go. A shulker box keeps its items."""
    if not level.blocks.at(cell).name.endswith("shulker_box"):
        for _, stack in level.containers.get(cell, ()):
            _pop(level, memory, cell, stack)


def _packed(items: Items) -> str:
    rows: list[dict[str, object]] = []
    for slot, stack in items:
        rows.append({"slot": slot, "item": namespaced(stack.item), "count": stack.size})
        if stack.contents:
            rows[-1]["contents"] = json.loads(stack.contents)
    return json.dumps(rows, sort_keys=True) if rows else ""


def unpacked(contents: str) -> Items | None:
    """The items in a shulker box item, or None if its `contents` are not a list of item rows."""
    rows = json.loads(contents or "[]")
    if not isinstance(rows, list):
        return None
    stacks: dict[int, Stack] = {}
    for position, row in enumerate(rows):
        if not isinstance(row, dict):
            return None
        slot, item, size = row.get("slot", position), row.get("item"), row.get("count", 1)
        if not (isinstance(slot, int) and isinstance(item, str) and isinstance(size, int) and 0 <= slot < 27):
            return None
        inner = json.dumps(row["contents"], sort_keys=True) if row.get("contents") else ""
        if size > 0:
            stacks[slot] = Stack(item.removeprefix("minecraft:"), size, inner)
    return tuple(sorted(stacks.items()))
