"""The path that an entity will take, shown while it is being placed or aimed."""

from collections.abc import Generator

from sandbox.analysis.marks import LineMark, Mark, PointMark
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.gameplay.projectiles.projectile import Projectile
from sandbox.physics.state.world import World
from sandbox.physics.tick.phases import run_tick, trace_tick
from sandbox.text import language, point, tr
from sandbox.ui.feature import StateUser
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps

PATH_TICKS = 300
_AT_ONCE_SECONDS = 0.03


class Forecast(StateUser):
    """It runs a world of its own, so that it can look past the end of a short run without lengthening it."""

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._asked: object = None
        self._marks: list[Mark] = []
        self._job = NO_JOB

    def marks(self, entity_id: str, first_tick: int, start: Vec3) -> list[Mark]:
        """In a slow scene, the last path stays until the new one is known."""
        asked = (self.session.revision, entity_id, first_tick, start, language())
        if asked != self._asked:
            self._asked = asked
            steps = self._follow(entity_id, first_tick, start)
            self._job = self.session.start(tr("Following the path"), steps, _AT_ONCE_SECONDS, self._job)
        return self._marks

    def _follow(self, entity_id: str, first_tick: int, start: Vec3) -> Steps[None]:
        timeline = self.session.timeline
        yield from timeline.reaching(first_tick - 1)
        first = timeline.world_at(max(first_tick - 1, 0))
        world, points, end_tick = first.copy(), [start], first_tick
        entity = world.entities.get(entity_id)
        while world.time < first_tick + PATH_TICKS:
            run_tick(world)
            entity = entity or world.entities.get(entity_id)
            if entity is None or entity.removed:
                break
            if entity.pos != points[-1]:
                points.append(entity.pos)
                end_tick = world.time
            yield (world.time - first_tick) / PATH_TICKS
        is_spent = entity is None or (entity.removed and isinstance(entity, Projectile))
        if is_spent and (hit := (yield from _hit_point(first, entity_id, world.time))):
            points, end_tick = [*points, hit], world.time
        label = tr("tick {tick}: {pos}", tick=end_tick, pos=point(points[-1]))
        marks: list[Mark] = [LineMark(tuple(points), "ray", dotted_points=True), PointMark(points[-1], "ray", label)]
        self._marks = marks if len(points) > 1 else []


def _hit_point(world: World, entity_id: str, tick: int) -> Generator[None, None, Vec3 | None]:
    """Only a trace tells: a projectile may fly on through what it has hit before it is removed."""
    while world.time < tick - 1:
        run_tick(world)
        yield None
    hits = (node.data["point"] for node in trace_tick(world).walk() if (node.kind, node.subject) == ("hit", entity_id))
    return next(hits, None)
