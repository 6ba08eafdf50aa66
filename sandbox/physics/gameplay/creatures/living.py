"""Mobs, which decide nothing for themselves here, and what they share with players and armor stands."""

import math
from collections.abc import Mapping
from typing import Any, Final

from sandbox.physics.core.block_state import CLIMBABLE
from sandbox.physics.core.geometry import DOWN, Cell
from sandbox.physics.gameplay.creatures.damage import USUAL_IMMUNITY, fall_damage, take_damage
from sandbox.physics.gameplay.creatures.travel import travel
from sandbox.physics.gameplay.forces import apply_drag
from sandbox.physics.gameplay.pushing import run_push_rule
from sandbox.physics.motion.fluids import update_fluids
from sandbox.physics.motion.move import apply_block_effects
from sandbox.physics.state.entity import FOREVER, Entity
from sandbox.physics.state.entity_kinds import EntityKind, Size, mob_size, scaled_size
from sandbox.physics.state.level import Level
from sandbox.physics.steps.body_steps import Cramming, KeepToGrid
from sandbox.physics.steps.force_steps import Cutoff
from sandbox.physics.steps.tick_steps import Removed

DEATH_TICKS: Final = 20
MAX_CRAMMING: Final = 24
_OWN_WAY_OF_MOVING: Final = frozenset(
    ["allay", "bat", "bee", "blaze", "chicken", "ender_dragon", "ghast", "glow_squid", "happy_ghast", "parrot",
     "phantom", "shulker", "squid", "vex", "wither"]
)  # fmt: skip


class Living(Entity):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.living = True
        self.solid = kind.name == "shulker"
        self.no_clip = kind.name == "vex"
        self.no_ai = self.baby = self.sprinting = self.leather_boots = False
        self.size = 0  # A slime's `Size`.
        self.effects: Mapping[str, int] = {}  # Levels, so amplifier + 1.
        self.health = 20.0
        self.dead_for = 0
        self.immunity_ticks = USUAL_IMMUNITY  # What a full hit sets `immune_for` to. Hits are rejected for half of it.
        self.immune_for = 0
        self.last_damage = 0.0
        self.knockback_resistance = self.explosion_knockback_resistance = self.movement_efficiency = 0.0
        self.blast_protection = 0
        self.jumping = False

    def age_that_matters(self) -> int:
        return 0

    def may_sleep_for(self, level: Level) -> int:
        return FOREVER

    def configure(self, level: Level, keys: Mapping[str, Any]) -> None:
        if "effects" in keys:
            self.effects = {name: amplifier + 1 for name, amplifier in keys["effects"]}
        super().configure(level, keys)

    def enter_world(self, level: Level, keys: Mapping[str, Any]) -> None:
        if self.kind.name in _OWN_WAY_OF_MOVING and not self.no_ai:
            level.warn("A {type} has its own way of moving. Here it falls like any other mob.", type=self.kind.name)

    def current_size(self, level: Level) -> Size:
        if self.kind.name in ("slime", "magma_cube"):
            return scaled_size(self.kind.size, self.size + 1.0)
        return mob_size(self.kind, self.baby, level.rules)

    def tick(self, level: Level) -> None:
        self.base_tick(level)
        if not self.removed:
            self.tick_movement(level)
            self.push_others(level)
            if self.kind.name == "shulker" and self.vehicle is None:
                self._keep_to_grid(level)

    def _keep_to_grid(self, level: Level) -> None:
        start = self.pos
        level.place(self, math.floor(self.x) + 0.5, float(math.floor(self.y + 0.5)), math.floor(self.z) + 0.5)
        if (trace := level.tracer) and self.pos != start:
            trace.note(self.id, KeepToGrid(start, self.pos))

    def is_solid(self) -> bool:
        return self.solid and self.health > 0.0

    def base_tick(self, level: Level) -> None:
        update_fluids(level, self)
        if self.immune_for > 0:
            self.immune_for -= 1
        if self.health <= 0.0:
            self.dead_for += 1
            if self.dead_for >= DEATH_TICKS:
                level.remove(self)
                if trace := level.tracer:
                    trace.note(self.id, Removed("died"))

    def tick_movement(self, level: Level) -> None:
        """`tickMovement` / `aiStep`."""
        moves = self.has_physics()
        if not moves and level.rules.no_ai_drag:
            apply_drag(level, self, 0.98, 0.98, "idle")
        self.cut_off_small_velocity(level)
        if moves:
            self.travel(level)
        apply_block_effects(level, self)

    def travel(self, level: Level) -> None:
        travel(level, self)

    def has_physics(self) -> bool:
        return not self.no_ai

    def cut_off_small_velocity(self, level: Level) -> None:
        cutoff = level.rules.velocity_cutoff
        vx, vy, vz = self.vx, self.vy, self.vz
        if level.rules.cutoff_by_horizontal_length and self.kind.traits.steered:
            if vx * vx + vz * vz < 9e-6:
                self.vx = self.vz = 0.0
        else:
            self.vx = 0.0 if -cutoff < vx < cutoff else vx
            self.vz = 0.0 if -cutoff < vz < cutoff else vz
        self.vy = 0.0 if -cutoff < vy < cutoff else vy
        if (trace := level.tracer) and (vx, vy, vz) != self.vel:
            trace.note(self.id, Cutoff(cutoff, self.vel))

    def accelerate(self, level: Level, medium: str, slipperiness: float) -> None:
        """Add the push of the keys, which only a player has."""

    def gravity(self, level: Level) -> float:
        if self.no_gravity:
            return 0.0
        return 0.01 if self.vy <= 0.0 and "slow_falling" in self.effects else 0.08

    def is_climbing(self, level: Level) -> bool:
        if not level.blocks.features & CLIMBABLE:
            return False
        cell = (math.floor(self.x), math.floor(self.y), math.floor(self.z))
        state = level.blocks.at(cell)
        if "trapdoors" in state.type.tags and state.flag("open"):
            below = level.blocks.at(DOWN.step(cell))
            return below.name == "ladder" and below.facing is state.facing
        return state.type.climbable

    def push_others(self, level: Level) -> None:
        """`tickCramming` / `pushEntities`."""
        near = level.bodies_in(self.box, self)
        if not near:
            return
        others = [other for other in near if other.is_pushable(level)]
        crammed = level.rules.cramming and len(others) >= MAX_CRAMMING and self.random(level).next_int(4) == 0
        if crammed and sum(other.vehicle is None for other in others) >= MAX_CRAMMING:
            landed = self.suffer(level, 6.0)
            if trace := level.tracer:
                trace.note(self.id, Cramming(len(others), landed))
        for other in others:
            run_push_rule(level, other, self)

    def is_pushable(self, level: Level) -> bool:
        return self.health > 0.0 and self.kind.name != "bat" and not self.is_climbing(level)

    def is_hittable(self) -> bool:
        return self.health > 0.0

    def hurt(self, level: Level, amount: float) -> bool:
        return take_damage(level, self, amount) != "rejected"

    def suffer(self, level: Level, amount: float) -> bool:
        """Damage that brings no push of its own. Returns whether it landed."""
        return take_damage(level, self, amount) != "rejected"

    def land(self, level: Level, cell: Cell) -> float:
        before = self.health
        damage = fall_damage(level, self, level.blocks.at(cell))
        if damage > 0.0:
            self.suffer(level, damage)
        return before - self.health

    def own_fields(self) -> dict[str, Any]:
        return {"health": self.health}
