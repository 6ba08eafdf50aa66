"""Before 1.13 a save held four bits a block. The game took the rest from neighbours and block entities."""

from collections.abc import Callable, Collection

from sandbox.formats.game_data.block_spellings import SIDES
from sandbox.formats.game_data.connections import connections_after
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.formats.schematics.sections import cells_where
from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import DIRECTION_BY_NAME, Cell
from sandbox.physics.core.rules import rules_for
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import Setup
from sandbox.text import tr

Completion = Callable[[BlockStore, Cell, BlockState], BlockState]

_TALL_PLANTS = ("sunflower", "lilac", "tall_grass", "large_fern", "rose_bush", "peony")
_NEVER_JOINED = ("barrier", "melon", "carved_pumpkin", "jack_o_lantern", "_leaves", "shulker_box")
_LEFT_AS_SAVED = ("chorus_plant", "fire", "red_bed", "skeleton_skull", "skeleton_wall_skull", "flower_pot")


def complete_legacy_states(
    store: BlockStore, states: Collection[BlockState], block_entities: dict[Cell, Compound], remarks: Remarks
) -> None:
    completions: dict[int, Completion] = {}
    for state in states:
        if completion := _completion_for(state):
            completions[state.id] = completion
        elif state.name in _LEFT_AS_SAVED:
            remarks.add(tr("These may differ in colour, kind or joins from the old save:"), state.name)
    saved = store.copy()
    for cell in cells_where(saved, list(completions)):
        state = saved.at(cell)
        store.put(cell, completions[state.id](saved, cell, state))
    # These take their shapes by the same rules as today.
    unchanged = [one.id for one in states if one.name.endswith(("redstone_wire", "_stairs"))]
    shaped = {cell: saved.at(cell) for cell in cells_where(saved, unchanged)}
    for cell, state in connections_after(Setup(rules_for("1.12.2"), blocks=saved), shaped).items():
        if cell in shaped:
            store.put(cell, state)
    for cell, nbt in block_entities.items():
        if (state := store.at(cell)).name == "note_block":
            state = state.with_value("note", optional(nbt, "note", int, 0) % 25)
            store.put(cell, state.with_value("powered", bool(optional(nbt, "powered", int, 0))))


def _completion_for(state: BlockState) -> Completion | None:
    if state.type.inert:
        return None
    endings: dict[tuple[str, ...], Completion] = {
        ("_fence",): _fence, ("_pane", "iron_bars"): _pane, ("_wall",): _wall, ("_door",): _door,
        ("_fence_gate",): _gate, ("tripwire",): _string,
        ("repeater",): _repeater, _TALL_PLANTS: _tall_plant,
    }  # fmt: skip
    if state.name in ("chest", "trapped_chest"):
        return _chest
    return next((completion for names, completion in endings.items() if state.name.endswith(names)), None)


def _step(cell: Cell, side: str) -> Cell:
    return DIRECTION_BY_NAME[side].step(cell)


def _turned(side: str, quarters_clockwise: int) -> str:
    return SIDES[(SIDES.index(side) + quarters_clockwise) % 4]


def _with(state: BlockState, values: dict[str, str]) -> BlockState:
    return block_state(state.name, state.properties | values)


def _joins(store: BlockStore, cell: Cell, is_kin: Callable[[BlockState, str], bool]) -> dict[str, str]:
    """For each side, whether the neighbour is kin or offers a full face."""
    joins = {}
    for side in SIDES:
        other = store.at(_step(cell, side))
        stair_back = other.name.endswith("_stairs") and other.properties.get("facing") == _turned(side, 2)
        solid = (other.shape.is_cube or stair_back) and not other.name.endswith(_NEVER_JOINED)
        joins[side] = str(solid or is_kin(other, side)).lower()
    return joins


def _is_gate_across(other: BlockState, side: str) -> bool:
    return "fence_gates" in other.type.tags and other.properties["facing"] not in (side, _turned(side, 2))


def _fence(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    def is_kin(other: BlockState, side: str) -> bool:
        same_material = (other.name == "nether_brick_fence") == (state.name == "nether_brick_fence")
        return ("fences" in other.type.tags and same_material) or _is_gate_across(other, side)

    return _with(state, _joins(store, cell, is_kin))


def _pane(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    return _with(state, _joins(store, cell, lambda other, _: other.name.endswith(("_pane", "iron_bars"))))


def _wall(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    joins = _joins(store, cell, lambda other, side: "walls" in other.type.tags or _is_gate_across(other, side))
    joined = {side for side in SIDES if joins[side] == "true"}
    post = joined not in ({"north", "south"}, {"east", "west"}) or not store.at(_step(cell, "up")).is_air
    return _with(state, {side: "low" if side in joined else "none" for side in SIDES}).with_value("up", post)


def _gate(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    beside = (store.at(_step(cell, _turned(state.properties["facing"], turn))) for turn in (1, 3))
    return state.with_value("in_wall", any("walls" in other.type.tags for other in beside))


def _door(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    """The lower half saved `facing` and `open`; the upper, `hinge` and `powered`."""
    lower = state.properties["half"] == "lower"
    other = store.at(_step(cell, "up" if lower else "down"))
    if other.type is not state.type:
        return state
    return _with(state, {key: other.properties[key] for key in (("hinge", "powered") if lower else ("facing", "open"))})


def _tall_plant(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    below = store.at(_step(cell, "down"))
    is_top = state.properties.get("half") == "upper" and below.name in _TALL_PLANTS and not below.type.inert
    return below.with_value("half", "upper") if is_top else state


def _chest(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    for half, turn in (("left", 1), ("right", 3)):
        if store.at(_step(cell, _turned(state.properties["facing"], turn))) is state:
            return state.with_value("type", half)
    return state


def _repeater(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    sides = {side: store.at(_step(cell, side)) for side in (_turned(state.properties["facing"], n) for n in (1, 3))}
    locked = any(
        other.name in ("repeater", "comparator") and other.flag("powered") and other.properties["facing"] == side
        for side, other in sides.items()
    )
    return state.with_value("locked", locked)


def _string(store: BlockStore, cell: Cell, state: BlockState) -> BlockState:
    for side in SIDES:
        other = store.at(_step(cell, side))
        hooked = other.name == "tripwire_hook" and other.properties["facing"] == _turned(side, 2)
        state = state.with_value(side, hooked or other.name == "tripwire")
    return state
