"""What is kept of every tick, for trails, plots, tables and the timeline's marks."""

from array import array
from typing import TYPE_CHECKING

from sandbox.physics.geometry import Vec3
from sandbox.physics.notices import Event, Notice

if TYPE_CHECKING:
    from sandbox.physics.world import World

# The numbers kept of every entity. Flags are 0 or 1, and a field that an entity lacks is NaN.
SERIES = (
    "pos.x", "pos.y", "pos.z", "vel.x", "vel.y", "vel.z",
    "piston_movement_delta.x", "piston_movement_delta.y", "piston_movement_delta.z",
    "yaw", "pitch", "on_ground", "horizontal_collision", "vertical_collision", "fall_distance",
    "water_depth", "health", "fuse",
)  # fmt: skip
_WIDTH = len(SERIES)
_ABSENT = float("nan")


class Track:
    """One entity's numbers, a row of `SERIES` for each tick from `first_tick` to `last_tick`."""

    def __init__(self, entity_type: str, first_tick: int) -> None:
        self.type = entity_type
        self.first_tick = first_tick
        self.values = array("d")

    @property
    def last_tick(self) -> int:
        return self.first_tick + len(self.values) // _WIDTH - 1

    def series(self, name: str) -> "array[float]":
        return self.values[SERIES.index(name) :: _WIDTH]

    def row(self, tick: int) -> dict[str, float]:
        start = (tick - self.first_tick) * _WIDTH
        return dict(zip(SERIES, self.values[start : start + _WIDTH], strict=True))

    def pos(self, tick: int) -> Vec3:
        start = (tick - self.first_tick) * _WIDTH
        return Vec3(*self.values[start : start + 3])


class History:
    def __init__(self) -> None:
        self.tracks: dict[str, Track] = {}
        self.events: list[Event] = []  # In order.
        self.notices: list[Notice] = []

    def record(self, world: "World") -> None:
        for entity in world.entities.values():
            track = self.tracks.get(entity.id)
            if track is None or track.last_tick != world.time - 1:
                track = self.tracks[entity.id] = Track(entity.kind.name, world.time)
            track.values.extend(
                (
                    entity.x, entity.y, entity.z, entity.vx, entity.vy, entity.vz, *entity.piston_movement_delta,
                    entity.yaw, entity.pitch, entity.on_ground, entity.horizontal_collision,
                    entity.vertical_collision, entity.fall_distance, entity.water_depth,
                    getattr(entity, "health", _ABSENT), getattr(entity, "fuse", _ABSENT),
                )
            )  # fmt: skip
        self.events.extend(world.events)
        self.notices.extend(world.notices[len(self.notices) :])

    def up_to(self, tick: int) -> "History":
        earlier = History()
        earlier.events = [event for event in self.events if event.tick <= tick]
        earlier.notices = [notice for notice in self.notices if notice.tick <= tick]
        for entity_id, track in self.tracks.items():
            if track.first_tick <= tick:
                kept = earlier.tracks[entity_id] = Track(track.type, track.first_tick)
                kept.values = track.values[: (tick + 1 - track.first_tick) * _WIDTH]
        return earlier
