"""Making two files comparable: at one origin, and worked in one way."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from sandbox.features.compare.rounding import rounded_like
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import ENTITY_KEYS, Setup
from sandbox.scene import Scene, load
from sandbox.scene.build.roster import leading_entity
from sandbox.scene.edits.boxes import scene_moved
from sandbox.scene.edits.cell_box import as_cell, offset_cell
from sandbox.scene.edits.entity_edits import free_id
from sandbox.scene.loading import find_scene, is_build, is_schematic

NO_OFFSET: Final[Cell] = (0, 0, 0)
_VOTES, _SAMPLE, _CANDIDATES = 40_000, 3000, 6
_LEAST_BLOCKS: Final = 4  # Fewer could match anywhere.
_ID_KEYS: Final = ("id", "target", *(key for key, kind in ENTITY_KEYS.items() if kind == "entity"))
_OPERATION: Final = ("rules", "seed", "block_updates", "actions", "controllers", "knockback", "simulation_distance")


class Sides(NamedTuple):
    mine: Setup
    theirs: Setup
    ticks: int
    offset: Cell = NO_OFFSET  # By which the other was moved.
    borrower: int | None = None  # The side that is a bare build, and is worked as the other one is.


def load_beside(scene: Scene, source: str | Path, game_version: str | None = None) -> Scene:
    """A world is read in the box of the scene's own. A schematic starts out at the origin of the scene's own."""
    path, own = find_scene(source), next(iter(scene.built.include_entries), {})
    if path.is_dir():
        box = own.get("crop") or _box_of(scene)
        return load(path, game_version=game_version, crop=box, dimension=scene.dimension)
    return load(path, game_version=game_version, origin=own.get("origin") if is_schematic(path) else None)


def _box_of(scene: Scene) -> tuple[Cell, Cell] | None:
    cells = np.array([cell for cell, _ in scene.setup.blocks.blocks()])
    return (as_cell(cells.min(0)), as_cell(cells.max(0))) if len(cells) else None


def line_up(scene: Scene, other: Scene, may_borrow: bool = True) -> Sides:
    """The other moves to where the first is. With `may_borrow`, a first that is a bare build is worked too."""
    if _is_bare(other) and other.path and is_schematic(other.path):
        offset = find_offset(scene.setup.blocks, other.setup.blocks)
        other = _placed_like(scene, other, offset)
    else:
        offset = NO_OFFSET if _share_a_place(scene, other) else find_offset(scene.setup.blocks, other.setup.blocks)
        other = other.with_data(scene_moved(other, offset)) if any(offset) else other
    mine, theirs = scene.setup, rounded_like(scene.setup, other.setup, offset)
    if _is_bare(other):
        theirs = _worked_like(mine, _with_ids_of(mine, theirs), is_worked=not _is_bare(scene))
        return Sides(mine, theirs, scene.ticks, offset, None if _is_bare(scene) else 1)
    if _is_bare(scene) and may_borrow:
        return Sides(_worked_like(theirs, _with_ids_of(theirs, mine)), theirs, other.ticks, offset, 0)
    return Sides(mine, theirs, max(scene.ticks, other.ticks), offset)


def _is_bare(scene: Scene) -> bool:
    """A schematic or a world by itself, which nobody throws into."""
    return scene.path is not None and is_build(scene.path) and not scene.setup.actions


def _share_a_place(scene: Scene, other: Scene) -> bool:
    """If an entity or an action is where it was, it is the blocks that have moved, and not the origin."""

    def places(setup: Setup) -> set[tuple[float, ...]]:
        return {tuple(row["pos"]) for row in (*setup.entities, *(a.keys for a in setup.actions)) if "pos" in row}

    return bool(places(scene.setup) & places(other.setup))


def _placed_like(scene: Scene, schematic: Scene, offset: Cell) -> Scene:
    """If the first is cut out of a larger build, so is the other."""
    own, theirs = scene.built.include_entries, schematic.built.include_entries[0]
    crop = own[0].get("crop") if len(own) == 1 else None
    if crop == theirs.get("crop") and not any(offset):
        return schematic
    assert schematic.path is not None
    return load(schematic.path, origin=offset_cell(theirs.get("origin", NO_OFFSET), offset), crop=crop)


def _with_ids_of(model: Setup, build: Setup) -> Setup:
    """A schematic's entities are numbered in the file's order, so they are paired by type and place instead."""
    known: dict[tuple[str, object], list[str]] = {}
    for entity in model.entities:
        known.setdefault((entity["type"].name, entity["pos"]), []).append(entity["id"])
    new_ids = {e["id"]: there.pop(0) for e in build.entities if (there := known.get((e["type"].name, e["pos"])))}
    unpaired: dict[str, list[str]] = {}
    for (kind, _), names in known.items():
        unpaired.setdefault(kind, []).extend(names)
    taken = {entity["id"] for entity in model.entities}
    for entity in build.entities:
        if entity["id"] not in new_ids:
            alike = unpaired.get(entity["type"].name)
            new_ids[entity["id"]] = alike.pop(0) if alike else free_id(taken, entity["id"])
            taken.add(new_ids[entity["id"]])

    def renamed(entity: Mapping[str, Any]) -> dict[str, Any]:
        return {key: new_ids.get(value, value) if key in _ID_KEYS else value for key, value in entity.items()}

    return replace(build, entities=tuple(map(renamed, build.entities)))


def _worked_like(model: Setup, build: Setup, is_worked: bool = True) -> Setup:
    """With the model's version and actions, and the entities that those need."""
    needed = {
        leading_entity(model) if is_worked else None,
        *(action.keys.get(key) for action in model.actions for key in _ID_KEYS),
    }
    needed |= {entity["id"] for entity in model.entities if entity["type"].family == "player"}
    own = {entity["id"]: {k: v for k, v in entity.items() if k != "dimension"} for entity in build.entities}
    entities = []
    for entity in model.entities:
        if entity["id"] in own:
            entities.append(own.pop(entity["id"]) | {key: entity[key] for key in ("dimension",) if key in entity})
        elif entity["id"] in needed:
            entities.append(dict(entity))
    around = {key: getattr(model, key) for key in (*_OPERATION, "bounded", "dimension", "chunks", "elsewhere")}
    return replace(build, entities=(*entities, *own.values()), **around)


