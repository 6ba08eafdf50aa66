"""The game's names: versions, block states, entity types, items and effects."""

import re
from functools import lru_cache
from typing import Any, Final, NamedTuple

from sandbox.files.errors import did_you_mean
from sandbox.formats.game_data.versions import since
from sandbox.physics.core.block_state import BlockState, block_state, inert_state
from sandbox.physics.core.block_types import block_names, find_block_type, modern_block_name
from sandbox.physics.core.data_tables import read_table
from sandbox.physics.core.geometry import DIRECTION_BY_NAME
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.core.rules import RELEASES, canonical_release
from sandbox.physics.state.entity_kinds import (
    EntityKind,
    entity_names,
    find_entity_kind,
    inert_entity_kind,
    modern_entity_name,
)
from sandbox.scene.schema.values import TEXT, Value, choice, mismatch, shown, suggestion
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

EFFECTS: Final = (
    "absorption", "bad_omen", "blindness", "breath_of_the_nautilus", "conduit_power", "darkness", "dolphins_grace",
    "fire_resistance", "glowing", "haste", "health_boost", "hero_of_the_village", "hunger", "infested",
    "instant_damage", "instant_health", "invisibility", "jump_boost", "levitation", "luck", "mining_fatigue",
    "nausea", "night_vision", "oozing", "poison", "raid_omen", "regeneration", "resistance", "saturation",
    "slow_falling", "slowness", "speed", "strength", "trial_omen", "unluck", "water_breathing", "weakness",
    "weaving", "wind_charged", "wither",
)  # fmt: skip
_STATE: Final = re.compile(r"([^\[\]{}=,]+)(?:\[([^\[\]]*)\])?")
# What a Chinese input method types for these.
_FULL_WIDTH: Final = str.maketrans("［］【】，＝：", "[][],=:")


class Pattern(NamedTuple):
    """A block state as it was written: only `properties` were given."""

    state: BlockState
    properties: dict[str, str]

    def matches(self, state: BlockState) -> bool:
        return state.name == self.state.name and self.properties.items() <= state.properties.items()

    def __str__(self) -> str:
        listed = ",".join(f"{key}={value}" for key, value in sorted(self.properties.items()))
        return namespaced(self.state.name) + (f"[{listed}]" if listed else "")


def read_version(value: Any, place: Place = ("version",)) -> str:
    if isinstance(value, float):
        if canonical_release(f"{value}0"):
            problem = tr("As a number, {value} could mean {value} or {value}0.", value=value)
            raise Refusal(place, problem, tr('Write it in quotes: "{value}0".', value=value))
        value = repr(value)
    release = canonical_release(value.strip()) if isinstance(value, str) else None
    if release is None:
        first, *_, last = RELEASES
        fix = tr("Choose a Java Edition release from {first} to {last}.", first=first, last=last)
        raise Refusal(place, tr("Version {version} is not supported.", version=shown(value)), fix)
    return release


def _tidy_name(value: Any, place: Place) -> str:
    name: str = TEXT.read(value, place)
    if not name.strip():
        raise mismatch(place, tr("a name"), value)
    return name.translate(_FULL_WIDTH).strip().lower()


def _unknown(problem: str, name: str, choices: list[str], place: Place) -> Refusal:
    guess = "" if ":" in name else did_you_mean(name[:100], choices)
    return Refusal(place, problem, guess or tr("Add inert = true to its entry to keep it as a stand-in."))


def _split_state(text: str) -> tuple[str, dict[str, str]]:
    match = _STATE.fullmatch("".join(_tidy_name(text, ()).split()))
    pairs = [pair.split("=") for pair in (match[2] or "").split(",") if pair] if match else []
    if not match or any(len(pair) != 2 or not all(pair) for pair in pairs):
        raise mismatch((), tr("a block state such as piston[facing=east]"), text)
    properties = {key: value.strip("\"'") for key, value in pairs}
    if len(properties) < len(pairs):
        raise Refusal((), tr("{state} gives a property twice.", state=shown(text)), tr("Keep one of the two."))
    return match[1], properties


