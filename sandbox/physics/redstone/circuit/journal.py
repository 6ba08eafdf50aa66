"""Redstone's part of the trace. An update that changes nothing leaves no step, and each step names its cause."""

from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.trace import Node, Step, Tracer
from sandbox.physics.steps.redstone_steps import BlockChange, BlocksSet, Cause, Change, StrokeRefused

# Past this many steps, all further changes of one chain share a step.
_STEPS_IN_A_CHAIN: Final = 200


class Journal:
    def __init__(self) -> None:
        self.cause: Cause | None = None  # Of whatever happens next.
        self._latest: Node | None = None  # The last step, while more changes may join it.
        self._steps = 0
        self._refused: set[Cell] = set()

    def start_afresh(self) -> None:
        self.cause = self._latest = None
        self._steps = 0
        self._refused.clear()

    def close_earlier_writes(self, tracer: Tracer) -> None:
        """A stroke or an action has set blocks. They get a step of their own, ahead of the reactions to them."""
        cells = [write.target for write in tracer.pending if not isinstance(write.target, str)]
        if cells:
            self._latest = None
            tracer.note(cells[0], BlocksSet(list(dict.fromkeys(cells))))

    def changed(self, tracer: Tracer, cell: Cell, before: BlockState, after: BlockState) -> None:
        """Changes of dust that follow one another share a step."""
        node, is_dust = self._latest, before.name == after.name == "redstone_wire"
        latest = node.step if node else None
        if node and isinstance(latest, BlockChange) and ((is_dust and latest.dust) or self._steps > _STEPS_IN_A_CHAIN):
            changes = latest.changes
            node.step = BlockChange(changes, latest.dust and is_dust)
            tracer.give_pending_to(node)
        else:
            node, changes = tracer.enter(cell), []
            tracer.leave(BlockChange(changes, is_dust))
            self._latest, self._steps = node, self._steps + 1
        changes.append(Change(cell, before, after, self.cause))
        self.cause = Cause(node.path, len(changes) - 1)

    def refused(self, tracer: Tracer, cell: Cell, step: StrokeRefused, power: Cell) -> None:
        """Dust updates a piston many times over. One step in a chain tells it all."""
        if cell not in self._refused:
            self._refused.add(cell)
            self.note(tracer, cell, step._replace(cause=self.cause, power=power))

    def note(self, tracer: Tracer, cell: Cell, step: Step) -> None:
        self.close_earlier_writes(tracer)
        self._latest = None
        tracer.note(cell, step)
