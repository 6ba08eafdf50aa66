import math

import pytest

from tests.support.worlds import FLOOR, STANDING, act, block, entity, fill, history, simulate

POOL = fill((-4, 40, -4), (4, 80, 60), "water")
SPRINT = [act(1, "input", id="e", keys=["forward", "sprint"])]


@pytest.mark.parametrize(("pitch", "share"), [(60, 0.085), (-60, 0.06)])
def test_a_swimmer_follows_its_look(pitch, share):
    run = simulate([POOL], [entity("player", (0, 60, 0), pitch=pitch)], SPRINT, ticks=50)
    player, look = run.entities["e"], -math.sin(math.radians(pitch))
    assert (player.pose, player.height) == ("swimming", pytest.approx(0.6))
    assert player.vy == pytest.approx(0.8 * share * look / (1 - 0.8 * (1 - share)), abs=1e-4)


def test_there_is_no_swimming_before_1_13_or_in_shallow_water():
    assert simulate([POOL], [entity("player", (0, 60, 0))], SPRINT, "1.12.2", 9).entities["e"].pose == "standing"
    shallow = [FLOOR, fill((-8, 64, -8), (8, 64, 8), "water")]
    assert (
        simulate(shallow, [entity("player", (0, 64, 0), **STANDING)], SPRINT, ticks=9).entities["e"].pose == "standing"
    )


def test_a_player_with_no_room_crawls_at_sneaking_speed():
    walk = [act(2, "input", id="e", keys=["forward"])]
    roofed = simulate(
        [FLOOR, fill((-8, 65, -8), (8, 65, 8))], [entity("player", (0, 64, 0), **STANDING)], walk, ticks=30
    )
    free = simulate([FLOOR], [entity("player", (0, 64, 0), **STANDING)], walk, ticks=30)
    assert roofed.entities["e"].pose == "crawling"
    assert roofed.entities["e"].vz == pytest.approx(0.3 * free.entities["e"].vz)


def test_a_gentle_landing_ends_a_glide_and_does_no_harm():
    run = simulate([fill((-3, 63, -3), (3, 63, 200))], [entity("player", (0, 74, 0), gliding=True)], ticks=120)
    player = run.entities["e"]
    assert (player.gliding, player.pose, player.health, player.y) == (False, "standing", 20, 64) and player.z > 20


def test_a_wall_hurts_by_the_speed_that_it_takes():
    run = simulate(
        [block((0, 99, 2), "stone")], [entity("player", (0.5, 99.2, 1), vel=[0, 0, 1.5], gliding=True)], ticks=1
    )
    assert run.entities["e"].health == pytest.approx(20 - (1.5 * 10 - 3))


@pytest.mark.parametrize("flight", [1, 3])
def test_a_rocket_pushes_towards_1_7_for_its_lifetime(flight):
    use = [act(1, "throw", id="e", type="firework_rocket", flight=flight, **{"as": "rocket"})]
    lifetimes = set()
    for seed in range(40):
        run = simulate([], [entity("player", (0, 200, 0), gliding=True)], use, seed=seed, ticks=1)
        lifetimes.add(run.entities["rocket"].lifetime)
    speeds = history(run, run.entities["rocket"].lifetime, lambda player: player.vz)
    assert "rocket" not in run.entities and speeds[-1] == pytest.approx(1.68, abs=0.02)
    assert len(lifetimes) > 5 and lifetimes <= set(range(10 * flight + 10, 10 * flight + 22))


def test_a_rocket_needs_a_glide():
    run = simulate(
        [], [entity("player", (0, 99, 0))], [act(1, "throw", id="e", type="firework_rocket", **{"as": "r"})], ticks=1
    )
    assert list(run.entities) == ["e"] and "not gliding" in run.warnings[0]


@pytest.mark.parametrize(("version", "pushes"), [("1.11", False), ("1.11.1", True)])
def test_rockets_push_from_1_11_1(version, pushes):
    use = [act(1, "throw", id="e", type="firework_rocket", **{"as": "rocket"})]
    run = simulate([], [entity("player", (0, 200, 0), gliding=True)], use, version, 5)
    assert (run.entities["e"].vz > 1) == pushes
