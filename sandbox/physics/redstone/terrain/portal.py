"""A Nether portal's blocks: lit by fire, and gone once their frame is not whole."""

from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.dimensions import NETHER, OVERWORLD
from sandbox.physics.core.geometry import Direction
from sandbox.physics.gameplay.dimensions.openings import PORTAL, Rectangle, box_of, cells_of, opening_around, sideways
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.terrain.followers import Follower
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, NOTIFY_CLIENTS
from sandbox.physics.steps.travel_steps import PortalLit

_SILENT: Final = NOTIFY_CLIENTS | KEEP_SHAPES


def unlit_opening(site: Site) -> Rectangle | None:
    """The one that fire in this cell would light. One along X wins."""
    blocks = site.level.blocks
    for axis in "xz" if site.level.dimension in (OVERWORLD, NETHER) else "":
        opening = opening_around(blocks, site.cell, axis)
        if opening is not None and not any(blocks.at(cell).name == PORTAL for cell in cells_of(opening)):
            return opening
    return None


def light_portal(site: Site) -> None:
    opening = unlit_opening(site)
    if opening is None:
        return
    portal, tracer = block_state(PORTAL, {"axis": opening.axis}), site.level.tracer
    for cell in cells_of(opening):
        site.circuit.site(cell).set(portal, _SILENT)
    if tracer:
        site.circuit.journal.note(tracer, site.cell, PortalLit(box_of(opening), opening.axis))


class Fire(Follower):
    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            light_portal(site)


class Portal(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_shapes = True

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        axis, blocks = self.state.properties["axis"], site.level.blocks
        if side.axis not in (1, sideways(axis).axis) or neighbour.name == PORTAL:
            return self.state
        opening = opening_around(blocks, site.cell, axis)
        is_whole = opening is not None and all(blocks.at(cell).name == PORTAL for cell in cells_of(opening))
        return self.state if is_whole else AIR
