"""What is kept of every tick, for trails, plots, tables and the timeline's marks."""

import copy
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from struct import Struct
from typing import TYPE_CHECKING, Any

from sandbox.physics.core.geometry import Vec3
from sandbox.physics.state.dream import CYCLE, Dream
from sandbox.physics.state.notices import Event, Notice
from sandbox.physics.state.trace import Subject

if TYPE_CHECKING:
    from sandbox.physics.state.world import World

_NO_VECTOR = (float("nan"),) * 3


class Columns:
    """An entity's fields as a flat row of numbers: `pos.x` first, flags as 0 or 1, an absent cell as NaN."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._vectors = sorted((name for name in fields if _is_vector(name, fields[name])), key=lambda n: n != "pos")
        self._scalars = [name for name, value in fields.items() if isinstance(value, int | float)]
        self.names = (*(f"{name}.{axis}" for name in self._vectors for axis in "xyz"), *self._scalars)
        self.pack = Struct(f"{len(self.names)}d").pack  # Several times quicker than an array's own conversion.

    def row(self, fields: Mapping[str, Any]) -> list[float]:
        row: list[float] = []
        for name in self._vectors:
            row += fields[name] or _NO_VECTOR
        row += map(fields.__getitem__, self._scalars)
        return row


def _is_vector(name: str, value: Any) -> bool:
    if value is None:
        return name.endswith("_block") or name == "stuck_multiplier"
    return isinstance(value, tuple) and len(value) == 3 and isinstance(value[0], int | float)


def numbers_of(fields: Mapping[str, Any]) -> dict[str, float]:
    columns = Columns(fields)
    return dict(zip(columns.names, map(float, columns.row(fields)), strict=True))


class Track:
    """One entity's numbers: a row of `names` for each tick from `first_tick` to `last_tick`."""

    def __init__(self, entity_type: str, columns: Columns, first_tick: int) -> None:
        self.type = entity_type
        self.columns = columns
        self.names = columns.names
        self.first_tick = first_tick
        self.last_tick = first_tick - 1
        self.values = array("d")
        self.dimensions: tuple[tuple[int, str], ...] = ()  # Each with the tick from which the entity is there.
        self._asleep: tuple[Dream, int] | None = None  # And since which tick.

    def has(self, tick: int) -> bool:
        return self.first_tick <= tick <= self.last_tick

    def add(self, fields: Mapping[str, Any]) -> None:
        self.values.frombytes(self.columns.pack(*self.columns.row(fields)))
        self.last_tick += 1

    def repeat(self, dream: Dream, tick: int) -> bool:
        """Add the row of a cycle ago, if the entity has slept through all of it."""
        if self._asleep is None or self._asleep[0] is not dream:
            self._asleep = dream, tick
        if tick - self._asleep[1] < CYCLE:
            return False
        width = len(self.names)
        self.values += self.values[-CYCLE * width : -(CYCLE - 1) * width]
        self.last_tick += 1
        return True

    def up_to(self, tick: int) -> "Track":
        earlier = copy.copy(self)
        earlier._asleep, earlier.last_tick = None, min(tick, self.last_tick)
        earlier.values = self.values[: (tick + 1 - self.first_tick) * len(self.names)]
        earlier.dimensions = tuple(stay for stay in self.dimensions if stay[0] <= tick)
        return earlier

    def stay_at(self, tick: int) -> tuple[int, str]:
        """The tick in which it came to the dimension that it is in at that tick, and that dimension."""
        return next((stay for stay in reversed(self.dimensions) if stay[0] <= tick), self.dimensions[0])

    def series(self, name: str) -> "array[float]":
        return self.values[self.names.index(name) :: len(self.names)]

    def row(self, tick: int) -> dict[str, float]:
        start = (tick - self.first_tick) * len(self.names)
        return dict(zip(self.names, self.values[start : start + len(self.names)], strict=True))

    def pos(self, tick: int) -> Vec3:
        start = (tick - self.first_tick) * len(self.names)
        return Vec3(*self.values[start : start + 3])


class History:
    def __init__(self) -> None:
        self.tracks: dict[str, Track] = {}
        self.events: list[Event] = []  # In order.
        self.events_of: dict[Subject, list[Event]] = {}
        self.notices: list[Notice] = []
        self._columns: dict[str, Columns] = {}  # By entity type.

    @property
    def size_in_bytes(self) -> int:
        return sum(track.values.itemsize * len(track.values) for track in self.tracks.values())

    def record(self, world: "World") -> None:
        tick = world.time
        for entity in world.entities.values():
            if entity.activity == "inert":
                continue
            track = self.tracks.get(entity.id)
            if track is not None and entity.dream is not None and track.repeat(entity.dream, tick):
                continue
            fields, name = entity.fields(), entity.kind.name
            if track is None or track.type != name or track.last_tick != tick - 1:
                if name not in self._columns:
                    self._columns[name] = Columns(fields)
                track = self.tracks[entity.id] = Track(name, self._columns[name], tick)
            if not track.dimensions or track.dimensions[-1][1] != entity.dimension:
                track.dimensions += ((tick, entity.dimension),)
            track.add(fields)
        # Being there from the start is no event.
        self._add_events([event for event in world.events if event.tick or event.kind != "spawn"])
        self.notices.extend(world.notices[len(self.notices) :])

    def subjects_by(self, tick: int) -> list[Subject]:
        """The entities that have existed by then, and the blocks that have had an event."""
        entities = [name for name, track in self.tracks.items() if track.first_tick <= tick]
        return list(dict.fromkeys([*entities, *(key for key, own in self.events_of.items() if own[0].tick <= tick)]))

    def up_to(self, tick: int) -> "History":
        earlier = History()
        earlier._add_events(events_between(self.events, 0, tick))
        earlier.notices = [notice for notice in self.notices if notice.tick <= tick]
        earlier.tracks = {name: track.up_to(tick) for name, track in self.tracks.items() if track.first_tick <= tick}
        return earlier

    def _add_events(self, events: list[Event]) -> None:
        self.events.extend(events)
        for event in events:
            self.events_of.setdefault(event.subject, []).append(event)


def event_index(events: list[Event], tick: float) -> int:
    """Of the first event in that tick or later."""
    return bisect_left(events, tick, key=lambda event: event.tick)


def events_between(events: list[Event], first: int, last: int) -> list[Event]:
    return events[event_index(events, first) : event_index(events, last + 1)]
