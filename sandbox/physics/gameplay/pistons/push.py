"""How a moving block moves entities (`pushEntities` / `moveCollidedEntities`)."""

from typing import Final

from sandbox.physics.core.geometry import (
    Box,
    Cell,
    Direction,
    Vec3,
    along,
    cell_box,
    intersection,
    joined,
    overlaps,
    shifted,
    subtracted,
    with_extent,
)
from sandbox.physics.core.shape import Shape
from sandbox.physics.motion.collision_shapes import growing_shape, piston_head, static_shape
from sandbox.physics.motion.move import apply_block_effects, move
from sandbox.physics.state.entity import Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import MovingBlock, motion_of, offset_of
from sandbox.physics.steps.piston_steps import FixOut, HoneyCarry, NoFixOut, PistonPush, PistonShove, SlimeLaunch

STEP: Final = 0.5
MARGIN: Final = 0.01


def push_entities(level: Level, cell: Cell, block: MovingBlock) -> None:
    if not level.entities:
        return
    shape, motion = _push_shape(level, cell, block), motion_of(block)
    if shape.is_empty:
        return
    bounds = _placed(shape.bounds, cell, block)
    for entity in level.entities_in(joined(swept_slab(bounds, motion), bounds)):
        if entity.ignores_pistons() or entity.removed:
            continue
        if block.carried.name == "slime_block":
            _launch(level, entity, motion, bounds)
        pieces = [_placed(piece, cell, block) for piece in shape.pieces]
        if _push(level, entity, block, pieces) and block.source and not block.extending:
            _fix_out(level, entity, cell, block)


def swept_slabs(level: Level, cell: Cell, block: MovingBlock) -> list[Box]:
    """Where an entity has to be, for the block's next tick to push it."""
    pieces = _push_shape(level, cell, block).pieces if block.progress < 1.0 else ()
    return [swept_slab(_placed(piece, cell, block), motion_of(block)) for piece in pieces]


def _push_shape(level: Level, cell: Cell, block: MovingBlock) -> Shape:
    state = block.carried
    if block.source and not block.extending:
        state = piston_head(block.facing, short=level.rules.short_retracting_head and block.progress > 0.25)
    return static_shape(state, cell, level.rules)


def _placed(box: Box, cell: Cell, block: MovingBlock) -> Box:
    offset = offset_of(block)
    return shifted(box, cell[0] + offset.x, cell[1] + offset.y, cell[2] + offset.z)


def swept_slab(box: Box, motion: Direction) -> Box:
    """`Boxes.stretch` / `getMovementArea`: the space ahead of a box, not including the box."""
    if motion.sign > 0:
        return with_extent(box, motion.axis, box[motion.axis + 3], box[motion.axis + 3] + STEP)
    return with_extent(box, motion.axis, box[motion.axis] - STEP, box[motion.axis])


def depth(obstacle: Box, direction: Direction, box: Box) -> float:
    """`getIntersectionSize` / `getMovement`: how far the box must travel to clear the obstacle."""
    axis = direction.axis
    return obstacle[axis + 3] - box[axis] if direction.sign > 0 else box[axis + 3] - obstacle[axis]


def _launch(level: Level, entity: Entity, motion: Direction, bounds: Box) -> None:
    """Slime *sets* the velocity, even of an entity that is faster or that it will not touch."""
    velocity = list(entity.vel)
    before, velocity[motion.axis] = velocity[motion.axis], float(motion.sign)
    entity.set_velocity(Vec3(*velocity))
    level.mark("launch", entity.id)
    if trace := level.tracer:
        trace.note(entity.id, SlimeLaunch(motion, before, bounds, entity.box))


def _push(level: Level, entity: Entity, block: MovingBlock, pieces: list[Box]) -> bool:
    motion = motion_of(block)
    deepest, deepest_slab = 0.0, None
    for piece in pieces:
        slab = swept_slab(piece, motion)
        if overlaps(slab, entity.box) and depth(slab, motion, entity.box) > deepest:
            deepest, deepest_slab = depth(slab, motion, entity.box), slab
            if deepest >= STEP:
                break
    if deepest_slab is None:
        return False
    box, distance = entity.box, min(deepest, STEP) + MARGIN
    moved = _move_by_piston(level, entity, motion, motion, distance)
    if trace := level.tracer:
        name = "piston_head" if block.source else block.carried.name
        trace.leave(PistonPush(motion, pieces, deepest_slab, box, deepest, distance, name, moved, entity.box))
    return True


def _fix_out(level: Level, entity: Entity, cell: Cell, block: MovingBlock) -> None:
    """`fixEntityWithinPistonBase`: an entity dragged into the base is put back 0.02 in front of it."""
    base, facing = cell_box(cell), block.facing
    inside = overlaps(entity.box, base)
    whole = depth(base, facing, entity.box) + MARGIN
    within = depth(base, facing, intersection(entity.box, base)) + MARGIN
    # The two differ only if the entity sticks out of the back of the base.
    if not inside or abs(whole - within) >= MARGIN:
        if trace := level.tracer:
            trace.note(entity.id, NoFixOut(base, entity.box, inside, whole, within))
        return
    box, distance = entity.box, min(whole, STEP) + MARGIN
    moved = _move_by_piston(level, entity, motion_of(block), facing, distance)
    if trace := level.tracer:
        trace.leave(FixOut(facing, base, box, whole, distance, moved, entity.box))


def carry_on_honey(level: Level, cell: Cell, block: MovingBlock) -> None:
    """`moveEntitiesInHoneyBlock` / `moveStuckEntities`."""
    if block.carried.name != "honey_block" or block.facing.axis == 1:
        return
    motion = motion_of(block)
    zone = _placed((0.0, 0.9375, 0.0, 1.0, level.rules.honey_zone_top, 1.0), cell, block)
    for entity in level.entities_in(zone):
        over_it = zone[0] <= entity.x <= zone[3] and zone[2] <= entity.z <= zone[5]
        if entity.on_ground and not entity.ignores_pistons() and (over_it or entity.supporting_block_pos == cell):
            box, moved = entity.box, _move_by_piston(level, entity, motion, motion, STEP)
            if trace := level.tracer:
                trace.leave(HoneyCarry(motion, zone, box, STEP, moved, entity.box))


def shove_entities(level: Level, cell: Cell, block: MovingBlock, distance: float) -> None:
    """1.8: every entity in the block's one box is moved a flat distance along the facing."""
    facing = block.facing
    shape = growing_shape(static_shape(block.carried, cell, level.rules), facing, block.progress)
    if shape.is_empty:
        return
    box = shifted(shape.bounds, cell[0], cell[1], cell[2])
    for entity in level.entities_in(box):
        if block.extending and block.carried.name == "slime_block":
            _launch(level, entity, facing, box)
            continue
        before, moved = entity.box, _move_by_piston(level, entity, motion_of(block), facing, distance)
        if trace := level.tracer:
            trace.leave(PistonShove(facing, box, before, distance, moved, entity.box))


def _move_by_piston(level: Level, entity: Entity, motion: Direction, direction: Direction, distance: float) -> Vec3:
    """A full `move` that adds no velocity. Returns how far it went, and leaves a step open for the caller to name."""
    if trace := level.tracer:
        trace.enter(entity.id)
    start = entity.pos
    level.mark("push", entity.id)
    level.piston_motion = motion
    move(level, entity, along(direction.axis, distance * direction.sign), by_piston=True)
    apply_block_effects(level, entity)
    level.piston_motion = None
    return subtracted(entity.pos, start)
