"""The lists of a scene's data."""

from collections.abc import Sequence
from typing import Any

from sandbox.scene.model import Scene
from sandbox.scene.schema.expectations import tick_of

Data = dict[str, Any]
Entry = dict[str, Any]


def with_rows(data: Data, key: str, rows: Sequence[Entry]) -> Data:
    """An empty list is left out."""
    return data | {key: list(rows)} if rows else without_keys(data, key)


def with_row(data: Data, key: str, index: int, row: Entry | None) -> Data:
    """One row replaced or, with None, removed."""
    rows = data[key]
    return with_rows(data, key, [*rows[:index], *([] if row is None else [row]), *rows[index + 1 :]])


def with_row_moved(data: Data, key: str, index: int, new_index: int) -> Data:
    rows = list(data[key])
    rows.insert(new_index, rows.pop(index))
    return with_rows(data, key, rows)


def without_keys(entry: Entry, *keys: str) -> Entry:
    return {key: value for key, value in entry.items() if key not in keys}


def place_by_tick(rows: Sequence[Entry], tick: int) -> int:
    """The index after the last row of that tick or an earlier one."""
    return next((index + 1 for index in reversed(range(len(rows))) if tick_of(rows[index]) <= tick), 0)


def lasting_until(scene: Scene, data: Data, tick: int) -> Data:
    """With a run that reaches the tick and is no shorter than it was."""
    if "ticks" in data:
        return data | {"ticks": tick} if tick > data["ticks"] else data
    if not data.get("expect"):
        return data
    # With no `ticks`, a run ends at its last expectation.
    wanted = max(tick, scene.ticks)
    return data if max(map(tick_of, data["expect"])) >= wanted else data | {"ticks": wanted}


def written_number(value: float) -> float:
    """64.0 as 64. Negative zero is another double, so it stays."""
    return int(value) if float(value).is_integer() and abs(value) < 1e15 and repr(value) != "-0.0" else value


def written_vector(vector: Sequence[float]) -> list[float]:
    return list(map(written_number, vector))