def find_offset(mine: BlockStore, theirs: BlockStore) -> Cell:
    """Blocks that are rare in both vote for the move that brings them together. It must fit far better than none."""
    counts = [_counts_by_name(store) for store in (mine, theirs)]
    shared = sorted(counts[0].keys() & counts[1].keys(), key=lambda name: (counts[0][name] * counts[1][name], name))
    votes: Counter[Cell] = Counter()
    for name in shared:
        if votes.total() and votes.total() + counts[0][name] * counts[1][name] > _VOTES:
            break
        own, other = (list(islice(_cells_of(store, name), 200)) for store in (mine, theirs))
        votes.update((a[0] - b[0], a[1] - b[1], a[2] - b[2]) for a in own for b in other)
    # The smaller build must lie within the larger.
    sign, (small, large) = (1, (theirs, mine)) if counts[1].total() <= counts[0].total() else (-1, (mine, theirs))
    stride = 1 + min(counts[0].total(), counts[1].total()) // _SAMPLE
    sample = list(islice(small.blocks(), 0, 200 * _SAMPLE, min(stride, 200)))

    def misfits(offset: Cell) -> int:
        move = (sign * offset[0], sign * offset[1], sign * offset[2])
        return sum(large.at(offset_cell(cell, move)).type is not state.type for cell, state in sample)

    best = min([NO_OFFSET, *(offset for offset, _ in votes.most_common(_CANDIDATES))], key=misfits)
    is_clear = misfits(NO_OFFSET) >= max(_LEAST_BLOCKS, 2 * misfits(best)) and 2 * misfits(best) <= len(sample)
    return best if is_clear else NO_OFFSET


def _counts_by_name(store: BlockStore) -> Counter[str]:
    counts: Counter[str] = Counter()
    for state, count in store.state_counts().items():
        counts[state.name] += count
    return counts


def _cells_of(store: BlockStore, name: str) -> Iterator[Cell]:
    wanted = np.array([state.name == name for state in STATES])
    for (x, y, z), section in sorted(store.sections.items()):
        for index in np.flatnonzero(wanted[np.frombuffer(section, np.uint16)]).tolist():
            yield 16 * x + (index & 15), 16 * y + (index >> 8), 16 * z + (index >> 4 & 15)
