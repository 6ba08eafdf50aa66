"""All that the physics needs to start a run. `sandbox.scene` checks a file and turns it into this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple, Protocol

from sandbox.physics.core.dimensions import OVERWORLD, ticking_rank
from sandbox.physics.core.geometry import Cell
from sandbox.physics.core.rules import Rules
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.physics.state.level_parts.block_entities import Items, MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.level_parts.chunks import ChunkArea

# The kinds of value in the two tables below, and what the physics receives for each:
#   flag: bool            number: float        whole: int         name: str (the id of a new entity)
#   vector: Vec3          cell: Cell           block: BlockState  entity: str (the id of an entity)
#   kind: EntityKind      direction: Direction item: str, without `minecraft:`
#   dimension: str, such as the_nether
#   effects: tuple of (name, amplifier)        keys: frozenset of INPUT_KEYS
#   items: Items          pair: (x, z)         contents: as a `Stack`'s
ENTITY_KEYS: Final[dict[str, str]] = {
    "pos": "vector", "vel": "vector", "yaw": "number", "pitch": "number",
    "on_ground": "flag", "no_gravity": "flag", "invulnerable": "flag",
    "entity_id": "whole", "age": "whole", "vehicle": "entity",
    "stuck_multiplier": "vector", "fall_distance": "number", "dimension": "dimension", "portal_cooldown": "whole",
    # Players, mobs and armor stands
    "no_ai": "flag", "baby": "flag", "health": "number", "effects": "effects",
    "sprinting": "flag", "sneaking": "flag", "server_vel": "vector",
    "marker": "flag", "invisible": "flag", "size": "whole", "leather_boots": "flag",
    "knockback_resistance": "number", "explosion_knockback_resistance": "number", "blast_protection": "whole",
    "movement_efficiency": "number", "attack_speed": "number", "immunity_ticks": "whole", "ping_ticks": "whole",
    "elytra": "flag", "gliding": "flag",
    # TNT, falling blocks and items
    "fuse": "whole", "block": "block", "item": "item", "count": "whole", "pickup_delay": "whole",
    "contents": "contents",
    # Projectiles
    "owner": "entity", "left_owner": "flag", "in_ground": "flag", "fire": "whole",
    "acceleration_power": "number", "power": "vector", "flight": "whole", "lifetime": "whole",
    # Minecarts
    "items": "items", "enabled": "flag", "fuel": "whole", "push": "pair",
    # Item frames, which comparators read
    "facing": "direction", "rotation": "whole",
}  # fmt: skip

# For each `do`, its required keys and its optional ones. `spawn` and `set` take ENTITY_KEYS too,
# and any may name a `dimension`.
ACTION_KEYS: Final[dict[str, tuple[dict[str, str], dict[str, str]]]] = {
    "extend": ({"pos": "cell"}, {}),
    "retract": ({"pos": "cell"}, {}),
    "set_block": ({"pos": "cell", "state": "block"}, {}),
    "use": ({"pos": "cell"}, {}),
    "turn_page": ({"pos": "cell", "page": "whole"}, {}),
    "turn_frame": ({"id": "entity"}, {}),
    "update": ({"pos": "cell"}, {}),
    "spawn": ({"id": "name", "type": "kind", "pos": "vector"}, {"copies": "whole"}),
    "set": ({"id": "entity"}, {}),
    "input": ({"id": "entity", "keys": "keys"}, {"yaw": "number", "pitch": "number", "click": "flag"}),
    "throw": ({"id": "entity", "type": "kind", "as": "name"}, {"spread": "number", "flight": "whole"}),
    "attack": (
        {"id": "entity", "target": "entity"},
        {"level": "whole", "damage": "number", "cooldown": "flag"},
    ),
    "explode": ({"pos": "vector"}, {"power": "number", "copies": "whole"}),
}
# What a block may hold besides items, each with the block that has it.
DETAILS: Final = {
    "output": "comparator", "cooldown": "hopper", "page": "lectern", "pages": "lectern", "disabled_slots": "crafter",
}  # fmt: skip

INPUT_KEYS: Final = ("forward", "back", "left", "right", "jump", "sneak", "sprint")
THROWABLE_FAMILIES: Final = ("thrown", "arrow", "wind_charge", "rocket")
# The status effects that change motion or damage. Others are accepted and do nothing.
SIMULATED_EFFECTS: Final = ("speed", "slowness", "jump_boost", "slow_falling", "levitation", "weaving")


def copy_ids(name: str, copies: int) -> list[str]:
    """The ids that `spawn` gives: `tnt` alone, or `tnt1`, `tnt2`, … for several copies."""
    return [name] if copies == 1 else [f"{name}{number}" for number in range(1, copies + 1)]


class Action(NamedTuple):
    tick: int
    do: str
    keys: Mapping[str, Any]  # Only those that the scene gives.


class Controller(Protocol):
    """Something that watches a run and acts on it, such as a bot.

    It is an immutable value, whose `repr` holds all of its state. Its actions run after the scene's own.
    """

    def act(self, world: Any) -> "tuple[Controller | None, Sequence[Action]]":
        """Look at the `World` before a tick, and change nothing. Returns its own next state, or None if it is done."""


class PendingTick(NamedTuple):
    """A scheduled block or fluid tick that is waiting at the start."""

    pos: Cell
    block: str
    delay: int  # It runs in this tick.
    priority: int = 0


@dataclass(frozen=True)
class Setup:
    """Never changed by a run, so any number of runs can start from one."""

    rules: Rules
    seed: int = 0
    block_updates: bool = True
    bounded: bool = False  # Whether the heights are the game's, with the void below. If not, the world is endless.

    # The scene's own dimension. Each of the others is a setup in `elsewhere`, with only this group filled in.
    dimension: str = OVERWORLD
    blocks: BlockStore = field(default_factory=BlockStore)
    containers: Mapping[Cell, Items] = field(default_factory=dict)
    details: Mapping[Cell, Mapping[str, Any]] = field(default_factory=dict)  # By the keys of `DETAILS`.
    hoppers: tuple[Cell, ...] = ()  # In ticking order.
    moving_blocks: Mapping[Cell, MovingBlock] = field(default_factory=dict)  # In ticking order.
    pending_ticks: tuple[PendingTick, ...] = ()
    chunks: tuple[ChunkArea, ...] = ()

    elsewhere: "tuple[Setup, ...]" = ()
    simulation_distance: int | None = None  # With none, players load no chunks.
    entities: tuple[Mapping[str, Any], ...] = ()  # Each has `id`, `type`, `pos` and any of ENTITY_KEYS.
    actions: tuple[Action, ...] = ()
    controllers: tuple[Controller, ...] = ()
    knockback: KnockbackProfile | None = None  # None is the version's own rule.

    @property
    def dimensions(self) -> "list[Setup]":
        """Itself and those `elsewhere`, in ticking order."""
        others = [replace(other, rules=self.rules, block_updates=self.block_updates) for other in self.elsewhere]
        return sorted([self, *others], key=lambda setup: ticking_rank(setup.dimension))
