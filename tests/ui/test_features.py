"""What a feature may count on, and what it cannot break."""

import pytest
from imgui_bundle import imgui

from sandbox.scene import SceneError
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.dialogs.prompts import question
from sandbox.ui.feature import Command, Dialog, Feature, Panel, Tool
from sandbox.ui.shell.keyboard import Keyboard
from sandbox.ui.widgets import colors, disabled, font
from sandbox.ui.widgets.number_fields import vector_field, whole_field
from tests.support.driver import Driver


@pytest.fixture
def ui():
    with Driver("piston-chest") as driver:
        yield driver


def plug(ui, **methods):
    ui.state.features.add(type("Plugged", (Feature,), methods)(ui.state))


def test_a_panel_that_fails_half_way_leaves_the_rest_working(ui):
    def draw():
        with disabled(True), font("mono"), colors(text=(1, 0, 0, 1)):
            imgui.begin_child("left open")
            imgui.push_id("left pushed")
            imgui.begin_table("left unended", 2)
            with font("bold"):
                raise KeyError("oops")

    plug(ui, panels=lambda _: [Panel("broken", "Broken", draw, "floating", True, (100, 100))])
    with pytest.raises(KeyError):
        ui.frame(3)
    ui.click("Next tick")
    assert ui.navigator.cursor.tick == 1
    assert ui.shows("Internal error: KeyError")


def test_bad_input_becomes_a_message_and_changes_nothing(ui, tmp_path):
    ui.session.edit(ui.session.scene.data | {"seed": 7}, "seed")
    assert not ui.session.edit(ui.session.scene.data | {"tikcs": 5}, "typo")
    (tmp_path / "broken.toml").write_text("blocks = [", encoding="utf-8")
    ui.viewer.drop([tmp_path / "broken.toml"])
    ui.settle()
    assert ui.shows('Did you mean "ticks"') and ui.shows("broken.toml")
    assert ui.session.scene.data["seed"] == 7


def test_a_feature_can_ask_before_the_scene_is_left(ui):
    def may_leave(feature, proceed):
        feature.state.shell.show(question("Leave?", "Sure?", {"Yes": proceed, "No": None}))
        return False

    plug(ui, may_leave=may_leave)
    ui.press("Ctrl+Q")
    ui.click("No")
    assert not ui.shell.closing
    ui.session.open("pearl-corrector")
    ui.settle()
    assert "stand" in ui.navigator.view.entities
    ui.click("Yes")
    assert ui.session.scene.path.stem == "pearl-corrector"


def test_a_tool_takes_the_left_button_and_its_keys(ui):
    class Poker(Tool):
        label, icon, shortcut, captured_keys = "Poke", "P", "F9", (".",)

        def use(self, viewport):
            if viewport.clicked:
                poked.append(viewport.hit.cell)
            return True

    poked, tool = [], Poker()
    plug(ui, tools=lambda _: [tool])
    ui.press("7", "F9", ".")
    camera = ui.director.camera
    ui.click((2.7, 64.875, 0.5))
    ui.drag((700, 300), (760, 320))
    assert (poked, ui.navigator.selection, ui.director.camera, ui.navigator.cursor.tick) == (
        [(2, 64, 0)],
        "stand",
        camera,
        0,
    )
    ui.press("Esc", ".")
    assert (ui.shell.tool, ui.navigator.cursor.tick) == (None, 1)


def test_a_right_click_lists_commands_for_what_is_under_it(ui):
    chosen = []
    plug(ui, context_commands=lambda _, viewport: [Command("Mine", lambda: chosen.append(viewport.hit.cell))])
    ui.press("7")
    ui.click((2.7, 64.875, 0.5), button="right")
    ui.click("Mine")
    assert chosen == [(2, 64, 0)]


def test_cmd_stands_for_ctrl_on_macos(ui):
    ui.io.config_mac_osx_behaviors = True
    for down in (True, False):
        ui.io.add_key_event(imgui.Key.mod_super, down)
        ui.io.add_key_event(imgui.Key.q, down)
        ui.frame()
    assert ui.shell.closing


def test_a_quick_chord_keeps_its_modifier(ui):
    keyboard = Keyboard()
    keyboard.press(ui.io, "lctrl")
    ui.frame()
    keyboard.press(ui.io, "q")
    keyboard.release(ui.io, "lctrl")
    keyboard.release(ui.io, "q")
    ui.frame(4)
    assert ui.shell.closing
    assert not ui.io.key_ctrl


def test_number_fields_keep_bits_and_drop_nonsense(ui):
    values = {"pos": (0.1 + 0.2, 64.0, 0.0), "count": 3}

    def draw():
        values["pos"] = vector_field("at", values["pos"])[1]
        values["count"] = whole_field("##count", values["count"], 1, 9, 80)[1]

    ui.shell.show(Dialog("Numbers", draw))
    ui.settle()
    ui.click("at.x")
    ui.fill("at.y", "64 + 3/16")
    ui.fill("at.z", "nan")
    ui.fill("count", "1e3")
    assert values == {"pos": (0.1 + 0.2, 64.1875, 0.0), "count": 9}
    assert ui.navigator.cursor.tick == 0


def test_the_file_chooser_browses_and_stays_open_on_an_error(ui, tmp_path):
    (tmp_path / "场景").mkdir()
    for name in ("good.TOML", "bad.toml", "notes.txt"):
        (tmp_path / "场景" / name).touch()
    opened = []

    def chosen(path):
        if path.stem == "bad":
            raise SceneError("It is no good.")
        opened.append(path)

    choose_file(ui.state, "Pick", [".toml"], chosen)
    ui.settle()
    ui.fill("folder", tmp_path)
    ui.click("场景", count=2)
    assert not ui.shows("notes.txt")
    ui.click("bad.toml", count=2)
    assert ui.shows("It is no good.")
    ui.click("good.TOML")
    ui.click("Open")
    assert (opened, ui.shell.dialogs) == ([tmp_path / "场景" / "good.TOML"], [])


def test_a_shortcut_works_while_typing_and_sees_what_was_typed(ui):
    value, seen = [1], []

    def draw():
        value[0] = whole_field("##count", value[0], 0, 99, 80)[1]

    def commands(_):
        return [Command(keys, lambda: seen.append(value[0]), shortcut=keys) for keys in ("Ctrl+9", "Ctrl+A", "9")]

    plug(ui, panels=lambda _: [Panel("form", "Form", draw, "floating", True, (200, 100))], commands=commands)
    ui.frame(3)
    ui.click("count")
    ui.press("Ctrl+A", "9")
    ui.type("42")
    assert not seen
    ui.press("Ctrl+9")
    assert seen == [42]


def test_a_pointer_left_lying_describes_nothing_once_keys_move_on(ui):
    ui.hover((2.7, 64.875, 0.5))
    assert ui.shows("Collision boxes:")
    ui.press(".")
    ui.frame(4, seconds=0.2)
    assert not ui.shows("Collision boxes:")
