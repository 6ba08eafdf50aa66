import pytest

import sandbox
from sandbox.physics.state.level_parts.chunks import level_name
from tests.support.portals import NETHER, chunks, linked
from tests.support.worlds import STANDING, act, block, entity, fill, history, simulate

EAST_IS_LAZY = [chunks((1, -50), (50, 50))]
NETHER_UNLOADED = [chunks((-99, -99), (99, 99), "unloaded", dimension=NETHER)]
OWNER = entity("player", (-40, 64, 0), "player", no_gravity=True)


def test_a_frozen_entity_keeps_everything_and_adds_up_blasts():
    blasts = [act(tick, "explode", (14, 64, 8)) for tick in (2, 30, 60)]
    tnt = entity("tnt", (16.5, 64, 8), fuse=5)
    frozen = simulate([], [tnt], blasts, chunks=EAST_IS_LAZY, ticks=99).entities["e"]
    once = simulate([], [tnt], [act(0, "explode", (14, 64, 8))]).entities["e"]
    assert (tuple(frozen.pos), frozen.fuse, frozen.age) == ((16.5, 64, 8), 5, 0)
    assert frozen.vx == once.vx + once.vx + once.vx > 2


@pytest.mark.parametrize(("fuse", "explodes"), [(1, True), (2, False)])
def test_tnt_explodes_in_the_tick_that_takes_it_into_a_lazy_chunk(fuse, explodes):
    run = simulate([], [entity("tnt", (15.5, 64, 8), vel=[1, 0, 0], fuse=fuse)], chunks=EAST_IS_LAZY, ticks=9)
    assert ("e" not in run.entities) == explodes


@pytest.mark.parametrize(
    ("version", "owner", "flies_on"), [("1.21.2", "player", True), ("1.21.1", "player", False), ("1.21.2", None, False)]
)
def test_a_players_pearl_loads_its_way_from_1_21_2(version, owner, flies_on):
    pearl = entity("ender_pearl", (8, 64, 8), vel=[30, 0, 0]) | ({"owner": owner} if owner else {})
    run = simulate([], [OWNER, pearl], version=version, chunks=[chunks((1, -9), (999, 9), "unloaded")], ticks=50)
    free = simulate([], [OWNER, pearl], version=version, ticks=50)
    assert (run.entities["e"].pos == free.entities["e"].pos) == flies_on


def test_a_pearl_that_a_piston_pushes_in_never_loads_its_chunk_and_thaws_last():
    blocks = [block((14, 64, 15), "piston[facing=east]"), block((16, 64, 14), "piston[facing=south]")]
    entities = [entity("ender_pearl", (15.5, 64.5, 15.5), owner="player", no_gravity=True), OWNER]
    actions = [act(1, "extend", (14, 64, 15)), act(100, "extend", (16, 64, 14))]
    run = simulate(blocks, entities, actions, "1.21.2", chunks=[chunks((1, 0))])
    assert history(run, 102, lambda pearl: pearl.activity) == ["ticking"] + ["frozen"] * 99 + ["ticking"] * 2
    assert list(run.entities) == ["player", "e"]


def test_a_portal_ticket_loads_its_rings_for_300_ticks():
    watcher = entity("tnt", (20, 64, 20), "watcher", fuse=999, no_gravity=True, dimension=NETHER)
    run = simulate(linked(), [entity("item", (1, 64.5, 0.5)), watcher], chunks=NETHER_UNLOADED, ticks=2)
    nether = run.world.levels[NETHER].chunks
    assert [level_name(nether.level_of(x, -1)) for x in range(4)] == ["ticking", "ticking", "lazy", "unloaded"]
    assert run.run(400).entities["watcher"].fuse == 999 - 300


def test_an_entity_from_disk_loses_components_above_10():
    stored = entity("snowball", (20, 200, 20), "stored", vel=[10.5, -10, 3], dimension=NETHER)
    run = simulate(linked(), [entity("item", (1, 64.5, 0.5)), stored], chunks=NETHER_UNLOADED, ticks=1)
    assert tuple(run.step().find("reload")[0].data["after"]) == (0, -10, 3)


