"""Sharing and merging must never show: each run equals the same run made alone."""

import random

import numpy as np
import pytest

import sandbox
from sandbox.physics.tick.phases import start_world
from tests.support.cannon import PUBLISHED_POS, cannon_scene
from tests.support.random_worlds import random_scene
from tests.support.worlds import FLOOR, STANDING, act, block, entity, fill


def bits(rows):
    return [[float(value).hex() for value in row] for row in rows]


def assert_same_as_alone(result, numbers=None):
    subject = result.plan.subject
    for run in map(result.run, range(len(result)) if numbers is None else numbers):
        alone, path = sandbox.Simulation(result.scene_of(run.number)), result.paths[run.number]
        rows = []
        for tick in range(run.tick + 1):
            found = alone.run(ticks=min(tick, 1)).entities.get(subject)
            rows.append([*found.pos, *found.vel] if found else [np.nan] * 6)
        if run.ending.is_removal:
            assert subject not in alone.entities
            rows, path = rows[:-1], path[:-1]
        else:
            assert run.ending.kind == "until" or run.tick == result.plan.ticks
        assert bits(path) == bits(rows), run


def swept(scene, vary=None, **options):
    result = sandbox.sweep(scene, vary, workers=1, keep_paths=True, **options)
    assert_same_as_alone(result)
    return result


def saved_share(result):
    return 1 - result.ticks_simulated / sum(run.tick for run in result)


@pytest.mark.parametrize("seed", range(30))
def test_random_scenes(seed):
    rng, scene = random.Random(seed), random_scene(seed) | {"ticks": 20}
    subject = rng.choice(scene["entities"])["id"]
    # Neither input needs to leave a trace, so that runs do merge.
    scene["actions"].append(act(1, "set", id=subject, pos=[2.5, 70, 2.5], vel=[0, 0, 0]))
    last, any_action = len(scene["actions"]) - 1, rng.randrange(len(scene["actions"]))
    vary = rng.choice(
        [
            {f"actions.{last}.tick": [3, 3, 5, 2, 9]},
            {f"actions.{any_action}.tick": [6, 2, 30, 4, 0]},
            {f"{subject}.vel.x": [0.0, -0.0, 0.01, 0.0]},
        ]
    )
    swept(scene, vary, runs=2, subject=subject)


@pytest.mark.parametrize("dimension", ["the_nether", "the_end", "pack:moon"])
@pytest.mark.parametrize("subject", ["pearl", "player"])
def test_a_machine_is_shared_in_any_dimension(dimension, subject):
    scene = sandbox.load("pearl-corrector").data | {"dimension": dimension}
    assert swept(scene, runs=20, subject=subject).ticks_simulated


def test_corrector_shares_its_last_ticks():
    assert saved_share(swept("pearl-corrector", runs=40)) > 0.35


def test_failures_are_exact_too():
    result = swept("flawed-corrector", {"player.pos.z": "-0.26:-0.12:0.02"}, runs=4)
    assert {run.ending.kind for run in result} == {"end", "hit_block"}


def test_ticks_before_a_varied_action_are_shared():
    scene = {
        "ticks": 50,
        "entities": [entity("ender_pearl", (0, 200, 0))],
        "actions": [act(40, "set", id="e", vel=[1, 0, 0])],
    }
    assert saved_share(swept(scene, {"actions.0.tick": "40:49"})) > 0.75
    assert saved_share(swept(scene, {"actions.0.vel.x": "0:1:0.1"})) > 0.7


def test_ticks_before_the_first_draw_are_shared():
    scene = {
        "ticks": 32,
        "entities": [entity("player", (0, 200, 0))],
        "actions": [act(30, "throw", id="e", type="snowball", **{"as": "ball"})],
    }
    result = swept(scene, runs=20)
    assert saved_share(result) > 0.8
    assert len({run.pos for run in result}) == 20


@pytest.mark.parametrize("ticks", [list(range(1, 11)), [5, 6, 7, 2, 3, 1, 9]])
def test_runs_merge_at_different_ticks(ticks):
    scene = {"ticks": 60, "actions": [act(0, "spawn", (0, 200, 0), id="e", type="ender_pearl")]}
    result = swept(scene, {"e.tick": ticks})
    assert saved_share(result) > 0.4
    assert len({run.pos for run in result}) == len(ticks)


def test_runs_at_different_ticks_stay_apart_before_an_action_or_under_a_clock():
    scene = {"ticks": 30, "actions": [act(0, "spawn", (0, 200, 0), id="e", type="ender_pearl")]}
    assert {run.tick for run in swept(scene, {"e.tick": "1:6"}, until="tick >= 20")} == {20}
    scene["actions"].append(act(20, "set", id="e", vel=[1, 0, 0]))
    swept(scene, {"e.tick": "1:6"})


