import contextlib
import json
import random
import re

import pytest

from sandbox.cli import main
from sandbox.files.errors import SceneError
from sandbox.formats.game_data.block_spellings import state_from_number
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.snbt import parse_snbt
from sandbox.formats.nbt.tags import Array
from sandbox.formats.saves import regions
from sandbox.formats.saves.world_box import read_world_box
from sandbox.scene import load
from sandbox.scene.document import Document
from tests.support.saves import COMPRESSIONS, chunks_of, write_level, write_regions, write_world

BOX = ((-20, 0, -20), (20, 80, 20))
ONE_CHUNK = ((0, 0, 0), (15, 80, 15))
NOTES = [f"note_block[instrument=harp,note={note},powered={on}]" for note in range(25) for on in ("true", "false")]


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(regions, "_RETRY_PAUSE", 0)


def states_of(scene, cells):
    return {cell: scene.setup.blocks.at(cell) for cell in cells}


def count_of(scene):
    return sum(scene.setup.blocks.state_counts().values())


@pytest.mark.parametrize("index", range(3))
def test_real_regions(shared, index):
    facts = json.loads((shared / "worlds/manifest.json").read_bytes())["files"][index]
    world, box = (shared / "worlds" / facts["file"]).parents[1], [tuple(facts["box"][end]) for end in ("min", "max")]
    scene = load(world, crop=box)
    assert (scene.version, count_of(scene)) == (facts["game_version"], facts["non_air"])
    for known in facts["known"]:
        numbers = re.fullmatch(r"(\d+):(\d+)", known["state"])
        state = state_from_number(*map(int, numbers.groups()), Remarks()) if numbers else known["state"]
        assert str(scene.setup.blocks.at(tuple(known["pos"]))) == str(state)
    inside = facts["in_box"]
    assert len(scene.setup.pending_ticks) == inside["block_ticks"] + inside["fluid_ticks"]
    assert len(scene.setup.entities) == (inside["entities"] or 0)
    assert len(read_world_box(world, None, *box, Remarks())[0].block_entities) == inside["block_entities"]


@pytest.mark.parametrize(
    ("data_version", "version", "spare_bits"),
    [
        (1519, "1.13", 0),
        (2230, "1.15.2", 1),
        (2586, "1.16.5", 0),
        (2730, "1.17.1", 2),
        (2860, "1.18", 0),
        (5023, "26.3", 0),
    ],
)
def test_random_blocks_in_each_layout(tmp_path, data_version, version, spare_bits):
    rng = random.Random(data_version)
    lowest = -4 if data_version >= 2860 else 0  # Before 1.18 no world has blocks below 0.
    cells = [(rng.randint(505, 520), rng.randint(lowest, 18), rng.randint(-5, 5)) for _ in range(900)]
    blocks = {cell: rng.choice([*NOTES[: 10 + cell[0] % 2 * 40], "stone", "glass"]) for cell in cells}
    blocks |= {(x, y, z): "ice" for x in range(512, 528) for y in range(32, 48) for z in range(16)}
    world = write_world(tmp_path / "w", blocks, data_version, spare_bits=spare_bits)
    scene = load(world, crop=((519, 33, 4), (506, -3, -4)))
    kept = {(x, y, z): state for (x, y, z), state in blocks.items() if 505 < x < 520 and -4 < y < 34 and -5 < z < 5}
    assert (scene.version, scene.warnings, count_of(scene)) == (version, [], len(kept))
    assert {cell: str(state).removeprefix("minecraft:") for cell, state in states_of(scene, kept).items()} == kept


@pytest.mark.parametrize("own_files", [False, True])
@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_every_compression(tmp_path, compression, own_files):
    write_regions(tmp_path / "region", chunks_of({(-33, 5, 700): "ice"}, 3953), compression, own_files)
    assert load(tmp_path, crop=[(-33, 5, 700)] * 2).setup.blocks.get(-33, 5, 700).name == "ice"


