"""Portals, chunks and the void."""

from typing import NamedTuple

from sandbox.physics.core.geometry import Box, Cell
from sandbox.physics.state.level_parts.chunks import Chunk
from sandbox.physics.state.trace import step
from sandbox.physics.steps.units import Blocks, EntityId, Health, Offset, Position, Ticks, Velocity


@step("portal_lit")
class PortalLit(NamedTuple):
    """Fire fills an obsidian frame with portal."""

    opening: Box  # The space inside the frame.
    axis: str  # x or z: the way in which the portal is wide.


@step("portal_contact")
class PortalContact(NamedTuple):
    """An entity's box touches a cell of portal."""

    cell: Cell  # That cell.
    marked: bool  # Whether it may now cross. If not, its cooldown starts again.
    cooldown: Ticks  # Its cooldown afterwards.


@step("portal_wait")
class PortalWait(NamedTuple):
    """A player waits in a portal."""

    waited: Ticks  # How long so far.
    needed: Ticks  # How long it must.


@step("portal_entry")
class PortalEntry(NamedTuple):
    """An entity is about to cross, and its place in the portal is measured."""

    portal: Box  # The largest rectangle of portal around the cell that it touched.
    pos: Position  # Where it is.
    along: float  # Its place from one side to the other, from 0 to 1.
    up: float  # Its place from bottom to top, from 0 to 1.
    across: Blocks  # How far it is from the portal's middle plane.


@step("exit_search")
class ExitSearch(NamedTuple):
    """The other dimension is searched for the nearest portal."""

    dimension: str  # Where the search is.
    target: Cell  # The entity's position, scaled.
    radius: int  # How many blocks it reaches in X and Z.
    found: Cell | None  # The nearest cell of portal, if any.
    others: list[Cell]  # The nearest cell of each other portal within reach, nearest first.


@step("portal_exit")
class PortalExit(NamedTuple):
    """An entity arrives in the other dimension."""

    dimension: str  # Where it is now.
    portal: Box  # The rectangle that it leaves.
    pos: Position  # Where it arrives.
    nudge: Offset  # How far it was moved to be clear of blocks.
    turned: bool  # Whether the two portals have different axes, which turns it by 90 degrees.
    vel: Velocity  # Its velocity afterwards.
    cooldown: Ticks  # How long it must now keep out of portals.


@step("ticket")
class Ticket(NamedTuple):
    """A chunk gets a ticket, which loads it and those around it from the dimension's next tick."""

    source: str  # portal or pearl.
    chunk: Chunk  # Its X and Z, in chunks.
    level: int  # 30 or 31. Each ring of chunks around it is one more: up to 31 ticks, and 32 is lazy.
    last_tick: int  # The last tick in which it acts.
    pos: Position  # Where the entity that caused it is.


@step("chunk_levels")
class ChunkLevels(NamedTuple):
    """Tickets begin or end."""

    begun: list[Chunk]  # The chunks that now have one, or a stronger one.
    ended: list[Chunk]  # Those that lost theirs, or have a weaker one.


@step("freeze")
class Freeze(NamedTuple):
    """An entity is in a chunk that does not tick entities."""

    chunk: Chunk  # Its X and Z, in chunks.
    level: str  # lazy or unloaded.
    pos: Position  # Where the entity stays.
    vel: Velocity  # The velocity that it keeps.


@step("thaw")
class Thaw(NamedTuple):
    """A frozen entity's chunk ticks again. It goes last in the ticking order."""

    chunk: Chunk  # Its X and Z, in chunks.
    pos: Position  # Where the entity is.
    vel: Velocity  # The velocity that it has stored.


@step("reload")
class Reload(NamedTuple):
    """An entity is read back from disk, which zeroes each velocity component above 10 in size."""

    before: Velocity  # As saved.
    after: Velocity  # As loaded.


@step("void")
class Void(NamedTuple):
    """An entity is more than 64 blocks below the world."""

    below: Blocks  # The height at which the void begins.
    damage: Health  # What a living one takes.
    removed: bool  # Any other is removed.


@step("owner_lost")
class OwnerLost(NamedTuple):
    """A pearl lands, and its owner is in another dimension, from where it cannot follow before 1.21."""

    owner: EntityId  # Who threw it.
