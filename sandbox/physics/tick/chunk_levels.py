"""Tickets begin and end, and entities freeze and thaw with their chunks."""

from math import floor
from typing import Final

from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.chunks import ON_DISK, TICKET_LEVELS, TICKING, Chunk, corner_of, level_name
from sandbox.physics.state.world import World
from sandbox.physics.steps.travel_steps import ChunkLevels, Freeze, Reload, Thaw

_FASTEST_SAVED: Final = 10.0


def update_chunks(level: Level) -> None:
    """The start of a level's tick."""
    level.chunks.updated_at = level.time
    level.world.strays.clear()
    _apply_tickets(level)
    for entity in list(level.entities.values()):
        _follow_chunk(level, entity)
        if entity.activity == "frozen" and level.chunks.level_of(*_chunk_of(entity)) >= ON_DISK:
            entity.on_disk = True


def settle_strays(world: World) -> None:
    strays, world.strays = world.strays, []
    for entity in strays:
        if not entity.removed:
            _follow_chunk(world.levels[entity.dimension], entity)


def _chunk_of(entity: Entity) -> Chunk:
    return (floor(entity.x) >> 4, floor(entity.z) >> 4)


def _follow_chunk(level: Level, entity: Entity) -> None:
    if entity.activity == "inert" or entity.kind.traits.steered:
        return
    chunk = _chunk_of(entity)
    loaded = level.chunks.level_of(chunk[0], chunk[1])
    if entity.on_disk and loaded < ON_DISK:
        _reload(level, entity)
    if (loaded > TICKING) == (entity.activity == "frozen"):
        return
    level.wake(entity)
    if loaded <= TICKING:
        entity.activity = "ticking"
        level.population.send_to_back(entity)
        level.mark("thaw", entity.id)
        if trace := level.tracer:
            trace.note_in(level.dimension, entity.id, Thaw(chunk, entity.pos, entity.vel))
    elif _will_tick(level, chunk):  # It would thaw before it missed a tick.
        level.population.send_to_back(entity)
    else:
        entity.activity = "frozen"
        level.mark("freeze", entity.id)
        if trace := level.tracer:
            trace.note_in(level.dimension, entity.id, Freeze(chunk, level_name(loaded), entity.pos, entity.vel))


def _will_tick(level: Level, chunk: Chunk) -> bool:
    """Whether a ticket that does not act yet reaches the chunk."""
    return any(
        strength + max(abs((corner[0] >> 4) - chunk[0]), abs((corner[2] >> 4) - chunk[1])) <= TICKING
        for source, strength in TICKET_LEVELS.items()
        for corner in level.chunks.tables()[f"{source}_ticket"]
    )


def _reload(level: Level, entity: Entity) -> None:
    before, entity.on_disk = entity.vel, False
    entity.recreate(level)
    entity.set_velocity(Vec3(*[0.0 if abs(speed) > _FASTEST_SAVED else speed for speed in before]))
    if trace := level.tracer:
        trace.note_in(level.dimension, entity.id, Reload(before, entity.vel))


def _apply_tickets(level: Level) -> None:
    before, acting = dict(level.chunks.acting), _ticket_levels(level)
    if acting == before:
        return
    for corner in sorted(before | acting):
        level.set_ticket("ticket_level", corner, acting.get(corner))
    level.chunks.known.clear()
    if trace := level.tracer:
        begun = [corner for corner in sorted(acting) if acting[corner] < before.get(corner, TICKING + 1)]
        ended = [corner for corner in sorted(before) if before[corner] < acting.get(corner, TICKING + 1)]
        trace.note(None, ChunkLevels([(x >> 4, z >> 4) for x, _, z in begun], [(x >> 4, z >> 4) for x, _, z in ended]))


def _ticket_levels(level: Level) -> dict[Cell, int]:
    """Drops the tickets whose time is up."""
    levels: dict[Cell, int] = {}
    for source, strength in TICKET_LEVELS.items():
        for corner, last_tick in list(level.chunks.tables()[f"{source}_ticket"].items()):
            if last_tick < level.time:
                level.set_ticket(f"{source}_ticket", corner, None)
            else:
                levels[corner] = min(levels.get(corner, strength), strength)
    distance = level.world.simulation_distance
    if distance is not None:
        for entity in level.entities.values():
            if entity.kind.traits.steered:
                corner = corner_of(_chunk_of(entity))
                levels[corner] = min(levels.get(corner, TICKING), TICKING - distance)
    return levels
