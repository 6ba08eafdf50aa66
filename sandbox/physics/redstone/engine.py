"""Redstone as the rest of the physics meets it, and its two phases of a tick."""

from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import DIRECTIONS, Box, Cell, Direction, Vec3, cell_of
from sandbox.physics.gameplay.bodies.item import Item
from sandbox.physics.gameplay.bodies.item_frame import ItemFrame
from sandbox.physics.gameplay.bodies.working_carts import ContainerCart
from sandbox.physics.redstone.catalogue import behaviour_of
from sandbox.physics.redstone.circuit.drops import drop_block, toss, wake_hoppers_under
from sandbox.physics.redstone.circuit.queues import Memory, TickQueue
from sandbox.physics.redstone.circuit.site import DEEPEST_RESHAPING, Circuit, Site
from sandbox.physics.redstone.circuit.support import is_solid
from sandbox.physics.redstone.components.gauges import Lectern
from sandbox.physics.redstone.inventories.hopper import collect
from sandbox.physics.redstone.inventories.placing import strike_fire
from sandbox.physics.redstone.terrain.falling import Falling
from sandbox.physics.redstone.terrain.flow import FLUIDS, fluid_at, fluid_type
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_updates import NOTIFY_ALL, NOTIFY_CLIENTS, BlockUpdates
from sandbox.physics.state.part import Facts, Outlook, Part
from sandbox.physics.state.queue_entries import BlockEvent, ScheduledTick
from sandbox.physics.state.setup import Setup
from sandbox.physics.steps.redstone_steps import EventRun, TickRun, Trigger

MOST_BLOCK_EVENTS = 100_000  # In one tick. The game has no limit, and would hang.
_MOST_SITES: Final = 400_000


def block_updates_for(setup: Setup) -> BlockUpdates:
    if not setup.block_updates:
        return BlockUpdates()
    if not setup.rules.redstone:
        return BeforeRedstone()
    redstone = Redstone()
    memory = redstone.memory
    memory.hopper_ready_at = {cell: held["cooldown"] for cell, held in setup.details.items() if "cooldown" in held}
    for cell, block, delay, priority in setup.pending_ticks:
        if block in FLUIDS:
            memory.fluid_ticks.add(cell, fluid_type(setup.blocks.at(cell)) or block, 0, delay, priority)
        else:
            memory.block_ticks.add(cell, block, 0, delay, priority)
    return redstone


class BeforeRedstone(BlockUpdates):
    """Before 1.13 no block reacts here. The scene warns of circuits; this warns of sand and fluids."""

    def set_block(self, level: Level, cell: Cell, state: BlockState, flags: int = NOTIFY_ALL) -> None:
        was_clear = level.blocks.at(cell).type.replaceable
        level.store_block(cell, state)
        near = [level.blocks.at(side.step(cell)) for side in DIRECTIONS]
        may_flow = state.name in FLUIDS or (not was_clear and any(other.name in FLUIDS for other in near))
        pairs = ((near[1], state), (state, near[0]))
        if may_flow or any(isinstance(behaviour_of(top), Falling) and below.type.replaceable for top, below in pairs):
            level.warn("Before 1.13, blocks do not start to fall or flow here.")

    def use(self, level: Level, cell: Cell) -> None:
        level.warn("Using the block at {cell} does nothing, because redstone is simulated from 1.13 on.", cell=cell)


