"""Worlds made by hand, for drawing."""

from sandbox.analysis.world_view import EntityView, WorldView
from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.geometry import ZERO, Vec3
from sandbox.physics.core.rules import rules_for
from sandbox.physics.state.entity_kinds import find_entity_kind
from sandbox.physics.state.level_parts.block_entities import BlockEntities
from sandbox.physics.state.level_parts.block_store import BlockStore


def state(spelling):
    name, _, listed = spelling.rstrip("]").partition("[")
    return block_state(name, dict(pair.split("=") for pair in listed.split(",") if pair))


def entity(name, pos, entity_id=None, **fields):
    kind, (x, y, z) = find_entity_kind(name), pos
    half, height = kind.size.width / 2, kind.size.height
    basics = {"type": name, "family": kind.family, "pos": Vec3(*pos), "vel": ZERO, "yaw": 0.0, "pitch": 0.0}
    box = (x - half, y, z - half, x + half, y + height, z + half)
    return EntityView(entity_id or name, basics | {"box": box, "on_ground": False, "frozen": False} | fields)


def world(blocks=None, entities=(), moving=None, fills=(), version="1.21"):
    store = BlockStore()
    for low, high, spelling in fills:
        store.fill(low, high, state(spelling))
    for cell, block in (blocks or {}).items():
        store.put(cell, state(block) if isinstance(block, str) else block)
    for cell in moving or {}:
        store.put(cell, state("moving_piston"))
    return WorldView(
        rules_for(version),
        0,
        store,
        BlockEntities().tables() | {"moving": moving or {}},
        {each.id: each for each in entities},
    )
