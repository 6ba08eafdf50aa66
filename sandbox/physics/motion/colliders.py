"""Finding the shapes that can stop a box."""

from functools import lru_cache
from math import floor
from typing import Final

from sandbox.physics.core.block_state import EXCEEDS_CELL, BlockState
from sandbox.physics.core.geometry import EPSILON, Box, Cell, cell_box, grown, overlaps, shifted, stretched
from sandbox.physics.core.shape import Shape
from sandbox.physics.motion.collision_shapes import collision_shape
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_store import BlockStore

# Within a cell, the part from which no search reaches the next.
_NEAR: Final = 2.0 * EPSILON
_FAR: Final = 1.0 - _NEAR


class Collider:
    """A block's shape at its place, or a solid entity's box. `cells` are in world coordinates."""

    __slots__ = ("cells", "name", "shape", "source")

    def __init__(self, cells: list[Box], source: Cell | str, name: str, shape: Shape | None) -> None:
        self.cells = cells
        self.source = source
        self.name = name
        self.shape = shape

    def y_planes(self) -> list[float]:
        if self.shape is None or isinstance(self.source, str):
            return [self.cells[0][1], self.cells[0][4]]
        return [plane + self.source[1] for plane in self.shape.planes[1]]

    def pieces(self) -> list[Box]:
        if self.shape is None or isinstance(self.source, str):
            return self.cells
        x, y, z = self.source
        return [shifted(piece, x, y, z) for piece in self.shape.pieces]


_Candidate = tuple[Cell, BlockState, Collider | None]  # A plain cube comes with its collider.


def block_colliders(level: Level, entity: Entity | None, query: Box) -> list[Collider]:
    qx0, qy0, qz0, qx1, qy1, qz1 = query
    blocks = level.blocks
    x0, y0, z0, x1, y1, z1 = blocks.vicinity  # An entity asks about much the same place several times a tick.
    is_known = qy0 >= y0 and qy1 <= y1 and qx0 >= x0 and qx1 <= x1 and qz0 >= z0 and qz1 <= z1
    candidates: list[_Candidate] = blocks.vicinity_blocks if is_known else _search(blocks, query)
    colliders: list[Collider] = []
    for cell, state, cube in candidates:
        if cube is None:
            _add_shaped(level, entity, query, cell, state, colliders)
        else:
            x0, y0, z0, x1, y1, z1 = cube.cells[0]
            if qy0 < y1 and qy1 > y0 and qx0 < x1 and qx1 > x0 and qz0 < z1 and qz1 > z0:
                colliders.append(cube)
    return _with_lids(level, query, colliders) if level.block_entities.lid else colliders


def _search(blocks: BlockStore, query: Box) -> list[_Candidate]:
    qx0, qy0, qz0, qx1, qy1, qz1 = query
    x0, y0, z0 = floor(qx0 - EPSILON), floor(qy0 - EPSILON), floor(qz0 - EPSILON)
    x1, y1, z1 = floor(qx1 + EPSILON), floor(qy1 + EPSILON), floor(qz1 + EPSILON)
    if blocks.features & EXCEEDS_CELL:  # A fence or a moving block can reach in from the next cell.
        found = blocks.within(x0 - 1, y0 - 1, z0 - 1, x1 + 1, y1 + 1, z1 + 1)
    else:
        found = blocks.within(x0, y0, z0, x1, y1, z1)
    candidates: list[_Candidate] = []
    holds_for_parts = True  # Whether a search of a part would find the same blocks there.
    for x, y, z, state in found:
        if state.exceeds_cell:
            holds_for_parts = False
            axes_outside = (not x0 <= x <= x1) + (not y0 <= y <= y1) + (not z0 <= z <= z1)
            if axes_outside <= (2 if state.name == "moving_piston" else 1):
                candidates.append(((x, y, z), state, None))
        elif x0 <= x <= x1 and y0 <= y <= y1 and z0 <= z <= z1:
            cell, cube = (x, y, z), None
            if state.is_plain_cube:
                cube = Collider([(x + 0.0, y + 0.0, z + 0.0, x + 1.0, y + 1.0, z + 1.0)], cell, state.name, state.shape)
            candidates.append((cell, state, cube))
    if holds_for_parts:
        blocks.vicinity = (x0 + _NEAR, y0 + _NEAR, z0 + _NEAR, x1 + _FAR, y1 + _FAR, z1 + _FAR)
        blocks.vicinity_blocks = candidates
    return candidates


def _add_shaped(
    level: Level, entity: Entity | None, query: Box, cell: Cell, state: BlockState, colliders: list[Collider]
) -> None:
    shape = collision_shape(level, state, cell, entity) if state.variable_shape else state.shape
    grid = level.rules.grid_collision
    slack = EPSILON if grid and not shape.is_cube else 0.0
    x0, y0, z0, x1, y1, z1 = grown(query, -slack, -slack, -slack)
    x, y, z = cell
    for px0, py0, pz0, px1, py1, pz1 in shape.pieces:
        if py0 + y < y1 and py1 + y > y0 and px0 + x < x1 and px1 + x > x0 and pz0 + z < z1 and pz1 + z > z0:
            moving = level.moving.get(cell) if state.variable_shape else None
            name = moving.carried.name if moving else state.name
            colliders.append(Collider(_placed(shape, cell, grid), cell, name, shape))
            return


@lru_cache(maxsize=2048)
def _placed(shape: Shape, cell: Cell, grid: bool) -> list[Box]:
    return [shifted(box, cell[0], cell[1], cell[2]) for box in (shape.cells if grid else shape.pieces)]


def _with_lids(level: Level, query: Box, colliders: list[Collider]) -> list[Collider]:
    for cell, lid in level.block_entities.lid.items():
        box = level.blocks.at(cell)
        reach = 0.5 * lid.progress
        raised = stretched(cell_box(cell), box.facing.dx * reach, box.facing.dy * reach, box.facing.dz * reach)
        if overlaps(raised, query):
            colliders = [other for other in colliders if other.source != cell]
            colliders.append(Collider([raised], cell, box.name, None))
    return colliders


def entity_colliders(level: Level, entity: Entity, query: Box) -> list[Collider]:
    if not level.population.solid and not entity.kind.traits.on_rails:
        return []
    if ((query[3] - query[0]) + (query[4] - query[1]) + (query[5] - query[2])) / 3.0 < EPSILON:
        return []
    return [
        Collider([other.box], other.id, other.kind.name, None)
        for other in level.bodies_in(grown(query, EPSILON, EPSILON, EPSILON), entity)
        if entity.collides_with(level, other) and not entity.rides_with(level, other)
    ]


def is_free(level: Level, entity: Entity, box: Box) -> bool:
    """`isSpaceEmpty` / `noCollision`."""
    if block_colliders(level, entity, box):
        return False
    if not level.population.solid and not entity.kind.traits.on_rails:
        return True
    solids = entity_colliders(level, entity, box)
    return not solids or not any(overlaps(collider.cells[0], box) for collider in solids)


def pieces_of(colliders: list[Collider]) -> list[Box]:
    return [piece for collider in colliders for piece in collider.pieces()]
