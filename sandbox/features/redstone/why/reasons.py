"""A reason, and the stretch of a run in which one is looked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from sandbox.analysis.marks import BoxMark, Mark
from sandbox.analysis.steps.drawing import cell_mark, located
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.features.redstone.why.activity import Activity
from sandbox.features.redstone.why.feeds import level_given
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell, cell_box
from sandbox.physics.redstone.circuit.site import Site
from sandbox.text import point, tr


class Weight(IntEnum):
    """The lower, the sooner it is told."""

    STOPS_A_SIGNAL = 0
    BREAKS_THE_WIRING = 1  # Though no signal has come that far.
    WAITS = 2  # For a player or an entity.
    LEADS_NOWHERE = 3


class Remedy(NamedTuple):
    """The one change, in a reason's cell, that would let the signal or the stroke through."""

    found: str  # The name of the block that is there.
    wanted: BlockState


class Reason(NamedTuple):
    kind: str  # For scripts, such as "blocked" or "gap".
    sentence: str
    cell: Cell  # The one to look at.
    marks: Sequence[Mark] = ()
    weight: Weight = Weight.STOPS_A_SIGNAL
    cursor: Cursor | None = None  # The step that shows it.
    signal: Cell | None = None  # The last block that had the signal.
    remedy: Remedy | None = None


def named(site: Site) -> str:
    return located(site.state.name, site.cell)


def fault(
    kind: str, sentence: str, cell: Cell, signal: Site | None = None, weight: Weight = Weight.STOPS_A_SIGNAL
) -> Reason:
    """With a mark on the cell at fault, and one on the last that had the signal."""
    marks = [
        BoxMark(cell_box(cell), "warning", filled=True, label=point(cell)),
        *([cell_mark(signal.cell, "winner", tr("signal"))] if signal else []),
    ]
    return Reason(kind, sentence, cell, marks, weight, None, signal.cell if signal else None)


@dataclass(frozen=True)
class Window:
    """The ticks from `first` to `last`. The wiring is as it is at their end."""

    timeline: Timeline
    activity: Activity
    wiring: Wiring
    first: int
    last: int

    def states(self, site: Site) -> list[tuple[int, BlockState]]:
        """Each with the tick from which the cell had it. What ended in the first tick is from before."""
        switches = self.activity.between(site.cell, self.first + (self.first > 0), self.last)
        start = switches[0].before if switches else site.state
        return [(self.first, start), *((switch.tick, switch.after) for switch in switches)]

    def peak(self, site: Site) -> int:
        return max(level_given(state) for _, state in self.states(site))

    def on_since(self, site: Site) -> int | None:
        """The first tick in which it gave power, or in which string was pressed."""
        states = self.states(site)
        return next((tick for tick, state in states if level_given(state) or _is_pressed(state)), None)

    def stroke_of(self, piston: Cell) -> int | None:
        return next((tick for tick in stroke_ticks(self.timeline, piston) if self.first < tick <= self.last), None)


def stroke_ticks(timeline: Timeline, piston: Cell) -> list[int]:
    """In the scene's own dimension, each once."""
    events, home = timeline.history.events_of.get(piston, []), timeline.setup.dimension
    return sorted({event.tick for event in events if event.kind in ("extend", "retract") and event.dimension == home})


def _is_pressed(state: BlockState) -> bool:
    return state.name == "tripwire" and state.flag("powered")
