"""What a block holds beyond its state. Each value is immutable, so copies of a world can share it."""

from typing import Any, Final, NamedTuple

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell, Direction, Vec3
from sandbox.physics.state.part import Facts, Outlook, Part


class Stack(NamedTuple):
    item: str  # Without `minecraft:`.
    size: int
    contents: str = ""  # What else tells it from a like item, as canonical JSON. Only equal stacks merge.


# A container's occupied slots, sorted by slot.
Items = tuple[tuple[int, Stack], ...]


class MovingBlock(NamedTuple):
    """`PistonBlockEntity` / `PistonMovingBlockEntity`, "block 36". It sits in its destination cell."""

    carried: BlockState
    facing: Direction
    extending: bool
    source: bool  # The piston's own head or base.
    progress: float = 0.0
    previous_progress: float = 0.0
    ticked_at: int = -1  # Game time.


def motion_of(block: MovingBlock) -> Direction:
    return block.facing if block.extending else block.facing.opposite


def offset_of(block: MovingBlock, progress: float | None = None) -> Vec3:
    """Where the carried block is, measured from its cell."""
    done = block.progress if progress is None else progress
    distance = done - 1.0 if block.extending else 1.0 - done
    return Vec3(block.facing.dx * distance, block.facing.dy * distance, block.facing.dz * distance)


class Lid(NamedTuple):
    """That of a shulker box, unless it is shut."""

    progress: float  # A float32 up to 1. The lid stands half as far out.
    opening: bool


class BlockEntities(Part):
    def __init__(self) -> None:
        self.moving: dict[Cell, MovingBlock] = {}
        self.items: dict[Cell, Items] = {}
        self.output: dict[Cell, int] = {}  # What comparators have stored.
        self.page: dict[Cell, int] = {}  # At which a lectern's book lies open, from 1.
        self.pages: dict[Cell, int] = {}  # How many that book has.
        self.disabled_slots: dict[Cell, tuple[int, ...]] = {}  # A crafter's.
        self.lid: dict[Cell, Lid] = {}
        self.tickers: dict[Cell, None] = {}  # Moving blocks, hoppers and lids, in ticking order.

    def tables(self) -> dict[str, dict[Cell, Any]]:
        """Each kind of content, by the name that its writes have in a trace."""
        return {name: getattr(self, name) for name in TABLE_NAMES}

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        assert isinstance(like, BlockEntities)
        facts: Facts = {} if list(self.tickers) == list(like.tickers) else {(None, "tickers"): list(self.tickers)}
        for (name, mine), theirs in zip(self.tables().items(), like.tables().values(), strict=True):
            if mine != theirs:
                cells = sorted([cell for cell in mine | theirs if mine.get(cell) != theirs.get(cell)])
                facts.update({(cell, name): mine.get(cell) for cell in cells})
        for cell, block in self.moving.items():  # Its time matters only within the tick.
            facts[cell, "moving"] = block._replace(ticked_at=int(block.ticked_at == outlook.now))
        return facts


TABLE_NAMES: Final = [name for name in BlockEntities().attributes() if name != "tickers"]
