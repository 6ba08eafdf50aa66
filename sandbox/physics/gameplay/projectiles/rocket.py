"""A firework rocket: held by a glider, whom it pushes, or flying free. Its stars do nothing here."""

from collections.abc import Mapping
from typing import Any

from sandbox.physics.core.geometry import Vec3, added, subtracted
from sandbox.physics.gameplay.creatures.gliding import look_vector
from sandbox.physics.gameplay.creatures.player import Player
from sandbox.physics.motion.move import apply_block_effects, move
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.steps.flight_steps import RocketBoost
from sandbox.physics.steps.tick_steps import Removed


class Rocket(Entity):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.owner: str | None = None
        self.flight = 1  # The gunpowder in its recipe.
        self.lifetime = 0

    def enter_world(self, level: Level, keys: Mapping[str, Any]) -> None:
        if "lifetime" not in keys:
            self.lifetime = 10 * (1 + self.flight) + self.random(level).next_int(6) + self.random(level).next_int(7)

    def tick(self, level: Level) -> None:
        user = level.entities.get(self.owner) if self.owner is not None else None
        if user is None:
            self._fly_free(level)
        else:
            level.place(self, user.x, user.y, user.z)
            if isinstance(user, Player) and user.gliding and level.rules.rockets_boost:
                self._boost(level, user)
        if self.age + self.earlier_age > self.lifetime:
            level.remove(self)
            if trace := level.tracer:
                trace.note(self.id, Removed("despawned"))

    def _boost(self, level: Level, user: Player) -> None:
        level.wake(user)
        look, before = look_vector(user, level.rules), user.vel
        user.set_velocity(_boosted(before, look))
        user.server_vel = _boosted(user.server_vel, look)
        if trace := level.tracer:
            left = max(self.lifetime + 1 - self.age - self.earlier_age, 0)
            trace.note(user.id, RocketBoost(user.id, user.pos, subtracted(user.vel, before), left), self.id)

    def _fly_free(self, level: Level) -> None:
        gain = 1.0 if self.horizontal_collision else 1.15
        velocity = Vec3(self.vx * gain, self.vy + 0.04, self.vz * gain)
        move(level, self, velocity)
        apply_block_effects(level, self)
        self.set_velocity(velocity)

    def own_fields(self) -> dict[str, Any]:
        return {"owner": self.owner, "lifetime": self.lifetime}


def _boosted(velocity: Vec3, look: Vec3) -> Vec3:
    return added(velocity, Vec3(*[look[axis] * 0.1 + (look[axis] * 1.5 - velocity[axis]) * 0.5 for axis in range(3)]))


def use_rocket(level: Level, user: Entity, kind: EntityKind, keys: Mapping[str, Any]) -> None:
    if isinstance(user, Player) and user.gliding:
        level.add_entity(keys["as"], kind, {"pos": user.pos, "owner": user.id, "flight": keys.get("flight", 1)})
    else:
        level.warn("{entity} is not gliding, so using a rocket does nothing.", entity=user.id)
