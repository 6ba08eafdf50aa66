"""A stop's `annotations`: what the teacher adds to its picture."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from sandbox.physics.core.geometry import ZERO, Cell, Vec3
from sandbox.scene.schema.entity_keys import ID
from sandbox.scene.schema.lessons.captions import (
    CAPTION,
    FORMULA,
    NO_TEXT,
    READOUT,
    Caption,
    Placeholder,
    Reading,
    references,
)
from sandbox.scene.schema.values import (
    CELL,
    FLAG,
    NUMBER,
    TEXT,
    TICK,
    VECTOR,
    Value,
    choice,
    either,
    list_of,
    mismatch,
    missing_key,
    number,
    read_table,
    table,
    triple,
    whole,
)
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

FACES: Final = ("west", "down", "north", "east", "up", "south")  # In the order of a box's six numbers.
SIDES: Final = ("above", "below", "left", "right")
COLORS: Final = {
    "white": "#f4f7fb", "grey": "#b4bfcf", "red": "#ff6b6b", "orange": "#ff9f43", "yellow": "#ffd84d",
    "green": "#5cf2a0", "cyan": "#4fd8ff", "blue": "#6aa8ff", "violet": "#c9a2ff", "pink": "#ff7ad9",
}  # fmt: skip


class Anchor(NamedTuple):
    """A point: given outright, or on an entity or a block."""

    parts: Sequence[float | Placeholder] = ()  # Three numbers, or one formula for all three.
    entity: str = ""
    block: Cell | None = None
    face: str = ""
    tick: int | None = None
    offset: Vec3 = ZERO


class Annotation(NamedTuple):
    kind: str
    place: Place
    start: Anchor | None = None
    end: Anchor | None = None
    by: Anchor | None = None
    entity: str = ""
    block: Cell | None = None
    box: Placeholder | None = None
    face: str = ""
    tick: int | None = None
    offset: Vec3 = ZERO
    axis: str = ""
    scale: float = 1.0
    grow: float = 0.0
    dashed: bool = False
    length: float = 3.0
    digits: int = 4
    values: Sequence[Reading] = ()
    ticks: Sequence[int] = ()
    levels: Sequence[float] = ()
    steps: Sequence[str] = ()
    text: Caption = NO_TEXT
    color: str = ""
    side: str = ""

    @property
    def formulas(self) -> list[Placeholder]:
        """Outside its text."""
        parts = [part for anchor in (self.start, self.end, self.by) if anchor for part in anchor.parts]
        return [
            each for each in (*parts, self.box, *(each.value for each in self.values)) if isinstance(each, Placeholder)
        ]

    @property
    def waits(self) -> bool:
        """Whether it tells of the stop's own step, and would be untrue on the way there."""
        named = [each for formula in self.formulas for each in references(formula.expression)]
        is_filled = any(isinstance(part, Placeholder) for part in self.text.template)
        return is_filled or any(each.source != "entity" or each.before for each in named)


def _read_color(text: str, place: Place) -> str:
    code = COLORS.get(text.strip().lower().replace("gray", "grey"), text.strip().lower())
    if not re.fullmatch("#[0-9a-f]{6}([0-9a-f]{2})?", code):
        raise mismatch(
            place, tr('a colour such as "#ffd84d"'), text, tr("Or one of: {names}.", names=", ".join(COLORS))
        )
    return code


def _one_of(keys: Mapping[str, Any], place: Place, *names: str) -> None:
    if sum(name in keys for name in names) != 1:
        raise Refusal(place, tr("Give exactly one of these keys: {names}.", names=", ".join(names)))


def _make_anchor(keys: dict[str, Any], place: Place) -> Anchor:
    _one_of(keys, place, "entity", "block")
    if "block" in keys and keys.get("face") == "eyes":
        raise Refusal((*place, "face"), tr("A block has no eyes."))
    return Anchor(**keys)


COLOR: Final = TEXT.then(_read_color)
_GIVEN: Final = either(
    str,
    FORMULA.then(lambda formula, _: Anchor([formula])),
    triple(either(str, FORMULA, NUMBER)).then(lambda parts, _: Anchor(parts)),
)
_ATTACHED: Final = {"entity": ID, "block": CELL, "face": choice([*FACES, "eyes"]), "tick": TICK, "offset": VECTOR}
_ANCHOR: Final = either(dict, table({}, _ATTACHED).then(_make_anchor), _GIVEN)
_AXIS: Final = choice("xyz")
_DRAWN: Final = {"text": CAPTION, "color": COLOR, "side": choice(SIDES)}
_OUTLINE: Final = {"tick": TICK, "offset": VECTOR, "dashed": FLAG, **_DRAWN}
# The keys that each kind must have, and those that it may.
_KINDS: Final[dict[str, tuple[dict[str, Value], dict[str, Value]]]] = {
    "label": ({"at": _ANCHOR}, _DRAWN),
    "point": ({"at": _ANCHOR}, _DRAWN),
    "arrow": ({"from": _ANCHOR}, {"to": _ANCHOR, "by": _GIVEN, "scale": NUMBER, "offset": VECTOR, **_DRAWN}),
    "dimension": (
        {"from": _ANCHOR, "to": _ANCHOR},
        {"axis": _AXIS, "offset": VECTOR, "digits": whole(0, 17), **_DRAWN},
    ),
    "highlight": ({}, {"block": CELL, "entity": ID, "box": FORMULA, "face": choice(FACES), "grow": NUMBER, **_OUTLINE}),
    "ghost": ({"entity": ID, "tick": TICK}, _DRAWN),
    "gaze": ({"entity": ID}, {"length": number(0.01, 1000), **_DRAWN}),
    "plot": ({"values": READOUT}, {"ticks": list_of(TICK), "levels": list_of(NUMBER), "text": CAPTION}),
    "gauge": ({"entity": ID}, {"axis": _AXIS, "text": CAPTION}),
    "order": ({"entity": ID, "steps": list_of(TEXT)}, {"text": CAPTION}),
}
INSET_KINDS: Final = ("plot", "gauge", "order")  # These stand beside the picture.
_TABLES: Final = {kind: table({"kind": choice([kind]), **needed}, free) for kind, (needed, free) in _KINDS.items()}
_ATTRIBUTES: Final = {"at": "start", "from": "start", "to": "end"}


def _read_annotation(value: Any, place: Place) -> Annotation:
    if "kind" not in read_table(value, place):
        raise missing_key(place, "kind")
    keys = _TABLES[choice(_KINDS).read(value["kind"], (*place, "kind"))].read(value, place)
    if keys["kind"] == "arrow":
        _one_of(keys, place, "to", "by")
    elif keys["kind"] == "highlight":
        _one_of(keys, place, "block", "entity", "box")
    elif "ticks" in keys and not (len(keys["ticks"]) == 2 and keys["ticks"][0] < keys["ticks"][1]):
        raise mismatch((*place, "ticks"), tr("a first tick and a later one"), keys["ticks"])
    return Annotation(place=place, **{_ATTRIBUTES.get(key, key): each for key, each in keys.items()})


ANNOTATION: Final = Value(_read_annotation, {"anyOf": [each.schema for each in _TABLES.values()]})
