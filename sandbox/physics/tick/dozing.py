"""Falling asleep. An entity that seems still is watched for a cycle of ticks, and sleeps if it ends as it began.

No rule of any family is repeated here: what a tick reads and changes is observed, not predicted.
"""

from collections.abc import Callable
from itertools import compress
from operator import is_not
from typing import Any, Final

from sandbox.physics.core.geometry import Box, Cell, joined
from sandbox.physics.state.dream import CYCLE, Change, Dream
from sandbox.physics.state.entity import FOREVER, Entity
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_store import NOWHERE
from sandbox.physics.state.level_parts.sleep import Turn
from sandbox.physics.state.part import attributes_of

_LONGEST_WAIT: Final = 32  # Ticks, between the trials of one that keeps failing.
_UNRECORDED: Final = frozenset(["age", "dream"])


class Trial:
    def __init__(self, party: list[Entity], ticks: int) -> None:
        self.party = party
        self.start = [dict(attributes_of(entity)) for entity in party]
        self.ticks = ticks
        self.changes: list[tuple[Change, ...]] = []  # For each tick so far.
        self.cells: list[Cell] = [party[0].cell]
        self.reach = party[0].box
        self.met: set[str] = set()
        self.is_repeatable = True


def play_dream(level: Level, entity: Entity, dream: Dream) -> bool:
    """In place of its tick. False if it has to wake instead."""
    party, changes, until, _, _ = dream
    age = entity.age + 1
    if age >= until:
        level.wake(entity)
        return False
    entity.age = age
    if len(party) > 1:
        for name in party[1:]:
            level.entities[name].age += 1
    for name, attribute, value in changes[age % CYCLE]:
        setattr(level.population.by_id[name], attribute, value)
    return True


def begin_trials(level: Level, entities: list[Entity]) -> None:
    """Before the first entity of an odd tick. Neighbours try at once, since they can only sleep together."""
    sleep, parties = level.sleep, []
    if not sleep.is_allowed or level.block_writes is not None:
        return
    for entity in entities:
        if entity.dream is None and entity.last_move == (0.0, 0.0, 0.0) and entity.vehicle is None:
            wait = min(1 << sleep.failures.get(entity.id, 0), _LONGEST_WAIT)
            if entity.activity == "ticking" and (entity.age or entity.on_ground) and (level.time - 1) % wait == 0:
                parties.append(entity.with_riders(level))
    if not parties:
        return
    parties = [party for party in parties if _may_sleep_for(level, party) > CYCLE]
    if level.time % CYCLE != 1:  # A whole cycle would still be running when the next is due.
        parties = [party for party in parties if not _needs_a_cycle(party)]
    ticks = CYCLE if any(map(_needs_a_cycle, parties)) else 1
    sleep.trials = {party[0].id: Trial(party, ticks) for party in parties}


def watch_turn(level: Level, entity: Entity, trial: Trial, take_turn: Callable[[Level, Entity], None]) -> None:
    sleep, blocks, events, box = level.sleep, level.blocks, len(level.world.events), entity.box
    turn = sleep.turn = Turn(trial.party)
    blocks.reads, blocks.vicinity = trial.cells, NOWHERE
    try:
        take_turn(level, entity)
    finally:
        sleep.turn = blocks.reads = None
    trial.reach = joined(trial.reach, turn.reach)
    trial.met.update(turn.before)
    if not turn.is_repeatable or len(level.world.events) != events or entity.box != box:
        trial.is_repeatable = False
    elif trial.is_repeatable:
        changes = [change for name, before in turn.before.items() for change in _changes(level.entities[name], before)]
        trial.changes.append(tuple(changes))
        trial.is_repeatable = all(attribute != "box" for _, attribute, _ in changes)


def end_trials(level: Level) -> None:
    """After the last entity of a tick."""
    sleep, population = level.sleep, level.population
    trials: list[Trial] = list(sleep.trials.values())
    if (level.time - 1) % CYCLE < trials[0].ticks - 1:
        return
    stirred, changed_cells = sleep.stirred, sleep.changed_cells
    sleep.trials, sleep.stirred, sleep.changed_cells = {}, set(), set()
    for trial in trials:
        if stirred.isdisjoint([entity.id for entity in trial.party]) and (dream := _dream_of(level, trial)):
            sleep.begin(population, dream)
    for cell in changed_cells:
        sleep.cell_changes(population, cell)
    for trial in trials:
        dream = trial.party[0].dream if trial.party[0].dimension == level.dimension else None
        if dream is None or _has_waking_neighbour(level, trial, dream):
            # It has met itself, and those that it has pushed cannot count on that again.
            for name in trial.met:
                if name in population.by_id:
                    sleep.wake(population, population.by_id[name])
    for trial in trials:
        entity = trial.party[0]
        if entity.dream is None and not entity.removed:
            sleep.failures[entity.id] = min(sleep.failures.get(entity.id, 0) + 1, 8)
        else:
            sleep.failures.pop(entity.id, None)


def _needs_a_cycle(party: list[Entity]) -> bool:
    return any(entity.kind.traits.loose_item for entity in party)


def _may_sleep_for(level: Level, party: list[Entity]) -> int:
    ticks = FOREVER
    for entity in party:
        is_waiting = entity.portal_cell is not None or entity.age < entity.may_board_at
        ticks = min(ticks, 0 if is_waiting else entity.may_sleep_for(level))
    return ticks


def _changes(entity: Entity, before: dict[str, Any]) -> list[Change]:
    now = attributes_of(entity)
    written = compress(now, map(is_not, now.values(), before.values()))
    return [
        (entity.id, name, now[name]) for name in written if name not in _UNRECORDED and _differ(now[name], before[name])
    ]


def _differ(value: Any, old: Any) -> bool:
    """Unlike `!=`, it tells −0.0 from 0.0."""
    if value != old:
        return True
    if isinstance(value, tuple):
        return 0.0 in value and any(map(_differ, value, old))
    return value == 0.0 and repr(value) != repr(old)


def _dream_of(level: Level, trial: Trial) -> Dream | None:
    party, age = trial.party, trial.party[0].age
    if not trial.is_repeatable or len(trial.changes) != trial.ticks:
        return None
    reach = trial.reach
    for entity, start in zip(party, trial.start, strict=True):
        if entity.removed or _changes(entity, start):
            return None
        reach = joined(reach, entity.watched_box())
    changes = tuple([trial.changes[(phase - age - 1) % trial.ticks] for phase in range(CYCLE)])
    names = tuple([entity.id for entity in party])
    ticks = _may_sleep_for(level, party)
    return Dream(names, changes, age + ticks, _around(trial.cells), reach) if ticks > 0 else None


def _around(cells: list[Cell]) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return (float(min(xs)), float(min(ys)), float(min(zs)), max(xs) + 1.0, max(ys) + 1.0, max(zs) + 1.0)


def _has_waking_neighbour(level: Level, trial: Trial, dream: Dream) -> bool:
    """Projectiles do not count: no sleeper looks for them, and they wake what they hit."""
    by_id = level.population.by_id
    for name in trial.met:
        if name not in by_id or by_id[name].dream is None:
            return True
    for other in level.population.overlapping(dream.reach, trial.party[0]):
        if other.dream is None and not other.kind.traits.flies:
            return True
    return False
