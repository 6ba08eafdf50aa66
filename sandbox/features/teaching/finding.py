"""From a stop's description of a step to the step, and back."""

from collections.abc import Iterator
from typing import Any

from sandbox.analysis.moments import tick_when
from sandbox.analysis.navigation.walk import lineage, subject_at
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.physics.state.trace import Node, Subject
from sandbox.scene.schema.lessons.stops import Stop

SEARCHED_TICKS = 2000  # For a stop that names no tick.
_ROAMING_TICKS = 200  # Later steps keep their tick, since every edit would have to trace all the ticks before them.
_TELLING_DATA = ("axis", "name", "do")


def find_stop(timeline: Timeline, stop: Stop, last_tick: int) -> Cursor | None:
    """None if the step does not happen."""
    if stop.when:
        tick = tick_when(timeline.setup, stop.when, last_tick)
        return None if tick is None else find_stop(timeline, stop._replace(when=None, tick=tick), last_tick)
    if stop.during:
        other = find_stop(timeline, stop.during, last_tick)
        return other and find_stop(timeline, stop._replace(during=None, tick=other.tick), last_tick)
    if not stop.step:
        return Cursor(stop.tick or 0)
    ticks = range(min(last_tick, SEARCHED_TICKS) + 1) if stop.tick is None else range(stop.tick, stop.tick + 1)
    direction = 1 if stop.occurrence > 0 else -1
    remaining = abs(stop.occurrence)
    for tick in ticks[::direction]:
        for unit in [unit for phase in timeline.trace(tick).children for unit in phase.children]:
            if unit.folded and unit.subject == stop.subject:
                timeline.unfold(Cursor(tick, unit.path))
        found = list(_matches(timeline.trace(tick), stop))[::direction]
        if len(found) >= remaining:
            return Cursor(tick, found[remaining - 1].path)
        remaining -= len(found)
    return None


def keys_for(timeline: Timeline, cursor: Cursor, last_tick: int) -> dict[str, Any]:
    """The keys of a stop at this step."""
    root, node = timeline.trace(cursor.tick), timeline.node(cursor)
    is_early = cursor.tick <= min(last_tick, _ROAMING_TICKS)

    def tick_keys(subject: Subject) -> dict[str, Any]:
        """An ordinary step, or a whole tick, goes with what happens in that tick."""
        event = _notable_step(root, subject) if is_early and cursor.tick else None
        if event is None:
            return {"tick": cursor.tick}
        return {"during": keys_for(timeline, Cursor(cursor.tick, event.path), last_tick)}

    if not node.path:
        return tick_keys(None)
    subject = subject_at(root, node.path)
    where = {key: node.data[key] for key in _TELLING_DATA if isinstance(node.data.get(key), str | int)}
    if isinstance(where.get("axis"), int):
        where["axis"] = "xyz"[where["axis"]]
    # A notable step is looked for all through the run, so that the stop goes with a landing that an edit delays.
    notable = describe(node).notable or None
    roams = notable and is_early
    stop = Stop((), step=node.kind, subject=subject, where=where, notable=notable)
    rank = list(_matches(root, stop)).index(node)
    if roams:
        rank += sum(len(list(_matches(timeline.trace(tick), stop))) for tick in range(cursor.tick))
    keys = {
        "subject": list(subject) if isinstance(subject, tuple) else subject,
        "where": where,
        "notable": notable,
        "occurrence": rank and rank + 1,
    }
    when = {} if roams else tick_keys(subject)
    return when | {"step": node.kind} | {key: value for key, value in keys.items() if value}


def _notable_step(root: Node, subject: Subject) -> Node | None:
    own = (step for step in root.walk() if step.path and subject in (None, step.subject))
    return next((step for step in own if describe(step).notable), None)


def related_step(root: Node, node: Node, kind: str, subject: Subject) -> Node | None:
    """The nearest step of a kind: around this one, or else within the smallest step around it that has one.

    Another entity's steps are passed over.
    """

    def concerns_subject(step: Node) -> bool:
        about = subject_at(root, step.path)
        return about == subject or not (isinstance(about, str) and isinstance(subject, str))

    around = lineage(root, node.path)[::-1]
    if enclosing := next((step for step in around if step.kind == kind), None):
        return enclosing
    for step in around:
        if found := list(filter(concerns_subject, step.find(kind))):
            earlier = [other for other in found if other.path < node.path]
            return earlier[-1] if earlier else found[0]
    return None


def _matches(root: Node, stop: Stop) -> Iterator[Node]:
    for node in root.find(stop.step):
        steps = lineage(root, node.path)
        if (
            (stop.subject is None or any(step.subject == stop.subject for step in steps))
            and (not stop.inside or any(step.kind == stop.inside for step in steps[:-1]))
            and all(key in node.data and _same(key, node.data[key], value) for key, value in stop.where.items())
            and (stop.notable is None or describe(node).notable == stop.notable)
        ):
            yield node


def _same(key: str, actual: Any, wanted: Any) -> bool:
    if key == "axis" and actual in (0, 1, 2) and isinstance(wanted, str):
        return bool("xyz"[actual] == wanted.lower())
    if isinstance(wanted, bool):
        return bool(actual) == wanted
    if isinstance(wanted, str):
        return str(getattr(actual, "name", actual)).removeprefix("minecraft:") == wanted.removeprefix("minecraft:")
    return bool(actual == (tuple(wanted) if isinstance(wanted, list) else wanted))
