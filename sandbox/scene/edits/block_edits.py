"""Placing, changing and removing the blocks of a scene's start."""

from collections.abc import Iterable
from typing import Final

from sandbox.files.errors import SceneError
from sandbox.formats.game_data.connections import connections_after
from sandbox.formats.game_data.write_blocks import block_entity_id
from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import DETAILS
from sandbox.scene.edits.block_list import BlockList, state_of
from sandbox.scene.edits.cell_box import Region
from sandbox.scene.edits.pairs import is_second_half, other_half, partner_of
from sandbox.scene.edits.rows import Data, Entry, without_keys
from sandbox.scene.flattening import box_entries, cell_keys, state_keys
from sandbox.scene.model import Scene
from sandbox.text import point, tr

_ANY_BLOCK: Final = block_state("stone")  # Stands for air where cells are merged into boxes, which leaves air out.


def block_keys(scene: Scene, cell: Cell) -> Entry:
    """What is in a cell at the start, as an entry of `blocks` without its place."""
    return cell_keys(scene.built.layout, cell)


def with_state(keys: Entry, state: BlockState) -> Entry:
    """It keeps what the new block can hold."""
    items = [row for row in keys.get("items", []) if row["slot"] < state.type.slots or state.type.inert]
    fits = {key: state.name == holder for key, holder in DETAILS.items()}
    fits["nbt"] = "nbt" in keys and block_entity_id(state) == block_entity_id(state_of(keys))
    return state_keys(state) | ({"items": items} if items else {}) | {key: keys[key] for key in keys if fits.get(key)}


def main_cell(blocks: BlockStore, cell: Cell) -> Cell:
    """A piston's base for its head, and the lower half of a door or the foot of a bed for the other."""
    return (other_half(blocks, cell) if is_second_half(blocks.at(cell)) else None) or cell


def place_blocks(scene: Scene, cells: Iterable[Cell], keys: Entry) -> Data:
    """In those cells that are free, each with its other half, and joined to its neighbours."""
    blocks, state, changes = scene.setup.blocks, state_of(keys), dict[Cell, BlockState]()
    refused = []
    for cell in cells:
        parts = halves(cell, state)
        blocked = [part for part in parts if part in changes or not blocks.at(part).type.replaceable]
        refused += blocked
        changes |= {} if blocked else parts
    if refused and not changes:
        raise no_room(blocks, refused[0])
    extras = without_keys(keys, "state", "inert")
    return _written(scene, changes, {cell: extras for cell in changes if extras and changes[cell] is state})


def remove_blocks(scene: Scene, cells: Iterable[Cell]) -> Data:
    """With their other halves, except that a piston which loses its head is left retracted."""
    blocks, changes = scene.setup.blocks, dict[Cell, BlockState]()
    for cell in cells:
        if other := other_half(blocks, cell):
            is_head = blocks.at(cell).name == "piston_head"
            changes.setdefault(other, blocks.at(other).with_value("extended", False) if is_head else AIR)
        if blocks.at(cell) is not AIR:
            changes[cell] = AIR
    return _written(scene, changes, {})


def change_block(scene: Scene, cell: Cell, keys: Entry) -> Data:
    """Exactly as given, with its other half following."""
    blocks, state = scene.setup.blocks, state_of(keys)
    changes = dict.fromkeys(filter(None, [other_half(blocks, cell)]), AIR) | halves(cell, state)
    if blocked := obstacle(blocks, cell, state):
        raise no_room(blocks, blocked)
    extras = without_keys(keys, "state", "inert")
    return _written(
        scene,
        changes,
        {cell: extras} if extras or state.type.block_entity else {},
        joining=state.name != blocks.at(cell).name,
    )


def obstacle(blocks: BlockStore, cell: Cell, state: BlockState) -> Cell | None:
    """What is in the way of its other half, if the block in a cell changes to this state."""
    needed = halves(cell, state).keys() - {cell, other_half(blocks, cell)}
    return next((part for part in needed if not blocks.at(part).type.replaceable), None)


def halves(cell: Cell, state: BlockState) -> dict[Cell, BlockState]:
    """One block, or two. A head that is placed by itself stays alone."""
    partner = None if state.name == "piston_head" else partner_of(state)
    return {cell: state} | ({partner.side.step(cell): partner.state} if partner else {})


def no_room(blocks: BlockStore, cell: Cell) -> SceneError:
    problem = tr("There is no room: {block} is at {cell} at the start.", block=blocks.at(cell).name, cell=point(cell))
    return SceneError(problem, fix=tr("Remove it first."))


def _written(scene: Scene, changes: dict[Cell, BlockState], extras: dict[Cell, Entry], joining: bool = True) -> Data:
    """A block that only follows the edit, such as the other half of a chest, keeps what it holds."""
    if joining:
        changes = changes | connections_after(scene.setup, changes)
    for cell, state in changes.items():
        follows = cell not in extras and state.type.block_entity and state.name == scene.setup.blocks.at(cell).name
        if follows and (held := without_keys(block_keys(scene, cell), "state", "inert")):
            extras[cell] = held
    listing, plain, emptied = BlockList(scene), BlockStore(), BlockStore()
    for cell, state in changes.items():
        if state is AIR:
            emptied.put(cell, _ANY_BLOCK)
        elif cell not in extras:
            plain.put(cell, state)
    for entry in box_entries(emptied):
        listing.write(Region.of(entry), state_keys(AIR))
    for entry in box_entries(plain):
        listing.write(Region.of(entry), entry)
    for cell, keys in extras.items():
        listing.write(Region(cell, cell), state_keys(changes[cell]) | keys)
    return listing.data
