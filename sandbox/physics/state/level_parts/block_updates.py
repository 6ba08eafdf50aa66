"""The seam between entity physics and redstone."""

from typing import TYPE_CHECKING, Final

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import Box, Cell, Direction, Vec3
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.part import Part

if TYPE_CHECKING:
    from sandbox.physics.state.entity import Entity
    from sandbox.physics.state.level import Level

# The flags of the game's `setBlockState`.
NOTIFY_NEIGHBOURS: Final = 1
NOTIFY_CLIENTS: Final = 2
NOTIFY_ALL: Final = 3
NO_REDRAW: Final = 4
KEEP_SHAPES: Final = 16
NO_DROPS: Final = 32
MOVED: Final = 64


class BlockUpdates(Part):
    """How blocks react to what happens around them. This base is a world in which none does."""

    def set_block(self, level: "Level", cell: Cell, state: BlockState, flags: int = NOTIFY_ALL) -> None:
        level.store_block(cell, state)

    def break_block(self, level: "Level", cell: Cell) -> None:
        """Remove a block, leaving the water that it held."""
        state = level.blocks.at(cell)
        self.drop_block(level, cell, state)
        self.set_block(level, cell, block_state("water") if state.flag("waterlogged") else AIR)

    def drop_block(self, level: "Level", cell: Cell, state: BlockState) -> None:
        """Drop a broken block as an item."""

    def fit(self, level: "Level", cell: Cell, state: BlockState) -> BlockState:
        """The state that a block would take among the neighbours of a cell."""
        return state

    def update_block(self, level: "Level", cell: Cell) -> None:
        """One neighbour update."""

    def update_around(self, level: "Level", cell: Cell, sender: BlockState) -> None:
        """A neighbour update for each of the six neighbours."""

    def update_shapes_around(self, level: "Level", cell: Cell, state: BlockState) -> None:
        """Tell the six neighbours that the cell now holds `state`."""

    def update_diagonals(self, level: "Level", cell: Cell, state: BlockState) -> None:
        """The shape updates that dust sends up and down steps."""

    def run_removal_hook(self, level: "Level", cell: Cell, state: BlockState) -> None:
        """What a block does as it goes, for one that was removed with flags that silence it."""

    def use(self, level: "Level", cell: Cell) -> None:
        level.warn("Using the block at {cell} does nothing, because block updates are off.", cell=cell)

    def run_scheduled_ticks(self, level: "Level") -> None:
        """The phase before block events."""

    def run_block_events(self, level: "Level") -> None:
        """After the strokes that actions asked for."""

    def resting_hoppers(self, level: "Level") -> set[Cell]:
        """Those whose tick would do nothing. The set shrinks while the block entities tick."""
        return set()

    def tick_block_entity(self, level: "Level", cell: Cell) -> None:
        """One of the `tickers` that is not a moving block."""

    def is_triggered(self, level: "Level", entity: "Entity", cell: Cell, start: Box, end: Box) -> bool:
        """Block contact with a plate, string or the like, while the entity's box went from `start` to `end`."""
        return False

    def trigger(self, level: "Level", entity: "Entity", cell: Cell) -> None:
        """If so."""

    def turn_page(self, level: "Level", cell: Cell, page: int) -> None:
        self.use(level, cell)

    def update_comparators(self, level: "Level", cell: Cell) -> None:
        """What they read in this cell may have changed."""

    def drop_stacks(self, level: "Level", pos: Vec3, stacks: list[Stack]) -> None:
        """What a destroyed entity leaves."""

    def cart_collects(self, level: "Level", cart: "Entity") -> None:
        """A hopper cart's turn to take an item."""

    def holds_a_frame(self, level: "Level", frame: "Entity") -> bool:
        return True

    def projectile_hit(self, level: "Level", entity: "Entity", cell: Cell, face: Direction, point: Vec3) -> None:
        """A projectile has hit the block."""

    def feels_wind(self, state: BlockState) -> bool:
        return False

    def wind_touched(self, level: "Level", cell: Cell) -> None:
        """A wind charge's burst has reached a block that `feels_wind`."""
