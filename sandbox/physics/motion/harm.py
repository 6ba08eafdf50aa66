"""Blocks that hurt what touches them. Builders destroy carts and items that way."""

from typing import Final

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.steps.ground_steps import BlockHurts

# The damage to things, as against the living.
HARM: Final = {
    "cactus": 1.0, "fire": 1.0, "soul_fire": 2.0, "lava": 4.0, "lava_cauldron": 4.0,
    "campfire": 0.0, "soul_campfire": 0.0, "wither_rose": 0.0,
}  # fmt: skip


def harm(level: Level, entity: Entity, cell: Cell, block: str) -> None:
    if block == "lava_cauldron" and not (entity.y < cell[1] + 0.9375 and entity.box[4] > cell[1] + 0.25):
        return
    if not entity.kind.traits.burns or entity.section is None:
        entity.feel(level, block)
        return
    damage = HARM[block]
    if entity.living:
        level.warn("{entity} touches {block}, whose damage is not simulated.", entity=entity.id, block=block)
    elif damage and (block == "cactus" or not entity.is_fireproof()):
        if trace := level.tracer:
            trace.enter(entity.id)
        landed = entity.hurt(level, damage) if block == "cactus" else entity.scorch(level, damage)
        if trace:
            trace.leave(BlockHurts(cell, block, damage if landed else 0.0, entity.removed))


def burn_in_lava(level: Level, entity: Entity) -> bool:
    """Once a tick, after its fluids are known. Returns whether it is gone."""
    if entity.lava_depth > 0.0:
        harm(level, entity, entity.cell, "lava")
    return entity.removed
