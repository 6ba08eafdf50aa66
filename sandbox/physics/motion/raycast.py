"""Segments against boxes and blocks (`BlockView.raycast` / `BlockGetter.clip`)."""

from collections.abc import Iterator
from math import floor
from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import (
    DIRECTIONS,
    EPSILON,
    BlockHit,
    Box,
    Cell,
    Direction,
    Vec3,
    cell_of,
    direction_along,
    length_squared,
    shifted,
    subtracted,
)
from sandbox.physics.core.grid_walk import GridWalk
from sandbox.physics.core.shape import CUBE, Shape, in_sixteenths
from sandbox.physics.motion.collision_shapes import collision_shape
from sandbox.physics.motion.fluids import fluid_height
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level

TRACED_CELLS: Final = 256
_LONG_RAY_SQUARED: Final = 32.0 * 32.0
_SHORT_RAY: Final = 4.0
_MARGIN: Final = 1e-5  # More than the game adds to a short segment.
_WHOLE: Final = [(0.0, 1.0)]
# Where these are hit first, they decide the face of a hit but not its point.
_CAULDRON_HOLLOW: Final = in_sixteenths((2, 4, 2, 14, 16, 14))
_INTERACTION_SHAPES: Final = {
    "hopper": in_sixteenths((2, 11, 2, 14, 16, 14)),
    "composter": CUBE,
    **{f"{filling}cauldron": _CAULDRON_HOLLOW for filling in ("", "water_", "lava_", "powder_snow_")},
}


def clip_box(box: Box, start: Vec3, travel: Vec3, best: float = 1.0) -> tuple[float, Direction] | None:
    """The fraction and face at which a segment enters a box. Every test is strict, and there is no inside case."""
    entry: tuple[float, Direction] | None = None
    for axis in range(3):
        distance = travel[axis]
        if -EPSILON <= distance <= EPSILON:
            continue
        fraction = (box[axis if distance > 0.0 else axis + 3] - start[axis]) / distance
        if 0.0 < fraction < best:
            u, v = (axis + 1) % 3, (axis + 2) % 3
            at_u, at_v = start[u] + fraction * travel[u], start[v] + fraction * travel[v]
            if box[u] - EPSILON < at_u < box[u + 3] + EPSILON and box[v] - EPSILON < at_v < box[v + 3] + EPSILON:
                best, entry = fraction, (fraction, direction_along(axis, distance < 0.0))
    return entry


def point_along(start: Vec3, travel: Vec3, fraction: float) -> Vec3:
    return Vec3(start.x + fraction * travel.x, start.y + fraction * travel.y, start.z + fraction * travel.z)


def clip_shape(shape: Shape, cell: Cell, start: Vec3, travel: Vec3) -> BlockHit | None:
    if shape.is_empty or length_squared(travel) < 1e-7:
        return None
    x, y, z = cell
    probe = point_along(start, travel, 0.001)
    if shape.contains(probe.x - x, probe.y - y, probe.z - z):
        heading = max(DIRECTIONS, key=lambda direction: travel[direction.axis] * direction.sign)
        return BlockHit(probe, heading.opposite, cell, True)
    nearest: tuple[float, Direction] | None = None
    for piece in shape.pieces:
        nearest = clip_box(shifted(piece, x, y, z), start, travel, nearest[0] if nearest else 1.0) or nearest
    return BlockHit(point_along(start, travel, nearest[0]), nearest[1], cell, False) if nearest else None


