"""What each block state looks like."""

from sandbox.physics.blocks.block_entities import MovingBlock, offset_of
from sandbox.physics.blocks.state import BlockState
from sandbox.physics.rules import Rules
from sandbox.render.mesh import NOTHING, Mesh, Skin, cuboid, merged


def block_mesh(state: BlockState, rules: Rules) -> Mesh:
    return merged(cuboid([v * 16 for v in piece], Skin("smooth", state.type.map_color)) for piece in state.shape.pieces)


def fluid_mesh(fluid: str, amount: int) -> Mesh:
    return NOTHING


def moving_mesh(block: MovingBlock, rules: Rules) -> Mesh:
    return block_mesh(block.carried, rules).moved(*(16 * v for v in offset_of(block)))
