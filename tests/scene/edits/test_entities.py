import pytest

from sandbox import Simulation
from sandbox.analysis.checks import check
from sandbox.physics.core.geometry import EAST, UP, WEST, Vec3
from sandbox.scene import load
from sandbox.scene.edits import action_edits
from sandbox.scene.edits.entity_edits import change_origin, copy_of, free_id, origin_of, reorder_entity
from sandbox.scene.edits.pins import pin_state
from sandbox.scene.edits.positions import against, face_snap, moved_entry, specimen
from sandbox.scene.edits.references import with_ids_replaced
from tests.support.builds import STONE, litematic, region, save

FLOOR = {"from": [-9, 63, -9], "to": [9, 63, 9], "state": "stone"}
PLAYER = {"id": "alex", "type": "player", "pos": [0.5, 64, 0.5]}
THROW = {"tick": 3, "do": "throw", "id": "alex", "type": "ender_pearl", "as": "pearl"}


@pytest.fixture
def scene():
    return load(
        {
            "camera": {"follow": "pearl"},
            "blocks": [FLOOR, {"pos": [2, 64, 0], "state": "chest", "items": [{"item": "tnt", "count": 5}]}],
            "entities": [PLAYER, {"id": "ball", "type": "snowball", "pos": [5, 70, 5], "owner": "alex"}],
            "actions": [THROW, {"tick": 5, "do": "set", "id": "pearl", "no_gravity": True}],
            "expect": [{"tick": 4, "id": "pearl", "on_ground": False}, {"tick": 1, "id": "ball", "on_ground": False}],
            "meta": {"id": "alex"},
        }
    )


def test_a_new_id_reaches_every_mention(scene):
    renamed = scene.with_data(change_origin(scene, origin_of(scene, "alex"), PLAYER | {"id": "steve"}))
    assert renamed.data["entities"][1]["owner"] == renamed.data["actions"][0]["id"] == "steve"
    assert renamed.data["meta"] == {"id": "alex"}
    data = action_edits.change_action(scene, 0, THROW | {"as": "gem"})
    assert data["camera"]["follow"] == data["actions"][1]["id"] == data["expect"][0]["id"] == "gem"


def test_a_new_id_reaches_placeholders_but_not_words(scene):
    def stop(name):
        caption = {"zh": f"alex.pos {{{name}.pos.x - ball.pos.x@1.8.9:.2f}} {{{{alex.x}}}} {{step.alex.y}}"}
        return {"caption": caption, "readout": [f"{name}.vel", {"label": "alex.vel", "value": f"abs({name}.vel.y)"}]}

    scene = scene.with_data(scene.data | {"stops": [stop("alex")]})
    renamed = scene.with_data(change_origin(scene, origin_of(scene, "alex"), PLAYER | {"id": "my steve"}))
    assert renamed.data["stops"] == [stop("'my steve'")]


def test_deleting_a_thrower_deletes_all_about_its_pearl(scene):
    left = scene.with_data(change_origin(scene, origin_of(scene, "alex"), None)).data
    assert left["entities"] == [{"id": "ball", "type": "snowball", "pos": [5, 70, 5]}]
    assert "actions" not in left and "follow" not in left["camera"]
    assert [row["id"] for row in left["expect"]] == ["ball"]


def test_mentions_follow_a_change_in_the_number_of_copies():
    spawn = {"tick": 1, "do": "spawn", "id": "tnt", "type": "tnt", "pos": [0, 0, 0]}
    scene = load({"actions": [spawn, {"tick": 2, "do": "set", "id": "tnt", "fuse": 1}]})
    more = scene.with_data(action_edits.change_action(scene, 0, spawn | {"copies": 3}))
    assert [row["id"] for row in more.data["actions"]] == ["tnt", "tnt1"]
    assert action_edits.change_action(more, 0, spawn) == scene.data


def test_copies_get_free_ids(scene):
    assert copy_of(scene, THROW) == THROW | {"as": "pearl_2"}
    assert free_id({"pearl", "pearl_2"}, "pearl_2") == "pearl_3"
    assert free_id({"tnt2"}, "tnt", copies=3) == "tnt_2"


def test_a_schematic_is_written_out_only_when_its_own_entity_changes(tmp_path):
    entities = 'Entities:[{id:"minecraft:armor_stand",Pos:[0.5d,1d,0.5d]}]'
    path = save(tmp_path / "a.litematic", litematic(region(STONE, [1], (1, 1, 1), extra=entities)))
    scene = load(path)
    scene = scene.with_data(scene.data | {"entities": [PLAYER]})
    assert "include" in change_origin(scene, origin_of(scene, "alex"), PLAYER | {"yaw": 5})
    swapped = scene.with_data(reorder_entity(scene, 1, 0))
    assert list(swapped.kinds) == list(scene.kinds)[::-1]
    assert "include" not in swapped.data and not swapped.setup.blocks.differences(scene.setup.blocks)


def test_actions_stay_in_tick_order_and_lengthen_the_run(scene):
    stroke = {"tick": 4, "do": "extend", "pos": [0, 0, 0]}
    added = scene.with_data(action_edits.add_action(scene, stroke))
    assert [row["tick"] for row in added.data["actions"]] == [3, 4, 5]
    assert added.ticks == 6
    later = added.with_data(action_edits.change_action(added, 1, stroke | {"tick": 5}))
    assert [row["do"] for row in later.data["actions"]] == ["throw", "set", "extend"]
    assert (action_edits.neighbour_in_tick(later, 2, -1), action_edits.neighbour_in_tick(later, 1, -1)) == (1, None)
    reordered = action_edits.reorder_action(later, 2, 0)["actions"]
    assert [(row["tick"], row["do"]) for row in reordered] == [(3, "extend"), (3, "throw"), (5, "set")]


