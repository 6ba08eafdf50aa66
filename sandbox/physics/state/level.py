"""One dimension of a world: the parts of its state, and the changes that the tracer must hear of."""

from collections.abc import Callable, Mapping
from math import floor
from typing import TYPE_CHECKING, Any, Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.dimensions import ENDLESS, OVERWORLD, heights_of
from sandbox.physics.core.geometry import Box, Cell, Direction, Vec3
from sandbox.physics.core.java import JavaRandom
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.entity_kinds import EntityKind, find_entity_kind
from sandbox.physics.state.level_parts.block_entities import TABLE_NAMES, BlockEntities, Items, Lid, MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.level_parts.block_updates import BlockUpdates
from sandbox.physics.state.level_parts.chunks import Chunks
from sandbox.physics.state.level_parts.dice import Dice
from sandbox.physics.state.level_parts.manual_strokes import ManualStrokes
from sandbox.physics.state.level_parts.population import Population
from sandbox.physics.state.level_parts.sleep import Sleep
from sandbox.physics.state.notices import Event, Notice
from sandbox.physics.state.part import Part, names_in
from sandbox.physics.state.trace import Tracer, Write

if TYPE_CHECKING:
    from sandbox.physics.state.world import World

MAX_NOTICES: Final = 200


class Level:
    """To add state, add a `Part` here or an attribute to one. Nothing else has to be told."""

    def __init__(self, world: "World", dimension: str, original: "Level | None" = None) -> None:
        """It is empty, or has a copy of each part of `original`."""
        self.world = world
        self.dimension = dimension
        self.rules = world.rules
        self.bottom, self.top = heights_of(dimension, world.rules) if world.bounded else ENDLESS

        if original is None:
            self.blocks = BlockStore()
            self.block_entities = BlockEntities()
            self.updates = BlockUpdates()
            self.strokes = ManualStrokes()
            self.population = Population()
            self.chunks = Chunks()
            self.dice = Dice()
            self.sleep = Sleep()
        else:
            for name, part in original.parts().items():
                setattr(self, name, part.copy())

        # These last no longer than a tick.
        self.piston_motion: Direction | None = None  # While a moving block moves an entity (Mojang: `NOCLIP`).
        self.tracer: Tracer | None = None
        self.block_writes: list[Write] | None = None  # The tracer's, even while a step is folded.

    def parts(self) -> dict[str, Part]:
        parts: dict[str, Part] = {}
        for name in names_in(Level, lambda: Level(self.world, self.dimension)):
            value = getattr(self, name)
            if isinstance(value, Part):
                parts[name] = value
        return parts

    @property
    def time(self) -> int:
        return self.world.clock.time

    @property
    def entities(self) -> dict[str, Entity]:
        """In ticking order."""
        return self.population.by_id

    @property
    def moving(self) -> dict[Cell, MovingBlock]:
        return self.block_entities.moving

    @property
    def containers(self) -> dict[Cell, Items]:
        return self.block_entities.items

    def random(self) -> JavaRandom:
        self.note_draw()
        return self.dice.ready(self.world.seed, "" if self.dimension == OVERWORLD else self.dimension)

    def mark(self, kind: str, subject: str | Cell) -> None:
        self.world.events.append(Event(self.time, kind, subject, self.dimension))

    def warn(self, text: str, **values: Any) -> None:
        """Tell the user, once. `text` is a literal with a translation."""
        told = self.world.notices
        if len(told) < MAX_NOTICES and not any(notice.text == text and notice.values == values for notice in told):
            self.world.notices = (*told, Notice(self.time, text, values))

    def store_block(self, cell: Cell, state: BlockState) -> None:
        """Change one cell and tell no neighbour. A change of type discards the block entity."""
        old = self.blocks.at(cell)
        if old is state or not self.bottom <= cell[1] <= self.top:
            return
        # A block of a new sort, such as the first water, makes entities look for what they did not look for before.
        self.disturb(None if state.features & ~self.blocks.features else cell)
        self.blocks.put(cell, state)
        if self.block_writes is not None:
            self.block_writes.append(Write(cell, "block", old, state))
        if old.type is not state.type:
            for name in TABLE_NAMES:
                table = getattr(self.block_entities, name)
                if cell in table:
                    self._write(name, table, cell, None)
            self.block_entities.tickers.pop(cell, None)
            if state.name == "hopper":
                self.block_entities.tickers[cell] = None

    def set_moving(self, cell: Cell, block: MovingBlock | None) -> None:
        if block is not None:
            self.block_entities.tickers[cell] = None
        elif cell in self.moving:
            del self.block_entities.tickers[cell]
        self.disturb(cell)
        self._write("moving", self.moving, cell, block)

    def set_items(self, cell: Cell, items: Items) -> None:
        self._write("items", self.containers, cell, items or None)

    def set_output(self, cell: Cell, output: int) -> None:
        self._write("output", self.block_entities.output, cell, output or None)

    def set_page(self, cell: Cell, page: int) -> None:
        self._write("page", self.block_entities.page, cell, page)

    def set_lid(self, cell: Cell, lid: Lid | None) -> None:
        self._write("lid", self.block_entities.lid, cell, lid)
        if lid is None:
            del self.block_entities.tickers[cell]
        else:
            self.block_entities.tickers[cell] = None

    def set_ticket(self, table: str, corner: Cell, value: int | None) -> None:
        self._write(table, self.chunks.tables()[table], corner, value)

    def _write(self, name: str, table: dict[Cell, Any], cell: Cell, value: object) -> None:
        if name == "lid":  # It reaches beyond its cell.
            self.disturb(None)
        if self.block_writes is not None and table.get(cell) != value:
            self.block_writes.append(Write(cell, name, table.get(cell), value))
        if value is None:
            table.pop(cell, None)
        else:
            table[cell] = value

    def add_entity(self, entity_id: str, kind: EntityKind, keys: Mapping[str, Any]) -> Entity:
        """`keys` are those of `setup.ENTITY_KEYS`. An entity that already has the id is replaced."""
        if earlier := self.world.find(entity_id):
            self.world.levels[earlier.dimension].remove(earlier)
        entity = self.world.create(entity_id, kind)
        entity.dimension = self.dimension
        self.world.clock.entities_created += 1
        entity.entity_id = self.world.clock.entities_created
        entity.configure(self, keys)
        entity.enter_world(self, keys)
        self.admit(entity)
        self.mark("spawn", entity_id)
        return entity

    def admit(self, entity: Entity) -> None:
        self.population.add(entity)
        if entity.solid and self.population.solid == 1:  # Until now nothing looked for solid entities.
            self.disturb(None)
        self.note_box(entity)
        if self.chunks.areas or entity.activity == "frozen":
            self.world.strays.append(entity)

    def transfer(self, party: list[Entity], other: "Level", places: list[Vec3]) -> None:
        """Move entities to another dimension, where they tick last. Each one's riders must be among them."""
        for entity, place in zip(party, places, strict=True):
            self.wake(entity)
            self.population.remove(entity)
            entity.dimension, entity.way, entity.portal_cell, entity.portal_time = other.dimension, None, None, 0
            other.place(entity, place.x, place.y, place.z)
            other.admit(entity)

    def teleport(self, entity: Entity, pos: Vec3) -> None:
        """Bring an entity here from wherever it is. It leaves its vehicle, and across dimensions its riders."""
        origin = self.world.levels[entity.dimension]
        origin.wake(entity)
        entity.dismount(origin)
        if origin is self:
            self.place(entity, pos.x, pos.y, pos.z)
        else:
            entity.eject_passengers(origin)
            origin.transfer([entity], self, [pos])

    def spawn(self, type_name: str, pos: Vec3, **keys: Any) -> Entity:
        """Add an entity that the game itself makes, such as lit TNT. Its id is `tnt#7` or the like."""
        kind = find_entity_kind(type_name)
        assert kind is not None
        return self.add_entity(f"{type_name}#{self.world.clock.entities_created + 1}", kind, {"pos": pos, **keys})

    def remove(self, entity: Entity) -> None:
        if entity.removed:
            return
        self.wake(entity)
        entity.dismount(self)
        entity.eject_passengers(self)
        entity.removed = True
        self.population.remove(entity)
        self.mark("remove", entity.id)

    def place(self, entity: Entity, x: float, y: float, z: float, box: Box | None = None) -> None:
        """Set an entity's position. Its box follows, unless the box is the state and is given."""
        if entity.dream is not None:
            self.wake(entity)
        entity.x, entity.y, entity.z = x, y, z
        entity.box = entity.box_at(x, y, z) if box is None else box
        section = entity.section
        if section is not None:
            if section != (floor(x) >> 4, floor(y) >> 4, floor(z) >> 4):
                self.change_section(entity)
            self.note_box(entity)

    def change_section(self, entity: Entity) -> None:
        self.population.change_section(entity)
        self.sleep.note_effect()
        if self.chunks.areas:
            self.world.strays.append(entity)

    def entities_in(self, box: Box, besides: Entity | None = None) -> list[Entity]:
        """The simulated entities that strictly overlap a box, in the game's order. They wake."""
        found = self.population.overlapping(box, besides)
        self.sleep.note_effect()
        for entity in found:
            self.wake(entity)
        return found

    def bodies_in(self, box: Box, besides: Entity) -> list[Entity]:
        """As `entities_in` but for projectiles, which nothing pushes or collides with."""
        found = self.population.overlapping(box, besides)
        turn = self.sleep.turn
        if found:
            found = [entity for entity in found if not entity.kind.traits.flies]
            for entity in found:
                if turn is None or entity.dream is not None:
                    self.wake(entity)
        if turn is not None:
            turn.find(box, found)
        return found

    def targets_in(self, box: Box, projectile: Entity) -> list[Entity]:
        """As `entities_in`, for a projectile that only looks at them."""
        return self.population.overlapping(box, projectile)

    def run_push(self, push: "Callable[[Level, Cell, MovingBlock], None]", cell: Cell, block: MovingBlock) -> None:
        """All that a moving block does to entities passes through here, so that a sweep can do it to one alone."""
        push(self, cell, block)

    def wake(self, entity: Entity) -> None:
        """Call this before changing an entity that was found by its id."""
        if entity.dream is not None or self.sleep.trials:
            self.sleep.wake(self.population, entity)

    def note_draw(self) -> None:
        """A generator is about to be used."""
        self.sleep.note_effect()

    def note_box(self, entity: Entity) -> None:
        """The entity's box is new."""
        if self.sleep.dreams and not entity.kind.traits.flies:
            self.sleep.body_arrives(self.population, entity.box)

    def disturb(self, cell: Cell | None) -> None:
        """What entities can read of a cell changes, or with None what they can read anywhere."""
        if cell is None:
            self.sleep.wake_all(self.population)
        elif self.sleep.dreams or self.sleep.trials:
            self.sleep.cell_changes(self.population, cell)
