"""What boats and minecarts share."""

from typing import Final

from sandbox.physics.core.geometry import Vec3
from sandbox.physics.core.java import f32
from sandbox.physics.state.entity import FOREVER, Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack

SEAT_HEIGHT: Final = 0.1875
_BREAKING_WEAR: Final = 40.0


class Vehicle(Entity):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.wear = 0.0  # Ten times the damage taken; it heals by 1 a tick.

    def age_that_matters(self) -> int:
        return 0

    def may_sleep_for(self, level: Level) -> int:
        return FOREVER

    def heal(self) -> None:
        self.wear = max(0.0, self.wear - 1.0)

    def is_pushable(self, level: Level) -> bool:
        return True

    def is_hittable(self) -> bool:
        return True

    def collides_with(self, level: Level, other: Entity) -> bool:
        return other.is_solid() or other.is_pushable(level)

    def hurt(self, level: Level, amount: float) -> bool:
        if self.invulnerable:
            return False
        self.wear = f32(self.wear + f32(amount * 10.0))
        if self.wear > _BREAKING_WEAR:
            level.remove(self)
            level.updates.drop_stacks(level, self.pos, self.drops())
        return True

    def drops(self) -> list[Stack]:
        return [Stack(self.kind.name, 1)]

    def seat(self, level: Level, rider: Entity) -> Vec3:
        return Vec3(self.x, self.y + SEAT_HEIGHT, self.z)
