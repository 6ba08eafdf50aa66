"""A run through a shared machine is, at every tick, the run that the whole world makes."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import sandbox
from sandbox.physics.core.geometry import Vec3
from sandbox.physics.gameplay.bodies.boat import Boat
from sandbox.physics.sharing.guest_level import Glass
from sandbox.physics.sharing.guests import Cast
from sandbox.physics.sharing.machine import Machine, can_be_shared
from sandbox.physics.sharing.visit import Visit, visit_from
from sandbox.physics.state.level_parts.block_updates import BlockUpdates
from sandbox.physics.state.part import attributes_of
from sandbox.physics.tick.phases import run_tick, start_world
from tests.support.quiet_worlds import quiet_scene
from tests.support.random_worlds import random_scene
from tests.support.worlds import FLOOR, STANDING, act, block, entity, fill

TICKS = 36
HOOKS = [(-1, "east"), (1, "west")]
WAITS = [
    {"id": "thrown", "condition": "pos.y > 69"},
    {"id": "jumper", "event": "collision"},
    {"block": [-2, 68, 0], "event": "extend"},
    {"block": [0, 70, 0], "state": "tripwire[powered=true]"},
]


def shaft_scene(seed):
    """Something is thrown up through strings, each of which fires a piston a little higher."""
    rng = random.Random(seed)
    blocks = [FLOOR]
    for y in (67, 70):
        blocks += [block((x, y, 0), "stone") for x in (-2, 2)] + [block((0, y, 0), "tripwire[attached=true]")]
        blocks += [block((x, y, 0), f"tripwire_hook[facing={side},attached=true]") for x, side in HOOKS]
        blocks += [block((-2, y + 1, 0), "sticky_piston[facing=east]")]
        blocks += [block((-1, y + 1, 0), rng.choice(["stone", "slime_block", "glass"]))]
    blocks += [block((0, 64, 1), "oak_pressure_plate"), fill((4, 63, 4), (6, 63, 6), "water")]
    entities = [entity("player", (0.5, 64, 0.5), "player", pitch=-90, **STANDING), entity("pig", (5.5, 64, 5.5))]
    entities.append(entity(rng.choice(["item", "zombie", "tnt"]), (0.8, 64, 0.9), "jumper", vel=[0, 1, 0]))
    thrown = rng.choice(["ender_pearl", "arrow", "snowball"])
    actions = [act(rng.choice([1, 9]), "throw", id="player", type=thrown, **{"as": "thrown"})]
    when = rng.choice(WAITS)
    actions.append(act(2, "set_block", (0, rng.choice([66, 75]), 0), state="cobweb", when=when, delay=rng.randrange(2)))
    version = rng.choice(["1.16.5", "1.21", "1.21.2", "1.21.11"])
    return {"version": version, "blocks": blocks, "entities": rng.sample(entities, 3), "actions": actions}


def bits(entities):
    return repr([attributes_of(body) | {"dream": None, "kind": None} for body in entities])


def events_of(names, world):
    return [(event.kind, event.subject) for event in world.events if event.subject in names]


def compare_with_whole_runs(scene, seed, guests=None):
    rng, counts, setup = random.Random(seed), Counter(), sandbox.load(scene).setup
    origin = start_world(setup)
    if not can_be_shared(setup):
        return counts
    made = [action.keys.get("as", action.keys.get("id")) for action in setup.actions if "type" in action.keys]
    names = [keys["id"] for keys in setup.entities]
    cast = Cast(setup, guests or [*rng.sample(made, min(len(made), 1)), *rng.sample(names, rng.randint(not made, 1))])
    machine = Machine(origin, cast, 10**9)
    for run in range(3):
        nudge = {"vel": Vec3(rng.uniform(-0.1, 0.1), rng.choice([0.0, 0.9]), 0.0)} if run else {}
        entities = tuple(keys | nudge if keys["id"] in cast.guests else keys for keys in setup.entities)
        variant = replace(setup, seed=run, entities=entities)
        whole, shared = start_world(variant), start_world(variant)
        whole.home.sleep.is_allowed = False
        for tick in range(TICKS):
            shared = shared if isinstance(shared, Visit) else visit_from(shared, machine, False) or shared
            junction = getattr(shared, "junction", None)
            if isinstance(shared, Visit) and (before := shared.tick()):
                assert not before.differences(whole), (seed, run, tick)
                shared, counts["contacts"] = before, counts["contacts"] + 1
            run_tick(whole)
            if isinstance(shared, Visit):
                guests = [body for name, body in whole.entities.items() if name in cast.guests]
                assert bits(shared.entities.values()) == bits(guests), (seed, run, tick)
                assert events_of(cast.guests, shared) == events_of(cast.guests, whole)
                counts.update(["shared", *(event.kind for event in shared.events)])
                counts["branches"] += len(junction.passages) > 1
                counts["asleep"] += any(guest.dream for guest in shared.entities.values())
            else:
                run_tick(shared)
        end = shared.whole() if isinstance(shared, Visit) else shared
        assert not end.differences(whole), (seed, run)
        assert sorted(map(repr, end.notices)) == sorted(map(repr, whole.notices))
    return counts


@pytest.mark.parametrize(
    ("make_scene", "seen"),
    [(shaft_scene, ["branches", "push", "launch"]), (quiet_scene, ["asleep"]), (random_scene, ["push", "spawn"])],
)
def test_random_worlds_run_alike_with_and_without_sharing(make_scene, seen):
    counts = sum((compare_with_whole_runs(make_scene(seed), seed) for seed in range(14)), Counter())
    assert counts["shared"] > 500 and counts["contacts"] > 10
    assert all(counts[kind] for kind in seen), counts


MEETINGS = {
    "a boat picks up a guest that does not touch it": (
        [entity("oak_boat", (0.5, 64, 0.5), "boat"), entity("pig", (1.75, 68, 0.5))],
        [],
    ),
    "the floor goes from under a sleeping guest": (
        [entity("pig", (0.5, 64, 0.5))],
        [act(30, "set_block", (0, 63, 0), state="air")],
    ),
    "the two sides enter a section in one tick": (
        [entity("snowball", (x, 82, 0.5), name, no_gravity=True) for x, name in [(0.5, "e"), (5.5, "other")]],
        [act(35, "set", (x, 99, 0.5), id=name) for x, name in [(0.5, "e"), (5.5, "other")]],
    ),
}


@pytest.mark.parametrize("case", MEETINGS)
def test_rare_meetings_run_alike(case):
    entities, actions = MEETINGS[case]
    assert compare_with_whole_runs({"blocks": [FLOOR], "entities": entities, "actions": actions}, 0, ["e"])["shared"]


def test_bystanders_that_bob_about_are_simulated_once(monkeypatch):
    boats = [entity("oak_boat", (x, 64.5, 6.5), f"boat{x}") for x in (0.5, 3.5)]
    scene = {"ticks": 10, "blocks": [fill((-2, 60, 4), (6, 63, 9), "water")], "entities": boats}
    scene["entities"].append(entity("player", (0.5, 200, 0.5), "player", pitch=-80))
    scene["actions"] = [act(1, "throw", id="player", type="ender_pearl", **{"as": "pearl"})]
    ticks, tick = [], Boat.tick
    monkeypatch.setattr(Boat, "tick", lambda boat, level: ticks.append(boat.id) or tick(boat, level))
    assert len({run.pos for run in sandbox.sweep(scene, runs=50, workers=1)}) == 50
    assert len(ticks) == 2 * 10


def test_guests_cannot_reach_the_redstone():
    """A new way into it has to be stopped by `Glass`, or be listed here as one that no guest's tick can take."""
    only_for_the_machine = {
        "break_block", "fit", "update_block", "update_around", "update_shapes_around", "update_diagonals", "use",
        "run_removal_hook", "run_scheduled_ticks", "run_block_events", "resting_hoppers", "tick_block_entity",
        "turn_page", "update_comparators", "holds_a_frame", "wind_touched",
    }  # fmt: skip
    assert {name for name in vars(BlockUpdates) if name[0] != "_"} - set(vars(Glass)) == only_for_the_machine
