"""An entity's NBT, from any version, as the keys of a scene's entity."""

import math
import re
from collections.abc import Container
from typing import Any

from sandbox.formats.game_data.block_spellings import safe_name, state_from_nbt, state_from_number
from sandbox.formats.game_data.read_block_entities import FACINGS, Entry, items_from_nbt, stack_from_nbt
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.physics.core.java import f32
from sandbox.physics.state.entity_kinds import EntityKind, find_entity_kind, modern_entity_name
from sandbox.text import tr

LIVING = ("player", "mob", "armor_stand")
PROJECTILES = ("thrown", "arrow", "fireball", "wind_charge", "bobber")
# The numbers that effects had before 1.20.2.
EFFECT_NUMBERS = {"speed": 1, "slowness": 2, "jump_boost": 8, "levitation": 25, "slow_falling": 28}
# Attributes by the last part of their name, with our key for each.
ATTRIBUTES = ("knockback_resistance", "explosion_knockback_resistance", "movement_efficiency")

# Names from before 1.11, where they are more than today's name in CamelCase.
NAMES_BEFORE_1_11 = {
    "PrimedTnt": "tnt", "FallingSand": "falling_block", "ThrownEnderpearl": "ender_pearl", "ThrownEgg": "egg",
    "ThrownPotion": "splash_potion", "ThrownExpBottle": "experience_bottle", "XPOrb": "experience_orb",
    "MinecartRideable": "minecart", "MinecartChest": "chest_minecart", "MinecartFurnace": "furnace_minecart",
    "MinecartTNT": "tnt_minecart", "MinecartHopper": "hopper_minecart", "MinecartSpawner": "spawner_minecart",
    "PigZombie": "zombified_piglin", "LavaSlime": "magma_cube", "MushroomCow": "mooshroom", "SnowMan": "snow_golem",
    "Ozelot": "ocelot", "VillagerGolem": "iron_golem", "EntityHorse": "horse", "WitherBoss": "wither",
    "EnderCrystal": "end_crystal", "Boat": "oak_boat",
}  # fmt: skip
NAMES_BEFORE_1_13 = {
    "xp_bottle": "experience_bottle", "xp_orb": "experience_orb", "snowman": "snow_golem",
    "villager_golem": "iron_golem", "ender_crystal": "end_crystal", "commandblock_minecart": "command_block_minecart",
}  # fmt: skip
_RIDING_DISTANCE = 4.0
_FLAGS = {"OnGround": "on_ground", "NoGravity": "no_gravity", "Invulnerable": "invulnerable"}


def entity_type_name(spelled: str, nbt: Compound) -> str:
    """Today's name. Before 1.21.2 a boat's wood was a field."""
    name = safe_name(NAMES_BEFORE_1_11.get(spelled) or re.sub(r"(?<=[a-z])(?=[A-Z])", "_", spelled))
    if name in ("boat", "chest_boat"):
        wood = optional(nbt, "Type", str, "oak")
        wooden = f"bamboo_{name.replace('boat', 'raft')}" if wood == "bamboo" else f"{wood}_{name}"
        name = wooden if find_entity_kind(wooden) else name
    return modern_entity_name(NAMES_BEFORE_1_13.get(name, name))


def unused_id(type_name: str, taken: Container[str], first: int = 1) -> str:
    """`tnt`, then `tnt_2`, `tnt_3`, …"""
    stem, number = re.sub(r"\W", "_", type_name.rpartition(":")[2]) or "entity", first
    while (candidate := stem if number == 1 else f"{stem}_{number}") in taken:
        number += 1
    return candidate


def numbers(value: Any, count: int) -> list[float] | None:
    if isinstance(value, list) and len(value) == count and all(isinstance(part, int | float) for part in value):
        return [float(part) for part in value]
    return None


