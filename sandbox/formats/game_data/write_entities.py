"""An entity as a given version's NBT, and as a `/summon` command."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import state_from_number
from sandbox.formats.game_data.read_block_entities import FACINGS
from sandbox.formats.game_data.read_entities import EFFECT_NUMBERS, NAMES_BEFORE_1_11, NAMES_BEFORE_1_13
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.game_data.write_blocks import is_known_item, items_nbt, stack_nbt, state_nbt
from sandbox.formats.nbt.snbt import plain_decimal, to_snbt
from sandbox.formats.nbt.tags import Byte, Compound, Float, Short
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.data_tables import read_table
from sandbox.physics.core.java import f32
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.entity_kinds import EntityKind, find_entity_kind
from sandbox.text import tr

MOTION_LIMIT = 10.0
CHAT_LIMIT = 256
_FOREVER = 2**31 - 1
_FLAGS = {
    "on_ground": "OnGround", "no_gravity": "NoGravity", "invulnerable": "Invulnerable", "no_ai": "NoAI",
    "marker": "Marker", "invisible": "Invisible", "left_owner": "LeftOwner", "in_ground": "inGround",
    "enabled": "Enabled",
}  # fmt: skip
_COUNTERS = {"portal_cooldown": "PortalCooldown", "lifetime": "LifeTime"}
_SHORTS = {"fuel": "Fuel", "pickup_delay": "PickupDelay", "fire": "Fire"}
_ATTRIBUTES_SINCE = {
    "knockback_resistance": "1.8.9", "explosion_knockback_resistance": "1.21", "movement_efficiency": "1.21",
    "movement_speed": "1.8.9", "follow_range": "1.8.9", "jump_strength": "1.20.5",
}  # fmt: skip
_NOT_SAVED = ("entity_id", "stuck_multiplier", "sprinting", "sneaking", "leather_boots", "blast_protection")


class Summon(NamedTuple):
    command: str
    warnings: list[str]


def summon_command(kind: EntityKind, keys: Mapping[str, Any], version: str) -> Summon:
    """`keys` are those of an entity in `Setup.entities`."""
    if not can_be_summoned(kind):
        raise SceneError(tr("The game cannot summon {name}.", name=kind.name))
    remarks = Remarks()
    command = "/" + summon_text(kind, keys["pos"], entity_nbt(kind, keys, version, remarks), version)
    for key in ("owner", "vehicle"):
        if keys.get(key):
            remarks.add(tr("No command can set these:"), key)
    if len(command) > (CHAT_LIMIT if since(version, "1.11") else 100):
        remarks.add(tr("The command is too long for chat. Paste it into a command block."))
    return Summon(command, remarks.sentences())


def can_be_summoned(kind: EntityKind) -> bool:
    return find_entity_kind(kind.name) is not None and kind.name not in ("player", "fishing_bobber")


def coordinates(pos: tuple[float, float, float]) -> str:
    """Always with a decimal point, without which the game adds 0.5 to x and z."""
    return " ".join(plain_decimal(float(part)) for part in pos)


def summon_text(kind: EntityKind, pos: tuple[float, float, float], nbt: Compound, version: str) -> str:
    return f"summon {type_in(version, kind.name)} {coordinates(pos)} {to_snbt(nbt)}"


def type_in(version: str, name: str) -> str:
    if name.endswith(("_boat", "_raft")) and not since(version, "1.21.2"):
        name = "chest_boat" if "_chest_" in name else "boat"
    if not since(version, "1.11"):
        return _former(NAMES_BEFORE_1_11, name) or name.title().replace("_", "")
    if name.endswith("_potion") and not since(version, "1.21.5"):
        name = "potion"
    if name == "zombified_piglin" and not since(version, "1.16"):
        name = "zombie_pigman"
    return namespaced(name if since(version, "1.13") else _former(NAMES_BEFORE_1_13, name) or name)


def _former(renames: dict[str, str], name: str) -> str | None:
    return next((former for former, modern in renames.items() if modern == name), None)


def entity_nbt(
    kind: EntityKind, keys: Mapping[str, Any], version: str, remarks: Remarks, stand_ins: bool = False
) -> Compound:
    """Without `id` and `Pos`. Without `stand_ins` it holds no text of the scene's own."""
    given = {key: value for key, value in keys.items() if value or key == "enabled"}
    nbt = changed_nbt(kind, {"vel": (0.0, 0.0, 0.0)} | given, version, remarks, stand_ins)
    if kind.name == "tnt":
        nbt |= changed_nbt(kind, {"fuse": keys.get("fuse", 80)}, version, remarks)
    if "acceleration_power" in keys:
        nbt |= changed_nbt(kind, {"acceleration_power": keys["acceleration_power"]}, version, remarks)
    if kind.name == "item" and "Item" not in nbt:
        # The game removes an entity with no item. Ours never merges, which this delay also ensures.
        nbt |= {"Item": stack_nbt("stone", 1, version), "PickupDelay": Short(32767)}
    if kind.name == "falling_block":
        # Old versions remove one of age 0 that does not stand in its own block.
        nbt["Time"] = min(max(keys.get("age", 0), 1), _FOREVER)
    if kind.family == "mob":
        nbt["PersistenceRequired"] = Byte(1)
    if kind.family == "boat" and not since(version, "1.21.2"):
        nbt["Type"] = kind.name.rpartition("_")[0].removesuffix("_chest")
    if kind.name.endswith("item_frame"):
        nbt |= {"Facing": Byte(FACINGS.index(keys["facing"].name))} if "facing" in keys else {}
        nbt["ItemRotation"] = Byte(keys.get("rotation", 0) % 8)
    return nbt


