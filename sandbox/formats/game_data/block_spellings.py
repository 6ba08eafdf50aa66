"""Block states as older versions and mods spell them, turned into ours."""

import re
from functools import lru_cache

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional, required
from sandbox.physics.core.block_state import BlockState, block_state, inert_state
from sandbox.physics.core.block_types import find_block_type, modern_block_name
from sandbox.physics.core.data_tables import read_table
from sandbox.text import tr

SIDES = ("north", "east", "south", "west")
# Data versions: blocks lost their numbers; `stone_slab` became `smooth_stone_slab`; dust got its dot.
FLATTENING, SMOOTH_SLAB_RENAMED, DUST_DOT = 1451, 1802, 2531

_NAMES_BEFORE_FLATTENING = {
    "grass": "grass_block", "slime": "slime_block", "web": "cobweb", "waterlily": "lily_pad",
    "flowing_water": "water", "flowing_lava": "lava", "noteblock": "note_block", "golden_rail": "powered_rail",
    "snow": "snow_block", "snow_layer": "snow", "fence": "oak_fence", "fence_gate": "oak_fence_gate",
    "trapdoor": "oak_trapdoor", "wooden_door": "oak_door", "wooden_button": "oak_button",
    "wooden_pressure_plate": "oak_pressure_plate", "piston_extension": "moving_piston", "magma": "magma_block",
    "hardened_clay": "terracotta", "brick_block": "bricks", "stonebrick": "stone_bricks", "bed": "red_bed",
    "nether_brick": "nether_bricks", "stone_stairs": "cobblestone_stairs", "standing_sign": "oak_sign",
    "melon_block": "melon", "pumpkin": "carved_pumpkin", "lit_pumpkin": "jack_o_lantern", "reeds": "sugar_cane",
    "planks": "{variant}_planks", "log": "{variant}_log", "log2": "{variant}_log", "leaves": "{variant}_leaves",
    "leaves2": "{variant}_leaves", "wooden_slab": "{variant}_slab", "stone_slab": "{variant}_slab",
    "double_wooden_slab": "{variant}_slab[type=double]", "double_stone_slab": "{variant}_slab[type=double]",
    "stained_hardened_clay": "{color}_terracotta",
    **{name: f"{{color}}_{name}" for name in
       ("wool", "carpet", "concrete", "concrete_powder", "stained_glass", "stained_glass_pane")},
    "unpowered_repeater": "repeater", "powered_repeater": "repeater[powered=true]",
    "unpowered_comparator": "comparator", "powered_comparator": "comparator",
    "lit_redstone_lamp": "redstone_lamp[lit=true]", "lit_furnace": "furnace[lit=true]",
    "unlit_redstone_torch": "redstone_torch[lit=false]",
}  # fmt: skip


def split_state(text: str) -> tuple[str, dict[str, str]]:
    name, _, listed = text.strip().removesuffix("]").partition("[")
    pairs = (pair.partition("=") for pair in listed.split(",") if pair.strip())
    return name.strip(), {key.strip(): value.strip() for key, _, value in pairs}


@lru_cache(maxsize=4096)
def safe_name(name: str) -> str:
    """Only the characters of a resource location, so that the name can be written in a scene or a command."""
    return re.sub(r"[^a-z0-9_:./-]", "_", name.lower()[:200]).removeprefix("minecraft:") or "unnamed"


def state_from_nbt(entry: object, data_version: int | None, remarks: Remarks) -> BlockState:
    """A palette entry. 26.3 renamed its keys, and writes a default state as its name, bare or under the empty key."""
    entry = entry.get("", entry) if isinstance(entry, dict) else entry
    if not isinstance(entry, dict):
        entry = dict(zip(("id", "properties"), split_state(entry), strict=True)) if isinstance(entry, str) else {}
    name = required(entry, "id" if "id" in entry else "Name", str)
    listed = optional(entry, "properties" if "properties" in entry else "Properties", dict, {})
    properties = {key: value for key, value in listed.items() if isinstance(value, str)}
    if data_version is not None and data_version < FLATTENING:
        name, properties = _flattened(name, properties)
    return upgraded_state(name, properties, data_version, remarks)