def test_aiming_turns_a_thrower_that_does_more_only_for_that_throw(scene):
    assert action_edits.aim_throw(scene, 0, 10.0, -5.5)["entities"][0] == PLAYER | {"yaw": 10, "pitch": -5.5}
    busy = scene.with_data(action_edits.add_action(scene, THROW | {"tick": 9, "as": "second"}))
    aimed = busy.with_data(action_edits.aim_throw(busy, 2, 10.0, 0.0))
    again = action_edits.aim_throw(aimed, 3, 20.0, 0.0)
    assert again["entities"] == scene.data["entities"]
    assert again["actions"][2:] == [
        {"tick": 9, "do": "set", "id": "alex", "yaw": 20, "pitch": 0},
        busy.data["actions"][2],
    ]


def test_recorded_input_replaces_what_came_later(scene):
    for tick, keys in [(2, {"jump", "forward"}), (8, ()), (6, {"left"})]:
        scene = scene.with_data(action_edits.record_input(scene, "alex", tick, keys, None))
    held = [(row["tick"], row["keys"]) for row in scene.data["actions"] if row["do"] == "input"]
    assert held == [(2, ["forward", "jump"]), (6, ["left"])]


def test_a_pin_passes_fails_after_a_change_and_never_shortens_the_run(scene):
    scene = scene.with_data({key: value for key, value in scene.data.items() if key != "expect"})
    world = Simulation(scene).run(6).world
    pinned = scene.with_data(pin_state(scene, world, ["pearl", (2, 64, 0)]))
    assert len(pinned.expectations) == 3 and check(pinned) is None
    assert pinned.ticks == scene.ticks
    assert pin_state(pinned, world, ["pearl"]) == pinned.data
    assert check(pinned.with_data(action_edits.aim_throw(pinned, 0, 0.01, 0.0))).subject == "pearl"


def test_a_box_snaps_to_a_face_exactly(scene):
    blocks, rules = scene.setup.blocks, scene.setup.rules
    stand = specimen({"type": "armor_stand"}, rules)
    assert face_snap(blocks, rules, stand, Vec3(1.79, 64.0, 0.5), WEST, 0.05).pos == (1.8125, 64.0, 0.5)
    assert face_snap(blocks, rules, stand, Vec3(1.7, 64.0, 0.5), WEST, 0.05) is None
    assert face_snap(blocks, rules, stand, Vec3(1.79, 64.0, 3.5), WEST, 0.05) is None
    assert face_snap(blocks, rules, stand, Vec3(4.24, 63.5, 0.5), EAST, 0.05) is None  # Inside the floor.
    assert face_snap(blocks, rules, stand, Vec3(2.5, 64.9, 0.5), UP, 0.05).pos.y == 64.875


@pytest.mark.parametrize("plane", [2.0625, -0.1, 29_999_000.1, 1023.9])
def test_rounding_never_leaves_a_box_inside_the_face(scene, plane):
    player = specimen(PLAYER, scene.setup.rules)
    assert 0 <= plane - player.box_at(*against(player, player.pos, WEST, plane))[3] < 1e-8
    assert 0 <= player.box_at(*against(player, player.pos, EAST, plane))[0] - plane < 1e-8


def test_a_living_entity_that_is_set_down_is_already_standing(scene):
    blocks, rules = scene.setup.blocks, scene.setup.rules
    bare = {"id": "alex", "type": "player"}
    player = specimen(bare, rules)
    standing = moved_entry(blocks, rules, player, bare, Vec3(5.0, 64.0, 5.0))
    assert Simulation({"blocks": [FLOOR], "entities": [standing]}).run(1).entities["alex"].on_ground
    assert moved_entry(blocks, rules, player, standing, Vec3(5.0, 66.0, 5.0)) == bare | {"pos": [5, 66, 5]}
    assert moved_entry(blocks, rules, player, PLAYER, Vec3(5.0, 64.0, 5.0)) == PLAYER | {"pos": [5, 64, 5]}


def test_a_new_id_reaches_the_inputs_of_a_sweep():
    vary = {"sam.yaw": "1:3", "sam": {"pos": {"x": "0,1"}}, "samuel.yaw": 1, "seed": "1:9"}
    assert with_ids_replaced({"sweep": {"vary": vary}}, {"sam": "kim"}) == {
        "sweep": {"vary": {"kim.yaw": "1:3", "kim.pos.x": "0,1", "samuel.yaw": 1, "seed": "1:9"}}
    }


def test_a_pin_goes_among_rows_that_have_a_deadline_and_no_tick(scene):
    scene = scene.with_data(scene.data | {"expect": [{"by": 9, "id": "alex", "on_ground": True}]})
    pinned = pin_state(scene, Simulation(scene).run(6).world, ["pearl"])
    assert [row["id"] for row in pinned["expect"]] == ["pearl", "alex"]


def test_removing_a_player_ends_its_duel():
    scene = load({"entities": [PLAYER, PLAYER | {"id": "kai"}], "duel": [{"id": "alex"}, {"id": "kai"}]})
    assert not scene.with_data(change_origin(scene, origin_of(scene, "kai"), None)).setup.controllers