def changed_nbt(
    kind: EntityKind, keys: Mapping[str, Any], version: str, remarks: Remarks, stand_ins: bool = False
) -> Compound:
    """The fields for just these keys, as `/data merge` takes them."""
    nbt: Compound = {}
    if "vel" in keys:
        nbt["Motion"] = [float(part) for part in keys["vel"]]
        if max(map(abs, nbt["Motion"])) > MOTION_LIMIT:
            remarks.add(tr("The game sets any Motion beyond ±10 to 0. Speed these up in the game instead:"), kind.name)
        if kind.family == "fireball" and not since(version, "1.16"):
            nbt["direction"] = nbt["Motion"]
    if "yaw" in keys or "pitch" in keys:
        nbt["Rotation"] = [Float(keys.get("yaw", 0.0)), Float(keys.get("pitch", 0.0))]
    nbt |= {field: Byte(bool(keys[key])) for key, field in _FLAGS.items() if key in keys}
    if "fall_distance" in keys:
        fallen = keys["fall_distance"]
        nbt |= {"fall_distance": float(fallen)} if since(version, "1.21.5") else {"FallDistance": _float(fallen)}
    if "items" in keys:
        nbt["Items"] = items_nbt(keys["items"], version, remarks, stand_ins)
    if "push" in keys:
        nbt["PushX"], nbt["PushZ"] = map(float, keys["push"])
    if "rotation" in keys:
        nbt["ItemRotation"] = Byte(keys["rotation"] % 8)
    if "fuse" in keys and kind.name == "tnt_minecart":
        nbt["fuse" if since(version, "1.21.4") else "TNTFuse"] = int(keys["fuse"])
    elif "fuse" in keys:
        nbt["fuse" if since(version, "1.20.3") else "Fuse"] = _short(keys["fuse"])
    if "block" in keys:
        nbt |= _carried_block(keys["block"], version, remarks)
    if keys.get("item") and is_known_item(keys["item"]):
        nbt["Item"] = stack_nbt(keys["item"], keys.get("count", 1), version)
    nbt |= {field: int(keys[key]) for key, field in _COUNTERS.items() if key in keys}
    nbt |= {field: _short(keys[key]) for key, field in _SHORTS.items() if key in keys}
    if "acceleration_power" in keys and since(version, "1.21"):
        nbt["acceleration_power"] = float(keys["acceleration_power"])
    if "power" in keys and not since(version, "1.21"):
        nbt["power"] = [float(part) for part in keys["power"]]
    for key in _NOT_SAVED:
        if keys.get(key) and (key != "stuck_multiplier" or any(keys[key])):
            remarks.add(tr("No command can set these:"), key)
    return nbt | _living_nbt(kind, keys, version)


def _short(value: int) -> Short:
    return Short(min(max(value, -32768), 32767))


def _float(value: float) -> Float:
    return Float(f32(min(max(value, -3e38), 3e38)))


def _carried_block(state: BlockState, version: str, remarks: Remarks) -> Compound:
    if not state.type.inert:
        if since(version, "1.13"):
            return {"BlockState": state_nbt(state, version)}
        for key in read_table("legacy_blocks")["states"]:
            number, metadata = map(int, key.split(":"))
            if state_from_number(number, metadata, Remarks()) is state:
                return {"TileID": number, "Data": Byte(metadata)}
    remarks.add(tr("No command can set these:"), "block")
    return {}


def _living_nbt(kind: EntityKind, keys: Mapping[str, Any], version: str) -> Compound:
    nbt: Compound = {}
    if "health" in keys:
        nbt["Health"] = _float(keys["health"])
    if "baby" in keys:
        baby = Byte(bool(keys["baby"]))
        nbt |= {"Small": baby} if kind.family == "armor_stand" else {"IsBaby": baby, "Age": -_FOREVER * baby}
    if keys.get("size"):
        nbt["Size"] = keys["size"] - 1
    if "effects" in keys:
        effects = [(name, Byte((level + 128) % 256 - 128)) for name, level in dict(keys["effects"]).items()]
        if since(version, "1.20.2"):
            nbt["active_effects"] = [
                {"id": namespaced(name), "amplifier": level, "duration": _FOREVER} for name, level in effects
            ]
        else:
            nbt["ActiveEffects"] = [
                {"Id": Byte(EFFECT_NUMBERS[name]), "Amplifier": level, "Duration": _FOREVER}
                for name, level in effects
                if name in EFFECT_NUMBERS
            ]
    return nbt | attributes_nbt(keys, version)


def attributes_nbt(keys: Mapping[str, Any], version: str) -> Compound:
    """The base values of those attributes among `keys` that the version has."""
    bases = {
        name: float(keys[name]) for name, first in _ATTRIBUTES_SINCE.items() if name in keys and since(version, first)
    }
    if not bases:
        return {}
    prefix = "minecraft:" if since(version, "1.21.2") else "minecraft:generic."
    if since(version, "1.21"):
        return {"attributes": [{"id": prefix + name, "base": base} for name, base in bases.items()]}
    if not since(version, "1.16"):
        prefix, bases = "generic.", {name[0] + name.title().replace("_", "")[1:]: bases[name] for name in bases}
    return {"Attributes": [{"Name": prefix + name, "Base": base} for name, base in bases.items()]}
