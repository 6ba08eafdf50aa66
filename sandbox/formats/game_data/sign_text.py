"""What a sign says, from its block entity in any version."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final, NamedTuple

from sandbox.formats.nbt.tags import Compound
from sandbox.formats.nbt.typed_values import optional
from sandbox.physics.core.geometry import Cell

LINES: Final = 4
SIGN_FIELDS: Final = frozenset(["front_text", "back_text", *(f"Text{line + 1}" for line in range(LINES))])
_LONGEST_LINE: Final = 60
_DEEPEST: Final = 16


class SignSide(NamedTuple):
    lines: tuple[str, ...]
    color: str  # A dye's name.


Signs = Mapping[Cell, tuple[SignSide, SignSide]]  # Front and back.


def sign_sides(nbt: Compound) -> tuple[SignSide, SignSide] | None:
    """Front and back, or None if there is no text. Before 1.20 a sign had only a front."""
    old = {"messages": [nbt.get(f"Text{line + 1}", "") for line in range(LINES)], "color": nbt.get("Color")}
    front, back = _side(optional(nbt, "front_text", dict, old)), _side(optional(nbt, "back_text", dict, {}))
    return (front, back) if any(front.lines + back.lines) else None


def _side(side: Compound) -> SignSide:
    messages = optional(side, "messages", list, [])[:LINES]
    # Until 1.21.5 every line was JSON. Since then a line is its own text, which may look like JSON by chance.
    with suppress(ValueError, RecursionError):
        parsed = [json.loads(message or '""') if isinstance(message, str) else message for message in messages]
        if all(isinstance(line, str | dict | list | None) for line in parsed):
            messages = parsed
    lines = (re.sub(r"§.|[\x00-\x1f\ud800-\udfff]", "", _plain(message, _DEEPEST)) for message in messages)
    return SignSide(tuple(line.strip()[:_LONGEST_LINE] for line in lines), optional(side, "color", str, "black"))


def _plain(component: Any, depth: int) -> str:
    if isinstance(component, dict):
        own = next((component[key] for key in ("text", "", "fallback", "translate") if key in component), "")
        component = [own, component.get("extra")]
    if isinstance(component, list) and depth:
        return "".join(_plain(part, depth - 1) for part in component)
    return str(component) if isinstance(component, str | int | float) else ""
