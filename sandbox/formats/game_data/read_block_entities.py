"""What a block entity's NBT adds to a scene: items, a comparator's output, a moving block."""

from typing import Any

from sandbox.files.limits import MAX_TICKS
from sandbox.formats.game_data.block_spellings import safe_name, state_from_nbt, state_from_number
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.nbt.tags import Array, Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.block_types import modern_block_name
from sandbox.physics.core.data_tables import read_table
from sandbox.physics.core.geometry import Cell
from sandbox.text import tr

Entry = dict[str, Any]

FACINGS = ("down", "up", "north", "south", "west", "east")  # By the game's number.
HOLDING_FIELDS = ("Items", "RecordItem", "item", "LootTable", "OutputSignal", "Book", "disabled_slots")
_RENAMED_ITEMS = {"scute": "turtle_scute", "rose_red": "red_dye", "dandelion_yellow": "yellow_dye"}


def stack_from_nbt(nbt: Compound, remarks: Remarks) -> Entry | None:
    """`item`, `count` and, as SNBT, the `contents` that tell it from a like item. None if it is empty."""
    count = optional(nbt, "count" if "count" in nbt else "Count", int, 1)
    spelled = nbt.get("id")
    if not isinstance(spelled, str | int) or count < 1:
        return None
    name = modern_block_name(safe_name(str(spelled)))
    name = _RENAMED_ITEMS.get(name, name)
    if name == "air":
        return None
    extra = {key: nbt[key] for key in ("components", "tag", "Damage") if nbt.get(key)}
    stack: Entry = {"item": name, "count": int(count)}
    if extra:
        stack["contents"] = to_snbt(extra, sort_keys=True)
    if name not in read_table("items")["stack_limits"]:
        remarks.add(tr("Unknown items, whose stack size is not known:"), name)
        stack["inert"] = True
    return stack


def block_entry(cell: Cell, state: BlockState, nbt: Compound, remarks: Remarks) -> Entry:
    """The block as a scene lists it."""
    entry: Entry = {"pos": list(cell), "state": state.short}
    if state.type.inert:
        return entry | {"inert": True}
    if state.name == "comparator" and (output := optional(nbt, "OutputSignal", int, 0)) > 0:
        entry["output"] = min(int(output), 15)
    if state.type.slots and (items := items_from_nbt(nbt, state.type.slots, remarks)):
        entry["items"] = items
    if state.name == "lectern" and isinstance(nbt.get("Book"), dict):
        pages = _page_count(nbt["Book"])
        entry |= {"page": min(max(int(optional(nbt, "Page", int, 0)), 0) + 1, pages), "pages": pages}
    if state.name == "crafter" and isinstance(disabled := nbt.get("disabled_slots"), Array) and len(disabled):
        entry["disabled_slots"] = sorted({slot for slot in disabled.values() if 0 <= slot < 9})
    if state.name == "hopper" and (cooldown := optional(nbt, "TransferCooldown", int, 0)) > 1:
        entry["cooldown"] = min(int(cooldown), MAX_TICKS)
    if "LootTable" in nbt:
        remarks.add(tr("Loot that the game has not rolled yet counts as empty:"), state.name)
    return entry


def _page_count(book: Compound) -> int:
    """From 1.20.5 the pages are in a component."""
    components = optional(book, "components", dict, {})
    holders = [book.get("tag"), *(components.get(f"minecraft:{kind}_book_content") for kind in ("writable", "written"))]
    counts = [len(optional(holder, "pages", list, [])) for holder in holders if isinstance(holder, dict)]
    return min(max([1, *counts]), 100)


def items_from_nbt(nbt: Compound, slots: int, remarks: Remarks) -> list[Entry]:
    # Jukeboxes and decorated pots hold one stack under a name of their own.
    listed = [*optional(nbt, "Items", list, []), nbt.get("RecordItem"), nbt.get("item")]
    by_slot = {}
    for item in listed:
        if isinstance(item, dict) and (stack := stack_from_nbt(item, remarks)):
            slot = int(optional(item, "Slot", int, 0))
            if 0 <= slot < slots:
                by_slot[slot] = {"slot": slot, **stack}
    return [by_slot[slot] for slot in sorted(by_slot)]


def moving_block_entry(cell: Cell, nbt: Compound, data_version: int | None, remarks: Remarks) -> Entry:
    """The game saves the progress of the tick before, and resumes from it. So do we."""
    if isinstance(nbt.get("blockState"), dict | str):
        carried = state_from_nbt(nbt["blockState"], data_version, remarks)
    else:
        carried = state_from_number(optional(nbt, "blockId", int, 0), optional(nbt, "blockData", int, 0), remarks)
    progress = optional(nbt, "progress", float, 0.0)
    return {
        "pos": list(cell),
        "state": carried.short,
        "facing": FACINGS[optional(nbt, "facing", int, 0) % 6],
        "progress": 1.0 if progress >= 1.0 else 0.5 if progress >= 0.5 else 0.0,
        "extending": bool(optional(nbt, "extending", int, 0)),
        "source": bool(optional(nbt, "source", int, 0)),
        **({"inert": True} if carried.type.inert else {}),
    }