@pytest.mark.parametrize(
    ("written", "opened", "dimension"),
    [
        ("w/DIM-1", "w", "nether"), ("w/DIM1", "w", "minecraft:the_end"), ("w_nether/DIM-1", "w", "the_nether"),
        ("w_the_end/DIM1", "w_the_end", None), ("w/dimensions/minecraft/overworld", "w/level.dat", None),
        ("w/dimensions/minecraft/the_nether", "w", "The_Nether"), ("w/dimensions/my/moon", "w", "my:moon"),
    ],
)  # fmt: skip
def test_each_dimension_in_each_layout(tmp_path, written, opened, dimension):
    write_world(tmp_path / "w", {(1, 2, 3): "stone"})
    write_regions(tmp_path / written / "region", chunks_of({(1, 2, 3): "ice"}, 3953))
    assert load(tmp_path / opened, crop=ONE_CHUNK, dimension=dimension).setup.blocks.get(1, 2, 3).name == "ice"


def test_a_machine_keeps_all_its_state(tmp_path):
    blocks = {(-1, 70, 0): "hopper", (0, 70, 0): "comparator", (1, 70, 0): "moving_piston[facing=east]"}
    held = parse_snbt("""{
        block_entities: [{x:-1,y:70,z:0,Items:[{Slot:2b,id:"minecraft:tnt",count:3}]}, {x:0,y:70,z:0,OutputSignal:7},
          {x:1,y:70,z:0,blockState:{Name:"minecraft:slime_block"},facing:5,progress:0.5f,extending:1b,source:0b}],
        ticks: [{x:0,y:70,z:0,i:"minecraft:comparator",t:-70,p:-1}, {x:0,y:99,z:0,i:"minecraft:water",t:1,p:0}],
        entities: [{id:"minecraft:tnt",Pos:[-0.1d,71.0d,0.3d],Motion:[0.0d,0.25d,0.0d],fuse:9s},
          {id:"minecraft:pig",Pos:[0.5d,200.0d,0.5d]}]}""")
    pearl = {
        "Pos": [0.5, 75.0, 0.5],
        "UUID": Array.of("i", [1, 2, 3, 4]),
        "ender_pearl_dimension": "minecraft:overworld",
    }
    player = {"ender_pearls": [pearl, {"Pos": [0.5, 76.0, 0.5], "ender_pearl_dimension": "minecraft:the_end"}]}
    world = write_world(tmp_path / "w", blocks, 4189, level={"Player": player, "LevelName": "大炮"}, **held)
    (world / "playerdata").mkdir()
    (world / "playerdata/a.dat").write_bytes(write_nbt(player))
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in world.rglob("*.*")}
    scene = load(world, crop=((-1, 70, 0), (1, 80, 0)))
    setup = scene.setup
    assert (scene.title, setup.containers[-1, 70, 0][0][1].size, setup.details[0, 70, 0]["output"]) == ("大炮", 3, 7)
    assert (setup.moving_blocks[1, 70, 0].carried.name, setup.moving_blocks[1, 70, 0].progress) == ("slime_block", 0.5)
    assert [tuple(tick)[:4] for tick in setup.pending_ticks] == [((0, 70, 0), "comparator", 1, -1)]
    assert {one["id"]: tuple(one["pos"]) for one in setup.entities} == {
        "tnt": (-0.1, 71.0, 0.3),
        "ender_pearl": (0.5, 75.0, 0.5),
    }
    assert before == {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in world.rglob("*.*")}


def test_1_8_9_joins_blocks_across_the_edge_of_the_box(tmp_path):
    blocks = {(15, 5, 0): (85, 0), (16, 5, 0): (85, 0), (14, 5, 5): (93, 0), (14, 5, 6): (700, 1)}
    held = parse_snbt("""{ticks: [{x:14,y:5,z:5,i:"minecraft:unpowered_repeater",t:2,p:-1}],
        entities: [{id:"Pig",Pos:[3.5d,5.3d,3.5d],Riding:{id:"Boat",Pos:[3.5d,5.0d,3.5d]}}]}""")
    scene = load(write_world(tmp_path / "w", blocks, 95, **held), crop=ONE_CHUNK)
    assert (scene.version, count_of(scene), scene.setup.pending_ticks[0].block) == ("1.8.9", 3, "repeater")
    assert scene.setup.blocks.get(15, 5, 0).short == "oak_fence[east=true]"
    assert scene.setup.blocks.get(14, 5, 6).name == "legacy:block_700"
    assert [entity.get("vehicle") for entity in scene.setup.entities] == [None, "oak_boat"]


