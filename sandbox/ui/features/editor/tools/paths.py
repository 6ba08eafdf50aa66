"""The path that an entity will take, shown while it is being placed or aimed."""

import time
from collections.abc import Iterator

from sandbox.analysis.marks import LineMark, Mark, PointMark
from sandbox.physics.geometry import Vec3
from sandbox.text import point, tr
from sandbox.ui.state import ViewerState

PATH_TICKS = 300
_SECONDS_A_FRAME = 0.02


def path_marks(state: ViewerState, entity_id: str, first_tick: int, start: Vec3 | None = None) -> Iterator[Mark]:
    """It looks past the end of a short run, a slice in each frame."""
    timeline, deadline = state.timeline, time.perf_counter() + _SECONDS_A_FRAME
    last_tick = first_tick + PATH_TICKS
    while timeline.reached < last_tick:
        track = timeline.history.tracks.get(entity_id)
        if timeline.reached > first_tick and not (track and track.has(timeline.reached)):
            break
        if time.perf_counter() > deadline:
            state.request_frames()
            break
        timeline.advance()
    track = timeline.history.tracks.get(entity_id)
    if track is None:
        return
    points, end_tick = [start] if start else [], track.first_tick
    for tick in range(track.first_tick, min(track.last_tick, last_tick) + 1):
        if (pos := track.pos(tick)) not in points[-1:]:
            points.append(pos)
            end_tick = tick
    if len(points) > 1:
        yield LineMark(tuple(points), "ray", dotted_points=True)
        yield PointMark(points[-1], "ray", tr("tick {tick}: {pos}", tick=end_tick, pos=point(points[-1], 3)))
