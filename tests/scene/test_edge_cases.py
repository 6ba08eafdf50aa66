import pytest

import sandbox
from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.scene import SceneError, load
from tests.support.builds import litematic, region, save


def test_no_copies_make_nothing():
    spawn = {"tick": 1, "do": "spawn", "id": "tnt", "type": "tnt", "pos": [0, 0, 0], "copies": 0}
    blast = {"tick": 1, "do": "explode", "pos": [0, 0, 0], "copies": 0}
    ball = {"id": "ball", "type": "snowball", "pos": [1, 0, 0], "no_gravity": True}
    simulation = sandbox.Simulation(load({"entities": [ball], "actions": [spawn, blast]}))
    simulation.step()
    assert (list(simulation.entities), simulation.entities["ball"].pos.x) == (["ball"], 1)


def test_an_expectation_can_name_what_the_run_makes():
    data = {
        "blocks": [{"pos": [0, 0, 0], "state": "tnt"}],
        "actions": [{"tick": 1, "do": "set_block", "pos": [1, 0, 0], "state": "redstone_block"}],
    }
    assert sandbox.check(data | {"expect": [{"tick": 2, "id": "tnt#1", "fuse": 78}]}) is None
    assert sandbox.check(data | {"expect": [{"tick": 2, "id": "tnt#2", "fuse": 78}]}).subject == "tnt#2"
    with pytest.raises(SceneError, match="No entity has the id"):
        load(data | {"expect": [{"tick": 2, "id": "tmt#1", "fuse": 78}]})


@pytest.mark.parametrize(("name", "what"), [("a.mcstructure", "Bedrock Edition"), ("a.SNBT", "written as text")])
def test_a_format_that_is_not_read_is_named(tmp_path, name, what):
    (tmp_path / name).write_text("{size: [1, 1, 1]}")
    for source in (tmp_path / name, {"include": [{"file": str(tmp_path / name)}]}):
        with pytest.raises(SceneError, match=what):
            load(source)


def test_an_mcedit_schematic_keeps_its_pending_ticks_and_a_negative_zero(tmp_path):
    text = """{Width:1s, Height:1s, Length:1s, Blocks:[B;93b], Data:[B;0b],
        TileTicks:[{i:"minecraft:unpowered_repeater",t:2,p:-1,x:0,y:0,z:0}],
        Entities:[{id:"PrimedTnt",Pos:[0.5d,0.5d,0.5d],Motion:[-0.0d,0.0d,0.0d]}]}"""
    (tmp_path / "a.schematic").write_bytes(write_nbt(parse_snbt(text)))
    setup = load(tmp_path / "a.schematic").setup
    assert (setup.pending_ticks, repr(setup.entities[0]["vel"].x)) == ((((0, 0, 0), "repeater", 2, -1),), "-0.0")


def test_a_hopper_that_was_saved_in_its_cooldown_resumes_it(tmp_path):
    held = "TileEntities:[{x:0,y:0,z:0,TransferCooldown:5}]"
    path = save(tmp_path / "a.litematic", litematic(region('[{Name:"minecraft:hopper"}]', [0], (1, 1, 1), extra=held)))
    assert (load(path).setup.details, load(path).warnings) == ({(0, 0, 0): {"cooldown": 5}}, [])


def test_a_mob_that_would_act_is_listed_as_not_simulated():
    breezes = [{"id": name, "type": "breeze", "pos": [0, 0, 0], "no_ai": name == "b"} for name in "ab"]
    (warning,) = load({"entities": breezes}).warnings
    assert warning.endswith("their AI is not simulated: breeze ×1.")
