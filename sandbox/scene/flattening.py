"""Writing a scene's included schematics out as its own entries."""

import itertools
import json
from array import array
from collections.abc import Iterator
from typing import Any

from sandbox.formats.game_data.write_blocks import is_known_item
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.physics.core.block_state import AIR, STATES, BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.build.dimension_rows import dimension_of, placed_in
from sandbox.scene.build.layout import Layout
from sandbox.scene.model import Scene
from sandbox.scene.schema.keys import FORMAT
from sandbox.scene.schema.nbt_values import wrapping_entry

# Minimum x, y, z, then the exclusive maximum x, y, z, then the state's id.
_Run = tuple[int, ...]


def self_contained(scene: Scene) -> dict[str, Any]:
    """Data that needs no other file, and states the format and the version."""
    included, home = scene.built.included, scene.dimension
    brought: dict[str, list[dict[str, Any]]] = {"blocks": [], "moving_blocks": [], "pending_ticks": []}
    for dimension, layout in included.layouts.items():
        ticks = [tick._asdict() | {"pos": list(tick.pos)} for tick in included.pending_ticks[dimension]]
        lists = (block_entries(layout), list(moving_entries(scene.built.layouts[dimension])), ticks)
        for rows, own in zip(brought.values(), lists, strict=True):
            rows += own if dimension == home else [placed_in(row, dimension, home) for row in own]
    brought["entities"] = [placed_in(row, dimension_of(row, home), home) for row in included.entity_entries]
    data: dict[str, Any] = {"format": FORMAT} | scene.data | {"version": scene.version}
    data.pop("include", None)
    if scene.setup.bounded:
        data.setdefault("dimension", home)
    if included.wrappings:
        sources = zip(included.wrappings, scene.built.include_entries, strict=True)
        rows = [placed_in(wrapping_entry(wrapping), dimension_of(entry, home), home) for wrapping, entry in sources]
        data["carried"] = [*data.get("carried", []), *rows]
    return data | {key: [*entries, *data.get(key, [])] for key, entries in brought.items() if entries}


def box_entries(store: BlockStore) -> list[dict[str, Any]]:
    """`blocks` entries for all that is not air, with equal neighbours merged. From the bottom up."""
    by_section: dict[int, list[_Run]] = {}
    runs: list[_Run] = []
    for (x, y, z), section in store.sections.items():
        if id(section) not in by_section:
            by_section[id(section)] = _merged(_merged(list(_rows(section)), 2), 1)
        shift = (x * 16, y * 16, z * 16) * 2 + (0,)
        runs += [tuple(map(int.__add__, run, shift)) for run in by_section[id(section)]]
    entries = []
    for run in sorted(_merged(_merged(_merged(runs, 0), 2), 1), key=lambda run: (run[1], run[2], run[0])):
        low, high = list(run[:3]), [end - 1 for end in run[3:6]]
        entries.append(({"pos": low} if low == high else {"from": low, "to": high}) | state_keys(STATES[run[6]]))
    return entries


def _rows(section: "array[int]") -> Iterator[_Run]:
    for y, z in itertools.product(range(16), range(16)):
        x = 0
        for state_id, cells in itertools.groupby(section[y << 8 | z << 4 : (y << 8 | z << 4) + 16]):
            start, x = x, x + len(list(cells))
            if state_id != AIR.id:
                yield (start, y, z, x, y + 1, z + 1, state_id)


def _merged(runs: list[_Run], axis: int) -> list[_Run]:
    """Join the boxes of one state that meet face to face on an axis."""
    by_end: dict[_Run, int] = {}  # From a box with only its end on the axis, to its start.
    for run in sorted(runs, key=lambda run: run[axis]):
        before, between, after = run[:axis], run[axis + 1 : axis + 3], run[axis + 4 :]
        start = by_end.pop((*before, *between, run[axis], *after), run[axis])
        by_end[(*before, *between, run[axis + 3], *after)] = start
    return [(*rest[:axis], start, *rest[axis:]) for rest, start in by_end.items()]


def state_keys(state: BlockState) -> dict[str, Any]:
    return {"state": state.short, "inert": True} if state.type.inert else {"state": state.short}


def block_entries(layout: Layout) -> list[dict[str, Any]]:
    """Cells that hold something come last, hoppers in their ticking order."""
    special: dict[Cell, Any] = {**layout.hoppers, **layout.containers, **layout.details, **layout.tags}
    plain = layout.store.copy()
    for cell in special:
        plain.put(cell, AIR)
    return box_entries(plain) + [{"pos": list(cell)} | cell_keys(layout, cell) for cell in special]


def cell_keys(layout: Layout, cell: Cell) -> dict[str, Any]:
    """An entry of `blocks` without its place."""
    keys = state_keys(layout.store.at(cell))
    if cell in layout.containers:
        keys["items"] = [stack_entry(slot, stack) for slot, stack in layout.containers[cell]]
    keys |= {key: list(held) if isinstance(held, tuple) else held for key, held in layout.details.get(cell, {}).items()}
    return keys | ({"nbt": to_snbt(layout.tags[cell])} if cell in layout.tags else {})


def stack_entry(slot: int, stack: Stack) -> dict[str, Any]:
    entry: dict[str, Any] = {"slot": slot, "item": stack.item, "count": stack.size}
    if stack.contents:
        entry["contents"] = json.loads(stack.contents)
    return entry if is_known_item(stack.item) else entry | {"inert": True}


def moving_entries(layout: Layout) -> Iterator[dict[str, Any]]:
    for cell, block in layout.moving.items():
        motion = {"progress": block.progress, "extending": block.extending, "source": block.source}
        yield {"pos": list(cell)} | state_keys(block.carried) | {"facing": block.facing.name} | motion
