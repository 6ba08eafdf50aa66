"""Filling, moving, turning and copying a box of cells."""

from typing import Final

from sandbox.files.limits import MAX_COORDINATE
from sandbox.physics.core.block_state import AIR
from sandbox.physics.core.geometry import Cell
from sandbox.scene.build.layout import Layout
from sandbox.scene.build.turns import Turn
from sandbox.scene.edits.block_edits import no_room
from sandbox.scene.edits.block_list import BlockList, placed
from sandbox.scene.edits.cell_box import Region
from sandbox.scene.edits.entity_edits import free_id, with_own_entities
from sandbox.scene.edits.pairs import other_half
from sandbox.scene.edits.references import with_ids_replaced
from sandbox.scene.edits.rows import Data, Entry, with_rows, without_keys, written_vector
from sandbox.scene.flattening import block_entries, moving_entries, self_contained, state_keys
from sandbox.scene.model import Scene

_WORLD: Final = Region((-2 * MAX_COORDINATE,) * 3, (2 * MAX_COORDINATE,) * 3)


def fill_box(scene: Scene, region: Region, keys: Entry) -> Data:
    listing = BlockList(scene)
    listing.write(region, keys)
    return listing.data


def move_box(scene: Scene, region: Region, offset: Cell, copy: bool = False, entities: bool = True) -> Data:
    return turn_box(scene, region, Turn(shift=offset), copy, entities)


def scene_moved(scene: Scene, offset: Cell) -> Data:
    """All that runs in its own dimension. What only describes a run is left out. Chunks go to the nearest."""
    data = without_keys(self_contained(scene), "expect", "stops", "carried")
    for key in ("blocks", "moving_blocks", "pending_ticks", "entities", "actions"):
        data = with_rows(data, key, [Turn(shift=offset).row(r) if scene.holds(r) else r for r in data.get(key, [])])

    def moved_area(row: Entry) -> Entry:
        ends = (key for key in ("from", "to") if key in row and scene.holds(row))
        return row | {key: [row[key][0] + round(offset[0] / 16), row[key][1] + round(offset[2] / 16)] for key in ends}

    return with_rows(data, "chunks", list(map(moved_area, data.get("chunks", []))))


def turn_box(scene: Scene, region: Region, turn: Turn, copy: bool = False, entities: bool = True) -> Data:
    """It replaces all that is at its destination, as /clone does. The actions on its cells go with it."""
    destination = Region(*turn.box(*region))
    if entities and any(
        scene.holds(entry) and region.holds(entry["pos"]) for entry in scene.built.included.entity_entries
    ):
        scene = with_own_entities(scene)
    layout, listing = _cropped(scene, region), BlockList(scene)
    for cleared in [destination] if copy else [region, destination]:
        listing.write(cleared, state_keys(AIR))
    listing.append([placed(Region.of(entry), entry) for entry in map(turn.row, block_entries(layout))])
    data = listing.data
    ticks = [tick._asdict() for tick in scene.setup.pending_ticks if region.holds(tick.pos)]
    for key, rows in [("moving_blocks", list(moving_entries(layout))), ("pending_ticks", ticks)]:
        data = with_rows(data, key, [*data.get(key, []), *map(turn.row, rows)])
    return _with_rows_carried(scene, data, region, turn, copy, entities)


def move_block(scene: Scene, cell: Cell, offset: Cell) -> Data:
    """With its other half, and only into free cells."""
    blocks = scene.setup.blocks
    region = Region.between(cell, other_half(blocks, cell) or cell)
    for target in region.moved(offset).cells():
        if not (region.holds(target) or blocks.at(target).type.replaceable):
            raise no_room(blocks, target)
    return move_box(scene, region, offset, entities=False) if any(offset) else scene.data


def _cropped(scene: Scene, region: Region) -> Layout:
    setup, store = scene.setup, scene.setup.blocks.copy()
    store.sections = {key: store.sections[key] for key in store.sections_in(*region)}
    for outside in _WORLD.without(region):
        store.fill(*outside, AIR)
    return Layout(
        store,
        {cell: items for cell, items in setup.containers.items() if region.holds(cell)},
        {cell: dict(details) for cell, details in setup.details.items() if region.holds(cell)},
        dict.fromkeys(filter(region.holds, setup.hoppers)),
        {cell: block for cell, block in setup.moving_blocks.items() if region.holds(cell)},
        {cell: tags for cell, tags in scene.built.layout.tags.items() if region.holds(cell)},
    )


def _with_rows_carried(scene: Scene, data: Data, region: Region, turn: Turn, copy: bool, entities: bool) -> Data:
    def goes(row: Entry) -> bool:
        is_ours = "id" not in row or (entities and not (copy and row.get("do") == "set"))
        return is_ours and "pos" in row and scene.holds(row) and region.holds(row["pos"])

    def moved(row: Entry) -> Entry:
        turned = turn.row(row)
        return turned | {"pos": written_vector(turned["pos"])}

    taken_along = {row["id"] for row in data.get("entities", []) if goes(row)}

    new_ids: dict[str, str] = {}
    for row in [*data.get("entities", []), *data.get("actions", [])] if copy else []:
        if goes(row) and "id" in row:
            new_ids[row["id"]] = free_id({*scene.kinds, *new_ids.values()}, row["id"], row.get("copies", 1))
    for key in ("entities", "actions"):
        rows = data.get(key, [])
        if copy:
            rows = [*rows, *(with_ids_replaced(moved(row), new_ids) for row in rows if goes(row))]
        else:
            # An entity that is turned walks and is pushed the turned way.
            steers = (key == "actions" and "pos" not in row and row.get("id") in taken_along for row in rows)
            rows = [
                moved(row) if goes(row) else turn.row(row) if is_steering else row
                for row, is_steering in zip(rows, list(steers), strict=True)
            ]
        data = with_rows(data, key, rows)
    return data
