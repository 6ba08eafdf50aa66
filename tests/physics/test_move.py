import pytest
from pytest import approx

from tests.support.worlds import FLOOR, STANDING, act, block, entity, fill, history, simulate

SLIME = block((0, 63, 0), "slime_block")
STONE_BESIDE = block((-1, 63, 0), "stone")
REST = -0.0784000015258789
BY_SKULL, BY_POT = -0.050000011920928955, 0.012499988079071045


def on_slime(state):
    return block((0, 64, 0), state)


def test_slime_bounce():
    assert history(simulate([SLIME], [entity("player", (0.5, 65, 0.5))]), 7, lambda e: (e.y, e.vy)) == [
        (65, REST),
        (64.92159999847412, -0.1552320045166016),
        (64.76636799395752, -0.230527368912964),
        (64.53584062504456, -0.30431682745754424),
        (64.23152379758702, -0.37663049823865513),
        (64, 0.2906978939316598),
        (64.29069789393166, 0.20648394007176998),
    ]


@pytest.mark.parametrize(
    ("blocks", "x", "version", "heights"),
    [
        ([on_slime("skeleton_skull")], BY_SKULL, "1.19.4", [64, 64]),
        ([on_slime("skeleton_skull")], BY_SKULL, "1.20", [64, 64.29069789393166]),
        ([on_slime("skeleton_skull"), STONE_BESIDE], BY_SKULL, "1.20", [64, 64]),
        ([on_slime("flower_pot")], BY_POT, "1.19.4", [64, 64.29069789393166]),
        ([on_slime("flower_pot"), STONE_BESIDE], BY_POT, "1.20", [64, 64.29069789393166]),
        ([on_slime("white_carpet")], 0.5, "1.19.4", [64.0625, 64.35319789393166]),
        ([on_slime("white_carpet")], 0.5, "1.21", [64.0625, 64.35319789393166]),
        ([on_slime("oak_trapdoor")], 0.5, "1.21", [64.1875, 64.47819789393166]),
        ([on_slime("snow[layers=3]")], 0.5, "1.21", [64.25, 64.25]),
        ([STONE_BESIDE], 0, "1.21", [64, 64.29069789393166]),
    ],
)
def test_which_block_is_landed_on(blocks, x, version, heights):
    sim = simulate([SLIME, *blocks], [entity("player", (x, 65, 0.5))], [], version, ticks=5)
    assert history(sim, 2, lambda e: e.y) == heights


def test_sneaking_cancels_the_bounce():
    assert simulate([SLIME], [entity("player", (0.5, 65, 0.5), sneaking=True)], ticks=7).entities["e"].y == 64


def test_restitution_allows_for_the_rest_of_the_tick():
    sim = simulate([SLIME], [entity("player", (0.5, 64.25, 0.5), vel=[0, -0.5, 0])], [], "26.2")
    assert sim.step().find("land")[0].data["after"] == (0.5 * 0.08 + 0.5) * (1 + 0.5 * (0.9800000190734863 - 1))


def test_honey_wall():
    sim = simulate([fill((0, 55, 0), (0, 69, 0), "honey_block")], [entity("player", (1.237500011920929, 65.5, 0.5))])
    heights, speeds = zip(*history(sim, 5, lambda e: (e.y, e.vy)), strict=True)
    assert heights == (65.5, 65.42159999847412, 65.26636799395752, 65.13896799147797, 65.01156798899842)
    assert set(speeds[2:]) == {-0.12740000247955321}


@pytest.mark.parametrize(
    ("version", "vel", "order", "end"),
    [
        ("1.21", [1, -1, 0.9], [1, 0, 2], (1.5, 0.75)),
        ("1.21", [0.9, -1, 1], [1, 2, 0], (0.75, 1.5)),
        ("1.21", [1, -1, 1], [1, 0, 2], (1.5, 0.75)),
        ("1.13.2", [0.9, -1, 1], [1, 0, 2], (1.4, 0.75)),
    ],
)
def test_axis_order(version, vel, order, end):
    sim = simulate([FLOOR, block((1, 64, 1), "stone")], [entity("armor_stand", (0.5, 64, 0.5), vel=vel)], [], version)
    assert [clip.data["axis"] for clip in sim.step().find("clip")] == order
    assert sim.entities["e"].pos[::2] == approx(end)


@pytest.mark.parametrize(("version", "vx"), [("1.13.2", 0), ("1.16.5", 0.91), ("1.18.2", 0)])
def test_an_inner_corner_kept_the_x_velocity(version, vx):
    walls = [block((1, 64, 0), "stone"), block((0, 64, 1), "stone")]
    sim = simulate(walls, [entity("armor_stand", (0.5, 64, 0.5), vel=[1, 0, 1])], [], version, ticks=1)
    assert (sim.entities["e"].vx, sim.entities["e"].vz) == approx((vx, 0))


