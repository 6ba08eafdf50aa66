import os

import pytest

from sandbox.features.sweeps.ui.sweep_panels import Sweeps
from sandbox.features.worlds.terrain_map import TerrainMap
from sandbox.formats.launchers import installed_saves
from tests.support.driver import Driver
from tests.support.saves import write_level, write_world

GROUND = {(x, 63, z): "grass_block" for x in range(1000, 1040) for z in range(-20, 20)}
MACHINE = {(1020, 30, 3): "piston", (1021, 31, 3): "redstone_block"}
PLAYER = {"Player": {"Pos": [1016.5, 64.0, 0.5], "Dimension": "minecraft:overworld"}, "Version": {"Name": "1.21"}}


@pytest.fixture
def world(game_folder):
    return write_world(game_folder / "saves/New World", GROUND | MACHINE, level=PLAYER | {"LevelName": "§6珍珠炮"})


def count_of(ui):
    return sum(ui.session.scene.setup.blocks.state_counts().values())


def drag_box(ui, one, other):
    view = ui.shell.dialogs[-1].draw.__self__.map
    ui.drag(*(view.on_screen(x + 0.5, z + 0.5) for x, z in (one, other)))


def test_launchers_are_searched_and_the_last_played_comes_first(game_folder):
    home = game_folder.parent
    places = [
        game_folder / "saves/a",
        game_folder / "versions/1.21-Fabric/saves/b",
        home / "PrismLauncher/instances/Tech/.minecraft/saves/c",
    ]
    for age, place in enumerate(places):
        write_level(place)
        os.utime(place / "level.dat", (1e9 - age, 1e9 - age))
    sources = ["Minecraft", "Minecraft · 1.21-Fabric", "PrismLauncher · Tech"]
    assert installed_saves() == list(zip(places, sources, strict=True))


def test_the_map_shows_a_buried_machine_and_can_look_under_the_ground(world):
    terrain, below = TerrainMap(world, 2047), TerrainMap(world, 40)
    for each in (terrain, below):
        while each.read_some((62, -2), (66, 1), 1.0):
            pass
    picture = terrain.picture((63, 0), (63, 0))
    assert picture[3, 12, 0] > 200 > picture[3, 11, 0] and picture[3, 11, 1] > 120
    assert [terrain.heights(*box) for box in [((1018, 0), (1022, 5)), ((1000, 0), (1005, 5)), ((0, 0), (5, 5))]] == [
        (27, 71),
        (60, 71),
        None,
    ]
    assert below.chunks[63, 0].top[3, 11:14].tolist() == [-(2**15), 30, 31]


def test_from_the_list_to_a_box_that_follows_the_game(world):
    with Driver() as ui:
        ui.menu("File", "Open a world…")
        assert ui.shows("珍珠炮") and ui.shows("1.21  ·  Minecraft  ·  New World")
        ui.click(str(world))
        drag_box(ui, (1022, 4), (1019, 2))
        ui.click("Open")
        scene = ui.session.scene
        assert scene.data["include"][0]["crop"] == {"from": [1019, 27, 2], "to": [1022, 71, 4]}
        assert (scene.title, count_of(ui), list(ui.shell.dialogs)) == ("珍珠炮", 14, [])
        write_world(world, GROUND | MACHINE | {(1020, 64, 3): "ice"}, level=PLAYER)
        ui.poll()
        assert ui.navigator.view.blocks.get(1020, 64, 3).name == "ice"
        ui.menu("File", "Change the world's box…")
        ui.fill("from.y", 60)
        ui.click("Apply")
        assert count_of(ui) == 13
    with Driver() as ui:
        ui.viewer.drop([world])
        ui.settle()
        ui.click("Open")
        assert count_of(ui) == 13


def test_a_damaged_chunk_is_named_in_the_dialog(world):
    (world / "region/r.1.-1.mca").write_bytes(b"half")
    with Driver() as ui:
        ui.viewer.drop([world / "level.dat"])
        ui.settle()
        ui.click("Open")
        assert ui.shell.dialogs and ui.shows("r.1.-1.mca: chunk (62, -1)")
        drag_box(ui, (1010, 1), (1011, 2))
        ui.click("Open")
        assert count_of(ui) == 4


def test_from_a_save_to_a_sweep_that_runs_again_when_the_game_saves(needs_gl, game_folder):
    """Eight clicks, of which one is a drag."""
    player = {
        "Pos": [1016.5, 64.0, 0.5],
        "Rotation": [0.0, -90.0],
        "Inventory": [{"Slot": 0, "id": "minecraft:ender_pearl"}],
    }
    sign = {"x": 1017, "y": 64, "z": 1, "Text1": '{"text":"Stand here"}'}
    blocks = GROUND | {(1017, 64, 1): "oak_sign", (1016, 69, 0): "glass"}
    world = write_world(game_folder / "saves/Lab", blocks, level={"Player": player}, block_entities=[sign])
    with Driver(gl=True, size=(1000, 720)) as ui:
        ui.menu("File", "Open a world…", str(world))
        drag_box(ui, (1013, -3), (1019, 3))
        ui.menu("Open", "Tools", "Sweep")
        assert ui.director.moment().options.signs[1017, 64, 1][0].lines[0] == "Stand here"
        sweeps = ui.state.features.get(Sweeps)
        sweeps.form.texts["runs"] = "4"
        ui.click("start sweep")
        first = sweeps.findings.result.run(0).tick
        write_world(world, blocks | {(1016, 69, 0): "air", (1016, 74, 0): "glass"}, level={"Player": player})
        ui.poll()
        assert sweeps.findings.result.run(0).tick > first
