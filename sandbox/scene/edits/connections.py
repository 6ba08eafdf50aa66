"""Joining fences, panes, walls and redstone dust to their neighbours, since loading a scene updates nothing."""

from collections.abc import Mapping
from itertools import product

from sandbox.physics.blocks.state import BlockState
from sandbox.physics.blocks.store import BlockStore
from sandbox.physics.geometry import COMPASS, DOWN, UP, Cell, Direction

_NEVER_JOINED = ("leaves", "barrier", "pumpkin", "jack_o_lantern", "melon", "shulker_box")
_POWER_SOURCES = (
    "lever", "_button", "_pressure_plate", "redstone_torch", "redstone_wall_torch", "redstone_block", "comparator",
    "daylight_detector", "detector_rail", "tripwire_hook", "trapped_chest", "target", "lectern", "sculk_sensor",
    "lightning_rod", "jukebox",
)  # fmt: skip


def connections_after(blocks: BlockStore, changes: Mapping[Cell, BlockState]) -> dict[Cell, BlockState]:
    """The new states of the changed blocks and their neighbours, where they join differently."""
    after = blocks.copy()
    for cell, state in changes.items():
        after.put(cell, state)
    near = {(x + dx, y + dy, z + dz) for x, y, z in changes for dx, dy, dz in product((-1, 0, 1), repeat=3)}
    joined = {}
    for cell in sorted(cell for cell in near if _family(after.at(cell))):
        state = _joined(after, cell)
        # A neighbour keeps a shape that it was given by hand, unless this edit bears on it.
        if cell in changes or state is not _joined(blocks, cell):
            joined[cell] = state
    return joined


def _family(state: BlockState) -> str:
    if state.type.inert or "north" not in state.properties:
        return ""
    if "fences" in state.type.tags:
        return "brick fence" if state.name == "nether_brick_fence" else "fence"
    if "walls" in state.type.tags:
        return "wall"
    return "pane" if state.name.endswith(("_pane", "_bars")) else "dust" if state.name == "redstone_wire" else ""


def _joined(blocks: BlockStore, cell: Cell) -> BlockState:
    state = blocks.at(cell)
    family = _family(state)
    if family == "dust":
        return _joined_dust(blocks, cell)
    sides = [side for side in COMPASS if _joins(family, blocks.at(side.step(cell)), side)]
    if family != "wall":
        return _with_sides(state, {side: str(side in sides).lower() for side in COMPASS})
    height = "tall" if blocks.at(UP.step(cell)).shape.has_full_face(DOWN) else "low"
    straight = bool(sides) and all(side.opposite in sides for side in sides)
    return _with_sides(state, {side: height if side in sides else "none" for side in COMPASS}).with_value(
        "up", not straight
    )


def _joins(family: str, neighbour: BlockState, side: Direction) -> bool:
    if "fence_gates" in neighbour.type.tags:
        return family != "pane" and neighbour.facing.axis != side.axis
    if other := _family(neighbour):
        return other == family or {family, other} == {"wall", "pane"}
    return neighbour.shape.has_full_face(side.opposite) and not neighbour.name.endswith(_NEVER_JOINED)


def _joined_dust(blocks: BlockStore, cell: Cell) -> BlockState:
    sides = {side: _dust_side(blocks, cell, side) for side in COMPASS}
    axes = {side.axis for side in COMPASS if sides[side] != "none"}
    # With nothing across it, dust runs straight through; alone, it is a cross.
    reaching = {side: "side" for side in COMPASS if sides[side] == "none" and axes <= {side.axis}}
    return _with_sides(blocks.at(cell), sides | reaching)


def _dust_side(blocks: BlockStore, cell: Cell, side: Direction) -> str:
    beside = side.step(cell)
    neighbour = blocks.at(beside)
    if _family(blocks.at(UP.step(beside))) == "dust" and not blocks.at(UP.step(cell)).conducts:
        return "up" if neighbour.shape.has_full_face(side.opposite) else "side"
    joins = (
        _family(neighbour) == "dust"
        or neighbour.name.endswith(_POWER_SOURCES)
        or (neighbour.name == "repeater" and neighbour.facing.axis == side.axis)
        or (neighbour.name == "observer" and neighbour.facing is side)
        or (not neighbour.conducts and _family(blocks.at(DOWN.step(beside))) == "dust")
    )
    return "side" if joins else "none"


def _with_sides(state: BlockState, values: Mapping[Direction, str]) -> BlockState:
    for side, value in values.items():
        state = state.with_value(side.name, value)
    return state