def is_in_the_open(level: Level, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> bool:
    """Whether a segment is short and has no block near it, which saves walking along it."""
    if x0 > x1:
        x0, x1 = x1, x0
    if y0 > y1:
        y0, y1 = y1, y0
    if z0 > z1:
        z0, z1 = z1, z0
    if not x1 - x0 + y1 - y0 + z1 - z0 < _SHORT_RAY:
        return False
    return not level.blocks.within(
        floor(x0 - _MARGIN), floor(y0 - _MARGIN), floor(z0 - _MARGIN),
        floor(x1 + _MARGIN), floor(y1 + _MARGIN), floor(z1 + _MARGIN),
    )  # fmt: skip


def raycast(
    level: Level, start: Vec3, end: Vec3, entity: Entity | None, visited: list[Cell] | None = None
) -> BlockHit | None:
    """The first collision shape on the way. `visited` receives the first cells that were tested."""
    if visited is None and is_in_the_open(level, start.x, start.y, start.z, end.x, end.y, end.z):
        return None
    travel = subtracted(end, start)
    for cell, state in blocks_along(level, start, end, visited):
        hit = clip_shape(collision_shape(level, state, cell, entity), cell, start, travel)
        if hit is None:
            continue
        if state.name in _INTERACTION_SHAPES:
            opening = clip_shape(_INTERACTION_SHAPES[state.name], cell, start, travel)
            if opening and length_squared(subtracted(opening.point, start)) < length_squared(
                subtracted(hit.point, start)
            ):
                return hit._replace(face=opening.face)
        return hit
    return None


def crosses_fall_reset(level: Level, start: Vec3, end: Vec3) -> bool:
    travel = subtracted(end, start)
    for cell, state in blocks_along(level, start, end, None):
        if "fall_damage_resetting" in state.type.tags or state.type.climbable:
            shape = CUBE
        elif state.fluid == "water":
            shape = Shape([(0.0, 0.0, 0.0, 1.0, fluid_height(level, cell, state), 1.0)])
        else:
            continue
        if clip_shape(shape, cell, start, travel):
            return True
    return False


def blocks_along(level: Level, start: Vec3, end: Vec3, visited: list[Cell] | None) -> Iterator[tuple[Cell, BlockState]]:
    """The blocks other than air in the cells that the segment visits."""
    if start == end:
        return
    # For choosing cells only, the game lengthens the segment by 1e-7 of itself at both ends.
    first = point_along(start, subtracted(end, start), -EPSILON)
    travel = subtracted(point_along(end, subtracted(start, end), -EPSILON), first)
    stretches = _stretches_near_blocks(level, first, travel) if length_squared(travel) > _LONG_RAY_SQUARED else _WHOLE
    if visited is not None:  # The first cells are shown, empty or not.
        stretches = [(0.0, TRACED_CELLS / max(abs(travel.x), abs(travel.y), abs(travel.z))), *stretches]
    walk, blocks = GridWalk(first, travel), level.blocks
    for enters, leaves in stretches:
        if walk.entered_at < enters:
            walk.skip_to(enters)
        while walk.entered_at <= leaves:
            if visited is not None and len(visited) < TRACED_CELLS:
                visited.append((walk.x, walk.y, walk.z))
            state = blocks.get(walk.x, walk.y, walk.z)
            if not state.is_air:
                yield (walk.x, walk.y, walk.z), state
            if not walk.advance():
                return


def _stretches_near_blocks(level: Level, start: Vec3, travel: Vec3) -> list[tuple[float, float]]:
    """The fractions of a segment between which it is near a stored section, so that empty space costs nothing."""
    end = point_along(start, travel, 1.0)
    low = cell_of(min(start.x, end.x) - 1.0, min(start.y, end.y) - 1.0, min(start.z, end.z) - 1.0)
    high = cell_of(max(start.x, end.x) + 1.0, max(start.y, end.y) + 1.0, max(start.z, end.z) + 1.0)
    stretches: list[tuple[float, float]] = []
    for section in level.blocks.sections_in(low, high):
        enters, leaves = 0.0, 1.0
        for axis in range(3):
            if travel[axis] != 0.0:
                near = (section[axis] * 16 - 1 - start[axis]) / travel[axis]
                far = (section[axis] * 16 + 17 - start[axis]) / travel[axis]
                if near > far:
                    near, far = far, near
                enters, leaves = near if near > enters else enters, far if far < leaves else leaves
        if enters <= leaves:
            stretches.append((enters, leaves))
    return sorted(stretches)
