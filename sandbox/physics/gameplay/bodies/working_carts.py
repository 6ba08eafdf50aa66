"""Minecarts that do something: carry items, burn fuel or explode."""

import math
from typing import Any, Final

from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.physics.core.java import f32
from sandbox.physics.gameplay.bodies.item import fullness_reading
from sandbox.physics.gameplay.bodies.minecart import Minecart
from sandbox.physics.gameplay.explosions.explosion import explode
from sandbox.physics.gameplay.forces import apply_drag
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Items, Stack
from sandbox.physics.steps.body_steps import CartLit, CartLoad, EnginePush, Fuse

UNLIT: Final = -1
_RAIL_FUSE: Final = 80
_CRASH_SPEED_SQUARED: Final = f32(0.01)
_CRASH_FALL: Final = 3.0


class ContainerCart(Minecart):
    """With a chest or a hopper."""

    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.items: Items = ()
        self.enabled = True  # Whether a hopper cart takes items.

    def reading(self) -> int:
        return fullness_reading([stack for _, stack in self.items], self.kind.slots)

    def tick(self, level: Level) -> None:
        super().tick(level)
        if self.enabled and self.kind.name == "hopper_minecart" and not self.removed:
            level.updates.cart_collects(level, self)

    def slow_on_rail(self, level: Level) -> None:
        reading = self.reading()
        drag = f32(f32(0.98) + f32((15 - reading) * f32(0.001)))
        drag = f32(drag * f32(0.95)) if self.touching_water else drag
        if (trace := level.tracer) and reading:
            trace.note(self.id, CartLoad(reading, drag))
        apply_drag(level, self, drag, 0.0, "rail")

    def pass_activator(self, level: Level, powered: bool) -> None:
        self.enabled = not powered

    def drops(self) -> list[Stack]:
        return [*super().drops(), *[stack for _, stack in self.items]]

    def own_fields(self) -> dict[str, Any]:
        return {"items": self.items} | ({"enabled": self.enabled} if self.kind.name == "hopper_minecart" else {})


class FurnaceCart(Minecart):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.fuel = 0  # Ticks.
        self.push = (0.0, 0.0)  # On x and z.

    def tick(self, level: Level) -> None:
        super().tick(level)
        speed, strength = math.sqrt(self.vx * self.vx + self.vz * self.vz), math.hypot(self.push[0], self.push[1])
        if strength * strength > 1e-4 and speed * speed > 0.001:
            self.push = (self.vx / speed * strength, self.vz / speed * strength)
        self.fuel = max(self.fuel - 1, 0)
        if not self.fuel:
            self.push = (0.0, 0.0)

    def slow_on_rail(self, level: Level) -> None:
        x, z = self.push
        if x * x + z * z > 1e-7:
            share = 0.1 if self.touching_water else 1.0
            self.set_velocity(Vec3((self.vx * 0.8 + x) * share, 0.0, (self.vz * 0.8 + z) * share))
            if trace := level.tracer:
                trace.note(self.id, EnginePush(self.pos, Vec3(x, 0.0, z), self.fuel, self.vel))
        else:
            apply_drag(level, self, 0.98, 0.0, "rail")
        super().slow_on_rail(level)

    def top_speed(self) -> float:
        return 0.15 if self.touching_water else 0.2

    def own_fields(self) -> dict[str, Any]:
        return {"fuel": self.fuel}


class TntCart(Minecart):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.fuse = UNLIT

    def tick(self, level: Level) -> None:
        super().tick(level)
        square = self.vx * self.vx + self.vz * self.vz
        if self.removed:
            return
        if self.fuse == 0:
            self.explode(level, square, "fuse")
        elif self.horizontal_collision and square >= _CRASH_SPEED_SQUARED:
            self.explode(level, square, "crash")
        elif self.fuse > 0:
            self.fuse -= 1
            if trace := level.tracer:
                trace.note(self.id, Fuse(self.fuse))

    def explode(self, level: Level, speed_squared: float, cause: str) -> None:
        power = f32(4.0 + 1.5 * self.random(level).next_double() * min(5.0, math.sqrt(speed_squared)))
        level.remove(self)
        if trace := level.tracer:
            trace.note(self.id, CartLit(cause, 0))
        explode(level, self.pos, power, spares_rails=self.fuse != UNLIT)

    def _light(self, level: Level, fuse: int, cause: str) -> None:
        self.fuse = fuse
        if trace := level.tracer:
            trace.note(self.id, CartLit(cause, fuse))

    def pass_activator(self, level: Level, powered: bool) -> None:
        if powered and self.fuse == UNLIT:
            self._light(level, _RAIL_FUSE, "rail")

    def scorch(self, level: Level, amount: float) -> bool:
        if self.fuse == UNLIT and not self.invulnerable:
            self._light(level, self.random(level).next_int(20) + self.random(level).next_int(20), "heat")
        return not self.invulnerable

    def land(self, level: Level, cell: Cell) -> float:
        if self.fall_distance >= _CRASH_FALL:
            speed = f32(self.fall_distance / 10.0)
            self.explode(level, f32(speed * speed), "fall")
        return 0.0

    def own_fields(self) -> dict[str, Any]:
        return {"fuse": self.fuse}
