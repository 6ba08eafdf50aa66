"""A cell as redstone sees it: its block, its six neighbours, and the updates that it can send."""

from collections.abc import Callable
from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import COMPASS, DIRECTIONS, DOWN, EAST, NORTH, SOUTH, UP, WEST, Cell, Direction
from sandbox.physics.redstone.circuit.behaviour import Behaviour, Footing
from sandbox.physics.redstone.circuit.chain import Chain, Recursion, Request
from sandbox.physics.redstone.circuit.drops import drop_block, spill
from sandbox.physics.redstone.circuit.journal import Journal
from sandbox.physics.redstone.circuit.queues import Memory, TickQueue
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, MOVED, NO_DROPS, NOTIFY_ALL, NOTIFY_NEIGHBOURS
from sandbox.physics.state.queue_entries import BlockEvent
from sandbox.physics.steps.redstone_steps import EventAsked, TickAsked

NEIGHBOUR_ORDER: Final = [WEST, EAST, DOWN, UP, NORTH, SOUTH]
SHAPE_ORDER: Final = [WEST, EAST, NORTH, SOUTH, DOWN, UP]
DEEPEST_RESHAPING: Final = 512
WATER_DELAY: Final = 5


class Circuit:
    """Redstone's working view of one world. All that must outlast it is in the world or in `memory`."""

    def __init__(self, level: Level, memory: Memory, behaviour_of: Callable[[BlockState], Behaviour]) -> None:
        self.level = level
        self.memory = memory
        self.behaviour_of = behaviour_of
        self.journal = Journal()
        self.chain = Chain(level, self.journal) if level.rules.chained_updates else Recursion(level, self.journal)
        self.sites: dict[Cell, Site] = {}
        self.revision = level.blocks.revision  # If the store's differs, `sites` is out of date.
        self.moment = 0  # Rises whenever anything that a block can sense may have changed.

    def site(self, cell: Cell) -> "Site":
        site = self.sites.get(cell)
        if site is None:
            site = self.sites[cell] = Site(self, cell, self.behaviour_of(self.level.blocks.at(cell)))
        return site

    def send(self, targets: list["Site"], sender: Behaviour, requests: int) -> None:
        """Neighbour updates, which the game would make in that many requests."""
        self.chain.requests += requests
        hearing = [site for site in targets if site.behaviour.hears_neighbours]
        if hearing:
            hearing.reverse()
            self.chain.send(Request(hearing, sender))


