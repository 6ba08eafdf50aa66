"""A comparison in plain sentences. The two `names` are those of the runs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, Final

from sandbox.analysis.dimension_names import dimension_label
from sandbox.analysis.steps import describe
from sandbox.analysis.steps.drawing import yes_no
from sandbox.features.compare.comparison import Comparison, Fault
from sandbox.features.compare.lining_up import Sides
from sandbox.features.compare.mismatches import Mismatch, changed_keys, keys_of
from sandbox.features.compare.parting import Parting
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.rules import Change, Rules
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.physics.state.trace import Node
from sandbox.text import exact, phrase, point, tr

Names = tuple[str, str]
_FIELDS: Final = {
    "pos": phrase("position"), "vel": phrase("velocity"), "server_vel": phrase("server velocity"),
    "on_ground": phrase("ground contact"), "health": phrase("health"), "block": phrase("state"),
    "items": phrase("contents"), "output": phrase("output level"), "moving": phrase("moving block"),
    "scheduled_tick": phrase("scheduled tick"), "fluid_tick": phrase("scheduled tick"),
    "pending_tick": phrase("scheduled tick"), "block_event": phrase("waiting piston event"),
    "went_out": phrase("record of turning off"), "cooldown": phrase("cooldown"), "fuse": phrase("fuse"),
    "count": phrase("count"), "rules": phrase("game version"), "seed": phrase("seed"), "tick": phrase("tick"),
    "entity_order": phrase("order of the entities"), "tickers": phrase("order of the hoppers and moving blocks"),
    "scheduled_tick_order": phrase("order of the scheduled ticks"), "events": phrase("order of the piston events"),
    "entities_created": phrase("number of entities made"), "controllers": phrase("waiting actions"),
}  # fmt: skip
_ORDERS: Final = {
    "entity": phrase("The entities tick in another order"),
    "action": phrase("The actions are in another order"),
    "blocks": phrase("Hoppers, moving blocks or scheduled ticks are in another order"),
}
_CLEARED: Final = {
    "subject": phrase("These do not change the path of {subject} in {ticks} ticks:"),
    "strokes": phrase("These change no piston's stroke in {ticks} ticks:"),
    "entities": phrase("These change no entity's path and no piston's stroke in {ticks} ticks:"),
    None: phrase("Other differences, which may matter too:"),
}


def field_name(field: str) -> str:
    name, _, axis = field.partition(".")
    plain = tr(_FIELDS[name]) if name in _FIELDS else name.replace("_", " ")
    return f"{axis} {plain}" if axis else plain


def value_text(field: str, value: Any) -> str:
    if value is None or value == () or value == []:
        return tr("none")
    if field in ("scheduled_tick", "fluid_tick"):
        return ", ".join(tr("due in {ticks} gt (priority {priority})", ticks=row[1], priority=row[2]) for row in value)
    if field == "pending_tick":
        return ", ".join(
            tr("due in {ticks} gt (priority {priority})", ticks=t.delay, priority=t.priority) for t in value
        )
    if field == "block_event":
        return ", ".join(tr("retract") if event else tr("extend") for event in value)
    if field == "items":
        return ", ".join(tr("{count} {item} in slot {slot}", count=s.size, item=s.item, slot=slot) for slot, s in value)
    if isinstance(value, bool):
        return yes_no(value)
    if isinstance(value, BlockState | MovingBlock):
        return (value.carried if isinstance(value, MovingBlock) else value).short
    if isinstance(value, Rules):
        return value.version
    if isinstance(value, tuple) and all(isinstance(part, int | float) for part in value):
        return f"({', '.join(map(repr, value))})"
    return exact(value) if isinstance(value, float) else str(getattr(value, "name", value))[:200]


def _place(cell: Any, dimension: str) -> str:
    return point(cell) if dimension in ("", OVERWORLD) else f"{point(cell)} ({dimension_label(dimension)})"


def _changes(mine: Mapping[str, Any], theirs: Mapping[str, Any], plain: bool = True) -> str:
    return "; ".join(
        tr(
            "{field} {first} instead of {second}",
            field=field_name(key) if plain else key,
            first=value_text(key, mine.get(key)),
            second=value_text(key, theirs.get(key)),
        )
        for key in sorted(changed_keys(mine, theirs))
    )


def mismatch_text(mismatch: Mismatch) -> str:
    """As seen from the first run, with the second taken to be right."""
    what, key, mine, theirs, dimension = mismatch
    if what == "order":
        return tr(_ORDERS[key])
    if what == "setting":
        return tr("Changed: {details}", details=_changes({key: mine}, {key: theirs}))
    place = _place(mismatch.cell, dimension) if mismatch.cell else ""
    if what in ("entity", "action"):
        name = key if what == "entity" else tr("the action “{do}” of tick {tick}", **(mine or theirs)._asdict())
        thing = tr("{block} at {cell}", block=name, cell=place) if place else name
    else:
        thing = (
            tr("{block} at {cell}", block=(mine or theirs).name, cell=place) if what in ("block", "state") else place
        )
    if mismatch.kind != "changed":
        return tr("Missing: {thing}", thing=thing) if mine is None else tr("Extra: {thing}", thing=thing)
    if what == "block":
        return tr("Wrong block: {thing}, instead of {block}", thing=thing, block=theirs.name)
    if what == "state":
        return tr(
            "Wrong state: {thing} has {details}",
            thing=thing,
            details=_changes(mine.properties, theirs.properties, False),
        )
    if what == "items":
        first, second = set(mine or ()) - set(theirs or ()), set(theirs or ()) - set(mine or ())
        texts = {"first": value_text(what, sorted(first)), "second": value_text(what, sorted(second))}
        return tr("Other items at {cell}: {first} instead of {second}", cell=place, **texts)
    return tr(
        "Changed: {thing} has {details}", thing=thing, details=_changes(keys_of(mine or {}), keys_of(theirs or {}))
    )


def tally(mismatches: list[Mismatch]) -> str:
    counts = Counter(mismatch.kind for mismatch in mismatches)
    return tr(
        "{missing:,} missing, {extra:,} extra, {changed:,} changed.",
        **{kind: counts[kind] for kind in ("missing", "extra", "changed")},
    )


def fault_heading(found: Comparison, fault: Fault) -> str:
    if not fault.is_complete:
        return tr("Among the many causes:")
    if fault is not found.faults[0]:
        return tr("With that mended, the runs still part in tick {tick}, because of:", tick=fault.tick)
    return tr("The cause:") if len(fault.culprits) == 1 else tr("The cause is these together:")


def others_heading(found: Comparison) -> str:
    return tr(_CLEARED[found.cleared], subject=found.subject, ticks=found.ticks)


def preparations(sides: Sides, names: Names) -> Iterator[str]:
    if any(sides.offset):
        yield tr(
            "To line them up, {other} is moved by {offset}. Rounding and the order of dust updates depend on the place,"
            " so it may run differently where it stands.",
            other=names[1], offset=point(sides.offset),
        )  # fmt: skip
    if sides.borrower is not None:
        bare, worked = names[sides.borrower], names[1 - sides.borrower]
        yield tr(
            "{bare} is only a build, so it gets the version and the actions of {worked}.", bare=bare, worked=worked
        )


def agreement(ticks: int, names: Names) -> str:
    return tr("For {ticks} ticks, {one} and {other} agree to the last bit.", one=names[0], other=names[1], ticks=ticks)


def difference_sentence(parting: Parting, names: Names) -> str:
    subject, field, first, second = parting.difference
    shown = subject or tr("the world")
    if isinstance(subject, tuple):
        shown = tr("the block at {cell}", cell=_place(subject, parting.dimension))
    if field == "exists":
        return tr(
            "After tick {tick}, {subject} exists in {one} but not in {other}.",
            tick=parting.tick, subject=shown, one=names[not first], other=names[bool(first)],
        )  # fmt: skip
    values = [value_text(field, value) for value in (first, second)]
    if isinstance(first, BlockState) and first.type is second.type:
        keys = sorted(changed_keys(first.properties, second.properties))
        values = [f"{state.name}[{','.join(f'{k}={state.properties[k]}' for k in keys)}]" for state in (first, second)]
    sentence = tr(
        "After tick {tick}, the {field} of {subject} is {first} in {one} and {second} in {other}.",
        tick=parting.tick, field=field_name(field), subject=shown, first=values[0], second=values[1],
        one=names[0], other=names[1],
    )  # fmt: skip
    return f"{sentence} {tr('Nothing moves or acts differently because of it.')}" if parting.is_harmless else sentence


def step_heading(steps: list[Node]) -> str:
    return " › ".join(describe(step).title for step in steps)


def step_sentence(steps: list[Node]) -> str:
    return describe(steps[-1]).sentence if len(steps) > 1 else tr("Nothing happens to it.")


def cause_sentence(change: Change) -> str:
    return tr("From {version}: {rule}.", version=change.since, rule=tr(change.summary))
