"""Vectors, boxes, cells and directions. Axes are numbered X = 0, Y = 1, Z = 2."""

import math
from collections.abc import Callable
from typing import Final, NamedTuple

from sandbox.physics.core.java import f32
from sandbox.physics.core.rules import Rules

EPSILON: Final = 1e-7
AXIS_NAMES: Final = ("X", "Y", "Z")

Cell = tuple[int, int, int]
# Minimum x, y, z, then maximum x, y, z. So `box[axis]` and `box[axis + 3]` are the faces on an axis.
Box = tuple[float, float, float, float, float, float]


class Vec3(NamedTuple):
    x: float
    y: float
    z: float


ZERO: Final = Vec3(0.0, 0.0, 0.0)
# `new_tuple(Vec3, (x, y, z))` takes half as long as `Vec3(x, y, z)`, which calls a function written in Python.
new_tuple: Final[Callable[[type[Vec3], tuple[float, float, float]], Vec3]] = tuple.__new__


def along(axis: int, distance: float) -> Vec3:
    return Vec3(distance if axis == 0 else 0.0, distance if axis == 1 else 0.0, distance if axis == 2 else 0.0)


def added(a: Vec3, b: Vec3) -> Vec3:
    return new_tuple(Vec3, (a.x + b.x, a.y + b.y, a.z + b.z))


def subtracted(a: Vec3, b: Vec3) -> Vec3:
    return new_tuple(Vec3, (a.x - b.x, a.y - b.y, a.z - b.z))


def scaled(vector: Vec3, factor: float) -> Vec3:
    return Vec3(vector.x * factor, vector.y * factor, vector.z * factor)


def length_squared(vector: Vec3) -> float:
    x, y, z = vector
    return x * x + y * y + z * z


def root(value: float, rules: Rules) -> float:
    """The game's square root, which was rounded to float32 before 1.17."""
    return f32(math.sqrt(value)) if rules.float_roots else math.sqrt(value)


def normalised(vector: Vec3, rules: Rules) -> Vec3:
    x, y, z = vector
    length = root(x * x + y * y + z * z, rules)
    return ZERO if length < rules.normalise_threshold else Vec3(x / length, y / length, z / length)


def cell_of(x: float, y: float, z: float) -> Cell:
    return (math.floor(x), math.floor(y), math.floor(z))


def cell_box(cell: Cell) -> Box:
    x, y, z = cell
    return (float(x), float(y), float(z), x + 1.0, y + 1.0, z + 1.0)


def cell_centre(cell: Cell) -> Vec3:
    return Vec3(cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5)


def box_centre(box: Box) -> Vec3:
    return Vec3(box[0] + 0.5 * (box[3] - box[0]), box[1] + 0.5 * (box[4] - box[1]), box[2] + 0.5 * (box[5] - box[2]))


def shifted(box: Box, dx: float, dy: float, dz: float) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return (x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz)


def stretched(box: Box, dx: float, dy: float, dz: float) -> Box:
    """The box together with all the space that it sweeps on the way."""
    x0, y0, z0, x1, y1, z1 = box
    return (
        x0 + dx if dx < 0.0 else x0,
        y0 + dy if dy < 0.0 else y0,
        z0 + dz if dz < 0.0 else z0,
        x1 + dx if dx > 0.0 else x1,
        y1 + dy if dy > 0.0 else y1,
        z1 + dz if dz > 0.0 else z1,
    )


def grown(box: Box, dx: float, dy: float, dz: float) -> Box:
    x0, y0, z0, x1, y1, z1 = box
    return (x0 - dx, y0 - dy, z0 - dz, x1 + dx, y1 + dy, z1 + dz)


def overlaps(a: Box, b: Box) -> bool:
    """Strict: boxes that only touch do not overlap."""
    return a[0] < b[3] and a[3] > b[0] and a[1] < b[4] and a[4] > b[1] and a[2] < b[5] and a[5] > b[2]


def intersection(a: Box, b: Box) -> Box:
    return (
        max(a[0], b[0]),
        max(a[1], b[1]),
        max(a[2], b[2]),
        min(a[3], b[3]),
        min(a[4], b[4]),
        min(a[5], b[5]),
    )


def joined(a: Box, b: Box) -> Box:
    return (
        b[0] if b[0] < a[0] else a[0],  # Much quicker than `min`.
        b[1] if b[1] < a[1] else a[1],
        b[2] if b[2] < a[2] else a[2],
        b[3] if b[3] > a[3] else a[3],
        b[4] if b[4] > a[4] else a[4],
        b[5] if b[5] > a[5] else a[5],
    )


def with_extent(box: Box, axis: int, low: float, high: float) -> Box:
    """The same box on two axes, and from `low` to `high` on the third."""
    x0, y0, z0, x1, y1, z1 = box
    if axis == 0:
        return (low, y0, z0, high, y1, z1)
    return (x0, low, z0, x1, high, z1) if axis == 1 else (x0, y0, low, x1, y1, high)


class Direction:
    """One of the six faces of a cell. There are just six instances, so compare them with `is`."""

    def __init__(self, name: str, index: int, axis: int, sign: int) -> None:
        self.name = name
        self.index = index
        self.axis = axis
        self.sign = sign
        self.dx = sign if axis == 0 else 0
        self.dy = sign if axis == 1 else 0
        self.dz = sign if axis == 2 else 0

    @property
    def opposite(self) -> "Direction":
        return DIRECTIONS[self.index ^ 1]

    def step(self, cell: Cell, count: int = 1) -> Cell:
        return (cell[0] + self.dx * count, cell[1] + self.dy * count, cell[2] + self.dz * count)

    def __repr__(self) -> str:
        return self.name


DOWN: Final = Direction("down", 0, 1, -1)
UP: Final = Direction("up", 1, 1, 1)
NORTH: Final = Direction("north", 2, 2, -1)
SOUTH: Final = Direction("south", 3, 2, 1)
WEST: Final = Direction("west", 4, 0, -1)
EAST: Final = Direction("east", 5, 0, 1)
DIRECTIONS: Final[list[Direction]] = [DOWN, UP, NORTH, SOUTH, WEST, EAST]
COMPASS: Final[list[Direction]] = [NORTH, EAST, SOUTH, WEST]
DIRECTION_BY_NAME: Final = {direction.name: direction for direction in DIRECTIONS}


def direction_along(axis: int, positive: bool) -> Direction:
    return DIRECTIONS[(4, 0, 2)[axis] + positive]


class BlockHit(NamedTuple):
    point: Vec3
    face: Direction
    cell: Cell
    inside: bool  # The ray started within the block.
