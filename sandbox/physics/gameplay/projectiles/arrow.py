"""Arrows and tridents. Unlike thrown items, they move before drag and gravity in every version."""

import math
from typing import Any, Final

from sandbox.physics.core.geometry import ZERO, Vec3, added, grown, length_squared, normalised, scaled, subtracted
from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.bodies.working_carts import TntCart
from sandbox.physics.gameplay.combat.hit import hit_by_projectile
from sandbox.physics.gameplay.dimensions.base_tick import leaves_level
from sandbox.physics.gameplay.forces import apply_drag, apply_gravity
from sandbox.physics.gameplay.projectiles.projectile import Hit, Projectile
from sandbox.physics.gameplay.projectiles.thrown import fly_to
from sandbox.physics.motion.colliders import block_colliders
from sandbox.physics.motion.collision_shapes import collision_shape
from sandbox.physics.motion.contact import touch_blocks
from sandbox.physics.motion.fluids import update_fluids
from sandbox.physics.motion.move import apply_block_effects
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.steps.projectile_steps import Burning, ComesLoose, InGround
from sandbox.physics.steps.tick_steps import Removed

_AIR_DRAG: Final = f32(0.99)
_BACK_OFF: Final = f32(0.05)
_LIFETIME_IN_GROUND: Final = 1200
_MOST_DAMAGE: Final = 2147483647.0  # The game counts it in an int.
_BURNING_TICKS: Final = {"lava": 300, "lava_cauldron": 300, "fire": 160, "soul_fire": 160}


class Arrow(Projectile):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.in_ground = False
        self.stuck_for = 0
        self.dealt_damage = False  # A trident hits only one entity.
        self.fire = 0  # Ticks that it still burns.

    def tick(self, level: Level) -> None:
        base_tick_last = level.rules.gravity_before_move
        if not base_tick_last:
            self._base_tick(level)
        x, y, z = cell = self.cell
        if collision_shape(level, level.blocks.at(cell), cell, None).contains(self.x - x, self.y - y, self.z - z):
            self.in_ground = True
        if self.in_ground:
            self._stay_stuck(level)
        elif base_tick_last:
            self._fly_to_hit(level)
        else:
            self._fly_after_hit(level)

    def _base_tick(self, level: Level) -> None:
        self.update_left_owner(level)
        update_fluids(level, self)
        if self.fire > 0:
            self.fire -= 1
        if self.lava_depth > 0.0 or self.touching_water:
            self.feel(level, "water" if self.touching_water else "lava")

    def feel(self, level: Level, block: str) -> None:
        was_burning = self.is_burning()
        self.fire = 0 if block == "water" else max(self.fire, _BURNING_TICKS.get(block, 0))
        if (trace := level.tracer) and was_burning != self.is_burning():
            trace.note(self.id, Burning(block, self.fire, self.pos))

    def is_burning(self) -> bool:
        return self.fire > 0

    def _fly_after_hit(self, level: Level) -> None:
        """Up to 1.21.1 a hit only changes the velocity: the move, drag and gravity still follow."""
        hit = self.find_hit(level, self.vel)
        if hit is not None:
            self.resolve(level, hit, self.pos)
            if self.removed:
                return
        fly_to(level, self, added(self.pos, self.vel))
        self._apply_drag(level)
        apply_gravity(level, self, self.gravity(level))
        touch_blocks(level, self)

    def _fly_to_hit(self, level: Level) -> None:
        """From 1.21.2."""
        start, velocity, in_water = self.pos, self.vel, self.touching_water
        if in_water:
            self._apply_drag(level)
        hit = self.find_hit(level, velocity)
        fly_to(level, self, hit.point if hit else added(start, velocity))
        apply_block_effects(level, self, straight=True)
        if leaves_level(level, self):
            return
        if hit is not None:
            self.resolve(level, hit, start)
        if not in_water:
            self._apply_drag(level)
        if not self.in_ground:
            apply_gravity(level, self, self.gravity(level))
        self._base_tick(level)

    def _apply_drag(self, level: Level) -> None:
        drag = f32(0.6) if self.touching_water and self.kind.name != "trident" else _AIR_DRAG
        apply_drag(level, self, drag, drag, "water" if self.touching_water else "air")

    def _stay_stuck(self, level: Level) -> None:
        self.stuck_for += 1
        self._come_loose(level)
        if self.stuck_for >= _LIFETIME_IN_GROUND:
            level.remove(self)
            if trace := level.tracer:
                trace.note(self.id, Removed("despawned"))
        elif self.in_ground and level.tracer:
            level.tracer.note(self.id, InGround())

    def _come_loose(self, level: Level) -> None:
        """An arrow comes loose when nothing is left within 0.06 of its point."""
        around = grown((self.x, self.y, self.z, self.x, self.y, self.z), 0.06, 0.06, 0.06)
        if not block_colliders(level, None, around):
            self.in_ground, self.stuck_for = False, 0
            x, y, z = [f32(self.random(level).next_float() * f32(0.2)) for _ in range(3)]
            self.scale_velocity(x, y, z)
            if trace := level.tracer:
                trace.note(self.id, ComesLoose(self.vel))

    def can_hit(self, level: Level, target: Entity) -> bool:
        return not self.dealt_damage and super().can_hit(level, target)

    def on_hit(self, level: Level, hit: Hit, start: Vec3) -> None:
        if self.is_burning() and isinstance(hit.target, TntCart):
            hit.target.explode(level, length_squared(self.vel), "arrow")
            level.remove(self)
        elif hit.target is None:
            self._stick(level, hit.point)
        elif self.kind.name == "trident":
            hit_by_projectile(level, self, hit.target, 8.0)
            self.dealt_damage = True
            self.scale_velocity(-0.01, -0.1, -0.01)
        elif hit_by_projectile(level, self, hit.target, self._damage()):
            level.remove(self)
        else:
            self.scale_velocity(-0.1, -0.1, -0.1)

    def _damage(self) -> float:
        return float(math.ceil(min(2.0 * math.sqrt(length_squared(self.vel)), _MOST_DAMAGE)))

    def _stick(self, level: Level, point: Vec3) -> None:
        if level.rules.gravity_before_move:
            back = Vec3(*(math.copysign(_BACK_OFF, speed) if speed else 0.0 for speed in self.vel))
            self.set_velocity(ZERO)
        else:
            self.set_velocity(subtracted(point, self.pos))
            back = scaled(normalised(self.vel, level.rules), _BACK_OFF)
        level.place(self, self.x - back.x, self.y - back.y, self.z - back.z)
        self.in_ground = True

    def gravity(self, level: Level) -> float:
        return 0.0 if self.no_gravity else 0.05 if level.rules.double_projectile_gravity else f32(0.05)

    def vertical_air_drag(self) -> float:
        return _AIR_DRAG

    def own_fields(self) -> dict[str, Any]:
        return super().own_fields() | {"in_ground": self.in_ground, "fire": self.fire}
