import sandbox
from sandbox.cli import main
from sandbox.features.compare.ui.second_run import Comparison
from tests.support.driver import Driver
from tests.support.worlds import block


def test_the_viewer_compares_versions_and_edits():
    with Driver("pearl-corrector") as ui:
        ui.press("Ctrl+K")
        ui.menu("against", "26.3")
        assert ui.shows("The tick is reordered")
        ui.click("Go to the first difference")
        assert (ui.navigator.cursor.tick, ui.navigator.node.kind) == (1, "fly")

        ui.menu("against", "Before my edits")
        assert ui.shows("agree to the last bit")
        data = sandbox.load("pearl-corrector").data
        ui.session.edit(data | {"blocks": [*data["blocks"], block((1, 71, -1), "air")]}, "")
        ui.settle()
        assert ui.shows("After tick 4, the z position of pearl")


def test_the_last_edit_can_be_compared_alone():
    with Driver("pearl-corrector") as ui:
        for cell in [(1, 71, -1), (-2, 80, -2)]:
            data = ui.session.scene.data
            ui.session.edit(data | {"blocks": [*data["blocks"], block(cell, "air")]}, "")
        ui.press("Ctrl+K")
        ui.menu("against", "Before the last edit")
        assert ui.shows("agree to the last bit")
        ui.press("Ctrl+Z")
        assert ui.shows("After tick 4, the z position of pearl")


def test_going_past_the_end_compares_the_new_ticks_too():
    with Driver({"ticks": 3, "entities": [{"id": "tnt", "type": "tnt", "pos": [0, 64, 0]}]}) as ui:
        ui.session.edit(
            ui.session.scene.data | {"actions": [{"tick": 4, "do": "set", "id": "tnt", "vel": [1, 0, 0]}]}, ""
        )
        ui.press("Ctrl+K")
        ui.menu("against", "Before my edits")
        assert ui.shows("For 3 ticks")
        ui.press("End", ".")
        assert ui.state.features.get(Comparison).report.found.parting.tick == 4 and not ui.shows(
            "agree to the last bit"
        )


def test_a_file_is_compared_and_its_fault_is_mended(tmp_path):
    good, data = tmp_path / "good.litematic", sandbox.load("self-triggering-corrector").data
    main(["export", "self-triggering-corrector", "-o", str(good)])
    with Driver(data | {"blocks": [*data["blocks"], block((2, 73, 0), "air")]}) as ui:
        ui.press("Ctrl+K")
        ui.click("compare with a file")
        ui.fill("file name", good)
        assert ui.shows("Missing: ") and ui.navigator.selection == (2, 73, 0)
        ui.click("Mend it")
        assert ui.shows("agree to the last bit")


def test_a_file_is_not_offered_beside_the_next_scene():
    with Driver("pearl-corrector") as ui:
        ui.state.features.get(Comparison).compare_with_file("flawed-corrector")
        ui.session.open("piston-chest")
        ui.press("Ctrl+K")
        ui.click("against")
        assert ui.shows("Before my edits") and not ui.shows("flawed-corrector")
