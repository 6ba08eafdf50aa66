"""Hits as arrays: their conditions, and the interval in which each velocity that the server worked out must lie."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.features.knockback.files.hit_record import Hit
from sandbox.features.knockback.fitting.convex_region import Array
from sandbox.features.knockback.replay import server_velocity
from sandbox.physics.core.java import f32
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.combat.hit_push import old_facing
from sandbox.physics.gameplay.creatures.packet import SCALED_STEPS, UNITS_PER_BLOCK

Mask = NDArray[np.bool_]
XZ: Final = [0, 2]
HITS_PER_OUTLIER: Final = 8
_FLOAT_SLACK: Final = 2e-7  # The game takes a root and a product in float32.
_SINE_STEP: Final = 1e-4  # Of the game's table, in radians.


class LevelRule(NamedTuple):
    base_level: int
    sprint_adds_level: bool


LEVEL_RULES: Final = (LevelRule(0, True), LevelRule(1, False), LevelRule(1, True), LevelRule(0, False))


@dataclass(frozen=True)
class Evidence:
    """Each array has a row for each hit. What is not known is NaN."""

    hits: NDArray[Any]
    away: Array  # X and Z of the direction from the attacker to the victim.
    facing: Array
    distance: Array
    enchantment: Array
    sprint: Array
    on_ground: Mask
    server: Array
    low: Array
    high: Array
    slack: Array  # What rounding in the conditions may have done to each component.
    along_slack: Array  # And to the speed along `away`, which a small turn of that direction hardly changes.

    def __len__(self) -> int:
        return len(self.hits)

    def only(self, rows: Mask | NDArray[np.intp]) -> "Evidence":
        return Evidence(*(getattr(self, field.name)[rows] for field in fields(self)))

    def exact_conditions(self) -> "Evidence":
        return replace(self, slack=np.full_like(self.slack, _FLOAT_SLACK), along_slack=np.full(len(self), _FLOAT_SLACK))

    def levels(self, rule: LevelRule) -> Array:
        return self.enchantment + rule.base_level + self.sprint * rule.sprint_adds_level

    def bounds(self) -> tuple[Array, Array]:
        return self.low - self.slack, self.high + self.slack

    def horizontal_design(self, rule: LevelRule) -> Array:
        """By hit, by X or Z, and by unknown."""
        return np.stack([self.server[:, XZ], self.away, self.facing * self.levels(rule)[:, None]], axis=2)

    def turned(self, along: bool) -> tuple[Array, Array, Array]:
        """The axis along or across the base push, and the least and the greatest speed on it."""
        axis = self.away if along else self.away[:, ::-1] * [-1.0, 1.0]
        low, high = self.low[:, XZ], self.high[:, XZ]
        centre, radius = ((low + high) * axis).sum(axis=1) / 2.0, ((high - low) * abs(axis)).sum(axis=1) / 2.0
        radius += self.along_slack if along else (self.slack[:, XZ] * abs(axis)).sum(axis=1)
        return axis, centre - radius, centre + radius

    @property
    def shows_lift(self) -> Mask:
        return ~np.isnan(self.server[:, 1] + self.low[:, 1])

    @property
    def lacks_flight(self) -> Mask:
        """The landings whose length of flight has to be guessed."""
        return np.array([hit.velocity is None and hit.flight_ticks is None for hit in self.hits])

    def with_vertical(self) -> "Evidence":
        return self.only(self.shows_lift)


def gather(hits: Sequence[Hit], rules: Rules) -> Evidence:
    def column(values: Any) -> Array:
        return np.array(list(values), dtype=np.float64)

    offset = column(hit.victim for hit in hits) - column(hit.attacker for hit in hits)
    distance = np.hypot(*offset.T)
    away, facing = offset / distance[:, None], column(old_facing(f32(hit.yaw), rules) for hit in hits)
    velocity = column(hit.velocity or [np.nan] * 3 for hit in hits)
    error = column(hit.error for hit in hits)[:, None]
    low, high = before_packet(velocity - error, velocity + error, rules, strict=False)

    # The pushes are not known yet, so what a turn of their directions does is bounded by the fastest hit.
    position_errors = column(hit.position_errors for hit in hits)
    turn = ((position_errors[:, :2] + position_errors[:, 2:]) * abs(away[:, ::-1])).sum(axis=1) / distance
    yaw_turn = column(np.radians(hit.yaw_error) + _SINE_STEP if hit.yaw_error else 0.0 for hit in hits)
    enchantment, sprint = column(hit.level for hit in hits), column(hit.sprint for hit in hits)
    levels = np.maximum(enchantment + sprint, 1.0)
    push = float(np.nanmax(np.append(np.hypot(*velocity[:, XZ].T) / levels, 0.6)))
    slack = np.full((len(hits), 3), _FLOAT_SLACK) + column(hit.server_error for hit in hits)[:, None]
    turn /= np.maximum(1.0 - np.hypot(*(position_errors[:, :2] + position_errors[:, 2:]).T) / distance, 0.1)
    aside = abs(away[:, 0] * facing[:, 1] - away[:, 1] * facing[:, 0])
    along_slack = 2.0 * slack[:, 0] + push * (turn**2 + (aside + yaw_turn) * yaw_turn * (levels + 1.0))
    for direction, angle, times in [(away, turn, np.ones_like(levels)), (facing, yaw_turn, levels)]:
        slack[:, XZ] += (abs(direction[:, ::-1]) + angle[:, None]) * (angle * push * times)[:, None]

    server = column(server_velocity(hit, rules.version) or (0.0, np.nan, 0.0) for hit in hits)
    on_ground = np.array([hit.on_ground for hit in hits])
    return Evidence(
        np.array(hits), away, facing, distance, enchantment, sprint, on_ground, server, low, high, slack, along_slack
    )


def before_packet(low: Array, high: Array, rules: Rules, strict: bool) -> tuple[Array, Array]:
    """From an interval of the client's velocity to one of the server's.

    If no packet holds a value in the interval, the result is NaN when `strict`, and else as if one did.
    """
    if rules.scaled_velocity_packet:
        # The scale is that of the largest component, which may not be among these.
        largest = np.maximum(abs(low), abs(high)).max(axis=-1, keepdims=True)
        half_step = np.maximum(np.ceil(largest), 1.0 if low.shape[-1] == 3 else 2.0) / SCALED_STEPS
        return low - half_step, high + half_step
    least, most = np.ceil(low * UNITS_PER_BLOCK - 1e-6), np.floor(high * UNITS_PER_BLOCK + 1e-6)
    between = least > most
    least = np.where(between, np.nan if strict else low * UNITS_PER_BLOCK, least)
    most = np.where(between, np.nan if strict else high * UNITS_PER_BLOCK, most)
    return (least - (least <= 0.0)) / UNITS_PER_BLOCK, (most + (most >= 0.0)) / UNITS_PER_BLOCK
