"""The first step at which two runs part, and the rules that make them."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import zip_longest
from typing import Any

from sandbox.analysis.navigation.walk import end_order, lineage
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.analysis.world_view import writes_within
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.rules import Change, Rules, changes_between, release_index
from sandbox.physics.state.part import Difference, Subject
from sandbox.physics.state.setup import Setup
from sandbox.physics.state.trace import Node, Path
from sandbox.physics.state.world import World
from sandbox.physics.tick.phases import run_tick, start_world

_MOST_TRACED = 50
# A difference in one of these is where two runs part. Any other counts only if none of these ever differs.
_MOTION = ("exists", "pos", "vel", "on_ground", "health", "server_vel", "dimension")
_WRITTEN = ("entity", "block", "items", "output", "moving", *_MOTION)
# Only some versions keep these, so between versions they count once they change something else.
_BOOKKEEPING = ("supporting_block_pos", "ground_without_block", "way", "last_way", "left_owner", "spared", "spared_for")


@dataclass(frozen=True)
class Parting:
    difference: Difference
    dimension: str
    cursors: tuple[Cursor, Cursor]  # The first step that differs, in each run.
    steps: tuple[list[Node], list[Node]]  # From the tick down to that step.
    causes: list[Change]  # Empty unless the versions differ.
    is_harmless: bool  # Nothing moved differently, and no block acted differently.

    @property
    def tick(self) -> int:
        return self.cursors[0].tick


Located = tuple[str, Difference]  # With its dimension.


def find_parting(
    first: Setup, second: Setup, ticks: int, only: str | None = None
) -> Generator[float, None, Parting | None]:
    """Yields its progress, and returns None if the runs agree to the last bit for that many ticks.

    With `only`, the motion of any other entity counts only if nothing else differs.
    """
    worlds = start_world(first), start_world(second)
    versions_differ = first.rules.version != second.rules.version
    bare = [start_world(replace(setup, actions=())) for setup in (first, second)]
    given = {(place, found[:2]): found for place, found in bare[0].differences(bare[1]) if not _is_motion(found)}
    harmless: tuple[int, list[Located]] | None = None
    while True:
        found = [
            (place, difference)
            for place, difference in worlds[0].differences(worlds[1])
            if not (versions_differ and difference.field in _BOOKKEEPING)
        ]
        differences = [
            (place, difference)
            for place, difference in found
            if _shows(difference, versions_differ) and _is_new(difference, given.get((place, difference[:2])))
            if only in (None, difference.subject) or isinstance(difference.subject, tuple)
        ]
        tick = worlds[0].time
        if found and harmless is None:
            harmless = tick, found
        if differences:
            return (yield from _parting((yield from _reaching(first, second, tick)), tick, differences, False))
        if tick >= ticks:
            return harmless and (
                yield from _parting((yield from _reaching(first, second, harmless[0])), *harmless, True)
            )
        for world in worlds:
            run_tick(world)
        yield worlds[0].time / ticks


def subject_parting(first: Setup, second: Setup, tick: int, subject: str) -> Generator[float, None, Parting | None]:
    """Where an entity goes differently, in a tick in which it is known to begin to."""
    timelines = yield from _reaching(first, second, tick)
    one, other = (timeline.world_at(tick) for timeline in timelines)
    found = [each for each in one.differences(other) if each[1].subject == subject and _is_motion(each[1])]
    dimensions = [entity.dimension for world in (one, other) if (entity := world.entities.get(subject))]
    if len(set(dimensions)) > 1:
        found = [(dimensions[0], Difference(subject, "dimension", dimensions[0], dimensions[1]))]
    return (yield from _parting(timelines, tick, found, is_harmless=False)) if found else None


def world_at(setup: Setup, tick: int) -> Generator[float, None, World]:
    world = start_world(setup)
    while world.time < tick:
        run_tick(world)
        yield world.time / tick
    return world


def _reaching(first: Setup, second: Setup, tick: int) -> Generator[float, None, tuple[Timeline, Timeline]]:
    timelines = Timeline(first), Timeline(second)
    for timeline in timelines:
        yield from timeline.reaching(tick)
    return timelines


def _parting(
    timelines: tuple[Timeline, Timeline], tick: int, differences: list[Located], is_harmless: bool
) -> Generator[float, None, Parting]:
    roots = timelines[0].trace(tick), timelines[1].trace(tick)
    yield 1.0
    differences.sort(key=lambda located: _rank(located[1].field))
    candidates = [(_first_unequal_steps(roots, *located), located) for located in differences[:_MOST_TRACED]]
    paths, (dimension, difference) = min(candidates, key=lambda found: [end_order(path) for path in found[0]])
    causes = yield from _causes(timelines[0].setup, timelines[1].setup.rules, tick, difference)
    cursors = Cursor(tick, paths[0]), Cursor(tick, paths[1])
    steps = lineage(roots[0], paths[0]), lineage(roots[1], paths[1])
    return Parting(difference, dimension, cursors, steps, causes, is_harmless)


def _rank(field: str) -> int:
    name = field.partition(".")[0]
    return _MOTION.index(name) if name in _MOTION else len(_MOTION)


def _is_motion(difference: Difference) -> bool:
    return _rank(difference.field) < len(_MOTION)


def _shows(difference: Difference, versions_differ: bool) -> bool:
    if isinstance(difference.subject, tuple):
        return difference.field in ("block", "items") or not versions_differ
    return _is_motion(difference)


def _is_new(now: Difference, at_start: Difference | None) -> bool:
    """A difference that the scenes began with is the question, and not yet the answer."""
    if at_start is None:
        return True
    return _change(at_start.first, now.first) != _change(at_start.second, now.second)


def _change(before: Any, after: Any) -> object:
    if isinstance(before, BlockState) and before.type is after.type:
        return after.properties.items() - before.properties.items()
    return set() if before == after else after


def _first_unequal_steps(roots: tuple[Node, Node], dimension: str, difference: Difference) -> tuple[Path, Path]:
    """Where one run has no further step that concerns the subject, its step is the subject's last."""
    subject = difference.subject

    def is_about(node: Node, target: Subject) -> bool:
        return target == subject and (node.dimension == dimension or not isinstance(subject, tuple))

    def traces(root: Node) -> Iterator[tuple[Path, object]]:
        if difference.field.partition(".")[0] not in _WRITTEN:
            yield from (
                (node.path, node.step) for node in root.walk() if is_about(node, node.subject) and not node.children
            )
            return
        for node, write in writes_within(root):
            if is_about(node, write.target) and write.field in _WRITTEN:
                fields = write.after if write.field == "entity" and write.after else None
                yield node.path, (write.field, [fields.get(name) for name in _MOTION] if fields else write.after)

    last = [next((n.path for n in reversed(list(root.walk())) if is_about(n, n.subject)), ()) for root in roots]
    for mine, theirs in zip_longest(traces(roots[0]), traces(roots[1])):
        if mine is None or theirs is None or repr(mine[1]) != repr(theirs[1]):
            return mine[0] if mine else last[0], theirs[0] if theirs else last[1]
    return last[0], last[1]


def _causes(setup: Setup, other: Rules, tick: int, difference: Difference) -> Generator[float, None, list[Change]]:
    """Apply the rules that differ one after another, and bisect for those that change the subject."""
    changes = changes_between(setup.rules.version, other.version)
    older = min(setup.rules, other, key=lambda rules: release_index(rules.version))
    outcomes: dict[int, World] = {}
    causes: list[Change] = []
    pending = [(0, len(changes))] if changes else []
    while pending:
        low, high = pending.pop()
        for count in {low, high} - outcomes.keys():
            rules = reduce(lambda rules, change: change.applied_to(rules), changes[:count], older)
            outcomes[count] = yield from world_at(replace(setup, rules=rules), tick)
        found = [each for _, each in outcomes[low].differences(outcomes[high]) if each.subject == difference.subject]
        shown = [each for each in found if _shows(each, True) and each.first != each.second]
        if not shown and all(each.field != difference.field for each in found):
            continue
        if high - low == 1:
            causes.append(changes[low])
        else:
            pending += [((low + high) // 2, high), (low, (low + high) // 2)]
    return causes