def rider_pos(rider: Compound, vehicle: Compound, vehicle_pos: list[float]) -> list[float]:
    """Most tools move only the vehicle's `Pos` into the build's frame. Its riders then start at its feet."""
    own, carrier = numbers(rider.get("Pos"), 3), numbers(vehicle.get("Pos"), 3)
    if own and carrier and math.dist(own, carrier) <= _RIDING_DISTANCE:
        return [own[axis] + (vehicle_pos[axis] - carrier[axis]) for axis in range(3)]
    return list(vehicle_pos)


def motion_keys(nbt: Compound, subject: str, remarks: Remarks) -> Entry:
    """`vel`, `yaw`, `pitch` and the flags that every entity has: those that the NBT gives, zero or not."""
    keys: Entry = {key: bool(nbt[field]) for field, key in _FLAGS.items() if isinstance(nbt.get(field), int)}
    if motion := numbers(nbt.get("Motion"), 3):
        keys["vel"] = [part if math.isfinite(part) else 0.0 for part in motion]
        if keys["vel"] != motion:
            remarks.add(tr("Motion that is not a finite number became 0:"), subject)
    if (rotation := numbers(nbt.get("Rotation"), 2)) and all(math.isfinite(f32(angle)) for angle in rotation):
        keys["yaw"], keys["pitch"] = map(f32, rotation)
    return keys


def entity_keys(name: str, nbt: Compound, data_version: int | None, remarks: Remarks) -> Entry:
    """Everything but `id`, `type` and `pos`. Keys at their default are left out."""
    kind = find_entity_kind(name)
    keys = motion_keys(nbt, name, remarks)
    if repr(keys.get("vel")) == "[0.0, 0.0, 0.0]":  # As text, since −0.0 is not the default.
        keys.pop("vel", None)
    keys = {key: value for key, value in keys.items() if value}
    if kind is None or kind.family == "inert":
        return keys | {"inert": True}
    if (fallen := _number(nbt, "fall_distance", "FallDistance")) and fallen > 0:
        keys["fall_distance"] = fallen
    keys |= _counters(nbt, {"PortalCooldown": "portal_cooldown"})
    if kind.family in LIVING:
        keys |= _living_keys(kind, nbt)
    elif kind.family in PROJECTILES:
        keys |= _projectile_keys(kind, nbt)
    elif kind.family == "frame":
        keys |= _frame_keys(nbt, remarks)
    elif kind.family == "minecart":
        keys |= _cart_keys(kind, nbt, remarks)
    elif name == "tnt" and (fuse := _number(nbt, "fuse", "Fuse")) is not None:
        keys["fuse"] = max(int(fuse), 0)
    elif kind.family == "rocket":
        keys |= _counters(nbt, {"Life": "age", "LifeTime": "lifetime"})
    elif name == "falling_block":
        keys |= _falling_block_keys(nbt, data_version, remarks)
    elif name == "item":
        stack = stack_from_nbt(optional(nbt, "Item", dict, {}), remarks) or {}
        keys |= {key: stack[key] for key in ("item", "count", "contents", "inert") if key in stack}
        keys |= _counters(nbt, {"PickupDelay": "pickup_delay"})
    elif nbt.get("Items"):
        remarks.add(tr("The items inside these entities are kept, but not simulated:"), name)
    return keys


def _number(nbt: Compound, *fields: str) -> float | None:
    values = (nbt.get(field) for field in fields)
    return next((float(value) for value in values if isinstance(value, int | float) and math.isfinite(value)), None)


def _flags(nbt: Compound, keys: dict[str, str]) -> Entry:
    return {key: True for field, key in keys.items() if optional(nbt, field, int, 0)}


def _counters(nbt: Compound, keys: dict[str, str]) -> Entry:
    return {key: int(nbt[field]) for field, key in keys.items() if optional(nbt, field, int, 0) > 0}


def _cart_keys(kind: EntityKind, nbt: Compound, remarks: Remarks) -> Entry:
    keys = _counters(nbt, {"Fuel": "fuel"})
    if items := items_from_nbt(nbt, kind.slots, remarks):
        keys["items"] = items
    if any(push := [_number(nbt, field) or 0.0 for field in ("PushX", "PushZ")]):
        keys["push"] = push
    if kind.name == "tnt_minecart" and (fuse := _number(nbt, "fuse", "TNTFuse")) is not None and fuse >= 0:
        keys["fuse"] = int(fuse)
    return keys | ({"enabled": False} if nbt.get("Enabled") == 0 else {})


