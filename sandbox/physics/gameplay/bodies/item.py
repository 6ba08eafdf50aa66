"""Dropped items."""

import math
from typing import Any, Final

from sandbox.physics.core.geometry import EAST, EPSILON, NORTH, SOUTH, UP, WEST, Box, Vec3, cell_of, grown
from sandbox.physics.core.java import f32
from sandbox.physics.core.stack_limits import stack_limit
from sandbox.physics.gameplay.forces import apply_drag, apply_gravity, body_air_drag, body_constant
from sandbox.physics.motion.colliders import is_free
from sandbox.physics.motion.fluids import update_fluids
from sandbox.physics.motion.harm import burn_in_lava
from sandbox.physics.motion.move import apply_block_effects, move
from sandbox.physics.motion.underfoot import velocity_block
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.steps.body_steps import ItemFloats, ItemRests, Merge, PushOut
from sandbox.physics.steps.tick_steps import Removed

_AIR_DRAG: Final = f32(0.98)
_RESTING_SPEED_SQUARED: Final = f32(1e-5)
_NEVER_PICKED_UP: Final = 32767
_LIFETIME: Final = 6000


def fullness_reading(stacks: list[Stack], slots: int) -> int:
    """What a comparator reads from an inventory."""
    fullness = 0.0
    for stack in stacks:
        fullness = f32(fullness + f32(stack.size / stack_limit(stack.item, stack.contents)))
    return min(15, int(f32(f32(fullness / slots) * 14.0)) + 1) if stacks else 0


class Item(Entity):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.item = ""  # Without one it never merges.
        self.count = 1
        self.contents = ""  # As a `Stack`'s.
        self.pickup_delay = 0
        self.durability = 5.0
        self.last_way: tuple[float, float, float, bool] | None = None

    def stack(self) -> Stack:
        return Stack(self.item, self.count, self.contents)

    def tick(self, level: Level) -> None:
        update_fluids(level, self)
        if burn_in_lava(level, self):
            return
        if 0 < self.pickup_delay < _NEVER_PICKED_UP:
            self.pickup_delay -= 1
        start_cell = self.cell
        self._float_or_fall(level)
        self.no_clip = not is_free(level, self, grown(self.box, -EPSILON, -EPSILON, -EPSILON))
        if self.no_clip:
            self._push_out_of_blocks(level)
        if self._is_resting(level):
            self._rest(level)
        else:
            self._slide(level)
        if self.removed:
            return
        if self.age % (40 if self.cell == start_cell else 2) == 0:
            self._merge(level)
        update_fluids(level, self)
        if self.age + self.earlier_age >= _LIFETIME and not self.removed:
            level.remove(self)
            if trace := level.tracer:
                trace.note(self.id, Removed("despawned"))

    def _float_or_fall(self, level: Level) -> None:
        rules = level.rules
        floats_from = f32(0.1) if rules.items_float_at_fixed_depth else f32(self.eye_height - f32(0.11111111))
        in_water = rules.fluids_by_depth and self.water_depth > floats_from
        if not (in_water or (rules.shallow_lava and self.lava_depth > floats_from)):
            apply_gravity(level, self, self.gravity(level))
            return
        drag = f32(0.99 if in_water else 0.95)
        self.scale_velocity(drag, 1.0, drag)
        if self.vy < f32(0.06):
            self.vy += f32(5e-4)
        if trace := level.tracer:
            trace.note(self.id, ItemFloats(drag, self.vel))

    def _push_out_of_blocks(self, level: Level) -> None:
        """`pushOutOfBlocks` / `moveTowardsClosestSpace`."""
        centre = Vec3(self.x, (self.box[1] + self.box[4]) / 2.0, self.z)
        cell = cell_of(centre.x, centre.y, centre.z)
        way_out, nearest = UP, math.inf
        for direction in (NORTH, SOUTH, WEST, EAST, UP):
            inside = centre[direction.axis] - cell[direction.axis]
            distance = 1.0 - inside if direction.sign > 0 else inside
            if distance < nearest and not level.blocks.at(direction.step(cell)).shape.is_cube:
                way_out, nearest = direction, distance
        velocity = [self.vx * 0.75, self.vy * 0.75, self.vz * 0.75]
        velocity[way_out.axis] = way_out.sign * f32(f32(self.random(level).next_float() * f32(0.2)) + f32(0.1))
        self.set_velocity(Vec3(*velocity))
        if trace := level.tracer:
            trace.note(self.id, PushOut(cell, way_out.name, self.vel))

    def _is_resting(self, level: Level) -> bool:
        still = self.on_ground and self.vx * self.vx + self.vz * self.vz <= _RESTING_SPEED_SQUARED
        return level.rules.items_rest and still and (self.age + self.entity_id) % 4 != 0

    def _rest(self, level: Level) -> None:
        if trace := level.tracer:
            trace.note(self.id, ItemRests(self.age, self.entity_id))
        if level.rules.resting_items_keep_contact:
            self.way = self.last_way
            apply_block_effects(level, self)

    def _slide(self, level: Level) -> None:
        move(level, self, (self.vx, self.vy, self.vz))
        self.last_way = self.way
        apply_block_effects(level, self)
        drag = _AIR_DRAG
        if self.on_ground:
            below = (
                velocity_block(level, self) if level.rules.supporting_block else cell_of(self.x, self.y - 1.0, self.z)
            )
            drag = f32(level.blocks.at(below).type.slipperiness * _AIR_DRAG)
        apply_drag(level, self, drag, body_air_drag(level, 0.98), "ground" if self.on_ground else "air")
        if self.on_ground and self.vy < 0.0:
            apply_drag(level, self, 1.0, -0.5, "ground")

    def _can_merge(self) -> bool:
        return (
            bool(self.item)
            and self.pickup_delay != _NEVER_PICKED_UP
            and self.count < stack_limit(self.item, self.contents)
        )

    def may_sleep_for(self, level: Level) -> int:
        if self._can_merge() and any(map(self._merges_with, level.population.overlapping(self.watched_box(), self))):
            return 0
        return _LIFETIME - self.age - self.earlier_age

    def watched_box(self) -> Box:
        return grown(self.box, 0.5, 0.0, 0.5) if self._can_merge() else self.box

    def _merges_with(self, other: Entity) -> bool:
        if not isinstance(other, Item) or (other.item, other.contents) != (self.item, self.contents):
            return False
        return other._can_merge() and self.count + other.count <= stack_limit(self.item, self.contents)

    def _merge(self, level: Level) -> None:
        if not self._can_merge():
            return
        for other in level.bodies_in(self.watched_box(), self):
            if isinstance(other, Item) and self._merges_with(other):
                keeper, absorbed = (self, other) if other.count < self.count else (other, self)
                keeper.count += absorbed.count
                keeper.pickup_delay = max(keeper.pickup_delay, absorbed.pickup_delay)
                level.remove(absorbed)
                if trace := level.tracer:
                    trace.note(self.id, Merge(keeper.id, absorbed.id, keeper.count), other.id)
                if self.removed:
                    return

    def gravity(self, level: Level) -> float:
        return 0.0 if self.no_gravity else body_constant(level, 0.04)

    def hurt(self, level: Level, amount: float) -> bool:
        if self.invulnerable:
            return False
        self.durability = f32(self.durability - amount)
        if self.durability <= 0.0:
            level.remove(self)
        return True

    def is_fireproof(self) -> bool:
        return self.item.startswith("netherite_") or self.item == "ancient_debris"

    def own_fields(self) -> dict[str, Any]:
        return {"item": self.item, "count": self.count}
