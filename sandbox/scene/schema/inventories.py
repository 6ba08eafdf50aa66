"""`items`, which a container block or a minecart holds."""

import json
from typing import Any, Final

from sandbox.physics.state.level_parts.block_entities import Items, Stack
from sandbox.scene.schema.names import INERT_ITEM, ITEM, allowing_inert
from sandbox.scene.schema.values import ANYTHING, FLAG, Value, list_of, table, whole
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr


def _stack_table(item: Value) -> Value:
    return table({"item": item}, {"slot": whole(0), "count": whole(0), "contents": ANYTHING, "inert": FLAG})


STACKS: Final = list_of(allowing_inert(_stack_table(ITEM), _stack_table(INERT_ITEM)))


def canonical_contents(contents: Any) -> str:
    return json.dumps(contents, sort_keys=True, default=str) if contents else ""


def inventory_of(rows: list[dict[str, Any]], place: Place, holder: str = "", slots: int = 0) -> Items:
    """From rows that `STACKS` has read. With no `slots`, any slot will do."""
    stacks: dict[int, Stack] = {}
    slot = -1
    for index, row in enumerate(rows):
        slot = row.get("slot", slot + 1)
        if slot >= slots > 0:
            problem = tr("{block} has the slots 0 to {last}.", block=holder, last=slots - 1)
            raise Refusal((*place, index, "slot"), problem)
        if slot in stacks:
            raise Refusal((*place, index, "slot"), tr("Slot {slot} is filled twice.", slot=slot))
        stacks[slot] = Stack(row["item"], row.get("count", 1), canonical_contents(row.get("contents")))
    return tuple(sorted((slot, stack) for slot, stack in stacks.items() if stack.size and stack.item != "air"))