@pytest.mark.parametrize(("level", "first_tick"), [("lazy", 3), ("unloaded", 21)])
def test_redstone_runs_in_lazy_chunks_and_waits_in_unloaded_ones(level, first_tick):
    hopper = block((5, 66, 5), "hopper") | {"items": [{"item": "stone"}]}
    machine = [block((5, 64, 5), "observer[facing=west]"), hopper, block((5, 65, 5), "chest")]
    actions = [act(2, "set_block", (4, 64, 5), state="stone", dimension=NETHER)]
    actions += [act(20, "spawn", (1, 64.5, 0.5), id="e", type="item")]
    blocks = [*linked(), *(row | {"dimension": NETHER} for row in machine)]
    run = simulate(blocks, [], actions, chunks=[chunks((0, 0), level=level, dimension=NETHER)], block_updates=True)
    run.run(first_tick - 1)
    assert not run.block(5, 64, 5, NETHER).flag("powered")
    assert ((5, 65, 5) in run.world.levels[NETHER].containers) == (level == "lazy")
    assert run.run(1).block(5, 64, 5, NETHER).flag("powered")


def test_players_never_freeze_and_load_chunks_only_with_a_simulation_distance():
    entities = [entity("player", (8, 99, 8), "player"), *(entity("tnt", (x, 64, 8), f"at{x}") for x in (40, 56))]
    for keys, frozen in [({}, ["at40", "at56"]), ({"simulation_distance": 2}, ["at56"])]:
        run = simulate([], entities, chunks=[chunks((-9, -9), (9, 9))], ticks=3, **keys)
        assert [name for name, body in run.entities.items() if body.activity == "frozen"] == frozen


@pytest.mark.parametrize(
    ("keys", "void"),
    [
        ({"dimension": "overworld"}, -128),
        ({"dimension": NETHER}, -64),
        ({"dimension": "overworld", "version": "1.17"}, -64),
    ],
)
def test_the_void(keys, void):
    kinds = ("item", "minecart", "armor_stand", "tnt", "pig")
    entities = [
        entity(kind, (9 * n, void - 0.5, 0), kind, no_gravity=True, invulnerable=True) for n, kind in enumerate(kinds)
    ]
    run = simulate([], [*entities, entity("item", (0, void, 9), "above", no_gravity=True)], ticks=11, **keys)
    assert (list(run.entities), run.entities["pig"].health) == (["tnt", "pig", "above"], 12)
    assert len(simulate([], entities, ticks=11).entities) == 5


def test_nothing_is_placed_or_pushed_outside_the_height():
    blocks = [block((0, 254, 0), "piston[facing=up]"), block((0, 255, 0), "stone"), block((3, 256, 0), "stone")]
    blocks += [block((6, 255, 0), "piston[facing=up]"), block((9, 254, 0), "piston[facing=up]")]
    actions = [act(1, "extend", cell) for cell in [(0, 254, 0), (6, 255, 0), (9, 254, 0)]]
    run = simulate(blocks, [], [*actions, act(1, "set_block", (0, -1, 0), state="stone")], dimension=NETHER, ticks=4)
    assert [run.block(*cell).flag("extended") for cell in [(0, 254, 0), (6, 255, 0), (9, 254, 0)]] == [
        False,
        False,
        True,
    ]
    assert run.block(3, 256, 0).is_air and run.block(0, -1, 0).is_air
    assert "1 outside that are left out" in run.warnings[0]


@pytest.mark.parametrize(("dimension", "reach", "ticks"), [("overworld", 3, 90), (NETHER, 7, 70)])
def test_lava_flows_faster_and_further_in_the_nether(dimension, reach, ticks):
    pour = [act(1, "set_block", (0, 64, 0), state="lava")]
    run = simulate([fill((-12, 63, -12), (12, 63, 12))], [], pour, dimension=dimension, block_updates=True)
    lengths = [sum(run.run(step).block(x, 64, 0).name == "lava" for x in [reach]) for step in (ticks - 1, 1)]
    assert lengths == [0, 1] and run.run(60).block(reach + 1, 64, 0).is_air


def test_a_standing_player_is_reported_with_its_dimension_only_in_a_scene_that_names_one():
    player = entity("player", (0, 64, 0), **STANDING)
    reports = [
        sandbox.Simulation({"entities": [player]} | keys).report()["entities"]["e"]
        for keys in ({}, {"dimension": "nether"})
    ]
    assert [report.get("dimension") for report in reports] == [None, NETHER]
