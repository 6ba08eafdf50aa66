"""Which blocks and container slots have changed from one tick to the next."""

from collections.abc import Mapping
from typing import NamedTuple

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_entities import Items
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.world import World


class BlockChanges(NamedTuple):
    """Both are sorted."""

    cells: list[Cell]
    slots: list[tuple[Cell, int]]


class BlockWatcher:
    def __init__(self, blocks: BlockStore, containers: Mapping[Cell, Items]) -> None:
        self._blocks = blocks.copy()
        self._containers = dict(containers)

    def catch_up(self, blocks: BlockStore, containers: Mapping[Cell, Items]) -> BlockChanges:
        """The changes since the last call."""
        changes = BlockChanges([], [])
        if blocks.revision != self._blocks.revision:
            changes.cells.extend(blocks.differences(self._blocks))
            self._blocks = blocks.copy()
        if containers != self._containers:
            for cell in sorted(containers.keys() | self._containers.keys()):
                differing = _visible(containers.get(cell, ())) ^ _visible(self._containers.get(cell, ()))
                changes.slots.extend((cell, slot) for slot in sorted({slot for slot, _, _ in differing}))
            self._containers = dict(containers)
        return changes


def _visible(items: Items) -> set[tuple[int, str, int]]:
    return {(slot, stack.item, stack.size) for slot, stack in items}


class WorldWatcher:
    """A `BlockWatcher` for each dimension. With `from_nothing`, every block of the start counts as a change."""

    def __init__(self, world: World, from_nothing: bool = False) -> None:
        self._watchers = {
            name: BlockWatcher(BlockStore(), {}) if from_nothing else BlockWatcher(level.blocks, level.containers)
            for name, level in world.levels.items()
        }

    def catch_up(self, world: World) -> dict[str, BlockChanges]:
        levels = world.levels.items()
        return {name: self._watchers[name].catch_up(level.blocks, level.containers) for name, level in levels}
