"""Where a portal leads: the search for the exit, and an entity's place in it."""

from typing import Final, NamedTuple

from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.dimensions import NETHER
from sandbox.physics.core.geometry import Box, Cell, Vec3, cell_of, grown, length_squared, subtracted
from sandbox.physics.core.java import clamp, f32
from sandbox.physics.core.rules import Rules
from sandbox.physics.gameplay.dimensions.openings import PORTAL, Rectangle
from sandbox.physics.motion.colliders import block_colliders, pieces_of
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_store import BlockStore

_LAST_BEFORE_BORDER: Final = 29_999_983.0
_LARGEST_NUDGED: Final = 4.0


class Place(NamedTuple):
    """In a portal: `along` and `up` are shares of the room that the entity has, and `across` is in blocks."""

    along: float
    up: float
    across: float


def scaled_target(entity: Entity, destination: str) -> Cell:
    scale = 0.125 if destination == NETHER else 8.0
    x, z = (clamp(value * scale, -_LAST_BEFORE_BORDER - 1.0, _LAST_BEFORE_BORDER) for value in (entity.x, entity.z))
    return cell_of(x, entity.y, z)


def search_radius(destination: str, rules: Rules) -> int:
    return 16 if destination == NETHER and rules.portals_keep_place else 128


def exit_rank(cell: Cell, target: Cell, rules: Rules) -> tuple[float, int]:
    """The squared distance, then the height. The least wins."""
    shift = 0.5 if rules.exit_measured_to_centre else 0.0
    x, y, z = cell[0] + shift - target[0], cell[1] + shift - target[1], cell[2] + shift - target[2]
    return (x * x + y * y + z * z, cell[1])


def portal_cells_near(blocks: BlockStore, target: Cell, radius: int, rules: Rules) -> list[Cell]:
    """At any height, the best exit first."""
    wanted = [block_state(PORTAL, {"axis": axis}).id for axis in "xz"]
    x0, z0, x1, z1 = target[0] - radius, target[2] - radius, target[0] + radius, target[2] + radius
    found: list[Cell] = []
    for key in blocks.sections:
        if x0 >> 4 <= key[0] <= x1 >> 4 and z0 >> 4 <= key[2] <= z1 >> 4:
            for state_id in wanted:
                found += blocks.cells_holding(key, state_id)
    near = [cell for cell in found if x0 <= cell[0] <= x1 and z0 <= cell[2] <= z1]
    return sorted(near, key=lambda cell: (exit_rank(cell, target, rules), cell))


def place_in(portal: Rectangle, entity: Entity, rules: Rules) -> Place:
    """`entityPosInPortal` / `getRelativePosition`."""
    a, b = (0, 2) if portal.axis == "x" else (2, 0)
    room, headroom, pos = portal.width - entity.width, portal.height - entity.height, entity.pos
    edge = portal.corner[a] + entity.width / 2.0
    if rules.float_portal_edge:
        edge = f32(f32(float(portal.corner[a])) + entity.width / 2.0)
    along = clamp((pos[a] - edge) / room, 0.0, 1.0) if room > 0.0 else 0.5
    up = clamp((pos.y - portal.corner[1]) / headroom, 0.0, 1.0) if headroom > 0.0 else 0.0
    is_centred = entity.living or entity.kind.traits.on_rails or entity.kind.traits.floats
    return Place(along, up, 0.0 if is_centred else pos[b] - (portal.corner[b] + 0.5))


def position_in(portal: Rectangle, entity: Entity, place: Place) -> Vec3:
    along = entity.width / 2.0 + (portal.width - entity.width) * place.along
    up, across = (portal.height - entity.height) * place.up, 0.5 + place.across
    x, y, z = portal.corner
    return Vec3(x + along, y + up, z + across) if portal.axis == "x" else Vec3(x + across, y + up, z + along)


def free_position(level: Level, entity: Entity, pos: Vec3) -> Vec3:
    """`findOpenPosition` / `findCollisionFreePosition`: the nearest, up to half its width aside and 1 up."""
    width, height = entity.width, entity.height
    if width > _LARGEST_NUDGED or height > _LARGEST_NUDGED:
        return pos
    half, centre = width / 2.0, Vec3(pos.x, pos.y + height / 2.0, pos.z)
    room = grown((pos.x - half, centre.y, pos.z - half, pos.x + half, centre.y + 1.0, pos.z + half), 1e-6, 1e-6, 1e-6)
    shapes = pieces_of(block_colliders(level, entity, grown(room, width, height, width)))
    taken = [grown(shape, half, height / 2.0, half) for shape in shapes]
    xs, ys, zs = [_spans(room, taken, axis) for axis in range(3)]
    free = [
        Vec3(clamp(centre.x, x0, x1), clamp(centre.y, y0, y1), clamp(centre.z, z0, z1))
        for x0, x1 in xs
        for y0, y1 in ys
        for z0, z1 in zs
        if not any(b[0] < x1 and b[3] > x0 and b[1] < y1 and b[4] > y0 and b[2] < z1 and b[5] > z0 for b in taken)
    ]
    if not free:
        return pos
    nearest = min(free, key=lambda point: length_squared(subtracted(point, centre)))
    return Vec3(nearest.x, nearest.y - height / 2.0, nearest.z)


def _spans(room: Box, taken: list[Box], axis: int) -> list[tuple[float, float]]:
    """The room's extent on an axis, cut at every face inside it."""
    low, high = room[axis], room[axis + 3]
    cuts = sorted({low, high, *[face for box in taken for face in (box[axis], box[axis + 3]) if low < face < high]})
    return [(cuts[index], cuts[index + 1]) for index in range(len(cuts) - 1)]
