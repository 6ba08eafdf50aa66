"""Every change of a block in a run, even those that are undone within their tick."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.setup import Setup
from sandbox.physics.state.trace import Write
from sandbox.physics.tick.action_phase import actions_by_tick
from sandbox.physics.tick.phases import run_tick, start_world


class Switch(NamedTuple):
    tick: int
    before: BlockState
    after: BlockState  # The same, for a shulker box that opens or shuts.


class Activity:
    """Of the scene's own dimension."""

    def __init__(self, setup: Setup) -> None:
        self.world = start_world(setup)
        self.changes: dict[Cell, list[Switch]] = {}
        if 0 in actions_by_tick(setup):
            before, after = start_world(replace(setup, actions=())).home.blocks, self.world.home.blocks
            self.changes = {cell: [Switch(0, before.at(cell), after.at(cell))] for cell in before.differences(after)}

    def reach(self, tick: int) -> Generator[float, None, None]:
        """Yields its progress."""
        while self.world.time < tick:
            writes: list[Write] = []
            self.world.home.block_writes = writes
            run_tick(self.world)
            for cell, field, before, after in writes:
                if field == "block" and isinstance(cell, tuple):
                    self.changes.setdefault(cell, []).append(Switch(self.world.time, before, after))
                elif (
                    field == "lid"
                    and isinstance(cell, tuple)
                    and after
                    and after.opening != (before and before.opening)
                ):
                    box = self.world.home.blocks.at(cell)
                    self.changes.setdefault(cell, []).append(Switch(self.world.time, box, box))
            yield self.world.time / tick

    def between(self, cell: Cell, first: int, last: int) -> list[Switch]:
        return [switch for switch in self.changes.get(cell, ()) if first <= switch.tick <= last]
