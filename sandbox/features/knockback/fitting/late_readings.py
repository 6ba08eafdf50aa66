"""Velocities that were read off a screen after the victim had flown for a tick, and so have met drag and gravity.

On the ground that first tick keeps 0.546 of the speed, so a push of 0.35 reads as 0.191. Such readings fit the formula
as well as true ones do, only with other settings, and so they have to be recognised before the fit.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from sandbox.features.knockback.arena import GRAVITY, GROUND_DRAG
from sandbox.features.knockback.files.hit_record import Hit
from sandbox.features.knockback.fitting.evidence import gather
from sandbox.features.knockback.fitting.variants import VANILLA_SIX, Best, best_profile
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.creatures.packet import UNITS_PER_BLOCK
from sandbox.physics.gameplay.creatures.travel import AIR_DRAG, VERTICAL_DRAG

LONGEST_DELAY: Final = 3
_WEAK: Final = 0.24  # Few servers push less, and the usual ones read less a tick later.
_SURE: Final = 20.0  # Odds.
_NOT_WORTH_A_WORD: Final = 0.2


class Delay(NamedTuple):
    ticks: int
    is_sure: bool = True


def rewound(hits: Sequence[Hit], ticks: int) -> list[Hit]:
    """With each velocity as it was `ticks` earlier, for a victim that held no key."""

    def earlier(hit: Hit) -> Hit:
        if not (ticks and hit.may_be_late and hit.velocity):
            return hit
        x, y, z = hit.velocity
        kept = (GROUND_DRAG if hit.on_ground else AIR_DRAG) * AIR_DRAG ** (ticks - 1)
        for _ in range(ticks):
            y = y / VERTICAL_DRAG + GRAVITY
        return replace(hit, velocity=Vec3(x / kept, y, z / kept), error=hit.error / kept)

    return [earlier(hit) for hit in hits]


def find_delay(hits: Sequence[Hit], rules: Rules) -> Delay:
    """From the firmest evidence: the packet's steps, then the hits in the air, then what owners choose."""
    hits = [hit for hit in hits if hit.may_be_late and hit.weapon == "melee"]
    if not hits:
        return Delay(0)
    for ticks in range(LONGEST_DELAY + 1):
        if _chance_of_packets(rewound(hits, ticks)) < 1e-3:
            return Delay(ticks)
    prompt, late = (
        best_profile(gather(rewound(hits, ticks), rules), VANILLA_SIX, {}, search=False) for ticks in (0, 1)
    )
    # The air takes less speed than the ground, so only one of the two readings makes such hits agree.
    is_mixed = len({hit.on_ground for hit in hits}) == 2
    if is_mixed and (prompt.error < 0.2 * late.error or late.error < 0.5 * prompt.error):
        return Delay(int(late.error < prompt.error))
    error = max(hit.error for hit in hits) + 1.0 / UNITS_PER_BLOCK
    odds = 0.15 / 0.85 * _plausibility(late, error / GROUND_DRAG) / GROUND_DRAG / _plausibility(prompt, error)
    is_doubtful = odds > _NOT_WORTH_A_WORD or 0.1 < prompt.values["horizontal"] < _WEAK
    return Delay(int(odds > 1.0), odds > _SURE or not is_doubtful)


def _chance_of_packets(hits: Sequence[Hit]) -> float:
    """That the velocities would all be whole 1/8000ths by chance. 1 if they are not."""
    chance = 1.0
    for value, error in {
        (abs(part), hit.error + 1e-8) for hit in hits for part in hit.velocity or () if abs(part) > 0.01
    }:
        if abs(math.remainder(value, 1.0 / UNITS_PER_BLOCK)) > error:
            return 1.0
        chance *= 2.0 * error * UNITS_PER_BLOCK if error < 4e-5 else 1.0  # Any number of four decimals passes.
    return chance


def _plausibility(best: Best, error: float) -> float:
    """A model of owners: most keep Horizontal near the game's, and most type multiples of 0.005."""
    usual = math.exp(-0.5 * ((best.values["horizontal"] - 0.38) / 0.07) ** 2) / (0.07 * math.sqrt(math.tau))
    weight = (0.25 if best.values["horizontal"] < 0.65 else 0.005) + 0.85 * usual
    for name in ("horizontal", "extra_horizontal"):
        if best.is_exact and error < 0.0025 and math.isfinite(best.estimates[name].low):
            weight *= 0.3 + 0.7 * (abs(math.remainder(best.values[name], 0.005)) <= error) * 0.0025 / error
    return weight
