"""One fight: as a scene, and run quickly to the same bits."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from sandbox.features.knockback.arena import (
    DEFAULT_VERSION,
    REACH,
    arena_setup,
    floor_under,
    standing_player,
    two_players,
)
from sandbox.features.knockback.duels.flat_tick import tick_on_flat
from sandbox.features.knockback.files.profiles import scene_knockback
from sandbox.physics.gameplay.duel.fight import Duel, Fighter, Strike
from sandbox.physics.gameplay.duel.style import Style
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.physics.state.world import World
from sandbox.physics.tick.actions import run_action
from sandbox.physics.tick.phases import start_world

NAMES: Final = ("player", "opponent")
TICKS_A_SECOND: Final = 20
_HEALTH: Final = 100_000.0  # Nobody dies: as in boxing, the one with more hits wins.
_APART: Final = 8.0
_GOLDEN_ANGLE: Final = 137.507764  # Spreads the directions of any number of fights evenly.
_MARGIN: Final = 6  # Of a scene's floor, round the fight.


@dataclass(frozen=True)
class Match:
    profile: KnockbackProfile | None
    styles: tuple[Style, Style] = (Style(), Style())
    version: str = DEFAULT_VERSION
    seconds: int = 30


class Record(NamedTuple):
    strikes: list[tuple[int, Strike]]  # Each with its tick.
    ticks: int
    ticks_in_air: int  # Of both players together.


def _entities(seed: int) -> list[dict[str, Any]]:
    """They take turns at ticking first, and each fight runs another way, since some servers' hits depend on both."""
    yaw = round(math.remainder(seed * _GOLDEN_ANGLE - 90.0, 360.0))
    x, z = (round(_APART / 2 * part(math.radians(yaw)), 3) + 0.0 for part in (math.sin, math.cos))
    players = [standing_player(NAMES[0], x, 0.0 - z, yaw), standing_player(NAMES[1], 0.0 - x, z, yaw + 180.0)]
    return [player | {"health": _HEALTH} for player in (players[::-1] if seed % 2 else players)]


def fight_ticks(match: Match, seed: int) -> Iterator[tuple[World, Duel]]:
    """After each tick. It ends early if a player nears the edge of the floor."""
    world = start_world(replace(arena_setup(match.version, _entities(seed)), knockback=match.profile, seed=seed))
    duel: Duel | None = Duel(Fighter(NAMES[0], match.styles[0]), Fighter(NAMES[1], match.styles[1]))
    level, (one, other) = world.home, two_players(world)
    for _ in range(match.seconds * TICKS_A_SECOND):
        assert duel is not None
        duel, actions = duel.act(world)
        for action in actions:
            run_action(level, action)
        world.clock.time += 1
        tick_on_flat(level, one, other)
        tick_on_flat(level, other, one)
        if duel is None or max(abs(one.x), abs(one.z), abs(other.x), abs(other.z)) > REACH - 16:
            return
        yield world, duel


def fight(match: Match, seed: int) -> Record:
    strikes: list[tuple[int, Strike]] = []
    ticks = in_air = 0
    for ticks, (world, duel) in enumerate(fight_ticks(match, seed), 1):
        if duel.strikes:
            strikes += [(ticks, strike) for strike in duel.strikes]
        one, other = world.home.entities.values()
        in_air += 2 - one.on_ground - other.on_ground
    return Record(strikes, ticks, in_air)


def match_scene(match: Match, seed: int, radius: int = 0) -> dict[str, Any]:
    """The floor reaches `radius` blocks from the start, or without one as far as this fight goes."""
    xs, zs = list[float]([-radius, radius]), list[float]([-radius, radius])
    for world, _ in () if radius else fight_ticks(match, seed):
        xs += [player.x for player in world.entities.values()]
        zs += [player.z for player in world.entities.values()]
    return {
        "format": 1,
        "title": {"en": "Duel", "zh": "对战"},
        "version": match.version,
        "ticks": match.seconds * TICKS_A_SECOND,
        "seed": seed,
        "knockback": scene_knockback(match.profile),
        "duel": [{"id": name, **style._asdict()} for name, style in zip(NAMES, match.styles, strict=True)],
        "camera": {"follow": NAMES[0], "yaw": 160, "pitch": 20, "distance": 16},
        "blocks": [floor_under(xs, zs, _MARGIN)],
        "entities": _entities(seed),
    }