def test_the_sign_of_zero_keeps_runs_apart():
    scene = {"ticks": 5, "entities": [entity("ender_pearl", (0, 99, 0)), entity("snowball", (9, 99, 0), "other")]}
    swept(scene, {"e.vel.x": [0.0, 0.0, 0.0, -0.0]})
    setups = [sandbox.load(scene | {"entities": [entity("tnt", (0, 0, 0), vel=[x, 0, 0])]}).setup for x in (0.0, -0.0)]
    assert len({start_world(setup).digest(start_world(setups[0])) for setup in setups}) == 2


def test_ages_that_matter_keep_runs_apart():
    scene = {"ticks": 12, "blocks": [FLOOR], "entities": [entity("item", (0.5, 64, 0.5))]}
    result = swept(scene, {"e.age": [0, 0, 0, 5990, 5995, 1]})
    assert [run.tick for run in result] == [12, 12, 12, 10, 5, 12]
    scene = {
        "version": "1.21.11",
        "ticks": 5,
        "entities": [entity("snowball", (0, 99, 0.6), vel=[1, 0, 0]), entity("zombie", (3, 98, 0), "z", no_ai=True)],
    }
    result = swept(
        scene | {"entities": [scene["entities"][0] | {"pos": [0, 99, 0.55]}, scene["entities"][1]]},
        {"e.age": [9, 9, 9, 0]},
    )
    assert [run.ending.kind for run in result] == ["hit_entity"] * 3 + ["end"]


def test_generators_that_will_be_drawn_from_keep_runs_apart():
    arrow = entity("arrow", (0.5, 63.99, 0.5), vel=[0.3, -1, 0.2], in_ground=True)
    scene = {"ticks": 12, "blocks": [block((0, 63, 0), "stone")], "entities": [arrow]}
    scene["actions"] = [act(6, "set_block", (0, 63, 0), state="air"), act(2, "set", id="e", yaw=0)]
    result = swept(scene, {"actions.1.tick": "1:3"}, runs=5)
    assert len({run.pos for run in result}) == 5


def test_a_blast_with_nothing_to_break_does_not_count_as_a_draw():
    scene = sandbox.load("pearl-corrector")
    actions = [*scene.data["actions"], act(30, "explode", (1, 90, 0))]
    result = swept(scene.with_data(scene.data | {"ticks": 34, "actions": actions}), runs=20)
    assert all((30, "blast") in run.events for run in result)
    assert saved_share(result) > 0.6


def test_draws_that_were_skipped_count_for_later_ones():
    actions = [act(1, "explode", (0, 200, 0)), act(5, "explode", (0.5, 64.5, 0.5))]
    scene = {"ticks": 8, "blocks": [block((1, 64, 0), "tnt")], "actions": actions}
    scene["entities"] = [entity("egg", (0, 300, 0))]
    result = swept(scene, {"actions.0.copies": [1, 1, 1, 2, 3]}, subject="tnt#2")
    assert len({run.pos for run in result}) == 3


def test_pending_redstone_keeps_runs_apart():
    blocks = [
        fill((-2, 63, -2), (6, 63, 2)),
        block((0, 64, 0), "lever[face=floor]"),
        block((1, 64, 0), "repeater[facing=west,delay=4]"),
        block((2, 64, 0), "piston[facing=east]"),
    ]
    scene = {"ticks": 16, "blocks": blocks, "entities": [entity("armor_stand", (3.5, 64, 0.5), **STANDING)]}
    result = swept(scene | {"actions": [act(1, "use", (0, 64, 0))]}, {"actions.0.tick": "2:11"})
    assert len({run.events for run in result}) > 5


def test_versions_and_knockback_settings_keep_runs_apart():
    pair = [entity("player", (0, 64, 0), "a", **STANDING), entity("player", (0, 64, 2), "b", **STANDING)]
    scene = {"version": "1.8.9", "ticks": 8, "blocks": [FLOOR], "entities": pair, "knockback": {"horizontal": 0.4}}
    scene["actions"] = [act(4, "attack", id="a", target="b")]
    assert len(swept(scene, {"knockback.horizontal": "0.1:0.5:0.1"}).groups) == 5
    scene = {"ticks": 5, "entities": [entity("ender_pearl", (0, 99, 0))]}
    assert len(swept(scene, {"version": "1.20.5:1.21.4"}, tolerance=0).groups) == 2


def test_the_real_cannon(shared):
    result = sandbox.sweep(cannon_scene(shared), runs=10, until="pos.y > 42 and vel.y < 0", workers=1, keep_paths=True)
    (group,) = result.groups
    assert group.low[:3] == group.high[:3] == pytest.approx(PUBLISHED_POS, abs=5e-10, rel=0)
    assert saved_share(result) > 0.1
    assert_same_as_alone(result, [8, 9])
