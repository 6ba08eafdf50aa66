import math

import pytest
from imgui_bundle import imgui

from sandbox import Simulation
from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.choices import search
from sandbox.features.editor.ui import Editor
from sandbox.physics.core.geometry import Vec3
from sandbox.text.chinese_names import chinese_name
from tests.support.builds import machine, save
from tests.support.driver import Driver

FLOOR = {"from": [-3, 63, -3], "to": [4, 63, 3], "state": "stone"}
WIDE_FLOOR = FLOOR | {"from": [-30, 63, -30], "to": [30, 63, 30]}
PLAYER = {"id": "alex", "type": "player", "pos": [0.5, 64, 0.5], "on_ground": True, "vel": [0, -0.0784000015258789, 0]}
CHEST = {"pos": [2, 64, 0], "state": "chest"}
CAMERA = {"target": [0.5, 64.5, 0.5], "yaw": 160, "pitch": 35, "distance": 14}


def editor(**keys):
    return Driver({"camera": CAMERA, "blocks": [FLOOR]} | keys, size=(1600, 900))


def block(ui, *cell):
    return ui.session.scene.setup.blocks.at(cell).short


def drag_handle(ui, name, start, end):
    """By as far on the screen as from one point of the world to another."""
    (x, y), (x0, y0), (x1, y1) = map(ui.locate, (name, start, end))
    ui.drag(name, (x + x1 - x0, y + y1 - y0))


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("piston", "piston"), ("Sticky P", "sticky_piston"), ("minecraft:slime_block", "slime_block"),
        ("粘性活塞", "sticky_piston"), ("活塞", "piston"), ("红石粉", "redstone_wire"),
        ("云杉 栅栏门", "spruce_fence_gate"),
    ],
)  # fmt: skip
def test_search_in_both_languages(query, first):
    assert search("block", query, "1.21")[0] == first


def test_the_palette_has_only_what_the_version_has_and_names_its_favourites():
    assert search("block", "honey_block", "1.12.2") == []
    assert all(map(chinese_name, search("block", "", "1.21")[:35] + search("kind", "", "1.21")[:13]))


def test_placing_shows_a_preview_then_the_block_and_undo_takes_it_back():
    with editor() as ui:
        ui.press("/")
        ui.type("活塞")
        ui.press("Enter")
        ui.move((1.5, 64, 1.5))
        ui.press("R")
        ((cell, ghost),) = ui.shell.tool.decorate(ui.director.moment()).options.ghost_blocks
        assert (cell, ghost.short) == ((1, 64, 1), "piston[facing=west]") and not ui.session.document.dirty
        ui.click((1.5, 64, 1.5))
        assert ui.navigator.view.blocks.at(cell) is ghost
        assert ui.find("recent piston")
        ui.press("Ctrl+Z")
        assert block(ui, *cell) == "air" and not ui.session.document.dirty
        ui.press("Ctrl+Y")
        assert block(ui, *cell) == ghost.short


def test_a_typed_state_a_picked_block_and_the_eraser():
    chest = CHEST | {"state": "chest[facing=west]", "items": [{"slot": 3, "item": "tnt", "count": 2}]}
    with editor(blocks=[FLOOR, chest]) as ui:
        ui.move((2.5, 64.875, 0.5))
        ui.press("Q")
        ui.click((-1.5, 64, 2.5))
        assert ui.session.scene.data["blocks"][2] == chest | {"pos": [-2, 64, 2]}
        ui.fill("palette search", "repeater[delay=3]")
        ui.click((0.5, 64, 0.5))
        assert block(ui, 0, 64, 0) == "repeater[delay=3]"
        ui.press("D")
        ui.drag((4.5, 64, 3.5), (4.5, 64, -2.5))
        assert ui.session.scene.data["blocks"][0] == FLOOR | {"to": [3, 63, 3]}


