"""The ways of drawing blocks: our own models, bare collision shapes, or in `textures` those of the user's game."""

from typing import Final, NamedTuple

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import Cell, scaled
from sandbox.physics.core.rules import Rules
from sandbox.physics.state.level_parts.block_entities import MovingBlock, offset_of
from sandbox.render.atlas import Atlas
from sandbox.render.mesh import Mesh, Skin
from sandbox.render.models import block_mesh, fluid_mesh, piston_models, shape_at
from sandbox.render.models.block_materials import color_of_block
from sandbox.render.models.registry import shaped

_NO_COLLISION: Final = (1.0, 1.0, 1.0, 0.22)


class Look:
    """Our own models. A look is compared by identity, and keeps the pictures that its quads address."""

    follows_shapes = True  # What is drawn is close to what entities collide with.

    def __init__(self) -> None:
        self.atlas = Atlas()

    @property
    def warnings(self) -> list[str]:
        """About the blocks drawn so far."""
        return []

    def block_mesh(self, state: BlockState, rules: Rules, cell: Cell = (0, 0, 0)) -> Mesh:
        return block_mesh(state, rules, cell)

    def lone_mesh(self, state: BlockState, rules: Rules, cell: Cell = (0, 0, 0)) -> Mesh:
        """With its fluid, as it looks with nothing beside it."""
        mesh = self.block_mesh(state, rules, cell)
        return mesh + fluid_mesh(state.fluid, state.fluid_amount) if state.fluid else mesh

    def moving_mesh(self, block: MovingBlock, rules: Rules) -> Mesh:
        """Measured from its cell."""
        offset = scaled(offset_of(block), 16.0)
        if not block.source:
            return self.block_mesh(block.carried, rules).moved(*offset)
        sticky = block.carried.name == "sticky_piston" or block.carried.properties.get("type") == "sticky"
        head, base = self._piston_parts(block, sticky, block.progress if block.extending else 1 - block.progress, rules)
        return head.moved(*offset) if block.extending else head.moved(*offset) + base

    def _piston_parts(self, block: MovingBlock, sticky: bool, travel: float, rules: Rules) -> tuple[Mesh, Mesh]:
        """The head and the open base. The arm is cut to end at the base, however far the head has travelled."""
        return piston_models.head(block.facing, sticky, 16.0 * travel), piston_models.open_base(block.facing)


class StateLook(Look):
    """Draws a moving piston from block states. As in the game, the arm is short in the half stroke nearer the base."""

    def _piston_parts(self, block: MovingBlock, sticky: bool, travel: float, rules: Rules) -> tuple[Mesh, Mesh]:
        facing = {"facing": block.facing.name}
        arm = {"type": "sticky" if sticky else "normal", "short": "true" if travel <= 0.5 else "false"}
        base = block_state("sticky_piston" if sticky else "piston", facing | {"extended": "true"})
        return self.block_mesh(block_state("piston_head", facing | arm), rules), self.block_mesh(base, rules)


class _CollisionShapes(StateLook):
    """A block that has no shape shows faintly."""

    def block_mesh(self, state: BlockState, rules: Rules, cell: Cell = (0, 0, 0)) -> Mesh:
        shape = shape_at(state, cell, rules)
        if shape.is_empty:
            return block_mesh(state, rules, cell).tinted(_NO_COLLISION)
        return shaped(shape, Skin("edged", color_of_block(state.type), stretch=True))


OWN_LOOK: Final = Look()
COLLISION_SHAPES: Final = _CollisionShapes()


class Modeller(NamedTuple):
    """For the figures that are made of blocks."""

    look: Look
    rules: Rules

    def mesh(self, state: BlockState) -> Mesh:
        return self.look.block_mesh(state, self.rules)
