"""Keeping every mention of an entity's id right when it is renamed or removed."""

from collections.abc import Collection, Mapping
from typing import Any, Final

from sandbox.physics.state.setup import ENTITY_KEYS, copy_ids
from sandbox.scene.edits.rows import Data, Entry, with_row, with_rows, without_keys
from sandbox.scene.schema.lessons.captions import formula_with_new_ids, template_with_new_ids
from sandbox.scene.schema.sweep_keys import flat_inputs

_OPTIONAL_MENTIONS: Final = (*(key for key, kind in ENTITY_KEYS.items() if kind == "entity"), "follow")
_MENTIONS: Final = ("id", "as", "target", "subject", "entity", *_OPTIONAL_MENTIONS)
_TEMPLATES: Final = ("title", "caption", "believed", "text")
_FORMULAS: Final = ("readout", "value", "values", "at", "from", "to", "by", "box")
_WITHOUT_IDS: Final = ("blocks", "effects", "meta")


def ids_made_by(row: Entry) -> list[str]:
    """For an entry of `entities` or `actions`."""
    if row.get("do") == "throw":
        return [row["as"]]
    return copy_ids(row["id"], int(row.get("copies", 1))) if row.get("do", "spawn") == "spawn" else []


def with_ids_replaced(table: Entry, new_ids: Mapping[str, str]) -> Entry:
    """For a whole scene or any part of one."""

    def replaced(key: str, value: Any) -> Any:
        if key in _WITHOUT_IDS:
            return value
        if isinstance(value, list):
            return [replaced(key, element) for element in value]
        if key in _TEMPLATES and isinstance(value, dict):
            return {code: replaced(key, words) for code, words in value.items()}
        if key in (*_TEMPLATES, *_FORMULAS) and isinstance(value, str):
            return (template_with_new_ids if key in _TEMPLATES else formula_with_new_ids)(value, new_ids)
        if key == "vary" and isinstance(value, dict):
            return {_input_with_new_id(name, new_ids): values for name, values in flat_inputs(value).items()}
        if isinstance(value, dict):
            return with_ids_replaced(value, new_ids)
        return new_ids.get(value, value) if key in _MENTIONS and isinstance(value, str) else value

    return {key: replaced(key, value) for key, value in table.items()}


def _input_with_new_id(name: str, new_ids: Mapping[str, str]) -> str:
    """A sweep's input, such as `player.yaw`."""
    old = max((old for old in new_ids if name.startswith(f"{old}.")), key=len, default=None)
    return name if old is None else new_ids[old] + name.removeprefix(old)


def without_mentions(data: Data, gone: Collection[str]) -> Data:
    """Without the actions and expectations about those entities, nor about what they would have thrown."""
    if not gone:
        return data

    def is_about(row: Entry) -> bool:
        awaited = row["when"].get("id") if isinstance(row.get("when"), dict) else None
        return row.get("id") in gone or row.get("target") in gone or awaited in gone

    def cleaned(row: Entry) -> Entry:
        stale = [key for key in _OPTIONAL_MENTIONS if row.get(key) in gone]
        return without_keys(row, *stale) if stale else row

    never_thrown = {row["as"] for row in data.get("actions", []) if row["do"] == "throw" and is_about(row)}
    for key in ("entities", "actions", "expect"):
        data = with_rows(data, key, [cleaned(row) for row in data.get(key, []) if not is_about(row)])
    if any(map(is_about, data.get("duel", []))):
        data = without_keys(data, "duel")
    if "camera" in data:
        data = data | {"camera": cleaned(data["camera"])}
    return without_mentions(data, never_thrown)


def with_maker_changed(data: Data, old: Entry, new: Entry | None) -> Data:
    """Follow a change, already made in `data`, to a row that may create entities."""
    before, after = ids_made_by(old), ids_made_by(new) if new else []
    if before == after:
        return data
    new_ids = dict(zip(before, after, strict=False))
    # The new row is right as it is, even where its id is one of the old ones.
    renamed = with_ids_replaced(data, new_ids)
    for key in ("entities", "actions"):
        for index, row in enumerate(data.get(key, [])):
            renamed = with_row(renamed, key, index, new) if row is new else renamed
    return without_mentions(renamed, set(before[len(after) :]) - set(after))
