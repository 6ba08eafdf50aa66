"""A run that can be visited in any order: keyframes, replay, and a few ticks' traces."""

from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Generator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sandbox.analysis.history import History
from sandbox.analysis.world_view import WorldView, view_of, with_writes, writes_before, writes_within
from sandbox.physics.state.setup import Setup
from sandbox.physics.state.trace import Node, Path
from sandbox.physics.state.world import World
from sandbox.physics.steps.tick_steps import Tick
from sandbox.physics.tick.phases import run_tick, start_world, trace_start, trace_tick

KEYFRAME_BUDGET_BYTES = 200_000_000
# Even within the budget, many thousands of copies of the world make the garbage collector pause a window.
PLENTY_OF_KEYFRAMES, ROOMY_SPACING = 1500, 32
KEPT_TRACES = 8
KEPT_VIEWS = 4  # Of each traced tick, and of the ends of ticks that are not traced.


class Cursor(NamedTuple):
    """A step of a tick. It stands for the state just after that step, so `Cursor(n)` is "tick n"."""

    tick: int
    path: Path = ()


@dataclass(frozen=True)
class _TracedTick:
    root: Node
    start: WorldView
    views: dict[tuple[Path, bool], WorldView] = field(default_factory=dict)  # By step, and whether after it.


class Timeline:
    """`history` holds every tick up to `reached`. Any method that needs a later tick simulates up to it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._frontier = start_world(setup)
        self._actions = self._frontier.actions
        self._keyframes = [self._frontier.copy()]
        self._last_visited = self._keyframes[0]  # One more keyframe, so that playing forwards replays nothing.
        self._spacing = 8
        self._traces: OrderedDict[int, _TracedTick] = OrderedDict()
        self._end_views: dict[int, WorldView] = {}
        self._unfolded: dict[int, frozenset[Path]] = {}
        self.history = History()
        self.history.record(self._frontier)

    @property
    def reached(self) -> int:
        return self._frontier.time

    def advance(self) -> None:
        """Simulate one more tick."""
        reached = self.reached
        try:
            run_tick(self._frontier)
        except BaseException:
            self._frontier = self._replayed(reached)
            raise
        self.history.record(self._frontier)
        if self._frontier.time % self._spacing == 0:
            self._keep_keyframe()

    def reach(self, tick: int) -> None:
        while self.reached < tick:
            self.advance()

    def reaching(self, tick: int) -> Generator[float, None, None]:
        """As `reach`, but it yields its share done after each tick."""
        start = self.reached
        while self.reached < tick:
            self.advance()
            yield (self.reached - start) / (tick - start)

    def world_at(self, tick: int) -> World:
        """A copy of the world at the end of a tick, which the caller may run on."""
        self.reach(tick)
        return self._frontier.copy() if tick == self.reached else self._replayed(tick)

    def trace(self, tick: int) -> Node:
        return self._traced(tick).root

    def node(self, cursor: Cursor) -> Node:
        """The step at a cursor, or the nearest one if an edit has changed the tick."""
        return self.trace(cursor.tick).descend(cursor.path)

    def shallow_node(self, cursor: Cursor) -> Node:
        """As `node`, but a whole tick comes without its steps, which saves tracing it."""
        return self.node(cursor) if cursor.path else Node(Tick(cursor.tick))

    def unfold(self, cursor: Cursor) -> None:
        """Fill in the children of a step that is `folded`."""
        self._unfolded[cursor.tick] = self._unfolded.get(cursor.tick, frozenset()) | {cursor.path}
        self._traces.pop(cursor.tick, None)

    def view_before(self, cursor: Cursor) -> WorldView:
        if cursor.tick and not cursor.path and cursor.tick not in self._traces:
            return replace(self._end_view(cursor.tick - 1), tick=cursor.tick)
        return self._view(cursor, after=False)

    def view(self, cursor: Cursor) -> WorldView:
        """The world just after a step. Asking again soon gives the same object."""
        if not cursor.path and cursor.tick not in self._traces:
            return self._end_view(cursor.tick)
        return self._view(cursor, after=True)

    def edited(self, setup: Setup) -> "Timeline":
        """The timeline of a changed scene. It keeps the ticks before the first that the change affects."""
        result = Timeline(setup)
        first_affected = first_affected_tick(self.setup, setup)
        kept = [frame for frame in self._keyframes if frame.time < first_affected]
        if kept:
            result._keyframes, result._spacing = kept, self._spacing
            result._frontier = result._replayed(kept[-1].time)
            result.history = self.history.up_to(kept[-1].time)
        return result

    def _replayed(self, tick: int) -> World:
        start = self._keyframes[bisect_right(self._keyframes, tick, key=lambda frame: frame.time) - 1]
        world = (self._last_visited if start.time < self._last_visited.time <= tick else start).copy()
        world.actions = self._actions  # Keyframes are shared with the timelines of earlier edits.
        while world.time < tick:
            run_tick(world)
        return world

    def _end_view(self, tick: int) -> WorldView:
        if tick not in self._end_views:
            self._last_visited = self.world_at(tick)
            self._end_views[tick] = view_of(self._last_visited)
            if len(self._end_views) > KEPT_VIEWS:
                del self._end_views[next(iter(self._end_views))]
        return self._end_views[tick]

    def _view(self, cursor: Cursor, after: bool) -> WorldView:
        traced, node = self._traced(cursor.tick), self.node(cursor)
        key = (node.path, after)
        if key not in traced.views:
            start = self.view_before(cursor) if after else traced.start
            writes = writes_within(node) if after else writes_before(traced.root, node.path)
            traced.views[key] = with_writes(start, writes)
            if len(traced.views) > KEPT_VIEWS:
                del traced.views[next(iter(traced.views))]
        return traced.views[key]

    def _keep_keyframe(self) -> None:
        self._keyframes.append(self._frontier.copy())
        plenty = len(self._keyframes) > PLENTY_OF_KEYFRAMES and self._spacing < ROOMY_SPACING
        if plenty or len(self._keyframes) * self._frontier.copy_size() > KEYFRAME_BUDGET_BYTES:
            self._spacing *= 2
            self._keyframes = [frame for frame in self._keyframes if frame.time % self._spacing == 0]

    def _traced(self, tick: int) -> _TracedTick:
        if tick not in self._traces:
            self._traces[tick] = self._trace_anew(tick)
            if len(self._traces) > KEPT_TRACES:
                self._traces.popitem(last=False)
        self._traces.move_to_end(tick)
        return self._traces[tick]

    def _trace_anew(self, tick: int) -> _TracedTick:
        if tick == 0 and 0 not in self._actions:
            return _TracedTick(self.shallow_node(Cursor(0)), view_of(self._keyframes[0]))
        self.reach(tick)
        unfold = self._unfolded.get(tick, frozenset())
        world = self.world_at(tick - 1) if tick else start_world(replace(self.setup, actions=()))
        start = replace(view_of(world), tick=tick)
        if tick == 0:
            return _TracedTick(trace_start(world, self.setup, unfold), start)
        root = trace_tick(world, unfold)
        self._last_visited = world
        return _TracedTick(root, start)


def _start_alike(old: Setup, new: Setup) -> bool:
    return (
        replace(old, actions=new.actions, blocks=new.blocks, elsewhere=new.elsewhere) == new
        and not old.blocks.differences(new.blocks)
        and len(old.elsewhere) == len(new.elsewhere)
        and all(map(_start_alike, old.elsewhere, new.elsewhere))
    )


def first_affected_tick(old: Setup, new: Setup) -> float:
    """The first tick whose state can differ between two setups, or infinity if none can."""
    if not _start_alike(old, new):
        return 0
    ticks = sorted({action.tick for action in old.actions + new.actions})
    by_tick: list[dict[int, list[object]]] = [{tick: [] for tick in ticks} for _ in range(2)]
    for table, setup in zip(by_tick, (old, new), strict=True):
        for action in setup.actions:
            table[action.tick].append(action)
    return next((tick for tick in ticks if by_tick[0][tick] != by_tick[1][tick]), float("inf"))
