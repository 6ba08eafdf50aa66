"""The flat ground on which the lab's hits are made."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Final

from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.creatures.player import Player
from sandbox.physics.gameplay.creatures.server_shortcuts import STANDING_VELOCITY
from sandbox.physics.gameplay.creatures.travel import AIR_DRAG
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import Setup
from sandbox.physics.state.world import World
from sandbox.scene import load

DEFAULT_VERSION: Final = "1.8.9"
GROUND: Final = 64.0
REACH: Final = 768  # Of the floor, from the origin.
LONGEST_RUN: Final = 1200
STONE: Final = f32(0.6)  # Its slipperiness.
GROUND_DRAG: Final = f32(STONE * AIR_DRAG)
GRAVITY: Final = 0.08


@cache
def _floor() -> BlockStore:
    store, y = BlockStore(), int(GROUND) - 1
    store.fill((-REACH, y, -REACH), (REACH - 1, y, REACH - 1), block_state("stone"))
    return store


def standing_player(name: str, x: float, z: float, yaw: float) -> dict[str, Any]:
    """As an entry of a scene."""
    return {
        "id": name, "type": "player", "pos": [x, GROUND, z], "vel": list(STANDING_VELOCITY), "yaw": yaw,
        "on_ground": True,
    }  # fmt: skip


def arena_setup(version: str, entities: list[dict[str, Any]]) -> Setup:
    return replace(load({"version": version, "entities": entities}).setup, blocks=_floor())


def floor_under(xs: Sequence[float], zs: Sequence[float], margin: int) -> dict[str, Any]:
    """As an entry of a scene's `blocks`."""
    y = int(GROUND) - 1
    low = [math.floor(min(xs)) - margin, y, math.floor(min(zs)) - margin]
    high = [math.floor(max(xs)) + margin, y, math.floor(max(zs)) + margin]
    return {"from": low, "to": high, "state": "smooth_stone"}


def two_players(world: World) -> tuple[Player, Player]:
    """In ticking order."""
    one, other = world.entities.values()
    assert isinstance(one, Player)
    assert isinstance(other, Player)
    return one, other
