"""The commands that clear a scene's place and put its blocks there."""

from collections.abc import Iterator
from itertools import product

from sandbox.features.game.litematic.spelling import is_spelled
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import since
from sandbox.formats.game_data.write_blocks import block_entities, state_text
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.schematics.sections import bounds_of
from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.edits.entity_edits import starting_entities
from sandbox.scene.flattening import box_entries
from sandbox.scene.model import Scene
from sandbox.text import tr

_FILL_EDGE = 32  # `fill` takes 32,768 blocks at most.
_POWER = ("redstone_block", "redstone_torch", "redstone_wall_torch", "lever", "observer")


def cell_text(cell: Cell) -> str:
    return f"{cell[0]} {cell[1]} {cell[2]}"


def without_updates(version: str) -> str:
    return " strict" if since(version, "1.21.5") else ""


def warn_of_blocks(scene: Scene, remarks: Remarks) -> None:
    setup = scene.setup
    states = setup.blocks.state_counts()
    if any(_placing_order(state) for state in states):
        if not without_updates(scene.version):
            remarks.add(tr("Before 1.21.5 placing blocks updates their neighbours, which may set a machine off."))
        if not setup.block_updates:
            remarks.add(tr("The scene turns block updates off, which the game cannot do."))
    carrying = [setup.blocks.at(cell).name for cell, tags in scene.built.layout.tags.items() if is_spelled(tags)]
    for name in carrying + [entry["type"] for entry in starting_entities(scene) if "nbt" in entry]:
        remarks.add(
            tr("A pack places these without their text, names and other carried data. Export a .litematic for those:"),
            name,
        )
    if setup.pending_ticks:
        remarks.add(tr("No command can set these:"), "pending_ticks")
    if setup.knockback is not None:
        remarks.add(tr("No command can set these:"), "knockback")
    if setup.controllers:
        remarks.add(tr("No command can set these:"), "duel")
    bottom, top = (-64, 319) if since(scene.version, "1.18") else (0, 255)
    if (bounds := bounds_of(setup.blocks)) and not bottom <= bounds[0][1] <= bounds[1][1] <= top:
        remarks.add(tr("Blocks outside y = {bottom} to {top} cannot be placed in the game.", bottom=bottom, top=top))


def clear_commands(blocks: BlockStore, changed: list[Cell], version: str) -> list[str]:
    """Empty the box round the blocks, where it has any nearby, and wherever an earlier run left one."""
    commands = [f"setblock {cell_text(cell)} minecraft:air{without_updates(version)}" for cell in changed]
    if bounds := bounds_of(blocks):
        low, high = bounds
        for key in sorted(blocks.sections):
            starts = [max(key[axis] * 16, low[axis]) for axis in range(3)]
            ends = [min(key[axis] * 16 + 15, high[axis]) for axis in range(3)]
            if all(start <= end for start, end in zip(starts, ends, strict=True)):
                commands.append(f"fill {' '.join(map(str, starts + ends))} minecraft:air{without_updates(version)}")
        size = ",".join(f"d{name}={high[axis] - low[axis]}" for axis, name in enumerate("xyz"))
        commands.append(f"kill @e[type=minecraft:item,x={low[0]},y={low[1]},z={low[2]},{size}]")
    return commands


def build_commands(scene: Scene, remarks: Remarks) -> list[str]:
    """Supports first and torches and levers last. Hoppers come in ticking order."""
    version, store = scene.version, scene.setup.blocks.copy()
    mode = without_updates(version)
    for state, count in store.state_counts().items():
        if state.type.inert:
            remarks.add(tr("Stand-ins are left out:"), state.name, count)
        elif state.name == "moving_piston":
            remarks.add(tr("No command can set these:"), "moving_blocks")
    placed: list[tuple[BlockState, str]] = []
    for cell, nbt in block_entities(scene.setup, version, remarks, stand_ins=False).items():
        if can_be_placed(state := store.at(cell)):
            placed.append((state, f"setblock {cell_text(cell)} {state_text(state, version)}{to_snbt(nbt)}{mode}"))
            store.put(cell, AIR)
    for state, low, high in _boxes(store):
        if can_be_placed(state):
            where = f"setblock {cell_text(low)}" if low == high else f"fill {cell_text(low)} {cell_text(high)}"
            placed.append((state, f"{where} {state_text(state, version)}{mode}"))
    return [command for _, command in sorted(placed, key=lambda pair: _placing_order(pair[0]))]


def can_be_placed(state: BlockState) -> bool:
    return not state.type.inert and state.name != "moving_piston"


def _placing_order(state: BlockState) -> int:
    if state.name in _POWER:
        return 2 if state.name in ("redstone_block", "observer") else 4
    if state.name in ("piston", "sticky_piston", "hopper"):
        return 1
    needs_neighbour = state.shape.is_empty or state.name in ("piston_head", "repeater", "comparator")
    return 3 if needs_neighbour or state.type.piston == "break" else 0


def _boxes(store: BlockStore) -> Iterator[tuple[BlockState, Cell, Cell]]:
    """From the bottom up, each small enough for one `fill`."""
    for entry in box_entries(store):
        low, high = (entry.get(key) or entry["pos"] for key in ("from", "to"))
        for x, y, z in product(*(range(low[axis], high[axis] + 1, _FILL_EDGE) for axis in range(3))):
            far = (min(x + _FILL_EDGE - 1, high[0]), min(y + _FILL_EDGE - 1, high[1]), min(z + _FILL_EDGE - 1, high[2]))
            yield store.get(x, y, z), (x, y, z), far
