"""One game tick, as the server runs it."""

from collections.abc import Callable

from sandbox.physics.core.geometry import ZERO
from sandbox.physics.gameplay.families import create_entity
from sandbox.physics.gameplay.pistons.moving_block import tick_moving_block
from sandbox.physics.gameplay.pistons.stroke import run_stroke_action
from sandbox.physics.redstone.engine import block_updates_for
from sandbox.physics.state.level import Level
from sandbox.physics.state.setup import Setup
from sandbox.physics.state.trace import Node, Path, Tracer
from sandbox.physics.state.world import World
from sandbox.physics.steps.piston_steps import MovingBlockTick, StrokeAction
from sandbox.physics.steps.tick_steps import Phase, Tick
from sandbox.physics.tick.action_phase import actions_by_tick, ask_controllers, run_actions
from sandbox.physics.tick.actions import take_seat
from sandbox.physics.tick.chunk_levels import settle_strays, update_chunks
from sandbox.physics.tick.entity_phase import tick_entities


def start_world(setup: Setup) -> World:
    """The world at tick 0, after that tick's actions. Loading causes no block updates."""
    world = World(setup.rules, setup.seed, create_entity, setup.dimension, setup.bounded)
    world.knockback, world.actions = setup.knockback, actions_by_tick(setup)
    world.clock.controllers = setup.controllers
    world.simulation_distance = setup.simulation_distance
    world.levels = {}
    for part in setup.dimensions:
        level = world.levels[part.dimension] = world.home if part is setup else Level(world, part.dimension)
        _furnish(level, part)
    for keys in setup.entities:
        world.levels[keys.get("dimension", setup.dimension)].add_entity(keys["id"], keys["type"], keys)
    for keys in setup.entities:
        level = world.levels[keys.get("dimension", setup.dimension)]
        take_seat(level, level.entities[keys["id"]], keys)
    for level in world.levels.values():
        if level.chunks.areas:
            update_chunks(level)
    run_actions(world, 0, [])
    return world


def _furnish(level: Level, setup: Setup) -> None:
    level.blocks, level.updates = setup.blocks.copy(), block_updates_for(setup)
    held = level.block_entities
    held.items, held.tickers = dict(setup.containers), dict.fromkeys(setup.hoppers)
    tables = held.tables()
    for cell, details in setup.details.items():
        for name, value in details.items():
            if name in tables:
                tables[name][cell] = value
    for cell, block in setup.moving_blocks.items():
        level.set_moving(cell, block)
    level.chunks.areas = setup.chunks


def run_tick(world: World) -> None:
    asked = ask_controllers(world) if world.clock.controllers else []  # They see the last tick as it ended.
    world.events = []
    notices = len(world.notices)
    for level in world.levels.values():
        _forget_piston_moves(level)
    if asked or world.clock.time + 1 in world.actions:
        run_actions(world, world.clock.time + 1, asked)
    world.clock.time += 1
    if world.events or len(world.notices) > notices:
        _date_to_this_tick(world, notices)
    for level in world.levels.values():
        if level.chunks.areas:
            _phase(level, "chunks", update_chunks, keep_if_empty=False)
        _phase(level, "scheduled_ticks", level.updates.run_scheduled_ticks, keep_if_empty=False)
        _phase(level, "block_events", _run_block_events)
        _phase(level, "entities", tick_entities)
        _phase(level, "block_entities", _tick_block_entities)


def trace_tick(world: World, unfold: frozenset[Path] = frozenset()) -> Node:
    """As `run_tick`, to the bit, and returns the tree of its steps."""
    return _traced(world, Tracer(world, Tick(world.time + 1), unfold), run_tick)


def trace_start(world: World, setup: Setup, unfold: frozenset[Path] = frozenset()) -> Node:
    """Run and trace the actions of tick 0, in a world that was started without any."""
    world.actions = actions_by_tick(setup)
    return _traced(world, Tracer(world, Tick(0), unfold), lambda started: run_actions(started, 0, []))


def _traced(world: World, tracer: Tracer, run: Callable[[World], None]) -> Node:
    for level in world.levels.values():
        level.disturb(None)  # A sleeper has no steps to show.
        level.tracer, level.block_writes = tracer, tracer.pending
    try:
        run(world)
    finally:
        for level in world.levels.values():
            level.tracer = level.block_writes = None
    return tracer.root


def _phase(level: Level, name: str, run: Callable[[Level], None], keep_if_empty: bool = True) -> None:
    tracer = level.tracer
    if tracer:
        tracer.dimension = level.dimension
        tracer.enter(None)
    run(level)
    if level.world.strays:
        settle_strays(level.world)
    if tracer:
        is_alone = len(level.world.levels) == 1
        tracer.leave_phase(Phase(name, "" if is_alone else level.dimension), keep_if_empty and is_alone)


def _forget_piston_moves(level: Level) -> None:
    """The game does this at an entity's first piston move of a new tick, which comes to the same."""
    for entity in level.population.by_id.values():
        if entity.piston_movement_delta is not ZERO or entity.piston_displacement is not ZERO:
            entity.piston_movement_delta = entity.piston_displacement = ZERO
            if trace := level.tracer:
                trace.absorb(entity.id)


def _date_to_this_tick(world: World, earlier_notices: int) -> None:
    """Actions run while the game time is still the last tick's, but belong to this one."""
    if world.events:
        world.events = [event._replace(tick=world.time) for event in world.events]
    if len(world.notices) > earlier_notices:
        fresh = tuple(notice._replace(tick=world.time) for notice in world.notices[earlier_notices:])
        world.notices = world.notices[:earlier_notices] + fresh


def _run_block_events(level: Level) -> None:
    tracer = level.tracer
    strokes = level.strokes.waiting
    if strokes:
        level.strokes.waiting = []
    for cell, extending in strokes:
        if not level.chunks.runs_blocks(cell):
            level.strokes.waiting.append((cell, extending))
            continue
        if tracer:
            tracer.enter_unit(cell)
        run_stroke_action(level, cell, extending)
        if tracer:
            tracer.leave_unit(StrokeAction(extending))
    level.updates.run_block_events(level)


def _tick_block_entities(level: Level) -> None:
    tickers = level.block_entities.tickers
    if not tickers:
        return
    tracer, resting = level.tracer, level.updates.resting_hoppers(level)
    if len(resting) == len(tickers):
        return
    for cell in list(tickers):
        if cell in resting or (level.chunks.areas and not level.chunks.runs_blocks(cell)):
            continue
        block = level.moving.get(cell)
        if block is None:
            if cell in tickers:
                level.updates.tick_block_entity(level, cell)
            continue
        if tracer:
            tracer.enter_unit(cell)
        tick_moving_block(level, cell)
        if level.world.strays:
            settle_strays(level.world)
        if tracer:
            tracer.leave_unit(MovingBlockTick(block))
