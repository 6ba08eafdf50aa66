"""What waits in the game's queues at one step."""

from typing import NamedTuple

from sandbox.analysis.navigation.walk import end_order
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.physics.redstone.engine import Redstone
from sandbox.physics.state.queue_entries import BlockEvent, ScheduledTick
from sandbox.physics.steps.redstone_steps import EventAsked, EventRun, TickAsked, TickRun


class Queues(NamedTuple):
    """Each in the order in which it will run."""

    block_ticks: list[ScheduledTick]
    fluid_ticks: list[ScheduledTick]
    events: list[BlockEvent]


def queues_at(timeline: Timeline, cursor: Cursor, dimension: str) -> Queues:
    """Just after the step. A tick or an event leaves its queue as it starts."""
    level = timeline.world_at(cursor.tick - 1 if cursor.path and cursor.tick else cursor.tick).levels.get(dimension)
    updates = level and level.updates
    if not isinstance(updates, Redstone):
        return Queues([], [], [])
    memory = updates.memory
    ticks, events = {False: set(memory.block_ticks.heap), True: set(memory.fluid_ticks.heap)}, dict(memory.events)
    for node in timeline.trace(cursor.tick).walk() if cursor.path else ():
        step, has_begun = node.step, node.path <= end_order(cursor.path)
        if node.dimension != dimension or not isinstance(step, TickAsked | TickRun | EventAsked | EventRun):
            continue
        # Nothing runs in tick 0, so there the start is the end without what is yet to be asked.
        is_waiting = has_begun and isinstance(step, TickAsked | EventAsked)
        if not has_begun and cursor.tick:
            break
        if isinstance(step, TickAsked | TickRun):
            (ticks[step.fluid].add if is_waiting else ticks[step.fluid].discard)(step.entry)
        elif is_waiting:
            events[step.entry] = None
        else:
            events.pop(step.entry, None)
    return Queues(sorted(ticks[False]), sorted(ticks[True]), list(events))
