"""The chunk tickets that portals and pearls place."""

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.chunks import TICKET_LEVELS, TICKET_TICKS, corner_of
from sandbox.physics.steps.travel_steps import Ticket


def place_ticket(level: Level, source: str, cell: Cell, entity: Entity) -> None:
    """It acts from the level's next tick, which for the Nether may lie in this game tick."""
    if not level.chunks.areas:
        return
    chunk, last_tick = (cell[0] >> 4, cell[2] >> 4), level.chunks.updated_at + TICKET_TICKS[source]
    if level.chunks.tables()[f"{source}_ticket"].get(corner_of(chunk)) == last_tick:
        return
    level.set_ticket(f"{source}_ticket", corner_of(chunk), last_tick)
    if trace := level.tracer:
        trace.note_in(level.dimension, entity.id, Ticket(source, chunk, TICKET_LEVELS[source], last_tick, entity.pos))
