"""Throwing, flight, the search for a hit, and the hit."""

from typing import NamedTuple

from sandbox.physics.core.geometry import BlockHit, Box, Cell
from sandbox.physics.state.trace import step
from sandbox.physics.steps.units import BlockName, Blocks, EntityId, Position, Speed, Ticks, Velocity


@step("throw")
class Throw(NamedTuple):
    """A projectile is thrown."""

    thrower: EntityId  # Who throws it.
    pos: Position  # Where it starts.
    speed: Speed  # How hard it is thrown.
    spread: float  # How much chance adds. A player's is 1.
    aimed: Velocity  # Its velocity from the aim alone.
    inherited: Velocity  # What the thrower's own motion adds.
    vel: Velocity  # Its velocity.


@step("left_owner")
class LeftOwner(NamedTuple):
    """A projectile tests whether it is clear of its owner, whom it can then hit."""

    owner: EntityId  # The owner.
    left: bool  # Whether it is clear.
    box: Box  # The space searched.
    owner_box: Box  # The owner's box.


@step("raycast")
class Raycast(NamedTuple):
    """A ray along this tick's path looks for a block."""

    start: Position  # Where the ray begins.
    end: Position  # Where it ends.
    cells: list[Cell]  # Those tested, in order.
    hit: BlockHit | None  # The point, face and cell that it hit.
    block: BlockName | None  # The block that it hit.


@step("ray_cell")
class RayCell(NamedTuple):
    """One cell of a ray."""

    start: Position  # Where the ray begins.
    end: Position  # Where it ends.
    cells: list[Cell]  # Those tested so far. This one is the last.
    block: BlockName  # What is in it.
    hit: BlockHit | None  # The hit, if it is here.


@step("entity_search")
class EntitySearch(NamedTuple):
    """The same ray looks for an entity."""

    start: Position  # Where the ray begins.
    end: Position  # Where it ends, or met a block.
    box: Box  # The space searched.
    margin: Blocks  # How much each target's box is grown.
    candidates: list[tuple[EntityId, Box, bool, bool]]  # Each with whether anything can hit it, and whether this can.
    target: EntityId | None  # The nearest that it hits.
    point: Position | None  # Where it enters that box.


@step("fly")
class Fly(NamedTuple):
    """A projectile travels. This is no `move`: nothing clips its box."""

    start: Position  # From here.
    end: Position  # To here.


@step("hit")
class ProjectileHit(NamedTuple):
    """A projectile hits a block or an entity."""

    point: Position  # Where.
    start: Position  # Where it began this tick.
    target: EntityId | None  # The entity that it hits.
    block: BlockHit | None  # The point, face and cell of the block that it hits.
    name: BlockName | None  # That block.
    removed: bool  # Whether the projectile is gone.


@step("teleport")
class Teleport(NamedTuple):
    """A pearl teleports its owner."""

    start: Position  # From here.
    end: Position  # To here.
    crossed: bool = False  # Whether it came from another dimension.


@step("thrust")
class Thrust(NamedTuple):
    """A fireball speeds itself up."""

    thrust: Velocity  # What is added.
    pos: Position  # Where it is.


@step("in_ground")
class InGround(NamedTuple):
    """An arrow stays stuck in a block."""


@step("comes_loose")
class ComesLoose(NamedTuple):
    """An arrow's block has gone, and it falls."""

    after: Velocity  # Its new velocity.


@step("burning")
class Burning(NamedTuple):
    """An arrow catches fire, or is put out."""

    block: BlockName  # What it has touched.
    fire: Ticks  # How long it will burn.
    pos: Position  # Where it is.
