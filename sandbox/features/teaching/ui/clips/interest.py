"""What a shot is about, as boxes that the camera should keep in view."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import Final

from sandbox.analysis.history import events_between
from sandbox.analysis.marks import BoxMark, LabelMark, LineMark
from sandbox.analysis.navigation.playback import Playhead, view_at
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.features.teaching.runs import Side
from sandbox.features.teaching.shots import Shot
from sandbox.physics.core.geometry import (
    Box,
    Vec3,
    cell_box,
    grown,
    intersection,
    joined,
    overlaps,
    shifted,
    subtracted,
)
from sandbox.physics.state.trace import Subject
from sandbox.render.bounds import block_bounds
from sandbox.ui.viewport.framing import EMPTY_WORLD, boxes_of

_REACH: Final = 4.5  # What lies farther than this from the subject does not widen a close-up.
_SMALLEST_HALF: Final = 0.9  # Of the room round the subject, so that the blocks next to it can be recognised.
_SMALL_BUILD: Final = 16.0
_FEW_BLOCKS, _SMALLEST_FLOOR = 1500, 16  # In cells.
_THICKEST_GROUND: Final = 4
_OPENING_TICKS: Final = 20
_PATH_SAMPLES, _MOST_BOXES = 24, 30


def span(boxes: list[Box]) -> float:
    whole = reduce(joined, boxes)
    return max(whole[axis + 3] - whole[axis] for axis in range(3))


def interest(shot: Shot, side: Side, last_tick: int) -> list[Box]:
    """Never empty."""
    if not shot.ticks and side.cursor.path:
        boxes = _step_boxes(side)
    elif shot.ticks and shot.ticks[0] < shot.ticks[1]:
        boxes = _run_boxes(side, int(shot.ticks[0]), math.ceil(shot.ticks[1]), last_tick)
    else:
        boxes = _resting_boxes(
            side, int(shot.ticks[0]) if shot.ticks else side.cursor.tick, last_tick, bool(shot.visit)
        )
    if not boxes:
        return [block_bounds(side.timeline.view(side.cursor).seen_from(side.dimension).blocks) or EMPTY_WORLD]
    return [*boxes, _roomy(boxes[0]), *(() if shot.passing else _annotated(shot, side))]


def _annotated(shot: Shot, side: Side) -> Iterator[Box]:
    if shot.visit and shot.visit.stop.annotations:
        notes = shot.visit.annotated(shot.sides.index(side), view_at(side.timeline, Playhead(side.cursor)))
        yield from boxes_of(notes.marks)
        yield from (ghost.entity.box for ghost in notes.apparitions)
        yield from (_roomy(_point(mark.pos), 0.4) for mark in notes.marks if isinstance(mark, LabelMark))


def journey(side: Side, first: float, last: float, subject: Subject) -> list[Box]:
    """Where an entity is from one tick to another, while it is in the side's dimension."""
    track = side.timeline.history.tracks.get(subject) if isinstance(subject, str) else None
    if track is None or not isinstance(subject, str):
        return []
    ticks: Sequence[int] = range(max(int(first), track.first_tick), min(math.ceil(last), track.last_tick) + 1)
    if side.timeline.setup.elsewhere:
        dimension = side.dimension
        ticks = [tick for tick in ticks if track.stay_at(tick)[1] == dimension]
    entity = side.timeline.view(Cursor(ticks[0])).entities.get(subject) if ticks else None
    if entity is None:
        return []
    sampled = [ticks[-1], *ticks[:: len(ticks) // _PATH_SAMPLES + 1]]
    return [shifted(entity.box, *subtracted(track.pos(tick), entity.pos)) for tick in sampled]


def _point(point: Vec3) -> Box:
    return (*point, *point)


def _roomy(box: Box, half: float = _SMALLEST_HALF) -> Box:
    x, y, z = (max(0.1, half - (box[axis + 3] - box[axis]) / 2) for axis in range(3))
    return grown(box, x, y * 0.7, z)


def _near(centre: list[Box], others: list[Box], reach: float) -> list[Box]:
    """`centre`, or if that is empty the first of the others, and what is within reach of it."""
    centre = centre or others[:1]
    if not centre:
        return []
    room = grown(reduce(joined, centre), reach, reach, reach)
    return [*centre, *(box for box in others if joined(box, room) == room)]


def _step_boxes(side: Side) -> list[Box]:
    views = [
        view_at(side.timeline, Playhead(side.cursor, fraction)).seen_from(side.dimension) for fraction in (1.0, 0.0)
    ]
    if isinstance(side.subject, str):
        subject = [view.entities[side.subject].box for view in views if side.subject in view.entities]
    else:
        subject = [cell_box(side.subject)] if side.subject else []
    marks = describe(side.node).marks
    searched = [mark.box for mark in marks if isinstance(mark, BoxMark) and mark.role in ("cell", "search")]
    lines = [_point(point) for mark in marks if isinstance(mark, LineMark) for point in mark.points]
    return _near(subject, [*boxes_of(marks), *searched, *lines], _REACH)


def _run_boxes(side: Side, first: int, last: int, last_tick: int) -> list[Box]:
    """A subject that stands still is no reason to look away from the rest."""
    subject = journey(side, first, last, side.subject)
    if len(set(subject)) > 1:
        return _near(subject, list(_activity(side, first, last)), _REACH)
    return _near(subject + _opening_boxes(side, last_tick), list(_activity(side, first, last)), _SMALL_BUILD)


def _resting_boxes(side: Side, tick: int, last_tick: int, close: bool) -> list[Box]:
    """At the end of a tick: the whole scene, or else the subject and its last few ticks."""
    opening = _opening_boxes(side, last_tick)
    whole = [*journey(side, tick, tick, side.subject), *opening]
    widest = _SMALL_BUILD / 2 if close or not opening else span(opening) + _SMALL_BUILD
    if not tick or not whole or span(whole) <= widest:
        return whole
    first = max(tick - 3, 0)
    recent = _near(journey(side, first, tick, side.subject), list(_activity(side, first, tick)), _REACH)
    return [*recent, _roomy(recent[0], 2 * _SMALLEST_HALF)] if recent else opening


def _opening_boxes(side: Side, last_tick: int) -> list[Box]:
    """Everything at the start but a wide floor, and the places where something is about to happen."""
    view, ahead = side.timeline.view(Cursor(0)).seen_from(side.dimension), min(last_tick, _OPENING_TICKS)
    side.timeline.reach(ahead)
    present = [entity.box for entity in islice(view.entities.values(), _MOST_BOXES)]
    boxes = _near(journey(side, 0, 0, side.subject), [*present, *_eventful_cells(side, 0, ahead)], _SMALL_BUILD)
    blocks = block_bounds(view.blocks)
    if not blocks or not boxes:
        return boxes or list(filter(None, [blocks]))
    boxes = [*_near(boxes, journey(side, 0, ahead, side.subject), _REACH), _roomy(boxes[0], 1.6 * _SMALLEST_HALF)]
    cells = [cell for cell, _ in islice(view.blocks.blocks(), _FEW_BLOCKS)]
    if len(cells) == _FEW_BLOCKS:
        is_flat = blocks[4] - blocks[1] <= _THICKEST_GROUND
        sections = [(x * 16, y * 16, z * 16, x * 16 + 16, y * 16 + 16, z * 16 + 16) for x, y, z in view.blocks.sections]
        return boxes if is_flat else [*boxes, *(intersection(box, blocks) for box in sections if overlaps(box, blocks))]
    is_floor = sum(cell[1] == blocks[1] for cell in cells) > _SMALLEST_FLOOR
    return _near(boxes, [cell_box(cell) for cell in cells if cell[1] > blocks[1] or not is_floor], _SMALL_BUILD)


def _activity(side: Side, first: int, last: int) -> Iterator[Box]:
    for name in islice(side.timeline.history.tracks, _MOST_BOXES):
        yield from journey(side, first, last, name)
    yield from _eventful_cells(side, first, last)


def _eventful_cells(side: Side, first: int, last: int) -> Iterator[Box]:
    events, dimension = events_between(side.timeline.history.events, first, last), side.dimension
    subjects = (event.subject for event in events if event.dimension == dimension)
    return islice((cell_box(subject) for subject in subjects if isinstance(subject, tuple)), _MOST_BOXES)