@lru_cache(maxsize=8192)
def _parse_state(text: str, inert: bool) -> Pattern:
    name, properties = _split_state(text)
    if inert and modern_block_name(name) != "air":
        return Pattern(inert_state(name, properties), properties)
    name = modern_block_name(name)
    block = find_block_type(name)
    if block is None:
        raise _unknown(tr("Unknown block {name}.", name=shown(name)), name, block_names(), ())
    for key, value in properties.items():
        if key not in block.properties:
            fix = suggestion(key, block.properties) if block.properties else tr("It has no properties.")
            raise Refusal((), tr("{block} has no property {key}.", block=name, key=shown(key)), fix)
        if value not in block.properties[key]:
            problem = tr("{block} cannot have {key}={value}.", block=name, key=key, value=value)
            raise Refusal((), problem, suggestion(value, block.properties[key]))
    return Pattern(block_state(name, properties), properties)


def read_pattern(value: Any, place: Place, inert: bool = False) -> Pattern:
    text = TEXT.read(value, place)
    try:
        return _parse_state(text, inert)
    except Refusal as refusal:
        raise Refusal(place, refusal.problem, refusal.fix) from None
    except ValueError:
        raise Refusal(place, tr("There are more different block states than the limit of 65,536.")) from None


def _read_kind(value: Any, place: Place) -> EntityKind:
    name = modern_entity_name(_tidy_name(value, place))
    kind = find_entity_kind(name)
    if kind is None:
        raise _unknown(tr("Unknown entity type {name}.", name=shown(name)), name, entity_names(), place)
    return kind


def _read_item(value: Any, place: Place) -> str:
    items = read_table("items")["stack_limits"]
    if isinstance(value, str) and value in items:  # As each of a schematic's thousands is.
        return value
    name = _tidy_name(value, place).removeprefix("minecraft:")
    for spelling in (name, "turtle_scute" if name == "scute" else modern_block_name(name)):
        if spelling in items:
            return spelling
    raise _unknown(tr("Unknown item {name}.", name=shown(name)), name, list(items), place)


def require_in_version(thing: BlockState | EntityKind, version: str, place: Place) -> None:
    if lacking := _lacking(thing, version):
        name, first = lacking
        problem = tr("{name} does not exist in {version}: it came in {since}.", name=name, version=version, since=first)
        raise Refusal(place, problem, tr("Choose a later version, or replace it."))


@lru_cache(maxsize=1 << 14)  # Every edit asks again for each state of a build.
def _lacking(thing: BlockState | EntityKind, version: str) -> tuple[str, str] | None:
    """What the version lacks, and the release that brought it."""
    name, first = thing.name, thing.since if isinstance(thing, EntityKind) else thing.type.since
    if isinstance(thing, BlockState) and thing.fluid and thing.flag("waterlogged") and not since(first, "1.13"):
        name, first = thing.short, "1.13"
    return None if since(version, first) else (name, first)


def is_made_by_a_run(entity_id: str) -> bool:
    """Whether it is an id such as `tnt#1`, which the game's own entities get."""
    type_name, _, number = entity_id.partition("#")
    return number.isdecimal() and find_entity_kind(type_name) is not None


def is_inert(entry: Any) -> bool:
    return isinstance(entry, dict) and entry.get("inert") is True


_STATE_SCHEMA: Final = {"type": "string", "examples": ["stone", "piston[facing=east,extended=true]"]}
VERSION: Final = Value(read_version, {"type": ["string", "number"], "examples": list(RELEASES)})
PATTERN: Final = Value(read_pattern, _STATE_SCHEMA)
BLOCK: Final = Value(lambda value, place: read_pattern(value, place).state, _STATE_SCHEMA)
KIND: Final = Value(_read_kind, {"type": "string", "examples": ["ender_pearl", "player", "armor_stand", "tnt"]})
ITEM: Final = Value(_read_item, TEXT.schema)
DIRECTION: Final = choice(DIRECTION_BY_NAME).then(lambda name, _: DIRECTION_BY_NAME[name])
EFFECT: Final = Value(choice(EFFECTS).read, {"type": "string", "examples": list(EFFECTS)})

# In an entry that says `inert = true`, any name goes.
INERT_PATTERN: Final = Value(lambda value, place: read_pattern(value, place, inert=True), _STATE_SCHEMA)
INERT_BLOCK: Final = INERT_PATTERN.then(lambda pattern, _: pattern.state)
INERT_KIND: Final = TEXT.then(_tidy_name).then(lambda name, _: inert_entity_kind(modern_entity_name(name)))
INERT_ITEM: Final = TEXT.then(_tidy_name).then(lambda name, _: name.removeprefix("minecraft:"))


def allowing_inert(usual: Value, inert: Value) -> Value:
    """A table that is read in the second way if it says `inert = true`."""
    return Value(lambda entry, place: (inert if is_inert(entry) else usual).read(entry, place), usual.schema)
