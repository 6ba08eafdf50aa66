"""A scene's actions: what a player or a command does between two ticks."""

from collections.abc import Mapping
from typing import Any

from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.bodies.item_frame import ItemFrame
from sandbox.physics.gameplay.combat.hit import attack
from sandbox.physics.gameplay.creatures.player import Player
from sandbox.physics.gameplay.explosions.explosion import explode_tnt
from sandbox.physics.gameplay.projectiles.launch import throw
from sandbox.physics.gameplay.projectiles.rocket import use_rocket
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_updates import NO_DROPS, NOTIFY_ALL
from sandbox.physics.state.setup import Action, copy_ids
from sandbox.physics.state.world import World


def level_for(world: World, action: Action) -> Level:
    """An action on an entity takes place wherever that is."""
    entity = world.find(action.keys["id"]) if "id" in action.keys and action.do != "spawn" else None
    named: str = action.keys.get("dimension", world.home.dimension)
    return world.levels[named if entity is None else entity.dimension]


def run_action(level: Level, action: Action) -> None:
    keys = action.keys
    if action.do in ("extend", "retract"):
        level.strokes.waiting.append((keys["pos"], action.do == "extend"))
        level.strokes.pistons.add(keys["pos"])
    elif action.do == "set_block":
        if not level.bottom <= keys["pos"][1] <= level.top:
            level.warn("{cell} is outside the world's height, so no block is set there.", cell=keys["pos"])
        level.updates.set_block(level, keys["pos"], keys["state"], NOTIFY_ALL | NO_DROPS)
    elif action.do == "use":
        level.updates.use(level, keys["pos"])
    elif action.do == "turn_page":
        level.updates.turn_page(level, keys["pos"], keys["page"])
    elif action.do == "update":
        level.updates.update_block(level, keys["pos"])
    elif action.do == "spawn":
        for entity_id in copy_ids(keys["id"], keys.get("copies", 1)):
            take_seat(level, level.add_entity(entity_id, keys["type"], keys), keys)
    elif action.do == "explode":
        for _ in range(keys.get("copies", 1)):
            explode_tnt(level, keys["pos"], f32(keys.get("power", 4.0)))
    elif keys["id"] in level.entities:
        _act_on_entity(level, level.entities[keys["id"]], action)


def _act_on_entity(level: Level, entity: Entity, action: Action) -> None:
    keys = action.keys
    if action.do != "throw":
        level.wake(entity)
    if action.do == "set":
        if "pos" in keys and keys.get("dimension", level.dimension) != level.dimension:
            level = level.world.levels[keys["dimension"]]
            level.teleport(entity, keys["pos"])
        entity.configure(level, keys)
        take_seat(level, entity, keys)
    elif action.do == "throw" and keys["type"].family == "rocket":
        use_rocket(level, entity, keys["type"], keys)
    elif action.do == "throw":
        throw(level, entity, keys["type"], keys["as"], keys.get("spread", 1.0))
    elif action.do == "turn_frame":
        if isinstance(entity, ItemFrame):
            entity.turn(level)
        else:
            level.warn("{entity} is no item frame, so it is not turned.", entity=entity.id)
    elif action.do == "attack":
        if keys["target"] in level.entities:
            level.wake(level.entities[keys["target"]])
            attack(level, entity, level.entities[keys["target"]], keys)
    elif isinstance(entity, Player):
        entity.keys = keys["keys"]
        entity.yaw, entity.pitch = f32(keys.get("yaw", entity.yaw)), f32(keys.get("pitch", entity.pitch))
        if entity.vehicle is not None and entity.keys:
            level.warn("{entity} is riding, and steering is not simulated.", entity=entity.id)


def take_seat(level: Level, entity: Entity, keys: Mapping[str, Any]) -> None:
    if keys.get("vehicle") in level.entities:
        entity.mount(level, level.entities[keys["vehicle"]])