def test_a_side_view_builds_in_mid_air():
    with Driver({}) as ui:
        ui.press("1", "B")
        ui.click((1.5, 65.5, 0.5))
        assert ui.session.scene.data["blocks"] == [{"pos": [1, 65, 0], "state": "stone"}]


def test_a_box_is_resized_moved_copied_filled_and_cleared():
    with editor(blocks=[FLOOR, CHEST]) as ui:
        box = ui.state.features.get(Editor).box
        ui.press("V")
        ui.click((2.5, 64.875, 0.5))
        drag_handle(ui, "resize west", (2, 64.5, 0.5), (1, 64.5, 0.5))
        assert box.region == ((1, 64, 0), (2, 64, 0))
        drag_handle(ui, "move Y", (3, 66, 1), (3, 68, 1))
        assert ui.session.scene.data["blocks"] == [FLOOR, CHEST | {"pos": [2, 66, 0]}]
        ui.fill("offset.z", 2)
        ui.click("Copy")
        assert block(ui, 2, 66, 0) == block(ui, 2, 66, 2) == "chest"
        ui.click("Fill")
        assert block(ui, 1, 66, 2) == block(ui, 2, 66, 2) == "stone"
        ui.press("Delete")
        assert len(ui.session.scene.data["blocks"]) == 2


def test_the_gizmo_snaps_to_sixteenths_and_faces_and_a_drag_is_one_undo():
    with editor(blocks=[FLOOR, CHEST], entities=[PLAYER]) as ui:
        ui.navigator.go_to(Cursor(7))
        ui.press("W")
        drag_handle(ui, "move X", (1.5, 64, 0.5), (0.73, 64, 0.5))
        x, y, z = ui.session.scene.data["entities"][0]["pos"]
        assert (x * 16 % 1, y, z) == (0, 64, 0.5) and x == pytest.approx(-0.27, abs=0.07)
        ui.press("Ctrl+Z")
        assert not ui.session.document.dirty
        drag_handle(ui, "move X", (1.5, 64, 0.5), (2.75, 64, 0.5))
        assert ui.navigator.view.entities["alex"].box[3] == 2.0625
        assert ui.navigator.cursor.tick == 7
        ui.drag("carry", (2.5, 64.875, 0.5))
        assert ui.session.scene.data["entities"][0]["pos"] == [2.5, 64.875, 0.5]
        ui.drag((2.3, 66.3, 0.8), (-2, 64, 2))
        assert ui.session.scene.data["entities"][0] == PLAYER | {"pos": [-2, 64, 2]}


def test_a_block_is_dragged_with_its_head_and_its_actions_but_not_into_another():
    base, head = "piston[extended=true,facing=east]", "piston_head[facing=east]"
    piston = [{"pos": [0, 64, 0], "state": base}, {"pos": [1, 64, 0], "state": head}]
    with editor(blocks=[FLOOR, CHEST, *piston], actions=[{"tick": 1, "do": "retract", "pos": [0, 64, 0]}]) as ui:
        ui.press("W")
        ui.click((1.9, 65, 0.5))
        drag_handle(ui, "move X", (1.5, 64.5, 0.5), (2.5, 64.5, 0.5))
        assert ui.shows("no room: chest") and not ui.session.document.dirty
        drag_handle(ui, "move Y", (0.5, 65.5, 0.5), (0.5, 67.5, 0.5))
        assert [block(ui, 0, 66, 0), block(ui, 1, 66, 0), block(ui, 1, 64, 0)] == [base, head, "air"]
        assert ui.session.scene.data["actions"][0]["pos"] == [0, 66, 0]


def test_a_click_fires_a_piston_at_the_current_tick_and_a_second_takes_it_back():
    with editor(blocks=[FLOOR, {"pos": [0, 64, 0], "state": "piston[facing=east]"}]) as ui:
        ui.press("P", ".", ".")
        ui.click((0.3, 65, 0.5))
        assert ui.navigator.view.moving
        ui.press(*"....")
        ui.click((1.9, 65, 0.5))
        assert [(row["tick"], row["do"]) for row in ui.session.scene.data["actions"]] == [(2, "extend"), (6, "retract")]
        ui.click((0.3, 65, 0.5))
        assert len(ui.session.scene.data["actions"]) == 1