class Site:
    def __init__(self, circuit: Circuit, cell: Cell, behaviour: Behaviour) -> None:
        self.circuit = circuit
        self.level = circuit.level
        self.cell = cell
        self.behaviour = behaviour
        self.state = behaviour.state
        self.settled_at = -1  # The `moment` at which dust last found nothing to change.
        self.dust_targets: list[Site] = []
        self._neighbours: list[Site] = []
        self._around: list[Site] = []

    def neighbours(self) -> list["Site"]:
        """By the index of their direction."""
        if not self._neighbours:
            self._neighbours = [self.circuit.site(side.step(self.cell)) for side in DIRECTIONS]
        return self._neighbours

    def next(self, side: Direction) -> "Site":
        return (self._neighbours or self.neighbours())[side.index]

    def around(self) -> list["Site"]:
        """The neighbours in the order in which they are updated."""
        if not self._around:
            self._around = [self.next(side) for side in NEIGHBOUR_ORDER]
        return self._around

    def set(
        self, state: BlockState, flags: int = NOTIFY_ALL, depth: int = DEEPEST_RESHAPING, traced: bool = True
    ) -> None:
        """`setBlockState` / `setBlock`. A caller that has a step of its own for the change passes `traced=False`."""
        old = self.behaviour
        if old.state is state or not self.level.bottom <= self.cell[1] <= self.level.top:
            return
        is_new = old.state.type is not state.type
        if is_new and old.state.type.slots:
            self.circuit.memory.hopper_ready_at.pop(self.cell, None)
            if not flags & NO_DROPS:
                spill(self.level, self.circuit.memory, self.cell)
        new = self._store(state, is_new, traced)
        hook_is_due = (is_new or "rails" in state.type.tags) and flags & (NOTIFY_NEIGHBOURS | MOVED) != 0
        if hook_is_due or not self.level.rules.removal_hooks_need_flags:
            old.removed(self, is_new, flags & MOVED != 0)
        if self.state.type is state.type:
            new.placed(self, is_new)
        if self.state is not state:
            return
        if flags & NOTIFY_NEIGHBOURS:
            self.update_around(old)
            if new.has_reading:
                self.update_comparators(new)
        if flags & KEEP_SHAPES:
            return
        if depth <= 0:
            self.level.warn("Blocks reshape each other over 512 deep, where the game stops too.")
            return
        flags &= ~(NOTIFY_NEIGHBOURS | NO_DROPS)
        old.update_diagonals(self, flags, depth - 1)
        self.update_shapes_around(new, flags, depth - 1)
        new.update_diagonals(self, flags, depth - 1)

    def _store(self, state: BlockState, is_new: bool, traced: bool) -> Behaviour:
        circuit, level, before = self.circuit, self.level, self.state
        tracer = level.tracer if traced else None
        if tracer:
            circuit.journal.close_earlier_writes(tracer)
        level.store_block(self.cell, state)
        self.state, self.behaviour = state, circuit.behaviour_of(state)
        circuit.revision = level.blocks.revision
        circuit.moment += 1
        if state.name == "comparator" and is_new:
            circuit.memory.idle_hoppers.clear()  # Even a pull that fails may now update it.
        elif circuit.memory.idle_hoppers and (is_new or self.behaviour.has_reading):
            self.wake_hoppers()
        if tracer:
            circuit.journal.changed(tracer, self.cell, before, state)
        return self.behaviour

    def wake_hoppers(self) -> None:
        idle = self.circuit.memory.idle_hoppers
        idle.discard(self.cell)
        for neighbour in self.neighbours():
            idle.discard(neighbour.cell)

    def clear(self, depth: int = DEEPEST_RESHAPING) -> None:
        """Remove the block, and leave the water that it held."""
        self.set(block_state("water") if self.behaviour.holds_water else AIR, NOTIFY_ALL, depth)

    def destroy(self, depth: int = DEEPEST_RESHAPING) -> None:
        drop_block(self.level, self.circuit.memory, self.cell, self.state)
        self.clear(depth)

    def fitted(self, state: BlockState) -> BlockState:
        """`postProcessState` / `updateFromNeighbourShapes`."""
        for side in SHAPE_ORDER:
            state = self._answer(self.circuit.behaviour_of(state), side, self.next(side).behaviour)
        return state

    def reshape(self, side: Direction, neighbour: Behaviour, flags: int, depth: int) -> None:
        """A shape update arrives."""
        before = self.state
        wanted = self._answer(self.behaviour, side, neighbour)
        if wanted is before:
            return
        if wanted.is_air:
            self.destroy(depth)
        else:
            self.set(wanted, flags, depth)

    def _answer(self, behaviour: Behaviour, side: Direction, neighbour: Behaviour) -> BlockState:
        if behaviour.holds_water:
            self.schedule_fluid("water", WATER_DELAY)
        footing = behaviour.footing
        if (
            footing is not None
            and (footing.side is None or footing.side is side)
            and not self._stands(behaviour, footing)
        ):
            if not footing.delay:
                return AIR
            self.schedule(behaviour.name, footing.delay)
        return behaviour.reshaped(self, side, neighbour)

    def _stands(self, behaviour: Behaviour, footing: Footing) -> bool:
        """A landing block is asked before it is in its cell."""
        present, self.state = self.state, behaviour.state
        stands = footing.holds(self)
        self.state = present
        return stands

    def update(self, sender: Behaviour) -> None:
        self.circuit.send([self], sender, 1)

    def update_as(self, receiver: Behaviour, sender: Behaviour) -> None:
        """An update that carries the state of its target as it is now."""
        request = Request([self], sender)
        request.receiver = receiver
        self.circuit.chain.requests += 1
        self.circuit.chain.send(request)

    def update_around(self, sender: Behaviour) -> None:
        self.circuit.send(self.around(), sender, 1)

    def update_around_both(self, side: Direction, sender: Behaviour) -> None:
        """Around this cell, then around the one on that side."""
        self.circuit.send(self.around() + self.next(side).around(), sender, 2)

    def update_widely(self, sender: Behaviour) -> None:
        self.circuit.send([site for centre in self.neighbours() for site in centre.around()], sender, 6)

    def update_output(self, output: Direction, sender: Behaviour) -> None:
        target = self.next(output)
        self.circuit.send([target] + [site for site in target.around() if site is not self], sender, 2)

    def comparator_towards(self, side: Direction) -> "Site | None":
        """One beside this cell, or behind a conductor that is."""
        site = self.next(side)
        site = site.next(side) if site.behaviour.conducts else site
        return site if site.behaviour.name == "comparator" else None

    def update_comparators(self, sender: Behaviour) -> None:
        for side in COMPASS:
            if site := self.comparator_towards(side):
                site.update_as(site.behaviour, sender)

    def update_shape(self, side: Direction, neighbour: Behaviour, flags: int, depth: int) -> None:
        self.circuit.chain.requests += 1
        if self.behaviour.hears_shapes:
            self.circuit.chain.send(Request([self], neighbour, side, flags, depth))

    def update_shapes_around(self, sender: Behaviour, flags: int, depth: int) -> None:
        neighbours, chain = self.neighbours(), self.circuit.chain
        for side in SHAPE_ORDER:
            site = neighbours[side.index]
            if site.behaviour.hears_shapes:
                site.update_shape(DIRECTIONS[side.index ^ 1], sender, flags, depth)
            else:
                chain.requests += 1

    def schedule(self, block: str, delay: int, priority: int = 0) -> None:
        self._schedule(self.circuit.memory.block_ticks, block, delay, priority)

    def schedule_fluid(self, fluid: str, delay: int) -> None:
        self._schedule(self.circuit.memory.fluid_ticks, fluid, delay, 0)

    def _schedule(self, queue: TickQueue, block: str, delay: int, priority: int) -> None:
        entry, tracer = queue.add(self.cell, block, self.level.time, delay, priority), self.level.tracer
        if tracer and entry is not None:
            journal = self.circuit.journal
            journal.note(tracer, self.cell, TickAsked(journal.cause, entry, queue is self.circuit.memory.fluid_ticks))

    def is_pending(self, block: str) -> bool:
        return (self.cell, block) in self.circuit.memory.block_ticks.pending

    def is_in_batch(self, block: str) -> bool:
        return (self.cell, block) in self.circuit.memory.block_ticks.batch

    def queue_event(self, state: BlockState, event: int, power: Cell | None = None) -> None:
        """`power` is only for the trace: the cell from which a piston is powered."""
        entry, events = BlockEvent(self.cell, state.name, event, state.facing.name), self.circuit.memory.events
        if entry not in events:
            events[entry] = None
            if trace := self.level.tracer:
                self.circuit.journal.note(trace, self.cell, EventAsked(self.circuit.journal.cause, entry, power))
