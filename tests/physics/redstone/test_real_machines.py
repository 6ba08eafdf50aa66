"""Against what others recorded and built."""

import json

import pytest

import sandbox
from tests.support.cannon import PUBLISHED_POS, PUBLISHED_VEL, cannon_scene, throw


def test_block_events_and_scheduled_ticks_keep_the_recorded_order(shared):
    compared = 0
    for path in sorted((shared / "recordings" / "redstone").glob("*.json")):
        meta = json.loads(path.read_text(encoding="utf-8"))["meta"]
        logs = {name: meta[name] for name in ("block_events", "scheduled_ticks") if name in meta}
        simulation = sandbox.Simulation(path)
        for tick in range(1, simulation.scene.ticks + 1 if logs else 0):
            root = simulation.step()
            asked = [node.data["entry"] for node in root.find("tick_asked") if not node.data["fluid"]]
            ours = {
                "block_events": [[*node.subject, node.data["entry"].event] for node in root.find("block_event")],
                "scheduled_ticks": [[*entry.cell, entry.due, entry.priority] for entry in asked],
            }
            for name, log in logs.items():
                assert ours[name] == log.get(str(tick), []), (path.name, tick, name)
                compared += len(ours[name])
    assert compared > 1000


def test_every_schematic_runs(shared):
    paths = [path for path in sorted((shared / "schematics").iterdir()) if path.suffix != ".json"]
    assert paths
    for path in paths:
        assert sandbox.Simulation(path).run(200).tick == 200


def test_the_cannon_brings_50_of_50_random_throws_to_the_published_state(shared):
    scene, arrivals = cannon_scene(shared), set()
    for seed in range(50):
        # The breezes and their golem only jostle in their pen, far from the pearl, and take most of the time.
        world = throw(scene, seed, with_mobs=seed < 5)
        assert world is not None, seed
        assert world.entities["pearl"].pos == pytest.approx(PUBLISHED_POS, rel=0, abs=5e-10)
        assert world.entities["pearl"].vel == pytest.approx(PUBLISHED_VEL, rel=0, abs=1e-17)
        arrivals.add(world.time)
    assert len(arrivals) > 1, "the throws did not differ"


def test_the_cannon_fails_if_the_button_is_pressed_at_a_bounce(shared):
    assert throw(cannon_scene(shared, spread=0), 0).time == 270
    assert throw(cannon_scene(shared, spread=0, press_at=144), 0) is None