def test_an_upgraded_world_mixes_layouts_and_has_its_own_version(tmp_path):
    new = {(16, 5, 0): "oak_fence", (17, 5, 0): "stone"}
    write_regions(tmp_path / "region", chunks_of({(15, 5, 0): (85, 0)}, 1343) | chunks_of(new, 2586))
    write_level(tmp_path, 3465)
    scene = load(tmp_path, crop=((0, 0, 0), (31, 9, 9)))
    assert [scene.setup.blocks.get(x, 5, 0).short for x in (15, 16)] == ["oak_fence[east=true]", "oak_fence"]
    assert scene.version == "1.20.1"


def test_unfinished_and_missing_chunks_are_named(tmp_path):
    chunks = chunks_of({(0, 0, 0): "stone", (16, 0, 0): "stone"}, 3953)
    chunks[1, 0]["Status"] = "minecraft:carvers"
    write_regions(tmp_path / "region", chunks)
    (tmp_path / "region/r.-1.0.mca").touch()
    missing, unfinished = load(tmp_path, crop=((-1, 0, 0), (16, 0, 0))).warnings
    assert "never saved 1" in missing and "chunk (-1, 0)" in missing
    assert "not finished" in unfinished and "chunk (1, 0), at x = 16" in unfinished
    with pytest.raises(SceneError, match="saved no chunk"):
        load(tmp_path, crop=((-9, 0, 0), (-1, 0, 0)))
    assert count_of(load(tmp_path, crop=((-29_000_000, 0, -29_000_000), (29_000_000, 0, 29_000_000)))) == 2


@pytest.mark.parametrize("compression", ["zlib", "gzip", "lz4"])
def test_damage_anywhere_is_named_or_changes_nothing(tmp_path, compression):
    blocks = {(x, 3, 7): NOTES[x] for x in range(16)}
    path = write_world(tmp_path, blocks, compression=compression) / "region/r.0.0.mca"
    sound, expected, rng = path.read_bytes(), states_of(load(tmp_path, crop=ONE_CHUNK), blocks), random.Random(0)
    end = 8196 + int.from_bytes(sound[8192:8196])
    spoiled = [sound[:length] for length in (9, 4096, 8194, end - 1)] + [sound[:8192] + bytes(4096)]
    for at in [1, 2, 3, *range(8192, 8198), *rng.sample(range(8198, end), 40)]:
        spoiled.append(sound[:at] + bytes([sound[at] ^ rng.randint(1, 255)]) + sound[at + 1 :])
    refused = 0
    for content in spoiled:
        path.write_bytes(content)
        try:
            assert states_of(load(tmp_path, crop=ONE_CHUNK), blocks) == expected
        except SceneError as error:
            assert "r.0.0.mca: chunk (0, 0)" in str(error)
            refused += 1
    assert refused > 40


def test_mutated_plain_chunks_raise_only_our_error(tmp_path):
    held = parse_snbt('{block_entities:[{x:0,y:0,z:0}],ticks:[{x:0,y:0,z:0,i:"hopper",t:1,p:0}]}')
    path = write_world(tmp_path, {(0, 0, 0): "hopper"}, compression="none", **held) / "region/r.0.0.mca"
    sound, rng = path.read_bytes(), random.Random(1)
    for at in rng.sample([at for at in range(8192, len(sound)) if sound[at] not in (0, 0x11)], 150):
        path.write_bytes(sound[:at] + bytes([rng.randrange(128)]) + sound[at + 1 :])
        with contextlib.suppress(SceneError):
            assert count_of(load(tmp_path, crop=ONE_CHUNK)) <= 4096


def test_a_chunk_that_is_being_written_is_tried_again(tmp_path, monkeypatch):
    path = write_world(tmp_path, {(0, 0, 0): "ice"}) / "region/r.0.0.mca"
    sound = path.read_bytes()
    path.write_bytes(sound[:8200])
    monkeypatch.setattr(regions.time, "sleep", lambda _: path.write_bytes(sound))
    assert count_of(load(tmp_path, crop=ONE_CHUNK)) == 1


def test_a_document_follows_the_save_and_outlasts_a_bad_write(tmp_path):
    world = write_world(tmp_path / "w", {(0, 0, 0): "ice"})
    document = Document.open(world, crop=ONE_CHUNK)
    document.edit(document.scene.data | {"entities": [{"id": "a", "type": "tnt", "pos": [0, 5, 0]}]}, "Add")
    assert document.path is None and not document.reload_if_changed()
    (world / "region/r.0.0.mca").write_bytes(b"half")
    assert document.reload_if_changed() and "chunk (0, 0)" in str(document.error) and count_of(document.scene) == 1
    write_world(world, {(0, 0, 0): "ice", (0, 1, 0): "tnt"})
    assert document.reload_if_changed() and not document.error and count_of(document.scene) == 2
    assert document.undo() and count_of(document.scene) == 2 and document.redo()
    saved = load(document.save(tmp_path / "mine.toml"))
    assert (count_of(saved), list(saved.kinds), saved.data["include"][0]["file"]) == (2, ["a"], "w")


