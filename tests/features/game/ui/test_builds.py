import pytest

from sandbox.analysis.marks import BoxMark, LineMark
from sandbox.analysis.timeline import Cursor
from sandbox.features.game.ui import GameLog, NotSimulated
from sandbox.scene import load
from tests.support.builds import machine, save
from tests.support.driver import Driver
from tests.support.pack_player import SLIDE, PackPlayer, logged_by_the_pack


@pytest.fixture
def ui():
    with Driver(SLIDE) as driver:
        yield driver


def marks_of(ui, feature):
    moment = ui.director.moment()
    return ui.state.features.get(feature).decorate(moment).marks[len(moment.marks) :]


def drop(ui, path):
    ui.viewer.drop([path])
    ui.settle()


def test_importing_with_an_origin_and_a_crop(ui, tmp_path):
    ui.menu("File", "Import a schematic…")
    ui.fill("file name", save(tmp_path / "机器.litematic", machine()))
    ui.fill("origin.y", 70.75)
    ui.click("Keep only this box, in world coordinates")
    ui.fill("crop to.x", 1)
    ui.click("Add to this scene")
    blocks = ui.session.scene.setup.blocks
    assert [blocks.get(x, 70, 0).name for x in range(3)] == ["hopper", "hopper", "air"]
    assert blocks.get(0, 63, 0).name == "ice"

    ui.menu("File", "Origin and crop…")
    ui.fill("origin.x", 29_999_999)
    ui.click("Apply")
    assert ui.shows("30 million")
    ui.fill("origin.x", 100)
    ui.click("Apply")
    assert [ui.session.scene.setup.blocks.get(x, 70, 0).name for x in (0, 101, 102)] == ["air", "hopper", "air"]


def test_what_is_not_simulated_is_listed_marked_and_found(ui, tmp_path):
    drop(ui, save(tmp_path / "machine.LITEMATIC", machine()))
    ui.fill("origin.z", 16)
    ui.click("Open")
    assert [type(mark) for mark in marks_of(ui, NotSimulated)] == [BoxMark] * 2
    ui.click("create:shaft")
    assert (ui.navigator.selection, tuple(ui.director.camera.target)) == ((4, 0, 16), (4.5, 0.5, 16.5))


def test_a_summon_is_pasted_at_once_and_can_be_undone(ui):
    ui.clipboard = "/summon minecraft:tnt 1.50 64.00 -1.25 {Motion: [0.0d, 0.2d, 0.0d]}"
    ui.press("Ctrl+V")
    assert (ui.navigator.selection, ui.navigator.view.entities["tnt"].pos) == ("tnt", (1.5, 64, -1.25))
    assert any("rounded" in message.text for message in ui.state.messages.showing)
    assert ui.session.document.undo()


def test_three_bare_numbers_are_asked_about(ui):
    ui.navigator.select("ball")
    ui.clipboard = "[CHAT] Snowball has the following entity data: [0.25d, 1.0E-7d, 0.0d]"
    ui.press("Ctrl+V")
    ui.click("Velocity")
    ui.click("Paste")
    ball = ui.navigator.view.entities["ball"]
    assert (ball.pos, ball.vel) == ((5.5, 65, 2.5), (0.25, 1e-7, 0))


def test_summon_copies_the_entity_as_it_is_at_the_cursor(ui):
    ui.navigator.go_to(Cursor(3))
    ui.navigator.select("滑块 1")
    ui.press("Ctrl+Shift+C")
    x, y, z = ui.navigator.view.entities["滑块 1"].pos
    assert ui.clipboard.startswith(f"/summon minecraft:armor_stand {x} {y} {z} {{Motion:[")
    assert [message.level for message in ui.state.messages.showing] == ["info"]


def test_saving_for_the_game(ui, tmp_path):
    for command, name in [("Save as .litematic…", "a.litematic"), ("Export a data pack…", "a.zip")]:
        ui.menu("File", command)
        ui.fill("file name", tmp_path / name)
        assert ui.shows(f"Wrote {name}")
        ui.click("Close")
    for scene in (load(tmp_path / "a.litematic", origin=(-20, 63, -3)), PackPlayer(tmp_path / "a.zip", "1.21").scene):
        assert scene.setup.blocks.differences(ui.session.scene.setup.blocks) == []


def test_a_dropped_log_shows_the_difference_and_becomes_expectations(ui, tmp_path):
    in_game = SLIDE | {"blocks": [{"from": [-20, 63, -3], "to": [20, 63, 3], "state": "stone"}]}
    drop(ui, logged_by_the_pack(load(in_game), tmp_path))
    tick = ui.state.features.get(GameLog).comparison.difference.tick
    assert (ui.navigator.cursor.tick, ui.navigator.selection) == (tick, "滑块 1")
    assert ui.shows(f"Tick {tick}: vel.x")
    assert sum(isinstance(mark, LineMark) for mark in marks_of(ui, GameLog)) == 2
    ui.click("Make it the expectations")
    assert len(ui.session.scene.expectations) == 13 + 6

    ui.session.edit(ui.session.scene.data | in_game, "mend")
    ui.settle()
    assert ui.shows("agree up to tick 12")


def test_every_family_of_entity_can_be_copied():
    names = ["tnt", "falling_block", "item", "arrow", "fireball", "slime", "oak_boat", "minecart", "item_frame"]
    entities = [{"id": name, "type": name, "pos": [9 * index, 70, 0]} for index, name in enumerate(names)]
    entities[-1] |= {"facing": "up", "item": "stone", "inert": True}
    with Driver({"version": "1.21.2", "ticks": 1, "entities": entities}) as ui:
        for name in names:
            ui.navigator.select(name)
            ui.press("Ctrl+Shift+C")
            assert ui.clipboard.startswith(f"/summon minecraft:{name} ")
        assert "Facing:1b" in ui.clipboard


def test_a_schematic_is_not_said_to_be_for_a_version_that_it_is_not_for(tmp_path):
    with Driver({"version": "1.8.9", "blocks": [{"pos": [0, 0, 0], "state": "stone"}]}) as ui:
        ui.menu("File", "Save as .litematic…")
        ui.fill("file name", tmp_path / "a.litematic")
        assert ui.shows("written for 1.14") and not ui.shows("for 1.8.9")
