"""The rows of `expect`."""

import math
from typing import Any, Final, NamedTuple

from sandbox.physics.core.geometry import Cell
from sandbox.physics.core.namespaces import namespaced
from sandbox.scene.schema.dimension_keys import DIMENSION
from sandbox.scene.schema.entity_keys import ID
from sandbox.scene.schema.names import (
    INERT_ITEM,
    INERT_KIND,
    INERT_PATTERN,
    ITEM,
    KIND,
    PATTERN,
    Pattern,
    allowing_inert,
)
from sandbox.scene.schema.values import (
    CELL,
    FLAG,
    NUMBER,
    TICK,
    WHOLE,
    Value,
    either,
    missing_key,
    number,
    read_table,
    table,
    triple,
    whole,
)
from sandbox.scene.schema.waits import WHEN, When
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr


class Timing(NamedTuple):
    is_deadline: bool = False  # The row holds in its tick or in any before it.
    when: When | None = None  # It must hold just when this comes, which must be by then.


class EntityExpectation(NamedTuple):
    tick: int
    id: str
    # As `Entity.report()` names them. A component that is None is not compared.
    fields: dict[str, Any]
    removed: bool
    tolerance: float | None  # None is the scene's.
    timing: Timing = Timing()


class BlockExpectation(NamedTuple):
    tick: int
    cell: Cell
    pattern: Pattern
    dimension: str | None = None  # None is the scene's.
    timing: Timing = Timing()


class SlotExpectation(NamedTuple):
    tick: int
    cell: Cell
    slot: int
    fields: dict[str, Any]  # `item`, which is None for an empty slot, and `count`.
    dimension: str | None = None
    timing: Timing = Timing()


Expectation = EntityExpectation | BlockExpectation | SlotExpectation


def _is_null(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _is_none(value: Any) -> bool:
    return _is_null(value) or (isinstance(value, str) and value.lower() == "none")


def _or_skipped(usual: Value) -> Value:
    return either(_is_null, Value(lambda *_: None, {"type": "null"}), usual)


def _or_none(usual: Value) -> Value:
    return either(_is_none, Value(lambda *_: None, {"enum": [None, "none"]}), usual)


TOLERANCE: Final = number(0)
_COMPONENTS: Final = _or_skipped(triple(_or_skipped(NUMBER)))
_FIELDS: Final = {
    "pos": _COMPONENTS,
    "vel": _COMPONENTS,
    "on_ground": _or_skipped(FLAG),
    "piston_movement_delta": _COMPONENTS,
    "supporting_block": _or_none(triple(_or_skipped(WHOLE))),
    "health": _or_skipped(NUMBER),
    "sprinting": _or_skipped(FLAG),
    "server_vel": _COMPONENTS,
    "in_ground": _or_skipped(FLAG),
    "fuse": _or_skipped(WHOLE),
    "gliding": _or_skipped(FLAG),
    "frozen": _or_skipped(FLAG),
    "dimension": _or_skipped(DIMENSION),
}
_ANY_ROW: Final = {
    "tick": TICK,
    "by": TICK.described("In place of tick: it holds in this tick or an earlier one."),
    "when": WHEN,
    "tolerance": TOLERANCE,
    "inert": FLAG,
}


def _entity_expectation(row: dict[str, Any], place: Place) -> EntityExpectation:
    fields = {
        key: row[key] for key in _FIELDS if row.get(key) is not None or (key == "supporting_block" and key in row)
    }
    if "type" in row:
        fields["type"] = namespaced(row["type"].name)
    if row.get("removed") and fields:
        raise Refusal(place, tr("A removed entity has no fields to compare."), tr("Keep one of the two."))
    return EntityExpectation(tick_of(row), row["id"], fields, row.get("removed", False), row.get("tolerance"))


def _slot_expectation(row: dict[str, Any], place: Place) -> SlotExpectation:
    fields: dict[str, Any] = {key: None if row[key] == "air" else row[key] for key in ("item", "count") if key in row}
    if fields.get("count", 0) is None:
        del fields["count"]
    if not fields:
        raise Refusal(place, tr('A row about a container needs "item" or "count".'))
    return SlotExpectation(tick_of(row), row["container"], row["slot"], fields, row.get("dimension"))


def _rows(kind: Value, pattern: Value, item: Value) -> dict[str, Value]:
    entity = table({"id": ID}, {"type": kind, "removed": FLAG} | _FIELDS | _ANY_ROW)
    block = table({"block": CELL, "state": pattern}, {"dimension": DIMENSION} | _ANY_ROW)
    slot = table(
        {"container": CELL, "slot": whole(0)},
        {"item": _or_none(item), "count": _or_none(whole(0)), "dimension": DIMENSION} | _ANY_ROW,
    )
    return {
        "id": entity.then(_entity_expectation),
        "block": block.then(
            lambda row, _: BlockExpectation(tick_of(row), row["block"], row["state"], row.get("dimension"))
        ),
        "container": slot.then(_slot_expectation),
    }


_INERT_ROWS: Final = _rows(INERT_KIND, INERT_PATTERN, INERT_ITEM)
_ROWS: Final = {key: allowing_inert(row, _INERT_ROWS[key]) for key, row in _rows(KIND, PATTERN, ITEM).items()}


def _timing(row: dict[str, Any], place: Place) -> Timing:
    if "tick" in row and "by" in row:
        raise Refusal((*place, "by"), tr('"by" and "tick" both choose the tick.'), tr("Remove one of them."))
    if "when" in row and "by" not in row:
        raise Refusal((*place, "when"), tr('"when" needs "by": the last tick in which it may come.'))
    if "tick" not in row and "by" not in row:
        raise missing_key(place, "tick")
    return Timing("by" in row, WHEN.read(row["when"], (*place, "when")) if "when" in row else None)


def tick_of(row: dict[str, Any]) -> int:
    return int(row.get("tick", row.get("by", 0)))


def _read_expectation(value: Any, place: Place) -> Any:
    for key, row in _ROWS.items():
        if key in read_table(value, place):
            return row.read(value, place)._replace(timing=_timing(value, place))
    raise Refusal(place, tr('An expectation needs "id", "block" or "container".'))


EXPECTATION: Final = Value(_read_expectation, {"anyOf": [row.schema for row in _ROWS.values()]})
