"""Joining fences, panes, walls, stairs and redstone dust to their neighbours, since loading updates nothing."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

from sandbox.formats.game_data.versions import NEWEST
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import COMPASS, Cell
from sandbox.physics.core.rules import rules_for
from sandbox.physics.state.level import Level
from sandbox.physics.state.setup import Setup
from sandbox.physics.tick.phases import start_world


def connections_after(setup: Setup, changes: Mapping[Cell, BlockState]) -> dict[Cell, BlockState]:
    """The new states of those changed blocks and their neighbours that join others."""
    rules = setup.rules if setup.rules.redstone else rules_for(NEWEST)
    # Dust with nothing under it, as on the lowest layer of a schematic, must be shaped like any other.
    rules = replace(rules, gates_lose_support_on_shape_update=False)
    before, after = (start_world(Setup(rules, blocks=setup.blocks)).home for _ in range(2))
    for cell, state in changes.items():
        after.blocks.put(cell, _as_cross(state) if state.name == "redstone_wire" else state)
    near = {(x + dx, y + dy, z + dz) for x, y, z in changes for dx, dy, dz in product((-1, 0, 1), repeat=3)}
    joined = {}
    for cell in sorted(cell for cell in near if _joins_others(after.blocks.at(cell))):
        state = _fitted(after, cell)
        # A neighbour keeps a shape that it was given by hand, unless this edit bears on it.
        if cell in changes or state is not _fitted(before, cell):
            joined[cell] = state
    return joined


def _joins_others(state: BlockState) -> bool:
    is_kin = state.name.endswith(("_fence", "_wall", "_pane", "_bars", "_stairs", "redstone_wire"))
    return is_kin and not state.type.inert


def _as_cross(dust: BlockState) -> BlockState:
    """As a player places it. A dot would stay a dot."""
    for side in () if dust.type.inert else COMPASS:
        dust = dust.with_value(side.name, "side")
    return dust


def _fitted(level: Level, cell: Cell) -> BlockState:
    """An edit never breaks a block for want of support."""
    state = level.blocks.at(cell)
    fitted = level.updates.fit(level, cell, state)
    return state if fitted.is_air else fitted
