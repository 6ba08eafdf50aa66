"""Which dimension each row of a scene is in: the one that it names, or else the scene's own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, TypeVar

from sandbox.formats.saves.folders import dimension_name
from sandbox.physics.core.dimensions import OVERWORLD, ticking_rank
from sandbox.scene.schema.dimension_keys import DIMENSION

Row = TypeVar("Row")
_STARTING_LISTS: Final = ("include", "carried", "blocks", "moving_blocks", "pending_ticks", "entities")
_LISTS: Final = (*_STARTING_LISTS, "chunks", "actions", "expect")


def dimension_of(row: Mapping[str, Any], home: str) -> str:
    return dimension_name(row["dimension"]) if "dimension" in row else home


def has_place(key: str, row: Mapping[str, Any]) -> bool:
    """An action on an entity, or an expectation about one, holds wherever the entity is."""
    if key == "actions":
        return "pos" in row and row.get("do") != "set"
    return key != "expect" or "id" not in row


def named_dimensions(data: Mapping[str, Any], unnamed_blocks: int = 0) -> list[str]:
    """In ticking order, with the scene's own. Empty if it names none, which leaves it endless.

    The first `unnamed_blocks` rows of `blocks` are known to name none.
    """
    names = set(_names(data, unnamed_blocks))
    return sorted(names | {dimension_of(data, OVERWORLD)}, key=ticking_rank) if names else []


def _names(data: Mapping[str, Any], unnamed_blocks: int) -> Iterator[str]:
    if "dimension" in data:
        yield dimension_name(data["dimension"])
    for key in _LISTS:
        first = unnamed_blocks if key == "blocks" else 0
        for index, row in enumerate(data.get(key, ())[first:], first):
            if isinstance(row, dict) and "dimension" in row and (key != "expect" or has_place(key, row)):
                yield DIMENSION.read(row["dimension"], (key, index, "dimension"))


def rows_in(dimension: str, home: str, written: Sequence[Any], read: Sequence[Row]) -> dict[int, Row]:
    """What was read from the rows of one dimension, by index."""
    return {
        index: read[index]
        for index, row in enumerate(written)
        if (dimension_of(row, home) if isinstance(row, dict) else home) == dimension
    }


def placed_in(row: Mapping[str, Any], dimension: str, home: str) -> dict[str, Any]:
    """It names its dimension only if it must."""
    bare = {key: value for key, value in row.items() if key != "dimension"}
    return bare if dimension == home else bare | {"dimension": dimension}


def with_home(data: Mapping[str, Any], home: str, new_home: str) -> dict[str, Any]:
    """The same scene, written from another dimension: its rows name none, and all the others do."""
    lists = {
        key: [placed_in(row, dimension_of(row, home), new_home) if has_place(key, row) else row for row in data[key]]
        for key in _LISTS
        if key in data
    }
    return {**data, "dimension": new_home, **lists}


def start_in_home(data: Mapping[str, Any], home: str) -> dict[str, Any]:
    """A scene of only what is in that dimension at the start."""
    lists = {key: [row for row in data.get(key, ()) if dimension_of(row, home) == home] for key in _STARTING_LISTS}
    ids = {row["id"] for row in lists["entities"]}
    lists["entities"] = [
        {key: value for key, value in row.items() if key not in ("owner", "vehicle") or value in ids}
        for row in lists["entities"]
    ]
    kept = {key: data[key] for key in ("title", "version", "block_updates") if key in data}
    return kept | {"dimension": home} | {key: rows for key, rows in lists.items() if rows}
