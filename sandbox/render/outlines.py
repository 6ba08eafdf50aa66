"""The boxes by which a block is picked and outlined, in its cell's coordinates."""

from functools import lru_cache

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Box, Cell, intersection, shifted
from sandbox.physics.core.rules import Rules
from sandbox.physics.state.level_parts.block_entities import MovingBlock, offset_of
from sandbox.render.mesh import COVERAGE, Mesh
from sandbox.render.models import block_mesh, shape_at
from sandbox.render.models.looks import OWN_LOOK
from sandbox.render.tiles.pixels import OPAQUE
from sandbox.render.vertices import are_translucent

_CELL: Box = (0.0, 0.0, 0.0, 1.0, 1.0, 1.0)


def _extent(mesh: Mesh) -> Box:
    x0, y0, z0, x1, y1, z1 = (value / 16.0 for value in mesh.bounds)
    return (x0, y0, z0, x1, max(y1, y0 + 1 / 16), z1)


@lru_cache(maxsize=4096)
def _drawn_extent(state: BlockState, rules: Rules) -> list[Box]:
    if state.name == state.fluid:
        return [(0.0, 0.0, 0.0, 1.0, state.fluid_amount / 9.0, 1.0)]
    mesh = block_mesh(state, rules)
    return [intersection(_extent(mesh), _CELL)] if len(mesh) else []


def outline_at(state: BlockState, cell: Cell, rules: Rules) -> list[Box]:
    """Its collision shape or, if it has none, the extent of what is drawn."""
    return shape_at(state, cell, rules).pieces or _drawn_extent(state, rules)


def moving_outline(block: MovingBlock, rules: Rules) -> list[Box]:
    if block.source and not block.extending:
        return [_extent(OWN_LOOK.moving_mesh(block, rules))]
    return [shifted(box, *offset_of(block)) for box in outline_at(block.carried, (0, 0, 0), rules)]


@lru_cache(maxsize=4096)
def is_see_through(state: BlockState, rules: Rules) -> bool:
    quads = block_mesh(state, rules).quads
    return bool(((quads[:, 0, COVERAGE] != OPAQUE) | are_translucent(quads)).all())
