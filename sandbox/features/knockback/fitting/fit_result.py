"""What a fit reports."""

import math
from typing import Literal, NamedTuple

from sandbox.features.knockback.fitting.noise import Jitter
from sandbox.physics.state.knockback_profile import KnockbackProfile
from sandbox.text import tr


class Estimate(NamedTuple):
    """Every value that explains the hits is from `low` to `high`, either of which may be infinite."""

    value: float  # If it is not identified, merely one that fits.
    low: float = -math.inf
    high: float = math.inf
    identified: bool = False

    @property
    def interval(self) -> str:
        """Rounded outwards."""
        low = f"{math.floor(self.low * 1e5 + 0.05) / 1e5:.5f}" if math.isfinite(self.low) else ""
        high = f"{math.ceil(self.high * 1e5 - 0.05) / 1e5:.5f}" if math.isfinite(self.high) else ""
        if low and high:
            return f"{low} … {high}"
        return f"≥ {low}" if low else f"≤ {high}" if high else tr("any")


class Fit(NamedTuple):
    verdict: Literal["exact", "jitter", "rough", "none"]  # With "none" even the best profile is far off.
    summary: str
    profile: KnockbackProfile | None  # None if the hits follow the rule of 1.9.
    estimates: dict[str, Estimate]  # By field of the profile.
    combinations: dict[str, Estimate]  # What is known of settings that are not known singly: see `COMBINATIONS`.
    jitter: dict[str, Jitter]  # By "horizontal", "sideways" and "vertical".
    matches: list[str]  # The presets that give every hit.
    outliers: list[int]  # Lines that were left out.
    remarks: list[str]
    advice: list[str]  # What cannot be identified, and which further hit would.
    error: float = 0.0  # The root mean square of the profile's misses, in blocks a tick.
    delay: int = 0  # The ticks by which the velocities were read late.

    @property
    def is_usable(self) -> bool:
        return self.verdict != "none"
