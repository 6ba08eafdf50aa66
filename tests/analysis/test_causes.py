from dataclasses import replace

import pytest

import sandbox
from sandbox.analysis.causes import causes, latest_stroke, piston_at
from sandbox.analysis.checks import check
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.features.redstone.waiting import queues_at
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.state import trace
from sandbox.physics.tick.phases import run_tick, start_world
from tests.support.circuits import circuit, put, random_circuit
from tests.support.worlds import act

SLIME_PISTON = (2, 73, 0)


@pytest.fixture
def corrector():
    return Timeline(sandbox.load("self-triggering-corrector").setup)


def why(timeline, piston, tick):
    return list(causes(timeline, latest_stroke(timeline, piston, tick)))


@pytest.mark.parametrize("budget", [trace.STEP_BUDGET, 0])
def test_a_stroke_leads_back_through_a_repeater_and_dust_to_the_pearl(corrector, monkeypatch, budget):
    monkeypatch.setattr(trace, "STEP_BUDGET", budget)
    links = why(corrector, SLIME_PISTON, 12)
    assert [(link.tick, link.node.kind) for link in links] == [
        (7, "block_event"), (7, "event_asked"), (7, "block_change"), (7, "scheduled_tick"), (1, "tick_asked"),
        (1, "block_change"), (1, "block_change"), (1, "block_change"), (1, "trigger"),
    ]  # fmt: skip
    assert (links[5].title, links[5].cells[-1]) == ("Through 8 blocks of dust", (4, 68, 0))
    assert links[-1].title == "pearl sets off tripwire"
    assert latest_stroke(corrector, SLIME_PISTON, 6) is None


def test_a_landing_leads_back_to_the_stroke_that_moved_the_block():
    blocks = {(0, 64, 0): "piston[facing=east]", (1, 64, 0): "redstone_block", (2, 64, 1): "piston[facing=south]"}
    links = why(Timeline(circuit(blocks, [put(0, (-1, 64, 0))]).scene.setup), (2, 64, 1), 9)
    assert [(link.tick, link.node.kind) for link in links] == [
        (4, "block_event"), (3, "event_asked"), (3, "block_lands"), (1, "block_event"),
        (0, "event_asked"), (0, "action"),
    ]  # fmt: skip


def test_a_tick_that_was_pending_at_the_start_has_no_origin():
    blocks = {(0, 64, 0): "observer[facing=west]", (1, 64, 0): "piston[facing=up]"}
    run = circuit(blocks, pending_ticks=[{"pos": [0, 64, 0], "block": "observer", "delay": 2}])
    last = why(Timeline(run.scene.setup), (1, 64, 0), 2)[-1]
    assert (last.node.kind, last.is_origin) == ("scheduled_tick", False)


@pytest.mark.parametrize("seed", range(8))
def test_every_stroke_of_a_random_circuit_has_an_origin(seed):
    timeline = Timeline(random_circuit(seed, ["1.16.5", "1.21"][seed % 2]).scene.setup)
    timeline.reach(35)
    for event in timeline.history.events:
        if event.kind in ("extend", "retract"):
            links = why(timeline, event.subject, event.tick)
            assert links[-1].is_origin
            assert [link.tick for link in links] == sorted((link.tick for link in links), reverse=True)


def test_any_part_of_a_piston_stands_for_it(corrector):
    assert [piston_at(corrector.view(Cursor(tick)), (1, 70, 0)) for tick in (1, 2, 5)] == [None, (0, 70, 0), (0, 70, 0)]


def test_queues_follow_the_cursor_inside_a_tick(corrector):
    asked = corrector.trace(3).find("event_asked")[0]
    before, during, after = [
        queues_at(corrector, cursor, OVERWORLD) for cursor in (Cursor(2), Cursor(3, asked.path), Cursor(3))
    ]
    assert [(entry.block, entry.due) for entry in before.block_ticks[:2]] == [("repeater", 3), ("repeater", 7)]
    assert during.block_ticks == before.block_ticks[1:] == after.block_ticks[1:]
    assert after.block_ticks[0].block == "anvil"
    assert [[event.cell for event in queues.events] for queues in (before, during, after)] == [[], [(2, 71, -1)], []]


def test_queues_inside_tick_0():
    run = circuit({(x, 64, 0): "oak_button[face=floor]" for x in (0, 4)}, [act(0, "use", (x, 64, 0)) for x in (0, 4)])
    timeline = Timeline(run.scene.setup)
    assert [len(queues_at(timeline, Cursor(0, (0, index)), OVERWORLD).block_ticks) for index in (0, 1)] == [1, 2]


def test_the_bundled_corrector_converges_for_random_throws():
    scene, starts, ends = sandbox.load("self-triggering-corrector"), set(), set()
    assert check(scene) is None
    for seed in range(100):
        world = start_world(replace(scene.setup, seed=seed))
        for tick in range(8):
            run_tick(world)
            if tick in (0, 7):
                (ends if tick else starts).add((world.entities["pearl"].pos, world.entities["pearl"].vel))
    assert (len(starts), len(ends)) == (100, 1)


@pytest.mark.parametrize("name", ["lever-chest", "self-triggering-corrector"])
def test_the_bundled_circuits_are_written_as_the_game_would_shape_them(name):
    world = sandbox.Simulation(name).world
    assert [
        cell
        for cell, state in world.home.blocks.blocks()
        if world.home.updates.fit(world.home, cell, state) is not state
    ] == []
