import random

import pytest

from sandbox.physics.core.block_state import block_state
from sandbox.physics.gameplay.dimensions.openings import cells_of, largest_rectangle
from sandbox.physics.state.level_parts.block_store import BlockStore
from tests.support.portals import NETHER, linked, portal
from tests.support.worlds import STANDING, act, block, entity, fill, history, simulate

INSIDE = (1.0, 64.5, 0.5)
FLOATING = {"no_gravity": True}


def lit(blocks, cell=(0, 64, 0), **keys):
    run = simulate(blocks, actions=[act(1, "set_block", cell, state="fire")], block_updates=True, ticks=1, **keys)
    return run.block(*cell, keys.get("dimension")).name == "nether_portal"


@pytest.mark.parametrize("axis", "xz")
@pytest.mark.parametrize(
    ("width", "height", "lights"),
    [(2, 3, True), (21, 21, True), (1, 3, False), (2, 2, False), (22, 3, False), (2, 22, False)],
)
def test_fire_lights_an_opening_of_the_right_size(axis, width, height, lights):
    assert lit(portal((0, 64, 0), axis, width, height, filling="air")) == lights


def test_corners_are_optional_but_sides_are_not():
    frame = portal((0, 64, 0), filling="air")
    assert lit([*frame, block((-1, 63, 0), "air"), block((2, 67, 0), "air")])
    assert not lit([*frame, block((2, 66, 0), "crying_obsidian")])
    assert not lit([*frame, block((1, 66, 0), "nether_portal")])
    assert not lit(portal((0, 64, 0), dimension="the_end", filling="air"), dimension="the_end")


@pytest.mark.parametrize(
    ("cell", "survives"), [((0, 64, 1), True), ((-1, 63, 0), True), ((-1, 65, 0), False), ((1, 66, 0), False)]
)
def test_a_portal_breaks_with_its_frame_and_ignores_its_flat_sides(cell, survives):
    run = simulate(portal((0, 64, 0)), actions=[act(1, "set_block", cell, state="stone")], block_updates=True, ticks=1)
    assert (run.block(0, 64, 0).name == "nether_portal") == survives
    assert not run.warnings and not run.entities


@pytest.mark.parametrize(
    ("kind", "version", "tick"),
    [
        ("ender_pearl", "1.21.1", 2), ("ender_pearl", "1.21.2", 1), ("arrow", "1.21.2", 1), ("item", "1.21.2", 2),
        ("tnt", "1.20.6", None), ("tnt", "1.21", 2), ("falling_block", "1.20.6", None), ("falling_block", "1.21", 1),
        ("minecart", "1.16.2", 2), ("player", "1.21", 82), ("fishing_bobber", "1.21.2", None),
    ],
)  # fmt: skip
def test_the_tick_of_crossing(kind, version, tick):
    run = simulate(linked(), [entity(kind, INSIDE, fuse=200, **FLOATING)], version=version)
    places = history(run, 90, lambda body: body.dimension)
    assert (places.index(NETHER) + 1 if NETHER in places else None) == tick


def test_a_fast_pearl_skips_a_portal_only_before_1_21_2():
    pearl = entity("ender_pearl", (1, 65, -2), vel=[0, 0, 5])
    ends = [simulate(linked(), [pearl], version=version, ticks=3).entities["e"] for version in ("1.21.1", "1.21.2")]
    assert [end.dimension for end in ends] == ["overworld", NETHER]


@pytest.mark.parametrize(("version", "sign"), [("1.21.1", 1), ("1.21.2", -1)])
def test_different_axes_turn_the_velocity_and_keep_the_offset(version, sign):
    run = simulate(linked("z"), [entity("snowball", (0.5, 65, 0.25), vel=[0, 0, 0.125], **FLOATING)], version=version)
    exits = [step for _ in range(2) for step in run.step().find("portal_exit")]
    assert [(step.dimension, step.data["turned"]) for step in exits] == [(NETHER, True)]
    pos, vel = exits[0].data["pos"], exits[0].data["vel"]
    assert (pos.x, pos.z) == pytest.approx((0.375, 0.5), abs=0.002)
    assert tuple(vel) == pytest.approx((sign * 0.12375, 0, 0), abs=1e-7)
    assert run.entities["e"].yaw == 90


def test_speed_is_neither_scaled_nor_limited_and_the_entity_is_new():
    run = simulate(linked(), [entity("ender_pearl", (1, 65, 0.5), vel=[0, 0, 50], age=40)], version="1.21.2", ticks=1)
    pearl = run.entities["e"]
    assert (pearl.dimension, pearl.entity_id, pearl.age) == (NETHER, 2, 1)
    assert pearl.vz == pytest.approx(50 * 0.99**2)  # It has ticked in both dimensions.


def test_the_cooldown_runs_only_outside_portals():
    actions = [act(400, "set", id="e", pos=[1, 64.5, 9]), act(690, "set", id="e", pos=list(INSIDE))]
    actions += [act(700, "set", id="e", pos=[1, 64.5, 9]), act(1001, "set", id="e", pos=list(INSIDE))]
    run = simulate(linked(), [entity("item", INSIDE, **FLOATING)], actions)
    places = history(run, 1010, lambda item: item.dimension)
    assert [tick + 1 for tick in range(1, 1010) if places[tick] != places[tick - 1]] == [2, 1002]


