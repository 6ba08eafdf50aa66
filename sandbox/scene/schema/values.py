"""Kinds of value. Each both reads a scene's value and describes it in JSON Schema, so the two cannot drift apart."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, NamedTuple

from sandbox.files.errors import did_you_mean
from sandbox.files.limits import MAX_COORDINATE, MAX_TICKS
from sandbox.physics.core.geometry import Cell, Vec3
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

INT32_MAX: Final = 2**31 - 1
FLOAT32_MAX: Final = 3.4e38


class Value(NamedTuple):
    """`read(value, place)` returns the value in the form that the program uses, or raises `Refusal`."""

    read: Callable[[Any, Place], Any]
    schema: dict[str, Any]

    def then(self, step: Callable[[Any, Place], Any]) -> "Value":
        """Check or convert further what has been read."""
        return Value(lambda value, place: step(self.read(value, place), place), self.schema)

    def described(self, description: str) -> "Value":
        return Value(self.read, self.schema | {"description": description})


def shown(value: Any) -> str:
    """A user's value, short enough for a message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:57]}..."


def mismatch(place: Place, wanted: str, value: Any, fix: str = "") -> Refusal:
    return Refusal(place, tr("Expected {wanted}, but found {found}.", wanted=wanted, found=shown(value)), fix)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice, or else all of them."""
    names = list(choices)
    return did_you_mean(word.lower()[:100], names) or tr("Use one of: {names}.", names=", ".join(names))


def _read_flag(value: Any, place: Place) -> bool:
    if isinstance(value, str) and value.strip().lower() in ("true", "false"):
        raise mismatch(place, tr("true or false"), value, tr("Remove the quotes."))
    if not isinstance(value, bool):
        raise mismatch(place, tr("true or false"), value)
    return value


def _read_text(value: Any, place: Place) -> str:
    if not isinstance(value, str):
        raise mismatch(place, tr("text in quotes"), value)
    return value


def _read_finite(value: Any, place: Place) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        quoted = isinstance(value, str) and value.strip().lstrip("-").replace(".", "", 1).isdigit()
        raise mismatch(place, tr("a number"), value, tr("Remove the quotes.") if quoted else "")
    if isinstance(value, float) and not math.isfinite(value):
        raise mismatch(place, tr("a finite number"), value)
    return value


def _read_whole(value: Any, place: Place) -> int:
    if type(value) is not int and _read_finite(value, place) % 1:
        raise mismatch(place, tr("a whole number"), value)
    return int(value)


def _require_range(value: float, place: Place, low: float, high: float) -> None:
    if value < low:
        raise Refusal(place, tr("{value} is below the minimum of {limit}.", value=shown(value), limit=f"{low:,}"))
    if value > high:
        raise Refusal(place, tr("{value} is over the limit of {limit}.", value=shown(value), limit=f"{high:,}"))


def number(low: float = -FLOAT32_MAX, high: float = FLOAT32_MAX) -> Value:
    def read(value: Any, place: Place) -> float:
        _require_range(_read_finite(value, place), place, low, high)
        return float(value)

    return Value(read, {"type": "number", "minimum": low, "maximum": high})


def whole(low: int = -INT32_MAX - 1, high: int = INT32_MAX) -> Value:
    """`2.0` counts as 2."""

    def read(value: Any, place: Place) -> int:
        integer = _read_whole(value, place)
        _require_range(value, place, low, high)
        return integer

    return Value(read, {"type": "integer", "minimum": low, "maximum": high})


def between(low: float, high: float) -> Value:
    """Whole numbers if the ends are."""
    return whole(low, int(high)) if isinstance(low, int) else number(low, high)


def choice(names: Iterable[str]) -> Value:
    """One of these lower-case names, in any case."""
    choices = list(names)

    def read(value: Any, place: Place) -> str:
        name = _read_text(value, place).strip().lower().removeprefix("minecraft:")
        if name not in choices:
            raise Refusal(place, tr("Unknown name {name}.", name=shown(value)), suggestion(name, choices))
        return name

    return Value(read, {"enum": choices})


def list_of(element: Value) -> Value:
    def read(value: Any, place: Place) -> list[Any]:
        return [element.read(entry, (*place, index)) for index, entry in enumerate(read_list(value, place))]

    return Value(read, {"type": "array", "items": element.schema})


def read_list(value: Any, place: Place) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise mismatch(place, tr("a list in [ ]"), value)
    return list(value)


def triple(component: Value) -> Value:
    def read(value: Any, place: Place) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) != 3:
            raise mismatch(place, tr("three numbers, as [x, y, z]"), value)
        return tuple([component.read(entry, (*place, axis)) for axis, entry in enumerate(value)])

    return Value(read, {"type": "array", "items": component.schema, "minItems": 3, "maxItems": 3})


def read_table(value: Any, place: Place) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise mismatch(place, tr("a table of keys and values"), value)
    return value


def table(required: Mapping[str, Value], optional: Mapping[str, Value] | None = None) -> Value:
    """Reads as a dict of the keys that are given. Any other key is refused."""
    known = {**required, **(optional or {})}

    def read(value: Any, place: Place) -> dict[str, Any]:
        result = {}
        for key, entry in read_table(value, place).items():
            if key not in known:
                raise Refusal((*place, str(key)), tr("Unknown key {key}.", key=shown(key)), suggestion(str(key), known))
            result[key] = known[key].read(entry, (*place, key))
        for key in required:
            if key not in result:
                raise missing_key(place, key)
        return result

    properties = {key: kind.schema for key, kind in known.items()}
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    return Value(read, schema | {"required": list(required)} if required else schema)


def missing_key(place: Place, key: str) -> Refusal:
    return Refusal(place, tr('The key "{key}" is missing.', key=key))


def either(applies: type | Callable[[Any], bool], special: Value, usual: Value) -> Value:
    """`special` reads the values of that type, or that pass that test, and `usual` all others."""

    def read(value: Any, place: Place) -> Any:
        is_special = isinstance(value, applies) if isinstance(applies, type) else applies(value)
        return (special if is_special else usual).read(value, place)

    return Value(read, {"anyOf": [usual.schema, special.schema]})


def _read_coordinate(value: Any, place: Place) -> float:
    if abs(_read_finite(value, place)) > MAX_COORDINATE:
        raise Refusal(place, tr("{value} is beyond the limit of ±30 million.", value=shown(value)))
    return float(value)


def _read_cell(value: Any, place: Place) -> Cell:
    # A converted build has a cell or two in each of tens of thousands of entries.
    if type(value) is list and len(value) == 3:
        x, y, z = value
        if type(x) is type(y) is type(z) is int and abs(x) + abs(y) + abs(z) <= MAX_COORDINATE:
            return (x, y, z)
    x, y, z = _WHOLE_TRIPLE.read(value, place)
    return (x, y, z)


def _read_words(value: Any, place: Place) -> str | dict[str, str]:
    if isinstance(value, dict):
        return {language: _read_text(text, (*place, language)) for language, text in value.items()}
    return _read_text(value, place)


def corners(first: Cell, second: Cell) -> tuple[Cell, Cell]:
    """The lowest and the highest cell of the box between two opposite corners."""
    (x0, y0, z0), (x1, y1, z1) = first, second
    return (min(x0, x1), min(y0, y1), min(z0, z1)), (max(x0, x1), max(y0, y1), max(z0, z1))


ANYTHING: Final = Value(lambda value, _: value, {})
FLAG: Final = Value(_read_flag, {"type": "boolean"})
TEXT: Final = Value(_read_text, {"type": "string"})
# Text, or a table of it by language.
WORDS: Final = Value(_read_words, {"type": ["string", "object"], "additionalProperties": {"type": "string"}})
NUMBER: Final = number()
WHOLE: Final = whole()
TICK: Final = whole(0, MAX_TICKS)
_COORDINATE: Final = Value(_read_coordinate, number(-MAX_COORDINATE, MAX_COORDINATE).schema)
_WHOLE_TRIPLE: Final = triple(Value(_COORDINATE.then(_read_whole).read, whole(-MAX_COORDINATE, MAX_COORDINATE).schema))
VECTOR: Final = triple(_COORDINATE).then(lambda components, _: Vec3(*components))
CELL: Final = Value(_read_cell, _WHOLE_TRIPLE.schema)
