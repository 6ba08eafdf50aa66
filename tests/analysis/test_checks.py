import math
import tomllib

import pytest

import sandbox
from tests.support.sample_scenes import PISTON_CHEST

SCENE = tomllib.loads(PISTON_CHEST)
STAND = {"tick": 2, "id": "stand"}
HOPPERS = {
    "ticks": 1,
    "blocks": [
        {"pos": [0, 1, 0], "state": "hopper", "items": [{"slot": 0, "item": "stone", "count": 1}]},
        {"pos": [0, 0, 0], "state": "chest"},
    ],
}


def first_difference(*rows, scene=SCENE, **keys):
    return str(sandbox.check(scene | {"expect": list(rows)} | keys) or "")


@pytest.mark.parametrize(
    "row",
    [
        STAND | {"pos": [None, 64, math.nan], "vel": [-0.0, None, 0], "health": 20, "type": "armor_stand"},
        STAND | {"pos": [1.3, 64, 0.5], "tolerance": 0.031},
        STAND | {"supporting_block": "none", "on_ground": False, "removed": False},
        {"tick": 0, "block": [0, 64, 0], "state": "piston[extended=true]"},
        {"tick": 0, "container": [2, 64, 0], "slot": 3, "item": None, "count": 0},
    ],
)
def test_rows_that_hold(row):
    assert first_difference(row) == ""


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (STAND | {"pos": [1.3, 64, 0.5]}, "expected 1.3 (off by -0.03, tolerance 0)"),
        (STAND | {"pos": [None, math.nextafter(64, 65), None]}, "tick 2, stand: pos.y is 64.0"),
        (STAND | {"on_ground": True, "tolerance": 5}, "on_ground is false, expected true"),
        (STAND | {"supporting_block": [1, 63, 0]}, "supporting_block is null"),
        (STAND | {"type": "pig"}, 'expected "minecraft:pig"'),
        (STAND | {"fuse": 3}, "has no field fuse"),
        (STAND | {"removed": True}, "still there"),
        (STAND | {"tick": 50, "health": 1}, "tick 50"),
        ({"tick": 0, "block": [0, 64, 0], "state": "piston[facing=up]"}, "expected minecraft:piston[facing=up]"),
        ({"tick": 0, "container": [2, 64, 0], "slot": 3, "item": "stone"}, 'slot 3 item is null, expected "stone"'),
    ],
)
def test_rows_that_fail(row, message):
    assert message in first_difference(row)


def test_a_rows_tolerance_replaces_the_scenes_even_when_it_is_zero():
    row = STAND | {"pos": [1.3, None, None]}
    assert first_difference(row, tolerance=1) == ""
    assert "pos.x" in first_difference(row | {"tolerance": 0}, tolerance=1)


def test_the_earliest_difference_is_named():
    assert first_difference(STAND | {"health": 1}, STAND | {"tick": 1, "health": 1}).startswith("tick 1,")


def test_every_change_of_a_block_needs_a_row():
    scene = {"ticks": 3, "actions": [{"tick": 2, "do": "set_block", "pos": [0, 0, 0], "state": "stone"}]}
    row = {"tick": 2, "block": [0, 0, 0], "state": "stone"}
    assert first_difference(row, scene=scene, expect_all_blocks=True) == ""
    assert first_difference(row | {"tick": 3}, scene=scene) == ""
    assert "tick 2, (0, 0, 0): the block became" in first_difference(
        row | {"tick": 3}, scene=scene, expect_all_blocks=True
    )


def test_every_change_of_a_slot_needs_a_row():
    arrived = {"tick": 1, "container": [0, 0, 0], "slot": 0, "item": "stone", "count": 1}
    left = {"tick": 1, "container": [0, 1, 0], "slot": 0, "item": "none"}
    assert first_difference(arrived, left, scene=HOPPERS, expect_all_blocks=True) == ""
    assert "(0, 1, 0): slot 0 became" in first_difference(arrived, scene=HOPPERS, expect_all_blocks=True)
