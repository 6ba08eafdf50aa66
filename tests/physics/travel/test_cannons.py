from dataclasses import replace

import pytest

import sandbox
from sandbox.physics.state.level_parts.chunks import level_name
from sandbox.physics.tick.phases import run_tick, start_world
from tests.support.lazy_cannon import LAUNCH_POS, LAUNCH_VEL, PUSHES, lazy_cannon, lazy_cannon_shot
from tests.support.portals import NETHER


def after(setup, seed, ticks):
    world = start_world(replace(setup, seed=seed))
    for _ in range(ticks):
        run_tick(world)
    return world


def test_the_published_cannon_parks_30_of_30_throws_in_a_lazy_chunk(shared):
    setup = sandbox.load(lazy_cannon(shared)).setup
    for seed in range(30):
        world = after(setup, seed, 60)
        pearl, chunks = world.entities["pearl"], world.levels[NETHER].chunks
        assert (pearl.dimension, pearl.activity, pearl.x, pearl.z) == (NETHER, "frozen", 16.0, -0.135), seed
        assert level_name(chunks.level_of(1, -1)) == "lazy"


def test_its_own_chunk_loaders_keep_the_pearl_parked(shared):
    world = after(sandbox.load(lazy_cannon(shared)).setup, 0, 700)
    levels = [level_name(world.levels[NETHER].chunks.level_of(*chunk)) for chunk in [(0, -1), (0, 0), (1, 0), (1, -1)]]
    assert levels == ["ticking", "ticking", "ticking", "lazy"]
    assert world.entities["pearl"].x == 16.0 and not world.notices


def charged(scene):
    """The run once the pearl is let go, and the pearl as it was a tick before."""
    run = sandbox.Simulation(scene).run(60)
    while run.entities["pearl"].activity == "frozen" and run.tick < 700:
        pearl = run.entities["pearl"].copy()
        run.run(1)
    return run, pearl


@pytest.mark.parametrize(("seed", "counts"), [(1, {"east": 61, "north": 115}), (0, {"west": 1, "south": 1})])
def test_it_reaches_its_authors_launch_state(shared, seed, counts):
    """The last TNT settles in one of two places, by its random hop. These seeds give the author's."""
    _, pearl = charged(lazy_cannon_shot(shared, **counts) | {"seed": seed})
    x, z = (sum(count * PUSHES[way][axis] for way, count in counts.items()) for axis in (0, 1))
    assert pearl.pos == LAUNCH_POS
    assert (pearl.vx - x, pearl.vy, pearl.vz - z) == pytest.approx(LAUNCH_VEL, abs=1e-11, rel=0)


def test_a_whole_shot_takes_the_player_where_the_authors_figures_say(shared):
    run, _ = charged(lazy_cannon_shot(shared, west=23, north=7))
    player = run.run(40).entities["player"]
    pos, vel = list(LAUNCH_POS), list(LAUNCH_VEL)
    vel[0], vel[2] = (vel[2 * axis] + 23 * PUSHES["west"][axis] + 7 * PUSHES["north"][axis] for axis in (0, 1))
    while pos[1] + (vel := [0.99 * vel[0], 0.99 * (vel[1] - 0.03), 0.99 * vel[2]])[1] > 128:
        pos = [at + speed for at, speed in zip(pos, vel, strict=True)]
    assert (player.dimension, player.y) == (NETHER, 128)
    assert (player.x, player.z) == pytest.approx((pos[0], pos[2]), abs=0.1) and player.x < -300


def test_our_cannon_puts_every_throw_in_the_same_place_and_stays_whole():
    scene = sandbox.load("lazy-cannon")
    worlds = [after(scene.setup, seed, scene.ticks) for seed in range(5)]
    assert len({world.entities["player"].pos for world in worlds}) == 1
    assert [world.home.blocks.differences(scene.setup.blocks) for world in worlds] == [[]] * 5


def test_a_sweep_finds_the_ticks_that_aim_our_cannon():
    vary = {"actions.3.tick": [80, 120], "actions.4.tick": [160, 200]}
    best = sandbox.sweep("lazy-cannon", vary, target={"pos": [73.5, 64, 144.5]}, refine=0, workers=1).best
    assert list(best.inputs.values()) == [120, 200] and best.distance < 0.5
