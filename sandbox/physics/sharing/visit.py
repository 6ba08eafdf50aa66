"""One run's way through a shared machine. It stands in for the run's world, until `whole` makes one again."""

from collections.abc import Hashable, Sequence
from typing import Any, Final

from sandbox.physics.core.java import JavaRandom
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.sharing.guest_tick import GuestTick
from sandbox.physics.sharing.machine import Machine
from sandbox.physics.sharing.machine_tick import Absentee
from sandbox.physics.sharing.passage import Contact, Junction
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level_parts.population import Population
from sandbox.physics.state.level_parts.sleep import Sleep
from sandbox.physics.state.notices import Event, Notice
from sandbox.physics.state.part import Outlook
from sandbox.physics.state.setup import Action, Controller
from sandbox.physics.state.world import World
from sandbox.physics.tick.action_phase import actions_due, ask_controllers

_CHECKPOINT_SPACING: Final = 16


class Visit:
    def __init__(self, machine: Machine, junction: Junction, guests: Population, sleep: Sleep) -> None:
        self.machine, self.junction, self.guests, self.sleep = machine, junction, guests, sleep
        self.seed = 0
        self.actions: dict[int, list[Action]] = {}
        self.events: list[Event] = []  # The guests', and those of blocks.
        self.controllers: tuple[Controller, ...] = ()  # Of actions that wait.
        self.notices: tuple[Notice, ...] = ()
        # The machine's, put aside, by the game's number of their entity. The level's has 0.
        self.generators: dict[int, JavaRandom] = {}
        # Who entered a section, as a chain of (earlier, ids). It gives the order of the two sides within one.
        self.arrivals: Any = None
        self._checkpoint: Visit | None = None

    @property
    def time(self) -> int:
        return self.junction.time

    @property
    def entities(self) -> dict[str, Entity]:
        return self.guests.by_id

    def copy(self) -> "Visit":
        twin = Visit(self.machine, self.junction, self.guests.copy(), self.sleep.copy())
        twin.seed, twin.actions, twin.events, twin.notices = self.seed, self.actions, self.events, self.notices
        twin.generators, twin.arrivals, twin.controllers = self.generators, self.arrivals, self.controllers
        return twin

    def resumed(self) -> "Visit":
        """A copy to run on, of one that will never change."""
        twin = self.copy()
        twin._checkpoint = self
        return twin

    def copy_size(self) -> int:
        return 1000 + self.guests.size()

    def tick(self) -> World | None:
        """If the tick cannot be shared, the visit is over, and this returns the whole world before that tick."""
        now = self.junction.time
        if self._checkpoint is None or now - self._checkpoint.junction.time >= _CHECKPOINT_SPACING:
            self._checkpoint = self.copy()
        try:
            self._run_tick()
        except Contact:
            again = self._checkpoint.copy()
            again.seed, again.actions = self.seed, self.actions
            while again.time < now:
                again._run_tick()
            return again.whole()
        return None

    def whole(self) -> World:
        world = self.machine.world_at(self.junction).copy()
        world.seed, world.actions, world.create = self.seed, self.actions, create_entity
        world.events, world.notices, world.clock.controllers = self.events.copy(), self.notices, self.controllers
        level, population, ranks = world.home, world.home.population, self._ranks()
        if self.generators:
            for entity in level.entities.values():
                entity.generator = self._generator(entity.entity_id) if entity.entity_id else None
            level.dice.generator = self._generator(0)
        for guest in self.guests.copy().by_id.values():
            assert guest.section is not None
            population.by_id[guest.id], guest.dream = guest, None
            held = population.sections.get(guest.section, {}) | {guest.id: guest}
            population.sections[guest.section] = {name: held[name] for name in sorted(held, key=ranks.__getitem__)}
            level.note_box(guest)
        return world

    def fingerprint(self, outlook: Outlook) -> Hashable:
        """As a world's digest, among the visits to one machine. It leaves the generators out."""
        junction, guests = self.junction, self.guests
        shared = sorted([key for key in guests.sections if key in junction.sections])
        rank = self._ranks().__getitem__ if shared else len
        orders = [tuple(sorted([*junction.sections[key], *guests.sections[key]], key=rank)) for key in shared]
        machine = junction.digests[outlook.acted_on] if junction.digests else junction
        waiting = repr((self.controllers, [event[1:] for event in self.events])) if self.controllers else None
        return machine, guests.digest(outlook, guests), waiting, *orders

    def _generator(self, number: int) -> JavaRandom | None:
        generator = self.generators.get(number)
        return generator.copy() if generator else None

    def _ranks(self) -> dict[str, int]:
        chain: list[Sequence[str]] = []
        link = self.arrivals
        while link is not None:
            link, names = link
            chain.append(names)
        return {name: rank for rank, name in enumerate([name for names in reversed(chain) for name in names])}

    def _run_tick(self) -> None:
        level, start = self.machine.guest_level, self.junction
        level.population, level.sleep = self.guests, self.sleep
        world, now = level.world, start.time
        world.seed, world.actions, world.notices, world.clock.time = self.seed, self.actions, self.notices, now
        world.clock.controllers = self.controllers
        asked: list[Action] = []
        if self.controllers:
            world.events, level.blocks = self.events, start.blocks or level.blocks
            asked = ask_controllers(world)
        world.events = []
        tick = GuestTick(self.machine, start, actions_due(world, now + 1, asked))
        tick.run()
        passage = tick.passage
        for notice in passage.notices:
            level.warn(notice.text, **notice.values)
        if world.notices is not self.notices:
            self.notices += tuple([notice._replace(tick=now + 1) for notice in world.notices[len(self.notices) :]])
        if tick.arrivals:
            self.arrivals = (self.arrivals, tick.arrivals)
        assert passage.end is not None
        self.junction, self.controllers, self.events = (
            passage.end,
            world.clock.controllers,
            world.events + passage.events,
        )


def visit_from(world: World, machine: Machine, if_seen_before: bool, junction: Junction | None = None) -> Visit | None:
    """Part a world into guests and machine, if that can be done. Give the `junction` if it is known."""
    cast = machine.cast
    if not cast.can_part(world.entities.values()):
        return None
    rest = world.copy()
    level, population, guests = rest.home, rest.home.population, Population()
    order = [name for held in population.sections.values() for name in held]
    for name in order:
        if name in cast.guests:
            guest = population.by_id[name]
            level.wake(guest)
            population.remove(guest)
            guests.add(guest)
    population.solid += guests.solid
    guests.by_id = {name: guests.by_id[name] for name in world.entities if name in guests.by_id}
    population.by_id = {
        name: population.by_id.get(name) or Absentee(name, entity.kind) for name, entity in world.entities.items()
    }
    generators = {entity.entity_id: entity.generator for entity in population.by_id.values() if entity.generator}
    if level.dice.generator:
        generators[0] = level.dice.generator
    for entity in population.by_id.values():
        entity.generator, entity.dimension = None, level.dimension  # A new absentee starts in the Overworld.
    level.dice.generator, rest.actions, rest.clock.controllers = None, {}, ()
    junction = junction or machine.junction_of(rest, if_seen_before)
    if junction is None:
        return None
    visit = Visit(machine, junction, guests, Sleep())
    visit.seed, visit.actions, visit.events, visit.notices = world.seed, world.actions, world.events, world.notices
    visit.generators, visit.arrivals, visit.controllers = generators, (None, order), world.clock.controllers
    return visit