@pytest.mark.parametrize("version", ["1.8.9", "1.16.5", "1.20.6", "1.21", "26.3"])
@pytest.mark.parametrize(("step", "y"), [("oak_slab", 64.5), ("stone", 64)])
def test_step_up(version, step, y):
    walker = entity("player", (0.5, 64, 0.5), **STANDING)
    blocks = [FLOOR, fill((0, 64, 1), (0, 64, 8), step)]
    assert simulate(blocks, [walker], [act(1, "input", id="e", keys=["forward"])], version, 10).entities["e"].y == y


@pytest.mark.parametrize(("version", "y", "z"), [("1.20.6", 64.5, 2.5), ("1.21", 64.0625, 1.7)])
def test_the_lowest_face_that_gains_ground_wins_from_1_21(version, y, z):
    blocks = [FLOOR, block((0, 64, 1), "white_carpet"), block((0, 64, 2), "oak_slab")]
    runner = entity("player", (0.5, 64, 0.5), on_ground=True, vel=[0, REST, 2])
    assert simulate(blocks, [runner], [], version, ticks=1).entities["e"].pos[1:] == approx((y, z))


@pytest.mark.parametrize("version", ["1.8.9", "1.12.2", "1.20.5", "26.3"])
def test_a_sneaking_player_stays_on_the_edge(version):
    keys = act(1, "input", id="e", keys=["forward", "sneak"], yaw=20)
    sim = simulate([block((0, 63, 0), "stone")], [entity("player", (0.5, 64, 0.5), **STANDING)], [keys], version, 60)
    player = sim.entities["e"]
    assert player.y == 64 and 1.24 < player.z <= 1.3001 and player.vz > 0


@pytest.mark.parametrize(("version", "x"), [("1.13.2", 0.0002), ("1.21", 0), ("1.21.2", 0.0002)])
def test_tiny_moves(version, x):
    tnt = entity("tnt", (0, 0, 0), vel=[0.0002, 0, 0], no_gravity=True)
    assert simulate([], [tnt], [], version, ticks=1).entities["e"].x == approx(x, abs=1e-15)


@pytest.mark.parametrize(("version", "stuck"), [("1.21", False), ("1.21.2", True), ("1.21.5", True), ("26.3", True)])
def test_contact_follows_the_way_from_1_21_2(version, stuck):
    tnt = entity("tnt", (0.5, 0, 0.5), vel=[6, 0, 0], no_gravity=True)
    sim = simulate([block((3, 0, 0), "cobweb")], [tnt], [], version, ticks=1)
    assert (sim.entities["e"].stuck_multiplier is not None) == stuck


@pytest.mark.parametrize(
    ("ground", "version", "health"),
    [
        ("stone", "1.21", 13),
        ("stone", "1.21.5", 13),
        ("hay_block", "1.21", 18),
        ("red_bed", "1.21", 18),
        ("slime_block", "1.21", 20),
    ],
)
def test_fall_damage(ground, version, health):
    sim = simulate([block((0, 63, 0), ground)], [entity("player", (0.5, 74, 0.5))], [], version, ticks=20)
    assert sim.entities["e"].health == health


@pytest.mark.parametrize(("version", "health"), [("1.18.1", 0), ("1.18.2", 18)])
def test_a_fast_fall_cannot_skip_water(version, health):
    """The 50 blocks are forgiven. The 5 of the move through the water still count."""
    faller = entity("zombie", (0.5, 69.5, 0.5), vel=[0, -5, 0], fall_distance=50)
    sim = simulate([FLOOR, block((0, 67, 0), "water")], [faller], [], version, ticks=3)
    assert sim.entities["e"].health == health


def test_x_runs_fastest_in_every_box_along_the_way():
    webs = [block((1, 66, 0), "cobweb"), block((0, 66, 1), "cobweb")]
    item = entity("item", (1, 64.1, 1), vel=[0, 5, 0], no_gravity=True)
    touches = simulate(webs, [item], [], "1.21.2").step().find("get_stuck")
    assert [touch.data["cell"] for touch in touches] == [(1, 66, 0), (0, 66, 1)]


def test_a_bobber_rebounds_with_its_own_drag():
    bobber = entity("fishing_bobber", (0.5, 64.5, 0.5), vel=[0, -1, 0], no_gravity=True)
    land = simulate([block((0, 63, 0), "slime_block")], [bobber], [], "26.2").step().find("land")[0]
    assert land.data["after"] == pytest.approx((1 + 0.5 * (0.92 - 1)) * 0.8)
