"""Warnings about the parts of a scene that will not act as they do in the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.setup import SIMULATED_EFFECTS, Setup, copy_ids
from sandbox.scene.build.census import count_states
from sandbox.scene.build.roster import makers
from sandbox.text import display_name, phrase

Remark = tuple[str, dict[str, object]]  # A template for `tr`, and its values.

# They have their true shape, but what they do to entities or circuits is left out.
PASSIVE_BLOCKS: Final = frozenset(
    ["end_portal", "end_gateway", "command_block", "chain_command_block", "repeating_command_block",
     "structure_block", "spawner", "trial_spawner", "sculk_sensor", "calibrated_sculk_sensor", "daylight_detector"]
)  # fmt: skip
# Machines use what these do by themselves: they shoot, explode, carry, pick up or hunt.
ACTING_MOBS: Final = frozenset(
    ["breeze", "blaze", "ghast", "shulker", "snow_golem", "wither", "ender_dragon", "creeper", "warden", "witch",
     "evoker", "skeleton", "stray", "bogged", "parched", "pillager", "llama", "allay", "copper_golem", "enderman",
     "piglin", "fox", "bee", "frog", "goat", "iron_golem"]
)  # fmt: skip
# The endings of the blocks that make a circuit. Pistons are not among them, since actions can drive those.
_CIRCUIT_BLOCKS: Final = (
    "redstone_wire", "redstone_torch", "redstone_wall_torch", "redstone_block", "redstone_lamp", "repeater",
    "comparator", "observer", "lever", "_button", "_pressure_plate", "tripwire", "tripwire_hook", "detector_rail",
    "dispenser", "dropper", "hopper", "target", "copper_bulb",
)  # fmt: skip


@lru_cache(maxsize=4)  # Most edits leave a build's states as they were.
def unsimulated_ids(states: tuple[BlockState, ...], more_endings: tuple[str, ...]) -> frozenset[int]:
    """Those of stand-ins, of passive blocks, and of blocks whose names end so."""
    return frozenset(
        state.id
        for state in states
        if state.type.inert or state.name in PASSIVE_BLOCKS or state.name.endswith(more_endings)
    )


def acting_mobs(setup: Setup) -> dict[str, str]:
    """The types, by id, of those whose behaviour a machine may depend on."""
    return {
        entity_id: keys["type"].name
        for keys in makers(setup)
        if keys["type"].name in ACTING_MOBS and not keys.get("no_ai")
        for entity_id in copy_ids(keys["id"], keys.get("copies", 1))
    }


def scene_warnings(setup: Setup, states: Iterable[BlockState], kinds: Mapping[str, EntityKind]) -> Iterator[Remark]:
    """`states` holds at least those that are in the scene's blocks."""
    too_old = _CIRCUIT_BLOCKS if setup.block_updates and not setup.rules.redstone else ()
    wanted = unsimulated_ids(tuple(states), too_old)
    blocks: Counter[BlockState] = Counter()
    for part in setup.dimensions:
        blocks.update(count_states(part.blocks, wanted))
        blocks.update(moving.carried for moving in part.moving_blocks.values())
    blocks.update(action.keys["state"] for action in setup.actions if "state" in action.keys)
    inert: Counter[str] = Counter()
    passive: Counter[str] = Counter()
    circuit: Counter[str] = Counter()
    for state, count in blocks.items():
        if state.type.inert or state.name in PASSIVE_BLOCKS:
            (inert if state.type.inert else passive)[state.name] += count
        elif state.name.endswith(too_old):
            circuit[state.name] += count
    entities = Counter(kind.name for kind in kinds.values() if kind.family == "inert")
    settings = [*setup.entities, *(action.keys for action in setup.actions)]
    effects = Counter(name for keys in settings for name, _ in keys.get("effects", ()) if name not in SIMULATED_EFFECTS)
    for text, counts in [
        (phrase("These blocks are stand-ins, drawn but not simulated: {list}."), inert),
        (phrase("These blocks have their shape, but what they do is not simulated: {list}."), passive),
        (phrase("Before 1.13 these blocks do nothing here: {list}. Try --game-version 1.13."), circuit),
        (phrase("These entities are drawn but not simulated: {list}."), entities),
        (
            phrase("These mobs fall and are pushed, but their AI is not simulated: {list}."),
            Counter(acting_mobs(setup).values()),
        ),
        (phrase("These are lit, or have an input and fuel, but smelting is not simulated: {list}."), _smelting(setup)),
        (phrase("These effects are not simulated: {list}."), effects),
    ]:
        if counts:
            yield text, {"list": ", ".join(f"{display_name(name)} ×{count}" for name, count in counts.most_common())}
    if setup.knockback and setup.rules.version != "1.8.9":
        text = phrase("These knockback settings use the formula of 1.8.9, not that of {version}.")
        yield text, {"version": setup.rules.version}
    yield from _early_actions(setup)


def _smelting(setup: Setup) -> Counter[str]:
    """In the game their light and their contents change by themselves, which observers and comparators notice."""
    return Counter(
        state.name
        for part in setup.dimensions
        for cell, items in part.containers.items()
        if setup.block_updates and (state := part.blocks.at(cell)).name.endswith(("furnace", "smoker"))
        if state.flag("lit") or {0, 1} <= dict(items).keys()
    )


def _early_actions(setup: Setup) -> Iterator[Remark]:
    known = {entity["id"] for entity in setup.entities}
    for tick, do, keys in sorted(setup.actions, key=lambda action: action.tick):
        if do == "spawn":
            known.update(copy_ids(keys["id"], keys.get("copies", 1)))
            continue
        for name in (keys[key] for key in ("id", "target") if key in keys and keys[key] not in known):
            text = phrase('The "{do}" of tick {tick} does nothing, because {id} does not exist yet.')
            yield text, {"do": do, "tick": tick, "id": name}
        if do == "throw":
            known.add(keys["as"])