def test_the_command_says_how_to_choose_a_box_and_that_box_opens(tmp_path, capsys):
    player = {"Player": {"Pos": [-7.5, 70.0, 900.2], "Dimension": "minecraft:the_nether"}}
    write_world(tmp_path / "w", {(0, 0, 0): "stone"})
    world = str(write_world(tmp_path / "w", {(-8, 69, 900): "ice"}, inner="DIM-1", level=player))
    assert main(["run", world]) == 2
    options = re.search(r"--crop=\S+ --dimension \w+", capsys.readouterr().err)[0].split()
    assert main(["run", world, *options, "--ticks", "0", "--json", "--blocks"]) == 0
    assert [block["pos"] for block in json.loads(capsys.readouterr().out)["blocks"]] == [[-8, 69, 900]]


@pytest.mark.parametrize(
    ("keys", "message"), [({"dimension": "moon"}, "It has: overworld"), ({"origin": (0, 0, 0)}, "its own coordinates")]
)
def test_what_a_world_cannot_take(tmp_path, keys, message):
    write_world(tmp_path / "w", {(0, 0, 0): "stone"})
    with pytest.raises(SceneError, match=message):
        load(tmp_path / "w", crop=BOX, **keys)
    with pytest.raises(SceneError, match="one of the worlds in it"):
        load(tmp_path)
    with pytest.raises(SceneError, match="Add crop"):
        load({"include": [{"file": str(tmp_path / "w")}]})


@pytest.mark.parametrize("inner", ["region", "region/r.0.0.mca", "level.dat"])
def test_a_world_opens_by_what_is_in_it_and_is_never_written(tmp_path, inner):
    named = write_world(tmp_path / "w", {(1, 64, 1): "stone"}) / inner
    before = [path.read_bytes() for path in tmp_path.rglob("*.*")]
    assert load(named, crop=[[0, 64, 0], [1, 64, 1]]).path == tmp_path / "w"
    assert main(["convert", "piston-chest", "-o", str(named), "--force"]) == 2
    assert [path.read_bytes() for path in tmp_path.rglob("*.*")] == before


@pytest.mark.parametrize(
    "crop",
    ["（−1，64，1）：（1，64，1）", "-1 64 1 1 64 1", "-0.3 / 64.00000 / 1.7 : 1.9 / 64.5 / 1.2", "1,64,1:-1,64,1"],
)
def test_a_box_as_people_type_it(tmp_path, capsys, crop):
    world = write_world(tmp_path / "w", {(x, 64, z): "stone" for x in range(-3, 4) for z in range(3)})
    assert main(["run", str(world), f"--crop={crop}", "--ticks", "0", "--json", "--blocks"]) == 0
    assert [block["pos"] for block in json.loads(capsys.readouterr().out)["blocks"]] == [[x, 64, 1] for x in (-1, 0, 1)]


@pytest.mark.parametrize(
    ("inner", "dimension"),
    [("DIM-1", "the_nether"), ("DIM1", "the_end"), ("dimensions/minecraft/the_nether", "the_nether")],
)
def test_a_dimensions_own_folder_opens_as_that_dimension(tmp_path, inner, dimension):
    world = write_world(tmp_path / "w", {(1, 64, 1): "stone"}, inner=inner)
    assert load(world / inner, crop=[[0, 64, 0], [1, 64, 1]]).dimension == dimension


def test_a_packed_world_and_linear_regions_are_told_for_what_they_are(tmp_path):
    world = write_world(tmp_path / "w", {(1, 64, 1): "stone"})
    (world / "region/r.0.0.mca").rename(world / "region/r.0.0.linear")
    (tmp_path / "w.zip").write_bytes(b"PK")
    for path, message in [(world, "Linear format"), (tmp_path / "w.zip", "Unpack it")]:
        with pytest.raises(SceneError, match=message):
            load(path, crop=[[0, 64, 0], [1, 64, 1]])