def palette_from_nbt(parent: Compound, key: str, data_version: int | None, remarks: Remarks) -> list[BlockState]:
    listed = required(parent, key, list) if key in parent else []
    return [state_from_nbt(entry, data_version, remarks) for entry in listed]


def state_from_number(number: int, metadata: int, remarks: Remarks, name: str = "") -> BlockState:
    """A block from before 1.13. `name` is for the stand-in, if the number is not the game's."""
    table = read_table("legacy_blocks")["states"]
    text = table.get(f"{number}:{metadata}")
    if text is None:
        text = next(filter(None, (table.get(f"{number}:{other}") for other in range(16))), None)
        if text is None:
            return upgraded_state(name or f"legacy:block_{number}", {"data": str(metadata)}, None, remarks)
        remarks.add(tr("Unknown data values, read as the block's first state:"), f"{number}:{metadata}")
    return upgraded_state(*split_state(text), FLATTENING, remarks)


def upgraded_state(name: str, properties: dict[str, str], data_version: int | None, remarks: Remarks) -> BlockState:
    """The state in today's spelling, or a stand-in if the block is unknown."""
    name, properties = _respelled(modern_block_name(safe_name(name)), dict(properties), data_version)
    block = find_block_type(name)
    try:
        if block is None:
            return inert_state(name, {_safe_word(key): _safe_word(value) for key, value in properties.items()})
        known = {key: value for key, value in properties.items() if value in block.properties.get(key, ())}
        for key in sorted(properties.keys() - known.keys()):
            remarks.add(tr("Unknown properties, left at their defaults:"), f"{name}[{key}={properties[key]}]")
        return block_state(name, known)
    except ValueError:
        raise SceneError(tr("There are more than 65,536 different block states.")) from None


def _safe_word(word: str) -> str:
    return re.sub(r"[^a-z0-9_]", "_", word.lower()[:100]) or "_"


def _respelled(name: str, properties: dict[str, str], data_version: int | None) -> tuple[str, dict[str, str]]:
    if name == "cauldron":
        level = properties.pop("level", "0")
        return (name, properties) if level == "0" else ("water_cauldron", {"level": level})
    if name.endswith("_wall"):
        heights = {"true": "low", "false": "none"}
        properties |= {side: heights[properties[side]] for side in SIDES if properties.get(side) in heights}
    if name == "creaking_heart" and "active" in properties:
        properties["creaking_heart_state"] = "awake" if properties.pop("active") == "true" else "uprooted"
    if data_version is not None and data_version < SMOOTH_SLAB_RENAMED and name == "stone_slab":
        name = "smooth_stone_slab"
    if data_version is not None and FLATTENING < data_version < DUST_DOT and name == "redstone_wire":
        properties |= _extended_dust(properties)
    return name, properties


def _extended_dust(sides: dict[str, str]) -> dict[str, str]:
    """Before 1.16 dust saved only its connections. It also pointed across any axis that was alone or unused."""
    linked = {side for side in SIDES if sides.get(side, "none") != "none"}
    extended: dict[str, str] = {}
    for along, across in ({"north", "south"}, {"east", "west"}), ({"east", "west"}, {"north", "south"}):
        if not linked & across:
            extended |= dict.fromkeys(along - linked, "side")
    return extended


def _flattened(name: str, properties: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The blocks that machines are built of, by their names of 1.12. The rest keep their names."""
    name = name.removeprefix("minecraft:")
    template = _NAMES_BEFORE_FLATTENING.get(name, name)
    kept = {key: value for key, value in properties.items() if f"{{{key}}}" not in template}
    colour = properties.get("color", "white").replace("silver", "light_gray")
    spelled = template.replace("{color}", colour).replace("{variant}", properties.get("variant", "stone"))
    name, implied = split_state(spelled)
    if name.endswith("_slab") and "half" in kept:
        kept["type"] = kept.pop("half")
    if name in ("torch", "redstone_torch") and "facing" in kept:
        if kept["facing"] == "up":
            del kept["facing"]
        else:
            name = name.replace("torch", "wall_torch")
    if (name == "lever" or name.endswith("_button")) and "face" not in kept:
        mount, _, axis = kept.get("facing", "").partition("_")
        if mount in ("up", "down"):
            kept |= {"face": "floor" if mount == "up" else "ceiling", "facing": "west" if axis == "x" else "north"}
    return name, kept | implied
