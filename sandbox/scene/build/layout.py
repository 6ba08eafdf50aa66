"""The blocks of a scene and what they hold: `blocks`, `moving_blocks` and `pending_ticks`."""

import itertools
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from sandbox.files.limits import MAX_BLOCKS
from sandbox.formats.nbt.tags import Compound
from sandbox.physics.core.block_state import STATES, BlockState, block_state
from sandbox.physics.core.geometry import Cell
from sandbox.physics.core.java import f32
from sandbox.physics.state.level_parts.block_entities import Items, MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.setup import DETAILS
from sandbox.scene.schema.build_keys import BLOCK_ENTRY
from sandbox.scene.schema.inventories import inventory_of
from sandbox.scene.schema.values import corners
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

# Boxes may pass the limit on blocks if air hollows them out afterwards, but not by so much that filling them is slow.
_MAX_HOLLOWED: Final = 10 * MAX_BLOCKS
ELSEWHERE: Final = object()  # In a list of entries, it holds the place of one in another dimension.


class _Box(NamedTuple):
    low: Cell
    high: Cell
    volume: int
    entry: dict[str, Any]
    place: Place


@dataclass
class Layout:
    """Built entry by entry. Once a scene holds it, only copies are changed."""

    store: BlockStore = field(default_factory=BlockStore)
    containers: dict[Cell, Items] = field(default_factory=dict)
    details: dict[Cell, dict[str, Any]] = field(default_factory=dict)  # By the keys of `DETAILS`.
    hoppers: dict[Cell, None] = field(default_factory=dict)
    moving: dict[Cell, MovingBlock] = field(default_factory=dict)
    tags: dict[Cell, Compound] = field(default_factory=dict)  # Of block entities: carried, and never simulated.
    first_uses: dict[BlockState, Place] = field(default_factory=dict)
    most_blocks: int = 0  # No fewer than there are, so that counting is rarely needed.

    def copy(self) -> "Layout":
        return Layout(
            self.store.copy(), self.containers.copy(), self.details.copy(), self.hoppers.copy(),
            self.moving.copy(), self.tags.copy(), self.first_uses.copy(), self.most_blocks,
        )  # fmt: skip

    def add_blocks(self, entries: list[Any], place: Place, start: int = 0) -> None:
        """Place the entries from `start` on, as they are written in a scene."""
        boxes = [
            _read_box(entries[index], (*place, index))
            for index in range(start, len(entries))
            if entries[index] is not ELSEWHERE
        ]
        air_to_come = sum(box.volume for box in boxes if box.entry["state"].is_air)
        for box in boxes:
            is_air = box.entry["state"].is_air
            air_to_come -= box.volume * is_air
            allowed = MAX_BLOCKS + min(air_to_come, _MAX_HOLLOWED)
            if not is_air and box.volume > allowed:
                raise _too_many_blocks(box.place)
            self._add_box(box)
            self.most_blocks += box.volume * (not is_air)
            self._require_at_most(allowed, box.place)
        self._require_at_most(MAX_BLOCKS, place)

    def add_moving_blocks(self, entries: dict[int, dict[str, Any]], place: Place) -> None:
        """Place entries that `MOVING_BLOCK` has read. They are by index."""
        for index, entry in entries.items():
            cell, carried, facing = entry["pos"], entry["state"], entry["facing"]
            source, progress = entry.get("source", False), f32(entry.get("progress", 0.0))
            there = self.store.at(cell)
            if there.name != "moving_piston":
                sticky = source and (carried.name == "sticky_piston" or carried.properties.get("type") == "sticky")
                there = block_state("moving_piston", {"facing": facing.name, "type": "sticky" if sticky else "normal"})
                self._clear(cell, cell, 1)
                self.store.put(cell, there)
            self.moving[cell] = MovingBlock(carried, facing, entry.get("extending", True), source, progress, progress)
            self.first_uses.setdefault(carried, (*place, index, "state"))

    def paste(self, blocks: BlockStore, place: Place) -> None:
        """Lay a schematic's blocks over these. Its air changes nothing."""
        for held in self._held():
            for cell in [cell for cell in held if not blocks.at(cell).is_air]:
                del held[cell]
        for key, section in blocks.sections.items():
            if key in self.store.sections:
                pairs = zip(section, self.store.sections[key], strict=True)
                section = array("H", [new or old for new, old in pairs])
            self.store.put_section(key, section)
            self.most_blocks += len(section)
            for state_id in sorted(set(section)):
                self.first_uses.setdefault(STATES[state_id], place)

    def add_unlisted_hoppers(self) -> None:
        """Some schematics have hoppers without their block entities. Those tick last."""
        from sandbox.formats.schematics.sections import cells_where

        ids = [state.id for state in self.first_uses if state.name == "hopper" and not state.type.inert]
        unlisted = [cell for cell in cells_where(self.store, ids) if cell not in self.hoppers]
        self.hoppers.update(dict.fromkeys(sorted(unlisted, key=unlisted_hopper_order)))

    def between_heights(self, bottom: int, top: int) -> "Layout":
        """Without the blocks outside them. Both lie at the edges of sections."""
        outside = [key for key in self.store.sections if not bottom <= key[1] * 16 <= top]
        if not outside:
            return self
        inside = self.copy()
        for key in outside:
            del inside.store.sections[key]
        for held in inside._held():
            for cell in [cell for cell in held if not bottom <= cell[1] <= top]:
                del held[cell]
        return inside

    def _require_at_most(self, allowed: int, place: Place) -> None:
        if self.most_blocks > allowed:
            self.most_blocks = sum(self.store.state_counts().values())
            if self.most_blocks > allowed:
                raise _too_many_blocks(place)

    def _add_box(self, box: _Box) -> None:
        low, high, volume, entry, place = box
        state = entry["state"]
        if state not in self.first_uses:
            self.first_uses[state] = (*place, "state")
        self._clear(low, high, volume)
        if volume == 1:
            self.store.put(low, state)
        else:
            self.store.fill(low, high, state)
        if state.name == "hopper" and not state.type.inert:
            self.hoppers.update(dict.fromkeys(cells_in(low, high)))
        if entry.get("items") and (items := _items_of(entry["items"], state, (*place, "items"))):
            self.containers.update(dict.fromkeys(cells_in(low, high), items))
        if "nbt" in entry and not state.is_air:
            self.tags.update(dict.fromkeys(cells_in(low, high), entry["nbt"]))
        if details := {key: entry[key] for key in DETAILS if entry.get(key)}:
            for key in details:
                if state.name != DETAILS[key]:
                    problem = tr('Only a {block} has "{key}".', block=DETAILS[key], key=key)
                    raise Refusal((*place, key), problem, tr("Remove the key."))
            self.details.update(dict.fromkeys(cells_in(low, high), details))

    def _held(self) -> tuple[dict[Cell, Any], ...]:
        return (self.containers, self.details, self.hoppers, self.moving, self.tags)

    def _clear(self, low: Cell, high: Cell, volume: int) -> None:
        for held in filter(None, self._held()):
            if volume <= len(held):
                for cell in cells_in(low, high):
                    held.pop(cell, None)
            else:
                for cell in [cell for cell in held if all(low[axis] <= cell[axis] <= high[axis] for axis in range(3))]:
                    del held[cell]


