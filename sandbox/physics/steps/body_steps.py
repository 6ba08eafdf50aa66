"""TNT, falling blocks, items, boats and minecarts, and entities pushing each other."""

from typing import NamedTuple

from sandbox.physics.core.geometry import Box, Cell
from sandbox.physics.state.trace import step
from sandbox.physics.steps.units import BlockName, Blocks, EntityId, Position, Speed, Ticks, Velocity


@step("fuse")
class Fuse(NamedTuple):
    """The fuse of TNT burns down."""

    fuse: Ticks  # What is left.


@step("settle")
class Settle(NamedTuple):
    """A falling block becomes a block."""

    cell: Cell  # Where.
    block: BlockName  # Which.


@step("item_floats")
class ItemFloats(NamedTuple):
    """An item rises in a fluid."""

    drag: float  # Multiplies the X and Z velocity.
    after: Velocity  # The velocity after.


@step("item_rests")
class ItemRests(NamedTuple):
    """A resting item skips its move, as it does in three ticks of four."""

    age: Ticks  # Its age.
    number: int  # The game's number for it.


@step("push_out")
class PushOut(NamedTuple):
    """An item inside a block is thrown towards free space."""

    cell: Cell  # The block's cell.
    direction: str  # Such as up or north.
    after: Velocity  # The velocity after.


@step("merge")
class Merge(NamedTuple):
    """Two items become one stack."""

    keeper: EntityId  # The one that stays.
    absorbed: EntityId  # The one that goes.
    count: int  # type: ignore[assignment]  # The size of the stack.


@step("boat_floats")
class BoatFloats(NamedTuple):
    """A boat gets its drag, gravity and buoyancy."""

    location: str  # under_flowing_water, under_water, in_water, on_land or in_air.
    drag: float  # Multiplies the X and Z velocity.
    buoyancy: float  # How strongly the water lifts it.
    after: Velocity  # The velocity after.


@step("boat_splashes")
class BoatSplashes(NamedTuple):
    """A boat falls into water, and is put on the surface."""

    y: Blocks  # Its new height.


@step("boat_bubbles")
class BoatBubbles(NamedTuple):
    """A bubble column throws or sinks a boat."""

    downward: bool  # Whether the column goes down.
    after: Speed  # The Y velocity after.


@step("speed_limit")
class SpeedLimit(NamedTuple):
    """A minecart off its rails is slowed to its limit."""

    limit: Speed  # The limit on X and on Z.


@step("rail_steer")
class RailSteer(NamedTuple):
    """A rail puts a minecart on its track."""

    cell: Cell  # The rail.
    shape: str  # Such as north_south.
    after: Velocity  # The velocity after.


@step("rail_settle")
class RailSettle(NamedTuple):
    """A minecart takes the track's height, and any boost."""

    cell: Cell  # The rail.
    boosted: bool  # Whether a powered rail sped it up.
    y: Blocks  # Its new height.
    after: Velocity  # The velocity after.


@step("cart_load")
class CartLoad(NamedTuple):
    """A chest or hopper cart is slowed more by its load."""

    reading: int  # What a comparator would read from it.
    drag: float  # Multiplies the X and Z velocity.


@step("engine_push")
class EnginePush(NamedTuple):
    """A furnace cart drives itself."""

    pos: Position  # Where it is.
    push: Velocity  # What is added to 0.8 of the velocity.
    fuel: Ticks  # What is left.
    after: Velocity  # The velocity after.


@step("cart_lit")
class CartLit(NamedTuple):
    """A TNT cart is lit, or goes off."""

    cause: str  # It is lit by a rail or by heat. It goes off by its fuse, a crash, a fall or an arrow.
    fuse: Ticks  # How long it will burn.


@step("frame_turns")
class FrameTurns(NamedTuple):
    """A player turns the item in a frame."""

    rotation: int  # From 0 to 7.


@step("seat")
class Seat(NamedTuple):
    """A passenger is put back on its seat."""

    vehicle: EntityId  # What it rides.
    pos: Position  # Its new position.


@step("keep_to_grid")
class KeepToGrid(NamedTuple):
    """A shulker moves to the middle of its cell."""

    start: Position  # From here.
    end: Position  # To here.


@step("board")
class Board(NamedTuple):
    """A vehicle tries to pick up an entity that it touches."""

    rider: EntityId  # That entity.
    boarded: bool  # Whether it gets in.
    rider_box: Box  # Its box.


@step("push_apart")
class PushApart(NamedTuple):
    """Two overlapping entities push each other."""

    other: EntityId  # The second one.
    push: Velocity  # The size and way of the push.
    rule: str  # plain, minecart or minecarts.
    box: Box  # The first one's box.
    other_box: Box  # The second one's.


@step("boat_spares")
class BoatSpares(NamedTuple):
    """A boat does not push an entity that is above it."""

    other: EntityId  # That entity.
    box: Box  # The boat's box.
    other_box: Box  # The entity's.


@step("cramming")
class Cramming(NamedTuple):
    """Too many entities overlap, and one is hurt."""

    count: int  # type: ignore[assignment]  # How many others it overlaps.
    landed: bool  # Whether the damage landed.
