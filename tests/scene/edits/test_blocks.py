import copy
import random

import pytest

from sandbox.physics.core.block_state import AIR, block_state
from sandbox.physics.core.block_types import block_names
from sandbox.physics.core.geometry import DIRECTION_BY_NAME, DIRECTIONS
from sandbox.scene import SceneError, load
from sandbox.scene.edits.block_edits import block_keys, change_block, main_cell, place_blocks, remove_blocks, with_state
from sandbox.scene.edits.boxes import fill_box, move_box, scene_moved
from sandbox.scene.edits.cell_box import Region, offset_cell
from sandbox.scene.edits.orientation import Placing, oriented, turned
from sandbox.scene.schema.names import read_pattern
from tests.support.builds import STONE, litematic, region, save

FLOOR = {"from": [0, 0, 0], "to": [4, 0, 4], "state": "stone"}
HERE = (2, 1, 2)


def state(text):
    return read_pattern(text, ()).state


def edited(scene, edit, *arguments, **options):
    before = copy.deepcopy(scene.data)
    data = edit(scene, *arguments, **options)
    assert scene.data == before
    return scene.with_data(data)


def above_the_floor(scene):
    return {cell: block.short for cell, block in scene.setup.blocks.blocks() if cell[1] > 0}


def with_blocks(*entries):
    return load({"blocks": [FLOOR, *({"pos": list(cell), "state": text} for cell, text in entries)]})


@pytest.fixture
def schematic(tmp_path):
    """A 4 × 2 × 4 slab of stone."""
    return load(save(tmp_path / "slab.litematic", litematic(region(STONE, [1] * 32, (4, 2, 4)))))


def test_placing_and_removing_leaves_no_trace():
    scene = with_blocks()
    placed = edited(scene, place_blocks, [HERE], {"state": "chest"})
    assert placed.data["blocks"] == [FLOOR, {"pos": [2, 1, 2], "state": "chest"}]
    assert edited(placed, remove_blocks, [HERE]).data == scene.data


def test_a_hole_that_is_filled_again_leaves_no_trace():
    holed = edited(with_blocks(), remove_blocks, [(2, 0, 2)])
    assert holed.data["blocks"] == [FLOOR, {"pos": [2, 0, 2], "state": "air"}]
    assert edited(holed, place_blocks, [(2, 0, 2)], {"state": "stone"}).data["blocks"] == [FLOOR]


def test_removing_an_edge_shrinks_the_box_and_a_row_of_clicks_becomes_one():
    scene = edited(with_blocks(), remove_blocks, list(Region((4, 0, 0), (4, 0, 4)).cells()))
    assert scene.data["blocks"] == [FLOOR | {"to": [3, 0, 4]}]
    for z in range(5):
        scene = edited(scene, place_blocks, [(4, 0, z)], {"state": "stone"})
    assert scene.data["blocks"] == [FLOOR]


def test_a_changed_block_keeps_its_place_in_the_list():
    scene = with_blocks(((0, 1, 0), "hopper"), ((1, 1, 0), "hopper"))
    changed = edited(scene, change_block, (0, 1, 0), {"state": "hopper[facing=east]"})
    assert changed.setup.hoppers == scene.setup.hoppers
    assert len(changed.data["blocks"]) == 3


def test_a_piston_gains_turns_and_loses_its_head():
    scene = edited(with_blocks((HERE, "sticky_piston")), change_block, HERE, {"state": "sticky_piston[extended=true]"})
    assert above_the_floor(scene)[2, 1, 1] == "piston_head[type=sticky]"
    assert main_cell(scene.setup.blocks, (2, 1, 1)) == HERE
    scene = edited(scene, change_block, HERE, {"state": "piston[extended=true,facing=east]"})
    assert above_the_floor(scene) == {HERE: "piston[extended=true,facing=east]", (3, 1, 2): "piston_head[facing=east]"}
    assert above_the_floor(edited(scene, remove_blocks, [(3, 1, 2)])) == {HERE: "piston[facing=east]"}
    assert above_the_floor(edited(scene, remove_blocks, [HERE])) == {}
    assert above_the_floor(edited(scene, remove_blocks, [(3, 1, 2), HERE])) == {}


