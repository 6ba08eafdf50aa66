"""Who is asleep, and the one place that wakes them. `tick/dozing.py` decides who may sleep.

Sleep is ours, not the game's. A sleeper's ticks are played back from a recording, so at every moment it is exactly
as it would be awake, and waking it is never wrong.
"""

from math import floor
from typing import Any

from sandbox.physics.core.geometry import Box, Cell, cell_box, joined, overlaps
from sandbox.physics.state.dream import Dream
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level_parts.population import Population
from sandbox.physics.state.part import Facts, Outlook, Part, attributes_of


class Turn:
    """What one tick of a drowsy entity is seen to do."""

    def __init__(self, party: list[Entity]) -> None:
        self.before = {entity.id: dict(attributes_of(entity)) for entity in party}  # And of all whom it finds.
        self.reach = party[0].box
        self.is_repeatable = True

    def find(self, box: Box, found: list[Entity]) -> None:
        self.reach = joined(self.reach, box)
        for entity in found:
            if entity.id not in self.before:
                self.before[entity.id] = dict(attributes_of(entity))


def buckets_of(box: Box) -> list[Cell]:
    """The 8-block cubes that a box reaches."""
    x0, y0, z0 = floor(box[0]) >> 3, floor(box[1]) >> 3, floor(box[2]) >> 3
    x1, y1, z1 = floor(box[3]) >> 3, floor(box[4]) >> 3, floor(box[5]) >> 3
    if x0 == x1 and y0 == y1 and z0 == z1:
        return [(x0, y0, z0)]
    return [(x, y, z) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1) for z in range(z0, z1 + 1)]


class Sleep(Part):
    """None of it is state: a world goes on alike whoever is asleep in it."""

    def __init__(self) -> None:
        self.is_allowed = True
        self.dreams: dict[Cell, tuple[Dream, ...]] = {}  # By bucket.
        self.failures: dict[str, int] = {}  # How often in a row an entity has not fallen asleep.
        # While some entities are watched: what each has done, and what has happened to them meanwhile.
        self.trials: dict[str, Any] = {}
        self.turn: Turn | None = None
        self.stirred: set[str] = set()
        self.changed_cells: set[Cell] = set()

    def copy(self) -> "Sleep":
        twin = Sleep()
        twin.is_allowed, twin.dreams, twin.failures = self.is_allowed, self.dreams.copy(), self.failures.copy()
        return twin

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        return {}

    def begin(self, population: Population, dream: Dream) -> None:
        for name in dream.party:
            population.by_id[name].dream = dream
        for bucket in buckets_of(joined(dream.blocks, dream.reach)):
            self.dreams[bucket] = (*self.dreams.get(bucket, ()), dream)

    def note_effect(self) -> None:
        """The tick in progress has done or read something that no dream can hold."""
        if self.turn is not None:
            self.turn.is_repeatable = False

    def wake(self, population: Population, entity: Entity) -> None:
        """With it wake those that it pushes, and those that look at it."""
        if self.trials:
            self.stirred.add(entity.id)
        waking = [entity]
        while waking:
            dream = waking.pop().dream
            if dream is not None:
                self._end(population, dream)
                waking += population.overlapping(dream.reach, None)
                for name in dream.party:
                    waking += self._looking_at(population, population.by_id[name].box)

    def wake_all(self, population: Population) -> None:
        self.note_effect()
        self.stirred.update(self.trials)
        if self.dreams:
            self.dreams.clear()
            for entity in population.by_id.values():
                entity.dream = None

    def body_arrives(self, population: Population, box: Box) -> None:
        for entity in self._looking_at(population, box):
            self.wake(population, entity)

    def cell_changes(self, population: Population, cell: Cell) -> None:
        if self.trials:
            self.note_effect()
            self.changed_cells.add(cell)
        for dream in self.dreams.get((cell[0] >> 3, cell[1] >> 3, cell[2] >> 3), ()):
            if overlaps(dream.blocks, cell_box(cell)):
                self.wake(population, population.by_id[dream.party[0]])

    def _looking_at(self, population: Population, box: Box) -> list[Entity]:
        return [
            population.by_id[dream.party[0]]
            for bucket in buckets_of(box)
            for dream in self.dreams.get(bucket, ())
            if overlaps(dream.reach, box)
        ]

    def _end(self, population: Population, dream: Dream) -> None:
        for name in dream.party:
            population.by_id[name].dream = None
        for bucket in buckets_of(joined(dream.blocks, dream.reach)):
            others = tuple([other for other in self.dreams[bucket] if other is not dream])
            if others:
                self.dreams[bucket] = others
            else:
                del self.dreams[bucket]
