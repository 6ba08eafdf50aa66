"""Pistons, moving blocks, and what they do to entities."""

from typing import NamedTuple

from sandbox.physics.core.geometry import Box, Cell, Direction
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.physics.state.trace import step
from sandbox.physics.steps.units import BlockName, Blocks, Offset, Speed


@step("stroke_action")
class StrokeAction(NamedTuple):
    """An `extend` or `retract` action reaches its piston."""

    extending: bool  # Which of the two.


@step("stroke")
class Stroke(NamedTuple):
    """A piston starts to extend or retract, and blocks become moving blocks."""

    extending: bool  # Which of the two.
    facing: Direction  # Where the piston points.
    block: BlockName  # piston or sticky_piston.
    moved: list[Cell]  # The blocks that move.
    broken: list[Cell]  # The blocks that break.
    dropped: bool  # Whether a short pulse left the block behind.


@step("moving_block")
class MovingBlockTick(NamedTuple):
    """A moving block's own tick."""

    block: MovingBlock  # What it carries, its facing and its progress before the tick.


@step("progress")
class Progress(NamedTuple):
    """A moving block's shape advances."""

    before: float  # Its progress before, from 0 to 1.
    after: float  # Its progress after.
    offset: Offset  # Where it now is, measured from its cell.


@step("block_lands")
class BlockLands(NamedTuple):
    """A moving block becomes an ordinary block."""

    block: BlockName  # What it carried.
    early: bool  # Whether another stroke cut it short.


@step("piston_push")
class PistonPush(NamedTuple):
    """A moving block pushes an entity out of the space that it sweeps."""

    motion: Direction  # The way of the push.
    pieces: list[Box]  # The moving shape.
    slab: Box  # The space that the deepest piece sweeps.
    box: Box  # The entity's box before.
    depth: Blocks  # How deep the entity is in that space.
    request: Blocks  # The push asked for.
    block: BlockName  # The moving block.
    moved: Offset  # How far the entity went.
    end_box: Box  # Its box after.


@step("fix_out")
class FixOut(NamedTuple):
    """An entity that a retracting head dragged into the base is put back in front of it."""

    motion: Direction  # The way out.
    base: Box  # The base's cell.
    box: Box  # The entity's box before.
    d: Blocks  # How deep it is in the base, plus 0.01.
    request: Blocks  # The push asked for.
    moved: Offset  # How far the entity went.
    end_box: Box  # Its box after.


@step("no_fix_out")
class NoFixOut(NamedTuple):
    """The entity needs no putting back in front of the base."""

    base: Box  # The base's cell.
    box: Box  # The entity's box.
    inside: bool  # Whether the two overlap.
    d: Blocks  # How far the whole box is from clearing the base, plus 0.01.
    e: Blocks  # The same for the part within the base.


@step("honey_carry")
class HoneyCarry(NamedTuple):
    """Moving honey carries an entity that stands on it."""

    motion: Direction  # The way it goes.
    zone: Box  # The space above the honey.
    box: Box  # The entity's box before.
    request: Blocks  # The push asked for.
    moved: Offset  # How far the entity went.
    end_box: Box  # Its box after.


@step("piston_shove")
class PistonShove(NamedTuple):
    """In 1.8, a moving block pushes an entity by a flat distance."""

    motion: Direction  # The way of the push.
    zone: Box  # The moving block's box.
    box: Box  # The entity's box before.
    request: Blocks  # The push asked for.
    moved: Offset  # How far the entity went.
    end_box: Box  # Its box after.


@step("slime_launch")
class SlimeLaunch(NamedTuple):
    """Moving slime sets one part of the velocity to 1."""

    motion: Direction  # The way it goes.
    before: Speed  # That part of the velocity before.
    bounds: Box  # The slime block.
    box: Box  # The entity's box.


@step("lid")
class LidTick(NamedTuple):
    """The lid of a shulker box moves."""

    before: float  # Its progress before: 0 is shut, and 1 open.
    after: float  # Its progress after.


@step("lid_push")
class LidPush(NamedTuple):
    """An opening lid pushes an entity. The limit on pistons does not apply."""

    motion: Direction  # The way of the push.
    zone: Box  # The space that the lid sweeps.
    box: Box  # The entity's box before.
    request: Blocks  # The push asked for.
    moved: Offset  # How far the entity went.
    end_box: Box  # Its box after.
