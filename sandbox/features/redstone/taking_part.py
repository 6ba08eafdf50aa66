"""The blocks that take part in an entity's story: those on its way, what can move into its way, and their circuit."""

import itertools
import math
from collections.abc import Iterator
from typing import Final

from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.features.redstone.why.feeds import is_passive, ports_of
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.geometry import DIRECTIONS, Cell, grown, joined
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.redstone.components.dust import is_dust

_TOUCH: Final = 0.05
_LARGEST_SWEEP: Final = 512  # Cells. Of a faster tick, only the end counts.
_MOST_PARTS: Final = 30_000


def taking_part(timeline: Timeline, subject: str) -> set[Cell]:
    """Of the scene's own dimension, in the ticks reached. A circuit counts even if it never fires."""
    history, wiring = timeline.history, Wiring(timeline.world_at(0).home)
    blasts = {event.tick for event in history.events_of.get(subject, []) if event.kind == "blast"}
    charges = [event.subject for event in history.events if event.kind == "remove" and event.tick in blasts]
    parts = {cell for name in {subject, *charges} if isinstance(name, str) for cell in _cells_met(timeline, name)}
    near = {cell for cell in parts if wiring.level.blocks.sections_in(*_around(cell))}
    waiting = [cell for cell in near if not wiring.site(cell).state.is_air]
    waiting += [arrival.piston for cell in near for arrival in wiring.arrivals(cell)]
    for cell, side in itertools.product(near, DIRECTIONS):
        beside = wiring.site(cell).next(side)
        if beside.state.name in ("dispenser", "dropper") and beside.state.facing is side.opposite:
            waiting.append(beside.cell)
    followed: set[Cell] = set()
    while waiting and len(followed) < _MOST_PARTS:
        site = wiring.site(waiting.pop())
        if site.cell in followed:
            continue
        followed.add(site.cell)
        if site.state.name in PISTONS:
            structure = wiring.meant_structure(site.cell)
            parts.update(
                structure.moved, map(structure.motion.step, structure.moved), [structure.facing.step(site.cell)]
            )
            parts.update(filter(None, [wiring.structure(site.cell)[0].obstacle]))
        if not is_passive(site.state):
            feeds = wiring.feeds(site)
            parts.update(feed.port.giver.cell for feed in feeds)
            waiting += [feed.source.cell for feed in feeds]
            if ports_of(site) and len(feeds) <= is_dust(site):  # The line may be broken here, and go on beyond.
                beyond = (other for port in ports_of(site) for other in (port.giver, *port.giver.neighbours()))
                waiting += [other.cell for other in beyond if other.behaviour.is_source]
    return parts | followed


def pistons_in_reach(timeline: Timeline, subject: str) -> list[Cell]:
    """Those that would move a block into the entity's way, in the order in which it comes by."""
    wiring = Wiring(timeline.world_at(0).home)
    near = (cell for cell in _cells_met(timeline, subject) if wiring.level.blocks.sections_in(*_around(cell)))
    return list(dict.fromkeys(arrival.piston for cell in dict.fromkeys(near) for arrival in wiring.arrivals(cell)))


def _around(cell: Cell) -> tuple[Cell, Cell]:
    return (cell[0] - 2, cell[1] - 2, cell[2] - 2), (cell[0] + 2, cell[1] + 2, cell[2] + 2)


def _cells_met(timeline: Timeline, name: str) -> Iterator[Cell]:
    track = timeline.history.tracks.get(name)
    if track is None:
        return
    entity = timeline.view(Cursor(track.first_tick)).entities[name]
    places = list(map(track.pos, range(track.first_tick, track.last_tick + 1)))
    for before, after in dict.fromkeys(zip([places[0], *places], places, strict=False)):
        end = grown(entity.moved_to(after).box, _TOUCH, _TOUCH, _TOUCH)
        for box in (joined(entity.moved_to(before).box, end), end):
            ranges = [range(math.floor(box[axis]), math.floor(box[axis + 3]) + 1) for axis in range(3)]
            if math.prod(map(len, ranges)) <= _LARGEST_SWEEP:
                yield from itertools.product(ranges[0], ranges[1], ranges[2])
                break
