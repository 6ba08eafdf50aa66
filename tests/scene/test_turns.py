import itertools
import random

import pytest

import sandbox
from sandbox.cli import main
from sandbox.features.game.pasted_text import parse_paste
from sandbox.features.game.pasting import paste_into
from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.block_types import find_block_type
from sandbox.physics.core.geometry import shifted
from sandbox.scene.build.turns import Turn
from sandbox.scene.edits.boxes import turn_box
from sandbox.scene.edits.cell_box import Region

TURNS = [Turn(quarters, mirror, (3, 1, -7)) for quarters in range(4) for mirror in ("", "x", "z")]
KINDS = (
    "oak_stairs oak_door rail redstone_wire cobblestone_wall oak_sign chest crafter oak_log lever piston oak_trapdoor"
)


def some_states():
    chance = random.Random(3)
    for name, _ in itertools.product(KINDS.split(), range(12)):
        yield block_state(
            name, {key: chance.choice(values) for key, values in find_block_type(name).properties.items()}
        )


@pytest.mark.parametrize("turn", TURNS)
def test_a_turned_state_has_the_turned_shape_and_turns_back(turn):
    def filled(state, cell, move):
        boxes = [shifted(piece, *cell) for piece in state.shape.pieces]
        points = (move([(n + 0.5) / 8 for n in at]) for at in itertools.product(range(8), repeat=3))
        return [any(all(box[a] < point[a] < box[a + 3] for a in range(3)) for box in boxes) for point in points]

    for index, state in enumerate(some_states()):
        assert turn.undone().state(turn.state(state)) is state
        if index % 3 == 0 and state.name in ("oak_stairs", "oak_door", "oak_trapdoor", "piston"):
            assert filled(state, (0, 0, 0), list) == filled(turn.state(state), turn.cell((0, 0, 0)), turn.point), state
    assert turn.undone().cell(turn.cell((5, -2, 9))) == (5, -2, 9)


def test_rails_dust_and_signs():
    def right(name, **keys):
        return Turn(1).state(block_state(name, keys)).short

    assert right("rail", shape="north_east") == "rail[shape=south_east]"
    assert right("rail", shape="ascending_west") == "rail[shape=ascending_north]"
    assert right("redstone_wire", north="up") == "redstone_wire[east=up]"
    assert right("oak_sign", rotation="13") == "oak_sign[rotation=1]"


@pytest.mark.parametrize("turn", TURNS[1::3] + TURNS[3:4])
def test_a_turned_corrector_aligns_the_pearl_at_the_turned_place(turn):
    scene = sandbox.load("self-triggering-corrector")
    turned = scene.with_data(turn_box(scene, Region((-20, 50, -20), (20, 110, 20)), turn))
    here, there = (sandbox.Simulation(each).run(12).entities["pearl"].pos for each in (scene, turned))
    assert there == pytest.approx(turn.point(here), abs=1e-9)


def test_an_import_turns_within_its_corner_and_is_cropped_in_the_world(tmp_path):
    build = {
        "blocks": [
            {"pos": [0, 0, 0], "state": "piston"},
            {"pos": [4, 0, 1], "state": "chest", "items": [{"item": "tnt"}]},
        ]
    }
    path = tmp_path / "build.json"
    path.write_text(
        str(build | {"entities": [{"id": "a", "type": "armor_stand", "pos": [2.5, 0, 0.25]}]}).replace("'", '"')
    )
    assert main(["export", str(path), "-o", str(tmp_path / "build.litematic")]) == 0
    entry = {"file": str(tmp_path / "build.litematic"), "origin": [10, 64, 20], "rotate": 90}
    setup = sandbox.load({"include": [entry]}).setup
    assert {cell: state.short for cell, state in setup.blocks.blocks()} == {
        (11, 64, 20): "piston[facing=east]",
        (10, 64, 24): "chest[facing=east]",
    }
    assert list(setup.containers) == [(10, 64, 24)] and (setup.entities[0]["pos"], setup.entities[0]["yaw"]) == (
        (11.75, 64, 22.5),
        90,
    )
    cropped = sandbox.load({"include": [entry | {"crop": {"from": [10, 64, 23], "to": [11, 64, 30]}}]})
    assert [cell for cell, _ in cropped.setup.blocks.blocks()] == [(10, 64, 24)]


def pasted(text):
    scene = sandbox.load({})
    return scene.with_data(paste_into(scene, parse_paste(text)).data)


@pytest.mark.parametrize(
    ("more", "counts"),
    [
        ("", {"stone": 27}),
        ("/fill 0 0 0 2 2 2 minecraft:glass hollow", {"glass": 26}),
        ("/fill 2 2 2 0 0 0 glass outline", {"glass": 26, "stone": 1}),
        ("/fill 0 0 0 2 3 2 glass keep", {"glass": 9, "stone": 27}),
        ("/fill 0 2 0 2 3 2 glass replace minecraft:stone", {"glass": 9, "stone": 18}),
    ],
)
def test_fill_can_be_pasted(more, counts):
    blocks = pasted(f"/fill 0 0 0 2 2 2 stone\n{more}").setup.blocks
    assert {state.name: count for state, count in blocks.state_counts().items()} == counts


def test_a_player_pasted_onto_a_floor_stands_on_it():
    scene = pasted(
        "/fill 0 63 0 2 63 2 white_carpet\n/execute in minecraft:overworld run tp @s 1.50 63.06 1.50 0.00 -90.00"
    )
    (player,) = sandbox.Simulation(scene).run(1).entities.values()
    assert scene.data["entities"][0]["on_ground"] and player.on_ground and player.y == 63.0625
    assert "on_ground" not in pasted("/tp @s 1.50 70.00 1.50").data["entities"][0]


def test_an_awaited_state_turns_and_names_no_more_than_it_did():
    def awaited(state):
        return Turn(1).row({"do": "use", "pos": [0, 0, 0], "when": {"block": [2, 0, 0], "state": state}})["when"]

    assert awaited("piston[facing=north]") == {"block": [-1, 0, 2], "state": "piston[facing=east]"}
    assert awaited("redstone_wire[north=up,power=3]")["state"] == "redstone_wire[east=up,power=3]"
    assert awaited("piston")["state"] == "piston"
