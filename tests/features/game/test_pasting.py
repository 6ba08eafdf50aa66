import contextlib

import pytest

from sandbox.features.game.pasted_text import parse_paste
from sandbox.features.game.pasting import paste_into
from sandbox.files.errors import SceneError
from sandbox.scene import load
from tests.support.builds import machine, save
from tests.support.mutations import mutations

PEARL = {"entities": [{"id": "pearl", "type": "ender_pearl", "pos": [0, 0, 0], "vel": [1, 1, 1]}]}
SUMMON = "/summon minecraft:tnt 10.50 64.00 -3.25 {Motion: [0.0d, -0.04d, 1.25E-4d], fuse: 31s, OnGround: 0b}"
SETBLOCK = '/setblock 10 64 -3 minecraft:hopper[facing=east]{Items: [{Slot: 1b, id: "minecraft:tnt", count: 9}]}'
STAND = "{Pos: [5.5d, -60.0d, 0.1d], Motion: [0.0d, -0.0784000015258789d, 0.0d], ShowArms: 0b, Small: 1b}"


def pasted(text, data=None, onto=None):
    scene = load(data or {})
    paste = paste_into(scene, parse_paste(text), onto)
    return scene.with_data(paste.data), paste


def test_f3_i_on_an_entity_warns_of_rounding():
    scene, paste = pasted(SUMMON)
    tnt = {"id": "tnt", "type": "tnt", "pos": [10.5, 64, -3.25], "vel": [0, -0.04, 1.25e-4], "fuse": 31}
    assert (scene.data["entities"], paste.subject) == ([tnt], "tnt")
    assert "rounded" in paste.warnings[0]


def test_a_typed_summon_is_centred_as_the_game_does():
    scene, paste = pasted("summon zombie 1 64 -2\nsummon zombie 1.0 64 -2.125")
    assert {one["id"]: one["pos"] for one in scene.setup.entities} == {
        "zombie": (1.5, 64, -1.5),
        "zombie_2": (1, 64, -2.125),
    }
    assert paste.warnings == []


def test_f3_i_on_a_block():
    setup = pasted(SETBLOCK)[0].setup
    assert setup.blocks.at((10, 64, -3)).short == "hopper[facing=east]"
    assert setup.containers == {(10, 64, -3): ((1, ("tnt", 9, "")),)}


def test_a_modded_block_is_a_stand_in():
    assert pasted("/setblock 1 2 3 create:shaft[axis=y]")[0].setup.blocks.at((1, 2, 3)).type.inert


def test_data_get_block_fills_the_block_that_is_there():
    text = '1, 2, 3 has the following block data: {x: 1, y: 2, z: 3, OutputSignal: 4, id: "minecraft:comparator"}'
    assert pasted(text, {"blocks": [{"pos": [1, 2, 3], "state": "comparator"}]})[0].setup.details == {
        (1, 2, 3): {"output": 4}
    }
    with pytest.raises(SceneError, match="F3"):
        pasted(text)


def test_f3_c_places_an_entity_and_keeps_its_velocity():
    scene, paste = pasted("/execute in minecraft:overworld run tp @s 10.50 64.00 -3.25 90.00 12.50", PEARL, "pearl")
    pearl = scene.setup.entities[0]
    assert (pearl["pos"], pearl["vel"], pearl["yaw"], pearl["pitch"]) == ((10.5, 64, -3.25), (1, 1, 1), 90, 12.5)
    assert "rounded" in paste.warnings[0]


@pytest.mark.parametrize(
    "lead_in",
    ["", "[17:43:14] [Render thread/INFO]: [System] [CHAT] Armor Stand has the following entity data: ",
     "[12月25日 17:43] [CHAT] 盔甲架拥有以下实体数据：", "§6Rüstungsständer§r [Team] hat folgende Daten:\r\n"],
)  # fmt: skip
def test_data_get_entity_whatever_precedes_it(lead_in):
    scene, paste = pasted(lead_in + STAND)
    stand = scene.data["entities"][0]
    assert (stand["type"], stand["pos"], stand["baby"], paste.warnings) == ("armor_stand", [5.5, -60, 0.1], True, [])


def test_replies_joined_with_no_separator():
    text = "Pig has the following entity data: [1.0d, 2.0d, 3.0d]"
    text += "Oak Boat with Chest has the following entity data: [4.0d, 5.0d, 6.0d]"
    assert [(one.type, one.nbt["Pos"]) for one in parse_paste(text)] == [
        ("pig", [1, 2, 3]),
        ("oak_chest_boat", [4, 5, 6]),
    ]


def test_an_entity_of_a_schematic_is_placed(tmp_path):
    scene = load(save(tmp_path / "a.litematic", machine()))
    data = paste_into(scene, parse_paste("[1.0d, 2.0d, 3.0d]"), "birch_boat").data
    boat = scene.with_data(data).setup.entities[0]
    assert (boat["pos"], boat["vel"].x) == ((1, 2, 3), 0.125)


@pytest.mark.parametrize("text", ["", "hello [world]", "/summon pig ~ ~ ~", "[" * 100_000, SUMMON[:-9]], ids=len)
def test_text_with_nothing_in_it_is_refused(text):
    with pytest.raises(SceneError):
        parse_paste(text)


@pytest.mark.parametrize(
    ("file", "types", "first_x"),
    [
        ("armor_stand_forge_wrapped", ["armor_stand"], 5.5),
        ("fragment_exponent", [None], -1764.496079843201),
        ("player_1.16.1", ["player"], 191.21348004379465),
        ("villager_24w10a", ["villager"], -56.38214247321418),
        ("pos_server_log_26.2", ["chest_minecart", "horse", "oak_boat", "chest_minecart"], 4.509999990463257),
    ],
)
def test_real_game_output(shared, file, types, first_x):
    things = parse_paste((shared / f"game-text/data_get_{file}.txt").read_text(encoding="utf-8"))
    assert [thing.type for thing in things] == types
    scene = load(PEARL)
    assert scene.with_data(paste_into(scene, things[:1], "pearl").data).setup.entities[0]["pos"].x == first_x
    if file == "fragment_exponent":
        assert things[0].nbt["Motion"][0] == -1.667248230651334e-4


def test_mutated_text_raises_only_our_error():
    accepted = 0
    for text in mutations("\n".join([SUMMON, SETBLOCK, STAND]), "{}[]:;,\"'\\ .-=eEbdf09\n٣²", 1500):
        with contextlib.suppress(SceneError):
            pasted(text)
            accepted += 1
    assert 0 < accepted < 1500


def test_a_block_leaves_alone_what_moves_at_its_place_in_another_dimension():
    moving = [{"pos": [10, 64, -3], "state": "stone", "facing": "up", "dimension": "the_nether"}]
    assert pasted(SETBLOCK, {"moving_blocks": moving})[1].data["moving_blocks"] == moving
