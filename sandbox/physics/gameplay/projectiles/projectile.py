"""What all projectiles share: the owner, and the search for a hit along this tick's path."""

from typing import Any, Final, NamedTuple

from sandbox.physics.core.geometry import BlockHit, Box, Cell, Vec3, added, grown, length_squared, stretched, subtracted
from sandbox.physics.core.java import clamp, f32
from sandbox.physics.motion.portal_contact import touch_portal
from sandbox.physics.motion.raycast import blocks_along, clip_box, point_along, raycast
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.level import Level
from sandbox.physics.state.part import Outlook
from sandbox.physics.steps.projectile_steps import EntitySearch, LeftOwner, ProjectileHit, Raycast, RayCell

_MARGIN: Final = f32(0.3)
_GROWN_UP: Final = 8  # By this age its owner is fair game, and its hit margin has grown.


class Hit(NamedTuple):
    """Of a block or of an entity."""

    point: Vec3
    block: BlockHit | None
    target: Entity | None


class Projectile(Entity):
    def __init__(self, entity_id: str, kind: EntityKind) -> None:
        super().__init__(entity_id, kind)
        self.owner: str | None = None
        self.left_owner = False
        # From 1.9 to 1.15, the first entity met in place of the owner, and for how many more ticks.
        self.spared: str | None = None
        self.spared_for = 0

    def state(self, outlook: Outlook) -> dict[str, Any]:
        return super().state(outlook) | {"last_move": None}  # Only players and boats read theirs.

    def age_that_matters(self) -> int:
        return min(self.age, _GROWN_UP)

    def owner_in(self, level: Level) -> Entity | None:
        return level.entities.get(self.owner) if self.owner is not None else None

    def search_box(self, velocity: Vec3) -> Box:
        x0, y0, z0, x1, y1, z1 = stretched(self.box, velocity.x, velocity.y, velocity.z)
        return (x0 - 1.0, y0 - 1.0, z0 - 1.0, x1 + 1.0, y1 + 1.0, z1 + 1.0)

    def update_left_owner(self, level: Level) -> None:
        """`shouldLeaveOwner` / `checkLeftOwner`. Once true it stays true."""
        if self.left_owner or level.rules.owner_protection != "left_owner":
            return
        owner = self.owner_in(level)
        if owner is None:
            self.left_owner = True
            return
        box = self.search_box(self.vel)
        self.left_owner = not any(e.is_hittable() and e.rides_with(level, owner) for e in level.targets_in(box, self))
        if trace := level.tracer:
            trace.note(self.id, LeftOwner(owner.id, self.left_owner, box, owner.box))

    def can_hit(self, level: Level, target: Entity) -> bool:
        """`canHit` / `canHitEntity`: being hittable is required; only the conditions on the owner are alternatives."""
        if not target.is_hittable():
            return False
        owner, protection = self.owner_in(level), level.rules.owner_protection
        if owner is None:
            return True
        if protection == "left_owner":
            return self.left_owner or not owner.rides_with(level, target)
        if protection == "first_met" and self.kind.traits.thrown:
            return target.id != self.spared
        return target is not owner or self.age >= 5

    def find_hit(self, level: Level, velocity: Vec3) -> Hit | None:
        """`ProjectileUtil.getCollision`: blocks first, then entities on the part of the path before the block."""
        start = self.pos
        end = added(start, velocity)
        block = self._raycast_blocks(level, start, end)
        hit = self._search_entities(level, start, block.point if block else end, velocity)
        if hit is not None and hit.target is not None:
            level.wake(hit.target)
        return hit or (Hit(block.point, block, None) if block else None)

    def _raycast_blocks(self, level: Level, start: Vec3, end: Vec3) -> BlockHit | None:
        visited: list[Cell] | None = [] if level.tracer else None
        hit = raycast(level, start, end, self, visited)
        if level.rules.rays_hit_outlines:
            for cell, state in blocks_along(level, start, hit.point if hit else end, None):
                if state.name == "nether_portal":  # There is no block contact yet, but the ray meets its outline.
                    touch_portal(level, self, cell)
                elif state.shape.is_empty and not state.fluid and self.kind.traits.thrown:
                    level.warn(
                        "Before 1.16.2 {entity} may hit the outline of {block}, which is not simulated.",
                        entity=self.id, block=state.name,
                    )  # fmt: skip
        if (trace := level.tracer) and visited is not None:
            trace.enter(self.id)
            for index, cell in enumerate(visited[:16]):
                here = hit if hit and hit.cell == cell else None
                trace.note(self.id, RayCell(start, end, visited[: index + 1], level.blocks.at(cell).name, here))
            trace.leave(Raycast(start, end, visited, hit, level.blocks.at(hit.cell).name if hit else None))
        return hit

    def _search_entities(self, level: Level, start: Vec3, end: Vec3, velocity: Vec3) -> Hit | None:
        search_box = self.search_box(velocity)
        near = level.targets_in(search_box, self)
        if level.rules.owner_protection == "first_met":
            self._spare_first_met(near)
        if not near:
            return None
        travel = subtracted(end, start)
        margin = clamp(f32((self.age - 2) / 20.0), 0.0, _MARGIN) if level.rules.hit_margin_grows else _MARGIN
        nearest: Hit | None = None
        for target in near:
            entry = clip_box(grown(target.box, margin, margin, margin), start, travel)
            if entry is not None and self.can_hit(level, target):
                point = point_along(start, travel, entry[0])
                if nearest is None or length_squared(subtracted(point, start)) < length_squared(
                    subtracted(nearest.point, start)
                ):
                    nearest = Hit(point, None, target)
        if trace := level.tracer:
            candidates = [(e.id, e.box, e.is_hittable(), self.can_hit(level, e)) for e in near]
            struck, entered = (nearest.target.id, nearest.point) if nearest and nearest.target else (None, None)
            trace.note(self.id, EntitySearch(start, end, search_box, margin, candidates, struck, entered))
        if nearest and nearest.target and not level.rules.entity_hit_at_entry:
            return nearest._replace(point=nearest.target.pos)
        return nearest

    def _spare_first_met(self, near: list[Entity]) -> None:
        hittable = [entity.id for entity in near if entity.is_hittable()]
        if self.spared is None and self.owner is not None and self.age < 2 and hittable:
            self.spared = hittable[0]
        self.spared_for = 2 if self.spared in hittable else self.spared_for - 1
        if self.spared_for < 0:
            self.spared, self.spared_for = None, 0

    def resolve(self, level: Level, hit: Hit, start: Vec3) -> None:
        """`hitOrDeflect`. `start` is where the projectile was when this tick began."""
        level.mark("hit", self.id)
        target, block = hit.target, hit.block
        if trace := level.tracer:
            name = level.blocks.at(block.cell).name if block else None
            trace.enter(self.id)
        if target is not None and target.kind.name == "breeze":
            self.turn_back()
        else:
            if block is not None:
                level.updates.projectile_hit(level, self, block.cell, block.face, block.point)
            elif isinstance(target, Projectile):
                target.deflect(level, self.owner_in(level))
            self.on_hit(level, hit, start)
        if trace:
            step = ProjectileHit(hit.point, start, target.id if target else None, block, name, self.removed)
            trace.leave(step, *([target.id] if target else []))

    def on_hit(self, level: Level, hit: Hit, start: Vec3) -> None:
        level.remove(self)

    def turn_back(self) -> None:
        """A breeze does this instead of being hit."""
        self.scale_velocity(-0.5, -0.5, -0.5)

    def deflect(self, level: Level, by: Entity | None) -> None:
        """Another projectile, owned by `by`, has hit this one."""

    def own_fields(self) -> dict[str, Any]:
        return {"owner": self.owner, "left_owner": self.left_owner}