class Redstone(BlockUpdates):
    def __init__(self, memory: Memory | None = None) -> None:
        self.memory = memory or Memory()
        self._circuit: Circuit | None = None

    def copy(self) -> "Redstone":
        return Redstone(self.memory.copy())

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        return self.memory.facts(outlook, like)

    def _site(self, level: Level, cell: Cell) -> Site:
        """Every way in from outside a chain of updates passes through here."""
        level.sleep.note_effect()
        circuit = self._circuit
        if circuit is None or circuit.revision != level.blocks.revision:
            circuit = self._circuit = Circuit(level, self.memory, behaviour_of)
        circuit.moment += 1
        if level.tracer:
            circuit.journal.start_afresh()
        return circuit.site(cell)

    def set_block(self, level: Level, cell: Cell, state: BlockState, flags: int = NOTIFY_ALL) -> None:
        self._site(level, cell).set(state, flags, traced=False)

    def drop_block(self, level: Level, cell: Cell, state: BlockState) -> None:
        drop_block(level, self.memory, cell, state)

    def fit(self, level: Level, cell: Cell, state: BlockState) -> BlockState:
        return self._site(level, cell).fitted(state) if behaviour_of(state).hears_shapes else state

    def update_block(self, level: Level, cell: Cell) -> None:
        site = self._site(level, cell)
        site.update(site.behaviour)

    def update_around(self, level: Level, cell: Cell, sender: BlockState) -> None:
        self._site(level, cell).update_around(behaviour_of(sender))

    def update_shapes_around(self, level: Level, cell: Cell, state: BlockState) -> None:
        self._site(level, cell).update_shapes_around(behaviour_of(state), NOTIFY_CLIENTS, DEEPEST_RESHAPING)

    def update_diagonals(self, level: Level, cell: Cell, state: BlockState) -> None:
        behaviour_of(state).update_diagonals(self._site(level, cell), NOTIFY_CLIENTS, DEEPEST_RESHAPING)

    def run_removal_hook(self, level: Level, cell: Cell, state: BlockState) -> None:
        behaviour_of(state).removed(self._site(level, cell), True, False)

    def use(self, level: Level, cell: Cell) -> None:
        site = self._site(level, cell)
        site.behaviour.use(site)

    def run_scheduled_ticks(self, level: Level) -> None:
        memory = self.memory
        memory.early_in_tick = True
        if self._circuit is not None and len(self._circuit.sites) > _MOST_SITES:
            self._circuit = None
        if memory.block_ticks.heap:
            self._run_queue(level, memory.block_ticks)
        if memory.fluid_ticks.heap:
            self._run_queue(level, memory.fluid_ticks)

    def _run_queue(self, level: Level, queue: TickQueue) -> None:
        tracer, is_fluid = level.tracer, queue is self.memory.fluid_ticks
        for entry in queue.take_batch(level.time, level.chunks):
            queue.batch.discard((entry.cell, entry.block))
            if tracer:
                tracer.enter_unit(entry.cell)
            has_run = self._run_tick(level, entry, is_fluid)
            if tracer:
                tracer.leave_unit(TickRun(entry, is_fluid, has_run))

    def _run_tick(self, level: Level, entry: ScheduledTick, is_fluid: bool) -> bool:
        site = self._site(level, entry.cell)
        if entry.block != (fluid_type(site.state) if is_fluid else site.state.name):
            return False
        if is_fluid:
            fluid_at(site, site.state.fluid).tick(site)
        elif (footing := site.behaviour.footing) and footing.delay and not footing.holds(site):
            site.destroy()
        else:
            site.behaviour.tick(site)
        return True

    def run_block_events(self, level: Level) -> None:
        events, count = self.memory.events, 0
        waiting: list[BlockEvent] = []  # In unloaded chunks.
        while events and count < MOST_BLOCK_EVENTS:
            for entry in list(events):
                del events[entry]
                if level.chunks.runs_blocks(entry.cell):
                    self._run_event(level, entry)
                else:
                    waiting.append(entry)
                count += 1
        if events:
            events.clear()
            level.warn("Block events keep causing each other, and are cut off. The game would hang here.")
        for entry in waiting:
            events[entry] = None
        self.memory.early_in_tick = False

    def _run_event(self, level: Level, entry: BlockEvent) -> None:
        tracer = level.tracer
        if tracer:
            tracer.enter_unit(entry.cell)
        site = self._site(level, entry.cell)
        is_there = site.state.name == entry.block
        has_run = is_there and site.behaviour.run_event(site, entry.event)
        if tracer:
            tracer.leave_unit(EventRun(entry, has_run, is_there))

    def resting_hoppers(self, level: Level) -> set[Cell]:
        if self.memory.idle_hoppers:
            for entity in level.entities.values():
                if isinstance(entity, Item):
                    wake_hoppers_under(level, self.memory, entity)
                elif entity.kind.slots:
                    wake_hoppers_under(level, self.memory, entity, reach=1.0)
        return self.memory.idle_hoppers

    def tick_block_entity(self, level: Level, cell: Cell) -> None:
        if self.memory.hopper_ready_at.get(cell, 0) > level.time:
            return
        site = self._site(level, cell)
        site.behaviour.tick_block_entity(site)

    def turn_page(self, level: Level, cell: Cell, page: int) -> None:
        site = self._site(level, cell)
        if isinstance(site.behaviour, Lectern):
            site.behaviour.turn_to(site, page)
        else:
            level.warn("There is no lectern at {cell}, so no page is turned.", cell=cell)

    def update_comparators(self, level: Level, cell: Cell) -> None:
        site = self._site(level, cell)
        site.update_comparators(site.behaviour)

    def drop_stacks(self, level: Level, pos: Vec3, stacks: list[Stack]) -> None:
        for stack in stacks:
            toss(level, self.memory, stack, pos)

    def cart_collects(self, level: Level, cart: Entity) -> None:
        if isinstance(cart, ContainerCart):
            collect(cart, self._site(level, cell_of(cart.x, cart.y + 1.5, cart.z)))

    def holds_a_frame(self, level: Level, frame: Entity) -> bool:
        if not isinstance(frame, ItemFrame):
            return True
        wall = self._site(level, frame.cell).next(frame.facing.opposite)
        return is_solid(wall.state) or (wall.behaviour.is_gate and frame.facing.axis != 1)

    def is_triggered(self, level: Level, entity: Entity, cell: Cell, start: Box, end: Box) -> bool:
        site = self._site(level, cell)
        return site.behaviour.is_triggered_by(site, entity, start, end)

    def trigger(self, level: Level, entity: Entity, cell: Cell) -> None:
        site, tracer = self._site(level, cell), level.tracer
        block = site.state.name
        if tracer:
            tracer.enter(cell)
        site.behaviour.trigger(site, entity)
        if tracer:
            tracer.leave(Trigger(entity.id, block))

    def projectile_hit(self, level: Level, entity: Entity, cell: Cell, face: Direction, point: Vec3) -> None:
        if behaviour_of(level.blocks.at(cell)).is_source or entity.is_burning():
            site = self._site(level, cell)
            site.behaviour.hit(site, entity, face, point)
            if site.state.name == "tnt" and entity.is_burning():
                strike_fire(site)
            if entity.kind.name == "small_fireball" and site.next(face).state.is_air:
                strike_fire(site.next(face))

    def feels_wind(self, state: BlockState) -> bool:
        return behaviour_of(state).feels_wind

    def wind_touched(self, level: Level, cell: Cell) -> None:
        site = self._site(level, cell)
        if site.behaviour.feels_wind:
            site.behaviour.blown(site)
