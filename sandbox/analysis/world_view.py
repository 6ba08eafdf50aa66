"""The world as it is at one step: plain data for the renderer and the panels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.geometry import Box, Cell, Vec3, shifted
from sandbox.physics.core.rules import Rules
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Items, MovingBlock
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.physics.state.level_parts.chunks import ChunkArea
from sandbox.physics.state.trace import Node, Path, Subject, Write
from sandbox.physics.state.world import World


@dataclass(frozen=True)
class EntityView:
    """`fields` is `Entity.fields()`: type, family, pos, vel, box, yaw, pitch, on_ground and the rest."""

    id: str
    fields: dict[str, Any]

    @property
    def type(self) -> str:
        return str(self.fields["type"])

    @property
    def family(self) -> str:
        return str(self.fields["family"])

    @property
    def dimension(self) -> str:
        return str(self.fields["dimension"])

    @property
    def frozen(self) -> bool:
        return bool(self.fields["frozen"])

    @property
    def pos(self) -> Vec3:
        return Vec3(*self.fields["pos"])

    @property
    def vel(self) -> Vec3:
        return Vec3(*self.fields["vel"])

    @property
    def box(self) -> Box:
        box: Box = self.fields["box"]
        return box

    def moved_to(self, pos: Vec3) -> "EntityView":
        """For drawing it between two steps."""
        here = self.pos
        box = shifted(self.box, pos.x - here.x, pos.y - here.y, pos.z - here.z)
        return EntityView(self.id, self.fields | {"pos": pos, "box": box})


@dataclass(frozen=True)
class WorldView:
    """The blocks of one dimension, with the entities of all. To draw it, take `seen_from`."""

    rules: Rules
    tick: int
    blocks: BlockStore
    tables: dict[str, dict[Cell, Any]]  # `BlockEntities.tables()` and `Chunks.tables()`.
    entities: dict[str, EntityView]  # In ticking order.
    dimension: str = OVERWORLD
    chunk_areas: tuple[ChunkArea, ...] = ()
    elsewhere: "dict[str, WorldView]" = field(default_factory=dict)  # The other dimensions, without entities.
    _sides: "dict[str, WorldView]" = field(default_factory=dict, init=False, compare=False, repr=False)

    def seen_from(self, dimension: str) -> "WorldView":
        """That dimension's blocks and entities alone."""
        if dimension == self.dimension and not self.elsewhere:
            return self
        if dimension not in self._sides:
            side = self if dimension == self.dimension else self.elsewhere.get(dimension)
            side = side or WorldView(self.rules, 0, BlockStore(), {name: {} for name in self.tables}, {}, dimension)
            there = {name: entity for name, entity in self.entities.items() if entity.dimension == dimension}
            self._sides[dimension] = replace(side, tick=self.tick, entities=there, elsewhere={})
        return self._sides[dimension]

    def around(self, subject: Subject) -> "WorldView":
        """Seen from the dimension that an entity is in."""
        entity = self.entities.get(subject) if isinstance(subject, str) else None
        return self.seen_from(entity.dimension if entity else self.dimension)

    @property
    def moving(self) -> dict[Cell, MovingBlock]:
        """In ticking order."""
        return self.tables["moving"]

    @property
    def containers(self) -> dict[Cell, Items]:
        return self.tables["items"]


def view_of(world: World) -> WorldView:
    entities = {entity.id: EntityView(entity.id, entity.fields()) for entity in world.entities.values()}
    others = {name: _blocks_of(level) for name, level in world.levels.items() if level is not world.home}
    return replace(_blocks_of(world.home), entities=entities, elsewhere=others)


def _blocks_of(level: Level) -> WorldView:
    tables = level.block_entities.copy().tables() | level.chunks.copy().tables()
    return WorldView(level.rules, level.time, level.blocks.copy(), tables, {}, level.dimension, level.chunks.areas)


def writes_within(node: Node) -> Iterator[tuple[Node, Write]]:
    """Every write of a step and of those below it, in the order made."""
    for child in node.children:
        yield from writes_within(child)
    for write in node.writes:
        yield node, write


def writes_before(root: Node, path: Path) -> Iterator[tuple[Node, Write]]:
    """Every write of the tick made before the step at `path` began."""
    node = root
    for index in path:
        for earlier in node.children[:index]:
            yield from writes_within(earlier)
        node = node.children[index]


def with_writes(view: WorldView, writes: Iterable[tuple[Node, Write]]) -> WorldView:
    after = _writable(view)
    for node, (target, name, _, value) in writes:
        side = after.elsewhere.get(node.dimension, after)
        if isinstance(target, str):
            if name != "entity":
                after.entities[target] = EntityView(target, after.entities[target].fields | {name: value})
            elif value is None:
                del after.entities[target]
            else:
                after.entities[target] = EntityView(target, value)
        elif name == "block":
            side.blocks.put(target, value)
        elif value is None:
            side.tables[name].pop(target, None)
        else:
            side.tables[name][target] = value
    return after


def _writable(view: WorldView) -> WorldView:
    tables = {name: dict(table) for name, table in view.tables.items()}
    others = {name: _writable(other) for name, other in view.elsewhere.items()}
    return replace(view, blocks=view.blocks.copy(), tables=tables, entities=dict(view.entities), elsewhere=others)


def between(before: WorldView, after: WorldView, fraction: float) -> WorldView:
    """For smooth playback: entities and moving blocks part of the way from one view to the next."""
    entities = dict(after.entities if fraction >= 1.0 else before.entities)
    for entity_id in entities.keys() & before.entities.keys() & after.entities.keys():
        start, end = before.entities[entity_id], after.entities[entity_id]
        if start.dimension == end.dimension:
            pos = Vec3(*(a + (b - a) * fraction for a, b in zip(start.pos, end.pos, strict=True)))
            entities[entity_id] = end.moved_to(pos)
    moving = {}
    for cell, block in after.moving.items():
        earlier = before.moving.get(cell)
        begun = earlier.progress if earlier and earlier.extending == block.extending else 0.0
        moving[cell] = block._replace(progress=begun + (block.progress - begun) * fraction)
    others = {name: between(before.elsewhere[name], other, fraction) for name, other in after.elsewhere.items()}
    return replace(after, entities=entities, tables=after.tables | {"moving": moving}, elsewhere=others)
