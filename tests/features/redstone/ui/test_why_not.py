import pytest

import sandbox
from sandbox.analysis.timeline import Cursor
from sandbox.features.redstone.ui import PartsView
from sandbox.ui.panels.step_tree import StepsPanel
from tests.features.redstone.test_why import DUST, line
from tests.support.driver import Driver
from tests.support.worlds import block, entity

STAND = entity("armor_stand", (4.5, 65, 0.5))


def test_y_on_an_entity_leads_through_the_silent_piston_to_the_gap():
    with Driver(line(DUST, "air", DUST, entities=[STAND])) as ui:
        ui.navigator.select("e")
        ui.press("Y")
        assert ui.shows("never fires") and ui.shows("There is a gap at (2, 64, 0)")
        ui.click("suspect (4, 64, 0)")
        assert ui.shows("has not acted by tick 20") and ui.navigator.selection == (2, 64, 0)
        ui.click("All pistons")
        assert ui.shows("never fires") and not ui.shows("has not acted")


@pytest.mark.parametrize(
    ("middle", "more", "button"),
    [
        ("air", [], "Try dust there"),
        ("repeater[facing=east]", [], "Try turning the repeater"),
        ("comparator[facing=north]", [], "Try turning the comparator"),
        (DUST, [block((4, 65, 0), "slime_block"), block((5, 65, 0), "slime_block"), block((4, 66, 0), "obsidian")],
         "Try without the obsidian"),
    ],
)  # fmt: skip
def test_a_remedy_is_one_click_and_the_list_follows_edits(middle, more, button):
    stand = entity("armor_stand", (5.5, 66, 0.5)) if more else STAND
    with Driver(line(DUST, middle, DUST, more=more, entities=[stand])) as ui:
        ui.press("Y")
        ui.click(button)
        ui.settle()
        assert ui.shows("pushes it in tick") and not ui.shows("never fires")
        ui.press("Ctrl+Z")
        ui.settle()
        assert ui.shows("never fires")


def test_no_remedy_is_offered_for_a_block_that_came_during_the_run():
    swap = {"tick": 1, "do": "set_block", "pos": [2, 64, 0], "state": "repeater[facing=east]"}
    scene = line(DUST, DUST, DUST, entities=[STAND])
    with Driver(scene | {"actions": [swap, scene["actions"][0] | {"tick": 3}]}) as ui:
        ui.press("Y")
        assert ui.shows("faces the wrong way") and not ui.shows("Try turning")


def test_a_blocked_piston_counts_for_what_it_was_meant_to_reach():
    slime = [block((2, 65, 0), "slime_block"), block((3, 65, 0), "slime_block"), block((2, 66, 0), "obsidian")]
    with Driver(line(DUST, more=slime, entities=[entity("armor_stand", (3.5, 66, 0.5))])) as ui:
        ui.press("Y")
        assert ui.shows("The obsidian at (2, 66, 0) is in the way")


def test_the_inspector_says_where_power_comes_from():
    with Driver(line(DUST), size=(1280, 900)) as ui:
        ui.navigator.select((2, 64, 0))
        ui.settle()
        assert ui.shows("Not powered")
        ui.navigator.go_to(Cursor(5))
        ui.settle()
        assert ui.shows("15 from the redstone_wire at (1, 64, 0)")


def test_only_the_blocks_that_take_part_are_solid():
    lamp = [block((9, 64, 2), "redstone_lamp"), block((8, 64, 2), "lever[face=floor]")]
    with Driver(line(DUST, DUST, DUST, more=lamp, entities=[STAND])) as ui:
        ui.navigator.select("e")
        ui.press("H")
        shown = ui.state.features.get(PartsView).decorate(ui.director.moment()).view.blocks
        assert sorted(cell for cell, _ in shown.blocks()) == [(x, 64, 0) for x in range(5)]
        ui.press("H")
        assert (
            ui.state.features.get(PartsView).decorate(ui.director.moment()).view.blocks.get(9, 64, 2).name
            == "redstone_lamp"
        )


def test_a_bystander_that_lands_marks_no_tick():
    litter = entity("item", (9.5, 66, 2.5)) | {"id": "litter"}
    with Driver(sandbox.load(line(DUST, actions=[], entities=[STAND, litter])).data) as ui:
        events = ui.session.timeline.history.events
        ui.navigator.select("e")
        assert [event for event in events if event.subject == "litter"]
        assert {event.subject for event in StepsPanel(ui.state)._telling(events)} <= {"e"}


@pytest.mark.parametrize("by_action", [False, True])
def test_a_blocked_piston_has_one_mark_on_the_timeline_which_leads_to_its_step(by_action):
    scene = line(DUST, DUST, more=[block((3, 65, 0), "obsidian")])
    if by_action:
        scene["actions"] = [{"tick": 1, "do": "extend", "pos": [3, 64, 0]}]
    with Driver(scene) as ui:
        (event,) = ui.session.timeline.history.events_of[3, 64, 0]
        assert event.kind == "blocked"
        ui.click(f"(3, 64, 0) blocked {event.tick}")
        assert ui.navigator.node.kind == "stroke_refused" and ui.shows("is in the way")
        ui.press("Y")
        assert ui.shows("has not acted")


def test_a_piston_that_moves_is_never_marked_as_blocked():
    with Driver(line(DUST, DUST, more=[block((3, 65, 0), "slime_block")])) as ui:
        assert [event.kind for event in ui.session.timeline.history.events] == ["extend"]
