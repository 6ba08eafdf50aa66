"""The start of a stroke: blocks turn into moving blocks. What happens to entities is in `push.py`."""

from functools import cache

from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import Cell, Direction
from sandbox.physics.core.java import to_int32
from sandbox.physics.gameplay.pistons.moving_block import finish_early
from sandbox.physics.gameplay.pistons.resolver import Structure, is_movable
from sandbox.physics.motion.collision_shapes import piston_head
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import MovingBlock
from sandbox.physics.state.level_parts.block_updates import KEEP_SHAPES, MOVED, NO_REDRAW, NOTIFY_ALL, NOTIFY_CLIENTS
from sandbox.physics.state.notices import Event
from sandbox.physics.steps.piston_steps import Stroke
from sandbox.physics.steps.redstone_steps import StrokeRefused

PISTONS = ("piston", "sticky_piston")


def run_stroke_action(level: Level, cell: Cell, extending: bool) -> None:
    """An `extend` or `retract` action. If it cannot run now, it never does."""
    state = level.blocks.at(cell)
    if state.name == "moving_piston":
        level.warn(
            "The piston at {cell} is still moving in tick {tick}, so its action does nothing.",
            cell=cell,
            tick=level.time,
        )
    elif state.name not in PISTONS or state.type.inert:
        level.warn(
            "There is no piston at {cell} in tick {tick}, but {block}.", cell=cell, tick=level.time, block=state.name
        )
    elif state.flag("extended") and extending:
        level.warn("The piston at {cell} is already extended in tick {tick}.", cell=cell, tick=level.time)
    elif not state.flag("extended") and not extending:
        level.warn("The piston at {cell} is already retracted in tick {tick}.", cell=cell, tick=level.time)
    elif not extending:
        retract(level, cell, pulls=True)
    elif not extend(level, cell):
        structure = Structure(level, cell, state.facing, extending=True)
        structure.resolve()
        if structure.obstacle is None:
            level.warn(
                "The piston at {cell} cannot extend in tick {tick}: it would move over 12 blocks.",
                cell=cell,
                tick=level.time,
            )
        else:
            level.warn(
                "The piston at {cell} cannot extend in tick {tick}: {block} at {obstacle} does not move.", cell=cell,
                tick=level.time, block=level.blocks.at(structure.obstacle).name, obstacle=structure.obstacle,
            )  # fmt: skip


def extend(level: Level, cell: Cell) -> bool:
    state = level.blocks.at(cell)
    structure = Structure(level, cell, state.facing, extending=True)
    if not structure.resolve():
        _note_refusal(level, structure, state)
        return False
    _begin(level, cell, extending=True)
    _move_blocks(level, structure, state.name == "sticky_piston")
    level.updates.set_block(level, cell, state.with_value("extended", True), NOTIFY_ALL | MOVED)
    if trace := level.tracer:
        trace.leave(Stroke(True, state.facing, state.name, structure.moved, structure.broken, dropped=False))
    return True


def retract(level: Level, cell: Cell, pulls: bool) -> None:
    """`pulls` is false for the event that makes a sticky piston drop its block."""
    state = level.blocks.at(cell)
    facing, sticky = state.facing, state.name == "sticky_piston"
    head, front = facing.step(cell), facing.step(cell, 2)
    _begin(level, cell, extending=False)
    finish_early(level, head)
    base = MovingBlock(state.with_value("extended", False), facing, extending=False, source=True)
    _place_moving(level, cell, base, sticky, NO_REDRAW | KEEP_SHAPES)
    level.updates.update_around(level, cell, _moving_state(facing, sticky))
    level.updates.update_shapes_around(level, cell, _moving_state(facing, sticky))

    structure = Structure(level, cell, facing, extending=False)
    ahead = level.moving.get(front)
    dropped = sticky and ahead is not None and ahead.extending and ahead.facing is facing
    pulled = False
    if dropped:
        finish_early(level, front)
    elif sticky and pulls and _can_be_pulled(level.blocks.at(front), facing):
        if level.blocks.at(head).name == "piston_head":
            level.updates.set_block(level, head, AIR, NO_REDRAW | KEEP_SHAPES)
        pulled = structure.resolve()
        if pulled:
            _move_blocks(level, structure, sticky)
        else:
            _note_refusal(level, structure, state)
    else:
        level.updates.set_block(level, head, AIR)
    if trace := level.tracer:
        moved, broken = (structure.moved, structure.broken) if pulled else ([], [])
        trace.leave(Stroke(False, facing, state.name, moved, broken, dropped))


