"""Item frames, which comparators read."""

from collections.abc import Mapping
from typing import Any, Final

from sandbox.physics.core.geometry import ZERO, Box, Vec3
from sandbox.physics.gameplay.bodies.inert import Inert
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.steps.body_steps import FrameTurns
from sandbox.physics.steps.tick_steps import Removed

_HALF_SIDE: Final = 0.375
_HALF_THICKNESS: Final = 0.03125
_CHECK_INTERVAL: Final = 101


class ItemFrame(Inert):
    """Unlike other entities, its position is the centre of its box."""

    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.hung_at = ZERO

    def box_at(self, x: float, y: float, z: float) -> Box:
        halves = [_HALF_SIDE, _HALF_SIDE, _HALF_SIDE]
        halves[self.facing.axis] = _HALF_THICKNESS
        dx, dy, dz = halves
        return (x - dx, y - dy, z - dz, x + dx, y + dy, z + dz)

    def configure(self, level: Level, keys: Mapping[str, Any]) -> None:
        super().configure(level, keys)
        level.place(self, self.x, self.y, self.z)
        self.hung_at = self.pos
        if self.section is not None:
            self._tell_comparators(level)

    def age_that_matters(self) -> int:
        return self.age % _CHECK_INTERVAL

    def tick(self, level: Level) -> None:
        is_due = self.age % _CHECK_INTERVAL == 0
        if self.pos != self.hung_at or (is_due and not level.updates.holds_a_frame(level, self)):
            self._fall_off(level)

    def turn(self, level: Level) -> None:
        if self.item:
            self.rotation = (self.rotation + 1) % 8
            if trace := level.tracer:
                trace.note(self.id, FrameTurns(self.rotation))
            self._tell_comparators(level)

    def is_hittable(self) -> bool:
        return True

    def hurt(self, level: Level, amount: float) -> bool:
        """A hit knocks out the item, and only then the frame."""
        if self.invulnerable or not self.item:
            return self.scorch(level, amount)
        level.updates.drop_stacks(level, self.pos, [Stack(self.item, 1)])
        self.item = ""
        self._tell_comparators(level)
        return True

    def scorch(self, level: Level, amount: float) -> bool:
        if not self.invulnerable:
            self._fall_off(level)
        return not self.invulnerable

    def _fall_off(self, level: Level) -> None:
        level.place(self, self.hung_at.x, self.hung_at.y, self.hung_at.z)
        level.remove(self)
        if trace := level.tracer:
            trace.note(self.id, Removed("fell_off"))
        dropped = [Stack(name, 1) for name in (self.kind.name, self.item) if name]
        level.updates.drop_stacks(level, Vec3(self.x, self.y, self.z), dropped)
        self._tell_comparators(level)

    def _tell_comparators(self, level: Level) -> None:
        level.updates.update_comparators(level, self.cell)