def test_a_throw_lands_where_it_is_aimed_and_shows_its_path():
    with editor(blocks=[WIDE_FLOOR], entities=[PLAYER], ticks=2, camera=CAMERA | {"distance": 40}) as ui:
        ui.press("T")
        ui.drag((5, 64, 5), (12, 64, 3))
        *_, path, end = ui.shell.tool.decorate(ui.director.moment()).marks
        assert len(path.points) > 5 and math.dist(end.pos, (12, 64, 3)) < 0.05
        assert ui.session.timeline.reached == 2
        landing = Simulation(ui.session.scene).run(30).entities["alex"].pos
        assert math.dist(landing, (12, 64, 3)) < 1.5
        ui.fill("aim pitch", -45)
        assert ui.session.scene.data["entities"][0]["pitch"] == -45
        ui.press("Ctrl+Z", "Ctrl+Z")
        assert not ui.session.document.dirty


def test_aiming_a_loose_projectile_keeps_its_speed():
    with editor(entities=[{"id": "pearl", "type": "ender_pearl", "pos": [0, 66, 0], "vel": [0, 2, 0]}]) as ui:
        ui.press("T")
        ui.click((3, 64, 0))
        velocity = Vec3(*ui.session.scene.data["entities"][0]["vel"])
        assert math.hypot(*velocity) == pytest.approx(2) and velocity.x > 0 > velocity.y


def test_steering_is_recorded_and_replays_exactly():
    with editor(blocks=[WIDE_FLOOR], entities=[PLAYER | {"yaw": -90}], ticks=5) as ui:
        state, seen = ui.state, {}

        def play(frames):
            for _ in range(frames):
                ui.frame(seconds=0.05)
                seen[state.navigator.cursor.tick] = state.navigator.view.entities["alex"].pos

        ui.press("K")
        ui.io.add_key_event(imgui.Key.w, True)
        play(6)
        ui.hold("Space")
        play(2)
        ui.hold("Space", False)
        state.director.set_camera(state.director.camera.orbit(30, 0))
        play(5)
        ui.hold("W", False)
        play(60)
        ui.press("Esc")
        rows = state.session.scene.data["actions"]
        assert [(row["keys"], row.get("yaw")) for row in rows if row["keys"] != ["forward"] or "yaw" in row] == [
            (["forward"], -90), (["forward", "jump"], None), (["forward"], -60), ([], None),
        ]  # fmt: skip
        assert 14 < state.session.scene.ticks == state.navigator.cursor.tick < 60 and not state.navigator.playing
        replay = Simulation(state.session.scene)
        assert {tick: replay.run(tick - replay.tick).entities["alex"].pos for tick in seen} == seen
        assert max(pos.y for pos in seen.values()) > 65
        ui.press("Ctrl+Z")
        assert not state.session.document.dirty


def test_a_schematic_is_edited_in_place_until_its_entities_change(tmp_path):
    with Driver(save(tmp_path / "machine.litematic", machine()), size=(1600, 900)) as ui:
        state = ui.state
        state.navigator.select((2, 0, 0))
        ui.press("R")
        assert state.session.scene.data["blocks"] == [
            {"pos": [2, 0, 0], "state": "comparator[facing=east]", "output": 7, "nbt": "{OutputSignal:7}"}
        ]
        assert "include" in state.session.scene.data
        state.navigator.select(next(iter(state.session.scene.kinds)))
        count = len(state.session.scene.kinds)
        ui.press("Delete")
        assert len(state.session.scene.kinds) == count - 1 and "include" not in state.session.scene.data
        assert ui.shows("copied into the scene") and block(ui, 2, 0, 0) == "comparator[facing=east]"
