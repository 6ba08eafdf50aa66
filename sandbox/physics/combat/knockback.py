"""Knockback."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from sandbox.physics.entities.entity import Entity

if TYPE_CHECKING:
    from sandbox.physics.world import World


def attack(world: "World", attacker: Entity, target: Entity, keys: Mapping[str, Any]) -> None:
    world.warn("Knockback is not simulated.")


def hit_by_projectile(world: "World", projectile: Entity, target: Entity, damage: float) -> bool:
    """Whether the hit landed."""
    return target.hurt(world, damage)
