"""The level in which guests tick. They can read the machine's scenery, and any other use of it is a `Contact`."""

from collections.abc import Callable

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import Box, Cell, Direction, Vec3, overlaps
from sandbox.physics.core.java import JavaRandom
from sandbox.physics.sharing.passage import Contact, Stage, Zone
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Stack
from sandbox.physics.state.level_parts.block_updates import NOTIFY_ALL, BlockUpdates
from sandbox.physics.state.world import World


class Glass(BlockUpdates):
    """All of the redstone that an entity can call."""

    def __init__(self) -> None:
        self.behind = BlockUpdates()
        self.on_trigger: Callable[[Cell], None] | None = None

    def is_triggered(self, level: Level, entity: Entity, cell: Cell, start: Box, end: Box) -> bool:
        return self.behind.is_triggered(level, entity, cell, start, end)

    def trigger(self, level: Level, entity: Entity, cell: Cell) -> None:
        assert self.on_trigger is not None
        self.on_trigger(cell)

    def set_block(self, level: Level, cell: Cell, state: BlockState, flags: int = NOTIFY_ALL) -> None:
        raise Contact

    def drop_block(self, level: Level, cell: Cell, state: BlockState) -> None:
        raise Contact

    def drop_stacks(self, level: Level, pos: Vec3, stacks: list[Stack]) -> None:
        raise Contact

    def cart_collects(self, level: Level, cart: Entity) -> None:
        raise Contact

    def projectile_hit(self, level: Level, entity: Entity, cell: Cell, face: Direction, point: Vec3) -> None:
        raise Contact

    def feels_wind(self, state: BlockState) -> bool:
        raise Contact


class GuestLevel(Level):
    """Its population holds only the guests."""

    def __init__(self, world: World) -> None:
        super().__init__(world, world.home.dimension)
        world.home, world.levels = self, {self.dimension: self}
        self.updates = self.glass = Glass()
        self.owners: dict[str, Entity] = {}
        self.crowd = Zone(frozenset())
        self.arrivals: list[str] = []
        self.takes_guests = False

    @property
    def entities(self) -> dict[str, Entity]:
        return self.population.by_id | self.owners

    def show(self, stage: Stage) -> None:
        scenery = stage.scenery
        assert scenery is not None
        self.world.clock.entities_created = scenery.entities_created
        self.blocks, self.block_entities = scenery.blocks, scenery.block_entities
        self.glass.behind, self.owners, self.population.solid = scenery.updates, scenery.owners, scenery.solid

    def keep_clear(self, box: Box) -> None:
        """No entity of the machine may be there."""
        self.crowd.keep_out(box)
        for owner in self.owners.values():
            if overlaps(owner.box, box):
                raise Contact

    def entities_in(self, box: Box, besides: Entity | None = None) -> list[Entity]:
        self.keep_clear(box)
        return super().entities_in(box, besides)

    def bodies_in(self, box: Box, besides: Entity) -> list[Entity]:
        self.keep_clear(box)
        return super().bodies_in(box, besides)

    def targets_in(self, box: Box, projectile: Entity) -> list[Entity]:
        self.crowd.keep_out(box)
        found = self.population.overlapping(box, projectile)
        for owner in self.owners.values():
            if overlaps(owner.box, box):
                # The order of two is not known here, and the game's search can miss a giant.
                if found or owner.section is None or max(owner.width, owner.height) > 4.0:
                    raise Contact
                found.append(owner)
        return found

    def wake(self, entity: Entity) -> None:
        if entity.id in self.owners:
            raise Contact
        super().wake(entity)

    def change_section(self, entity: Entity) -> None:
        super().change_section(entity)
        self.arrivals.append(entity.id)

    def admit(self, entity: Entity) -> None:
        if not self.takes_guests:
            raise Contact
        super().admit(entity)
        self.arrivals.append(entity.id)

    def remove(self, entity: Entity) -> None:
        raise Contact

    def store_block(self, cell: Cell, state: BlockState) -> None:
        raise Contact

    def random(self) -> JavaRandom:
        raise Contact
