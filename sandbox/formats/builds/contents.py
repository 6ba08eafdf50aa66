"""What a build holds besides its blocks, as the entries of a scene."""

import math
from collections import Counter

from sandbox.files.limits import MAX_COORDINATE, MAX_ENTITIES, MAX_TICKS
from sandbox.formats.builds.envelope import wrapping_of
from sandbox.formats.game_data.block_spellings import safe_name
from sandbox.formats.game_data.carried_tags import block_tags, entity_tags
from sandbox.formats.game_data.read_block_entities import HOLDING_FIELDS, Entry, block_entry, moving_block_entry
from sandbox.formats.game_data.read_entities import entity_keys, entity_type_name, numbers, rider_pos, unused_id
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import DEFAULT_VERSION, NEWEST, release_of, since
from sandbox.formats.nbt.binary import too_many_entities
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.formats.schematics import Schematic
from sandbox.formats.schematics.build import Build, is_near_box, moved
from sandbox.formats.schematics.sections import Crop, id_counts
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.block_types import find_block_type, modern_block_name
from sandbox.physics.core.geometry import Cell, cell_of
from sandbox.physics.core.rules import RELEASES, release_index
from sandbox.physics.state.entity_kinds import find_entity_kind
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import DETAILS
from sandbox.text import tr

LAST_NUMBERED_RELEASE = "1.12.2"


def furnished(
    build: Build, store: BlockStore, entities: list[Entry], origin: Cell, crop: Crop, remarks: Remarks
) -> Schematic:
    """Adds to the placed blocks all else that the build holds."""
    block_entities = {moved(cell, origin): nbt for cell, nbt in build.block_entities}
    counts = {STATES[state_id]: count for state_id, count in id_counts(store).items()}
    if build.data_version == RELEASES["1.8.9"]:  # Its boats are not simulated, and must not raise the version.
        entities = [entity | {"inert": True} if entity["type"] == "oak_boat" else entity for entity in entities]
    blocks, moving = _block_entries(store, block_entities, build.data_version, remarks)
    if missing := sum(count for state, count in counts.items() if state.name == "moving_piston") - len(moving):
        remarks.add(tr("Saved without the block that they carry, so they stay empty:"), "moving_piston", missing)
    if crop and not counts and not entities:
        remarks.add(tr("Nothing is inside the crop box, which is in world coordinates."))
    needed = {state.name: state.type.since for state in counts}
    needed |= {state.short: "1.13" for state in counts if state.flag("waterlogged") and state.fluid}
    kinds = (find_entity_kind(entity["type"]) for entity in entities if not entity.get("inert"))
    needed |= {kind.name: kind.since for kind in kinds if kind}
    version = _version(build, needed, remarks)
    ticks = pending_ticks(build, origin, crop, remarks)
    entries = {"blocks": blocks, "entities": entities, "pending_ticks": ticks, "moving_blocks": moving}
    entries = {key: listed for key, listed in entries.items() if listed}
    items = {tuple(entry["pos"]): entry["items"] for entry in blocks if "items" in entry}
    spelled_for = release_of(build.data_version) if build.data_version and not build.is_before_flattening else None
    tags = {
        cell: block_tags(nbt, items.get(cell, []), spelled_for)
        for cell, nbt in block_entities.items()
        if not store.at(cell).is_air
    }
    wrapping = wrapping_of(build, store, sum(counts.values()), origin, crop)
    return Schematic(store, version, remarks.sentences(), entries, tags, wrapping)


def _block_entries(
    store: BlockStore, block_entities: dict[Cell, Compound], data_version: int | None, remarks: Remarks
) -> tuple[list[Entry], list[Entry]]:
    blocks, moving = [], []
    for cell, nbt in block_entities.items():
        state = store.at(cell)
        if state.name == "moving_piston":
            moving.append(moving_block_entry(cell, nbt, data_version, remarks))
        elif state.name == "hopper" or any(map(nbt.get, HOLDING_FIELDS)):
            entry = block_entry(cell, state, nbt, remarks)
            if state.name == "hopper" or entry.keys() & {"items", *DETAILS}:
                blocks.append(entry)
    return blocks, moving