def refusal_of(structure: Structure, piston: BlockState) -> StrokeRefused:
    """For a structure that has failed to resolve."""
    obstacle = structure.obstacle
    name = "" if obstacle is None else structure.blocks.at(obstacle).name
    return StrokeRefused(None, structure.extending, piston.name, obstacle, name, structure.moved, None)


def mark_blocked(level: Level, cell: Cell) -> None:
    """Once in a tick, though dust updates a piston many times over."""
    if Event(level.time, "blocked", cell, level.dimension) not in reversed(level.world.events):
        level.mark("blocked", cell)


def _note_refusal(level: Level, structure: Structure, piston: BlockState) -> None:
    mark_blocked(level, structure.piston)
    if trace := level.tracer:
        trace.note(structure.piston, refusal_of(structure, piston))


def _begin(level: Level, cell: Cell, extending: bool) -> None:
    level.mark("extend" if extending else "retract", cell)
    if trace := level.tracer:
        trace.enter(cell)


def _can_be_pulled(state: BlockState, facing: Direction) -> bool:
    movable = is_movable(state, facing.opposite, facing, may_break=False)
    return movable and state.type.piston in ("push", "push_if_retracted") and not state.is_air


@cache
def _moving_state(facing: Direction, sticky: bool) -> BlockState:
    return block_state("moving_piston", {"facing": facing.name, "type": "sticky" if sticky else "normal"})


def _place_moving(level: Level, cell: Cell, block: MovingBlock, sticky: bool, flags: int) -> None:
    level.set_moving(cell, None)
    level.updates.set_block(level, cell, _moving_state(block.facing, sticky), flags)
    if level.blocks.at(cell).name == "moving_piston":
        level.set_moving(cell, block)


def hash_bucket(cell: Cell) -> int:
    """Where a cell falls in a Java hash table of 16 buckets. Dust and pistons send updates in that order."""
    code = to_int32(cell[0] + 31 * cell[1] + 961 * cell[2])
    return (code ^ (code >> 16)) & 15


def _move_blocks(level: Level, structure: Structure, sticky: bool) -> None:
    updates, facing = level.updates, structure.facing
    head = facing.step(structure.piston)
    carried = {cell: level.blocks.at(cell) for cell in structure.moved}
    broken = {cell: level.blocks.at(cell) for cell in reversed(structure.broken)}

    for cell, state in broken.items():
        updates.drop_block(level, cell, state)
        updates.set_block(level, cell, AIR, NOTIFY_CLIENTS | KEEP_SHAPES)
    filled = {head} if structure.extending else set()
    for cell in reversed(structure.moved):
        block = MovingBlock(carried[cell], facing, structure.extending, source=False)
        _place_moving(level, structure.motion.step(cell), block, False, NO_REDRAW | MOVED)
        filled.add(structure.motion.step(cell))
    if structure.extending:
        block = MovingBlock(piston_head(facing, False, sticky), facing, extending=True, source=True)
        _place_moving(level, head, block, sticky, NO_REDRAW | MOVED)

    vacated = sorted((cell for cell in carried if cell not in filled), key=hash_bucket)
    for cell in vacated:
        updates.set_block(level, cell, AIR, NOTIFY_CLIENTS | KEEP_SHAPES | MOVED)
    for cell in vacated:
        updates.update_diagonals(level, cell, carried[cell])
        updates.update_shapes_around(level, cell, AIR)
    for cell, state in broken.items():
        if level.rules.removal_hooks_need_flags:
            updates.run_removal_hook(level, cell, state)
        updates.update_diagonals(level, cell, state)
        updates.update_around(level, cell, state)
    for cell in reversed(structure.moved):
        updates.update_around(level, cell, carried[cell])
    if structure.extending:
        updates.update_around(level, head, piston_head(facing, False, sticky))