@pytest.mark.parametrize(
    ("text", "other", "other_text"),
    [
        ("oak_door", (2, 2, 2), "oak_door[half=upper]"),
        ("red_bed[facing=west]", (1, 1, 2), "red_bed[facing=west,part=head]"),
        ("sunflower", (2, 2, 2), "sunflower[half=upper]"),
    ],
)
def test_both_halves_come_and_go_together(text, other, other_text):
    scene = edited(with_blocks(), place_blocks, [HERE], {"state": text})
    assert above_the_floor(scene) == {HERE: text, other: other_text}
    assert edited(scene, remove_blocks, [other]).data["blocks"] == [FLOOR]


def test_a_second_half_never_overwrites_a_block():
    scene = with_blocks((HERE, "piston"), ((2, 1, 1), "chest"))
    with pytest.raises(SceneError, match="no room: chest"):
        change_block(scene, HERE, {"state": "piston[extended=true]"})
    with pytest.raises(SceneError, match="no room: piston"):
        place_blocks(scene, [(1, 1, 2)], {"state": "red_bed[facing=east]"})


def test_a_rectangle_goes_round_what_is_there():
    scene = edited(with_blocks((HERE, "chest")), place_blocks, Region((1, 1, 1), (3, 1, 3)).cells(), {"state": "glass"})
    assert sorted(above_the_floor(scene).values()) == ["chest"] + ["glass"] * 8


@pytest.mark.parametrize("version", ["1.8.9", "1.21"])
def test_neighbours_join_and_part(version):
    scene = edited(
        with_blocks((HERE, "oak_fence")).with_version(version), place_blocks, [(3, 1, 2)], {"state": "oak_fence"}
    )
    assert above_the_floor(scene) == {HERE: "oak_fence[east=true]", (3, 1, 2): "oak_fence[west=true]"}
    assert above_the_floor(edited(scene, remove_blocks, [(3, 1, 2)])) == {HERE: "oak_fence"}
    dust = edited(with_blocks(), place_blocks, [HERE, (3, 1, 2)], {"state": "redstone_wire"})
    assert set(above_the_floor(dust).values()) == {"redstone_wire[east=side,west=side]"}


def test_a_shape_given_by_hand_outlives_an_edit_nearby():
    scene = edited(with_blocks((HERE, "oak_fence[north=true]")), place_blocks, [(3, 1, 3)], {"state": "stone"})
    assert above_the_floor(scene)[HERE] == "oak_fence[north=true]"


def test_a_block_keeps_the_items_and_output_that_it_can_hold():
    items = [{"slot": 1, "item": "tnt", "count": 3}, {"slot": 20, "item": "sand", "count": 1}]
    keys = block_keys(load({"blocks": [{"pos": [0, 0, 0], "state": "chest", "items": items}]}), (0, 0, 0))
    assert with_state(keys, state("chest[facing=east]"))["items"] == items
    assert with_state(keys, state("hopper"))["items"] == items[:1]
    assert with_state({"state": "comparator", "output": 7}, state("repeater")) == {"state": "repeater"}


def test_a_scheduled_tick_goes_only_with_its_block():
    pending = [{"pos": list(HERE), "block": "repeater"}]
    scene = load(with_blocks((HERE, "repeater")).data | {"pending_ticks": pending})
    assert change_block(scene, HERE, {"state": "repeater[delay=2]"})["pending_ticks"] == pending
    assert "pending_ticks" not in remove_blocks(scene, [HERE])


def test_a_schematic_is_overridden_and_not_copied(schematic):
    holed = edited(schematic, remove_blocks, [(1, 1, 1)])
    assert holed.data == schematic.data | {"blocks": [{"pos": [1, 1, 1], "state": "air"}]}
    assert edited(holed, place_blocks, [(1, 1, 1)], {"state": "stone"}).data == schematic.data


def test_a_moved_box_takes_its_items_entities_and_actions():
    chest = {"pos": [1, 1, 1], "state": "chest", "items": [{"slot": 0, "item": "tnt", "count": 2}]}
    scene = load(
        {
            "blocks": [chest, {"pos": [2, 1, 1], "state": "piston"}],
            "entities": [
                {"id": "a", "type": "tnt", "pos": [1.5, 2, 1.5]},
                {"id": "b", "type": "tnt", "pos": [9, 2, 9]},
            ],
            "actions": [{"tick": 1, "do": "extend", "pos": [2, 1, 1]}],
        }
    )
    box = Region((1, 1, 1), (2, 2, 1))
    moved = edited(scene, move_box, box, (1, 0, 0)).data
    assert moved["blocks"] == [{"pos": [3, 1, 1], "state": "piston"}, chest | {"pos": [2, 1, 1]}]
    assert [entity["pos"] for entity in moved["entities"]] == [[2.5, 2, 1.5], [9, 2, 9]]
    assert moved["actions"] == [{"tick": 1, "do": "extend", "pos": [3, 1, 1]}]
    copied = edited(scene, move_box, box, (0, 0, 5), copy=True)
    assert list(copied.kinds) == ["a", "b", "a_2"]
    assert [action["pos"] for action in copied.data["actions"]] == [[2, 1, 1], [2, 1, 6]]
    assert set(copied.setup.containers) == {(1, 1, 1), (1, 1, 6)}
    assert move_box(scene, box, (1, 0, 0), entities=False)["entities"] == scene.data["entities"]


