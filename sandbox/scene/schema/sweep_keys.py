"""The scene key `sweep`. The command, the function and the panel fill in the same table."""

import math
import re
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from sandbox.scene.schema.dimension_keys import DIMENSION
from sandbox.scene.schema.entity_keys import ID
from sandbox.scene.schema.values import (
    NUMBER,
    TEXT,
    Value,
    choice,
    list_of,
    mismatch,
    number,
    read_table,
    table,
    triple,
    whole,
)
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr
from sandbox.text.numbers import plainly_typed

MAX_RUNS: Final = 1_000_000
MAX_SWEEP_TICKS: Final = 100_000
FIELDS: Final = ("pos.x", "pos.y", "pos.z", "vel.x", "vel.y", "vel.z")
DISTRIBUTIONS: Final = ("uniform", "normal")


class Values(NamedTuple):
    """As typed. What the parts mean depends on the input, which may be a number, a whole number or a version."""

    form: str  # "list", "range" or one of DISTRIBUTIONS.
    parts: tuple[str, ...]


class Target(NamedTuple):
    state: tuple[float, ...]  # By FIELDS. NaN is free.
    any_tick: bool
    dimension: str  # Empty for the scene's own, until a plan fills it in.


class SweepOptions(NamedTuple):
    vary: Mapping[str, Values] = {}
    # None leaves these to what suits the scene.
    runs: int | None = None
    subject: str | None = None
    ticks: int | None = None
    group_by: tuple[str, ...] | None = None
    until: str = ""
    tolerance: float = 1e-9
    target: Target | None = None
    refine: int = 10


def _read_values(value: Any, place: Place) -> Values:
    if isinstance(value, str):
        values = _parse_values(plainly_typed(value).strip().lower())
    else:
        listed = value if isinstance(value, list) else [value]
        values = Values("list", tuple(str(part) if isinstance(part, str | int | float) else "" for part in listed))
    counts = {"list": range(1, MAX_RUNS + 1), "range": (2, 3)}.get(values.form, (2,))
    if len(values.parts) not in counts or not all(values.parts):
        raise mismatch(place, tr("values such as 1,2,5 or 1:9 or 0:1:0.25 or uniform(0,1) or normal(0,0.1)"), value)
    return values


def _parse_values(text: str) -> Values:
    if (call := re.fullmatch(r"(\w+)\s*\((.*)\)", text)) and call[1] in DISTRIBUTIONS:
        form, parts = call[1], call[2].split(",")
    elif ":" in text or ".." in text:
        form, parts = "range", re.split(r":|\.\.", text)
    else:
        form, parts = "list", text.strip("[]").split(",")
    return Values(form, tuple(part.strip() for part in parts))


def flat_inputs(vary: Mapping[str, Any]) -> dict[str, Any]:
    """In TOML, `player.yaw = …` without quotes makes a table in a table."""
    flat: dict[str, Any] = {}
    for name, value in vary.items():
        inner = flat_inputs(value) if isinstance(value, dict) and value else None
        flat |= {f"{name}.{key}": entry for key, entry in inner.items()} if inner else {name: value}
    return flat


def _read_vary(value: Any, place: Place) -> dict[str, Values]:
    return {name: _read_values(entry, (*place, name)) for name, entry in flat_inputs(read_table(value, place)).items()}


def _read_component(value: Any, place: Place) -> float:
    is_free = value is None or (isinstance(value, float) and math.isnan(value))
    return math.nan if is_free else float(NUMBER.read(value, place))


def _make_target(keys: dict[str, Any], place: Place) -> Target:
    state = (*keys.get("pos", [math.nan] * 3), *keys.get("vel", [math.nan] * 3))
    if all(map(math.isnan, state)):
        raise Refusal(place, tr("A target needs at least one number of a position or a velocity."))
    return Target(state, keys.get("at") == "any", keys.get("dimension", ""))


def _expand_fields(names: list[str], _: Place) -> tuple[str, ...]:
    return tuple(name for name in FIELDS if name in names or name.partition(".")[0] in names)


_PARTIAL_VECTOR: Final = triple(Value(_read_component, {"type": ["number", "null"]}))
_VARY: Final = Value(
    _read_vary, {"type": "object", "additionalProperties": {"type": ["string", "number", "array", "object"]}}
)
SWEEP: Final = (
    table(
        {},
        {
            "vary": _VARY.described("The values of each input, by its name."),
            "runs": whole(1, MAX_RUNS).described("For each combination of listed values, each with the next seed."),
            "subject": ID.described("The entity that is followed."),
            "ticks": whole(0, MAX_SWEEP_TICKS),
            "until": TEXT.described("A run ends in the first tick in which this holds for the subject."),
            "tolerance": number(0).described("The most by which end states of one group differ."),
            "group_by": list_of(choice([*FIELDS, "pos", "vel"])).then(_expand_fields),
            "target": table(
                {},
                {"pos": _PARTIAL_VECTOR, "vel": _PARTIAL_VECTOR, "at": choice(["end", "any"]), "dimension": DIMENSION},
            )
            .then(_make_target)
            .described("The state to search for."),
            "refine": whole(0, 50).described("How many times a search narrows its ranges."),
        },
    )
    .then(lambda keys, _: SweepOptions(**keys))
    .described("What sandbox sweep varies and reports.")
)
