"""The tags of an entity or a block entity, carried through a scene and written back with only the edits changed."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from sandbox.formats.game_data.read_block_entities import Entry
from sandbox.formats.game_data.write_blocks import stack_nbt
from sandbox.formats.nbt.snbt import to_snbt
from sandbox.formats.nbt.tags import Array, Byte, Compound

_NAMING_FIELDS = ("Slot", "id", "Id", "Name")  # What tells the entries of a list apart.
TILE_FIELDS = ("TileX", "TileY", "TileZ")


def block_tags(nbt: Compound, items: list[Entry], version: str | None) -> Compound:
    """Without the position, and without `Items` where the scene's `items` give them back to the last tag."""
    tags = {key: value for key, value in nbt.items() if key not in ("x", "y", "z")}
    saved = tags.get("Items")
    is_all_there = version and items and isinstance(saved, list) and len(saved) == len(items)
    if is_all_there and all(
        _is_rewritten(one, row, str(version)) for one, row in zip(tags["Items"], items, strict=True)
    ):
        del tags["Items"]
    return tags


@lru_cache(maxsize=4096)
def _written(slot: int, item: str, count: int, version: str) -> Compound:
    return {"Slot": Byte(slot)} | stack_nbt(item, count, version)


def _is_rewritten(saved: Any, row: Entry, version: str) -> bool:
    written = _written(row["slot"], row["item"], row["count"], version)
    contents = "components" if "count" in written else "tag"
    return (
        isinstance(saved, dict)
        and saved.keys() == written.keys() | ({contents} if "contents" in row else set())
        and all(saved[key] == value and type(saved[key]) is type(value) for key, value in written.items())
    )


def entity_tags(nbt: Compound) -> str:
    """Without its riders, each of which is an entity of the scene."""
    return to_snbt({key: value for key, value in nbt.items() if key != "Passengers" or not value})


def rehung(nbt: Compound, move: Callable[[Sequence[int]], Sequence[int]]) -> Compound:
    """The tags that name the cell in which a painting or a frame hangs, moved. Litematica writes both spellings."""
    tags: Compound = {}
    if isinstance(cell := nbt.get("block_pos"), Array) and len(cell) == 3:
        tags["block_pos"] = Array.of("i", list(move(list(cell.values()))))
    if all(isinstance(nbt.get(field), int) for field in TILE_FIELDS):
        tags |= zip(TILE_FIELDS, move([nbt[field] for field in TILE_FIELDS]), strict=True)
    return tags


def with_edits(original: Any, before: Any, after: Any) -> Any:
    """`before` is what we would write for the unedited `original`, and `after` what we write now. None is absent."""
    if before == after:
        return original
    if isinstance(original, dict) and isinstance(after, dict):
        before = before or {}
        if before.get("id") != after.get("id"):
            return after
        edited = {
            key: with_edits(original.get(key), before.get(key), after.get(key)) for key in original | before | after
        }
        return {key: value for key, value in edited.items() if value is not None}
    lists = [_by_name([] if listed is None else listed) for listed in (original, before, after)]
    if original and None not in lists:
        return list(with_edits(*lists).values())
    return after


def _by_name(listed: Any) -> Compound | None:
    """Items, effects or attributes by slot or name. None for any other value."""
    if not isinstance(listed, list) or not all(isinstance(entry, dict) for entry in listed):
        return None
    return {
        f"#{next((entry[field] for field in _NAMING_FIELDS if field in entry), index)}": entry
        for index, entry in enumerate(listed)
    }
