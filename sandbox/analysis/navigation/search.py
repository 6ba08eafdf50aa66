"""Finding a moment: the step behind an event, the next event or condition, and the last write of a value.

A search yields the tick that it has come to, so that it can be shown and cancelled, and returns what it found.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Generator, Iterable
from operator import itemgetter

from sandbox.analysis.history import Track, events_between, numbers_of
from sandbox.analysis.navigation.walk import end_order, lineage
from sandbox.analysis.steps import Story, describe
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.analysis.world_view import writes_before, writes_within
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.notices import Event
from sandbox.physics.state.trace import Node, Subject, Write
from sandbox.scene.syntax.conditions import Formula, holds

Search = Generator[int, None, Cursor | None]

_STEP_KINDS = {
    "collision": "clip", "push": "piston_push", "clamp": "piston_limit", "launch": "slime_launch",
    "support": "supporting_block", "extend": "stroke", "retract": "stroke", "portal": "portal_exit",
    "blocked": "stroke_refused",
}  # fmt: skip
_FIELDS_WRITTEN = {
    "spawn": "entity", "remove": "entity", "teleport": "pos", "blast": "vel", "knockback": "vel",
    "support": "supporting_block",
}  # fmt: skip


class _Index:
    """A tick's steps by what they concern, and by what they write."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.about: defaultdict[Subject, list[Node]] = defaultdict(list)
        self.writers: defaultdict[tuple[Subject, str], list[tuple[Node, Write]]] = defaultdict(list)
        for node in root.walk():
            self.about[node.subject].append(node)
        for node, write in writes_within(root):
            self.writers[write.target, write.field].append((node, write))

    def steps_of(self, event: Event) -> list[Cursor]:
        about, kind = self.about[event.subject], _STEP_KINDS.get(event.kind, event.kind)
        named = [node for node in about if node.kind == kind]
        writes = self.writers[event.subject, _FIELDS_WRITTEN.get(event.kind, "")]
        writers = [node for node, write in writes if event.kind != "remove" or write.after is None]
        nodes = (
            [node for node in named if describe(node).notable]
            or [node for node in named if node in writers]
            or (named or writers or [node for node in about if describe(node).notable] or about or [self.root])[:1]
        )
        return [Cursor(event.tick, node.path) for node in nodes]


def steps_of(timeline: Timeline, event: Event) -> list[Cursor]:
    """The steps in which an event happened, in order. Never empty."""
    for unit in [node for node in timeline.trace(event.tick).walk() if node.folded and node.subject == event.subject]:
        timeline.unfold(Cursor(event.tick, unit.path))
    return _Index(timeline.trace(event.tick)).steps_of(event)


def next_event(
    timeline: Timeline, cursor: Cursor, end_tick: int, kinds: Collection[str] = (), subject: Subject = None,
    forwards: bool = True,
) -> Search:  # fmt: skip
    """The nearest event of those kinds and that subject; of any, where they are not given."""
    direction = 1 if forwards else -1

    def lies_ahead(step: Cursor) -> bool:
        return step > cursor if forwards else step < cursor

    for tick in range(cursor.tick, end_tick + direction, direction):
        timeline.reach(tick)
        events = timeline.history.events if subject is None else timeline.history.events_of.get(subject, [])
        wanted = [event for event in events_between(events, tick, tick) if not kinds or event.kind in kinds]
        if wanted:
            index = _Index(timeline.trace(tick))
            # A folded step stands for the events inside it, until it is the one that is chosen.
            for step, event in sorted(((s, e) for e in wanted for s in index.steps_of(e)), key=itemgetter(0))[
                ::direction
            ]:
                if lies_ahead(step):
                    inside = steps_of(timeline, event) if timeline.node(step).folded else []
                    return next(filter(lies_ahead, inside[::direction]), step)
        yield tick
    return None


