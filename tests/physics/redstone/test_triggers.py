"""What entities set off, and rails."""

import pytest

from tests.support.circuits import changes, circuit, of_type, put, value
from tests.support.worlds import act, entity

STRING = {
    (-1, 66, 0): "stone", (0, 66, 0): "tripwire_hook[facing=east,attached=true]",
    **{(x, 66, 0): "tripwire[attached=true,east=true,west=true]" for x in (1, 2, 3)},
    (4, 66, 0): "tripwire_hook[facing=west,attached=true]", (5, 66, 0): "stone",
}  # fmt: skip


def hovering(kind, pos, **keys):
    return entity(kind, pos, no_gravity=True, **keys)


@pytest.mark.parametrize(
    ("plate", "kind", "pressed"),
    [("oak", "item", True), ("stone", "item", False), ("stone", "armor_stand", True), ("oak", "bat", False)],
)
def test_who_presses_a_plate(plate, kind, pressed):
    run = circuit({(0, 64, 0): f"{plate}_pressure_plate"}, entities=[entity(kind, (0.5, 64.1, 0.5))], ticks=3)
    assert run.block(0, 64, 0).flag("powered") == pressed


@pytest.mark.parametrize(("version", "pressed"), [("1.18.2", False), ("1.21", True)])
def test_the_plate_box_was_smaller(version, pressed):
    item = entity("item", (1.03, 64.1, 0.5))
    run = circuit({(0, 64, 0): "oak_pressure_plate"}, entities=[item], version=version, ticks=3)
    assert run.block(0, 64, 0).flag("powered") == pressed


@pytest.mark.parametrize("version", ["1.21", "1.21.4", "26.2"])
def test_string_powers_both_hooks_and_looks_again_every_10_ticks(version):
    leave = act(14, "set", id="e", pos=[9, 64, 9])
    run = circuit(STRING, [leave], [hovering("tnt", (2.5, 66, 0.5), vel=[0, 0.001, 0])], version)
    assert changes(run.copy(), 25, (0, 66, 0), "powered") == {1: "true", 21: "false"}
    assert changes(run, 25, (4, 66, 0), "powered") == {1: "true", 21: "false"}


@pytest.mark.parametrize(("version", "trips"), [("1.21", False), ("1.21.4", True)])
def test_a_fast_pearl_trips_string_only_by_its_path(version, trips):
    run = circuit(STRING, entities=[entity("ender_pearl", (2.5, 65.2, 0.5), vel=[0, 1.5, 0])], version=version, ticks=3)
    assert run.block(0, 66, 0).flag("powered") == trips


def test_cutting_string_pulses_the_hooks_and_detaches_the_line():
    run = circuit(STRING, [put(1, (2, 66, 0), "air"), put(15, (2, 66, 0), "tripwire")])
    assert changes(run.copy(), 14, (0, 66, 0), "powered") == {1: "true", 10: "false"}
    assert changes(run, 16, (4, 66, 0), "attached") == {10: "false", 15: "true"}


@pytest.mark.parametrize(
    ("kind", "offset", "seen"), [("arrow", 0.0, {1: "15", 21: "0"}), ("snowball", 0.25, {1: "8", 9: "0"})]
)
def test_a_target_measures_the_hit(kind, offset, seen):
    run = circuit({(0, 66, 0): "target"}, entities=[hovering(kind, (-0.5, 66.5, 0.5 + offset), vel=[1, 0, 0])])
    assert changes(run, 25, (0, 66, 0), "power") == seen


@pytest.mark.parametrize(("button", "held"), [("oak_button", True), ("stone_button", False)])
def test_an_arrow_holds_a_wooden_button(button, held):
    blocks = {(1, 66, 0): "stone", (0, 66, 0): f"{button}[face=wall,facing=west]"}
    run = circuit(blocks, entities=[hovering("arrow", (-0.5, 66.5, 0.5), vel=[1, 0, 0])], ticks=70)
    assert run.block(0, 66, 0).flag("powered") == held


def test_a_wind_charge_works_levers_and_wooden_doors():
    blocks = {
        (0, 64, 0): "lever[face=floor]", (1, 64, 0): "oak_trapdoor", (0, 64, 1): "iron_trapdoor",
        (1, 64, 1): "candle[lit=true]",
    }  # fmt: skip
    charge = entity("wind_charge", (0.9, 65, 0.9), vel=[0, -1.5, 0], acceleration_power=0)
    for cell, name, wanted in zip(
        blocks, ("powered", "open", "open", "lit"), ("true", "true", "false", "false"), strict=True
    ):
        assert value(circuit({cell: blocks[cell]}, entities=[charge], ticks=2), cell, name) == wanted


def test_power_lights_tnt_at_once():
    run = circuit({(0, 64, 0): "tnt"}, [put(1, (1, 64, 0))], ticks=1)
    assert run.block(0, 64, 0).is_air
    assert [tnt.fuse for tnt in of_type(run, "tnt")] == [79]


def test_a_door_opens_through_either_half_and_a_gate_by_hand():
    blocks = {(0, 64, 0): "iron_door", (0, 65, 0): "iron_door[half=upper]", (5, 64, 0): "oak_fence_gate"}
    run = circuit(blocks, [put(1, (0, 66, 0)), act(1, "use", (5, 64, 0))], ticks=1)
    assert [value(run, cell, "open") for cell in blocks] == ["true"] * 3
    assert value(run, (5, 64, 0), "powered") == "false"


def test_a_placed_rail_curves_and_its_neighbours_turn_to_meet_it():
    run = circuit({(1, 64, 0): "rail", (0, 64, 1): "rail[shape=east_west]"}, [put(1, (0, 64, 0), "rail")], ticks=1)
    shapes = [value(run, cell, "shape") for cell in [(0, 64, 0), (1, 64, 0), (0, 64, 1)]]
    assert shapes == ["south_east", "east_west", "north_south"]


def test_a_rail_slopes_up_and_breaks_without_its_high_support():
    blocks = {(1, 64, 0): "stone", (1, 65, 0): "rail"}
    run = circuit(blocks, [put(1, (0, 64, 0), "rail"), put(2, (1, 64, 0), "air")])
    assert changes(run, 2, (0, 64, 0), "shape") == {1: "ascending_east", 2: None}


def test_power_switches_a_junction():
    blocks = {
        (0, 64, 0): "rail[shape=south_east]", (1, 64, 0): "rail[shape=east_west]", (-1, 64, 0): "rail[shape=east_west]",
        (0, 64, 1): "rail", (0, 64, -1): "lever[face=floor]",
    }  # fmt: skip
    run = circuit(blocks, [act(1, "use", (0, 64, -1)), act(3, "use", (0, 64, -1))])
    assert changes(run, 4, (0, 64, 0), "shape") == {1: "south_west", 3: "south_east"}


def test_power_passes_up_a_slope_but_not_into_another_kind_of_rail():
    blocks = {
        (0, 64, 0): "powered_rail[shape=ascending_east]", (1, 64, 0): "glass", (2, 64, 0): "glass",
        (1, 65, 0): "powered_rail[shape=east_west]", (2, 65, 0): "activator_rail[shape=east_west]",
    }  # fmt: skip
    run = circuit(blocks, [put(1, (-1, 64, 0))], ticks=1)
    assert [value(run, (x, 65, 0), "powered") for x in (1, 2)] == ["true", "false"]