def test_a_players_wait_decays_by_4_outside():
    actions = [act(42, "set", id="e", pos=[1, 64, 9]), act(47, "set", id="e", pos=[1, 64, 0.5])]
    run = simulate(linked(), [entity("player", (1, 64, 0.5), **FLOATING)], actions)
    assert history(run, 120, lambda player: player.dimension).index(NETHER) + 1 == 82 + 5 + 5 * 4


@pytest.mark.parametrize(
    ("corners", "arrival"),
    [
        ([(16, 64, 0)], 17.0), ([(17, 64, 0)], None), ([(-17, 64, 0)], -16.0),
        ([(0, 200, 0), (12, 64, 12)], 13.0), ([(6, 64, 0), (0, 70, 0)], 1.0),
    ],
)  # fmt: skip
def test_the_exit_search(corners, arrival):
    exits = [row for corner in corners for row in portal(corner, dimension=NETHER)]
    run = simulate([*portal((0, 64, 0)), *exits], [entity("item", (1, 65, 0.5), **FLOATING)], ticks=3)
    item = run.entities["e"]
    assert (item.x if item.dimension == NETHER else None) == arrival
    assert any("finds no portal" in warning for warning in run.warnings) == (arrival is None)


def test_a_tie_between_portals_is_reported():
    exits = [*portal((0, 64, 4), dimension=NETHER), *portal((0, 64, -4), dimension=NETHER)]
    run = simulate([*portal((0, 64, 0)), *exits], [entity("item", INSIDE, **FLOATING)], ticks=3)
    assert "equally near" in run.warnings[0]


@pytest.mark.parametrize(("version", "y"), [("1.19.2", 64.0), ("1.19.3", 64.5)])
def test_an_arrival_is_lifted_clear_of_blocks(version, y):
    slabs = fill((-1, 64, 1), (2, 64, 1), "stone_slab") | {"dimension": NETHER}
    slabs_too = slabs | {"from": [-1, 64, -1], "to": [2, 64, -1]}
    run = simulate(
        [*linked(), slabs, slabs_too], [entity("oak_boat", (1, 64, 0.5), **FLOATING)], version=version, ticks=1
    )
    assert run.step().find("portal_exit")[0].data["pos"].y == y


@pytest.mark.parametrize(("version", "dimension"), [("1.20.6", "overworld"), ("1.21", NETHER)])
def test_a_ridden_vehicle_crosses_with_its_rider_from_1_21(version, dimension):
    entities = [entity("minecart", (1, 64, 0.5), "cart"), entity("pig", (1, 64, 0.5), vehicle="cart")]
    run = simulate(linked(), entities, version=version, ticks=5)
    assert [(body.dimension, body.vehicle) for body in run.entities.values()] == [
        (dimension, None),
        (dimension, "cart"),
    ]


@pytest.mark.parametrize(("version", "dimension"), [("1.20.6", "overworld"), ("1.21", NETHER), ("26.2", NETHER)])
def test_an_owner_follows_its_pearl_from_1_21(version, dimension):
    floors = [fill((-9, 63, -9), (9, 63, 30)) | {"dimension": name} for name in ("overworld", NETHER)]
    entities = [entity("player", (5, 64, -5), "player", **STANDING)]
    entities += [entity("ender_pearl", (1, 65.5, 0.3), vel=[0, 0, 0.4], owner="player")]
    run = simulate([*floors, *linked()], entities, version=version, ticks=30)
    player = run.entities["player"]
    assert (list(run.entities), player.dimension, player.health < 20) == (["player"], dimension, dimension == NETHER)


@pytest.mark.parametrize("seed", range(30))
def test_the_largest_rectangle_is_that_of_a_full_search(seed):
    rng, blocks = random.Random(seed), BlockStore()
    cells = {(x, y) for x in range(-3, 4) for y in range(-3, 4) if rng.random() < 0.8} | {(0, 0)}
    for x, y in cells:
        blocks.put((x, y, 0), block_state("nether_portal"))
    spans = [range(low, high) for low in range(-3, 1) for high in range(1, 5)]
    most = max(len(xs) * len(ys) for xs in spans for ys in spans if all((x, y) in cells for x in xs for y in ys))
    found = {cell[:2] for cell in cells_of(largest_rectangle(blocks, (0, 0, 0)))}
    assert (0, 0) in found and found <= cells and len(found) == most


@pytest.mark.parametrize("version", ["1.14", "1.16.1", "1.16.2"])
def test_a_pearl_crosses_before_blocks_act_on_projectiles(version):
    pearl = entity("ender_pearl", (1.0, 65.0, -1.0), vel=[0, 0, 0.5], **FLOATING)
    assert simulate(linked(), [pearl], version=version, ticks=6).entities["e"].dimension == NETHER


def test_a_nether_portal_leads_out_of_the_end_but_its_own_portals_only_warn():
    blocks = [*portal((0, 64, 0), dimension="the_end"), *portal((0, 64, 0), dimension=NETHER)]
    item = entity("item", INSIDE, dimension="the_end")
    assert simulate(blocks, [item], ticks=2).entities["e"].dimension == NETHER
    for name in ("end_portal", "end_gateway"):
        run = simulate([block((1, 64, 0), name)], [item], dimension="the_end", ticks=2)
        assert f"e touches {name}, whose effect is not simulated" in run.warnings[-1]