def _frame_keys(nbt: Compound, remarks: Remarks) -> Entry:
    facing = optional(nbt, "Facing", int, 2)
    keys: Entry = {"invulnerable": True} if nbt.get("Fixed") else {}
    keys |= {"facing": FACINGS[facing % 6], "rotation": optional(nbt, "ItemRotation", int, 0) % 8}
    stack = stack_from_nbt(optional(nbt, "Item", dict, {}), remarks)
    return keys | {key: stack[key] for key in ("item", "inert") if stack and key in stack}


def _living_keys(kind: EntityKind, nbt: Compound) -> Entry:
    keys: Entry = {}
    if kind.family == "armor_stand":
        keys |= _flags(nbt, {"Marker": "marker", "Invisible": "invisible", "Small": "baby"})
    elif kind.family == "mob":
        keys |= _flags(nbt, {"NoAI": "no_ai", "IsBaby": "baby"})
        if optional(nbt, "Age", int, 0) < 0:
            keys["baby"] = True
    if kind.name in ("slime", "magma_cube"):
        keys["size"] = min(max(optional(nbt, "Size", int, 0), 0), 126) + 1
    if (health := _number(nbt, "HealF", "Health")) and health > 0 and health != 20:
        keys["health"] = health
    if effects := _effects(nbt):
        keys["effects"] = effects
    for attribute in _entries(nbt, "attributes", "Attributes"):
        name = str(attribute.get("id", attribute.get("Name"))).rpartition(":")[2].rpartition(".")[2]
        if name in ATTRIBUTES and (base := _number(attribute, "base", "Base")):
            keys[name] = min(max(base, 0.0), 1.0)  # The game clamps all three.
    return keys


def _entries(nbt: Compound, *fields: str) -> list[Compound]:
    return [entry for field in fields for entry in optional(nbt, field, list, []) if isinstance(entry, dict)]


def _effects(nbt: Compound) -> list[Entry]:
    """Only those that change motion."""
    names = {number: name for name, number in EFFECT_NUMBERS.items()}
    effects = []
    for effect in _entries(nbt, "active_effects", "ActiveEffects"):
        name = names.get(optional(effect, "Id", int, 0)) or safe_name(optional(effect, "id", str, ""))
        if name in EFFECT_NUMBERS or name == "weaving":
            effects.append({"id": name, "amplifier": int(_number(effect, "amplifier", "Amplifier") or 0) & 255})
    return effects


def _projectile_keys(kind: EntityKind, nbt: Compound) -> Entry:
    keys = _flags(nbt, {"LeftOwner": "left_owner"})
    if kind.family == "arrow":
        keys |= _flags(nbt, {"inGround": "in_ground"}) | _counters(nbt, {"Fire": "fire"})
    if kind.family == "fireball":
        if (acceleration := _number(nbt, "acceleration_power")) is not None:
            keys["acceleration_power"] = acceleration
        if (power := numbers(nbt.get("power"), 3)) and all(map(math.isfinite, power)):
            keys["power"] = power
    return keys


def _falling_block_keys(nbt: Compound, data_version: int | None, remarks: Remarks) -> Entry:
    keys = _counters(nbt, {"Time": "age"})
    if isinstance(nbt.get("BlockState"), dict | str):
        state = state_from_nbt(nbt["BlockState"], data_version, remarks)
    elif isinstance(nbt.get("Block"), str):
        state = state_from_nbt({"Name": nbt["Block"]}, 0, remarks)
    else:
        state = state_from_number(optional(nbt, "TileID", int, 12), optional(nbt, "Data", int, 0), remarks)
    return keys | ({"inert": True} if state.type.inert else {"block": state.short})
