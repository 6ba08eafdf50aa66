"""Fireballs, wither skulls and wind charges: thrust in place of gravity."""

from typing import Final

from sandbox.physics.core.geometry import ZERO, Box, Vec3, added, along, normalised, scaled
from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.combat.hit import hit_by_projectile
from sandbox.physics.gameplay.explosions.explosion import burst, explode
from sandbox.physics.gameplay.forces import apply_drag
from sandbox.physics.gameplay.projectiles.launch import look_direction
from sandbox.physics.gameplay.projectiles.projectile import Hit
from sandbox.physics.gameplay.projectiles.thrown import Thrown
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.steps.projectile_steps import Thrust

_DAMAGE: Final = {"fireball": 6.0, "small_fireball": 5.0, "wither_skull": 8.0}
_WIND_BOX_DROP: Final = f32(0.15)


class Fireball(Thrown):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.acceleration_power = 0.1  # From 1.21.
        self.power = ZERO  # Before it.

    def apply_drag(self, level: Level) -> None:
        thrust = self.power
        if level.rules.fireball_thrust_follows_velocity:
            thrust = scaled(normalised(self.vel, level.rules), self.acceleration_power)
        self.set_velocity(added(self.vel, thrust))
        if (trace := level.tracer) and thrust != ZERO:
            trace.note(self.id, Thrust(thrust, self.pos))
        if not self.kind.traits.gusts:
            drag = f32(0.8 if self.touching_water else 0.95)
            apply_drag(level, self, drag, drag, "water" if self.touching_water else "air")

    def gravity(self, level: Level) -> float:
        return 0.0

    def is_hittable(self) -> bool:
        return self.kind.name == "fireball"

    def is_burning(self) -> bool:
        return self.kind.name in ("fireball", "small_fireball")

    def turn_back(self) -> None:
        super().turn_back()
        self.acceleration_power *= 0.5

    def deflect(self, level: Level, by: Entity | None) -> None:
        self.acceleration_power = 0.1
        if by is not None:
            self.set_velocity(normalised(look_direction(by.yaw, by.pitch, 0.0, level.rules), level.rules))
            self.power, self.owner = scaled(self.vel, 0.1), by.id

    def on_hit(self, level: Level, hit: Hit, start: Vec3) -> None:
        if hit.target is not None and self.kind.name in _DAMAGE:
            hit_by_projectile(level, self, hit.target, _DAMAGE[self.kind.name])
        level.remove(self)
        if self.kind.name in ("fireball", "wither_skull"):
            explode(level, self.pos, 1.0)


class WindCharge(Fireball):
    def box_at(self, x: float, y: float, z: float) -> Box:
        half, bottom = self.width * 0.5, y - _WIND_BOX_DROP
        return (x - half, bottom, z - half, x + half, bottom + self.height, z + half)

    def can_hit(self, level: Level, target: Entity) -> bool:
        return not target.kind.traits.gusts and super().can_hit(level, target)

    def is_hittable(self) -> bool:
        return True

    def ignores_explosions(self) -> bool:
        return True

    def deflect(self, level: Level, by: Entity | None) -> None:
        if self.kind.name == "breeze_wind_charge" or self.age >= 5:
            super().deflect(level, by)

    def on_hit(self, level: Level, hit: Hit, start: Vec3) -> None:
        centre = self.pos
        if hit.block is not None:
            centre = added(hit.point, along(hit.block.face.axis, 0.25 * hit.block.face.sign))
        elif hit.target is not None:
            hit_by_projectile(level, self, hit.target, 1.0)
        level.remove(self)
        if self.kind.name == "wind_charge":
            burst(level, centre, f32(1.2), f32(1.22))
        else:
            burst(level, centre, 3.0, 1.0)
