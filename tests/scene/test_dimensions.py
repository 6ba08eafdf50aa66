import json

import pytest

import sandbox
from sandbox.analysis.run_report import json_lines, tick_reports
from sandbox.cli import main
from sandbox.features.game.datapack import data_pack_files
from sandbox.features.game.litematic import write_litematic
from sandbox.scene.flattening import self_contained
from tests.support.portals import NETHER, chunks
from tests.support.worlds import act, block, entity

THERE = {"dimension": NETHER}
BOTH = {
    "blocks": [block((0, 64, 0), "stone"), block((0, 64, 0), "ice") | THERE, block((20, 64, 0), "lever") | THERE],
    "entities": [
        entity("tnt", (0.5, 65, 0.5), "here"),
        entity("item", (0.5, 65, 0.5), "there", portal_cooldown=7) | THERE,
    ],
    "actions": [act(2, "set_block", (1, 64, 0), state="glass") | THERE, act(2, "set", id="there", vel=[0, 1, 0])],
    "chunks": [chunks((1, 0), **THERE)],
    "ticks": 2,
}


def lines(scene):
    return [json.loads(line) for line in json_lines(tick_reports(sandbox.Simulation(scene), 2, blocks=True))]


def test_rows_go_to_their_dimension_and_the_report_names_it():
    start, _, end = lines(BOTH)
    assert [(row["state"], row["dimension"]) for row in start["blocks"][:2]] == [
        ("minecraft:stone", "overworld"),
        ("minecraft:ice", NETHER),
    ]
    assert end["blocks"] == [{"pos": [1, 64, 0], "state": "minecraft:glass", "dimension": NETHER}]
    assert end["entities"]["there"]["pos"][1] > 65.9 and end["entities"]["here"]["dimension"] == "overworld"


def test_expectations_look_in_their_own_dimension():
    row = {"tick": 2, "block": [1, 64, 0], "state": "glass"}
    assert sandbox.check(BOTH | {"expect": [row | THERE], "expect_all_blocks": True}) is None
    assert sandbox.check(BOTH | {"expect": [row]}) is not None
    assert "no row expects" in str(
        sandbox.check(BOTH | {"expect": [row | {"state": "air"}], "expect_all_blocks": True})
    )


def test_each_half_goes_out_as_a_schematic_and_comes_back_in_its_dimension(tmp_path):
    for name in ("overworld", NETHER):
        warnings = write_litematic(sandbox.load(BOTH, dimension=name), tmp_path / f"{name}.litematic")
        assert "holds one dimension" in warnings[0]
    includes = [
        {"file": str(tmp_path / f"{name}.litematic"), "origin": [0, 64, 0], "dimension": name}
        for name in ("overworld", NETHER)
    ]
    scene = sandbox.load({"include": includes})
    assert lines(scene)[0]["blocks"] == lines(BOTH)[0]["blocks"]
    bodies = sandbox.Simulation(scene).entities.values()
    assert [(body.kind.name, body.dimension, body.portal_cooldown) for body in bodies] == [
        ("tnt", "overworld", 0),
        ("item", NETHER, 7),
    ]
    assert lines(self_contained(scene)) == lines(scene)


def test_a_data_pack_builds_in_each_dimension_and_lets_lazy_chunks_go():
    files, warnings = data_pack_files(sandbox.load(BOTH))
    commands = "\n".join(text for name, text in files.items() if not name.endswith("stop.mcfunction")).splitlines()
    nether = [line.removeprefix("execute in minecraft:the_nether run ") for line in commands if "the_nether" in line]
    assert "setblock 0 64 0 minecraft:stone" in commands
    assert {"setblock 0 64 0 minecraft:ice", "setblock 1 64 0 minecraft:glass", "forceload add 16 0"} <= set(nether)
    assert [line for line in nether if "remove" in line] == ["forceload remove 16 0"]
    assert [line.split()[1] for line in nether if line.startswith("summon")] == ["minecraft:item"]
    assert any("simulation distance" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("areas", "kept", "warning"),
    [
        ([chunks((1, 0))], 1, None),
        ([chunks((0, -1), (2, 1))], 0, "will be unloaded: (1, 0) overworld"),
        ([chunks((1, 0), level="unloaded")], 0, None),
        ([chunks((1, 0), level="unloaded"), chunks((2, 0), level="ticking")], 1, "not unloaded: (1, 0) overworld"),
    ],
)
def test_a_data_pack_forces_a_neighbour_of_a_lazy_chunk_or_names_what_it_cannot_do(areas, kept, warning):
    blocks = [block((20, 64, 0), "stone"), *[block((36, 64, 0), "stone")] * (len(areas) - 1)]
    files, warnings = data_pack_files(sandbox.load({"blocks": blocks, "chunks": areas, "ticks": 1}))
    commands = "".join(text for name, text in files.items() if not name.endswith("stop.mcfunction"))
    assert commands.count("forceload add") - commands.count("forceload remove") == kept
    assert [text[-len(warning or "?") :] for text in warnings if "will be" in text] == [warning] * bool(warning)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"dimension": "the_neither"}, 'Did you mean "the_nether"'),
        ({"blocks": [block((0, 0, 0), "stone") | {"dimension": 5}]}, "blocks[0].dimension"),
        ({"blocks": [block((0, 0, 0), "stone") | THERE, block((0, 0, 0), "stoen")]}, "blocks[1].state"),
        ({"chunks": [{"from": [0, 64, 0], "level": "lazy"}]}, "two numbers"),
        ({"chunks": [{"from": [0, 0], "level": "frozen"}]}, "lazy"),
        (
            {"entities": [entity("pig", (0, 0, 0), "a") | THERE, entity("pig", (0, 0, 0), vehicle="a")]},
            "same dimension",
        ),
    ],
)
def test_refusals(data, words):
    with pytest.raises(sandbox.SceneError) as refusal:
        sandbox.load(data)
    assert words in str(refusal.value)


@pytest.mark.parametrize("state", ["shulker_box", "lectern[has_book=true]"])
def test_a_data_pack_does_not_empty_a_block_to_imitate_a_click(state):
    scene = sandbox.load({"blocks": [block((0, 64, 0), state)], "actions": [act(1, "use", (0, 64, 0))]})
    files, warnings = data_pack_files(scene)
    assert not any("/actions/" in name for name in files) and any("left out: use " in text for text in warnings)


def test_why_knows_that_a_lid_has_opened(tmp_path, capsys):
    scene = {"blocks": [block((0, 64, 0), "shulker_box")], "actions": [act(3, "use", (0, 64, 0))]}
    (path := tmp_path / "lid.json").write_text(json.dumps(scene))
    main(["why", str(path), "--block", "0,64,0", "--tick", "9"])
    said = capsys.readouterr().out
    assert "last acted in tick 3" in said and "It began in tick 3" in said