def pending_ticks(build: Build, origin: Cell, crop: Crop, remarks: Remarks) -> list[Entry]:
    def order(tick: tuple[Cell, Compound]) -> list[int]:
        return [optional(tick[1], key, int, 0) for key in ("Time", "Priority", "SubTick")]

    ticks = []
    for tick in sorted(build.pending_ticks, key=order):
        cell, (delay, priority, _) = moved(tick[0], origin), order(tick)
        spelled = optional(tick[1], "Block", str, "") or optional(tick[1], "Fluid", str, "")
        name = modern_block_name(safe_name(spelled).removeprefix("flowing_"))
        if not _is_in(crop, cell) or not is_near_box(list(tick[0]), (0, 0, 0), build.size):
            continue
        if find_block_type(name) is None:
            remarks.add(tr("Pending ticks of unknown blocks are left out:"), name)
            continue
        # One that is overdue runs in the first tick.
        delay, priority = min(max(int(delay), 1), MAX_TICKS), min(max(int(priority), -3), 3)
        ticks.append({"pos": list(cell), "block": name, "delay": delay, "priority": priority})
    return ticks


def placed_entities(build: Build, origin: Cell, crop: Crop, remarks: Remarks) -> list[Entry]:
    entries: dict[str, Entry] = {}
    of_type: Counter[str] = Counter()

    def add(spelled: str, nbt: Compound, pos: list[float], vehicle: str | None) -> None:
        if len(entries) == MAX_ENTITIES:
            raise too_many_entities()
        name = entity_type_name(spelled, nbt)
        of_type[name] += 1
        entity_id = unused_id(name, entries, of_type[name])
        entry = {"id": entity_id, "type": name, "pos": pos} | entity_keys(name, nbt, build.data_version, remarks)
        if "facing" in entry and build.is_before_flattening:
            entry["facing"] = ("south", "west", "north", "east")[optional(nbt, "Facing", int, 0) % 4]
        entries[entity_id] = entry | ({"vehicle": vehicle} if vehicle else {}) | {"nbt": entity_tags(nbt)}
        for rider in optional(nbt, "Passengers", list, []):
            if isinstance(rider, dict):
                add(optional(rider, "id", str, ""), rider, rider_pos(rider, nbt, pos), entity_id)

    for saved in build.entities:
        offset, stored = moved(saved.offset, origin), numbers(saved.stored, 3) or [math.nan] * 3
        pos = [stored[axis] + offset[axis] for axis in range(3)]
        if not all(abs(part) <= MAX_COORDINATE for part in pos):
            remarks.add(tr("Entities with no usable position are left out:"), safe_name(saved.type))
        elif _is_in(crop, cell_of(*pos)):
            if not is_near_box(stored, saved.offset, build.size):
                remarks.add(tr("The file puts these entities outside the build:"), safe_name(saved.type))
            add(saved.type, saved.nbt, pos, None)
    return list(entries.values())


def _version(build: Build, needed: dict[str, str], remarks: Remarks) -> str | None:
    """`needed` has the first release of each type in the build."""
    claimed: str | None = None
    if build.numbered:
        claimed = LAST_NUMBERED_RELEASE
        remarks.add(tr("This format names no version, and ended with 1.12.2. That version is assumed."))
    elif build.data_version is not None and build.data_version > 0:
        claimed = release_of(build.data_version)
        if claimed is None:
            claimed = NEWEST
            remarks.add(tr("The file is from a version after {version}, which is used instead.", version=claimed))
    newest = max(needed, key=lambda name: release_index(needed[name]), default=None)
    if newest is None or since(claimed or DEFAULT_VERSION, needed[newest]):
        return claimed
    remarks.add(
        tr("{version} has no {name}, so {newer} is used.", version=claimed or DEFAULT_VERSION, name=newest,
           newer=needed[newest])
    )  # fmt: skip
    return needed[newest]


def _is_in(crop: Crop, cell: Cell) -> bool:
    return crop is None or all(crop[0][axis] <= cell[axis] <= crop[1][axis] for axis in range(3))
