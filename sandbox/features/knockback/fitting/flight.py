"""A flight backwards: from where the victim came to rest to the velocity that it left with.

A victim that holds no key keeps a fixed share of its speed in each tick, so the distance is the speed times a sum
that depends only on the number of ticks in the air, and on the tick in which the small-velocity cut-off stops it.
"""

from functools import lru_cache
from typing import Final

import numpy as np

from sandbox.features.knockback.arena import GRAVITY, GROUND_DRAG
from sandbox.features.knockback.fitting.convex_region import FAR, Array, Span
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.creatures.packet import FASTEST
from sandbox.physics.gameplay.creatures.travel import AIR_DRAG, VERTICAL_DRAG

_LONGEST_SLIDE: Final = 14


def flight_ticks(lift: float, height: float, cutoff: float) -> int:
    """The tick of the landing, for a victim that leaves `height` at `lift` blocks a tick."""
    ticks = 0
    while height >= 0.0:
        lift = 0.0 if abs(lift) < cutoff else lift
        height, lift, ticks = height + lift, (lift - GRAVITY) * VERTICAL_DRAG, ticks + 1
    return ticks


@lru_cache(maxsize=8192)
def _lift_to_outlast(ticks: int, height: float, cutoff: float) -> Span:
    low, high = -FASTEST, FASTEST
    for _ in range(20):
        middle = (low + high) / 2.0
        low, high = (low, middle) if flight_ticks(middle, height, cutoff) > ticks else (middle, high)
    return low, high


def lift_band(ticks: int, height: float, cutoff: float) -> Span:
    """The vertical velocities that give a flight of that length."""
    least = _lift_to_outlast(ticks - 1, height, cutoff)[0]
    # The packet makes any faster fall into its fastest.
    return -FAR / 2.0 if least == -FASTEST else least, _lift_to_outlast(ticks, height, cutoff)[1]


def launch_velocities(
    travel: Array, error: Array, ticks: int, on_ground: bool, rules: Rules, strict: bool
) -> tuple[Array, Array]:
    """The interval of X and Z of the client's velocity for each row of `travel`.

    The cut-off leaves gaps among the distances. A row in one is NaN when `strict`, and else gets its neighbours'.
    """
    drags = [GROUND_DRAG if on_ground else AIR_DRAG] + [AIR_DRAG] * (ticks - 1) + [GROUND_DRAG] * _LONGEST_SLIDE
    kept = np.cumprod([1.0, *drags])
    carry = np.cumsum(kept[:-1])  # Blocks per unit of speed, by the number of ticks moved.
    slowest, fastest = rules.velocity_cutoff / kept[:-1], rules.velocity_cutoff / kept[1:]
    size, doubt = abs(travel), error
    if rules.cutoff_by_horizontal_length:
        size, doubt = np.hypot(*travel.T)[:, None], np.hypot(*error.T)[:, None]
    possible = (size + doubt)[..., None] / carry >= slowest
    # Without `strict`, the last number of ticks that the speed is enough for.
    last = possible & ~np.roll(possible, -1, axis=-1)
    possible &= (size - doubt)[..., None] / carry <= fastest
    if not strict:
        possible |= last
    low = np.where(possible, (travel - error)[..., None] / carry, np.inf).min(axis=-1)
    high = np.where(possible, (travel + error)[..., None] / carry, -np.inf).max(axis=-1)
    unmoved = size <= doubt if strict else size - doubt <= rules.velocity_cutoff
    low = np.where(unmoved, np.minimum(low, -rules.velocity_cutoff), low)
    high = np.where(unmoved, np.maximum(high, rules.velocity_cutoff), high)
    return np.where(low <= high, low, np.nan), np.where(low <= high, high, np.nan)
