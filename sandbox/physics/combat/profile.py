"""Knockback settings, as PvP servers have them."""

from dataclasses import dataclass
from typing import Final

from sandbox.physics.java import f32


@dataclass(frozen=True)
class KnockbackProfile:
    """The field names are the keys of a scene's `knockback` table. The defaults are those of 1.8.9."""

    friction: float = 2.0
    horizontal: float = f32(0.4)
    vertical: float = f32(0.4)
    vertical_limit: float = f32(0.4)
    extra_horizontal: float = 0.5
    extra_vertical: float = 0.1
    always_extra_vertical: bool = False
    base_level: int = 0
    sprint_adds_level: bool = True


KOHI: Final = KnockbackProfile(2.0, 0.35, 0.35, 0.4, 0.425, 0.085)
# None is the version's own rule.
PRESETS: Final[dict[str, KnockbackProfile | None]] = {
    "vanilla": None,
    "kohi": KOHI,
    "kohi-lift": KnockbackProfile(2.0, 0.35, 0.35, 0.4, 0.425, 0.085, always_extra_vertical=True),
    "mspigot": KnockbackProfile(2.0, 0.35, 0.35, 0.4, 0.425, 0.085, base_level=1, sprint_adds_level=False),
}