def unlisted_hopper_order(cell: Cell) -> tuple[int, ...]:
    return (cell[0] >> 4, cell[1] >> 4, cell[2] >> 4, cell[2], cell[1], cell[0])


def share_sections(new: BlockStore, old: BlockStore) -> None:
    """Let a finished store take the old one's array wherever it is equal: the viewer redraws those that are new."""
    for key, section in old.sections.items():
        if new.sections.get(key) is not section and new.sections.get(key) == section:
            new.put_section(key, section)


def cells_in(low: Cell, high: Cell) -> Iterator[Cell]:
    return itertools.product(range(low[0], high[0] + 1), range(low[1], high[1] + 1), range(low[2], high[2] + 1))


def _too_many_blocks(place: Place) -> Refusal:
    problem = tr("There are more blocks than the limit of 20 million.")
    return Refusal(place, problem, tr("Keep only the part that entities can reach."))


def _read_box(value: Any, place: Place) -> _Box:
    entry = BLOCK_ENTRY.read(value, place)
    if "pos" in entry and "from" not in entry and "to" not in entry:
        return _Box(entry["pos"], entry["pos"], 1, entry, place)
    if "pos" in entry or "from" not in entry or "to" not in entry:
        raise Refusal(place, tr('A block needs either "pos", or both "from" and "to".'))
    low, high = corners(entry["from"], entry["to"])
    return _Box(low, high, (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1), entry, place)


def _items_of(rows: list[dict[str, Any]], state: BlockState, place: Place) -> Items:
    if not state.type.slots and not state.type.inert:
        raise Refusal(place, tr("{block} holds no items.", block=state.name), tr("Remove the key."))
    return inventory_of(rows, place, state.name, state.type.slots)