def next_match(timeline: Timeline, cursor: Cursor, end_tick: int, words: str) -> Search:
    """The next step whose title or sentence has all the words."""
    for tick in range(cursor.tick, end_tick + 1):
        for node in timeline.trace(tick).walk():
            if (tick > cursor.tick or node.path > cursor.path) and mentions(describe(node), words):
                return Cursor(tick, node.path)
        yield tick
    return None


def mentions(story: Story, words: str) -> bool:
    told = f"{story.title} {story.sentence}".casefold().replace("−", "-")
    return all(word in told for word in words.casefold().replace("−", "-").split())


def next_time_true(timeline: Timeline, cursor: Cursor, end_tick: int, condition: Formula, entity_id: str) -> Search:
    """The next tick that ends with a condition newly true, and in it the step that made it so."""

    def true_at(tick: int) -> bool:
        timeline.reach(tick)
        track = timeline.history.tracks.get(entity_id)
        return track is not None and track.has(tick) and holds(condition, track.row(tick) | {"tick": tick})

    was_true = cursor.tick > 0 and true_at(cursor.tick - 1)
    for tick in range(cursor.tick, end_tick + 1):
        is_true = true_at(tick)
        if is_true and not was_true:
            step = _step_making_true(timeline, tick, condition, entity_id)
            if tick > cursor.tick or end_order(step.path) > end_order(cursor.path):
                return step
        was_true = is_true
        yield tick
    return None


def _step_making_true(timeline: Timeline, tick: int, condition: Formula, entity_id: str) -> Cursor:
    """The step from which the condition holds to the end of the tick."""
    entity = timeline.view_before(Cursor(tick)).entities.get(entity_id)
    fields = dict(entity.fields) if entity else {}

    def is_true() -> bool:
        return bool(fields) and holds(condition, numbers_of(fields) | {"tick": tick})

    found, was_true = Cursor(tick), is_true()
    for node, write in writes_within(timeline.trace(tick)):
        if write.target == entity_id:
            fields = dict(write.after or {}) if write.field == "entity" else fields | {write.field: write.after}
            if is_true() and not was_true:
                found = Cursor(tick, node.path)
            was_true = is_true()
    return found


def last_write(
    timeline: Timeline, cursor: Cursor, target: str | Cell, field: str, component: int | None = None
) -> Search:
    """What changed this? If the step at the cursor did, the answer is the change before, so asking again goes back."""

    def changes(write: Write) -> bool:
        if write.target != target or write.field not in (field, "entity"):
            return False
        if component is None or write.field == "entity" or write.before is None or write.after is None:
            return True
        return repr(write.before[component]) != repr(write.after[component])

    root = timeline.trace(cursor.tick)
    node = lineage(root, cursor.path)[-1]
    inside = [(step, write) for step, write in writes_within(node) if step is not node]
    if found := _last_of(cursor.tick, [*writes_before(root, cursor.path), *inside], changes):
        return found
    track = timeline.history.tracks.get(target) if isinstance(target, str) else None
    for tick in range(cursor.tick - 1, -1, -1):
        yield tick
        if track and _surely_unchanged(track, tick, field, component):
            continue
        if found := _last_of(tick, writes_within(timeline.trace(tick)), changes):
            return found
    return None


def _last_of(tick: int, writes: Iterable[tuple[Node, Write]], changes: Callable[[Write], bool]) -> Cursor | None:
    steps = [node for node, write in writes if changes(write)]
    return Cursor(tick, steps[-1].path) if steps else None


def _surely_unchanged(track: Track, tick: int, field: str, component: int | None) -> bool:
    """Whether a tick ended with the value that it began with, which saves tracing it."""
    names = [name for name in track.names if name.partition(".")[0] == field]
    if not (names and track.has(tick) and track.has(tick - 1)):
        return False
    before, after = track.row(tick - 1), track.row(tick)
    return all(repr(before[name]) == repr(after[name]) for name in (names if component is None else [names[component]]))
