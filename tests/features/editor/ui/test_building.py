import pytest

from sandbox.features.editor.ui.editor import Editor
from sandbox.scene.edits.cell_box import Region
from tests.support.driver import Driver
from tests.support.worlds import FLOOR, block, entity


def test_a_box_is_rotated_and_four_turns_bring_it_back():
    blocks = [block((0, 64, 0), "piston[facing=east]"), block((3, 64, 0), "stone")]
    with Driver({"blocks": blocks}, size=(1280, 900)) as ui:
        before = dict(ui.session.scene.setup.blocks.blocks())
        ui.press("V")
        ui.state.features.get(Editor).box.region = Region((0, 64, 0), (3, 64, 0))
        ui.shell.show_panel("properties")
        ui.settle()
        ui.click("Rotate right")
        assert ui.session.scene.setup.blocks.get(1, 64, -1).short == "piston[facing=south]"
        for _ in range(3):
            ui.click("Rotate right")
        assert dict(ui.session.scene.setup.blocks.blocks()) == before


def test_a_blocks_position_is_typed():
    with Driver({"blocks": [block((0, 64, 0), "stone")]}) as ui:
        ui.navigator.select((0, 64, 0))
        ui.shell.show_panel("properties")
        ui.settle()
        ui.fill("block position.x", 12)
        assert [cell for cell, _ in ui.session.scene.setup.blocks.blocks()] == [ui.navigator.selection] == [(12, 64, 0)]


def test_a_thrown_pearl_is_selected_and_followed_and_an_action_can_wait_for_it():
    player = entity("player", (0.5, 64, 0.5), pitch=-90)
    with Driver(
        {"ticks": 60, "blocks": [FLOOR], "entities": [player], "camera": {"distance": 40}}, size=(1280, 1000)
    ) as ui:
        ui.click((0.5, 65, 0.5), "right")
        ui.click("Throw a pearl in tick 1")
        assert ui.navigator.selection == ui.director.followed == "pearl" and ui.director.camera.distance < 15
        editing = ui.state.features.get(Editor).editing
        editing.add_action({"tick": 1, "do": "explode", "pos": [9, 90, 9]})
        ui.settle()
        ui.menu("when", "A condition")
        assert ui.session.scene.data["actions"][0]["when"] == {"id": "pearl", "condition": "vel.y < 0"}
        assert ui.shows("It runs in tick 4")


@pytest.mark.parametrize(("start", "offset", "end"), [(0, 2, 2), (5, 2, 7), (0, 60_000_000, 0)])
def test_the_box_goes_along_unless_its_move_is_refused(start, offset, end):
    with Driver({"blocks": [{"pos": [0, 64, 0], "state": "stone"}]}) as ui:
        box = ui.state.features.get(Editor).box
        box.region, box.offset = Region((start, 64, 0), (start, 64, 0)), (offset, 0, 0)
        box.move(copy=False)
        assert box.region.low == (end, 64, 0)