@pytest.mark.parametrize("seed", range(6))
def test_random_edits_agree_with_a_plain_dict(seed, schematic):
    rng, scene = random.Random(seed), schematic if seed % 2 else load({})
    model = dict(scene.setup.blocks.blocks())

    def cell():
        return tuple(rng.randint(-1, 4) for _ in range(3))

    for _ in range(120):
        box, block = Region.between(cell(), cell()), block_state(rng.choice(["stone", "glass", "chest", "air"]))
        choice, spot = rng.random(), cell()
        if choice < 0.3:
            scene = edited(scene, fill_box, box, {"state": block.name})
            model |= dict.fromkeys(box.cells(), block)
        elif choice < 0.45:
            offset, copying = tuple(rng.randint(-2, 2) for _ in range(3)), rng.random() < 0.5
            scene = edited(scene, move_box, box, offset, copying)
            carried = {offset_cell(each, offset): model.get(each, AIR) for each in box.cells()}
            model |= ({} if copying else dict.fromkeys(box.cells(), AIR)) | carried
        elif choice < 0.7:
            scene, model[spot] = edited(scene, remove_blocks, [spot]), AIR
        else:
            scene, model[spot] = edited(scene, change_block, spot, {"state": block.name}), block
        assert dict(scene.setup.blocks.blocks()) == {where: what for where, what in model.items() if what is not AIR}
    cleared = fill_box(scene, Region((-9, -9, -9), (9, 9, 9)), {"state": "air"})
    assert len(cleared.get("blocks", [])) == seed % 2


@pytest.mark.parametrize(
    ("name", "face", "upper", "pitch", "expected"),
    [
        ("piston", "up", False, 20, "piston[facing=west]"),
        ("piston", "up", False, 80, "piston[facing=up]"),
        ("observer", "up", False, 20, "observer[facing=east]"),
        ("repeater", "up", False, 80, "repeater[facing=west]"),
        ("hopper", "south", False, 20, "hopper[facing=north]"),
        ("hopper", "up", False, 20, "hopper[facing=down]"),
        ("redstone_torch", "south", False, 20, "redstone_wall_torch[facing=south]"),
        ("lever", "up", False, 20, "lever[face=floor,facing=east]"),
        ("ladder", "south", False, 20, "ladder[facing=south]"),
        ("oak_stairs", "west", True, 20, "oak_stairs[facing=east,half=top]"),
        ("oak_slab", "down", False, 20, "oak_slab[type=top]"),
        ("oak_log", "west", False, 20, "oak_log[axis=x]"),
        ("rail", "up", False, 20, "rail[shape=east_west]"),
    ],
)
def test_facing_for_a_camera_that_looks_east(name, face, upper, pitch, expected):
    assert oriented(state(name), Placing(DIRECTION_BY_NAME[face], upper, 275.0, pitch)) is state(expected)


def test_every_block_can_be_placed_on_every_face_and_turns_full_circle():
    assert turned(state("piston[facing=west]")) is state("piston[facing=up]")
    assert turned(state("chest[facing=west]")) is state("chest[facing=north]")
    for name in block_names():
        for face in DIRECTIONS:
            block = oriented(block_state(name), Placing(face, True, 30.0, 20.0))
            assert block.name.replace("wall_", "") == name.replace("wall_", "")
            assert turned(turned(block), -1) is block


def test_a_moved_scene_takes_its_lazy_chunks_along():
    scene = load({"blocks": [FLOOR], "chunks": [{"from": [0, 0], "to": [1, 0], "level": "lazy"}]})
    assert scene_moved(scene, (32, 5, -16))["chunks"] == [{"from": [2, -1], "to": [3, -1], "level": "lazy"}]
