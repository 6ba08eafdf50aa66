"""A moving block's life: two ticks of half a block each, and a third in which it lands."""

from sandbox.physics.core.block_state import AIR
from sandbox.physics.core.geometry import Cell
from sandbox.physics.gameplay.pistons.push import STEP, carry_on_honey, push_entities, shove_entities
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import MovingBlock, offset_of
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, MOVED, NO_REDRAW, NOTIFY_ALL
from sandbox.physics.steps.piston_steps import BlockLands, Progress


def tick_moving_block(level: Level, cell: Cell) -> None:
    moving = level.moving
    carried, facing, extending, source, progress, _, _ = moving[cell]
    block = moving[cell] = MovingBlock(carried, facing, extending, source, progress, progress, level.time)
    by_depth = level.rules.piston_pushes_by_depth
    if block.progress >= 1.0:
        if not by_depth:
            level.run_push(_shove_on_landing, cell, block)
        _land(level, cell, block)
        return
    if by_depth:
        level.run_push(_push_and_carry, cell, block)
    # A push can set off a pressure plate, and so end this very block.
    if moving.get(cell) is not block:
        return
    advanced = MovingBlock(carried, facing, extending, source, min(1.0, progress + STEP), progress, level.time)
    level.set_moving(cell, advanced)
    if trace := level.tracer:
        trace.note(cell, Progress(block.progress, advanced.progress, offset_of(advanced)))
    if not by_depth and block.extending:
        level.run_push(_shove_on_the_way, cell, advanced)


def _push_and_carry(level: Level, cell: Cell, block: MovingBlock) -> None:
    push_entities(level, cell, block)
    carry_on_honey(level, cell, block)


def _shove_on_the_way(level: Level, cell: Cell, block: MovingBlock) -> None:
    shove_entities(level, cell, block, 0.5625)


def _shove_on_landing(level: Level, cell: Cell, block: MovingBlock) -> None:
    shove_entities(level, cell, block, 0.25)


def _land(level: Level, cell: Cell, block: MovingBlock) -> None:
    if trace := level.tracer:
        trace.enter(cell)
    level.set_moving(cell, None)
    state = level.updates.fit(level, cell, block.carried)
    if state.is_air:
        level.updates.set_block(level, cell, block.carried, NO_REDRAW | KEEP_SHAPES | MOVED)
        level.updates.break_block(level, cell)
    else:
        state = state.with_value("waterlogged", False) if state.flag("waterlogged") else state
        level.updates.set_block(level, cell, state, NOTIFY_ALL | MOVED)
        level.updates.update_block(level, cell)
    if trace := level.tracer:
        trace.leave(BlockLands(block.carried.name, early=False))


def finish_early(level: Level, cell: Cell) -> None:
    """`finish` / `finalTick`: the block is placed at once, and moves no entity. A piston's own part vanishes."""
    block = level.moving.get(cell)
    if block is None or block.previous_progress >= 1.0:
        return
    if trace := level.tracer:
        trace.enter(cell)
    level.set_moving(cell, None)
    level.updates.set_block(level, cell, AIR if block.source else level.updates.fit(level, cell, block.carried))
    level.updates.update_block(level, cell)
    if trace := level.tracer:
        trace.leave(BlockLands(block.carried.name, early=True))
